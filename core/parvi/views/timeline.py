"""Rows over time, as a histogram."""

import numpy as np
import polars as pl

from parvi.arrays import Labels
from parvi.errors import ParviError
from parvi.schema import Record
from parvi.selection import Selection
from parvi.table import Table, find_column, with_role


class Timeline(Record):
    column: str
    is_utc: bool
    """If not, the times are what a clock said, and are counted as if that were UTC."""
    start: float
    step: float
    """Both in milliseconds, `start` from 1970."""
    counts: list[int]
    """Empty if no selected row has a time."""
    clusters: list[dict[int, int]] | None
    """With a job, for each step the rows of each cluster id."""


def timeline(
    table: Table,
    selection: Selection,
    bins: int,
    labels: Labels | None = None,
    column: str | None = None,
    window: tuple[float, float] | None = None,
) -> Timeline:
    """From the first selected row to the last, or over the selection's period if it has both ends.

    A `window`, in milliseconds from 1970, is counted over instead. It serves any column, and selects nothing.
    """
    name = column or with_role(table.columns, "time")
    if name is None or find_column(table.columns, name, "column").type != "time":
        raise ParviError("column: a timeline needs a column of times. Name one, or give one the role time.")
    cells = table.frame.select(name).collect().to_series()
    is_utc, mask = getattr(cells.dtype, "time_zone", None) is not None, selection.mask(table)
    kept = (
        cells.is_not_null().to_numpy() & (True if mask is None else mask) & (True if labels is None else labels >= -1)
    )
    times = cells.filter(kept).dt.epoch("us").to_numpy() / 1000
    if window:
        inside = (times >= window[0]) & (times < window[1])
        times, kept = times[inside], np.flatnonzero(kept)[inside]
    if not len(times):
        return Timeline(column=name, is_utc=is_utc, start=0, step=1, counts=[], clusters=None)
    start, end = times.min(), times.max()
    if window:
        start, end = window
    elif selection.time and selection.time.start and selection.time.end and name == with_role(table.columns, "time"):
        start, end = (pl.Series(selection.time.ends(is_utc)).dt.epoch("us") / 1000).to_list()
    step = max(end - start, 1000.0) / bins
    steps = np.clip((times - start) / step, 0, bins - 1).astype(np.int64)
    clusters: list[dict[int, int]] | None = None
    if labels is not None:
        clusters = [{} for _ in range(bins)]
        for at, label, rows in (
            pl.DataFrame({"at": steps, "label": labels[kept]}).group_by("at", "label").len().sort("label").iter_rows()
        ):
            clusters[at][label] = rows
    return Timeline(
        column=name,
        is_utc=is_utc,
        start=start,
        step=step,
        counts=np.bincount(steps, minlength=bins).tolist(),
        clusters=clusters,
    )
