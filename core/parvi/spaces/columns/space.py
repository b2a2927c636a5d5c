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
    PointSpace,
    number_column,
    weight_column,
    weights_in,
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
_CATEGORY_STEP = (2 / np.pi) ** 0.5
"""Two rows that differ in a category lie as far apart as two rows do on average in a normal number: 2/√π deviations."""


class Columns(PointSpace):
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

    def fit(self, rows: pl.LazyFrame, columns: Sequence[Column], robust: bool = False) -> ColumnsFit:
        chosen, weight = self._chosen(columns), weight_column(columns, self.weight)
        names = [column.name for column in chosen]
        frame = (
            (rows.drop_nulls(weight) if weight else rows)
            .select(list(dict.fromkeys([*names, *filter(None, [weight])])))
            .collect()
        )
        weights = weights_in(frame, weight) if weight else None
        # If no column varies the rows are one cluster, and that is the answer.
        varying = [column for column in chosen if not is_constant(frame[column.name])]
        used = varying or [column for column in chosen if frame[column.name].count()]
        if not used:
            raise ParviError(f"There is nothing to cluster: {quoted(names)} has no values in these rows.")

        are_coordinates = len(used) > 1 and all(_COORDINATE.fullmatch(column.name) for column in used)
        scale, reason = self._scale(used, are_coordinates)
        logs_by_itself = self.log is None and self.scale == "auto" and scale == "standard"
        features: list[Amount | Category] = []
        for column in used:
            if column.type in ("number", "time"):
                log = None if logs_by_itself else column.name in (self.log or []) and column in varying
                features.append(
                    fit_amount(frame[column.name], weights, "robust" if robust and scale != "none" else scale, log)
                )
            else:
                features.append(fit_category(frame[column.name], weights))
        step = 1.0 if robust and scale != "none" else _typical_deviation(features, frame, weights)
        features = [self._weighed(feature, _CATEGORY_STEP * step) for feature in features]

        fit = ColumnsFit(features=features, weight=weight, are_coordinates=are_coordinates, notes=[])
        usable = frame.filter(fit.usable())
        notes = [f"Clustered by {listing(column.name for column in used)}."]
        if any(isinstance(feature, Amount) for feature in features):
            notes.append(f"{_SCALED[scale]}{reason}.")
        if logged := [f.column for f in features if isinstance(f, Amount) and f.log_unit]:
            notes.append(
                f"Put {quoted(logged)} on a logarithmic scale, so that a few large amounts do not decide it all."
            )
        notes += fit.notes_on(usable)
        if empty := len(frame) - len(usable):
            notes.append(f"Left out {count(empty, 'row')} with no value in any of these columns.")
        if constant := [column.name for column in chosen if column not in used]:
            notes.append(f"Left out {quoted(constant)}: the same in every row.")
        if self.columns is None and (others := [c for c in columns if c not in chosen and c.name != weight]):
            notes.append(f"Not used: {_left_out(others)}.")
        return fit.model_copy(update={"notes": notes})

    def _weighed(self, feature: Amount | Category, category_step: float) -> Amount | Category:
        factor = category_step if isinstance(feature, Category) else feature.factor
        return feature.model_copy(update={"factor": factor * self.column_weights.get(feature.column, 1) ** 0.5})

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
    amounts = [feature for feature in features if isinstance(feature, Amount)]
    if len(amounts) in (0, len(features)):
        return 1.0
    return float(np.median([mean_and_deviation(amount.coordinates(frame), weights)[1] for amount in amounts])) or 1.0


def _left_out(columns: Sequence[Column]) -> str:
    def why(column: Column) -> str:
        return _WHY_LEFT_OUT.get(
            column.role, "constant, empty or set aside" if column.role == "ignore" else column.role
        )

    return listing(f"'{column.name}' ({why(column)})" for column in columns)
