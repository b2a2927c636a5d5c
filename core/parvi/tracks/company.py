"""Whether tracks that overlap in time were in the same places then."""

from typing import NamedTuple

import numpy as np

from parvi.arrays import Floats, Indices, Mask
from parvi.kernels.jit import kernel
from parvi.kernels.search import first_from
from parvi.tracks.geometry import between, distance, distance_to

OVERLAP_S = 60.0
"""Tracks of one logger may share their ends."""
_FAR_M = 300.0
_LONGEST_GAP_S = 2 * 3600.0
"""Within a longer silence a track could have been anywhere."""
_SUSTAINED_FIXES = 3
_SHARE_APART = 0.03
"""Low, since the vans of one depot and the people of one home spend most of their time together."""
_MOST_PAIRS, _FEWEST_NEIGHBOURS = 2_000_000, 16
"""In a crowd each track meets only those that started last before it, so that the cost stays linear."""


class Company(NamedTuple):
    """Pairs of tracks, as (N, 2)."""

    apart: Indices
    together: Indices
    """Together for at least half of the shorter one, which a chance meeting is not."""


def company(points: Floats, seconds: Floats, bounds: Indices, person: Indices) -> Company:
    """Each track lies between two of `bounds`, in order of time. Tracks come by `person`, and then by their start."""
    pairs, is_apart = _pairs(points, seconds, bounds, person, max(_FEWEST_NEIGHBOURS, _MOST_PAIRS // len(person)))
    near = pairs[~is_apart]
    starts, ends = seconds[bounds[:-1]][near], seconds[bounds[1:] - 1][near]
    is_long = ends.min(axis=1) - starts.max(axis=1) >= (ends - starts).min(axis=1) / 2
    return Company(pairs[is_apart], near[is_long])


@kernel
def _pairs(points: Floats, seconds: Floats, bounds: Indices, person: Indices, neighbours: int) -> tuple[Indices, Mask]:
    """The pairs that can be compared, and whether each was apart."""
    tracks = len(person)
    pairs = np.empty((tracks * min(tracks, neighbours), 2), np.int64)
    is_apart = np.empty(len(pairs), np.bool_)
    running = np.empty(neighbours + 1, np.int64)
    found = size = 0
    for track in range(tracks):
        kept = 0
        for at in range(max(0, size - neighbours), size):
            other = running[at]
            if person[other] != person[track] or seconds[bounds[other + 1] - 1] <= seconds[bounds[track]] + OVERLAP_S:
                continue
            running[kept] = other
            kept += 1
            compared, far, sustained = _compare(points, seconds, bounds, track, other)
            compared_back, far_back, sustained_back = _compare(points, seconds, bounds, other, track)
            total = compared + compared_back
            if total:
                pairs[found, 0], pairs[found, 1] = other, track
                is_apart[found] = far + far_back > total / 2 or sustained + sustained_back > _SHARE_APART * total
                found += 1
        running[kept] = track
        size = kept + 1
    return pairs[:found], is_apart[:found]


@kernel(inner=True)
def _compare(points: Floats, seconds: Floats, bounds: Indices, track: int, other: int) -> tuple[int, int, int]:
    """Of a track's fixes: how many the other's place is known for, are far from it, and are so too long for noise."""
    begin, end = bounds[other], bounds[other + 1]
    after = first_from(seconds[:end], begin, seconds[bounds[track]])
    compared = far = sustained = last_near = 0
    for at in range(first_from(seconds[: bounds[track + 1]], bounds[track], seconds[begin]), bounds[track + 1]):
        while after < end and seconds[after] < seconds[at]:
            after += 1
        if after == end:
            break
        before = after if seconds[after] == seconds[at] else after - 1
        gap_s = seconds[after] - seconds[before]
        if gap_s > _LONGEST_GAP_S:
            continue
        x, y, z = between(points, before, after, (seconds[at] - seconds[before]) / gap_s if gap_s else 0.0)
        # The way between two fixes is neither straight nor steady, so the longer it is, the less it tells.
        is_far = distance_to(points, at, x, y, z) > _FAR_M + distance(points, before, after)
        compared += 1
        if not is_far:
            last_near = compared
            continue
        far += 1
        if compared - last_near >= _SUSTAINED_FIXES:
            sustained += 1
    return compared, far, sustained
