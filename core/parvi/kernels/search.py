"""Searching sorted keys from within a kernel."""

from parvi.arrays import Floats, Indices
from parvi.kernels.jit import kernel


@kernel(inner=True)
def first_from(keys: Indices | Floats, low: int, wanted: float) -> int:
    """The first place from `low` on whose key is at least `wanted`. It is usually near, so the steps start small."""
    step = 1
    while low + step < len(keys) and keys[low + step] < wanted:
        low += step
        step *= 2
    high = min(low + step, len(keys))
    while low < high:
        middle = (low + high) // 2
        if keys[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low
