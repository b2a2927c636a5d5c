"""The running sums of each cluster, and the step of Lloyd's algorithm that moves the centres.

A ledger has a row for each cluster. Only a point that changes cluster changes it. Its sums are taken
about the cluster's centre, so their precision does not depend on where the origin is.
"""

import numpy as np

from parvi.arrays import Floats, Labels
from parvi.kernels.jit import kernel

MASS = 0
"""The members' total weight."""
COUNT = 1
"""Their number, which unlike the mass returns to exactly 0."""
ERROR = 2
"""Their SSE."""
CHANGES = 3
"""How often members came or went since the centre last moved."""
PULL = 4
"""From here on, for each axis, the weighted sum of the members' offsets from the centre."""


def new_ledger(centres: Floats) -> Floats:
    return np.zeros((len(centres), PULL + centres.shape[1]))


@kernel(inner=True)
def enter(ledger: Floats, cluster: int, mass: float, count: float, error: float) -> None:
    """Book members that arrive, or with negative amounts, members that leave. The caller books the pull."""
    ledger[cluster, MASS] += mass
    ledger[cluster, COUNT] += count
    ledger[cluster, ERROR] += error
    ledger[cluster, CHANGES] += 1


@kernel(inner=True)
def _stretch(squared_norm: float, radius: float) -> float:
    """The factor that takes a point to the sphere. A point that is on it, up to rounding, stays exact."""
    norm = np.sqrt(squared_norm)
    return 1.0 if radius == 0 or abs(norm - radius) <= 1e-15 * radius else radius / norm


@kernel
def project(centres: Floats, radius: float) -> None:
    """Put each centre on the sphere. From the very middle any direction is as good as another."""
    for cluster in range(len(centres)):
        squared_norm = 0.0
        for axis in range(centres.shape[1]):
            squared_norm += centres[cluster, axis] * centres[cluster, axis]
        if squared_norm == 0:
            centres[cluster, 0] = radius
            continue
        stretch = _stretch(squared_norm, radius)
        for axis in range(centres.shape[1]):
            centres[cluster, axis] *= stretch


@kernel
def move(centres: Floats, ledger: Floats, radius: float, shifts: Floats) -> float:
    """Move the centres whose members changed to their means, and note how far each went.

    Returns the share of the SSE that this removed.
    """
    gain = 0.0
    sse = 0.0
    for cluster in range(len(centres)):
        sse += ledger[cluster, ERROR]
        shifts[cluster] = 0.0
        mass = ledger[cluster, MASS]
        if ledger[cluster, CHANGES] == 0 or ledger[cluster, COUNT] == 0 or mass <= 0:
            continue
        ledger[cluster, CHANGES] = 0
        squared_norm = 0.0
        for axis in range(centres.shape[1] if radius > 0 else 0):
            mean = centres[cluster, axis] + ledger[cluster, PULL + axis] / mass
            squared_norm += mean * mean
        if radius > 0 and squared_norm == 0:
            continue
        stretch = _stretch(squared_norm, radius)
        squared_shift = 0.0
        saved = 0.0
        for axis in range(centres.shape[1]):
            pull = ledger[cluster, PULL + axis]
            target = (centres[cluster, axis] + pull / mass) * stretch
            shift = target - centres[cluster, axis]
            centres[cluster, axis] = target
            ledger[cluster, PULL + axis] = pull - mass * shift
            saved += shift * (2 * pull - mass * shift)
            squared_shift += shift * shift
        ledger[cluster, ERROR] -= saved
        shifts[cluster] = np.sqrt(squared_shift)
        gain += saved
    return gain / sse if sse > 0 else 0.0


@kernel
def sort_centres(centres: Floats, order: Labels) -> None:
    """Sort the indices in `order` by their centres' coordinates, first axis first (Shell's method).

    This is the canonical numbering. Ties between centres are broken in this order throughout, so
    numbering the clusters at the end moves no point.
    """
    gap = len(order)
    while gap > 1:
        gap = (gap + 1) // 3
        for place in range(gap, len(order)):
            centre = order[place]
            while place >= gap:
                other = order[place - gap]
                axis = 0
                while axis < centres.shape[1] - 1 and centres[centre, axis] == centres[other, axis]:
                    axis += 1
                if centres[centre, axis] >= centres[other, axis]:
                    break
                order[place] = other
                place -= gap
            order[place] = centre
