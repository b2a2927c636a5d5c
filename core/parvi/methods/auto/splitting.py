"""How each cluster would best be cut in two, and what that would gain."""

from typing import NamedTuple

import numpy as np

from parvi.arrays import Floats, Indices
from parvi.kernels.distance import squared_distance
from parvi.kernels.grouping import group
from parvi.kernels.jit import kernel
from parvi.kernels.ledger import MASS
from parvi.kernels.lloyd import Fit
from parvi.kernels.points import Points
from parvi.run import Run, spans

_CUTS = 4
"""One cut takes off the far end of a cluster. The others start through its centre and improve by 2-means."""


class Halves(NamedTuple):
    centres: Floats
    """(M, 2, d)."""
    masses: Floats
    """(M, 2)."""
    gains: Floats
    """The fall in SSE from each split; 0 where the cluster cannot be split."""

    def apply(self, fit: Fit, chosen: Indices) -> tuple[Floats, Floats]:
        """The centres and masses of `fit` after splitting the chosen clusters."""
        centres = np.concatenate((fit.centres, self.centres[chosen, 1]))
        masses = np.concatenate((fit.ledger[:, MASS], self.masses[chosen, 1]))
        centres[chosen] = self.centres[chosen, 0]
        masses[chosen] = self.masses[chosen, 0]
        return centres, masses


def bisect(points: Points, fit: Fit, run: Run) -> Halves:
    """Try cuts across the line from each centre to its furthest member. It takes O(N d) time."""
    m, dimensions = fit.centres.shape
    halves = Halves(np.empty((m, 2, dimensions)), np.empty((m, 2)), np.zeros(m))
    members, bounds = group(fit.labels, m)

    def cut(part: slice) -> None:
        work = np.empty((3, dimensions)), np.empty(2)
        _bisect(points.vectors, points.weights, members, bounds, fit.centres, part.start, part.stop, *work, halves)

    for _ in run.stream(cut, spans(m, cost=4 * _CUTS * points.vectors.size // m)):
        run.pulse()
    return halves


@kernel(reorder=True)
def _bisect(
    vectors: Floats,
    weights: Floats,
    members: Indices,
    bounds: Indices,
    centres: Floats,
    first: int,
    last: int,
    work: Floats,
    masses: Floats,
    halves: Halves,
) -> None:
    """Rows 0 and 1 of `work` hold each side's mean, as an offset from the centre; row 2 the cut's normal."""
    axes = range(centres.shape[1])
    for cluster in range(first, last):
        places = range(bounds[cluster], bounds[cluster + 1])
        reach = 0.0
        farthest = members[bounds[cluster]]
        for place in places:
            distance = squared_distance(vectors, members[place], centres, cluster)
            if distance > reach:
                reach = distance
                farthest = members[place]
        for axis in axes:
            work[2, axis] = vectors[farthest, axis] - centres[cluster, axis]
        threshold = reach / 2
        for attempt in range(_CUTS):
            for side in range(2):
                masses[side] = 0.0
                for axis in axes:
                    work[side, axis] = 0.0
            for place in places:
                row = members[place]
                along = 0.0
                for axis in axes:
                    along += (vectors[row, axis] - centres[cluster, axis]) * work[2, axis]
                side = int(along > threshold)
                weight = weights[row]
                masses[side] += weight
                for axis in axes:
                    work[side, axis] += weight * (vectors[row, axis] - centres[cluster, axis])
            if masses[0] == 0 or masses[1] == 0:
                break
            separation = 0.0
            threshold = 0.0
            for axis in axes:
                work[0, axis] /= masses[0]
                work[1, axis] /= masses[1]
                between = work[1, axis] - work[0, axis]
                separation += between * between
                if attempt > 0:
                    work[2, axis] = between
                    threshold += between * (work[0, axis] + work[1, axis]) / 2
            gain = separation * masses[0] * (masses[1] / (masses[0] + masses[1]))
            if gain > halves.gains[cluster]:
                halves.gains[cluster] = gain
                for side in range(2):
                    halves.masses[cluster, side] = masses[side]
                    for axis in axes:
                        halves.centres[cluster, side, axis] = centres[cluster, axis] + work[side, axis]
