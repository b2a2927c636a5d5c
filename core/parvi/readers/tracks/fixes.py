"""The columns that every track format gives, made from the values as a file has them."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

import polars as pl

from parvi.errors import ParviError
from parvi.readers.base import Batches, Reader, Reading, Source
from parvi.readers.records import series_of
from parvi.readers.times import ZONED, count_format, parse_times, times_from_counts
from parvi.schema import Role
from parvi.table import WALL_CLOCK, offset
from parvi.words import count, quoted

TIME, LAT, LON, TRACK, PERSON = "time", "latitude", "longitude", "track", "person"
NAME, ACTIVITY, DEVICE = "name", "activity", "device"
ELEVATION, ACCURACY, SPEED, HEART_RATE = "elevation", "accuracy", "speed", "heart_rate"
OFFSET = offset(TIME)
ROLES: dict[str, Role] = {
    TIME: "time",
    LAT: "latitude",
    LON: "longitude",
    TRACK: "track",
    PERSON: "entity",
    DEVICE: "id",
}
BATCH_FIXES = 2**16
INDOORS = "It is likely an indoor workout, or GPS was off. Send one that was recorded outdoors."

Fix = dict[str, Any]
"""Values by column, as text or numbers. A time is ISO 8601 or counts from 1970, and a track is its number in the file.
A record with no place is a fix with no latitude."""

_TEXTS = (PERSON, DEVICE, NAME, ACTIVITY)
_MEASURES = (ELEVATION, ACCURACY, SPEED, HEART_RATE)
_ISO = ["%Y-%m-%dT%H:%M:%S%.f" + ZONED, "%Y-%m-%d %H:%M:%S%.f", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M", "%Y-%m-%d"]
_INSTANT = pl.Datetime("us", "UTC")


class NoPositions(ParviError):
    """The file is sound, but tells of no place."""


def track_reader(
    title: str,
    claims: Callable[[Source], bool],
    raw_batches: Callable[[Source, Reading], Iterable[pl.DataFrame]],
    why_no_positions: str,
) -> Reader:
    """A reader of the batches that hold a format's raw values."""

    def read(source: Source, reading: Reading) -> Batches:
        tracks, kept, placeless = Tracks(source, reading), 0, 0
        for raw in raw_batches(source, reading):
            lat, lon = (_numbers(_column(raw, name)) for name in (LAT, LON))
            placed = raw.with_columns(lat, lon).drop_nulls([LAT, LON])
            kept, placeless = kept + len(placed), placeless + len(raw) - len(placed)
            yield _typed(placed, tracks, reading)
        if not kept:
            held = f"its {count(placeless, 'record')} had none" if placeless else "it holds no points"
            raise NoPositions(f"The {title} file has no positions: {held}. {why_no_positions}")
        if placeless:
            reading.skipped += placeless
            reading.notes.append(f"Skipped {count(placeless, 'record')} with no place.")
        tracks.report()

    return Reader(title, claims, read)


def in_batches(fixes: Iterator[Fix]) -> Iterator[pl.DataFrame]:
    while chunk := list(islice(fixes, BATCH_FIXES)):
        names = {LAT, LON}.union(*chunk)
        yield pl.DataFrame([series_of(name, [fix.get(name) for fix in chunk]) for name in names])


def track_name(file: str, number: int, digest: str) -> str:
    """Loggers give many files one name, so a digest of the content keeps their tracks apart."""
    return f"{file.rpartition('/')[2]} #{number} ({digest})"


