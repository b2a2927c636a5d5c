"""What a photo learns from other files and from the user. It is applied whenever the table is read."""

from collections.abc import Mapping, Sequence

import polars as pl

from parvi.errors import ParviError
from parvi.geo.sphere import is_located
from parvi.geo.zones import offset_min_at
from parvi.photos.columns import CAMERA, LAT, LON, OFFSET, PHOTO, PLACED_BY, SCHEMA, SIDECAR, TIME
from parvi.readers.base import ReadOptions
from parvi.table import ROW_ID, WALL_CLOCK
from parvi.words import count, quoted

FROM_TRACK = "track, estimated"
_NEAR_FIX_S = 1800
"""A photo further than this from every fix stays unplaced."""
_STEADY_S = 600
"""Between two fixes this close in time, a photo is placed on the line between them."""

_time, _offset, _is_photo = pl.col(TIME), pl.col(OFFSET), pl.col(PHOTO).is_not_null()


def _in_zone(minutes: pl.Expr) -> dict[str, pl.Expr]:
    """A time whose zone was unknown becomes an instant, if `minutes` is known."""
    learns = (_offset == WALL_CLOCK) & minutes.is_not_null()
    return {
        TIME: pl.when(learns).then(_time - pl.duration(minutes=minutes)).otherwise(_time),
        OFFSET: pl.when(learns).then(minutes.cast(pl.Int16)).otherwise(_offset),
    }


def _with_sidecars(rows: pl.LazyFrame, sidecars: Sequence[pl.LazyFrame]) -> pl.LazyFrame:
    """A sidecar's place wins, since the user may have corrected it. The camera's own time does."""
    theirs = {name: f"{SIDECAR} {name}" for name in (TIME, OFFSET, LAT, LON)}
    known = pl.concat(sidecars).unique(SIDECAR, keep="last").rename(theirs)
    time, offset, lat, lon = map(pl.col, theirs.values())
    return (
        rows.join(known, on=SIDECAR, how="left", maintain_order="left")
        .with_columns(**_in_zone(offset))
        .with_columns(
            _time.fill_null(time),
            pl.when(_time.is_null()).then(offset).otherwise(_offset).alias(OFFSET),
            pl.when(lat.is_not_null()).then(pl.lit("sidecar")).otherwise(PLACED_BY).alias(PLACED_BY),
            lat.fill_null(pl.col(LAT)).alias(LAT),
            lon.fill_null(pl.col(LON)).alias(LON),
        )
        .drop(theirs.values())
    )


def _with_clocks_shifted(rows: pl.LazyFrame, shifts_s: Mapping[str, int]) -> pl.LazyFrame:
    seconds = pl.col(CAMERA).fill_null("").replace_strict(dict(shifts_s), default=0, return_dtype=pl.Int64)
    return rows.with_columns(_time + pl.duration(seconds=pl.when(_is_photo).then(seconds).otherwise(0)))


def _with_places_from_tracks(rows: pl.LazyFrame) -> pl.LazyFrame:
    """Photos with a time and no place are put where the dataset's fixes were then."""
    located = is_located(pl.col(LAT), pl.col(LON))
    fixes = rows.filter(~_is_photo, located, _time.is_not_null()).select(at=_time, y=LAT, x=LON).sort("at").collect()
    photos = rows.filter(_is_photo, ~located, _time.is_not_null()).select(ROW_ID, TIME, OFFSET).sort(TIME).collect()
    if fixes.is_empty() or photos.is_empty():
        return rows
    # A camera that names no zone is taken to show the local time of where the track was that day.
    near = photos.join_asof(fixes, left_on=TIME, right_on="at", strategy="nearest")
    zones = [offset_min_at(y, x, time.replace(tzinfo=None)) for time, y, x in near.select(TIME, "y", "x").iter_rows()]
    photos = photos.with_columns(zone=pl.Series(zones)).with_columns(**_in_zone(pl.col("zone"))).sort(TIME)
    for strategy in ("backward", "forward"):
        photos = photos.join_asof(
            fixes.select(pl.all().name.suffix(f"_{strategy}")),
            left_on=TIME,
            right_on=f"at_{strategy}",
            strategy=strategy,
        )
    since, until = (
        (_time - pl.col(f"at_{side}")).abs().dt.total_microseconds().fill_null(2**60) / 1e6
        for side in ("backward", "forward")
    )
    share = (
        pl.when(since + until <= _STEADY_S)
        .then((since / (since + until)).fill_nan(0))
        .otherwise((until < since).cast(pl.Float64))
    )
    y0, y1, x0, x1 = (
        pl.coalesce(f"{axis}_{first}", f"{axis}_{second}")
        for axis in "yx"
        for first, second in (("backward", "forward"), ("forward", "backward"))
    )
    x = x0 + share * ((x1 - x0 + 180) % 360 - 180)
    placed = photos.filter(pl.min_horizontal(since, until) <= _NEAR_FIX_S).select(
        ROW_ID,
        TIME,
        OFFSET,
        (y0 + share * (y1 - y0)).round(6).alias(LAT),
        ((x + 180) % 360 - 180).round(6).alias(LON),
        pl.lit(FROM_TRACK).alias(PLACED_BY),
    )
    return rows.update(placed.lazy(), on=ROW_ID, maintain_order="left")


def adjusted(rows: pl.LazyFrame, sidecars: Sequence[pl.LazyFrame], options: ReadOptions) -> pl.LazyFrame:
    if rows.collect_schema()[TIME] != SCHEMA[TIME]:
        raise ParviError(f"Photos cannot join a table whose column '{TIME}' holds no times. Upload them apart.")
    rows = _with_sidecars(rows, sidecars) if sidecars else rows
    rows = _with_clocks_shifted(rows, options.clock_shifts_s) if options.clock_shifts_s else rows
    return _with_places_from_tracks(rows) if options.place_from_track else rows


def gaps(rows: pl.LazyFrame, options: ReadOptions) -> tuple[list[str], list[str]]:
    """The columns of time and place that no row has, and notes on the photos that lack one."""
    photos = rows.filter(_is_photo).select(TIME, LAT, CAMERA, PLACED_BY).collect()
    if unknown := options.clock_shifts_s.keys() - set(photos[CAMERA].fill_null("")):
        cameras = quoted(photos[CAMERA].drop_nulls().unique().sort())
        raise ParviError(f"clock_shifts_s: no photo is from the camera {quoted(unknown)}. The cameras are {cameras}.")
    notes = []
    if unplaced := photos[LAT].null_count():
        notes.append(
            f"Found no place for {count(unplaced, 'photo')}. Each stays on the timeline, and a track can place it."
            if unplaced < len(photos)
            else "No photo has a place. Android's photo picker strips it, so choose them in Files or send a zip."
        )
    if untimed := photos[TIME].null_count():
        notes.append(f"Found no time for {count(untimed, 'photo')}.")
    if options.place_from_track:
        notes.append(
            f"Placed {count(int((photos[PLACED_BY] == FROM_TRACK).sum()), 'photo')} from tracks, marked as estimated."
        )
    counts = rows.select(pl.col(TIME, LAT, LON).count()).collect()
    return [name for name in counts.columns if not counts[name].item()], notes
