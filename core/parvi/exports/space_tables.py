"""A space's own tables, such as places or routes, as CSV, GeoJSON and GPX."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import polars as pl

from parvi.answers.assignment import Assignment
from parvi.exports.tables import csv_text

Line = list[list[float]]

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NAMES = ("name", "cluster_name")


def _table(rows: Assignment, name: str) -> pl.DataFrame:
    table = rows.result.table(name)
    return table.select(pl.selectors.by_name(_NAMES, require_all=False), pl.exclude(_NAMES))


def write_csv(name: str, rows: Assignment, path: Path) -> None:
    """A line becomes WKT, which GIS programs read from CSV."""
    table = _table(rows, name)
    if "line" in table:
        corners = pl.col("line").list.eval(pl.element().cast(pl.List(pl.String)).list.join(" "))
        table = table.with_columns(line="LINESTRING (" + corners.list.join(", ") + ")")
    path.write_bytes(csv_text(table).encode())


def _within_180(lon: float) -> float:
    return round((lon + 180) % 360 - 180, 6)


def _cut_at_antimeridian(line: Line) -> list[Line]:
    parts, turn = [[line[0]]], 0
    for (lon, lat), (next_lon, next_lat) in pairwise(line):
        if abs(next_lon - 360 * turn) > 180:
            side = 1 if next_lon > lon else -1
            crossing = round(lat + (next_lat - lat) * (360 * turn + 180 * side - lon) / (next_lon - lon), 6)
            parts[-1].append([180 * side, crossing])
            parts.append([[-180 * side, crossing]])
            turn += side
        parts[-1].append([round(next_lon - 360 * turn, 6), next_lat])
    return parts


def _feature(row: dict[str, Any]) -> dict[str, Any]:
    geometry: dict[str, Any]
    if "line" not in row:
        geometry = {"type": "Point", "coordinates": [row["lon"], row["lat"]]}
    elif len(parts := _cut_at_antimeridian(row.pop("line"))) == 1:
        geometry = {"type": "LineString", "coordinates": parts[0]}
    else:
        geometry = {"type": "MultiLineString", "coordinates": parts}
    return {"type": "Feature", "geometry": geometry, "properties": row}


def write_geojson(name: str, rows: Assignment, path: Path) -> None:
    table = _table(rows, name)
    with path.open("w", encoding="utf-8") as file:
        file.write('{"type":"FeatureCollection","features":[')
        for number, row in enumerate(table.iter_rows(named=True)):
            file.write((",\n" if number else "\n") + json.dumps(_feature(row), ensure_ascii=False))
        file.write("\n]}\n")


def _element(tag: str, text: str | None) -> str:
    return f"<{tag}>{escape(_NOT_IN_XML.sub(' ', text))}</{tag}>" if text else ""


def _gpx_elements(table: pl.DataFrame) -> Iterator[str]:
    for row in table.iter_rows(named=True):
        facts = (f"{key}: {value}" for key, value in row.items() if key not in (*_NAMES, "line") and value is not None)
        about = _element("name", row.get("name", row.get("cluster_name"))) + _element("desc", "; ".join(facts))
        if "line" in row:
            points = "".join(f'<trkpt lat="{lat:.6f}" lon="{_within_180(lon):.6f}"/>' for lon, lat in row["line"])
            yield f"<trk>{about}<trkseg>{points}</trkseg></trk>\n"
        else:
            place = f'lat="{row["lat"]:.6f}" lon="{_within_180(row["lon"]):.6f}"'
            yield f"<wpt {place}>{_element('time', row.get('start'))}{about}</wpt>\n"


def write_gpx(name: str, rows: Assignment, path: Path) -> None:
    """Points become waypoints, and lines tracks."""
    table = _table(rows, name)
    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        file.write('<gpx version="1.1" creator="Parvi" xmlns="http://www.topografix.com/GPX/1/1">\n')
        file.writelines(_gpx_elements(table))
        file.write("</gpx>\n")
