"""How well two clusterings of the same data agree."""

import numpy as np

from parvi.arrays import Floats, Indices, Labels
from parvi.errors import ParviError
from parvi.run import Run


def centroid_index(a: Floats, b: Floats) -> int:
    """How many clusters are placed differently; 0 means the same arrangement (Fränti, Rezaei and Zhao, 2014).

    Each centroid is mapped to its nearest in the other solution, and those that receive none are counted,
    in the worse of the two directions.
    """
    from parvi.kernels.assign import assign

    return max(len(to) - len(np.unique(assign(source, to, Run()))) for source, to in ((a, b), (b, a)))


def adjusted_rand(a: Labels, b: Labels) -> float:
    """Agreement on pairs of points: 1 if identical, about 0 by chance (Hubert and Arabie, 1985)."""
    shared, _, _, sizes_a, sizes_b = _contingency(a, b)
    both, in_a, in_b = (int((counts * (counts - 1) // 2).sum()) for counts in (shared, sizes_a, sizes_b))
    pairs = len(a) * (len(a) - 1) // 2
    room = pairs * (in_a + in_b) - 2 * in_a * in_b
    return 2 * (pairs * both - in_a * in_b) / room if room else 1.0


def normalized_mutual_information(a: Labels, b: Labels) -> float:
    """Shared information over the mean of the two entropies, from 0 to 1 (Kvålseth, 1987)."""
    shared, _, _, sizes_a, sizes_b = _contingency(a, b)
    entropies = _entropy(sizes_a) + _entropy(sizes_b)
    return min(1.0, max(0.0, 2 - 2 * _entropy(shared) / entropies)) if entropies else 1.0


def pair_sets_index(a: Labels, b: Labels) -> float:
    """Overlap of optimally paired clusters, small and large alike, from 0 to 1 (Rezaei and Fränti, 2016)."""
    from scipy.optimize import linear_sum_assignment

    shared, rows, columns, sizes_a, sizes_b = _contingency(a, b)
    fewer, more = sorted((len(sizes_a), len(sizes_b)))
    if more == 1:
        return 1.0
    overlap = np.zeros((len(sizes_a), len(sizes_b)))
    overlap[rows, columns] = shared / np.maximum(sizes_a[rows], sizes_b[columns])
    paired = overlap[linear_sum_assignment(overlap, maximize=True)].sum()
    by_chance = np.minimum(np.sort(sizes_a)[-fewer:], np.sort(sizes_b)[-fewer:]).sum() / len(a)
    return max(0.0, float((paired - by_chance) / (more - by_chance)))


def _contingency(a: Labels, b: Labels) -> tuple[Indices, Indices, Indices, Indices, Indices]:
    """The cells of the table that are not empty, their rows and columns, and the row and column totals."""
    if np.ndim(a) != 1 or np.shape(a) != np.shape(b) or not len(a):
        raise ParviError(
            f"labels: both must list the same points, but their shapes are {np.shape(a)} and {np.shape(b)}. "
            "Give one label for each point in both."
        )
    _, rows, sizes_a = np.unique(a, return_inverse=True, return_counts=True)
    _, columns, sizes_b = np.unique(b, return_inverse=True, return_counts=True)
    cells, shared = np.unique(rows * len(sizes_b) + columns, return_counts=True)
    return shared, cells // len(sizes_b), cells % len(sizes_b), sizes_a, sizes_b


def _entropy(counts: Indices) -> float:
    shares = counts / counts.sum()
    return float(-(shares * np.log(shares)).sum())
