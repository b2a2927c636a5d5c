"""Photos that have no place, put where a track was at their time."""

import polars as pl

from parvi.geo.sphere import is_located
from parvi.geo.zones import offset_min_at
from parvi.photos.columns import FROM_TRACK, LAT, LON, OFFSET, PHOTO, PLACED_BY, TIME, in_zone
from parvi.table import FILE, ROW_ID, WALL_CLOCK

_NEAR_S = 1800
"""A photo further than this from every fix stays unplaced."""
_STEADY_S = 600
"""Between two fixes this close in time, a photo is placed on the line between them."""
_AGREE_DEGREES = 0.01
"""Tracks that were further apart than this at the time are different people's, and then neither is taken."""
_FASTEST_DEGREES_S = 0.003

_time, _is_photo, _is_located = pl.col(TIME), pl.col(PHOTO).is_not_null(), is_located(pl.col(LAT), pl.col(LON))


def _as_instants(rows: pl.DataFrame, lat: str, lon: str) -> pl.DataFrame:
    """A time with no zone is taken for the local time at a place. One look-up serves an hour and a region."""
    spot = pl.struct(pl.col(lat).round(1).alias("y"), pl.col(lon).round(1).alias("x"), _time.dt.truncate("1h"))
    rows = rows.with_columns(spot=pl.when(pl.col(OFFSET) == WALL_CLOCK).then(spot))
    spots = rows["spot"].drop_nulls().unique()
    zones = pl.Series(
        [offset_min_at(each["y"], each["x"], each[TIME].replace(tzinfo=None)) for each in spots], dtype=pl.Int16
    )
    rows = rows.join(pl.DataFrame({"spot": spots, "zone": zones}), on="spot", how="left")
    return rows.with_columns(**in_zone(pl.col("zone"))).drop("spot", "zone").sort(TIME)


def _on_each_track(photos: pl.DataFrame, fixes: pl.DataFrame) -> pl.DataFrame:
    """For each photo and each track that was under way: where it was, and how many seconds off its nearest fix is."""
    near = pl.duration(seconds=_NEAR_S)
    spans = fixes.group_by("track").agg(since=pl.min("at") - near, until=pl.max("at") + near)
    pairs = photos.join_where(spans, _time >= pl.col("since"), _time <= pl.col("until")).sort(TIME)
    for side in ("backward", "forward"):
        theirs = fixes.select("track", pl.col("at", "y", "x").name.suffix(f"_{side}"))
        pairs = pairs.join_asof(
            theirs, left_on=TIME, right_on=f"at_{side}", by="track", strategy=side, check_sortedness=False
        )
    since, until = (
        (_time - pl.col(f"at_{side}")).abs().dt.total_microseconds().fill_null(2**60) / 1e6
        for side in ("backward", "forward")
    )
    y, x = (pl.coalesce(f"{axis}_backward", f"{axis}_forward") for axis in "yx")
    north, east = (pl.col("y_forward") - y).fill_null(0), ((pl.col("x_forward") - x + 180) % 360 - 180).fill_null(0)
    share = (
        pl.when(since + until <= _STEADY_S)
        .then((since / (since + until)).fill_nan(0))
        .otherwise((until < since).cast(pl.Float64))
    )
    is_possible = pl.max_horizontal(north.abs(), east.abs()) <= _AGREE_DEGREES + _FASTEST_DEGREES_S * (since + until)
    found = pairs.with_columns(
        y=y + share * north, x=(x + share * east + 180) % 360 - 180, off_s=pl.min_horizontal(since, until)
    )
    return found.filter(is_possible, pl.col("off_s") <= _NEAR_S)


def with_places_from_tracks(rows: pl.LazyFrame) -> pl.LazyFrame:
    owners = [
        pl.col(name).cast(pl.String).fill_null("")
        for name in (FILE, "person", "track")
        if name in rows.collect_schema()
    ]
    timed = rows.filter(_time.is_not_null())
    fixes = (
        timed.filter(~_is_photo, _is_located)
        .select(TIME, OFFSET, y=LAT, x=LON, track=pl.concat_str(*owners, pl.lit("")))
        .collect()
    )
    photos = timed.filter(_is_photo, ~_is_located).select(ROW_ID, TIME, OFFSET).sort(TIME).collect()
    if fixes.is_empty() or photos.is_empty():
        return rows
    fixes = _as_instants(fixes, "y", "x").rename({TIME: "at"}).drop(OFFSET)
    # A camera that names no zone is taken to show the local time of where the track was that day.
    photos = _as_instants(photos.join_asof(fixes, left_on=TIME, right_on="at", strategy="nearest"), "y", "x")
    found = _on_each_track(photos.select(ROW_ID, TIME, OFFSET), fixes)
    rivals = found.filter(pl.col("off_s") <= pl.min("off_s").over(ROW_ID) + _STEADY_S / 2).sort("off_s")
    agree = ((pl.col(axis).max() - pl.col(axis).min()).over(ROW_ID) <= _AGREE_DEGREES for axis in "yx")
    placed = rivals.filter(*agree).unique(ROW_ID, keep="first")
    told = {LAT: pl.col("y").round(6), LON: pl.col("x").round(6), PLACED_BY: pl.lit(FROM_TRACK)}
    return rows.update(placed.select(ROW_ID, TIME, OFFSET, **told).lazy(), on=ROW_ID, maintain_order="left")
