"""Stays merged into places, and the tables that tell of them."""

from typing import NamedTuple

import numpy as np
import polars as pl

from parvi.arrays import Floats, Labels
from parvi.geo.sphere import to_degrees
from parvi.geo.towns import place_names
from parvi.run import Run
from parvi.tracks.clock import HOUR_S, Clocks
from parvi.tracks.days import dates_table, days_table, spans
from parvi.tracks.fixes import Fixes
from parvi.tracks.gathering import gather
from parvi.tracks.stays import Stays
from parvi.tracks.suggestions import suggest, suggested_names


class Found(NamedTuple):
    labels: Labels
    """Of the rows."""
    centers: Floats
    names: list[str]
    tables: dict[str, pl.DataFrame]


def degrees(points: Floats) -> dict[str, Floats]:
    lat, lon = to_degrees(points)
    return {"lat": lat.round(6), "lon": lon.round(6)}


def find_places(fixes: Fixes, stays: Stays, radius_m: float, is_utc: bool, are_vehicles: bool, run: Run) -> Found:
    """Places are shared by all the people, and numbered by falling hours."""
    run.report(0, "Merging stays into places")
    starts, ends = fixes.seconds[stays.first], fixes.seconds[stays.last]
    place, centers = gather(stays.centers, (ends - starts) / HOUR_S, radius_m)
    clocks = Clocks.at(centers, is_utc)[place]
    visits = spans(fixes, stays.first, stays.last, clocks).select(
        pl.Series("visit", np.arange(len(place))),
        pl.Series("cluster", place),
        pl.exclude("track"),
        fixes=np.bincount(stays.of_fix + 1)[1:],
        **degrees(stays.centers),
    )

    run.report(0.3, "Looking for homes and offices")
    who = visits.select("cluster", "person", who=pl.col("person").rank("dense").fill_null(0))
    hours = clocks.hours(starts, ends)
    hours = hours.hstack(who.select("cluster", "who")[hours["event"]])
    people = who.select("who", "person").unique()
    suggestions = suggest(hours, are_vehicles).join(people, on="who", maintain_order="left")
    suggestions = suggestions.select("person", "suggestion", pl.exclude("person", "suggestion", "who"))
    suggestions = suggestions.with_columns(**degrees(centers[suggestions["cluster"].to_numpy()]))
    pattern = hours.group_by("cluster", "weekday", "hour").agg(pl.sum("hours").round(3)).sort(pl.all())

    run.report(0.5, "Laying out the days")
    days = days_table(fixes, stays, visits, clocks, radius_m, is_utc)

    run.report(0.8, "Naming the places")
    towns = place_names(centers, ranked=True)
    tables = {
        "places": _places(visits, starts, suggestions).with_columns(town=pl.Series(towns), **degrees(centers)),
        "visits": visits,
        "pattern": pattern,
        "suggestions": suggestions,
        "people": _people(days),
        "dates": dates_table(days),
        "days": days,
    }
    labels = fixes.spread(np.append(place, -1)[stays.of_fix])
    return Found(labels, centers, suggested_names(suggestions, towns, len(people)), tables)


def _places(visits: pl.DataFrame, starts: Floats, suggestions: pl.DataFrame) -> pl.DataFrame:
    places = visits[np.argsort(starts, kind="stable")].group_by("cluster")
    totals = places.agg(
        visits=pl.len(),
        hours=(pl.sum("duration_min") / 60).round(2),
        typical_min=pl.median("duration_min").round(1),
        people=pl.n_unique("person"),
        first=pl.first("start"),
        last=pl.last("end"),
    )
    words = suggestions.group_by("cluster").agg(pl.col("suggestion").unique().sort().str.join(", "))
    return totals.join(words, on="cluster", how="left").sort("cluster")


def _people(days: pl.DataFrame) -> pl.DataFrame:
    return days.group_by("person", maintain_order=True).agg(
        dates=pl.n_unique("date"),
        first_date=pl.min("date"),
        last_date=pl.max("date"),
        visits=pl.col("visit").drop_nulls().n_unique(),
        places=pl.col("cluster").drop_nulls().n_unique(),
    )
