"""Lloyd's algorithm for many dimensions: matrix products, for the points that a bound does not excuse.

Each point keeps a margin by which its centre is the nearest. Moves of the centres use the margin up, and
only then is the point searched again (Hamerly, 2010).
"""

import numpy as np

from parvi.arrays import Floats, Indices, Labels
from parvi.kernels.jit import as_int, kernel
from parvi.kernels.ledger import PULL, enter, move, new_ledger, sort_centres
from parvi.kernels.lloyd import Advance, Fit, Lloyd
from parvi.kernels.points import Points
from parvi.kernels.products import prepare, search_block, serial_blas
from parvi.run import Run, spans


class DenseLloyd(Lloyd):
    def __init__(self, points: Points) -> None:
        self.radius = points.radius
        self._points = points

    @property
    def points(self) -> Points:
        return self._points

    def settle(self, start: Floats, run: Run, tolerance: float = 0.0, steps: int = 300) -> Fit:
        with serial_blas():
            return super().settle(start, run, tolerance, steps)

    def _begin(self, centres: Floats, ledger: Floats, run: Run) -> tuple[Labels, Advance]:
        vectors, weights, _ = self._points
        labels = np.full(len(vectors), -1, np.int32)
        margins = np.zeros(len(vectors))
        shifts = np.empty(len(centres))
        order = np.arange(len(centres), dtype=np.int32)

        def assign(stale: Indices) -> None:
            sort_centres(centres, order)
            targets = prepare(centres, order)

            def search(part: slice) -> Floats:
                changes = new_ledger(centres)
                for start in range(part.start, part.stop, targets.block):
                    rows = stale[start : min(start + targets.block, part.stop)]
                    nearest, margins[rows] = search_block(vectors, rows, targets)
                    _relabel(vectors, weights, rows, nearest, centres, changes, labels)
                return changes

            # A product does several operations in the time that a plain loop does one.
            parts = spans(len(stale), cost=(len(centres) + 64) * centres.shape[1] // 8)
            for changes in run.stream(search, parts):
                np.add(ledger, changes, out=ledger)
                run.pulse()

        def advance(steps: int, tolerance: float) -> tuple[int, float]:
            gain = move(centres, ledger, self.radius, shifts)
            if shifts.any():
                np.subtract(margins, (shifts + shifts.max())[labels], out=margins)
                assign((margins <= 0).nonzero()[0])
            return 1, gain

        assign(np.arange(len(vectors)))
        return labels, advance


@kernel(reorder=True)
def _relabel(
    vectors: Floats,
    weights: Floats,
    rows: Indices,
    nearest: Labels,
    centres: Floats,
    ledger: Floats,
    labels: Labels,
) -> None:
    """Move the rows whose nearest centre has changed."""
    for place in range(len(rows)):
        row = rows[place]
        if labels[row] == nearest[place]:
            continue
        for cluster, sign in ((labels[row], -1.0), (nearest[place], 1.0)):
            if cluster >= 0:
                mass = sign * weights[row]
                distance = 0.0
                for axis in range(vectors.shape[1]):
                    offset = vectors[row, axis] - centres[cluster, axis]
                    ledger[cluster, PULL + axis] += mass * offset
                    distance += offset * offset
                enter(ledger, as_int(cluster), mass, sign, mass * distance)
        labels[row] = nearest[place]
