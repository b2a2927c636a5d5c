"""Columns made from others: degrees from the many ways of writing a place, and one time from two columns.

The columns that they come from stay as they are, so that an export gives the user's own rows back.
"""

import re
from typing import NamedTuple

import polars as pl

from parvi.readers.base import Reading
from parvi.readers.geometry import ToDegrees, to_degrees
from parvi.readers.naming import coordinate_pairs, says_longitude_first, words
from parvi.readers.numbers import finite, is_whole
from parvi.readers.times import clock_format
from parvi.table import HIDDEN, free_name
from parvi.words import quoted

_DECIMAL = r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?"
_PART = r"(\d+(?:[.,]\d+)?)"
_ANGLE = (
    rf"^([NSEW])?\s*([-+−])?{_PART}\s*[°º˚d:]?\s*"
    rf"""(?:{_PART}\s*['′’m:]?\s*(?:{_PART}\s*(?:["″”s]|''|′′)?)?)?\s*([NSEW])?$"""
)
_WKT = rf"(?i)^(?:SRID=\d+;)?\s*POINT\s*Z?M?\s*\(\s*({_DECIMAL})\s+({_DECIMAL})[^)]*\)$"
_PAIR = r"^(?:geo:)?[(\[]?\s*(?:([^,;]+?)\s*[,;]\s*|(.+?[NS]|\S+)\s+)([^,;]+?)\s*[)\]]?$"
_BEYOND_METRES = 2.1e7
"""No projected coordinate on the Earth is greater, so greater integers are degrees times 10⁷."""


class _Place(NamedTuple):
    lat: pl.Expr
    lon: pl.Expr
    sources: list[str]
    how: str
    crs: str | None = None


class Derivations:
    """What can be derived from columns like a sample's. Notes and roles go to `reading`."""

    def __init__(self, sample: pl.DataFrame, reading: Reading) -> None:
        sample = sample.drop(name for name in sample.columns if name.startswith(HIDDEN))
        self.columns: dict[str, pl.Expr] = {}
        self._to_degrees: ToDegrees | None = None
        if "latitude" not in reading.roles.values() and (place := _place(sample)):
            lat, lon = (free_name(name, sample.columns) for name in ("latitude", "longitude"))
            self.columns |= {lat: place.lat, lon: place.lon}
            reading.roles |= {**dict.fromkeys(place.sources, "ignore"), lat: "latitude", lon: "longitude"}
            reading.notes.append(f"Made '{lat}' and '{lon}' from {place.how} in {quoted(place.sources)}.")
            self._to_degrees = to_degrees(place.crs, reading) if place.crs else None
        if pair := _date_and_clock(sample):
            date, clock, time = pair
            name = free_name(f"{date} {clock}", sample.columns)
            self.columns[name] = time
            reading.roles |= {date: "ignore", clock: "ignore", name: "time"}
            reading.notes.append(f"Joined '{date}' and '{clock}' into one time, '{name}'.")

    def added_to(self, rows: pl.DataFrame) -> pl.DataFrame:
        if not self.columns:
            return rows
        rows = rows.with_columns(each.alias(name) for name, each in self.columns.items())
        if self._to_degrees is None:
            return rows
        # Not within an expression: pyproj crashes on Polars' threads.
        lat, lon, *_ = self.columns
        x, y = self._to_degrees(rows[lon].to_numpy(), rows[lat].to_numpy())
        return rows.with_columns(finite(pl.Series(lon, x)), finite(pl.Series(lat, y)))


def _angle(text: pl.Expr) -> pl.Expr:
    """Degrees from 60.17N, S 33° 52′ 4″ and the like."""
    groups = text.str.strip_chars().str.extract_groups(_ANGLE).struct
    degrees, minutes, seconds = (groups[at].str.replace(",", ".").cast(pl.Float64, strict=False) for at in (2, 3, 4))
    negative = pl.coalesce(groups[0], groups[5]).is_in(["S", "W"]) | groups[1].is_in(["-", "−"])
    size = degrees + minutes.fill_null(0) / 60 + seconds.fill_null(0) / 3600
    return pl.when(minutes.fill_null(0) < 60, seconds.fill_null(0) <= 60).then(
        pl.when(negative).then(-size).otherwise(size)
    )


