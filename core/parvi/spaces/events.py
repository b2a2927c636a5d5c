"""Photos, or any timed rows, as events within trips."""

from collections.abc import Sequence
from datetime import datetime
from typing import ClassVar, Literal, Self

import numpy as np
import polars as pl
from pydantic import ConfigDict

from parvi.arrays import Floats, Labels
from parvi.errors import ParviError
from parvi.findings import Findings, Sweep
from parvi.geo.sphere import is_located, to_degrees, to_vectors
from parvi.geo.towns import town_name
from parvi.items import Items
from parvi.photos.boundaries import strengths, trip_ends
from parvi.run import Run
from parvi.schema import Column
from parvi.solution import Cuts
from parvi.spaces.base import Fit, Partition, Picture, Space
from parvi.spaces.columns.features import amounts
from parvi.spaces.time import period, timeline_layout, timeline_picture, told_apart
from parvi.summary import Center, CurvePoint, Layout
from parvi.table import INSTANT, WALL_CLOCK, offset, offset_minutes, with_role
from parvi.words import count

_THRESHOLDS = 2 ** (np.arange(-8, 13) / 2)
"""The steps of the slider, from fine to coarse. 1 is the recommended one."""
_MOST_EVENTS = 10_000
_TOLD = pl.col("start", "end").dt.to_string("%Y-%m-%dT%H:%M:%S"), pl.col("lat", "lon")


def _names(spans: pl.DataFrame) -> list[str]:
    """The town and the dates, with the time of day where two would be alike."""
    places = to_vectors(spans["lat"].to_numpy(), spans["lon"].to_numpy())
    towns = [None if np.isnan(at[0]) else town_name(at, wide) for at, wide in zip(places, spans["spread"], strict=True)]
    ends: list[tuple[datetime, datetime]] = spans.select("start", "end").rows()

    def name(at: int, clock: str | None) -> str:
        return ", ".join(filter(None, [towns[at], period(min(ends[at]), max(ends[at]), clock)]))

    return told_apart(name, len(spans))


