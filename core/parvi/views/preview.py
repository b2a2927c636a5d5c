"""Each column of a table at a glance."""

import numpy as np
import polars as pl

from parvi.schema import Column, Record
from parvi.spaces.columns.features import amounts, iso_time
from parvi.table import Table

_BINS = 20
_LEVELS = 8


class Level(Record):
    value: str
    rows: int


class ColumnSummary(Record):
    name: str
    missing: float
    """The share of rows with no value."""
    min: float | str | None = None
    max: float | str | None = None
    histogram: list[int] | None = None
    """For numbers and times, the rows in equal steps from `min` to `max`."""
    distinct: int | None = None
    levels: list[Level] | None = None
    """For the other types, the most common values."""


def summarise_columns(table: Table, offset: int = 0, limit: int | None = None) -> list[ColumnSummary]:
    """One column is in memory at a time."""
    return [_summary(c, table.frame.select(c.name).collect().to_series()) for c in table.columns[offset:][:limit]]


def _summary(column: Column, cells: pl.Series) -> ColumnSummary:
    missing, cells = cells.null_count() / max(len(cells), 1), cells.drop_nulls()
    if column.type not in ("number", "time") or cells.is_empty():
        counts = cells.cast(pl.String).alias("value").value_counts(name="rows")
        common = counts.top_k(_LEVELS, by=["rows", "value"], reverse=[False, True]).sort(
            "rows", "value", descending=[True, False]
        )
        levels = [Level(**level) for level in common.iter_rows(named=True)]
        return ColumnSummary(name=column.name, missing=missing, distinct=len(counts), levels=levels)
    values = amounts(cells)
    low, high = float(values.min()), float(values.max())
    # A few whole numbers get a bar each, or some bars would be empty by chance.
    bins = int(high - low) + 1 if high == low or (cells.dtype.is_integer() and high - low < 2 * _BINS) else _BINS
    steps = np.minimum((values - low) / (high - low or 1.0) * bins, bins - 1).astype(np.intp)
    ends = (iso_time(low, cells.dtype), iso_time(high, cells.dtype)) if column.type == "time" else (low, high)
    return ColumnSummary(
        name=column.name, missing=missing, min=ends[0], max=ends[1], histogram=np.bincount(steps).tolist()
    )
