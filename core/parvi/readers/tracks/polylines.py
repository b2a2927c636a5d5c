"""Tables with a whole trip in each row, as a row for each fix."""

import zlib
from collections.abc import Iterator

import polars as pl

from parvi.readers.base import Reading, damaged
from parvi.readers.naming import words
from parvi.readers.tracks.fixes import LAT, LON, TIME, TRACK, track_name
from parvi.table import HIDDEN, free_name, offset
from parvi.words import count

_NAMES = {"polyline", "path", "route", "trajectory", "track", "trace", "line", "geometry", "coordinates", "coords"}
_PAIRS = r"^\[\s*[\[(]\s*-?\d+\.\d+\s*,\s*-?\d"
_WKT = r"(?i)^LINESTRING\s*Z?M?\s*\("
_ENCODED = r"^[?-~]{4,}$"
_EMPTY = r"(?i)^(\[\s*\]|LINESTRING\s*Z?M?\s*EMPTY)$"
_POINTS = pl.List(pl.List(pl.Float64))
_PORTO = {"tripid", "taxiid", "timestamp", "polyline"}
_PORTO_STEP_S = 15
_BATCH_CHARACTERS = 2**22
_AT, _LAST = HIDDEN + "at", HIDDEN + "last"


class Polylines:
    """Spreads the trips of one file, if a sample of it has a column of them. Notes and roles go to `reading`."""

    def __init__(self, sample: pl.DataFrame, file: str, reading: Reading) -> None:
        self._file, self._reading = file, reading
        self._trips = self._empty = 0
        self._column, self._form = _find(sample, reading)
        if self._column:
            taken = set(sample.columns) - {self._column}
            self._names = {name: free_name(name, taken) for name in (TIME, LAT, LON, TRACK)}
            reading.roles |= {self._names[LAT]: "latitude", self._names[LON]: "longitude", self._names[TRACK]: "track"}
            reading.notes.append(
                f"Made a row for each point of '{self._column}'. To keep a row for each trip, set its type to text."
            )

    def spread(self, rows: pl.DataFrame) -> Iterator[pl.DataFrame]:
        if self._column is None:
            yield rows
            return
        # A row may become thousands, so a batch is cut by the length of its lines.
        ends = rows[self._column].cast(pl.String).str.len_bytes().fill_null(0).cast(pl.Int64).cum_sum()
        first = 0
        for length in (ends // _BATCH_CHARACTERS).rle().struct.field("len"):
            if len(fixes := self._fixes(rows.slice(first, length), self._column)):
                yield fixes
            first += length

    def report(self) -> None:
        if self._empty:
            self._reading.skipped += self._empty
            self._reading.notes.append(f"Skipped {count(self._empty, 'trip')} with no points.")

    def _fixes(self, rows: pl.DataFrame, column: str) -> pl.DataFrame:
        cells = rows[column].cast(pl.String)
        names = [
            track_name(self._file, self._trips + at, f"{zlib.crc32((cell or '').encode()):08x}")
            for at, cell in enumerate(cells, 1)
        ]
        self._trips += len(rows)
        points = pl.col(column)
        trips = rows.with_columns(_points(cells, self._form), pl.Series(self._names[TRACK], names))
        trips = trips.filter(points.list.len() > 0)
        self._empty += len(rows) - len(trips)
        trips = trips.with_columns(pl.int_ranges(points.list.len()).alias(_AT), (points.list.len() - 1).alias(_LAST))
        lon, lat = (points.list.get(at, null_on_oob=True) for at in (0, 1))
        fixes = trips.explode(column, _AT).with_columns(lat.alias(self._names[LAT]), lon.alias(self._names[LON]))
        return fixes.with_columns(self._times(rows.schema)).drop(column, _AT, _LAST)

    def _times(self, schema: pl.Schema) -> list[pl.Expr]:
        clocks = [name for name, dtype in schema.items() if dtype == pl.Datetime]
        ends = [name for name in clocks if {"end", "stop", "finish", "arrival", "dropoff"} & set(words(name))]
        start = next((name for name in clocks if name not in ends), None)
        if start is None:
            return []
        if _PORTO.issubset("".join(words(name)) for name in schema):
            time = pl.col(start) + pl.duration(seconds=pl.col(_AT) * _PORTO_STEP_S)
            how = f"Took the points to be {_PORTO_STEP_S} s apart from '{start}', as in the Porto taxi data."
        elif ends and schema[ends[0]] == schema[start]:
            span_us = (pl.col(ends[0]) - pl.col(start)).dt.total_microseconds()
            passed_us = pl.when(pl.col(_AT) == 0).then(0).otherwise(span_us * pl.col(_AT) // pl.col(_LAST))
            time = pl.col(start) + pl.duration(microseconds=passed_us)
            how = f"Took the points to be evenly spaced in time from '{start}' to '{ends[0]}'."
        else:
            time = pl.when(pl.col(_AT) == 0).then(pl.col(start))
            how = f"Only a trip's first point has a time, from '{start}'. A column of end times would give the rest."
        name = self._names[TIME]
        self._reading.notes.append(how)
        self._reading.roles |= {**dict.fromkeys([start, *ends], "ignore"), name: "time"}
        return [time.alias(name), *([pl.col(offset(start)).alias(offset(name))] if offset(start) in schema else [])]


def _find(sample: pl.DataFrame, reading: Reading) -> tuple[str | None, str]:
    """The first column of lines, and the pattern of their form."""
    has_places = "latitude" in reading.roles.values()
    for name, dtype in sample.schema.items():
        if has_places or dtype != pl.String or name in reading.wanted_types:
            continue
        said = set(words(name))
        forms = [_WKT, *([_PAIRS] if said & _NAMES else []), *([_ENCODED] if "polyline" in said else [])]
        cells = sample[name].drop_nulls().head(50)
        cells = cells.filter(~cells.str.contains(_EMPTY))
        for form in forms:
            if len(cells) and cells.str.contains(form).all():
                return name, form
    return None, ""


def _points(cells: pl.Series, form: str) -> pl.Series:
    """Lists of points, each with its longitude first."""
    cells = cells.set(cells.str.contains(_EMPTY), None)
    try:
        if form == _ENCODED:
            import polyline

            return pl.Series(cells.name, [cell and polyline.decode(cell, geojson=True) for cell in cells], _POINTS)
        if form == _WKT:
            inner = cells.str.replace(_WKT, "").str.strip_suffix(")")
            if not cells.str.ends_with(")").all():
                raise ValueError("a line has no closing bracket")
            return inner.str.split(",").list.eval(pl.element().str.extract_all(r"\S+")).cast(_POINTS)
        points = cells.str.replace_many(["(", ")"], ["[", "]"]).str.json_decode(_POINTS)
    except (pl.exceptions.PolarsError, IndexError, ValueError, OverflowError) as error:
        raise damaged(f"column '{cells.name}'", error) from None
    is_latitude_first = next((word for word in words(cells.name) if word[:3] in ("lat", "lon", "lng")), "")[:3] == "lat"
    return points.list.eval(pl.element().list.head(2).list.reverse()) if is_latitude_first else points
