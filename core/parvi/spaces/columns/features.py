"""How one column becomes coordinates."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

import numpy as np
import polars as pl

from parvi.arrays import Floats
from parvi.schema import Record
from parvi.spaces.base import Partition
from parvi.table import INSTANT

Scale = Literal["none", "standard", "minmax", "robust"]

MOST_LEVELS = 30
"""Rarer values of a category share one coordinate."""
_SKEWED = 2.0


class Contrast(NamedTuple):
    """How clusters differ in one column."""

    scores: Floats
    """(M,): each one's distance from all the rows, in standard deviations."""
    separation: float
    """The share of the column's variation that lies between them."""
    shares: Floats | None = None
    """(M, 2), for a category: how much of the cluster, and of all the rows, has the cluster's most common level."""


class Amount(Record):
    """A number, or a time as seconds: one coordinate."""

    kind: Literal["number", "time"]
    column: str
    log_unit: float | None = None
    """If set, x stands as asinh(x / log_unit): a logarithm that also takes zeros and negative amounts."""
    fill: float
    origin: float = 0.0
    factor: float = 1.0

    @property
    def width(self) -> int:
        return 1

    def values(self, rows: pl.DataFrame) -> Floats:
        """In the user's units, with NaN for gaps."""
        return amounts(rows[self.column])

    def filled(self, rows: pl.DataFrame) -> Floats:
        values = self.values(rows)
        return np.where(np.isnan(values), self.fill, values) if rows[self.column].has_nulls() else values

    def coordinates(self, rows: pl.DataFrame) -> Floats:
        values = self.filled(rows)
        return ((np.arcsinh(values / self.log_unit) if self.log_unit else values) - self.origin) * self.factor

    def encode(self, rows: pl.DataFrame, out: Floats) -> None:
        out[:, 0] = self.coordinates(rows)

    def centers(self, partition: Partition) -> list[float | str | None]:
        means = partition.means(self.values(partition.rows)).tolist()
        return [
            None
            if np.isnan(mean)
            else iso_time(mean, partition.rows.schema[self.column])
            if self.kind == "time"
            else mean
            for mean in means
        ]

    def contrast(self, partition: Partition) -> Contrast:
        values = self.coordinates(partition.rows)
        mean, deviation = mean_and_deviation(values, partition.items.weights)
        scores = np.nan_to_num((partition.means(values) - mean) / (deviation or 1.0))
        return Contrast(scores, min(1.0, float(np.average(scores**2, weights=partition.weights()))))


class Category(Record):
    """One coordinate for each level. Any two levels lie equally far apart, however many there are."""

    kind: Literal["category"] = "category"
    column: str
    levels: list[str]
    """By falling share. Other values count as one more level."""
    shares: list[float]
    """Of the levels, and of the others if there were any. A gap is given these as its coordinates."""
    factor: float = 1.0

    @property
    def width(self) -> int:
        return len(self.shares)

    def codes(self, rows: pl.DataFrame) -> np.ndarray:
        """Each row's level, or `width` for a gap and for a value that has no level."""
        text = rows[self.column].cast(pl.String)
        spellings = text.unique().drop_nulls()
        levels, others = folded(pl.Series(self.levels, dtype=pl.String)), len(self.levels)
        own = folded(spellings).replace_strict(levels, range(others), default=others, return_dtype=pl.Int64)
        codes = text.replace_strict(spellings, own, default=others, return_dtype=pl.Int64)
        return np.where(text.is_null().to_numpy(), self.width, codes.to_numpy())

    def encode(self, rows: pl.DataFrame, out: Floats) -> None:
        out[:] = (np.vstack([np.eye(self.width), self.shares]) * self.factor)[self.codes(rows)]

    def _totals(self, partition: Partition) -> Floats:
        """(M, width): the weight of each level in each cluster, gaps aside."""
        cell = (partition.labels + 1) * (self.width + 1) + self.codes(partition.rows)
        shape = len(partition.keys) + 1, self.width + 1
        return np.bincount(cell, partition.items.weights, shape[0] * shape[1]).reshape(shape)[1:, :-1].astype(float)

    def centers(self, partition: Partition) -> list[float | str | None]:
        totals = self._totals(partition)[:, : len(self.levels)]
        return [self.levels[own.argmax()] if own.any() else None for own in totals]

    def contrast(self, partition: Partition) -> Contrast:
        """Of each cluster's most common level."""
        totals = self._totals(partition)
        sizes = np.maximum(totals.sum(axis=1), 1e-300)
        shares, usual = totals / sizes[:, None], totals.sum(axis=0) / sizes.sum()
        modes = shares[:, : len(self.levels)].argmax(axis=1)
        own, overall = shares[np.arange(len(modes)), modes], usual[modes]
        scores = (own - overall) / np.sqrt(np.maximum(overall * (1 - overall), 1e-12))
        between = np.average(((shares - usual) ** 2).sum(axis=1), weights=sizes)
        return Contrast(scores, min(1.0, float(between / (1 - usual @ usual or 1.0))), np.column_stack([own, overall]))


