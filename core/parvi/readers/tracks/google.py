"""Google's location history, in each form that Takeout and the Timeline app have given it."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Any

from parvi.readers.base import Reading, Source, damaged
from parvi.readers.text import fraction_read, open_text
from parvi.readers.tracks.entries import entries
from parvi.readers.tracks.fixes import (
    ACCURACY,
    ACTIVITY,
    DEVICE,
    ELEVATION,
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

Json = dict[str, Any]

_DEGREES = re.compile(r"(?:geo:)?\s*([-+\d.eE]+)[^,]*,\s*([-+\d.eE]+)")
_VISIT = "visit"


def _e7(value: Any) -> float:
    """Some exports write negative values as if they had no sign bit."""
    number = float(value)
    return (number - 2**32 if number > 1.8e9 else number) / 1e7


def _place(given: Any) -> Fix:
    """From E7 integers, "60.1°, 24.9°" or "geo:60.1,24.9", on their own or in an object."""
    if type(given) is dict:
        lat = given.get("latitudeE7", given.get("latE7", given.get("centerLatE7")))
        lon = given.get("longitudeE7", given.get("lngE7", given.get("centerLngE7")))
        if lat is not None and lon is not None:
            return {LAT: _e7(lat), LON: _e7(lon)}
        return _place(given.get("latLng") or given.get("LatLng") or given.get("point"))
    found = _DEGREES.match(given or "")
    return {LAT: float(found[1]), LON: float(found[2])} if found else {}


def _time(holder: Json, key: str = "timestamp") -> Any:
    return holder.get(key) or holder.get(key + "Ms")


def _kind(told: str | None) -> str | None:
    """IN_PASSENGER_VEHICLE on Android is "in passenger vehicle" on iOS."""
    kind = (told or "").lower().removeprefix("type_").replace("_", " ")
    return kind if kind and not kind.startswith("unknown") else None


def _record(record: Json) -> list[Fix]:
    tag = record.get("deviceTag")
    fix = _place(record)
    fix[TIME], fix[DEVICE] = _time(record), None if tag is None else str(tag)
    fix[ACCURACY], fix[ELEVATION], fix[SPEED] = record.get("accuracy"), record.get("altitude"), record.get("velocity")
    return [fix]


def _position(position: Json) -> Fix:
    return _place(position) | {
        TIME: _time(position),
        ACCURACY: position["accuracyMm"] / 1000 if "accuracyMm" in position else position.get("accuracyMeters"),
        ELEVATION: position.get("altitudeMeters"),
        SPEED: position.get("speedMetersPerSecond"),
    }


def _signal(signal: Json) -> list[Fix]:
    return [_position(signal.get("position", {}))]


def _edit(edit: Json) -> list[Fix]:
    return _signal(edit.get("rawSignal", {}).get("signal", {}))


def _monthly(entry: Json) -> list[Fix]:
    event = entry.get("placeVisit") or entry.get("activitySegment") or {}
    start, end = ({TIME: _time(event.get("duration", {}), f"{edge}Timestamp")} for edge in ("start", "end"))
    if "placeVisit" in entry:
        location = event.get("location", {})
        return _visit(_place(location) or _place(event), location, start, end)
    # The waypoints are the way that Google supposes, and have no times.
    way = [*event.get("waypointPath", {}).get("waypoints", []), *event.get("simplifiedRawPath", {}).get("points", [])]
    ends = start | _place(event.get("startLocation")), end | _place(event.get("endLocation"))
    return _journey([ends[0], *map(_position, way), ends[1]], event.get("activityType"))


def _segment(segment: Json) -> list[Fix]:
    start, end = (
        {TIME: segment.get(f"{edge}Time"), OFFSET: segment.get(f"{edge}TimeTimezoneUtcOffsetMinutes")}
        for edge in ("start", "end")
    )
    if visit := segment.get("visit"):
        candidate = visit.get("topCandidate", {})
        return _visit(_place(candidate.get("placeLocation")), candidate, start, end)
    if activity := segment.get("activity"):
        ends = [start | _place(activity.get("start")), end | _place(activity.get("end"))]
        return _journey(ends, activity.get("topCandidate", {}).get("type"))
    return [_place(step) | {TIME: _step_time(step, start[TIME])} for step in segment.get("timelinePath", [])]


def _step_time(step: Json, start: str | None) -> Any:
    minutes = step.get("durationMinutesOffsetFromStartTime")
    if minutes is None or start is None:
        return step.get("time")
    return (datetime.fromisoformat(start) + timedelta(minutes=float(minutes))).isoformat()


def _visit(place: Fix, about: Json, start: Fix, end: Fix) -> list[Fix]:
    """A fix at each end, so that the time between them is a stay."""
    told = {NAME: about.get("name") or (_kind(about.get("semanticType")) or "").capitalize() or None, ACTIVITY: _VISIT}
    edges = [edge for edge in (start, end) if edge[TIME]] or [start]
    return [place | told | edge for edge in edges] if place else []


def _journey(fixes: list[Fix], kind: str | None) -> list[Fix]:
    return [fix | {ACTIVITY: _kind(kind)} for fix in fixes if LAT in fix]


_Lists = dict[str, Callable[[Json], list[Fix]]]
_FORMS: dict[bytes, _Lists] = {
    rb'\{\s*"locations"\s*:\s*\[(\s*\]\s*\}|(?=.*"timestamp).*"latitudeE7")': {"locations.item": _record},
    rb'\{\s*"timelineObjects"': {"timelineObjects.item": _monthly},
    rb'\{\s*"timelineEdits"': {"timelineEdits.item": _edit},
    rb'\{.*"(semanticSegments|rawSignals)"\s*:\s*\[': {"semanticSegments.item": _segment, "rawSignals.item": _signal},
    rb'\[\s*\{(?=.*"startTime").*"(topCandidate|timelinePath)"': {"item": _segment},
}
"""By how a file opens: where its lists are, and what gives the fixes of an entry."""


def _form(source: Source) -> _Lists | None:
    return next((lists for opening, lists in _FORMS.items() if re.match(opening, source.opening, re.DOTALL)), None)


def _fixes(source: Source, reading: Reading) -> Iterator[Fix]:
    lists = _form(source) or {}
    tracks: dict[str | None, int] = {}
    for at, (path, fixes_of) in enumerate(lists.items()):
        for entry in _entries(source, reading, path, at, len(lists)):
            try:
                fixes = fixes_of(entry) or [{}]
            except (AttributeError, TypeError, ValueError, OverflowError):
                raise damaged("Google Timeline file", f"{entry!r:.80} is not as Google writes it") from None
            for fix in fixes:
                fix[TRACK] = tracks.setdefault(fix.get(DEVICE), len(tracks) + 1)
                yield fix


def _entries(source: Source, reading: Reading, path: str, at: int, passes: int) -> Iterator[Any]:
    with open_text(source, reading) as file:
        for number, entry in enumerate(entries(file, path)):
            if number % 10_000 == 0:
                reading.done = (at + fraction_read(file)) / passes
            yield entry


GOOGLE = track_reader(
    "Google Timeline",
    lambda source: _form(source) is not None,
    lambda source, reading: in_batches(_fixes(source, reading)),
    "Timeline may have been off. Export it from the phone that recorded it.",
)
