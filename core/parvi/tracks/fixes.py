"""Rows as clean streams of fixes: one mover at a time, in order, with no repeats and no wild fixes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from parvi.arrays import Floats, Indices, Labels, Mask
from parvi.spaces.columns.features import amounts
from parvi.tracks.columns import FixColumns
from parvi.tracks.wild import wild_fixes
from parvi.words import count

_OVERLAP_S = 60
"""Tracks of one logger may share their ends."""
_UNTIMED_STEP_S = 600.0
"""Points with no times are judged as if this far apart, so that only a jump of tens of kilometres is wild."""


def fixes_in_words(number: int) -> str:
    return f"{number:,} fix{'' if number == 1 else 'es'}"


def bounds_of(*keys: np.ndarray) -> Indices:
    """Where each run of equal keys starts, and then where the last one ends."""
    changes = np.any([key[1:] != key[:-1] for key in keys], axis=0)
    return np.flatnonzero(np.concatenate([[True], changes, [True]]) if len(keys[0]) else [True])


@dataclass(frozen=True)
class Fixes:
    points: Floats
    """(N, 3), by stream and then by time."""
    seconds: Floats
    """From 1970. NaN throughout a stream that has no times."""
    stream: Indices
    """A stream is one person's tracks, or a single track that has no times or overlaps another in time."""
    track: Indices
    tracks: pl.DataFrame
    """By `track`: its `person` and its `track`, as text or null."""
    of_row: Indices
    """The fix that each row became, or -1."""
    notes: list[str]

    @cached_property
    def bounds(self) -> Indices:
        return bounds_of(self.stream)

    @cached_property
    def steps_m(self) -> Floats:
        """From each fix to the next."""
        steps = np.diff(self.points, axis=0)
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", steps, steps)))

    def owners(self, at: Indices) -> pl.DataFrame:
        """The person and the track of each of these fixes."""
        return self.tracks[self.track[at]]

    def spread(self, labels: Indices) -> Labels:
        """Labels of fixes as labels of rows."""
        return np.append(labels, -1)[self.of_row].astype(np.int32)


def _tracks(rows: pl.DataFrame, columns: FixColumns, seconds: Floats) -> tuple[Indices, pl.DataFrame]:
    """Each row's track, and for each track its person, its span and its stream."""
    person, track = (
        rows[name] if name else pl.repeat(None, len(rows), dtype=pl.Int8, eager=True)
        for name in (columns.entity, columns.track)
    )
    keyed = pl.DataFrame({"person": person, "track": track, "at": pl.Series(seconds, nan_to_null=True)})
    tracks = (
        keyed.with_row_index("rows")
        .group_by("person", "track")
        .agg("rows", start=pl.min("at"), end=pl.max("at"), timed=pl.col("at").count() / pl.len())
        .sort("person", "start", "track", nulls_last=True)
    )
    of_row = np.empty(len(rows), np.int64)
    of_row[tracks["rows"].explode().to_numpy()] = np.repeat(np.arange(len(tracks)), tracks["rows"].list.len())
    is_named = pl.col("track").is_not_null()
    # Some programs stamp every point of a drawn line with the time of saving.
    is_frozen = (pl.col("start") == pl.col("end")) & (pl.col("rows").list.len() > 2)
    tracks = tracks.with_columns(is_untimed=is_named & ((pl.col("timed") < 0.5) | is_frozen))
    start, end = (pl.when(is_named & ~pl.col("is_untimed")).then(name) for name in ("start", "end"))
    meets_earlier = start + _OVERLAP_S < end.cum_max().forward_fill().shift()
    meets_later = end - _OVERLAP_S > start.backward_fill().shift(-1)
    tracks = tracks.with_columns(overlaps=(meets_earlier | meets_later).over("person").fill_null(False))
    is_alone = pl.col("overlaps") | pl.col("is_untimed")
    person_name, track_name = (_as_text(tracks[name]) for name in ("person", "track"))
    return of_row, tracks.select(
        "overlaps",
        "is_untimed",
        person=pl.coalesce(person_name, pl.when("overlaps").then(track_name)),
        track=track_name,
        stream=pl.when(is_alone).then(pl.len() + pl.int_range(pl.len())).otherwise(pl.col("person").rle_id()),
    )


def _as_text(ids: pl.Series) -> pl.Series:
    text = ids.cast(pl.String)
    return text.str.strip_suffix(".0") if ids.dtype.is_float() else text


def _in_order(stream: Indices, clock: Floats, usable: Mask) -> tuple[Indices, int]:
    """The usable rows by stream and time, and how many came before the row above them in their stream."""
    order = np.flatnonzero(usable)
    order = order[np.argsort(stream[order], kind="stable")]
    late = int(((np.diff(clock[order]) < 0) & (np.diff(stream[order]) == 0)).sum())
    return order[np.lexsort((clock[order], stream[order]))] if late else order, late


def clean(rows: pl.DataFrame, points: Floats, columns: FixColumns) -> Fixes:
    """`points` are the places of `rows`."""
    seconds = amounts(rows[columns.time]) if columns.time else np.full(len(rows), np.nan)
    track, tracks = _tracks(rows, columns, seconds)
    stream, is_untimed = tracks["stream"].to_numpy().astype(np.int64)[track], tracks["is_untimed"].to_numpy()[track]
    clock = np.where(is_untimed, np.arange(len(rows)) * _UNTIMED_STEP_S, seconds)
    timed, late = _in_order(stream, clock, ~np.isnan(clock))
    order = timed[~wild_fixes(points.take(timed, axis=0), clock[timed], bounds_of(stream[timed]))]
    moments = bounds_of(stream[order], clock[order])
    kept = order[moments[:-1]]
    of_row = np.full(len(rows), -1)
    of_row[order] = np.repeat(np.arange(len(kept)), np.diff(moments))
    overlapping, untimed = int(tracks["overlaps"].sum()), int(tracks["is_untimed"].sum())
    told = [
        (overlapping, f"Kept {count(overlapping, 'track')} apart, since they overlap in time."),
        (untimed, f"Took {count(untimed, 'track')} with no times whole, with no stops and no durations."),
        (len(rows) - len(timed), f"Skipped {fixes_in_words(len(rows) - len(timed))} with no time."),
        (late, f"Sorted the fixes by time: {late:,} came out of order."),
        (len(order) - len(kept), f"Merged {fixes_in_words(len(order) - len(kept))} that repeated a time."),
        (len(timed) - len(order), f"Dropped {fixes_in_words(len(timed) - len(order))} too far off to be true."),
    ]
    return Fixes(
        points=points.take(kept, axis=0),
        seconds=np.where(is_untimed, np.nan, seconds)[kept],
        stream=stream[kept],
        track=track[kept],
        tracks=tracks.select("person", "track"),
        of_row=of_row,
        notes=[note for number, note in told if number],
    )
