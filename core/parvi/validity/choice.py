"""How many clusters the data has, if any.

An M is a finding when two things agree: the SSE stops falling fast there (the elbow), and the points thin
out between neighbouring clusters (the valley).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from parvi.arrays import Floats
from parvi.items import Items
from parvi.kernels.assign import assign, squared_errors
from parvi.kernels.points import Points, draw
from parvi.run import Run
from parvi.solution import Solution
from parvi.validity.curve import calinski_harabasz, elbow, wb_index
from parvi.validity.sample import sample
from parvi.validity.silhouette import Silhouette
from parvi.validity.valley import valley

Verdict = Literal["clear", "plausible", "none"]

_LEAST_ELBOW = 1.1
_CLEAR_ELBOW = 2.0
_CLEAR_VALLEY = 2.5
_LEAST_VALLEY = 1.0
"""However sharp the elbow, a dip of less than one standard deviation is no evidence."""
_LEAST_PRODUCT = 2.5
_COARSE_GRID = 0.1
_MOST_FINDINGS = 3
_STAGE = "Choosing the number of clusters"


@dataclass(frozen=True)
class Choice:
    m: int
    verdict: Verdict
    alternatives: list[int]
    """Other values of M that the data supports, best first."""
    scores: dict[int, dict[str, float | None]]
    """For each solved M of the range: `elbow`, `valley`, `wb_index` and `calinski_harabasz`."""
    notes: list[str]
    """Sentences for the user."""


def choose(items: Items, solutions: Sequence[Solution], low: int, high: int, run: Run) -> Choice:
    """Recommend an M from `low` to `high`, or the largest solved if none of those was.

    Solutions outside the range help to judge those inside.
    """
    run.report(0, _STAGE)
    evidence = _Evidence(items, solutions, run.muted())
    solved = sorted(solution.m for solution in solutions)
    eligible = [m for m in solved if low <= m <= high]
    if not eligible:
        return Choice(solved[-1], "none", [], {}, [])

    findings = evidence.findings(eligible)
    run.report(0.5, _STAGE)
    notes = _range_advice(evidence, solved, eligible, findings)
    if high in findings and low < high and evidence.errors[high] > 0 and not evidence.is_clear(high):
        findings.remove(high)
        notes = notes or [f"There is a hint of {high} clusters, at the very edge of the range. Try a wider range."]
    verdict: Verdict
    if findings:
        m = findings[0]
        verdict = "clear" if evidence.is_clear(m) else "plausible"
    else:
        m = evidence.best_partition(eligible)
        verdict = "none"
        notes.insert(0, _no_clusters(m, eligible, judged=any(m in evidence.elbows for m in eligible)))
    return Choice(m, verdict, findings[1:], {m: evidence.scores(m) for m in eligible}, notes)


class _Evidence:
    """The scores of the solutions. A valley is costly, so it is measured only when it is asked for."""

    def __init__(self, items: Items, solutions: Sequence[Solution], run: Run) -> None:
        self._run = run
        self._points = points = Points.from_items(items)
        self._sample, steps = sample(points, run)
        self._weight = float(points.weights.sum())
        self._centroids: dict[int, Floats] = {}
        self.errors: dict[int, float] = {}
        for solution in solutions:
            if solution.centroids is not None and solution.sse is not None:
                self._centroids[solution.m] = solution.centroids
                self.errors[solution.m] = solution.sse
        self._total = self.errors[1] if 1 in self.errors else _total_error(points)
        self._valleys: dict[int, float] = {}

        # Spreading values over the steps of their grid adds this much error at every M (Sheppard, 1898).
        self._spread = spread = self._weight * float(np.square(steps).sum()) / 12
        curve = {m: sse + spread for m, sse in {1: self._total, **self.errors}.items()}
        # With no error left there is nothing to solve above, and the curve is known to stay flat.
        curve |= {m + 1: spread for m, sse in self.errors.items() if sse == 0}
        self.elbows = {m: score for m in self.errors if (score := elbow(curve, m)) is not None}

    def valley(self, m: int) -> float:
        if m not in self._valleys:
            self._valleys[m] = valley(self._sample, self._centroids[m], self._run)
        return self._valleys[m]

    def is_clear(self, m: int) -> bool:
        return self.elbows[m] >= _CLEAR_ELBOW and self.valley(m) >= _CLEAR_VALLEY

    def findings(self, counts: Sequence[int], least_elbow: float = _LEAST_ELBOW) -> list[int]:
        """Those of `counts` that the data supports, sharpest elbow first, and no two nearly alike."""
        found: list[int] = []
        bends = [m for m in counts if self.elbows.get(m, 0) >= least_elbow]
        for m in sorted(bends, key=lambda m: -self.elbows[m]):
            if len(found) == _MOST_FINDINGS or any(abs(m - other) < max(m, other) // 5 for other in found):
                continue
            # A grid as coarse as the clusters bends the curve by itself, so the valley must convince.
            coarse = self._spread > _COARSE_GRID * self.errors.get(m - 1, self._total)
            least = _CLEAR_VALLEY if coarse else _LEAST_VALLEY
            if self.valley(m) >= max(least, _LEAST_PRODUCT / self.elbows[m]):
                found.append(m)
        return found

    def best_partition(self, counts: Sequence[int]) -> int:
        """The one of `counts` with the best silhouette, on a sample."""
        splits = [m for m in counts if m > 1 and m in self._centroids]
        if len(splits) < 2:
            return splits[0] if splits else counts[0]
        vectors, weights, _ = self._points
        size = min(max(len(weights), round(self._weight)), min(max(1000, 10 * splits[-1]), 3000))
        vectors = vectors[draw(weights, size, self._run.random(3))]
        silhouette = Silhouette(vectors)

        def score(m: int, run: Run) -> float:
            run.pulse()
            return silhouette.score(assign(vectors, self._centroids[m], run))

        return splits[int(np.argmax(self._run.each(score, splits, _STAGE)))]

    def scores(self, m: int) -> dict[str, float | None]:
        sse = self.errors.get(m)
        return {
            "elbow": self.elbows.get(m),
            "valley": self._valleys.get(m),
            "wb_index": None if sse is None else wb_index(m, sse, self._total),
            "calinski_harabasz": None if sse is None else calinski_harabasz(m, sse, self._total, self._weight),
        }


def _total_error(points: Points) -> float:
    """The SSE of one cluster."""
    mean = np.einsum("i,ij->j", points.weights / points.weights.sum(), points.vectors)
    if points.radius:
        norm = np.linalg.norm(mean)
        mean = mean * (points.radius / norm) if norm else points.vectors[0]
    errors = squared_errors(points.vectors, mean[None], np.zeros(len(points.weights), np.int32))
    return float((errors * points.weights).sum())


def _range_advice(evidence: _Evidence, solved: list[int], eligible: list[int], findings: list[int]) -> list[str]:
    """Say so if the answer may lie outside the range."""
    to_beat = max([_CLEAR_ELBOW, *(evidence.elbows[m] for m in findings)])
    if outside := evidence.findings([m for m in solved if m not in eligible], to_beat):
        return [f"The data supports {outside[0]} clusters better than any number in the range. Widen the range."]
    top = eligible[-1]
    # Just past a finding most clusters are still its own, so their valleys say nothing new.
    if any(m == top or (evidence.is_clear(m) and 2 * m > top) for m in findings):
        return []
    if top > 1 and evidence.errors.get(top, 0) > 0 and evidence.valley(top) >= _CLEAR_VALLEY:
        return [f"The clusters are still well separated at {top}, so there may be more. Try a wider range."]
    return []


def _no_clusters(m: int, eligible: list[int], judged: bool) -> str:
    if m == 1:
        return "The points are kept as one cluster."
    if not judged:
        return f"Too few numbers of clusters were tried to tell whether {m} is right. Try a wider range."
    tried = f"from {eligible[0]} to {eligible[-1]}" if len(eligible) > 1 else f"at {m}"
    return (
        f"There are no compact clusters {tried}. The {m} groups shown are a mere partition of the data, the one "
        "with the best silhouette. Long or curved shapes, such as rings, do not count as compact. "
        "If you expect more clusters than that, widen the range."
    )
