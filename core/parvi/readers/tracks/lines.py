"""GeoJSON's lines, as a row for each of their points."""

from collections.abc import Iterator
from typing import Any, TypeGuard

import polars as pl

from parvi.readers.base import Reading, Source, damaged
from parvi.readers.tracks.fixes import ELEVATION, TIME, TRACK, Tracks

_TIMES = ("coordTimes", "coordinateProperties.times", "times", "timestamps", "datetimes", "time")
"""The properties in which programs list a time for each point."""


def is_line(geometry: Any) -> TypeGuard[dict[str, Any]]:
    """An empty one is a feature with no place."""
    kinds = ("LineString", "MultiLineString")
    return type(geometry) is dict and geometry.get("type") in kinds and bool(geometry.get("coordinates"))


class Lines:
    """The lines of one file."""

    def __init__(self, source: Source, reading: Reading) -> None:
        self._tracks, self._reading = Tracks(source, reading), reading
        self._count = 0
        self._has_times = False

    def points(self, geometry: dict[str, Any], properties: dict[str, Any]) -> Iterator[tuple[Any, dict[str, Any]]]:
        """Each point, with its row."""
        parts = [geometry["coordinates"]] if geometry["type"] == "LineString" else geometry["coordinates"]
        if type(parts) is not list or any(type(part) is not list for part in parts):
            raise damaged("GeoJSON", "a line's coordinates are not a list")
        times = iter(self._times(properties, sum(map(len, parts))))
        # A list is about the points one by one, and would be repeated whole for each.
        shared = {
            f"line_{name}" if name in (TIME, TRACK) else name: value
            for name, value in properties.items()
            if type(value) is not list
        }
        for part in parts:
            self._count += 1
            for position in part:
                row = {TRACK: self._count, **shared}
                # deck.gl and kepler.gl put the time after the altitude.
                if time := next(times, position[3] if type(position) is list and len(position) > 3 else None):
                    self._has_times = True
                    row = {TIME: time, **row}
                yield {"type": "Point", "coordinates": position}, row

    def _times(self, properties: dict[str, Any], points: int) -> list[Any]:
        listed: list[Any] = next((properties[name] for name in _TIMES if type(properties.get(name)) is list), [])
        times = [time for part in listed for time in (part if type(part) is list else [part])]
        if len(times) in (0, points):
            return times
        self._reading.notes.append("Left out the times of a line that has more or fewer of them than points.")
        return []

    def as_fixes(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A batch with the columns of every track format, once there has been a line."""
        if TRACK not in rows or not self._count:
            return rows
        rows = rows.with_columns(self._tracks.names(rows[TRACK]))
        if TIME in rows and self._has_times:
            rows = rows.with_columns(self._tracks.times(rows[TIME]))
        return rows if ELEVATION in rows else rows.rename({"altitude": ELEVATION}, strict=False)

    def report(self) -> None:
        if self._count:
            self._reading.notes.append("Read each line as a track, with a row for each of its points.")
            self._tracks.report()
