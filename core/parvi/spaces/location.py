"""Places on the Earth."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, Literal

import numpy as np
import polars as pl
from pydantic import ConfigDict, Field

from parvi.arrays import Floats
from parvi.errors import ParviError
from parvi.geo.sphere import EARTH_RADIUS_M, east_and_north, is_located, seam, to_degrees, to_vectors, unwrap
from parvi.geo.towns import place_names
from parvi.items import Items
from parvi.schema import Column, Role
from parvi.spaces.base import Fit, NumberColumn, Partition, Picture, PointSpace, number_column, weight_column
from parvi.summary import Axis, Center, Layout
from parvi.table import with_role
from parvi.views.cells import padded_box, voronoi_cells
from parvi.words import count

_CELLS_WITHIN = np.cos(np.radians(45))
"""Cells are drawn on the plane that touches the data's middle, which serves only this far from it."""


class LocationFit(Fit):
    distance_unit: ClassVar[str | None] = "m"

    lat: str
    lon: str

    def place_columns(self, columns: Sequence[Column]) -> tuple[str, str]:
        return self.lat, self.lon

    @property
    def inputs(self) -> list[str]:
        return [self.lat, self.lon]

    def usable(self) -> pl.Expr:
        return is_located(pl.col(self.lat), pl.col(self.lon))

    def _degrees(self, rows: pl.DataFrame) -> tuple[Floats, Floats]:
        return rows[self.lat].cast(pl.Float64).to_numpy(), rows[self.lon].cast(pl.Float64).to_numpy()

    def items(self, rows: pl.DataFrame) -> Items:
        return Items(to_vectors(*self._degrees(rows)), radius=EARTH_RADIUS_M)

    def describe(self, partition: Partition) -> tuple[list[str], list[Center]]:
        from parvi.kernels.assign import squared_errors

        lat, lon = to_degrees(partition.vector_means() if partition.centroids is None else partition.centroids)
        centers: list[Center] = [{"lat": y, "lon": x} for y, x in zip(lat.tolist(), lon.tolist(), strict=True)]
        places, labels = to_vectors(lat, lon), np.maximum(partition.labels, 0)
        spreads = np.sqrt(partition.means(squared_errors(partition.items.vectors, places, labels)))
        return place_names(places, spreads), centers

    def layout(self) -> Layout:
        axes = [Axis(key="lon", label="Longitude"), Axis(key="lat", label="Latitude")]
        return Layout(kind="map", axes=axes, x="lon", y="lat")

    def picture(self, rows: pl.DataFrame, items: Items, x: str, y: str) -> Picture:
        lat, lon = self._degrees(rows)
        west = seam(lon)

        def locate(vectors: Floats) -> Floats:
            lat, lon = to_degrees(vectors)
            return np.column_stack([unwrap(lon, west), lat])

        middle = items.vectors.mean(axis=0)
        middle /= np.linalg.norm(middle) or 1.0
        has_cells = (items.vectors @ middle).min() > _CELLS_WITHIN * EARTH_RADIUS_M and np.abs(lat).max() < 75
        cells = partial(_cells, items.vectors, middle, west) if has_cells else None
        return Picture(unwrap(lon, west), lat, locate, cells, turn=360)


def _cells(vectors: Floats, middle: Floats, west: float, centroids: Floats) -> list[Floats]:
    """Seen from the Earth's centre, borders are straight lines on a touching plane (the gnomonic view)."""
    axes = east_and_north(middle)
    box = padded_box(vectors @ axes.T / (vectors @ middle)[:, None])
    # Measured from the middle, the centroids keep the digits in which they differ.
    shifted = centroids / EARTH_RADIUS_M - middle
    middle_lon = unwrap(to_degrees(middle[None])[1], west)[0]
    rings = []
    for ring in voronoi_cells(shifted @ axes.T, -(shifted**2).sum(axis=1) / 2, box):
        # On the map the borders are curves, so each gets points along it.
        steps = np.linspace(0, 1, 8, endpoint=False)[None, :, None]
        dense = (ring[:, None] + steps * (np.roll(ring, -1, axis=0) - ring)[:, None]).reshape(-1, 2)
        lat, lon = to_degrees(middle + dense @ axes)
        rings.append(np.column_stack([unwrap(lon, middle_lon - 180), lat]))
    return rings


class Location(PointSpace):
    """Group rows by where they are on the Earth. Distances hold across the date line and at the poles."""

    model_config = ConfigDict(title="Location")
    fit_type: ClassVar[type[Fit]] = LocationFit

    kind: Literal["location"] = "location"
    latitude: NumberColumn | None = Field(None, title="Latitude")
    """In degrees. By default the column in that role."""
    longitude: NumberColumn | None = Field(None, title="Longitude")
    """In degrees, from −180 to 360. By default the column in that role."""
    weight: NumberColumn | None = Field(None, title="Row weight")
    """A row of weight 3 counts as three rows. By default the column in that role, if any."""

    @classmethod
    def suits(cls, columns: Sequence[Column]) -> bool:
        return bool(with_role(columns, "latitude") and with_role(columns, "longitude"))

    def _inputs(self, columns: Sequence[Column]) -> tuple[str, str, str | None]:
        def coordinate(role: Role, chosen: str | None) -> str:
            name = chosen or with_role(columns, role)
            if name is None:
                raise ParviError(f"space.{role}: no column holds the {role}. Name one, or use the space 'columns'.")
            return number_column(columns, name, f"space.{role}")

        lat, lon = coordinate("latitude", self.latitude), coordinate("longitude", self.longitude)
        if lat == lon:
            raise ParviError(f"space: '{lat}' cannot be both the latitude and the longitude. Choose two columns.")
        return lat, lon, weight_column(columns, self.weight)

    def check(self, columns: Sequence[Column]) -> None:
        self._inputs(columns)

    def fit(self, rows: pl.LazyFrame, columns: Sequence[Column], robust: bool = False) -> LocationFit:
        lat, lon, weight = self._inputs(columns)
        located, total = rows.select(is_located(pl.col(lat), pl.col(lon)).sum(), pl.len().alias("")).collect().row(0)
        reason = "is blank, exactly (0, 0), or beyond ±90° of latitude or −180..360° of longitude"
        if located == 0:
            raise ParviError(
                f"No row has a place: each pair of '{lat}' and '{lon}' {reason}. "
                "If they are metres, use the space 'columns'."
            )
        notes = [f"Left out {count(total - located, 'row')} whose place {reason}."] if located < total else []
        return LocationFit(lat=lat, lon=lon, weight=weight, notes=notes)
