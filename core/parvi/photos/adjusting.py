"""What a photo learns from other files and from the user. It is applied whenever the table is read."""

from collections.abc import Mapping, Sequence

import polars as pl

from parvi.errors import ParviError
from parvi.photos.columns import (
    CAMERA,
    FROM_TRACK,
    IS_EDIT_TIME,
    LAT,
    LON,
    OFFSET,
    PHOTO,
    PLACED_BY,
    SCHEMA,
    SIDECAR,
    TIME,
    in_zone,
)
from parvi.photos.placing import with_places_from_tracks
from parvi.photos.sidecars import by_key
from parvi.readers.base import ReadOptions
from parvi.words import count, quoted

_time, _is_photo = pl.col(TIME), pl.col(PHOTO).is_not_null()


def _with_sidecars(rows: pl.LazyFrame, sidecars: Sequence[pl.LazyFrame]) -> pl.LazyFrame:
    """A sidecar's place wins, since the user may have corrected it. The camera's time does, if it is not an edit's."""
    theirs = {name: f"{SIDECAR} {name}" for name in (TIME, OFFSET, LAT, LON)}
    known, key = by_key(pl.concat(sidecars).collect())
    time, offset, lat, lon = map(pl.col, theirs.values())
    takes_time = time.is_not_null() & (_time.is_null() | pl.col(IS_EDIT_TIME))
    return (
        rows.with_columns(key.alias(SIDECAR))
        .join(known.rename(theirs).lazy(), on=SIDECAR, how="left", maintain_order="left")
        .with_columns(**in_zone(offset))
        .with_columns(
            pl.when(takes_time).then(time).otherwise(TIME).alias(TIME),
            pl.when(takes_time).then(offset).otherwise(OFFSET).alias(OFFSET),
            pl.when(lat.is_not_null()).then(pl.lit("sidecar")).otherwise(PLACED_BY).alias(PLACED_BY),
            lat.fill_null(pl.col(LAT)).alias(LAT),
            lon.fill_null(pl.col(LON)).alias(LON),
        )
        .drop(theirs.values())
    )


def _with_clocks_shifted(rows: pl.LazyFrame, shifts_s: Mapping[str, int]) -> pl.LazyFrame:
    seconds = pl.col(CAMERA).fill_null("").replace_strict(dict(shifts_s), default=0, return_dtype=pl.Int64)
    return rows.with_columns(_time + pl.duration(seconds=pl.when(_is_photo).then(seconds).otherwise(0)))


def adjusted(rows: pl.LazyFrame, sidecars: Sequence[pl.LazyFrame], options: ReadOptions) -> pl.LazyFrame:
    if odd := [name for name in (TIME, LAT, LON) if rows.collect_schema()[name] != SCHEMA[name]]:
        raise ParviError(f"Beside photos, {quoted(odd)} must keep the type that photos give it. Upload the two apart.")
    rows = _with_clocks_shifted(rows, options.clock_shifts_s) if options.clock_shifts_s else rows
    rows = _with_sidecars(rows, sidecars) if sidecars else rows
    return with_places_from_tracks(rows) if options.place_from_track else rows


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
