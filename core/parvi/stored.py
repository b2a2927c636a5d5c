"""A result as one NPZ file: JSON and plain arrays, never a pickle."""

import io
from collections import defaultdict
from typing import Any

import numpy as np
import polars as pl

from parvi.findings import Findings, Sweep
from parvi.request import Plan
from parvi.run import Run
from parvi.schema import Record
from parvi.screen import Screen
from parvi.solution import SOLUTIONS
from parvi.subject import Subject
from parvi.table import Table
from parvi.table_result import Heritage, TableResult


class _Screen(Record):
    fit: dict[str, Any]
    usual: float
    threshold: float


class _Heritage(Record):
    m: int
    names: dict[int, str]
    keeps_names: bool
    matched_by: str | None


class _Header(Record):
    format: int = 1
    plan: Plan
    fit: dict[str, Any]
    findings: Findings
    kinds: dict[int, str]
    keys: dict[int, list[int]]
    screen: _Screen | None
    heritage: _Heritage | None


def dump_result(result: TableResult) -> bytes:
    """Arrays are named M/name for a solution's, tables/name for Parquet, or artifacts/name."""
    solutions, screen, heritage = result.sweep.solutions, result.subject.screen, result.heritage
    header = _Header(
        plan=result.plan,
        fit=result.subject.fit.model_dump(mode="json"),
        findings=result.sweep.findings,
        kinds={m: solution.kind for m, solution in solutions.items()},
        keys={m: list(keys) for m, keys in result.keys.items()},
        screen=screen
        and _Screen(fit=screen.fit.model_dump(mode="json"), usual=screen.usual, threshold=screen.threshold),
        heritage=heritage and _Heritage.model_validate(heritage, from_attributes=True),
    )
    arrays = {f"{m}/{name}": array for m, solution in solutions.items() for name, array in solution.arrays().items()}
    for name, table in result.sweep.artifacts.items():
        table.write_parquet(content := io.BytesIO())
        arrays[f"tables/{name}"] = np.frombuffer(content.getvalue(), np.uint8)
    if screen:
        arrays["artifacts/screen"] = screen.sample
    if heritage:
        arrays["artifacts/earlier_keys"] = heritage.earlier_keys
    file = io.BytesIO()
    np.savez_compressed(
        file, allow_pickle=False, header=np.frombuffer(header.model_dump_json().encode(), np.uint8), **arrays
    )
    return file.getvalue()


def load_result(stored: bytes, table: Table) -> TableResult:
    """A stored result, given the table that it was made from."""
    arrays: defaultdict[str, dict[str, np.ndarray]] = defaultdict(dict)
    with np.load(io.BytesIO(stored), allow_pickle=False) as file:
        header = _Header.model_validate_json(file["header"].tobytes())
        for entry in file.files:
            owner, _, name = entry.partition("/")
            arrays[owner][name] = file[entry]
    fit_from, artifacts = header.plan.space.fit_type.model_validate, arrays["artifacts"]
    screen = heritage = None
    if header.screen:
        screen = Screen(fit_from(header.screen.fit), artifacts["screen"], header.screen.usual, header.screen.threshold)
    if header.heritage:
        heritage = Heritage(**dict(header.heritage), earlier_keys=artifacts["earlier_keys"])
    subject = Subject(table, header.plan, fit_from(header.fit), screen)
    tables = {name: pl.read_parquet(content.tobytes()) for name, content in arrays["tables"].items()}
    swept = Sweep(
        {m: SOLUTIONS[kind].from_arrays(arrays[str(m)]) for m, kind in header.kinds.items()}, header.findings, tables
    )
    return TableResult(
        swept, subject.items, Run(header.plan.seed), swept.findings.recommended_m, subject, header.keys, heritage
    )
