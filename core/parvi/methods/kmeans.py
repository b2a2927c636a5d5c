"""Plain k-means."""

from collections.abc import Sequence
from typing import ClassVar, Literal, Self

import numpy as np
from pydantic import ConfigDict, Field, model_validator

from parvi.arrays import Floats
from parvi.errors import ParviError
from parvi.items import Items
from parvi.methods.base import Method
from parvi.run import Run
from parvi.solution import Centroids


class KMeans(Method):
    """The classic algorithm: assign each point to its nearest centre, move each centre to the mean of its
    points, and repeat. The outcome depends on the start, and often misses some clusters.

    Lloyd (1957) and Forgy (1965). Its accelerations are exact: they skip work but change no step. A step
    takes O(N M d) time at most.
    """

    model_config = ConfigDict(title="K-means")
    minimises_sse: ClassVar[bool] = True

    name: Literal["kmeans"] = "kmeans"

    start: Literal["kmeans++", "random", "maxmin"] = Field("kmeans++", title="Start")
    """How the first centres are picked from the points: `kmeans++` favours points far from those already
    picked, `random` takes any, and `maxmin` always takes the furthest."""

    repeats: int = Field(1, ge=1, le=1000, title="Repeats")
    """How many starts to try. The one that ends with the least error is kept."""

    max_iterations: int = Field(300, ge=1, le=100_000, title="Iteration limit")
    """Stop after this many moves of the centres, even if points are still changing cluster."""

    centers: list[list[float]] | None = Field(None, min_length=1, title="Starting centres")
    """Your own first centres, used in place of `start`: one list of coordinates for each cluster, in the
    units that are clustered (so after any scaling). The number of clusters must be their number."""

    @model_validator(mode="after")
    def _one_run_from_given_centres(self) -> Self:
        if self.centers is not None and self.repeats > 1:
            raise ValueError(
                f"method.repeats: it must be 1 when centers are given, since every run would be the same, "
                f"but it is {self.repeats}. Remove one of the two."
            )
        return self

    def solve(self, items: Items, counts: range, run: Run) -> Sequence[Centroids]:
        from parvi.kernels import seeding
        from parvi.kernels.dense_lloyd import DenseLloyd
        from parvi.kernels.distance import FEW_DIMENSIONS
        from parvi.kernels.merging import merge
        from parvi.kernels.points import Points
        from parvi.kernels.tree_lloyd import TreeLloyd, fine_cells

        given = self._given_centres(items, counts)
        points = Points.from_items(items)
        few = points.vectors.shape[1] <= FEW_DIMENSIONS
        lloyd = TreeLloyd(points, [fine_cells(points)], run.between(0, 0.1)) if few else DenseLloyd(points)
        pick = {
            "kmeans++": seeding.kmeans_plus_plus,
            "random": seeding.random_points,
            "maxmin": seeding.maxmin,
        }

        def settle(start: Floats, run: Run) -> Centroids:
            return lloyd.settle(start, run, steps=self.max_iterations).solution()

        best: dict[int, Centroids] = {}
        for repeat in range(self.repeats):
            turn = run.between(0.1, 1).between(repeat / self.repeats, (repeat + 1) / self.repeats)
            # Centres are picked one by one, so the start for the largest M holds the starts for all others.
            start = given
            if start is None:
                start = pick[self.start](points, counts[-1], run.random(repeat), turn.between(0, 0.2))
            starts = [start[:m] for m in range(counts.start, min(counts.stop, len(start) + 1), counts.step)]
            for solution in turn.between(0.2, 1).each(settle, starts or [start], "Moving the centres"):
                if solution.m not in best or solution.sse < best[solution.m].sse:
                    best[solution.m] = solution
        # One start that got stuck would put a false bend in the curve, and so a wrong M.
        for m in (m for m in sorted(best, reverse=True) if m - 1 in best):
            masses = np.bincount(best[m].labels(items, run.muted()), items.weights, m).astype(np.float64)
            merged, added = merge(best[m].centroids, masses, m - 1)
            if best[m].sse + added < best[m - 1].sse and (again := settle(merged, run.between(1, 1))).m == m - 1:
                best[m - 1] = min(again, best[m - 1], key=lambda solution: solution.sse)
            run.report(1, "Comparing neighbouring values of M")
        return [best[m] for m in sorted(best)]

    def _given_centres(self, items: Items, counts: range) -> Floats | None:
        if self.centers is None:
            return None
        dimensions = items.vectors.shape[1]
        for centre in self.centers:
            if len(centre) != dimensions:
                raise ParviError(
                    f"method.centers: each centre needs {dimensions} coordinates, as the points have, but one "
                    f"has {len(centre)}. Give a value for each clustered column."
                )
        m = len(self.centers)
        if counts != range(m, m + 1):
            asked = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
            raise ParviError(
                f"m: it must be the number of centres in method.centers, but it is {asked}. "
                f"Set m to {m}, or remove the centres."
            )
        return np.array(self.centers)
