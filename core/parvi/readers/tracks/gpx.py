"""GPX 1.0 and 1.1: tracks, routes and waypoints."""

from collections.abc import Iterator

from parvi.readers.base import Reading, Source
from parvi.readers.tracks.fixes import (
    ACCURACY,
    ELEVATION,
    HEART_RATE,
    LAT,
    LON,
    NAME,
    SPEED,
    TIME,
    TRACK,
    Fix,
    in_batches,
    track_reader,
)
from parvi.readers.tracks.markup import elements, local, root_of, texts_in

_COLUMNS = {"time": TIME, "ele": ELEVATION, "name": NAME, "speed": SPEED}
_COLUMNS |= {"hr": HEART_RATE, "hAcc": ACCURACY, "accuracy": ACCURACY}


def _fixes(source: Source, reading: Reading) -> Iterator[Fix]:
    segment, number = None, 0
    named, name = None, None
    for parents, element in elements(source, reading, {"trkpt", "rtept", "wpt", "name"}):
        kind = local(element.tag)
        if kind == "name":
            if local(parents[-1].tag) in ("trk", "rte"):
                named, name = parents[-1], element.text
            continue
        fix = texts_in(element, _COLUMNS)
        fix[LAT], fix[LON] = element.get("lat"), element.get("lon")
        if kind != "wpt":
            if parents[-1] is not segment:
                segment, number = parents[-1], number + 1
            fix[TRACK] = number
            if named in parents:
                fix.setdefault(NAME, name)
        yield fix


GPX = track_reader(
    "GPX",
    lambda source: root_of(source) == "gpx",
    lambda source, reading: in_batches(_fixes(source, reading)),
    "Export a track that was recorded with GPS on.",
)
