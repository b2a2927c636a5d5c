"""The places where people or vehicles stay."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Literal

import numpy as np
import polars as pl
from pydantic import ConfigDict, Field

from parvi.errors import ParviError
from parvi.findings import Sweep
from parvi.items import Items
from parvi.run import Run
from parvi.schema import Column
from parvi.spaces.base import Space
from parvi.spaces.tracked import TrackFit, as_sweep, fitted, fix_columns
from parvi.table import Table
from parvi.tracks.columns import FixColumns
from parvi.tracks.history import history_in, points_of
from parvi.words import count, listing

if TYPE_CHECKING:
    from parvi.tracks.stays import StayRule

_VEHICLE = re.compile(r"(?i)(?<![a-z])(vehicle|car|taxi|cab|truck|lorry|van|bus|vessel|ship|mmsi|plate)(id)?(?![a-z])")
_DAYS_S = 40 * 3600
"""A history that spans less has not two nights in it."""
_LEAST_SHARE_AT_REST = 0.25


class Stays(Space):
    """Find where people or vehicles stay, with each place's visits and hours, and suggest Home and Office."""

    model_config = ConfigDict(title="Stays")
    solves: ClassVar[bool] = True

    kind: Literal["stays"] = "stays"
    radius_m: float = Field(100, ge=10, le=10_000, title="Radius, m")
    """A stay keeps within this distance, and stays this close together are at one place."""
    min_stay_min: float = Field(5, ge=0.5, le=1440, title="Shortest stay, minutes")
    max_silence_h: float = Field(24, ge=0.25, le=720, title="Longest silence, hours")
    """A gap up to this long, with both ends at one place, is taken to be spent there."""
    movers: Literal["auto", "people", "vehicles"] = Field("auto", title="Who moves")
    """People get Home and Office, and vehicles a Depot. `auto` goes by the names of the entity column or files."""

    @property
    def rule(self) -> "StayRule":
        from parvi.tracks.stays import StayRule

        return StayRule(self.radius_m, self.min_stay_min * 60, self.max_silence_h * 3600)

    @classmethod
    def suits(cls, columns: Sequence[Column]) -> bool:
        found = FixColumns.by_role(columns)
        return bool(found and found.time)

    @classmethod
    def claims(cls, table: Table) -> bool:
        if (history := history_in(table)) is None:
            return False
        from parvi.tracks.fixes import clean
        from parvi.tracks.stays import find_stays

        fixes, rule = clean(history[0], points_of(*history), history[1]), cls().rule
        stays = find_stays(fixes, rule)
        # One stay each is what fixed sensors give.
        if len(stays.first) <= len(np.unique(fixes.stream[stays.first])):
            return False
        steps_s = np.diff(fixes.seconds)[np.diff(fixes.stream) == 0]
        resting_s = (fixes.seconds[stays.last] - fixes.seconds[stays.first]).sum()
        spans_days = np.nanmax(fixes.seconds) - np.nanmin(fixes.seconds) >= _DAYS_S
        return bool(spans_days and resting_s >= _LEAST_SHARE_AT_REST * steps_s[steps_s <= rule.max_silence_s].sum())

    def check(self, columns: Sequence[Column]) -> None:
        if fix_columns(columns, self.kind).time is None:
            raise ParviError(
                "space: 'stays' needs to know how long each stop lasts, and no column has the role time. "
                "Give one that role, or use 'routes' or 'location'."
            )

    def fit(self, rows: pl.LazyFrame, columns: Sequence[Column], robust: bool = False) -> "StaysFit":
        return StaysFit(space=self, **fitted(rows, fix_columns(columns, self.kind)))


class StaysFit(TrackFit):
    tables: ClassVar[tuple[str, ...]] = ("places", "visits", "pattern", "suggestions", "people", "dates", "days")
    center_columns: ClassVar[tuple[str, ...]] = ("lat", "lon", "visits", "hours")
    noise_name: ClassVar[str] = "No place"

    space: Stays

    def solve(self, rows: pl.DataFrame, items: Items, run: Run) -> Sweep:
        from parvi.tracks.fixes import clean
        from parvi.tracks.places import find_places
        from parvi.tracks.stays import find_stays

        space = self.space
        run.report(0, "Cleaning the fixes")
        fixes = clean(rows, items.vectors, self.columns)
        run.report(0.3, "Finding stays")
        stays = find_stays(fixes, space.rule)
        if np.isnan(fixes.seconds).all():
            raise ParviError("No stays can be found, since the fixes have no times. Use 'routes' or 'location'.")
        if not len(stays.first):
            raise ParviError(
                f"No stays were found: nobody kept within {space.radius_m:g} m for {space.min_stay_min:g} minutes. "
                "Raise radius_m, lower min_stay_min, or use 'routes' or 'location'."
            )
        names = [self.columns.entity] if self.columns.entity else fixes.tracks["person"].drop_nulls().unique().to_list()
        by_name = space.movers == "auto" and bool(names) and all(map(_VEHICLE.search, names))
        are_vehicles = space.movers == "vehicles" or by_name
        found = find_places(fixes, stays, space.radius_m, self.is_utc, are_vehicles, run.between(0.4, 1))
        suggested = found.tables["suggestions"]["suggestion"].unique().sort()
        headline = f"{count(len(found.names), 'place')} from {count(len(stays.first), 'stay')}"
        headline += f", with {listing(suggested)}" if len(suggested) else ""
        return as_sweep(found, headline, [*fixes.notes, *self._notes(found.tables, are_vehicles)], space.radius_m)

    def _notes(self, tables: dict[str, pl.DataFrame], are_vehicles: bool) -> list[str]:
        evidence = tables["suggestions"].select("suggestion", "evidence").rows() if len(tables["people"]) == 1 else []
        notes = [f"{suggestion}: {sentence}" for suggestion, sentence in evidence]
        if not self.is_utc:
            notes.append("The times name no zone, so they were taken for local times.")
        if inferred := int(tables["visits"]["inferred"].sum()):
            notes.append(f"Marked {count(inferred, 'stay')} as inferred, for a silence with both ends at one place.")
        base, people = "Depot" if are_vehicles else "Home", len(tables["people"])
        if without := people - len(tables["suggestions"].filter(suggestion=base)):
            whom = f" for {without:,} of {people:,}" if people > 1 else ""
            notes.append(f"Suggested no {base}{whom}: that takes three nights at a place that clearly leads.")
        return notes


Stays.fit_type = StaysFit
