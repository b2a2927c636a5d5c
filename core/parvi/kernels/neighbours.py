"""Distances to near neighbours."""

import numpy as np

from parvi.arrays import Floats
from parvi.kernels.jit import kernel


@kernel
def kth_distances(vectors: Floats, sample_by_column: Floats, k: int, out: Floats) -> None:
    """For each of (N, d) vectors, the distance to its k-th nearest among a (d, S) sample. O(N S d)."""
    squares = np.empty(sample_by_column.shape[1])
    nearest = np.empty(k)
    for point in range(len(vectors)):
        squares.fill(0.0)
        for axis in range(vectors.shape[1]):
            coordinate = vectors[point, axis]
            for other in range(len(squares)):
                difference = coordinate - sample_by_column[axis, other]
                squares[other] += difference * difference
        nearest.fill(np.inf)
        for square in squares:
            if square < nearest[k - 1]:
                place = k - 1
                while place > 0 and nearest[place - 1] > square:
                    nearest[place] = nearest[place - 1]
                    place -= 1
                nearest[place] = square
        out[point] = np.sqrt(nearest[k - 1])
