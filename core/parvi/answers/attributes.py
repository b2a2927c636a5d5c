"""Which columns carry the clusters, and which only add noise.

Clusters cannot be the only judge, since a method will cut even a column of pure noise in two. So a column must
first show structure of its own, or share some with another. Then those are clustered, and any that the clusters
hardly separate is dropped.
"""

from dataclasses import replace

import numpy as np
import polars as pl

from parvi.answers.resampling import stratified
from parvi.arrays import Floats, Indices
from parvi.errors import ParviError
from parvi.findings import Sweep
from parvi.items import Items
from parvi.methods import METHODS
from parvi.request import Range
from parvi.run import Run
from parvi.schema import Record
from parvi.spaces.base import Partition
from parvi.spaces.columns.features import Amount, Category
from parvi.spaces.columns.fit import ColumnsFit
from parvi.sweep import sweep
from parvi.table_result import TableResult

_SAMPLE = 3000
_MOST_CANDIDATES = 300
"""Of a wider table, only the columns that the result separates most are tried, since all pairs are tested."""
_BINS = 6
_LEAST_ASSOCIATION = 0.1
"""Cramér's V. Weaker ties, however certain, shape no clusters."""
_LEAST_SHARE = 0.2
"""Of the best column's separation."""


class ColumnRank(Record):
    name: str
    separation: float
    """The share of its variation that lies between the clusters that the suggested columns give."""
    keep: bool


class ColumnAdvice(Record):
    columns: list[ColumnRank]
    """The most separating first."""
    suggested: list[str]
    """For `columns` in the space. All of them, if none is noise or none has structure."""


def useful_columns(result: TableResult) -> ColumnAdvice:
    """Rank the columns that the result was made by, and suggest those to keep."""
    fit = result.subject.fit
    if not isinstance(fit, ColumnsFit):
        raise ParviError(f"Columns can be ranked only in the space 'columns', not in '{result.plan.space.kind}'.")
    drawn, _ = stratified(np.zeros_like(result.item_labels), result.items.weights, _SAMPLE)
    rows, weights = result.subject.rows[drawn], None if result.items.weights is None else result.items.weights[drawn]
    candidates = list(fit.features)
    if len(candidates) > _MOST_CANDIDATES:
        own = replace(
            result.partition,
            rows=rows,
            labels=result.item_labels[drawn],
            items=Items(result.items.vectors[drawn], weights),
        )
        candidates = sorted(candidates, key=lambda feature: -feature.contrast(own).separation)[:_MOST_CANDIDATES]
    tied = _tied([_bins(feature, rows) for feature in candidates])
    kept = [f for f, has_tie in zip(candidates, tied, strict=True) if has_tie or _has_groups(f, rows, result.run)]
    has_structure, kept = bool(kept), kept or list(fit.features)
    while True:
        items = replace(fit.model_copy(update={"features": kept}).items(rows), weights=weights)
        swept = _sweep(items, max(12, min(2 * result.m, 60)), result.run)
        # With no clusters to be found, the user's own number of segments is the one to judge by.
        is_found = swept.findings.verdict != "none" or result.m not in swept.solutions
        solution = swept.solutions[swept.findings.recommended_m if is_found else result.m]
        partition = Partition(rows, items, solution.labels(items, result.run), None, range(solution.m))
        separation = {feature.column: feature.contrast(partition).separation for feature in fit.features}
        least = _LEAST_SHARE * max(separation[feature.column] for feature in kept) if has_structure else 0
        if len(kept) == len(kept := [feature for feature in kept if separation[feature.column] >= least]):
            break
    suggested = [feature.column for feature in kept]
    ranks = [ColumnRank(name=name, separation=share, keep=name in suggested) for name, share in separation.items()]
    return ColumnAdvice(columns=sorted(ranks, key=lambda rank: (not rank.keep, -rank.separation)), suggested=suggested)


def _sweep(items: Items, most: int, run: Run) -> Sweep:
    return sweep(items, METHODS.parse("auto"), Range(min=2, max=most), run)


def _bins(feature: Amount | Category, rows: pl.DataFrame) -> Indices:
    """Each row in one of a few bins, of about equal size for amounts."""
    if isinstance(feature, Category):
        return np.asarray(np.minimum(feature.codes(rows), _BINS - 1))
    values = feature.filled(rows)
    bins = min(_BINS, max(2, int((len(values) / 8) ** 0.5)))
    edges = np.unique(np.quantile(values, np.arange(1, bins) / bins, method="lower"))
    return np.searchsorted(edges, values, side="left" if edges[-1] < values.max() else "right")


def _tied(binned: list[Indices]) -> list[bool]:
    """Whether each column depends on some other, by a chi-squared test over all pairs."""
    from scipy.special import chdtrc

    rows, width = len(binned[0]), len(binned)
    member: Floats = np.eye(_BINS)[np.column_stack(binned)].reshape(rows, -1)
    sizes = member.sum(axis=0)
    scaled = member / np.sqrt(np.maximum(sizes, 1))
    dependence = ((scaled.T @ scaled) ** 2).reshape(width, _BINS, width, _BINS).sum(axis=(1, 3)) - 1
    np.fill_diagonal(dependence, 0)
    freedom = np.maximum((sizes.reshape(width, _BINS) > 0).sum(axis=1) - 1, 1)
    is_certain = chdtrc(np.outer(freedom, freedom), rows * np.maximum(dependence, 0)) < 0.01 / width**2
    is_strong = dependence / np.minimum.outer(freedom, freedom) >= _LEAST_ASSOCIATION**2
    return list((is_certain & is_strong).any(axis=1))


def _has_groups(feature: Amount | Category, rows: pl.DataFrame, run: Run) -> bool:
    """Whether the column alone falls into clusters. A few levels, as in a rating, are not that."""
    if isinstance(feature, Category) or rows[feature.column].n_unique() <= 12:
        return False
    known = rows.select(feature.column).drop_nulls()
    return _sweep(Items(feature.coordinates(known)[:, None]), 6, run).findings.verdict != "none"
