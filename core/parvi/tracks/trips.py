"""Trips: the movement between stays."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from parvi.arrays import Floats, Indices, Mask
from parvi.geo.sphere import to_degrees
from parvi.kernels.jit import kernel
from parvi.tracks.clock import runs
from parvi.tracks.fixes import Fixes
from parvi.tracks.geometry import beside, distance
from parvi.tracks.stays import Stays

_LINE_ERROR_M = 15.0
_LINE_ERROR_SHARE = 0.001
"""Of a trip's length, so that a long one is drawn with few points too."""
_NOISE_M = 30.0


@dataclass(frozen=True)
class Trips:
    first: Indices
    last: Indices
    points: Floats
    """All the fixes. Those in a stay lie at its centre, so a trip runs from door to door."""
    lengths_m: Floats

    def __len__(self) -> int:
        return len(self.first)

    def lines(self) -> pl.Series:
        """Each trip as a list of [lon, lat], simplified as by Douglas and Peucker (1973)."""
        errors_m = np.maximum(_LINE_ERROR_M, _LINE_ERROR_SHARE * self.lengths_m)
        trip, fix = runs(self.first, self.last)
        is_corner = _corners(self.points, self.first, self.last, errors_m)[fix]
        trip, (lat, lon) = trip[is_corner], to_degrees(self.points[fix[is_corner]])
        # A line runs on past 180°, or a map would draw it the long way round.
        turns = np.round((np.unwrap(lon, period=360) - lon) / 360)
        lon = lon + 360 * (turns - turns[np.searchsorted(trip, trip)])
        corners = pl.DataFrame({"trip": trip, "lon": lon.round(6), "lat": lat.round(6)})
        corners = corners.select("trip", line=pl.concat_list("lon", "lat"))
        return corners.group_by("trip", maintain_order=True).agg("line")["line"]


def find_trips(fixes: Fixes, stays: Stays, max_gap_s: float, min_length_m: float, ends_with_track: bool) -> Trips:
    """A trip ends at a stay, at a gap, and at the end of its stream."""
    moves = (np.diff(fixes.stream) == 0) & ~(np.diff(fixes.seconds) > max_gap_s)
    if ends_with_track:
        moves &= np.diff(fixes.track) == 0
    moves[runs(stays.first, stays.last - 1)[1]] = False
    first, last = np.flatnonzero(np.diff(moves, prepend=False, append=False)).reshape(-1, 2).T.copy()
    points = fixes.points.copy()
    points[stays.first] = points[stays.last] = stays.centers
    lengths_m = _lengths(points, first, last)
    is_long = lengths_m >= min_length_m
    return Trips(first[is_long], last[is_long], points, lengths_m[is_long])


@kernel
def _lengths(points: Floats, first: Indices, last: Indices) -> Floats:
    """Measured in steps that are longer than the noise, which would otherwise add to a slow trip."""
    lengths_m = np.zeros(len(first))
    for trip in range(len(first)):
        counted = first[trip]
        for at in range(first[trip] + 1, last[trip] + 1):
            step_m = distance(points, counted, at)
            if step_m >= _NOISE_M or at == last[trip]:
                lengths_m[trip] += step_m
                counted = at
    return lengths_m


@kernel
def _corners(points: Floats, first: Indices, last: Indices, errors_m: Floats) -> Mask:
    is_corner = np.zeros(len(points), np.bool_)
    for trip in range(len(first)):
        start, end = first[trip], last[trip]
        is_corner[start] = is_corner[end] = True
        while start < last[trip]:
            furthest, furthest_m = -1, errors_m[trip]
            for at in range(start + 1, end):
                away_m = beside(points, at, start, end)[0]
                if away_m > furthest_m:
                    furthest, furthest_m = at, away_m
            if furthest >= 0:
                is_corner[furthest] = True
                end = furthest
                continue
            start, end = end, end + 1
            while end < last[trip] and not is_corner[end]:
                end += 1
    return is_corner
