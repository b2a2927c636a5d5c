"""KML: tracks, lines, points and areas. A KMZ is a zip with a KML in it, and is unpacked as any zip is."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from xml.etree.ElementTree import Element

from parvi.readers.base import Reading, Source, damaged
from parvi.readers.geometry import Locator
from parvi.readers.tracks.fixes import ELEVATION, LAT, LON, NAME, TIME, TRACK, Fix, in_batches, track_reader
from parvi.readers.tracks.markup import Parents, elements, local, root_of

Leaves = Iterable[tuple[Parents, Element]]

_LEAVES = {"name", "when", "begin", "end", "coord", "coordinates"}
_VIEWS = ("LookAt", "Camera")
_POSITION = re.compile(r"[^\s,]+(?:\s*,\s*[^\s,]+){0,2}")


def _fixes(source: Source, reading: Reading) -> Iterator[Fix]:
    numbers = count(1)
    known: tuple[Parents, Element | None] = ((), None)

    def placemark_of(leaf: tuple[Parents, Element]) -> Element | None:
        nonlocal known
        if leaf[0] is not known[0]:
            known = leaf[0], next((each for each in leaf[0] if local(each.tag) == "Placemark"), None)
        return known[1]

    for placemark, leaves in groupby(elements(source, reading, _LEAVES), placemark_of):
        if placemark is not None:
            yield from _Placemark(numbers, reading).fixes(leaves)


class _Placemark:
    def __init__(self, numbers: Iterator[int], reading: Reading) -> None:
        self._numbers, self._reading = numbers, reading
        self._told: dict[str, str | None] = {}
        self._shapes: list[tuple[str, Iterable[str]]] = []
        """Those with no times of their own. They wait, since the placemark's times may follow them."""

    def fixes(self, leaves: Leaves) -> Iterator[Fix]:
        is_placed = False
        for parents, own in groupby(leaves, lambda leaf: leaf[0]):
            kind = local(parents[-1].tag)
            if kind == "Track":
                for fix in self._track(own):
                    is_placed = True
                    yield fix
                continue
            for _, leaf in own:
                if local(leaf.tag) == "coordinates":
                    self._add_shape(kind, local(parents[-2].tag), leaf.text or "")
                elif kind in ("Placemark", "TimeStamp", "TimeSpan") and local(parents[-2].tag) not in _VIEWS:
                    self._told[local(leaf.tag)] = leaf.text
        for kind, positions in self._shapes:
            for fix in self._point(positions) if kind == "Point" else self._line(positions):
                is_placed = True
                yield fix
        if not is_placed:
            yield {}

    def _add_shape(self, kind: str, around: str, text: str) -> None:
        positions = (found[0] for found in _POSITION.finditer(text))
        if around == "outerBoundaryIs":
            self._shapes.append(("Point", self._within(positions)))
        elif around != "innerBoundaryIs":
            self._shapes.append((kind, positions))

    def _within(self, ring: Iterable[str]) -> list[str]:
        import numpy as np
        import shapely

        try:
            area = shapely.Polygon([[float(each) for each in position.split(",")[:2]] for position in ring])
        except (ValueError, shapely.errors.ShapelyError) as error:
            raise damaged("KML", error) from None
        x, y, _ = Locator(None, self._reading).points_of(np.array([area]))[0]
        return [f"{x},{y}"]

    def _track(self, leaves: Leaves) -> Iterator[Fix]:
        """The nth time belongs to the nth place, however the two are mingled."""
        times: deque[str | None] = deque()
        places: deque[str] = deque()
        number = None
        for _, leaf in leaves:
            if (kind := local(leaf.tag)) == "when":
                times.append(leaf.text)
            elif kind == "coord":
                places.append(leaf.text or "")
            if times and places:
                number = number or next(self._numbers)
                yield self._fix(places.popleft(), times.popleft(), number)
        if number is None:
            self._shapes.append(("LineString", places))
        elif times or places:
            self._reading.notes.append("A track has unequal numbers of times and places. Paired them from its start.")
            yield from (self._fix(place, None, number) for place in places)
        yield from ({} for _ in times)

    def _point(self, positions: Iterable[str]) -> Iterator[Fix]:
        begin, end = self._told.get("begin"), self._told.get("end")
        for position in positions:
            if begin and end and "T" in begin:
                # This is a visit, as Google Timeline writes one.
                number = next(self._numbers)
                yield from (self._fix(position, time, number) for time in (begin, end))
            else:
                yield self._fix(position, self._told.get("when") or begin, None)

    def _line(self, positions: Iterable[str]) -> Iterator[Fix]:
        """Only its ends have times."""
        rest = iter(positions)
        if (first := next(rest, None)) is None:
            return
        number = next(self._numbers)
        fix = self._fix(first, self._told.get("begin") or self._told.get("when"), number)
        for position in rest:
            yield fix
            fix = self._fix(position, None, number)
        yield fix | {TIME: fix[TIME] or self._told.get("end")}

    def _fix(self, position: str, time: str | None, track: int | None) -> Fix:
        lon, lat, elevation, *_ = *position.replace(",", " ").split(), None, None, None
        return {LON: lon, LAT: lat, ELEVATION: elevation, TIME: time, TRACK: track, NAME: self._told.get("name")}


KML = track_reader(
    "KML",
    lambda source: root_of(source) == "kml",
    lambda source, reading: in_batches(_fixes(source, reading)),
    "Addresses, images and links to other maps are not followed. Export the places themselves.",
)
