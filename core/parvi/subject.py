"""What was clustered: items, and the way back from them to the user's rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl

from parvi.arrays import Indices, Labels, Mask
from parvi.errors import ParviError
from parvi.items import Items
from parvi.request import Plan
from parvi.spaces.base import Fit, prepare
from parvi.table import Table

LEFT_OUT = -2
"""The label of a row that took no part. Noise, which did, is -1."""


def spread(labels: Labels, taken: Mask) -> Labels:
    """Labels of items as labels of all the rows."""
    if len(labels) == len(taken):
        return labels
    every = np.full(len(taken), LEFT_OUT, np.int32)
    every[taken] = labels
    return every


def nullable(labels: Labels) -> pl.Series:
    """Labels with null for the rows that were left out."""
    series = pl.Series(labels)
    return series.set(series == LEFT_OUT, None)


@dataclass(frozen=True, eq=False)
class Subject:
    table: Table
    fit: Fit
    rows: pl.DataFrame
    """One for each item, with the columns that the space reads."""
    items: Items
    taken: Mask
    """For each row of the table, whether it became an item."""

    @classmethod
    def of(cls, table: Table, plan: Plan, fit: Fit | None = None) -> Self:
        """Put a table through a space, fitting the space unless that was done before."""
        selected = plan.selection.mask(table)
        if selected is not None and not selected.any():
            raise ParviError(f"selection: none of the {len(table):,} rows meets it. Widen or remove it.")
        if fit is None:
            frame = table.frame if selected is None else table.frame.filter(pl.Series(selected))
            fit = plan.space.fit(frame, table.columns)
        return cls(table, fit, *prepare(fit, table.frame, selected))

    @cached_property
    def offsets(self) -> Indices:
        """For each item, the place of its row in the table."""
        return np.flatnonzero(self.taken)
