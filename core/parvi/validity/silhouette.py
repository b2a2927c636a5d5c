"""The silhouette (Rousseeuw, 1987), for several clusterings of the same few points."""

import numpy as np

from parvi.arrays import Floats, Labels
from parvi.kernels.distance import squared_distance
from parvi.kernels.jit import kernel, read_only


class Silhouette:
    """Holds all distances between the points, so it takes O(N²) memory, and as much time for each score."""

    def __init__(self, vectors: Floats) -> None:
        self._distances = np.zeros((len(vectors), len(vectors)))
        _measure_all(read_only(vectors, np.float64), np.array(vectors, np.float64, order="C"), self._distances)

    def score(self, labels: Labels) -> float:
        """From -1 to 1: how much nearer points are to their own cluster than to the next. Loners score 0."""
        _, clusters, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        if len(sizes) < 2:
            return 0.0
        totals = np.zeros((len(sizes), len(labels)))
        _sum_by_cluster(self._distances, clusters.astype(np.int32), totals)
        own = (clusters, np.arange(len(labels)))
        within = totals[own] / np.maximum(sizes[clusters] - 1, 1)
        totals[own] = np.inf
        between = (totals / sizes[:, None]).min(axis=0)
        scale = np.maximum(within, between)
        scored = (sizes[clusters] > 1) & (scale > 0)
        return float(((between - within)[scored] / scale[scored]).sum() / len(labels))


@kernel
def _measure_all(these: Floats, those: Floats, distances: Floats) -> None:
    for this in range(len(these)):
        for that in range(this):
            distance = np.sqrt(squared_distance(these, this, those, that))
            distances[this, that] = distance
            distances[that, this] = distance


@kernel
def _sum_by_cluster(distances: Floats, labels: Labels, totals: Floats) -> None:
    for member in range(len(labels)):
        cluster = labels[member]
        for point in range(len(labels)):
            totals[cluster, point] += distances[member, point]
