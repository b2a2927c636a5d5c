"""Items in the one form that kernels take."""

from typing import NamedTuple

import numpy as np

from parvi.arrays import Floats, Indices
from parvi.errors import ParviError
from parvi.items import Items
from parvi.kernels.jit import read_only


class Points(NamedTuple):
    """Read-only points, all of positive weight. `radius` is that of their sphere, or 0 if there is none."""

    vectors: Floats
    weights: Floats
    radius: float

    @classmethod
    def of(cls, vectors: Floats, weights: Floats | Indices, radius: float) -> "Points":
        return cls(read_only(vectors, np.float64), read_only(weights, np.float64), radius)

    @classmethod
    def from_items(cls, items: Items) -> "Points":
        """The items that weigh anything. The others have no say in where centres go."""
        radius = float(items.radius or 0)
        if items.weights is None:
            return cls.of(items.vectors, np.ones(len(items)), radius)
        if items.weights.all():
            return cls.of(items.vectors, items.weights, radius)
        kept = items.weights > 0
        return cls.of(items.vectors[kept], items.weights[kept], radius)


def draw(weights: Floats, count: int, random: np.random.Generator) -> Indices:
    """`count` rising row numbers, one from each equal share of the weight, as if rows were repeated."""
    cumulative = np.cumsum(weights)
    marks = (np.arange(count) + random.random(count)) * (cumulative[-1] / count)
    rows: Indices = cumulative[:-1].searchsorted(marks, side="right")
    return rows


def require_finite(sse: float) -> None:
    if not sse < 1e300:
        raise ParviError(
            "points: their weighted squared distances must sum to less than 1e300, but the values or the "
            "weights are too large for that. Divide them by a constant, or standardise the columns."
        )