def _mostly(sample: pl.DataFrame, source: str, *made: pl.Expr) -> bool:
    """Whether nearly every cell of `source` gives a value."""
    cells = sample[source].count()
    return cells > 0 and all(sample.select(each.count()).item() >= 0.8 * cells for each in made)


def _place(sample: pl.DataFrame) -> _Place | None:
    for pair in coordinate_pairs(sample.columns)[:1]:
        lat, lon = pl.col(pair[0]), pl.col(pair[1])
        if all(sample[name].dtype.is_numeric() for name in pair):
            greatest = sample.select(pl.max_horizontal(lat.abs().max(), lon.abs().max())).item() or 0
            if "e7" in words(pair[0]) or (greatest > _BEYOND_METRES and all(is_whole(sample[name]) for name in pair)):
                # Some exports write negative values as if they had no sign bit.
                lat, lon = (each.cast(pl.Float64, strict=False) for each in (lat, lon))
                lat, lon = (pl.when(e7 > 1.8e9).then(e7 - 2**32).otherwise(e7) / 1e7 for e7 in (lat, lon))
                return _Place(lat, lon, list(pair), "degrees times 10⁷")
            return None
        lat, lon = _angle(lat.cast(pl.String)), _angle(lon.cast(pl.String))
        if _mostly(sample, pair[0], lat) and _mostly(sample, pair[1], lon):
            return _Place(lat, lon, list(pair), "the degrees")
    for name in (name for name, dtype in sample.schema.items() if dtype == pl.String):
        cells = sample[name].drop_nulls().head(50).to_frame()
        if not cells[name].str.contains(r"\d[^\d.]+\d").any():
            continue
        text = pl.col(name).cast(pl.String)
        point = text.str.extract_groups(_WKT).struct
        lon, lat = (point[at].cast(pl.Float64, strict=False) for at in (0, 1))
        if _mostly(cells, name, lat):
            # PostGIS starts a geometry with the code of its system.
            code = re.match(r"(?i)SRID=(\d+);", cells[name][0])
            return _Place(lat, lon, [name], "the WKT points", f"EPSG:{code[1]}" if code else None)
        halves = text.str.extract_groups(_PAIR).struct
        lat, lon = _angle(pl.coalesce(halves[0], halves[1])), _angle(halves[2])
        if cells[name].str.contains(r"(\.\d|°).*[,; ].*(\.\d|°)").any() and _mostly(cells, name, lat, lon):
            lat, lon = (lon, lat) if says_longitude_first(name) else (lat, lon)
            return _Place(lat, lon, [name], "the pairs of degrees")
    return None


def _date_and_clock(sample: pl.DataFrame) -> tuple[str, str, pl.Expr] | None:
    """A date, and the time of day that stands nearest to it."""
    places = {name: at for at, name in enumerate(sample.columns)}
    dates = [name for name in sample.columns if _are_dates(sample[name])]
    clocks = [
        name for name, dtype in sample.schema.items() if dates and dtype == pl.String and clock_format(sample[name])
    ]
    clocks = [name for name in clocks if not {"duration", "elapsed", "pace", "length"} & set(words(name))]
    if not clocks:
        return None
    date, clock = min(
        ((d, c) for d in dates for c in clocks), key=lambda pair: abs(places[pair[0]] + 0.1 - places[pair[1]])
    )
    formats = dict.fromkeys([clock_format(sample[clock]), "%H:%M:%S%.f", "%H:%M"])
    time = pl.coalesce(pl.col(clock).cast(pl.String).str.to_time(each, strict=False) for each in formats)
    return date, clock, pl.col(date).cast(pl.Date, strict=False).dt.combine(time.fill_null(pl.time(0)), time_unit="us")


def _are_dates(cells: pl.Series) -> bool:
    """pandas has no dates, only midnights."""
    return cells.dtype == pl.Date or (
        cells.dtype == pl.Datetime("us", None) and (cells.dt.time() == pl.Series([0]).cast(pl.Time)).all()
    )
