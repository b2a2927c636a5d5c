"""Which rows: the one filter behind jobs, rows and exports."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal, Self

import numpy as np
import polars as pl
from pydantic import Field, field_validator, model_validator

from parvi.arrays import Indices, Mask
from parvi.errors import ParviError
from parvi.geo.sphere import is_located, within_longitudes
from parvi.parameters import Parameters
from parvi.schema import Column, Role
from parvi.table import INSTANT, Table, as_given, find_column, offset, offset_minutes, with_role

Value = bool | int | float | str | None


class Period(Parameters):
    start: datetime | None = None
    """Included."""
    end: datetime | None = None
    """Not included."""

    @field_validator("start", "end")
    @classmethod
    def _has_an_instant(cls, time: datetime | None) -> datetime | None:
        if time and time.tzinfo and not 1 < time.year < 9999:
            raise ParviError(f"selection.time: a time with an offset must lie in the years 2 to 9998, unlike {time}.")
        return time

    def ends(self, is_utc: bool) -> tuple[datetime, datetime]:
        """With no zone: in UTC for a column of instants, and otherwise what the clock says."""
        start, end = (
            (bound.astimezone(UTC) if is_utc and bound.tzinfo else bound).replace(tzinfo=None)
            for bound in (self.start or datetime.min, self.end or datetime.max)
        )
        return start, end


class Between(Parameters):
    min: float | None = None
    max: float | None = None


class Selection(Parameters):
    """Rows that meet every condition."""

    time: Period | None = None
    bbox: tuple[float, float, float, float] | None = None
    """West, south, east, north, in degrees. West lies above east for a box across the antimeridian."""
    where: dict[str, Between | list[Value] | Value] = Field(default_factory=dict)
    """By column: a value, a list of values, or a range of numbers with both ends included."""
    per: Literal["row", "latest"] = "row"
    """`latest` keeps each entity's last known location within `time`; `bbox` and `where` then apply to that."""

    @model_validator(mode="after")
    def _south_below_north(self) -> Self:
        if self.bbox and self.bbox[1] > self.bbox[3]:
            raise ParviError(f"selection.bbox: south ({self.bbox[1]}) lies above north ({self.bbox[3]}). Swap them.")
        return self

    def check(self, columns: Sequence[Column]) -> None:
        """Refuse a selection that these columns cannot serve."""
        self._condition(columns)

    def mask(self, table: Table) -> Mask | None:
        """Whether each row is selected, or None if nothing is asked of them."""
        return self.mask_of(table.frame, table.columns)

    def mask_of(self, rows: pl.LazyFrame, columns: Sequence[Column]) -> Mask | None:
        condition = self._condition(columns, rows.collect_schema())
        if condition is None:
            return None
        return rows.select(condition.fill_null(False)).collect().to_series().to_numpy()

    def filtered(self, rows: pl.DataFrame) -> pl.DataFrame:
        """For a plain frame, whose columns have no roles."""
        types = {
            name: "number" if dtype.is_numeric() else "text"
            for name, dtype in rows.schema.items()
            if not dtype.is_nested()
        }
        mask = self.mask_of(rows.lazy(), [Column(name=name, type=kind, role="ignore") for name, kind in types.items()])
        return rows if mask is None else rows.filter(mask)

    def offsets(self, table: Table) -> Indices | range:
        """The places of the selected rows in the table."""
        mask = self.mask(table)
        return range(len(table)) if mask is None else np.flatnonzero(mask)

    def _condition(self, columns: Sequence[Column], schema: pl.Schema | None = None) -> pl.Expr | None:
        def needed(role: Role, field: str) -> str:
            name = with_role(columns, role)
            if name is None:
                raise ParviError(f"selection.{field}: this needs a column with the role '{role}', and none has it.")
            return name

        conditions = []
        if self.time:
            name = needed("time", "time")
            conditions.append(_during(name, self.time, schema or pl.Schema()))
        if self.per == "latest":
            time, entity = pl.col(needed("time", "per")), pl.col(needed("entity", "per"))
            known = [time.is_not_null(), entity.is_not_null(), *conditions]
            if with_role(columns, "latitude") and with_role(columns, "longitude"):
                known.append(is_located(pl.col(needed("latitude", "per")), pl.col(needed("longitude", "per"))))
            order = pl.when(*known).then(time).rank("ordinal").over(entity)
            conditions = [order == order.max().over(entity)]
        if self.bbox:
            west, south, east, north = self.bbox
            lat, lon = pl.col(needed("latitude", "bbox")), pl.col(needed("longitude", "bbox"))
            conditions += [
                is_located(lat, lon),
                lat.is_between(south, north),
                within_longitudes(lon, west, east),
            ]
        for name, wanted in self.where.items():
            conditions.append(_matches(find_column(columns, name, "selection.where"), wanted, schema))
        return pl.all_horizontal(conditions) if conditions else None


def _during(name: str, period: Period, schema: pl.Schema) -> pl.Expr:
    time = pl.col(name).cast(pl.Datetime("us"))
    clock = time + pl.duration(minutes=offset_minutes(name, schema)) if offset(name) in schema else time
    start, end = period.ends(schema.get(name) == INSTANT)
    since, until = (time if bound is None or bound.tzinfo else clock for bound in (period.start, period.end))
    return (since >= start) & (until < end)


def _matches(column: Column, wanted: Between | list[Value] | Value, schema: pl.Schema | None) -> pl.Expr:
    values, field = pl.col(column.name), f"selection.where.{column.name}"
    if isinstance(wanted, Between):
        if column.type != "number":
            raise ParviError(f"{field}: a range needs numbers, but the column's type is {column.type}. List values.")
        low, high = wanted.min, wanted.max
        return values.is_between(-float("inf") if low is None else low, float("inf") if high is None else high)
    listed = wanted if isinstance(wanted, list) else [wanted]
    given = [value for value in listed if value is not None]
    if column.type == "number":
        try:
            found = values.cast(pl.Float64).is_in([float(value) for value in given])
        except (ValueError, OverflowError):
            raise ParviError(f"{field}: the column holds numbers, but {wanted!r:.80} was given.") from None
    else:
        values = as_given(column.name, schema) if schema else values
        found = values.cast(pl.String).is_in([str(v).lower() if isinstance(v, bool) else str(v) for v in given])
    return found | values.is_null() if None in listed else found