class EventsFit(Fit):
    distance_unit: ClassVar[str | None] = "s"
    tables: ClassVar[tuple[str, ...]] = ("events", "trips")
    is_ordered: ClassVar[bool] = True

    time: str
    usual_offset_min: int
    """For times with no zone, where no row beside them has one."""
    place: tuple[str, str] | None
    photo: str | None

    @property
    def inputs(self) -> list[str]:
        return [self.time, *(self.place or ()), *filter(None, [self.photo])]

    @property
    def hints(self) -> list[str]:
        return [offset(self.time)]

    def for_new_rows(self, columns: Sequence[Column]) -> Self:
        return self.model_copy(update={"place": None, "photo": None})

    def usable(self) -> pl.Expr:
        return pl.all_horizontal(pl.col(name).is_not_null() for name in filter(None, [self.time, self.photo]))

    def _offsets_s(self, rows: pl.DataFrame) -> Floats:
        """NaN where the zone is unknown."""
        unstated = 0 if rows.schema[self.time] == INSTANT else WALL_CLOCK
        minutes = (
            rows.get_column(offset(self.time), default=pl.repeat(unstated, len(rows), eager=True))
            .fill_null(0)
            .to_numpy()
        )
        return np.where(minutes == WALL_CLOCK, np.nan, minutes * 60.0)

    def _clocks(self, rows: pl.DataFrame) -> Floats:
        return amounts(rows[self.time]) + np.nan_to_num(self._offsets_s(rows))

    def items(self, rows: pl.DataFrame) -> Items:
        """Instants. A camera that names no zone is taken to be in that of the nearest photo that does."""
        offsets, clocks = self._offsets_s(rows), self._clocks(rows)
        known = np.flatnonzero(~np.isnan(offsets))
        known = known[np.argsort(clocks[known])]
        if len(known):
            nearest = known[np.round(np.interp(clocks, clocks[known], np.arange(len(known)))).astype(np.intp)]
            offsets = np.where(np.isnan(offsets), offsets[nearest], offsets)
        return Items((clocks - np.nan_to_num(offsets, nan=60 * self.usual_offset_min))[:, None])

    def _places(self, rows: pl.DataFrame) -> Floats:
        if self.place is None:
            return np.full((len(rows), 3), np.nan)
        lat, lon = (rows[name].cast(pl.Float64).to_numpy() for name in self.place)
        return to_vectors(np.where(is_located(lat, lon), lat, np.nan), lon)

    def solve(self, rows: pl.DataFrame, items: Items, run: Run) -> Sweep:
        order = np.argsort(items.vectors[:, 0], kind="stable")
        seconds, places = items.vectors[order, 0], self._places(rows)[order]
        strength = strengths(seconds, places)
        is_trip = trip_ends(seconds, places, strength > 1)
        cuts = {threshold: Cuts(seconds[1:][is_trip | (strength > threshold)]) for threshold in (*_THRESHOLDS, np.inf)}
        best, trips = cuts[1.0], cuts[np.inf]
        solutions = {each.m: each for each in reversed(cuts.values()) if each.m <= max(best.m, _MOST_EVENTS)}
        findings = Findings(
            recommended_m=best.m,
            verdict=None,
            alternatives=[],
            curve=[CurvePoint(m=m, sse=None) for m in solutions],
            notes=[],
            wording=f"{count(best.m, 'event')} in {count(trips.m, 'trip')}",
        )
        return Sweep(solutions, findings, {"trip starts": pl.DataFrame({"seconds": trips.starts})})

    def _spans(self, partition: Partition, labels: Labels) -> pl.DataFrame:
        """For each label: its number of rows, first and last time on the local clock, middle place and spread."""
        x, y, z = self._places(partition.rows).T
        rows = pl.DataFrame(
            {"label": labels, "at": partition.items.vectors[:, 0], "x": x, "y": y, "z": z}, nan_to_null=True
        )
        clock = pl.from_epoch(pl.Series((self._clocks(partition.rows) * 1000).round().astype(np.int64)), "ms")
        axes = pl.col("x", "y", "z")
        spans = (
            rows.with_columns(clock=clock)
            .sort("at")
            .group_by("label")
            .agg(
                axes.median(),
                spread=pl.sum_horizontal(axes.var(0)).sqrt(),
                rows=pl.len(),
                start=pl.first("clock"),
                end=pl.last("clock"),
                at=pl.first("at"),
            )
            .sort("label")
        )
        lat, lon = to_degrees(spans.select(axes).cast(pl.Float64).to_numpy())
        return spans.drop("x", "y", "z").with_columns(
            lat=pl.Series(lat, nan_to_null=True), lon=pl.Series(lon, nan_to_null=True)
        )

    def describe(self, partition: Partition) -> tuple[list[str], list[Center]]:
        spans = self._spans(partition, partition.labels)
        return _names(spans), spans.select(*_TOLD).to_dicts()

    def table(self, name: str, partition: Partition) -> pl.DataFrame:
        """An event that the user merged across two trips joins them."""
        events = self._spans(partition, partition.labels)
        trip = np.searchsorted(partition.artifacts["trip starts"]["seconds"], events["at"], side="right")
        trip = np.unique(trip, return_inverse=True)[1]
        if name == "events":
            return events.select(pl.col("label").alias("cluster"), "rows", *_TOLD, trip=trip)
        trips = self._spans(partition, trip[partition.labels].astype(np.int32))
        return trips.select(pl.col("label").alias("trip"), "rows", *_TOLD, name=pl.Series(_names(trips)))

    def layout(self) -> Layout:
        return timeline_layout(self.time)

    def picture(self, rows: pl.DataFrame, items: Items, x: str, y: str) -> Picture:
        return timeline_picture(self._clocks(rows), x, y)


class Events(Space):
    """Group photos into events, and events into trips, by the pauses and the moves between them."""

    model_config = ConfigDict(title="Events")
    solves: ClassVar[bool] = True
    fit_type: ClassVar[type[Fit]] = EventsFit

    kind: Literal["events"] = "events"

    @classmethod
    def suits(cls, columns: Sequence[Column]) -> bool:
        return bool(with_role(columns, "photo") and with_role(columns, "time"))

    def check(self, columns: Sequence[Column]) -> None:
        if with_role(columns, "time") is None:
            raise ParviError("space: events need times, and no column has the role time.")

    def fit(self, rows: pl.LazyFrame, columns: Sequence[Column], robust: bool = False) -> EventsFit:
        time, lat, lon, photo = (with_role(columns, role) for role in ("time", "latitude", "longitude", "photo"))
        own = rows.drop_nulls(photo) if photo else rows
        timed, total = own.select(timed=pl.col(str(time)).count(), total=pl.len()).collect().row(0)
        if not timed:
            raise ParviError(f"There are no events to find: no {'photo' if photo else 'row'} has a time.")
        return EventsFit(
            time=str(time),
            usual_offset_min=own.select(offset_minutes(str(time), rows.collect_schema()).median()).collect().item()
            // 1,
            place=(lat, lon) if lat and lon else None,
            photo=photo,
            weight=None,
            notes=[f"Left out {count(total - timed, 'photo' if photo else 'row')} with no time."]
            if timed < total
            else [],
        )
