"""Moments on a timeline."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta, timezone
from typing import ClassVar, Literal

import numpy as np
import polars as pl
from pydantic import ConfigDict, Field

from parvi.arrays import Floats
from parvi.errors import ParviError
from parvi.items import Items
from parvi.schema import Column
from parvi.spaces.base import Fit, NumberColumn, Partition, Picture, PointSpace, TimeColumn, weight_column
from parvi.spaces.columns.features import amounts
from parvi.summary import Axis, Center, Layout
from parvi.table import WALL_CLOCK, find_column, offset, with_role
from parvi.words import count

_CLOCKS = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f")
"""Ever more exact times of day, for telling names apart."""
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def period(first: datetime, last: datetime, clock: str | None) -> str:
    """As in "3–5 May 2024", with no part said twice, and with the time of day in the format `clock`."""
    ends = [[str(time.day), _MONTHS[time.month - 1], str(time.year)] for time in (first, last)]
    day = " ".join(ends[1])
    if clock and ends[0] == ends[1]:
        return f"{day}, " + "–".join(dict.fromkeys(time.strftime(clock) for time in (first, last)))
    if clock:
        return f"{' '.join(ends[0])}, {first.strftime(clock)} – {day}, {last.strftime(clock)}"
    differing = next((3 - at for at in range(3) if ends[0][2 - at] != ends[1][2 - at]), 0)
    return (
        day
        if not differing
        else f"{ends[0][0]}–{day}"
        if differing == 1
        else f"{' '.join(ends[0][:differing])} – {day}"
    )


def told_apart(name: Callable[[int, str | None], str], size: int) -> list[str]:
    """`name(at, clock)` for each cluster, with no more of the time of day than makes it unlike the others."""
    names = [name(at, None) for at in range(size)]
    for clock in _CLOCKS:
        uses = Counter(names)
        names = [name(at, clock) if uses[own] > 1 else own for at, own in enumerate(names)]
    return names


def timeline_layout(column: str) -> Layout:
    axes = [Axis(key="time", label=column, is_time=True), Axis(key="hour", label="Hour of the day")]
    return Layout(kind="timeline", axes=axes, x="time", y="hour")


def timeline_picture(clock_s: Floats, x: str, y: str) -> Picture:
    axes = {"time": clock_s * 1000, "hour": np.asarray(clock_s % 86_400 / 3600)}
    return Picture(axes[x], axes[y])


class TimeFit(Fit):
    distance_unit: ClassVar[str | None] = "s"

    column: str
    utc_offset_min: int | None
    """The most common, in which times are told. None for wall-clock times."""

    @property
    def inputs(self) -> list[str]:
        return [self.column]

    def usable(self) -> pl.Expr:
        return pl.col(self.column).is_not_null()

    def items(self, rows: pl.DataFrame) -> Items:
        return Items(amounts(rows[self.column]).reshape(-1, 1))

    def _told(self, seconds: float) -> datetime:
        instant = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=round(seconds, 3))
        if self.utc_offset_min is None:
            return instant.replace(tzinfo=None)
        return instant.astimezone(timezone(timedelta(minutes=self.utc_offset_min)))

    def describe(self, partition: Partition) -> tuple[list[str], list[Center]]:
        seconds = partition.items.vectors[:, 0]
        spans = pl.DataFrame({"label": partition.labels, "at": seconds}).filter(pl.col("label") >= 0).group_by("label")
        ends = [
            (self._told(first), self._told(last))
            for _, first, last in spans.agg(first=pl.min("at"), last=pl.max("at")).sort("label").iter_rows()
        ]
        names = told_apart(lambda at, clock: period(*ends[at], clock), len(ends))
        centers: list[Center] = [
            {"time": self._told(mean).isoformat(), "start": first.isoformat(), "end": last.isoformat()}
            for mean, (first, last) in zip(partition.means(seconds).tolist(), ends, strict=True)
        ]
        return names, centers

    def layout(self) -> Layout:
        return timeline_layout(self.column)

    def picture(self, rows: pl.DataFrame, items: Items, x: str, y: str) -> Picture:
        return timeline_picture(items.vectors[:, 0] + 60 * (self.utc_offset_min or 0), x, y)


class Time(PointSpace):
    """Group rows by when they happened."""

    model_config = ConfigDict(title="Time")
    fit_type: ClassVar[type[Fit]] = TimeFit

    kind: Literal["time"] = "time"
    column: TimeColumn | None = Field(None, title="Time")
    """By default the column in that role, or else the first that holds times."""
    weight: NumberColumn | None = Field(None, title="Row weight")
    """A row of weight 3 counts as three rows. By default the column in that role, if any."""

    @classmethod
    def suits(cls, columns: Sequence[Column]) -> bool:
        return any(column.type == "time" for column in columns)

    def _column(self, columns: Sequence[Column]) -> str:
        name = self.column or with_role(columns, "time") or next((c.name for c in columns if c.type == "time"), None)
        if name is None or find_column(columns, name, "space.column").type != "time":
            fault = "no column holds times" if name is None else f"'{name}' does not hold times"
            raise ParviError(f"space.column: {fault}. If one should, change its type to time.")
        return name

    def check(self, columns: Sequence[Column]) -> None:
        self._column(columns)
        weight_column(columns, self.weight)

    def fit(self, rows: pl.LazyFrame, columns: Sequence[Column], robust: bool = False) -> TimeFit:
        name, schema = self._column(columns), rows.collect_schema()
        minutes = (
            pl.col(offset(name)).fill_null(0).filter(pl.col(name).is_not_null()).mode().min()
            if offset(name) in schema
            else pl.lit(0)
        )
        timed, total, usual = rows.select(timed=pl.col(name).count(), total=pl.len(), usual=minutes).collect().row(0)
        if not timed:
            raise ParviError(f"There is nothing to cluster: '{name}' has no times in these rows.")
        return TimeFit(
            column=name,
            utc_offset_min=usual if getattr(schema[name], "time_zone", None) and usual != WALL_CLOCK else None,
            weight=weight_column(columns, self.weight),
            notes=[f"Left out {count(total - timed, 'row')} with no '{name}'."] if timed < total else [],
        )
