"""Web Mercator on a square of integers, in which one unit is a pixel at the greatest zoom."""

import numpy as np

from parvi.arrays import Floats

MAX_ZOOM = 22
BITS = MAX_ZOOM + 9
"""The world is 512 pixels wide at zoom 0, as in MapLibre."""
WORLD = 1 << BITS
_MAX_LATITUDE = 85.06


def to_x(lon: Floats) -> Floats:
    """Longitudes past 180 give an x past the world's edge."""
    return (lon + 180) * (WORLD / 360)


def to_y(lat: Floats) -> Floats:
    """The map ends short of the poles, so what lies beyond is drawn on its edge."""
    stretched = np.arctanh(np.sin(np.radians(np.clip(lat, -_MAX_LATITUDE, _MAX_LATITUDE))))
    return np.asarray(np.clip((0.5 - stretched / (2 * np.pi)) * WORLD, 0, WORLD - 1))


def to_lon(x: Floats) -> Floats:
    return x * (360 / WORLD) - 180


def to_lat(y: Floats) -> Floats:
    return np.asarray(np.degrees(np.arctan(np.sinh((0.5 - y / WORLD) * 2 * np.pi))))
