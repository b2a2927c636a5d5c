"""A result as one NPZ file: JSON and plain arrays, never a pickle. Its size does not grow with the rows."""

import io
from typing import Any

import numpy as np

from parvi.request import Plan
from parvi.run import Run
from parvi.schema import Record
from parvi.solution import SOLUTIONS
from parvi.subject import Subject
from parvi.sweep import Findings, Sweep
from parvi.table import Table
from parvi.table_result import TableResult


class _Header(Record):
    format: int = 1
    plan: Plan
    fit: dict[str, Any]
    findings: Findings
    kinds: dict[int, str]
    keys: dict[int, list[int]]


def dump_result(result: TableResult) -> bytes:
    solutions = result.sweep.solutions
    header = _Header(
        plan=result.plan,
        fit=result.subject.fit.model_dump(mode="json"),
        findings=result.sweep.findings,
        kinds={m: solution.kind for m, solution in solutions.items()},
        keys={m: list(keys) for m, keys in result.keys.items()},
    )
    arrays = {f"{m}/{name}": array for m, solution in solutions.items() for name, array in solution.arrays().items()}
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, header=np.frombuffer(header.model_dump_json().encode(), np.uint8), **arrays)
    return file.getvalue()


def load_result(stored: bytes, table: Table) -> TableResult:
    """A stored result, given the table that it was made from."""
    with np.load(io.BytesIO(stored), allow_pickle=False) as file:
        header = _Header.model_validate_json(file["header"].tobytes())
        arrays: dict[int, dict[str, np.ndarray]] = {m: {} for m in header.kinds}
        for entry in set(file.files) - {"header"}:
            m, name = entry.split("/")
            arrays[int(m)][name] = file[entry]
    solutions = {m: SOLUTIONS[kind].from_arrays(arrays[m]) for m, kind in header.kinds.items()}
    subject = Subject.of(table, header.plan, header.plan.space.fit_type.model_validate(header.fit))
    swept, run = Sweep(solutions, header.findings), Run(header.plan.seed)
    return TableResult(swept, subject.items, run, header.findings.recommended_m, header.plan, subject, header.keys)