def iso_time(seconds: float, dtype: pl.DataType | None = None) -> str:
    return (datetime(1970, 1, 1) + timedelta(seconds=round(seconds))).isoformat() + ("Z" if dtype == INSTANT else "")


def folded(text: pl.Series) -> pl.Series:
    """Married, married and MARRIED. are one level, and so are 1 and 1.0."""
    plain = text.str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\s+", " ")
    return plain.str.replace(r"(\w)\.$|^(-?\d+)\.0+$", "$1$2")


def amounts(column: pl.Series) -> Floats:
    """Numbers as they are, and times as seconds from 1970."""
    if column.dtype.is_temporal():
        return np.asarray(column.dt.epoch("us").to_numpy() / 1e6)
    return column.cast(pl.Float64).to_numpy()


def is_constant(column: pl.Series) -> bool:
    """Whether it holds one value at most, give or take the last digit that a float can keep."""
    if column.dtype == pl.String:
        return folded(column.unique().drop_nulls()).n_unique() <= 1
    if not column.dtype.is_float():
        return column.min() == column.max()
    low, high = column.min(), column.max()
    return not (isinstance(low, float) and isinstance(high, float)) or high - low <= np.spacing(abs(high))


def fit_amount(column: pl.Series, weights: Floats | None, scale: Scale, log: bool | None) -> Amount:
    """With `log` None, a logarithm is taken if the amounts are skewed and it cures that."""
    values = amounts(column)
    if column.has_nulls():
        known = ~np.isnan(values)
        values, weights = values[known], None if weights is None else weights[known]
    if weights is not None and not weights.any():
        weights = None
    kind: Literal["number", "time"] = "time" if column.dtype.is_temporal() else "number"
    fill = _quantiles(values, weights, 0.5)[0]
    log_unit = None
    if log or (log is None and kind == "number" and values.min() >= 0 and _skew(values, weights) > _SKEWED):
        nonzero = values != 0
        log_unit = _quantiles(np.abs(values[nonzero]), None if weights is None else weights[nonzero], 0.1)[0]
        logged = np.arcsinh(values / log_unit)
        # A small, distant group skews a column too, but stays as distant under a logarithm.
        if log or abs(_skew(logged, weights)) < _skew(values, weights) / 2:
            values = logged
        else:
            log_unit = None
    origin, spread = _origin_and_spread(values, weights, scale)
    return Amount(kind=kind, column=column.name, log_unit=log_unit, fill=fill, origin=origin, factor=1 / spread)


def fit_category(column: pl.Series, weights: Floats | None) -> Category:
    frame = pl.DataFrame(
        {"level": column.cast(pl.String), "weight": np.ones(len(column)) if weights is None else weights}
    )
    spellings = frame.drop_nulls().group_by("level").sum().sort("weight", "level", descending=[True, False])
    totals = spellings.group_by(folded(spellings["level"]).alias("folded")).agg(pl.first("level"), pl.sum("weight"))
    totals = totals.sort("weight", "level", descending=[True, False])
    shares = (totals["weight"] / (totals["weight"].sum() or 1.0)).to_list()
    others = [sum(shares[MOST_LEVELS:])] if len(shares) > MOST_LEVELS else []
    return Category(
        column=column.name,
        levels=totals["level"][:MOST_LEVELS].to_list(),
        shares=shares[:MOST_LEVELS] + others,
    )


def mean_and_deviation(values: Floats, weights: Floats | None) -> tuple[float, float]:
    mean = np.average(values, weights=weights)
    # Scaling first keeps the squares of tiny and of huge values within a float's range.
    reach = np.abs(values - mean).max() or 1.0
    return float(mean), float(reach * np.sqrt(np.average(((values - mean) / reach) ** 2, weights=weights)))


def _origin_and_spread(values: Floats, weights: Floats | None, scale: Scale) -> tuple[float, float]:
    if scale == "none":
        return 0.0, 1.0
    if scale == "minmax":
        return float(values.min()), float(np.ptp(values)) or 1.0
    mean, deviation = mean_and_deviation(values, weights)
    if scale == "standard":
        return mean, deviation or 1.0
    low, median, high = _quantiles(values, weights, 0.25, 0.5, 0.75)
    return median, high - low or deviation or 1.0


def _quantiles(values: Floats, weights: Floats | None, *levels: float) -> list[float]:
    """By the one definition under which weights act as repeated rows."""
    weights = weights if weights is not None and weights.any() else None
    return [float(value) for value in np.quantile(values, levels, method="inverted_cdf", weights=weights)]


def _skew(values: Floats, weights: Floats | None) -> float:
    mean, deviation = mean_and_deviation(values, weights)
    scores = (values - mean) / (deviation or 1.0)
    return float(np.average(scores * scores * scores, weights=weights))
