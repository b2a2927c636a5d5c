"""GeoLife's PLT: six lines of header, and then a fix on each line."""

from collections.abc import Iterator
from pathlib import PurePosixPath

import polars as pl

from parvi.readers.base import Reading, Source, damaged
from parvi.readers.text import fraction_read, open_text, read_line, rest_as_utf8
from parvi.readers.tracks.fixes import ELEVATION, LAT, LON, PERSON, TIME, TRACK, track_reader

_HEADER_LINES = 6
_BLOCK = 2**22
_FOOT_M = 0.3048
_NO_ALTITUDE = -777
_FIELDS = pl.Schema(
    dict.fromkeys([LAT, LON, "unused", "feet", "days"], pl.Float64()) | dict.fromkeys(["date", "clock"], pl.String())
)


def _batches(source: Source, reading: Reading) -> Iterator[pl.DataFrame]:
    person = pl.lit(_person(source), pl.String)
    with open_text(source, reading) as file:
        for _ in range(_HEADER_LINES):
            read_line(file)
        lines = rest_as_utf8(file)
        while block := lines(_BLOCK):
            reading.done = fraction_read(file)
            if block.strip():
                yield _fixes(block.strip()).with_columns(person.alias(PERSON))


def _fixes(block: bytes) -> pl.DataFrame:
    try:
        rows = pl.read_csv(block, has_header=False, schema=_FIELDS, quote_char=None)
    except pl.exceptions.PolarsError as error:
        raise damaged("PLT file", error) from None
    rows = rows.filter(pl.any_horizontal(pl.all().is_not_null()))
    if not rows["clock"].str.contains(r"\d:\d\d:\d\d").fill_null(False).all():
        raise damaged("PLT file", "a line does not end in a time")
    written = pl.col("date") + " " + pl.col("clock").str.strip_chars() + "Z"
    elevation = pl.col("feet").replace(_NO_ALTITUDE, None) * _FOOT_M
    return rows.select(LAT, LON, written.alias(TIME), elevation.alias(ELEVATION), pl.lit(1).alias(TRACK))


def _person(source: Source) -> str | None:
    """GeoLife keeps a user's files in `000/Trajectory`. In a zip, any folder is taken for a person."""
    folders = [part for part in PurePosixPath(source.name).parts[:-1] if part.lower() != "trajectory"]
    if folders:
        return folders[-1]
    on_disk = source.path.absolute().parent
    return on_disk.parent.name if on_disk.name.lower() == "trajectory" else None


GEOLIFE = track_reader(
    "PLT",
    lambda source: source.opening[:18].lower() == b"geolife trajectory",
    _batches,
    "Send a file that has lines below its header.",
)
