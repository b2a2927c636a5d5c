"""The members of each cluster."""

import numpy as np

from parvi.arrays import Indices, Labels
from parvi.kernels.jit import kernel, read_only


def group(labels: Labels, m: int) -> tuple[Indices, Indices]:
    """Row numbers sorted by label, and bounds such that cluster k has `rows[bounds[k]:bounds[k + 1]]`."""
    rows = np.empty(len(labels), np.int64)
    bounds = np.zeros(m + 2, np.int64)
    _counting_sort(read_only(labels, np.int32), rows, bounds)
    return rows, bounds[:-1]


@kernel
def _counting_sort(labels: Labels, rows: Indices, bounds: Indices) -> None:
    # Counted two places on, a cluster's start ends up one place on, and filling it turns that into its stop.
    for label in labels:
        bounds[label + 2] += 1
    for place in range(1, len(bounds)):
        bounds[place] += bounds[place - 1]
    for row in range(len(labels)):
        rows[bounds[labels[row] + 1]] = row
        bounds[labels[row] + 1] += 1
