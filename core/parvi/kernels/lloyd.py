"""Lloyd's algorithm (1957): what is common to its forms for few and for many dimensions."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from parvi.arrays import Floats, Labels
from parvi.kernels.assign import squared_errors
from parvi.kernels.ledger import COUNT, ERROR, MASS, new_ledger, project, sort_centres
from parvi.kernels.points import Points, require_finite
from parvi.kernels.seeding import add_farthest
from parvi.run import Run
from parvi.solution import Centroids

_TRUSTED_FALL = 1e-4
"""Once the SSE falls below this share of its start, rounding in the running sums could show."""

Advance = Callable[[int, float], tuple[int, float]]
"""Takes from one step up to the given number, stopping at one that gains no more than the given share of
the SSE. Returns the steps taken and the last gain."""


class Fit(NamedTuple):
    """Centres, with every point assigned to its nearest and no cluster empty."""

    centres: Floats
    ledger: Floats
    labels: Labels
    """In the order of `Lloyd.points`."""
    sse: float

    @property
    def m(self) -> int:
        return len(self.centres)

    def solution(self) -> Centroids:
        order = np.arange(self.m, dtype=np.int32)
        sort_centres(self.centres, order)
        return Centroids(self.centres[order], self.sse)


class Lloyd(ABC):
    """Runs k-means on fixed points from any centres. Threads may share one."""

    radius: float

    @property
    @abstractmethod
    def points(self) -> Points:
        """The points, in the order that labels refer to."""

    @abstractmethod
    def _begin(self, centres: Floats, ledger: Floats, run: Run) -> tuple[Labels, Advance]:
        """Assign every point and book it in the empty ledger. Advancing updates all three arrays."""

    def settle(self, start: Floats, run: Run, tolerance: float = 0.0, steps: int = 300) -> Fit:
        """Move and assign in turn, until a move gains no more than `tolerance` of the SSE or `steps` are done.

        A cluster that ends up empty starts again at the point furthest from its centre. If every point
        already has a centre on it, the fit has fewer clusters than `start`.
        """
        centres = np.array(start, np.float64, order="C")
        left = steps
        most_filled = 0
        least_sse = np.inf
        while True:
            if self.radius:
                project(centres, self.radius)
            ledger = new_ledger(centres)
            labels, advance = self._begin(centres, ledger, run)
            first_sse = sse = float(ledger[:, ERROR].sum())
            require_finite(sse)
            gain = np.inf
            while left > 0 and gain > tolerance and sse > first_sse * _TRUSTED_FALL:
                run.report(1 - left / steps, "Moving the centres")
                taken, gain = advance(left, tolerance)
                left -= taken
                sse = float(ledger[:, ERROR].sum())
            if sse < first_sse * _TRUSTED_FALL:
                continue
            filled = ledger[:, COUNT] > 0
            if filled.all():
                # Among very unequal weights, rounding can cancel a mass. Booking afresh restores it.
                if ledger[:, MASS].min() > 0:
                    return Fit(centres, ledger, labels, sse)
            elif filled.sum() > most_filled or sse < least_sse:
                most_filled = max(most_filled, int(filled.sum()))
                least_sse = min(least_sse, sse)
                errors = squared_errors(self.points.vectors, centres, labels)
                centres = add_farthest(self.points, centres[filled], errors, len(centres), run.muted())
            else:
                # Refilling got nowhere, as when points differ only by how rounding leaves them off the sphere.
                centres = centres[filled]
