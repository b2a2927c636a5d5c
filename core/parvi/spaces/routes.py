"""The ways that trips follow."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Literal

import polars as pl
from pydantic import ConfigDict, Field

from parvi.arrays import Floats, Labels
from parvi.errors import ParviError
from parvi.findings import Sweep
from parvi.items import Items
from parvi.run import Run
from parvi.schema import Column
from parvi.spaces.base import Partition, Space
from parvi.spaces.stays import Stays
from parvi.spaces.tracked import TrackFit, as_sweep, fitted, fix_columns
from parvi.table import Table
from parvi.tracks.columns import FixColumns
from parvi.tracks.history import history_in, points_of
from parvi.words import count

if TYPE_CHECKING:
    from parvi.tracks.fixes import Fixes
    from parvi.tracks.trips import Trips
    from parvi.tracks.ways import WayRule

_FEWEST_TRACKED_TRIPS, _FEWEST_FOUND_TRIPS = 2, 10
"""For it to be the default: of tracks, and of a history that has to be split first."""


class Routes(Space):
    """Split tracks into trips, and group those that follow the same way."""

    model_config = ConfigDict(title="Routes")
    solves: ClassVar[bool] = True

    kind: Literal["routes"] = "routes"
    directed: bool = Field(True, title="Tell directions apart")
    """Whether the way back is another route."""
    tolerance_m: float = Field(75, ge=10, le=10_000, title="Tolerance, m")
    """How far apart two trips may run and still be on the same way."""
    min_overlap: float = Field(0.85, ge=0.7, le=1, title="Least overlap")
    """The share of a trip that must lie along its route, and of the route along the trip."""
    min_trips: int = Field(2, ge=1, le=100_000, title="Fewest trips of a route")
    min_stop_min: float = Field(5, ge=0.5, le=1440, title="Stop that ends a trip, minutes")
    max_gap_min: float = Field(30, ge=1, le=10_080, title="Silence that ends a trip, minutes")
    min_length_m: float = Field(300, ge=10, le=1_000_000, title="Shortest trip, m")
    end_radius_m: float = Field(150, ge=10, le=10_000, title="Radius of starts and ends, m")

    @property
    def rule(self) -> "WayRule":
        from parvi.tracks.ways import WayRule

        return WayRule(float(self.tolerance_m), float(self.min_overlap), self.directed)

    def trips(self, rows: pl.DataFrame, points: Floats, columns: FixColumns) -> tuple["Fixes", "Trips"]:
        from parvi.tracks.fixes import clean
        from parvi.tracks.stays import find_stays
        from parvi.tracks.trips import find_trips

        fixes = clean(rows, points, columns)
        stops = find_stays(fixes, Stays(min_stay_min=self.min_stop_min).rule)
        return fixes, find_trips(fixes, stops, self.max_gap_min * 60, self.min_length_m, ends_with_track=True)

    @classmethod
    def suits(cls, columns: Sequence[Column]) -> bool:
        found = FixColumns.by_role(columns)
        return bool(found and (found.time or found.track))

    @classmethod
    def claims(cls, table: Table) -> bool:
        if (history := history_in(table)) is None:
            return False
        rows, columns = history
        trips = cls().trips(rows, points_of(rows, columns), columns)[1]
        return len(trips) >= (_FEWEST_TRACKED_TRIPS if columns.track else _FEWEST_FOUND_TRIPS)

    def check(self, columns: Sequence[Column]) -> None:
        fix_columns(columns, self.kind)
        if not self.suits(columns):
            raise ParviError(
                "space: 'routes' needs times or tracks to join the points into trips. "
                "Give a column the role time or track, or use 'location'."
            )

    def fit(self, rows: pl.LazyFrame, columns: Sequence[Column], robust: bool = False) -> "RoutesFit":
        return RoutesFit(space=self, **fitted(rows, fix_columns(columns, self.kind)))


class RoutesFit(TrackFit):
    tables: ClassVar[tuple[str, ...]] = ("routes", "trips", "ends")
    center_columns: ClassVar[tuple[str, ...]] = ("lat", "lon", "trips", "duration_min", "length_m")
    noise_name: ClassVar[str] = "No route"

    space: Routes

    def assign(self, rows: pl.DataFrame, items: Items, partition: Partition, run: Run) -> Labels:
        from parvi.tracks.routes import match_routes

        if not (self.columns.time or self.columns.track):
            raise ParviError("The new rows have no times and no tracks, so they make no trips. Add either column.")
        fixes, trips = self.space.trips(rows, items.vectors, self.columns)
        return match_routes(fixes, trips, partition.artifacts["ways"], self.space.rule, run)

    def solve(self, rows: pl.DataFrame, items: Items, run: Run) -> Sweep:
        from parvi.tracks.routes import find_routes

        space = self.space
        run.report(0, "Splitting the tracks into trips")
        fixes, trips = space.trips(rows, items.vectors, self.columns)
        if not len(trips):
            raise ParviError(
                f"No trips were found: nothing moved {space.min_length_m:g} m with no gap of {space.max_gap_min:g} "
                "minutes between fixes. Lower min_length_m, raise max_gap_min, or use 'location'."
            )
        found = find_routes(
            fixes, trips, space.rule, space.min_trips, space.end_radius_m, self.is_utc, run.between(0.15, 1)
        )
        sizes, notes = found.tables["routes"]["trips"], list(fixes.notes)
        if sizes[0] < space.min_trips:
            notes.append(f"No {space.min_trips:,} trips follow the same way, so the longest are shown as routes.")
        headline = f"{count(len(sizes), 'route')} from {count(len(trips), 'trip')}"
        if alone := len(trips) - int(sizes.sum()):
            headline += f"; {alone:,} {'fits' if alone == 1 else 'fit'} none"
        return as_sweep(found, headline, notes)


Routes.fit_type = RoutesFit
