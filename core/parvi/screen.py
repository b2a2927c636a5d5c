"""Outlier scores: how far each item lies from the crowd, whatever the clusters are.

The score is the distance to the k-th nearest of a fixed sample (after Sugiyama and Borgwardt, 2013), in units
of what is usual. A distance to the nearest centroid would not do, since a far outlier gets one of its own.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl

from parvi.arrays import Floats
from parvi.run import Run
from parvi.spaces.base import Fit

_SAMPLE = 512
_BLOCK = 16_384


@dataclass(frozen=True)
class Screen:
    fit: Fit
    """Scales in a way that outliers do not bend."""
    sample: Floats
    usual: float = 1.0
    threshold: float = float("inf")
    """Rows that score above it are set aside."""

    @classmethod
    def of(cls, fit: Fit, rows: pl.DataFrame) -> Self:
        drawn = rows[np.random.default_rng(0).choice(len(rows), min(len(rows), _SAMPLE), replace=False)]
        screen = cls(fit, fit.items(drawn).vectors)
        distances = screen.scores(drawn)
        return replace(screen, usual=float(np.median(distances) or distances.mean() or 1.0))

    def scores(self, rows: pl.DataFrame) -> Floats:
        """About 1 for an ordinary row. A group of under 2% of the rows cannot vouch for itself."""
        from parvi.kernels.neighbours import kth_distances

        vectors, by_column = self.fit.items(rows).vectors, self.sample.T.copy()
        k = min(len(self.sample), max(4, len(self.sample) // 50 + 1))
        distances = np.empty(len(vectors))
        blocks = [slice(start, start + _BLOCK) for start in range(0, len(vectors), _BLOCK)]
        Run().map(lambda block: kth_distances(vectors[block], by_column, k, distances[block]), blocks)
        return distances / self.usual

    def setting_aside(self, share: float, scores: Floats) -> Self:
        """The same screen, with the threshold that the worst `share` of these scores exceed."""
        kept = max(1, len(scores) - max(1, round(share * len(scores))))
        return replace(self, threshold=float(np.partition(scores, kept - 1)[kept - 1]))
