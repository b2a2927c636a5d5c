"""Trips grouped into routes, and the tables that tell of them."""

import numpy as np
import polars as pl

from parvi.arrays import Floats, Indices, Labels
from parvi.geo.towns import place_names
from parvi.run import Run
from parvi.tracks.clock import Clocks, runs
from parvi.tracks.days import spans
from parvi.tracks.fixes import Fixes
from parvi.tracks.gathering import gather, ranked
from parvi.tracks.grouping import follow, group_ways
from parvi.tracks.places import Found, degrees
from parvi.tracks.trips import Trips
from parvi.tracks.ways import WayRule, Ways, ways_of
from parvi.words import numbered

_MOST_LONE_ROUTES = 20


def _of_rows(fixes: Fixes, trips: Trips, route: Indices) -> Labels:
    trip, fix = runs(trips.first, trips.last)
    labels = np.full(len(fixes.points), -1)
    labels[fix] = route[trip]
    return fixes.spread(labels)


def _routes(leaders: Indices, lengths_m: Floats, min_trips: int) -> tuple[Indices, Indices]:
    """Each trip's route or -1, and each route's leading trip. With no group at all, the longest trips stand alone."""
    is_grouped = np.bincount(leaders)[leaders] >= min_trips
    if not is_grouped.any():
        is_grouped = np.isin(leaders, leaders[np.argsort(-lengths_m, kind="stable")[:_MOST_LONE_ROUTES]])
    route = np.full(len(leaders), -1)
    route[is_grouped] = ranked(leaders[is_grouped])
    return route, leaders[is_grouped][np.unique(route[is_grouped], return_index=True)[1]]


def find_routes(
    fixes: Fixes, trips: Trips, rule: WayRule, min_trips: int, end_radius_m: float, is_utc: bool, run: Run
) -> Found:
    """Routes are numbered by falling number of trips."""
    ways = ways_of(trips, rule.tolerance_m)
    route, leading = _routes(group_ways(ways, rule, run.between(0, 0.8)), trips.lengths_m, min_trips)

    run.report(0.8, "Clustering starts and ends")
    tips = trips.points[np.concatenate([trips.first, trips.last])]
    spot, spots = gather(tips, np.ones(len(tips)), end_radius_m)
    origin, destination = spot.reshape(2, -1)
    is_listed = np.bincount(spot) >= max(min_trips, 2)
    is_listed[origin[leading]] = is_listed[destination[leading]] = True
    ends = pl.DataFrame(
        {
            "spot": np.flatnonzero(is_listed),
            "name": place_names(spots[is_listed], ranked=True),
            "starts": np.bincount(origin, minlength=len(spots))[is_listed],
            "ends": np.bincount(destination, minlength=len(spots))[is_listed],
            **degrees(spots[is_listed]),
        }
    )

    run.report(0.9, "Drawing the trips")
    listed = spans(fixes, trips.first, trips.last, Clocks.at(spots, is_utc)[origin]).select(
        pl.Series("trip", np.arange(len(trips))),
        pl.Series("cluster", route),
        pl.all(),
        length_m=trips.lengths_m.round(),
        from_spot=pl.Series(origin).set(pl.Series(~is_listed[origin]), None),
        to_spot=pl.Series(destination).set(pl.Series(~is_listed[destination]), None),
        line=trips.lines(),
    )
    middles = ways.points[(ways.bounds[leading] + ways.bounds[leading + 1]) // 2]
    routes = _routes_table(listed, leading, ends).with_columns(**degrees(middles))
    way, point = runs(ways.bounds[leading], ways.bounds[leading + 1] - 1)
    kept_ways = pl.DataFrame({"way": way, "point": ways.points[point], "length_m": ways.lengths_m[leading][way]})
    tables = {"routes": routes, "trips": listed, "ends": ends, "ways": kept_ways}
    return Found(_of_rows(fixes, trips, route), middles, _names(routes, rule.directed), tables)


def _routes_table(trips: pl.DataFrame, leading: Indices, ends: pl.DataFrame) -> pl.DataFrame:
    minutes = pl.col("duration_min")
    totals = trips.filter(pl.col("cluster") >= 0).group_by("cluster")
    routes = totals.agg(
        trips=pl.len(),
        people=pl.n_unique("person"),
        duration_min=minutes.median().round(1),
        quick_min=minutes.quantile(0.1, "linear").round(1),
        slow_min=minutes.quantile(0.9, "linear").round(1),
        length_m=pl.median("length_m").round(),
    )
    names = {
        f"{side}_name": pl.col(f"{side}_spot").replace_strict(ends["spot"], ends["name"]) for side in ("from", "to")
    }
    return routes.sort("cluster").hstack(trips[leading].select("trip", "from_spot", "to_spot", "line", **names))


def _names(routes: pl.DataFrame, directed: bool) -> list[str]:
    arrow, ends = "→" if directed else "↔", routes.select("from_name", "to_name").iter_rows()
    return numbered((f"Loop from {start}" if start == end else f"{start} {arrow} {end}" for start, end in ends), "way")


def match_routes(fixes: Fixes, trips: Trips, kept_ways: pl.DataFrame, rule: WayRule, run: Run) -> Labels:
    """For each row of new trips, the known route that its trip follows, or -1."""
    new = ways_of(trips, rule.tolerance_m)
    starts = np.unique(kept_ways["way"].to_numpy(), return_index=True)[1]
    ways = Ways(
        np.concatenate([kept_ways["point"].to_numpy(), new.points]),
        np.concatenate([starts, new.bounds + len(kept_ways)]),
        np.concatenate([kept_ways["length_m"].to_numpy()[starts], new.lengths_m]),
    )
    return _of_rows(fixes, trips, follow(ways, np.arange(len(starts)), rule, run)[len(starts) :])
