"""How far two trips follow the same way.

The measure is the overlap of Mariescu-Istodor and Fränti's C-SIM (2017), with two changes for sparse tracks. Only
true fixes are tested against the other trip, never points between them. And the corridor about a trip bulges
between distant fixes, where it may have turned a corner unseen.
"""

import math
from typing import NamedTuple

import numpy as np

from parvi.arrays import Floats, Indices, Mask
from parvi.kernels.jit import kernel
from parvi.tracks.clock import runs
from parvi.tracks.geometry import beside, distance, dot
from parvi.tracks.trips import Trips

_MOST_POINTS = 200
_BULGE = 0.7
"""At 1, the corridor would hold every right-angled corner between two fixes."""
_WIDEST_BULGE_M = 400.0
_LEAST_LENGTH_RATIO = 0.6
"""Tells a trip from the same one made there and back."""


class WayRule(NamedTuple):
    tolerance_m: float
    min_overlap: float
    directed: bool


class Ways(NamedTuple):
    """Trips, each thinned to fixes that are about evenly spaced."""

    points: Floats
    bounds: Indices
    lengths_m: Floats


def ways_of(trips: Trips, tolerance_m: float) -> Ways:
    spacings_m = np.maximum(tolerance_m, trips.lengths_m / _MOST_POINTS)
    trip, fix = runs(trips.first, trips.last)
    is_kept = _spaced(trips.points, trips.first, trips.last, spacings_m)[fix]
    return Ways(trips.points[fix[is_kept]], np.searchsorted(trip[is_kept], np.arange(len(trips) + 1)), trips.lengths_m)


@kernel
def _spaced(points: Floats, first: Indices, last: Indices, spacings_m: Floats) -> Mask:
    is_kept = np.zeros(len(points), np.bool_)
    for trip in range(len(first)):
        kept = first[trip]
        is_kept[kept] = is_kept[last[trip]] = True
        for at in range(kept + 1, last[trip]):
            if distance(points, kept, at) >= spacings_m[trip]:
                is_kept[at] = True
                kept = at
    return is_kept


@kernel
def overlap(ways: Ways, one: int, other: int, rule: WayRule) -> float:
    """The lesser share of either way that lies along the other, or 0 if that is too little."""
    shorter_m, longer_m = (
        min(ways.lengths_m[one], ways.lengths_m[other]),
        max(ways.lengths_m[one], ways.lengths_m[other]),
    )
    if shorter_m < _LEAST_LENGTH_RATIO * longer_m:
        return 0.0
    share = _share_along(ways, one, other, rule)
    return min(share, _share_along(ways, other, one, rule)) if share else 0.0


@kernel(inner=True)
def _share_along(ways: Ways, one: int, other: int, rule: WayRule) -> float:
    first, last = ways.bounds[one], ways.bounds[one + 1] - 1
    base, segments = ways.bounds[other], ways.bounds[other + 1] - 1 - ways.bounds[other]
    widest_m = max(_WIDEST_BULGE_M, ways.lengths_m[other] / _MOST_POINTS)
    size, missed, latest = last - first + 1, 0, 0
    for at in range(first, last + 1):
        # The search goes outwards from the latest match, so like trips cost only their length.
        for tried in range(segments):
            segment = latest + ((tried + 1) // 2 if tried % 2 else -(tried // 2))
            segment += segments if segment < 0 else -segments if segment >= segments else 0
            start = base + segment
            if _is_along(ways.points, at, start, rule.tolerance_m, widest_m) and (
                not rule.directed or dot(ways.points, max(at - 1, first), min(at + 1, last), start, start + 1) >= 0
            ):
                latest = segment
                break
        else:
            missed += 1
            if size - missed < rule.min_overlap * size:
                return 0.0
    return float(1 - missed / size)


@kernel(inner=True)
def _is_along(points: Floats, at: int, start: int, tolerance_m: float, widest_m: float) -> bool:
    away_m, along = beside(points, at, start, start + 1)
    if away_m > tolerance_m + widest_m:
        return False
    bulge_m = min(_BULGE * distance(points, start, start + 1) * math.sqrt(along * (1 - along)), widest_m)
    return away_m**2 <= tolerance_m**2 + bulge_m**2
