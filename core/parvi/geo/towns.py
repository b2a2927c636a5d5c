"""Names for places, from the GeoNames towns that the build packs beside this file."""

from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from parvi.arrays import Floats
from parvi.geo.sphere import EARTH_RADIUS_M, east_and_north, to_degrees, to_vectors, within_longitudes
from parvi.words import numbered

_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_IN_TOWN_KM = 10
_REACH_KM = (150, 400, 1000, 2500)
"""Towns are sought within each distance in turn, until there is one."""


@cache
def _towns() -> pl.DataFrame:
    """By falling population."""
    schema = {"name": pl.String, "lat": pl.Float64, "lon": pl.Float64, "population": pl.Int64}
    source = Path(__file__).with_name("towns.tsv.gz").read_bytes()
    return pl.read_csv(source, separator="\t", has_header=False, quote_char=None, schema=schema)


@cache
def _by_height() -> tuple[pl.DataFrame, Floats, Floats]:
    """The towns from south to north, with their points and, for searching, the last coordinate alone."""
    towns = _towns().sort("lat")
    vectors = to_vectors(towns["lat"].to_numpy(), towns["lon"].to_numpy())
    return towns, vectors, vectors[:, 2].copy()


def towns_within(west: float, south: float, east: float, north: float, limit: int) -> pl.DataFrame:
    """The most populous towns in a box."""
    inside = pl.col("lat").is_between(south, north) & within_longitudes(pl.col("lon"), west, east)
    return _towns().filter(inside).head(limit)


def _town_of(place: Floats, spread_km: float) -> int | None:
    """The town with the greatest pull, since the nearest is often only a suburb.

    Within a wide cluster distance hardly matters, and its greatest town wins.
    """
    towns, vectors, heights = _by_height()
    for reach_km in (max(reach, spread_km) for reach in _REACH_KM):
        first, last = np.searchsorted(heights, [place[2] - reach_km * 1000, place[2] + reach_km * 1000])
        km = np.sqrt(np.maximum(2 * EARTH_RADIUS_M**2 - 2 * (vectors[first:last] @ place), 0)) / 1000
        near = np.flatnonzero(km <= reach_km)
        if len(near):
            pull = (towns["population"].to_numpy()[first + near] + 1) / (km[near] + max(2, spread_km / 2)) ** 3
            return int(first + near[pull.argmax()])
    return None


def _wordings(place: Floats, spread_km: float) -> list[str]:
    """Ever more exact names for a place."""
    lat, lon = (float(angle[0]) for angle in to_degrees(place[None]))
    exact = f"{abs(lat):.5f}° {'NS'[lat < 0]}, {abs(lon):.5f}° {'EW'[lon < 0]}"
    town = _town_of(place, spread_km)
    if town is None:
        return [f"{abs(lat):.1f}° {'NS'[lat < 0]}, {abs(lon):.1f}° {'EW'[lon < 0]}", exact]
    towns, vectors, _ = _by_height()
    name, way = towns["name"][town], place - vectors[town]
    km = 2 * EARTH_RADIUS_M * np.arcsin(np.linalg.norm(way) / (2 * EARTH_RADIUS_M)) / 1000
    bearing = _COMPASS[round(np.degrees(np.arctan2(*east_and_north(vectors[town]) @ way)) / 45) % 8]
    rough = f"{km:,.0f} km" if km >= 0.95 else f"{max(round(km, 1), 0.1) * 1000:.0f} m"
    fine = f"{km:,.1f} km" if km >= 0.95 else f"{km * 1000:.0f} m"
    located = [f"{name}, {rough} {bearing}", f"{name}, {fine} {bearing}", f"{name}, {exact}"]
    return [name, *located] if km <= max(_IN_TOWN_KM, spread_km / 2) else located


def town_name(place: Floats, spread_m: float) -> str:
    """A point's town, whatever else has that name."""
    shortest = _wordings(place, spread_m / 1000)[0]
    town, _, way = shortest.rpartition(", ")
    return f"Near {town}" if " km " in way else shortest


def place_names(places: Floats, spreads_m: Floats | None = None, ranked: bool = False) -> list[str]:
    """For each of (M, 3) points, the shortest name that no other of them would get.

    `ranked` places are many and close together, so they are told apart by a number and not by their coordinates.
    """
    spreads_km = np.zeros(len(places)) if spreads_m is None else np.nan_to_num(spreads_m) / 1000
    wordings = [_wordings(place, spread) for place, spread in zip(places, spreads_km, strict=True)]
    wordings = [options[:-1] for options in wordings] if ranked else wordings
    towns = Counter(options[0].partition(", ")[0] for options in wordings)
    uses = Counter(wording for options in wordings for wording in set(options))
    uses.update({town: count - 1 for town, count in towns.items()})
    names = [next((name for name in options if uses[name] == 1), options[-1]) for options in wordings]
    return numbered(names) if ranked else names
