"""The parameters of the `columns` space, and the choices that it makes by itself."""

import re
from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

import numpy as np
import polars as pl
from pydantic import ConfigDict, Field

from parvi.errors import ParviError
from parvi.schema import Column
from parvi.spaces.base import (
    FeatureColumn,
    Fit,
    NumberColumn,
    Space,
    has_weight,
    number_column,
    weight_column,
)
from parvi.spaces.columns.features import (
    Amount,
    Category,
    Scale,
    fit_amount,
    fit_category,
    is_constant,
    mean_and_deviation,
)
from parvi.spaces.columns.fit import ColumnsFit
from parvi.table import find_column, is_unnamed
from parvi.words import count, listing, quoted

_COORDINATE = re.compile(
    r"(?i)((pos|position|coord|utm|point|grid)[ _.]?)?([xyz]|easting|northing|lat|latitude|lon|lng|long|longitude)"
    r"([ _.]?(pos|coord|coordinate|utm))?([ _.]\(?k?m\)?)?"
)
_SCALED = {
    "none": "Numbers were not scaled",
    "standard": "Numbers were standardised, to a mean of 0 and a standard deviation of 1",
    "minmax": "Numbers were scaled to run from 0 to 1",
    "robust": "Numbers were scaled by their median and interquartile range",
}
_WHY_LEFT_OUT = {
    "id": "an id",
    "entity": "an id",
    "track": "an id",
    "text": "free text",
    "label": "known classes",
}
_CATEGORY_STEP = 0.5**0.5
"""Two rows that differ in a category lie as far apart as two that differ by one deviation in a number."""


class Columns(Space):
    """Group rows by their values: numbers, categories, booleans and dates together."""

    model_config = ConfigDict(title="Columns")
    fit_type: ClassVar[type[Fit]] = ColumnsFit

    kind: Literal["columns"] = "columns"
    columns: Annotated[list[FeatureColumn], Field(min_length=1)] | None = Field(None, title="Columns")
    """By default those whose role is feature."""
    scale: Literal["auto", "none", "standard", "minmax", "robust"] = Field("auto", title="Scaling")
    """Auto standardises, except for a matrix with no header and for x, y, z coordinates."""
    log: list[NumberColumn] | None = Field(None, title="Logarithms")
    """Columns to put on a logarithmic scale. By default skewed amounts, when scaling is auto and standardises."""
    column_weights: dict[str, Annotated[float, Field(gt=0, le=1e6)]] = Field({}, title="Column weights")
    """By column. One of weight 2 counts as if it were there twice."""
    weight: NumberColumn | None = Field(None, title="Row weight")
    """A row of weight 3 counts as three rows. By default the column in that role, if any."""

    @classmethod
    def suits(cls, columns: Sequence[Column]) -> bool:
        return any(column.role == "feature" for column in columns)

    def _chosen(self, columns: Sequence[Column]) -> list[Column]:
        if self.columns is None:
            chosen = [column for column in columns if column.role == "feature" and column.name != self.weight]
        else:
            chosen = [find_column(columns, name, "space.columns") for name in dict.fromkeys(self.columns)]
        if not chosen:
            raise ParviError(
                f"There is nothing to cluster: no column holds numbers or categories that vary ({_left_out(columns)}). "
                "Choose the columns yourself, or bring a table that has some."
            )
        if text := [column.name for column in chosen if column.type == "text"]:
            raise ParviError(f"space.columns: free text cannot be measured. Leave out {quoted(text)}.")
        return chosen

    def check(self, columns: Sequence[Column]) -> None:
        chosen = self._chosen(columns)
        weight_column(columns, self.weight)
        for name in self.log or []:
            number_column(chosen, name, "space.log")
        for name in self.column_weights:
            find_column(chosen, name, "space.column_weights")

    def fit(self, rows: pl.LazyFrame, columns: Sequence[Column]) -> ColumnsFit:
        chosen, weight = self._chosen(columns), weight_column(columns, self.weight)
        names = [column.name for column in chosen]
        frame = rows.filter(has_weight(weight)).select(list(dict.fromkeys([*names, *filter(None, [weight])]))).collect()
        weights = None if weight is None else np.abs(frame[weight].cast(pl.Float64).to_numpy())
        # If no column varies the rows are one cluster, and that is the answer.
        varying = [column for column in chosen if not is_constant(frame[column.name])]
        used = varying or [column for column in chosen if frame[column.name].count()]
        if not used:
            raise ParviError(f"There is nothing to cluster: {quoted(names)} has no values in these rows.")

        are_coordinates = len(used) > 1 and all(_COORDINATE.fullmatch(column.name) for column in used)
        scale, reason = self._scale(used, are_coordinates)
        by_itself = self.log is None and self.scale == "auto" and scale == "standard"
        features = [
            fit_amount(
                frame[c.name],
                weights,
                scale,
                None if by_itself else c.name in (self.log or []) and c in varying,
            )
            if c.type in ("number", "time")
            else fit_category(frame[c.name], weights)
            for c in used
        ]
        step = _CATEGORY_STEP * _typical_deviation(features, frame, weights)
        weighed = []
        for feature in features:
            factor = step if isinstance(feature, Category) else feature.factor
            weighed.append(
                feature.model_copy(update={"factor": factor * self.column_weights.get(feature.column, 1) ** 0.5})
            )

        notes = [f"Clustered by {listing(column.name for column in used)}."]
        if any(isinstance(feature, Amount) for feature in features):
            notes.append(f"{_SCALED[scale]}{reason}.")
        notes += _preparation_notes(features, frame)
        if constant := [column.name for column in chosen if column not in used]:
            notes.append(f"Left out {quoted(constant)}: the same in every row.")
        if self.columns is None and (others := [c for c in columns if c not in chosen and c.name != weight]):
            notes.append(f"Not used: {_left_out(others)}.")
        return ColumnsFit(features=weighed, weight=weight, are_coordinates=are_coordinates, notes=notes)

    def _scale(self, used: Sequence[Column], are_coordinates: bool) -> tuple[Scale, str]:
        if self.scale != "auto":
            return self.scale, ""
        if are_coordinates:
            return "none", ", since they are coordinates"
        if all(is_unnamed(column.name) and column.type == "number" for column in used):
            return "none", ", since they are a matrix with no header"
        return "standard", ", so that each column counts alike"


