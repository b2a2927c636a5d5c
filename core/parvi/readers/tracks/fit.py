"""FIT, the binary format of sports watches and bike computers."""

from collections.abc import Iterator
from typing import Any

from parvi.readers.base import Reading, Source, damaged
from parvi.readers.tracks.fixes import (
    ACCURACY,
    ELEVATION,
    HEART_RATE,
    INDOORS,
    LAT,
    LON,
    NAME,
    OFFSET,
    SPEED,
    TIME,
    TRACK,
    Fix,
    in_batches,
    track_reader,
)

_COLUMNS = {"enhanced_altitude": ELEVATION, "enhanced_speed": SPEED, "gps_accuracy": ACCURACY}
_COLUMNS |= {"heart_rate": HEART_RATE, "name": NAME}
_DEGREES = 180 / 2**31
_EPOCH_S = 631_065_600
"""From 1970 to 31 December 1989, where FIT's times start."""
_FIRST_DATE_S = 0x10000000
"""Smaller times count from when the device was switched on."""
_MOST_WAITING = 2**18
"""Fixes that wait for the local time, which is told after them: three days at one a second."""


def _fixes(source: Source, reading: Reading) -> Iterator[Fix]:
    waiting: list[Fix] = []
    for number, kind, values in _messages(source, reading):
        if kind == "activity":
            offset = _offset_min(values)
            yield from (fix | {OFFSET: offset} for fix in waiting)
            waiting.clear()
            continue
        if len(waiting) == _MOST_WAITING or (waiting and kind == "record" and waiting[0][TRACK] != number):
            yield from waiting
            waiting.clear()
        waiting.append(_fix(values) | {TRACK: number if kind == "record" else None})
    yield from waiting


def _messages(source: Source, reading: Reading) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """With the number of the FIT file that each is in, since several may be chained in one."""
    import fitdecode

    size = source.size
    # Devices break small rules that do no harm. The checksum tells of damage.
    checks = {"check_crc": fitdecode.CrcCheck.RAISE, "error_handling": fitdecode.ErrorHandling.IGNORE}
    with source.path.open("rb") as file, fitdecode.FitReader(file, processor=None, **checks) as frames:
        try:
            for frame in frames:
                if frame.frame_type == fitdecode.FIT_FRAME_DATA and frame.name in (
                    "record",
                    "course_point",
                    "activity",
                ):
                    reading.done = file.tell() / size
                    values = {field.name: field.value for field in frame.fields if field.value is not None}
                    yield frames.fit_files_count, frame.name, values
        # The checksum comes last, so damage first meets the decoder, which fails in many ways.
        except Exception as error:
            raise damaged("FIT file", error) from None


def _fix(values: dict[str, Any]) -> Fix:
    fix = {column: values[field] for field, column in _COLUMNS.items() if field in values}
    lat, lon, time = values.get("position_lat"), values.get("position_long"), values.get("timestamp")
    if type(lat) is int and type(lon) is int:
        fix[LAT], fix[LON] = lat * _DEGREES, lon * _DEGREES
    if type(time) is int and time >= _FIRST_DATE_S:
        fix[TIME] = time + _EPOCH_S
    return fix


def _offset_min(activity: dict[str, Any]) -> int | None:
    local, utc = activity.get("local_timestamp"), activity.get("timestamp")
    # The two clocks may have been read some seconds apart.
    return 15 * round((local - utc) / 900) if type(local) is int and type(utc) is int else None


FIT = track_reader(
    "FIT",
    lambda source: source.head(12)[8:] == b".FIT" and source.head(1) in (b"\x0c", b"\x0e"),
    lambda source, reading: in_batches(_fixes(source, reading)),
    INDOORS,
)
