"""Degrees and the points in metres that they stand for."""

from typing import Any, overload

import numpy as np
import polars as pl

from parvi.arrays import Floats, Mask

EARTH_RADIUS_M = 6_371_008.8


@overload
def is_located(lat: pl.Expr, lon: pl.Expr) -> pl.Expr: ...
@overload
def is_located(lat: Floats, lon: Floats) -> Mask: ...
def is_located(lat: Any, lon: Any) -> Any:
    """Whether a row has a place. Devices write exactly (0, 0) when they have none."""
    located = (abs(lat) <= 90) & (lon >= -180) & (lon <= 360) & ((lat != 0) | (lon != 0))
    return located.fill_null(False) if isinstance(located, pl.Expr) else located


def within_longitudes(lon: pl.Expr, west: float, east: float) -> pl.Expr:
    """Whether `lon` is met on the way eastwards from `west` to `east`, whichever turn each is given in."""
    return (lon - west) % 360 <= eastwards(west, east)


def eastwards(west: float, east: float) -> float:
    """The width in degrees of a box."""
    return east - west if east >= west else (east - west) % 360


def to_vectors(lat: Floats, lon: Floats) -> Floats:
    """(N, 3) points in metres from the Earth's centre."""
    # 181.62 - 360 is not quite the float -178.38. Rounding, to a hundredth of a millimetre, makes it so.
    lat, lon = np.radians(lat), np.radians(np.round(np.where(lon >= 180, lon - 360, lon), 10))
    vectors = np.empty((len(lat), 3))
    across = EARTH_RADIUS_M * np.cos(lat)
    np.multiply(across, np.cos(lon), out=vectors[:, 0])
    np.multiply(across, np.sin(lon), out=vectors[:, 1])
    np.multiply(EARTH_RADIUS_M, np.sin(lat), out=vectors[:, 2])
    return vectors


def to_degrees(vectors: Floats) -> tuple[Floats, Floats]:
    """The latitudes and longitudes in the directions of `vectors`."""
    x, y, z = vectors.T
    return np.degrees(np.arctan2(z, np.hypot(x, y))), np.degrees(np.arctan2(y, x))


def east_and_north(vector: Floats) -> Floats:
    """(2, 3): the unit vectors that point east and north at a place."""
    lon = np.arctan2(vector[1], vector[0])
    east = np.array([-np.sin(lon), np.cos(lon), 0.0])
    return np.array([east, np.cross(vector / np.linalg.norm(vector), east)])


def seam(lon: Floats) -> float:
    """The longitude at which to cut the world open so that these places stay together."""
    occupied = np.flatnonzero(np.bincount(((lon + 180) % 360).astype(np.intp)))
    gaps = np.diff(occupied, append=occupied[0] + 360)
    # The usual map is kept unless another is much tighter.
    if gaps.max() - gaps[-1] < 10:
        return -180.0
    return float(occupied[gaps.argmax()] + gaps.max() / 2 - 180)


def unwrap(lon: Floats, west: float) -> Floats:
    """Longitudes in the one turn that starts at `west`."""
    return np.asarray(lon - 360 * np.floor((lon - west) / 360))


def within_180(lon: float) -> float:
    """A longitude from 0..360, as GeoJSON wants it."""
    return round(lon - 360, 10) if lon > 180 else lon