def _typical_deviation(features: Sequence[Amount | Category], frame: pl.DataFrame, weights: np.ndarray | None) -> float:
    """How much the scaled numbers spread, for the categories to match."""
    if all(isinstance(feature, Amount) for feature in features):
        return 1.0
    deviations, coordinate = [], np.empty((len(frame), 1))
    for feature in features:
        if isinstance(feature, Amount):
            feature.encode(frame, coordinate)
            deviations.append(
                mean_and_deviation(coordinate[:, 0], weights if weights is not None and weights.any() else None)[1]
            )
    return float(np.median(deviations or [1.0])) or 1.0


def _preparation_notes(features: Sequence[Amount | Category], frame: pl.DataFrame) -> list[str]:
    notes = []
    if logged := [f.column for f in features if isinstance(f, Amount) and f.log_unit]:
        notes.append(f"Put {quoted(logged)} on a logarithmic scale, so that a few large amounts do not decide it all.")
    empty = frame.select(pl.all_horizontal(pl.col(f.column).is_null() for f in features).sum()).item()
    for kind, filling in ((Amount, "the column's median"), (Category, "the usual mix of values")):
        gaps = {f.column: frame[f.column].null_count() - empty for f in features if isinstance(f, kind)}
        if listed := listing(f"{number:,} in '{name}'" for name, number in gaps.items() if number):
            notes.append(f"Filled gaps with {filling}: {listed}.")
    if empty:
        notes.append(f"Left out {count(empty, 'row')} with no value in any of these columns.")
    return notes


def _left_out(columns: Sequence[Column]) -> str:
    def why(column: Column) -> str:
        return _WHY_LEFT_OUT.get(
            column.role, "constant, empty or set aside" if column.role == "ignore" else column.role
        )

    return listing(f"'{column.name}' ({why(column)})" for column in columns)
