"""Stays: stretches of time that are spent within one small circle.

A stay starts as in Li, Zheng, Xie, Chen, Liu and Ma (2008): when the fixes keep near one of them for long enough.
From then on it is measured from its mean and forgives stray fixes, so noise does not cut a night into pieces.
"""

from typing import NamedTuple

import numpy as np

from parvi.arrays import Floats, Indices, Mask
from parvi.kernels.jit import kernel
from parvi.tracks.fixes import Fixes
from parvi.tracks.geometry import distance, distance_to

SILENCE_S = 900.0
"""What happened during a longer gap between fixes is inferred."""
_LONGEST_STRAY_S = 300.0
_PASSING_M_S = 15.0


class StayRule(NamedTuple):
    radius_m: float
    min_stay_s: float
    max_silence_s: float


class Stays(NamedTuple):
    first: Indices
    last: Indices
    """The fixes at which each starts and ends."""
    centers: Floats
    of_fix: Indices
    """The stay of each fix, or -1."""


def find_stays(fixes: Fixes, rule: StayRule) -> Stays:
    """In the order of the fixes. The cost is linear, times the fixes that it takes to leave the circle."""
    of_fix = _mark_stays(fixes.points, fixes.seconds, fixes.bounds, StayRule(*map(float, rule)))
    inside = np.flatnonzero(of_fix >= 0)
    sizes = np.bincount(of_fix[inside])
    ends = np.cumsum(sizes)
    sums = np.add.reduceat(fixes.points.take(inside, axis=0), ends - sizes)
    return Stays(inside[ends - sizes], inside[ends - 1], sums / sizes[:, None], of_fix)


def has_silence(fixes: Fixes, first: Indices, last: Indices) -> Mask:
    """For each stretch of fixes, whether some of it is inferred."""
    silences = np.concatenate([[0], np.cumsum(np.diff(fixes.seconds) > SILENCE_S)])
    return np.asarray(silences[last] > silences[first])


@kernel
def _mark_stays(points: Floats, seconds: Floats, bounds: Indices, rule: StayRule) -> Indices:
    of_fix = np.full(len(points), -1)
    number = 0
    for stream in range(len(bounds) - 1):
        begin, end = bounds[stream], bounds[stream + 1]
        anchor = begin
        while anchor < end:
            settled = _settled_at(points, seconds, anchor, begin, end, rule)
            if settled < 0:
                anchor += 1
                continue
            anchor = _mark_stay(points, seconds, anchor, settled, begin, end, rule, of_fix, number) + 1
            number += 1
    return of_fix


@kernel(inner=True)
def _is_broken(points: Floats, seconds: Floats, at: int, begin: int, end: int, rule: StayRule) -> bool:
    """Whether no stay can span the gap before a fix: it is too long, or both of its ends were passed at speed."""
    gap_s = seconds[at] - seconds[at - 1]
    if not gap_s <= rule.max_silence_s:
        return True
    if gap_s <= SILENCE_S or at - 2 < begin or at + 1 >= end:
        return False
    came_fast = distance(points, at - 2, at - 1) > _PASSING_M_S * (seconds[at - 1] - seconds[at - 2])
    return bool(came_fast and distance(points, at, at + 1) > _PASSING_M_S * (seconds[at + 1] - seconds[at]))


@kernel(inner=True)
def _settled_at(points: Floats, seconds: Floats, anchor: int, begin: int, end: int, rule: StayRule) -> int:
    """The fix by which the time near `anchor` is long enough, or -1."""
    for at in range(anchor + 1, end):
        if distance(points, anchor, at) >= rule.radius_m or _is_broken(points, seconds, at, begin, end, rule):
            break
        if seconds[at] - seconds[anchor] >= rule.min_stay_s:
            return at
    return -1


@kernel(inner=True)
def _may_stray(seconds: Floats, last: int, at: int, stray_s: float) -> bool:
    """Whether the fixes between `last` and `at` could be noise: they were brief, or one, close to a neighbour."""
    if at == last + 2:
        return bool(min(seconds[last + 1] - seconds[last], seconds[at] - seconds[last + 1]) <= stray_s)
    return bool(at == last + 1 or seconds[at] - seconds[last] <= stray_s)


@kernel(inner=True)
def _mark_stay(
    points: Floats,
    seconds: Floats,
    anchor: int,
    settled: int,
    begin: int,
    end: int,
    rule: StayRule,
    of_fix: Indices,
    number: int,
) -> int:
    """Marks the fixes of one stay, and gives the last."""
    x = y = z = 0.0
    size, last, stray_s = 0, anchor, min(rule.min_stay_s, _LONGEST_STRAY_S)
    for at in range(anchor, end):
        if at > settled:
            if _is_broken(points, seconds, at, begin, end, rule) or not _may_stray(seconds, last, at, stray_s):
                break
            if distance_to(points, at, x, y, z) >= rule.radius_m:
                continue
        size += 1
        x += (points[at, 0] - x) / size
        y += (points[at, 1] - y) / size
        z += (points[at, 2] - z) / size
        of_fix[at] = number
        last = at
    return last
