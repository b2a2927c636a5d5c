"""GeoJSON, as RFC 7946 describes: rows as points, and clusters as outlines."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from parvi.answers.assignment import Assignment
from parvi.arrays import Floats
from parvi.errors import ParviError
from parvi.exports.rows import cluster_table, own_rows
from parvi.geo.sphere import is_located, unwrap
from parvi.table import HIDDEN
from parvi.views.cells import clip
from parvi.views.scene import Scene

_GEOMETRY = HIDDEN + "geometry"


def write_points(rows: Assignment, path: Path) -> None:
    place = rows.subject.fit.place_columns(rows.subject.table.columns)
    if place is None:
        raise ParviError("format: GeoJSON needs a latitude and a longitude, and no columns have those roles.")
    lat, lon = (pl.col(name).cast(pl.Float64) for name in place)
    point = pl.struct(
        type=pl.lit("Point"),
        coordinates=pl.concat_list(pl.when(lon > 180).then((lon - 360).round(10)).otherwise(lon), lat),
    )
    located = own_rows(rows, True, pl.when(is_located(lat, lon)).then(point).alias(_GEOMETRY))
    feature = pl.struct(type=pl.lit("Feature"), geometry=_GEOMETRY, properties=pl.struct(pl.exclude(_GEOMETRY)))
    with path.open("w", encoding="utf-8") as file:
        file.write('{"type":"FeatureCollection","features":[')
        for number, batch in enumerate(located.select(feature.struct.json_encode()).collect_batches()):
            file.write((",\n" if number else "\n") + batch.to_series().str.join(",\n").item())
        file.write("\n]}\n")


def write_hulls(rows: Assignment, path: Path) -> None:
    """In degrees for a map, and in the units of the plot's two axes otherwise."""
    result = rows.result
    is_map = result.subject.fit.layout().kind == "map"
    features = [
        {"type": "Feature", "geometry": _geometry(ring, is_map), "properties": properties}
        for ring, properties in zip(Scene(result.subject).hulls(result), cluster_table(result).to_dicts(), strict=True)
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}, ensure_ascii=False), "utf-8")


def _geometry(ring: Floats, is_map: bool) -> dict[str, Any] | None:
    if not len(ring):
        return None
    parts = [ring]
    if is_map:
        # A shape that crosses the antimeridian is cut there.
        west = ring[:, 0].min()
        ring = ring + np.array([unwrap(west, -180) - west, 0])
        parts = (
            [ring]
            if ring[:, 0].max() <= 180
            else [clip(ring, ring[:, 0] - 180), clip(ring, 180 - ring[:, 0]) - [360, 0]]
        )
    if len(ring) == 1:
        return {"type": "Point", "coordinates": ring[0].tolist()}
    kind = "Polygon" if len(ring) > 2 else "LineString"
    shapes = [
        [[*part.tolist(), part[0].tolist()]] if len(ring) > 2 else np.unique(part, axis=0).tolist() for part in parts
    ]
    return (
        {"type": kind, "coordinates": shapes[0]} if len(parts) == 1 else {"type": f"Multi{kind}", "coordinates": shapes}
    )
