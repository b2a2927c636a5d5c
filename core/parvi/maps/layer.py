"""One choice of an index's points, and what a map asks of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from parvi.arrays import Indices, Labels, Mask
from parvi.errors import ParviError
from parvi.geo.sphere import seam, unwrap, within_180
from parvi.maps import kernels
from parvi.maps.index import MapIndex
from parvi.maps.kernels import END, START
from parvi.maps.markers import RADIUS_PX, Markers, box_of, cell_of, find_markers
from parvi.maps.mercator import MAX_ZOOM, WORLD, to_lat, to_lon
from parvi.selection import Selection
from parvi.table import ROW_ID, free_name, records_of

_RESERVED = frozenset(
    [
        "cluster",
        "cluster_id",
        "point_count",
        "point_count_abbreviated",
        "entity_count",
        "expansion_zoom",
        "bounds",
        "clusters",
        "row_id",
        "label",
    ]
)
_MOST_COLUMNS = 30
"""Of a lone point's properties. Its marker's members have them all."""


def abbreviated(count: int) -> int | str:
    """As supercluster writes it, and on to millions."""
    if count >= 999_500:
        return f"{int(count / 1e5 + 0.5) / 10:g}M"
    return (
        f"{int(count / 1000 + 0.5)}k"
        if count >= 10_000
        else f"{int(count / 100 + 0.5) / 10:g}k"
        if count >= 1000
        else count
    )


@dataclass(frozen=True)
class Layer:
    index: MapIndex
    shown: Mask
    labels: Labels | None = None
    """For each slot, its cluster in a result."""
    radius_px: int = RADIUS_PX

    @classmethod
    def of(
        cls,
        index: MapIndex,
        selection: Selection | None = None,
        labels: Labels | None = None,
        radius_px: int = RADIUS_PX,
    ) -> "Layer":
        """With `labels`, for the rows of the table that the index was built from, only the rows that took part."""
        if labels is None:
            return cls(index, index.shown(selection), None, radius_px)
        by_slot = labels[index.sequence[: index.size]]
        return cls(index, index.shown(selection) & (by_slot >= -1), by_slot, radius_px)

    def geojson(self, west: float, south: float, east: float, north: float, zoom: float) -> dict[str, Any]:
        """A FeatureCollection of the markers that have members in or around the box."""
        markers = find_markers(
            self.index, self.shown, box_of(west, south, east, north), min(int(zoom), MAX_ZOOM), self.radius_px
        )
        places, properties = self.describe(markers)
        features = [
            {"type": "Feature", "id": marker, "geometry": {"type": "Point", "coordinates": place}, "properties": own}
            for marker, place, own in zip(markers.ids.tolist(), places, properties, strict=True)
        ]
        return {"type": "FeatureCollection", "total": int(markers.counts.sum()), "features": features}

    def describe(self, markers: Markers) -> tuple[list[list[float]], list[dict[str, Any]]]:
        """Each marker's longitude and latitude, and its properties."""
        places = np.column_stack([to_lon(markers.x + 0.5), to_lat(markers.y + 0.5)]).round(7).tolist()
        left, top, right, bottom = markers.bounds.T
        north, south = np.where(top == 0, 90, to_lat(top)), np.where(bottom == WORLD - 1, -90, to_lat(bottom + 1.0))
        bounds = np.column_stack([to_lon(left), south, to_lon(right + 1.0), north]).round(9).tolist()
        numbers = zip(
            markers.ids.tolist(), markers.counts.tolist(), markers.opening_zooms().tolist(), bounds, strict=True
        )
        properties: list[dict[str, Any]] = [
            {
                "cluster": True,
                "cluster_id": marker,
                "point_count": count,
                "point_count_abbreviated": abbreviated(count),
                "expansion_zoom": None if zoom < 0 else zoom,
                "bounds": box,
            }
            for marker, count, zoom, box in numbers
        ]
        if (entities := self.index.count_entities(markers.runs, markers.marker_of_run, self.shown)) is not None:
            for own, count in zip(properties, entities.tolist(), strict=True):
                own["entity_count"] = count
        if self.labels is not None:
            self._split(markers, self.labels, properties)
        self._describe_lone(markers, places, properties)
        return places, properties

    def _split(self, markers: Markers, labels: Labels, properties: list[dict[str, Any]]) -> None:
        width = labels.max(initial=0) + 2
        if len(properties) * width > 2**26:
            raise ParviError("bbox: it holds too many markers to split by so many clusters. Ask for a smaller box.")
        counts = np.zeros((len(properties), width), np.int32)
        kernels.count_labels(markers.runs, markers.marker_of_run, labels, self.shown, counts)
        found = np.nonzero(counts)
        for marker, label, count in zip(found[0].tolist(), found[1].tolist(), counts[found].tolist(), strict=True):
            properties[marker].setdefault("clusters", {})[str(label - 1)] = count

    def _describe_lone(self, markers: Markers, places: list[list[float]], properties: list[dict[str, Any]]) -> None:
        """A lone point is its own row, at its exact place."""
        runs = np.flatnonzero(markers.counts[markers.marker_of_run] == 1)
        if not len(runs):
            return
        slots = self.index.slots(markers.runs[runs, START])
        rows, columns = self.index.rows(slots), self.index.columns[:_MOST_COLUMNS]
        names = [free_name(column.name, _RESERVED) for column in columns]
        lone = zip(
            markers.marker_of_run[runs].tolist(),
            records_of(rows, columns),
            rows[ROW_ID],
            rows[self.index.lon],
            rows[self.index.lat],
            strict=True,
        )
        for at, (marker, row, row_id, lon, lat) in enumerate(lone):
            places[marker] = [within_180(lon), lat]
            properties[marker] = dict(zip(names, row.values(), strict=True), cluster=False, row_id=row_id)
            if self.labels is not None:
                properties[marker]["label"] = int(self.labels[slots[at]])

    def members(self, marker: int) -> Indices | None:
        """The slots in a marker, in the table's order. None if there is no such marker, as after points have moved."""
        zoom, cell = cell_of(marker)
        markers = find_markers(self.index, self.shown, cell, zoom, self.radius_px)
        runs = markers.runs[markers.ids[markers.marker_of_run] == marker]
        if not len(runs):
            return None
        slots = self.index.slots(
            np.concatenate([np.arange(start, end) for start, end in runs[:, START : END + 1].tolist()])
        )
        slots = slots[self.shown[slots]]
        return slots[np.argsort(self.index.sequence[slots])]

    def entities(self) -> int | None:
        """How many different ones the points belong to, if a column tells."""
        if self.index.codes is None:
            return None
        return int(np.count_nonzero(np.bincount(self.index.codes[: self.index.size][self.shown])[1:]))

    def extent(self) -> tuple[float, float, float, float] | None:
        """West, south, east and north of all the points. East runs on past 180 if that keeps them together."""
        if not self.shown.any():
            return None
        lon, y = to_lon(self.index.x[: self.index.size][self.shown] + 0.5), self.index.y[: self.index.size][self.shown]
        lon = unwrap(lon, seam(lon))
        south, north = to_lat(np.array([y.max(), y.min()]) + 0.5).tolist()
        return float(lon.min()), south, float(lon.max()), north
