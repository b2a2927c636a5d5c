"""Compile the kernels, or load them from their cache, before they are needed."""

import numpy as np
import polars as pl

from parvi.geo.sphere import to_vectors
from parvi.geo.towns import place_names
from parvi.items import Items
from parvi.methods import METHODS
from parvi.pipeline import cluster
from parvi.reading import read
from parvi.run import Run
from parvi.screen import Screen
from parvi.selection import Period, Selection
from parvi.solution import Centroids
from parvi.spaces.location import LocationFit
from parvi.tracks.simulation import fleet


def _points(rows: int, dimensions: int) -> np.ndarray:
    return np.random.default_rng(0).random((rows, dimensions))


def warm_usual() -> None:
    """What most jobs need: the default method in few dimensions."""
    cluster(read(_points(5000, 2)), m=(2, 4))


def warm_rest() -> None:
    """The spaces of GPS tracks, and every method, in few dimensions and in many."""
    vans = fleet(np.random.default_rng(0), vans=2, days=1)
    cluster(read(vans), space="stays")
    # With no vehicle column, the tracks have to be compared too.
    cluster(read(vans.drop("vehicle")), space="routes")
    for method in METHODS.models:
        for dimensions in (2, 40):
            cluster(_points(5000, dimensions), m=(2, 4), method=method)


def warm_views() -> None:
    """What showing a result needs."""
    from parvi.kernels.assign import squared_errors
    from parvi.maps.index import MapIndex
    from parvi.maps.layer import Layer
    from parvi.views.hulls import hulls

    points = _points(100, 2)
    Screen.of(LocationFit(lat="lat", lon="lon", weight=None, notes=[]), pl.DataFrame(points, ["lat", "lon"]))
    squared_errors(points, points[:1], np.zeros(len(points), np.int32))
    hulls(points[:, 0], points[:, 1], Centroids(points[:2], 0.0).labels(Items(points), Run()), 2)
    table = read({"user": [1, 1], "plan": ["a", "b"], "time": ["2024-01-01"] * 2, "lat": [1.0, 2.0], "lon": [1.0, 2.0]})
    for selection in (None, Selection(per="latest", time=Period(), where={"plan": "a"})):
        Layer.of(MapIndex(table), selection, np.zeros(2, np.int32)).geojson(-180, -90, 180, 90, 0)
    place_names(to_vectors(points[:1, 0], points[:1, 1]))
