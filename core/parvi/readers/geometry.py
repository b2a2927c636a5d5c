"""From geometries, in any coordinate system, to a place for each row."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from parvi.readers.base import Reading
from parvi.readers.naming import coordinate_pairs
from parvi.table import free_name

Floats = NDArray[np.float64]
ToDegrees = Callable[[Floats, Floats], tuple[Floats, Floats]]

WGS84 = ("EPSG:4326", "OGC:CRS84")


def to_degrees(crs: str, reading: Reading) -> ToDegrees | None:
    """From x and y to longitude and latitude, unless the system is unknown or not tied to the Earth."""
    if crs in WGS84:
        return lambda x, y: (x, y)
    from pyproj import Transformer
    from pyproj.exceptions import ProjError

    try:
        transformer = Transformer.from_crs(crs, WGS84[0], always_xy=True)
    except ProjError:
        return None
    if transformer.source_crs is None or not (
        transformer.source_crs.is_projected or transformer.source_crs.is_geographic
    ):
        return None
    if not transformer.source_crs.equals(WGS84[0], ignore_axis_order=True):
        reading.notes.append(f"Reprojected the places from {transformer.source_crs.name} to degrees.")
    return transformer.transform


class Locator:
    """Adds places to one file's batches. The first batch settles whether they are degrees or lie on a plane."""

    def __init__(self, crs: str | None, reading: Reading) -> None:
        self._crs, self._reading = crs, reading
        self._to_degrees = to_degrees(crs, reading) if crs else None
        self._names: list[str] = []

    def from_wkb(self, rows: pl.DataFrame, geometries: pl.Series) -> pl.DataFrame:
        import shapely

        return self.from_points(rows, self.points_of(shapely.from_wkb(np.array(geometries.to_list(), dtype=object))))

    def points_of(self, shapes: NDArray[Any]) -> Floats:
        """The x, y and z of a point on each Shapely geometry, with NaN for what it lacks."""
        import shapely

        shapes = np.where(shapely.is_empty(shapes), np.array(None), shapes)
        others = shapely.get_type_id(shapes) > shapely.GeometryType.POINT
        if others.any():
            self._reading.notes.append("Placed each line, area or group of points at one point that lies on it.")
            shapes[others] = shapely.point_on_surface(shapes[others])
        return np.column_stack([shapely.get_x(shapes), shapely.get_y(shapes), shapely.get_z(shapes)])

    def from_points(self, rows: pl.DataFrame, points: Floats) -> pl.DataFrame:
        x, y, z = points.T
        if not self._names:
            self._settle(rows.columns, x, y)
        x, y = self._to_degrees(x, y) if self._to_degrees else (x, y)
        values = [y, x, z] if self._to_degrees else [x, y, z]
        added = [pl.Series(name, each) for name, each in zip(self._names, values, strict=True)]
        return pl.DataFrame([*rows.get_columns(), *added[: 2 if np.isnan(z).all() else 3]])

    def _settle(self, taken: list[str], x: Floats, y: Floats) -> None:
        notes = self._reading.notes
        # As with degrees in columns, a few slips do not decide, and the two may be the wrong way round.
        fit = ((np.abs(x) <= 360) & (np.abs(y) <= 360))[~np.isnan(x)]
        if self._crs in (None, *WGS84) and 2 * fit.sum() < len(fit):
            self._to_degrees = None
        elif self._crs is None:
            self._to_degrees = to_degrees(WGS84[0], self._reading)
            notes.append("The file names no coordinate system. Its coordinates fit degrees, and are taken for them.")
        wanted = ("latitude", "longitude", "altitude") if self._to_degrees else ("x", "y", "z")
        first, second, _ = self._names = [free_name(name, taken) for name in wanted]
        if self._to_degrees:
            copies = [name for pair in coordinate_pairs(taken)[:1] for name in pair]
            self._reading.roles |= {**dict.fromkeys(copies, "ignore"), first: "latitude", second: "longitude"}
        else:
            self._reading.roles |= {first: "feature", second: "feature"}
            notes.append(
                f"The file names no known coordinate system that fits its coordinates, so '{first}' and '{second}' "
                "are taken to lie on a plane. To see them on a map, save the file with its system."
            )
