"""Results: a sweep, seen at one of its values of M."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from numpy.typing import ArrayLike

from parvi.arrays import Floats, Labels
from parvi.errors import ParviError
from parvi.findings import Sweep
from parvi.items import Items
from parvi.points import as_vectors
from parvi.run import Run
from parvi.solution import Solution
from parvi.summary import CurvePoint, Verdict


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """Every M of the range. The attributes describe the recommended M, or the one given to `at`."""

    sweep: Sweep
    items: Items
    run: Run
    m: int

    def __repr__(self) -> str:
        return f"<Result at M={self.m}. Recommended: {self.sweep.findings.headline}>"

    def at(self, m: int) -> Self:
        """The same result at another M of the range."""
        if m not in self.sweep.solutions:
            low, high = min(self.sweep.solutions), max(self.sweep.solutions)
            computed = f"only {low} was" if low == high else f"{low} to {high} were"
            raise ParviError(f"m: {m} was not computed; {computed}. Choose among those, or cluster again.")
        return self if m == self.m else replace(self, m=int(m))

    @property
    def solution(self) -> Solution:
        return self.sweep.solutions[self.m]

    @property
    def recommended_m(self) -> int:
        return self.sweep.findings.recommended_m

    @property
    def verdict(self) -> Verdict | None:
        """`clear`, `plausible` or `none`, of the recommended M. None if one M was asked for."""
        return self.sweep.findings.verdict

    @property
    def alternatives(self) -> list[int]:
        """Other values of M that the data supports, the best first."""
        return self.sweep.findings.alternatives

    @property
    def curve(self) -> list[CurvePoint]:
        return self.sweep.findings.curve

    @property
    def notes(self) -> list[str]:
        return self.sweep.findings.notes

    @property
    def sse(self) -> float | None:
        """The weighted sum of squared distances from the points to their centroids."""
        return self.solution.sse

    @property
    def centroids(self) -> Floats | None:
        """(M, d), in the units of the points."""
        return None if self.solution.centroids is None else self.solution.centroids.copy()

    @cached_property
    def item_labels(self) -> Labels:
        return self.solution.labels(self.items, self.run)

    @property
    def labels(self) -> Labels:
        """(N,): each point's cluster, from 0."""
        return self.item_labels

    def predict(self, points: ArrayLike) -> Labels:
        """The cluster of each new point."""
        vectors, width = as_vectors(points), self.items.vectors.shape[1]
        if vectors.shape[1] != width:
            raise ParviError(f"points: the clusters have {width} columns, but the shape given is {vectors.shape}.")
        return self.solution.assign(vectors, self.run)