class Tracks:
    """Gives one file's fixes their times and the names of their tracks, and tells what was amiss."""

    def __init__(self, source: Source, reading: Reading) -> None:
        self._source, self._reading = source, reading
        self._fixes = self._untimed = self._unread = 0
        self._example = ""

    @cached_property
    def _digest(self) -> str:
        with self._source.path.open("rb") as file:
            return hashlib.file_digest(
                file, lambda: hashlib.sha256(self._source.name.encode(errors="replace"))
            ).hexdigest()[:8]

    def names(self, numbers: pl.Series) -> pl.Series:
        self._reading.roles[TRACK] = "track"
        self._reading.types[TRACK] = "text"
        known = numbers.drop_nulls().unique()
        if known.is_empty():
            return numbers.cast(pl.String)
        names = [track_name(self._source.name, number, self._digest) for number in known]
        return numbers.replace_strict(known, names, default=None, return_dtype=pl.String)

    def times(self, cells: pl.Series, offsets_min: pl.Series | None = None) -> list[pl.Series]:
        """Instants, and their local offsets if there are any. `offsets_min` overrules those in the cells."""
        self._reading.roles[TIME] = "time"
        times, offsets = self._parse(cells)
        self._fixes += len(times)
        self._untimed += times.null_count()
        if times.null_count() > cells.null_count():
            unread = cells.filter(times.is_null()).cast(pl.String).str.strip_chars().replace("", None).drop_nulls()
            self._unread += len(unread)
            self._example = self._example or next(iter(unread), "")
        if offsets_min is not None:
            given = offsets_min.set(offsets_min.abs() > 24 * 60, None).cast(pl.Int16)
            offsets = given if offsets is None else given.fill_null(offsets)
        return [times.alias(TIME), *([offsets.alias(OFFSET)] if offsets is not None and offsets.count() else [])]

    def _parse(self, cells: pl.Series) -> tuple[pl.Series, pl.Series | None]:
        if cells.dtype == _INSTANT or not cells.count():
            return cells.cast(_INSTANT), None
        texts = cells.cast(pl.String)
        times, offsets = parse_times(texts, _ISO)
        if offsets is not None and ((offsets == WALL_CLOCK) & times.is_not_null()).any():
            self._reading.notes.append("Took the times with no zone for UTC.")
        if times.null_count() > texts.null_count():
            counts = _numbers(texts)
            # Smaller numbers are years, or seconds from the start.
            counts = counts.set(counts < 1e8, None)
            if counts.count():
                times = times.fill_null(times_from_counts(counts, count_format(counts)))
        # An offset of zero is mostly a way to write UTC, which says nothing of the local time.
        return times, None if offsets is None else offsets.set(offsets.is_in([0, WALL_CLOCK]), None)

    def report(self) -> None:
        notes = self._reading.notes
        if self._unread:
            notes.append(f"Could not read {count(self._unread, 'time')}, such as {quoted([self._example])}.")
        if self._untimed:
            which = "any point" if self._untimed == self._fixes else f"{self._untimed:,} of {self._fixes:,} points"
            notes.append(f"There is no time for {which}. Such points are on the map, but in no timeline or stay.")


def _typed(raw: pl.DataFrame, tracks: Tracks, reading: Reading) -> pl.DataFrame:
    offsets = _numbers(raw[OFFSET]) if OFFSET in raw else None
    texts = [raw[name].cast(pl.String) for name in _TEXTS if name in raw]
    measures = [_numbers(raw[name]) for name in _MEASURES if name in raw]
    optional = [column for column in texts + measures if column.count()]
    times = tracks.times(_column(raw, TIME), offsets)
    rows = pl.DataFrame([*times, raw[LAT], raw[LON], tracks.names(_column(raw, TRACK)), *optional])
    reading.roles |= {name: role for name, role in ROLES.items() if name in rows}
    reading.types |= {name: "text" for name in _TEXTS if name in rows}
    return rows


def _column(raw: pl.DataFrame, name: str) -> pl.Series:
    return raw[name] if name in raw else pl.Series(name, dtype=pl.Null).extend_constant(None, len(raw))


def _numbers(cells: pl.Series) -> pl.Series:
    numbers = cells.cast(pl.Float64, strict=False)
    if numbers.null_count() > cells.null_count():
        # Some programs write numbers as their user's language does.
        numbers = cells.str.strip_chars().str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    return numbers.set(~numbers.is_finite(), None)
