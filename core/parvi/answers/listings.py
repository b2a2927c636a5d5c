"""Rows worth a look: the outliers, and those that changed cluster."""

from typing import Any

import numpy as np

from parvi.errors import ParviError
from parvi.schema import Record
from parvi.subject import LEFT_OUT, NOISE
from parvi.table_result import TableResult


class Outlier(Record):
    row_id: int
    score: float
    """About 1 for an ordinary row, and 5 for one that is five times as far from its neighbours."""
    cluster: int | None
    """-1 if it was set aside."""
    row: dict[str, Any]


class Outliers(Record):
    total: int
    set_aside: int
    items: list[Outlier]


class Place(Record):
    key: int
    """-1 among the outliers."""
    name: str


class Move(Record):
    row_id: int
    before: Place
    after: Place
    row: dict[str, Any]


class Flow(Record):
    before: Place
    after: Place
    rows: int


class Moves(Record):
    matched_by: str | None
    """`row` within one dataset, and else the id column that both have. Null if rows cannot be told to be the same."""
    compared: int
    """The number of rows that took part both times."""
    new: int
    total: int
    """The number that moved."""
    flows: list[Flow]
    """The largest first."""
    items: list[Move]


def outliers(result: TableResult, offset: int = 0, limit: int = 100) -> Outliers:
    """The rows by falling outlier score."""
    scores = np.nan_to_num(result.subject.outlier_scores, nan=-1)
    total = int((scores >= 0).sum())
    end = min(offset + limit, total)
    worst = np.flatnonzero(scores >= np.partition(scores, -end)[-end]) if end else np.arange(0)
    page = worst[np.argsort(-scores[worst], kind="stable")][offset:end].tolist()
    rows, ids = result.subject.table.records(page)
    items = [
        Outlier(
            row_id=row_id,
            score=scores[at],
            cluster=None if result.labels[at] == LEFT_OUT else result.labels[at],
            row=row,
        )
        for at, row_id, row in zip(page, ids, rows, strict=True)
    ]
    return Outliers(total=total, set_aside=(result.labels == NOISE).sum(), items=items)


def moves(result: TableResult, offset: int = 0, limit: int = 100) -> Moves:
    """The rows whose cluster is not the one that they had in the previous result."""
    heritage = result.heritage
    if heritage is None:
        raise ParviError("This result did not start from an earlier one, so no row has moved. Give `previous_job_id`.")
    before = heritage.earlier_keys
    after = np.array([*result.partition.keys, LEFT_OUT, NOISE])[result.labels]
    compared = (before != LEFT_OUT) & (after != LEFT_OUT)
    moved = np.flatnonzero(compared & (before != after))
    names, noise_name = {cluster.key: cluster.name for cluster in result.clusters}, result.subject.fit.noise_name

    def ends(old: int, new: int) -> dict[str, Any]:
        return {
            "before": Place(key=old, name=heritage.names.get(old, noise_name)),
            "after": Place(key=new, name=names.get(new, noise_name)),
        }

    pairs, sizes = np.unique(np.column_stack([before[moved], after[moved]]), axis=0, return_counts=True)
    page = moved[offset : offset + limit].tolist()
    rows, ids = result.subject.table.records(page)
    return Moves(
        matched_by=heritage.matched_by,
        compared=compared.sum(),
        new=((before == LEFT_OUT) & (after != LEFT_OUT)).sum(),
        total=len(moved),
        flows=[Flow(**ends(*pairs[at]), rows=sizes[at]) for at in np.argsort(-sizes, kind="stable")[:200]],
        items=[
            Move(**ends(before[at], after[at]), row_id=row_id, row=row)
            for at, row_id, row in zip(page, ids, rows, strict=True)
        ],
    )
