"""The day-by-day timeline: stays and the trips between them, by person and local date."""

import numpy as np
import polars as pl

from parvi.arrays import Floats, Indices
from parvi.tracks.clock import DAY_S, HOUR_S, Clocks, dates_of, periods
from parvi.tracks.fixes import Fixes
from parvi.tracks.stays import Stays, has_silence
from parvi.tracks.trips import find_trips

_LONGEST_GAP_OF_A_TRIP_S = 3 * HOUR_S
"""Some phones tell only of leaving and of arriving. Past this, the time between is unknown and not a trip."""


def spans(fixes: Fixes, first: Indices, last: Indices, clocks: Clocks) -> pl.DataFrame:
    """Whose each stretch of fixes is, and when it was."""
    starts, ends = fixes.seconds[first], fixes.seconds[last]
    return fixes.owners(first).with_columns(
        start=clocks.told(starts),
        end=clocks.told(ends),
        duration_min=pl.Series((ends - starts) / 60, nan_to_null=True).round(2),
        inferred=has_silence(fixes, first, last),
    )


def _by_date(events: pl.DataFrame, starts: Floats, ends: Floats, clocks: Clocks) -> pl.DataFrame:
    """An event is listed on each date that it touches, with the hours that it takes of that date."""
    local_starts, local_ends = starts + clocks.offsets_s(starts), ends + clocks.offsets_s(ends)
    event, day = periods(local_starts, local_ends, DAY_S)
    from_hour = np.clip((local_starts[event] - day * DAY_S) / HOUR_S, 0, 24)
    to_hour = np.clip((local_ends[event] - day * DAY_S) / HOUR_S, from_hour, 24)
    return events[event].with_columns(
        date=dates_of(day), from_hour=from_hour.round(4), to_hour=to_hour.round(4), order=starts[event]
    )


def days_table(
    fixes: Fixes, stays: Stays, visits: pl.DataFrame, clocks: Clocks, radius_m: float, is_utc: bool
) -> pl.DataFrame:
    """`visits` and `clocks` have a row for each of `stays`."""
    trips = find_trips(fixes, stays, _LONGEST_GAP_OF_A_TRIP_S, radius_m, ends_with_track=False)
    is_timed = ~np.isnan(fixes.seconds[trips.first])
    first, last = trips.first[is_timed], trips.last[is_timed]
    place_of_fix = np.append(visits["cluster"].to_numpy(), -1)[stays.of_fix]
    trip_clocks = Clocks.at(trips.points[first], is_utc)
    moves = spans(fixes, first, last, trip_clocks).with_columns(
        kind=pl.lit("trip"),
        from_cluster=pl.Series(place_of_fix[first]).replace(-1, None),
        to_cluster=pl.Series(place_of_fix[last]).replace(-1, None),
        length_m=trips.lengths_m[is_timed].round(),
        line=trips.lines().filter(is_timed),
    )
    rests = visits.with_columns(kind=pl.lit("stay"))
    parts = [
        _by_date(rests, fixes.seconds[stays.first], fixes.seconds[stays.last], clocks),
        _by_date(moves, fixes.seconds[first], fixes.seconds[last], trip_clocks),
    ]
    days = pl.concat(parts, how="diagonal").sort("person", "date", "order")
    return days.select("person", "date", "kind", pl.exclude("person", "date", "kind", "order", "track", "fixes"))


def dates_table(days: pl.DataFrame) -> pl.DataFrame:
    """An index to `days`."""
    is_stay = pl.col("kind") == "stay"
    # A trip that runs past midnight counts for the date on which it starts.
    starts_today = pl.col("start").str.starts_with(pl.col("date"))
    return days.group_by("person", "date", maintain_order=True).agg(
        stays=is_stay.sum(),
        trips=(~is_stay & starts_today).sum(),
        length_m=pl.col("length_m").filter(starts_today).sum(),
    )
