"""GeoJSON, whole or with a feature on each line."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np

from parvi.readers.base import Batches, Reader, Reading, Source, damaged
from parvi.readers.documents import documents
from parvi.readers.geometry import WGS84, Floats, Locator
from parvi.readers.json_tables import JSON
from parvi.readers.records import flat, record_batches
from parvi.readers.tracks.lines import Lines, is_line

_SHAPES = ("Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon", "GeometryCollection")
_TYPES = ("FeatureCollection", "Feature", *_SHAPES)
_MARK = re.compile(rf'"type"\s*:\s*"({"|".join(_TYPES)})"'.encode())


def claims(source: Source) -> bool:
    return JSON.claims(source) and _MARK.search(source.opening + source.tail(2**12)) is not None


def read(source: Source, reading: Reading) -> Batches:
    values, is_lines = documents(source, reading)
    first = next(values)
    if type(first) is list and not is_lines and first:
        first, values = first[0], iter(first[1:])
    if (
        type(first) is not dict
        or first.get("type") not in _TYPES
        or not first.keys() & {"features", "geometry", "geometries", "coordinates"}
    ):
        # These are records of some other kind, with geometries among their members.
        yield from JSON.read(source, reading)
        return
    locator = Locator(_crs(first), reading)
    geometries: list[Any] = []
    lines = Lines(source, reading)
    for rows in record_batches(_properties(chain([first], values), geometries, lines), reading):
        yield lines.as_fixes(locator.from_points(rows, _points(geometries, locator)))
        geometries.clear()
    lines.report()


def _crs(document: dict[str, Any]) -> str:
    """GeoJSON from before 2016 may name a system. Only its code is taken, since it may also link to a file."""
    if not document.get("crs"):
        return WGS84[1]
    told = json.dumps(document["crs"])
    code = re.search(r'(?i)EPSG(?:[:/][\d.]*[:/]|:|".*"code": "?)(\d{4,6})\b', told)
    return f"EPSG:{code[1]}" if code else WGS84[1] if "CRS84" in told else "unknown"


def _properties(objects: Iterable[Any], geometries: list[Any], lines: Lines) -> Iterator[dict[str, Any]]:
    """Each feature's properties. Its geometry goes to `geometries`."""
    for each in objects:
        is_collection = type(each) is dict and each.get("type") == "FeatureCollection"
        features = each.get("features") if is_collection else [each]
        if type(features) is not list:
            raise damaged("GeoJSON", "its collection has no features")
        for feature in features:
            if type(feature) is not dict or type(properties := feature.get("properties") or {}) is not dict:
                raise damaged("GeoJSON", "a feature or its properties are not an object")
            if feature.get("type") == "MultiPoint" and type(points := feature.get("coordinates")) is list:
                # On its own, it is a list of places.
                for point in points:
                    geometries.append({"type": "Point", "coordinates": point})
                    yield {}
                continue
            geometry = feature if feature.get("type") in _SHAPES else feature.get("geometry")
            row = flat({"id": feature["id"], **properties} if "id" in feature else properties)
            for shape, own in lines.points(geometry, row) if is_line(geometry) else [(geometry, row)]:
                geometries.append(shape)
                yield own


def _points(geometries: list[Any], locator: Locator) -> Floats:
    points = np.full((len(geometries), 3), np.nan)
    others = []
    try:
        for at, geometry in enumerate(geometries):
            if geometry and geometry["type"] != "Point":
                others.append(at)
            elif geometry and (position := geometry["coordinates"]):
                x, y, *rest = position
                points[at] = x, y, rest[0] if rest else None
    except (KeyError, TypeError, ValueError, OverflowError):
        raise damaged("GeoJSON", f"{json.dumps(geometry):.80} is no geometry") from None
    if others:
        points[others] = locator.points_of(_shapes([geometries[at] for at in others]))
    return points


def _shapes(geometries: list[Any]) -> Any:
    from shapely.errors import ShapelyError
    from shapely.geometry import shape

    try:
        return np.array([shape(geometry) for geometry in geometries], dtype=object)
    except (ShapelyError, LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise damaged("GeoJSON", error) from None


GEOJSON = Reader("GeoJSON", claims, read)
