"""Squared Euclidean distances, always from differences, which stay exact far from the origin."""

from typing import NamedTuple

import numpy as np

from parvi.arrays import Floats, Labels
from parvi.kernels.jit import kernel

FEW_DIMENSIONS = 8
"""Up to here points are searched column by column, and boxes prune well. Beyond, matrix products win."""

TILE = 256
"""Points searched at a time, so that they stay in the first cache level."""

LANES = 8
"""Columns have this many spare places at the end, so that a tile can be rounded up to whole vectors."""


class Tile(NamedTuple):
    """Working space and outcome of `search_tile`."""

    nearest: Labels
    least: Floats
    partial: Floats


def new_tile() -> Tile:
    return Tile(np.empty(TILE, np.int32), np.empty(TILE), np.empty(TILE))


@kernel(inner=True, reorder=True)
def squared_distance(these: Floats, this: int, those: Floats, that: int) -> float:
    """Between a row of `these` and a row of `those`."""
    total = 0.0
    for axis in range(these.shape[1]):
        difference = these[this, axis] - those[that, axis]
        total += difference * difference
    return total


@kernel(inner=True)
def search_tile(columns: Floats, start: int, size: int, centres: Floats, candidates: Labels, tile: Tile) -> None:
    """Find the nearest candidate for `size` points of `columns` (d, N). The earlier candidate wins a tie.

    The loops run across points and have no branch that depends on one, so they vectorise.
    """
    nearest, least, partial = tile
    dimensions = len(columns)
    # Knowing that no index is negative, the compiler drops its check for wrapping around.
    start = max(start, 0)
    size = (size + LANES - 1) & -LANES
    for point in range(size):
        least[point] = np.inf
        nearest[point] = candidates[0]
    for centre in candidates:
        if dimensions == 2:
            x = centres[centre, 0]
            y = centres[centre, 1]
            for point in range(size):
                across = columns[0, start + point] - x
                up = columns[1, start + point] - y
                _keep_nearer(nearest, least, point, centre, across * across + up * up)
            continue
        last = dimensions - 1
        for axis in range(last):
            position = centres[centre, axis]
            for point in range(size):
                difference = columns[axis, start + point] - position
                partial[point] = difference * difference + (partial[point] if axis > 0 else 0.0)
        position = centres[centre, last]
        for point in range(size):
            difference = columns[last, start + point] - position
            distance = difference * difference + (partial[point] if last > 0 else 0.0)
            _keep_nearer(nearest, least, point, centre, distance)


@kernel(inner=True)
def _keep_nearer(nearest: Labels, least: Floats, point: int, centre: int, distance: float) -> None:
    so_far = least[point]
    holder = nearest[point]
    nearest[point] = centre if distance < so_far else holder
    least[point] = distance if distance < so_far else so_far
