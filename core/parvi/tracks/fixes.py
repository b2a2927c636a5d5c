"""Rows as clean streams of fixes: one mover at a time, in order, with no repeats and no wild fixes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from parvi.arrays import Floats, Indices, Labels, Mask
from parvi.spaces.columns.features import amounts
from parvi.table import FILE
from parvi.tracks.clock import instants
from parvi.tracks.columns import FixColumns
from parvi.tracks.company import OVERLAP_S, Company, company
from parvi.tracks.movers import movers
from parvi.tracks.wild import wild_fixes
from parvi.words import count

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
    """A stream is the tracks of one person or vehicle, or a single track that has no times."""
    track: Indices
    tracks: pl.DataFrame
    """By `track`: its `person` and its `track`, as text or null."""
    of_row: Indices
    """The fix that each row became, or -1."""
    notes: list[str]

    @cached_property
    def bounds(self) -> Indices:
        return bounds_of(self.stream)

    def owners(self, at: Indices) -> pl.DataFrame:
        """The person and the track of each of these fixes."""
        return self.tracks[self.track[at]]

    def spread(self, labels: Indices) -> Labels:
        """Labels of fixes as labels of rows."""
        return np.append(labels, -1)[self.of_row].astype(np.int32)


def _seconds(rows: pl.DataFrame, points: Floats, columns: FixColumns) -> tuple[Floats, int]:
    """The times on one scale, and how many wall-clock times had to be made instants for that."""
    if columns.time is None:
        return np.full(len(rows), np.nan), 0
    seconds, is_instant = amounts(rows[columns.time]), rows.select(columns.is_instant(rows.schema)).to_series()
    local = np.flatnonzero(~is_instant.to_numpy() & ~np.isnan(seconds) & is_instant.any())
    if len(local):
        seconds[local] = instants(seconds[local], points[local])
    return seconds, len(local)


def _tracks(rows: pl.DataFrame, columns: FixColumns, seconds: Floats) -> tuple[Indices, pl.DataFrame]:
    """Each row's track, and the tracks by person and start. A file's rows that name no track count as one."""
    names = {"person": columns.entity, "file": FILE if FILE in rows else None, "track": columns.track}
    keys = {
        key: rows[name] if name else pl.repeat(None, len(rows), dtype=pl.Int8, eager=True)
        for key, name in names.items()
    }
    tracks = (
        pl.DataFrame(keys | {"at": pl.Series(seconds, nan_to_null=True)})
        .with_row_index("rows")
        .group_by(*keys)
        .agg("rows", start=pl.min("at"), end=pl.max("at"), timed=pl.col("at").count() / pl.len())
    )
    tracks = tracks.sort("person", "start", "track", "file", nulls_last=True)
    of_row = np.empty(len(rows), np.int64)
    of_row[tracks["rows"].explode().to_numpy()] = np.repeat(np.arange(len(tracks)), tracks["rows"].list.len())
    is_named = pl.col("track").is_not_null()
    # Some programs stamp every point of a drawn line with the time of saving.
    is_frozen = (pl.col("start") == pl.col("end")) & (pl.col("rows").list.len() > 2)
    is_untimed = is_named & ((pl.col("timed") < 0.5) | is_frozen)
    # The loose points beside a file's tracks are marks on a map, and tell of nobody's whereabouts.
    is_mark = ~is_named & is_named.any().over("person", "file")
    return of_row, tracks.select(
        "start",
        "end",
        *(_as_text(tracks[key]) for key in keys),
        who=pl.col("person").rle_id().cast(pl.Int64),
        is_untimed=is_untimed,
        is_trace=~is_untimed & ~is_mark & pl.col("start").is_not_null(),
    )


def _meets_earlier(by: str) -> pl.Expr:
    """Whether a track starts before the earlier ones with the same `by` have ended."""
    start, end = (pl.when("is_trace").then(name) for name in ("start", "end"))
    return (start + OVERLAP_S < end.cum_max().forward_fill().shift()).over(by).fill_null(False)


def _company(tracks: pl.DataFrame, track: Indices, points: Floats, seconds: Floats) -> Company | None:
    """None if no two tracks of a person overlap in time."""
    compared = tracks.select(pl.col("is_trace") & _meets_earlier("who").any().over("who")).to_series().to_numpy()
    if not compared.any():
        return None
    order = _in_order(track, seconds, compared[track] & ~np.isnan(seconds))[0]
    numbers = np.flatnonzero(compared)
    met = company(
        points.take(order, axis=0), seconds[order], bounds_of(track[order]), tracks["who"].to_numpy()[numbers]
    )
    return Company(numbers[met.apart], numbers[met.together])


def _with_streams(tracks: pl.DataFrame, met: Company | None) -> pl.DataFrame:
    """Adds each track's `stream`, and its `lead`: the first of the tracks that recorded the same outing."""
    tracks = tracks.with_columns(mover="who")
    if met and len(met.apart):
        mover, names = movers(tracks["who"].to_numpy(), tracks["file"], tracks["track"], met)
        tracks = tracks.with_columns(pl.col("person").fill_null(names), mover=mover)
    tracks = tracks.with_columns(number=pl.int_range(pl.len()), is_double=_meets_earlier("mover"))
    first = pl.when(pl.col("is_trace") & ~pl.col("is_double")).then("number").forward_fill().over("mover")
    tracks = tracks.with_columns(lead=pl.when("is_double").then(first).otherwise("number"))
    by_person = pl.struct("is_untimed", "who", mover=pl.when("is_untimed").then("number").otherwise("mover"))
    return tracks.with_columns(stream=by_person.rank("dense"))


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
    seconds, local = _seconds(rows, points, columns)
    track, tracks = _tracks(rows, columns, seconds)
    met = _company(tracks, track, points, seconds)
    tracks = _with_streams(tracks, met)
    stream, is_untimed = tracks["stream"].to_numpy().astype(np.int64)[track], tracks["is_untimed"].to_numpy()[track]
    clock = np.where(is_untimed, np.arange(len(rows)) * _UNTIMED_STEP_S, seconds)
    timed, late = _in_order(stream, clock, ~np.isnan(clock))
    order = timed[~wild_fixes(points.take(timed, axis=0), clock[timed], bounds_of(stream[timed]))]
    moments = bounds_of(stream[order], clock[order])
    kept = order[moments[:-1]]
    of_row = np.full(len(rows), -1)
    of_row[order] = np.repeat(np.arange(len(kept)), np.diff(moments))
    apart = len(np.unique(met.apart)) if met else 0
    doubles, untimed = int(tracks["is_double"].sum()), int(tracks["is_untimed"].sum())
    told = [
        (local, f"Took {count(local, 'time')} with no zone for local time."),
        (apart, f"Kept {count(apart, 'track')} apart from others that were elsewhere at the same time."),
        (doubles, f"Joined {count(doubles, 'track')} to another of the same time, as one person's."),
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
        track=tracks["lead"].to_numpy()[track[kept]],
        tracks=tracks.select("person", "track"),
        of_row=of_row,
        notes=[note for number, note in told if number],
    )
