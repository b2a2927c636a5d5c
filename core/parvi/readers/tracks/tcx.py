"""Garmin's Training Center XML: activities and courses."""

from collections.abc import Iterator

from parvi.readers.base import Reading, Source
from parvi.readers.tracks.fixes import (
    ELEVATION,
    HEART_RATE,
    INDOORS,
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

_COLUMNS = {"Time": TIME, "LatitudeDegrees": LAT, "LongitudeDegrees": LON, "AltitudeMeters": ELEVATION}
_COLUMNS |= {"Name": NAME, "Speed": SPEED, "Value": HEART_RATE}
_OUTINGS = ("Activity", "Course", "Run")


def _fixes(source: Source, reading: Reading) -> Iterator[Fix]:
    stretch, outing, number = None, None, 0
    for parents, element in elements(source, reading, {"Trackpoint", "CoursePoint"}):
        fix = texts_in(element, _COLUMNS)
        if local(element.tag) == "Trackpoint":
            if parents[-1] is not stretch:
                # Each lap has a Track element of its own, but goes on from the last.
                stretch = parents[-1]
                around = next((each for each in parents if local(each.tag) in _OUTINGS), stretch)
                outing, number = around, number + (around is not outing)
            fix[TRACK] = number
        yield fix


TCX = track_reader(
    "TCX",
    lambda source: root_of(source) == "TrainingCenterDatabase",
    lambda source, reading: in_batches(_fixes(source, reading)),
    INDOORS,
)
