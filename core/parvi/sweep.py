"""Run a method over a range of M and judge the outcome."""

from parvi.findings import Findings, Sweep
from parvi.items import Items
from parvi.methods.base import Method
from parvi.request import Range
from parvi.run import Run
from parvi.summary import CurvePoint
from parvi.words import count


def sweep(items: Items, method: Method, m: int | Range, run: Run) -> Sweep:
    """Solve one M, or solve a range and recommend one."""
    if isinstance(m, int):
        solved = method.solve(items, range(m, m + 1), run)[-1]
        curve = [CurvePoint(m=solved.m, sse=solved.sse)]
        notes = _lowered(method, m, solved.m)
        findings = Findings(recommended_m=solved.m, verdict=None, alternatives=[], curve=curve, notes=notes)
        return Sweep({solved.m: solved}, findings)

    from parvi.validity.choice import choose

    every = method.solve(items, method.sweep(m.min, m.max), run.between(0, 0.9))
    choice = choose(items, every, m.min, m.max, run.between(0.9, 1))
    kept = {solution.m: solution for solution in every if m.min <= solution.m <= m.max or solution.m == choice.m}
    findings = Findings(
        recommended_m=choice.m,
        verdict=choice.verdict,
        alternatives=choice.alternatives,
        curve=[CurvePoint(m=at, sse=solution.sse, **choice.scores.get(at, {})) for at, solution in kept.items()],
        notes=_lowered(method, m.max, max(kept)) + choice.notes,
    )
    return Sweep(kept, findings)


def _lowered(method: Method, asked: int, reached: int) -> list[str]:
    if reached >= asked or method.chooses_m:
        return []
    return [f"M was lowered from {asked:,} to {reached:,}, since the data has only {count(reached, 'distinct point')}."]
