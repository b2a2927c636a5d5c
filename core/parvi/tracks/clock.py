"""Local time: what the clocks said where a fix was made."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from parvi.arrays import Floats, Indices
from parvi.geo.sphere import to_degrees
from parvi.geo.zones import zone_at
from parvi.table import as_given, offset

HOUR_S, DAY_S = 3600, 86_400
_SAME_ZONE_M = 1000
"""Looking up the zone of every fix would take longer than finding the stays."""


def _as_times(seconds: Floats, zone: str | None = None) -> pl.Series:
    return (pl.Series(np.floor(seconds), nan_to_null=True).cast(pl.Int64) * 1000).cast(pl.Datetime("ms", zone))


def dates_of(days: Indices) -> pl.Series:
    """Days from 1970, in ISO 8601."""
    return pl.Series(days).cast(pl.Date).cast(pl.String)


@dataclass(frozen=True)
class Clocks:
    """One for each of some events. A file's own offsets are not used, since most loggers write UTC everywhere."""

    zones: list[str]
    """Empty if the times are wall-clock times already."""
    zone: Indices

    @classmethod
    def at(cls, points: Floats, is_utc: bool) -> Self:
        if not is_utc:
            return cls([], np.zeros(len(points), np.int64))
        names = [zone_at(lat, lon).key for lat, lon in np.column_stack(to_degrees(points)).tolist()]
        zones, zone = np.unique(names, return_inverse=True)
        return cls(zones.tolist(), zone)

    def __getitem__(self, events: Indices) -> "Clocks":
        return Clocks(self.zones, self.zone[events])

    def offsets_s(self, seconds: Floats) -> Floats:
        offsets = np.zeros(len(seconds))
        for number, name in enumerate(self.zones):
            here = (self.zone == number) & ~np.isnan(seconds)
            local = _as_times(seconds[here], name).dt
            offsets[here] = (local.base_utc_offset() + local.dst_offset()).dt.total_seconds().to_numpy()
        return offsets

    def told(self, seconds: Floats) -> pl.Series:
        """In ISO 8601, with the local offset if it is known."""
        minutes = (self.offsets_s(seconds) // 60).astype(np.int64)
        times = pl.DataFrame({"time": _as_times(seconds, "UTC" if self.zones else None), offset("time"): minutes})
        return times.select(as_given("time", times.schema)).to_series()

    def hours(self, starts: Floats, ends: Floats) -> pl.DataFrame:
        """Each `event`, cut at every local hour: the `day` from 1970, the `weekday` from 1, the `hour` and `hours`."""
        # Clocks change by whole hours, so the cuts can be made before knowing which hour each piece is in.
        shift = self.offsets_s(starts)
        event, hour = periods(starts + shift, ends + shift, HOUR_S)
        cut = hour * HOUR_S - shift[event]
        start, end = np.maximum(cut, starts[event]), np.minimum(cut + HOUR_S, ends[event])
        day, hour = np.divmod((start + self[event].offsets_s(start)).astype(np.int64) // HOUR_S, 24)
        return pl.DataFrame(
            {"event": event, "day": day, "weekday": (day + 3) % 7 + 1, "hour": hour, "hours": (end - start) / HOUR_S}
        )


def instants(clock_s: Floats, points: Floats) -> Floats:
    """The moments at which the clocks at `points` showed these times."""
    cubes = pl.DataFrame(np.floor(points / _SAME_ZONE_M), orient="row").to_struct().rank("dense").to_numpy() - 1
    clocks = Clocks.at(points[np.unique(cubes, return_index=True)[1]], is_utc=True)[cubes]
    # The first guess is some hours off, and may lie across a change of the clocks.
    return clock_s - clocks.offsets_s(clock_s - clocks.offsets_s(clock_s))


def periods(starts: Floats, ends: Floats, period_s: int) -> tuple[Indices, Indices]:
    """Every pair of an event and a period that it touches."""
    first = np.floor(starts / period_s).astype(np.int64)
    return runs(first, np.maximum(np.ceil(ends / period_s).astype(np.int64) - 1, first))


def runs(first: Indices, last: Indices) -> tuple[Indices, Indices]:
    """All the numbers from each `first` to its `last`: the run that each belongs to, and the number."""
    sizes = last - first + 1
    run = np.repeat(np.arange(len(first)), sizes)
    return run, np.arange(len(run)) + (first + sizes - np.cumsum(sizes))[run]
