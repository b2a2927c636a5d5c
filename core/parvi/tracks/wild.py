"""Fixes that nobody could have travelled to."""

import numpy as np

from parvi.arrays import Floats, Indices, Mask
from parvi.kernels.jit import kernel
from parvi.tracks.geometry import distance

_LEAST_JUMP_M = 200.0
_LEAST_JUMP_AT_AN_END_M = 2000.0
_LONGEST_RUN = 5
_FASTEST_M_S = 340.0
_FASTEST_DETOUR_M_S = 50.0
"""Aircraft and trains go faster, but not out and straight back between a few fixes."""


@kernel
def wild_fixes(points: Floats, seconds: Floats, bounds: Indices) -> Mask:
    """Short runs of fixes that jump away and back too fast. Each stream lies between two of `bounds`."""
    is_wild = np.zeros(len(points), np.bool_)
    for stream in range(len(bounds) - 1):
        first, last = bounds[stream], bounds[stream + 1] - 1
        if last - first < 2:
            continue
        is_wild[first] = _is_wild_end(points, seconds, first, first + 1, first + 2)
        is_wild[last] = _is_wild_end(points, seconds, last, last - 1, last - 2)
        good = first
        while good < last:
            following = _next_good(points, seconds, good, last)
            for at in range(good + 1, following):
                is_wild[at] = True
            good = following
    return is_wild


@kernel(inner=True)
def _is_wild_end(points: Floats, seconds: Floats, end: int, second: int, third: int) -> bool:
    jump = distance(points, end, second)
    reach = max(_LEAST_JUMP_AT_AN_END_M, _FASTEST_M_S * abs(seconds[second] - seconds[end]))
    return bool(jump > reach and distance(points, second, third) < jump / 10 and distance(points, end, third) > reach)


@kernel(inner=True)
def _next_good(points: Floats, seconds: Floats, good: int, last: int) -> int:
    out = distance(points, good, good + 1)
    if out < _LEAST_JUMP_M:
        return good + 1
    for again in range(good + 2, min(good + 1 + _LONGEST_RUN, last) + 1):
        back = distance(points, again - 1, again)
        if distance(points, good, again) < min(out, back) / 2:
            out_s, back_s = seconds[good + 1] - seconds[good], seconds[again] - seconds[again - 1]
            is_too_fast = out + back > _FASTEST_DETOUR_M_S * (out_s + back_s)
            return again if is_too_fast or out > _FASTEST_M_S * out_s or back > _FASTEST_M_S * back_s else good + 1
    return good + 1
