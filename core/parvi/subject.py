"""What was clustered: items, and the way back from them to the user's rows."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl

from parvi.arrays import Floats, Indices, Labels, Mask
from parvi.errors import ParviError
from parvi.items import Items
from parvi.request import Plan
from parvi.screen import Screen
from parvi.spaces.base import Fit, PointSpace, weights_in
from parvi.table import Table

NOISE = -1
"""The label of a row that belongs to no cluster, such as an outlier that was set aside."""
LEFT_OUT = -2
"""The label of a row that could take no part."""


def nullable(labels: Labels) -> pl.Series:
    """Labels with null for the rows that were left out."""
    series = pl.Series(labels)
    return series.set(series == LEFT_OUT, None)


def _only(table: Table, mask: Mask | None) -> pl.LazyFrame:
    return table.frame if mask is None else table.frame.filter(pl.Series(mask))


def _usable(table: Table, fit: Fit, weight: str | None, selected: Mask | None) -> tuple[pl.DataFrame, Mask]:
    """The rows that can become items, and which of all the rows those are."""
    # A hidden companion is there only if some row needs it.
    schema = table.frame.collect_schema()
    names = [*fit.inputs, *(name for name in fit.hints if name in schema)]
    rows = table.frame.select(list(dict.fromkeys([*names, *filter(None, [weight])]))).collect()
    usable = rows.select(fit.usable() & (pl.col(weight).is_not_null() if weight else True)).to_series().to_numpy()
    usable = usable if selected is None else usable & selected
    return rows if usable.all() else rows.filter(usable), usable


def _selected(table: Table, plan: Plan) -> Mask | None:
    selected = plan.selection.mask(table)
    if selected is not None and not selected.any():
        raise ParviError(f"selection: none of the {len(table):,} rows meets it. Widen or remove it.")
    return selected


def _screen(table: Table, plan: Plan, selected: Mask | None) -> Screen:
    fit = plan.space.fit(_only(table, selected), table.columns, robust=True)
    return Screen.of(fit, _usable(table, fit, None, selected)[0])


def _scores(table: Table, screen: Screen, selected: Mask | None) -> Floats:
    rows, usable = _usable(table, screen.fit, None, selected)
    scores = np.full(len(usable), np.nan)
    scores[usable] = screen.scores(rows)
    return scores


@dataclass(frozen=True, eq=False)
class Subject:
    """A table put through a fitted space."""

    table: Table
    plan: Plan
    fit: Fit
    screen: Screen | None
    """What sets outliers aside, if any are to be."""
    is_new: bool = False
    """New rows are all taken, whatever the plan selected, and need no weight."""

    @classmethod
    def fitted(cls, table: Table, plan: Plan) -> Self:
        """Fit the plan's space to the selected rows, less their outliers."""
        selected = _selected(table, plan)
        if not (isinstance(plan.space, PointSpace) and plan.space.outliers):
            return cls(table, plan, plan.space.fit(_only(table, selected), table.columns), None)
        screen = _screen(table, plan, selected)
        scores = _scores(table, screen, selected)
        screen = screen.setting_aside(plan.space.outliers / 100, scores[~np.isnan(scores)])
        subject = cls(table, plan, plan.space.fit(_only(table, scores <= screen.threshold), table.columns), screen)
        vars(subject)["outlier_scores"] = scores
        return subject

    @cached_property
    def _selected(self) -> Mask | None:
        return None if self.is_new else _selected(self.table, self.plan)

    @cached_property
    def outlier_scores(self) -> Floats:
        """For each row of the table, or NaN."""
        return _scores(self.table, self.screen or _screen(self.table, self.plan, self._selected), self._selected)

    @cached_property
    def _taken(self) -> tuple[pl.DataFrame, Mask]:
        kept = self.outlier_scores <= self.screen.threshold if self.screen else self._selected
        return _usable(self.table, self.fit, None if self.is_new else self.fit.weight, kept)

    @property
    def rows(self) -> pl.DataFrame:
        """One for each item, with the columns that the space reads."""
        return self._taken[0]

    @property
    def taken(self) -> Mask:
        """For each row of the table, whether it became an item."""
        return self._taken[1]

    @cached_property
    def items(self) -> Items:
        items = self.fit.items(self.rows)
        if self.is_new or self.fit.weight is None:
            return items
        return replace(items, weights=weights_in(self.rows, self.fit.weight))

    @cached_property
    def offsets(self) -> Indices:
        """For each item, the place of its row in the table."""
        return np.flatnonzero(self.taken)

    def spread(self, labels: Labels) -> Labels:
        """Labels of items as labels of all the rows."""
        if len(labels) == len(self.taken):
            return labels
        every = np.full(len(self.taken), LEFT_OUT, np.int32)
        if self.screen:
            every[self.outlier_scores > self.screen.threshold] = NOISE
        every[self.taken] = labels
        return every
