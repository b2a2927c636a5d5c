"""The points on which clusters are judged."""

import numpy as np

from parvi.arrays import Floats, Indices
from parvi.kernels.points import Points, draw
from parvi.run import Run

_MOST_POINTS = 20_000
_MOST_VALUES = 2_000_000
_LEAST_POINTS = 4_000
_PROBE = 512
_MOST_SPOTS = 200
_SLACK = 1.1
"""Steps may differ by this factor, since values are often rounded after scaling, as in 0.33, 0.67, 1."""


def sample(points: Points, run: Run) -> tuple[Points, Floats]:
    """Distinct points, weighted by how often each was drawn, and the step of each column's grid (or 0).

    A rating of 4 stands for anything from 3.5 to 4.5, and the gap between 4 and 5 is no sign of clusters.
    So values on a grid are spread evenly over their step.
    """
    random = run.random(2)
    size, dimensions = points.vectors.shape
    limit = min(_MOST_POINTS, max(_LEAST_POINTS, _MOST_VALUES // dimensions))
    count = min(limit, max(size, round(points.weights.sum())))
    vectors = points.vectors[draw(points.weights, count, random)]
    distinct, repeats = _merge_equal(vectors, random)
    steps = np.zeros(dimensions) if points.radius else _grid_steps(vectors)
    if steps.any() and 2 * len(distinct) <= count and _are_scattered(distinct, steps):
        steps[:] = 0
    if steps.any():
        spread = vectors + steps * random.uniform(-0.5, 0.5, vectors.shape)
        return Points.of(spread, np.ones(count), 0.0), steps
    return Points.of(distinct, repeats, points.radius), steps


def _merge_equal(vectors: Floats, random: np.random.Generator) -> tuple[Floats, Indices]:
    # Equal rows have equal projections, and sorting those is far cheaper than sorting rows.
    projections = np.einsum("ij,j->i", vectors - vectors[0], random.normal(size=vectors.shape[1]))
    order = projections.argsort()
    firsts = np.flatnonzero(np.diff(projections[order], prepend=-np.inf))
    return vectors[order[firsts]], np.diff(firsts, append=len(vectors))


def _are_scattered(distinct: Floats, steps: Floats) -> bool:
    """Whether these are a few separate spots that only happen to line up: most have no neighbour on the grid."""
    if len(distinct) > _MOST_SPOTS:
        return False
    with_neighbour = 0
    for spot in distinct:
        apart = np.abs(distinct - spot)
        adjacent = (np.count_nonzero(apart, axis=1) == 1) & (apart <= _SLACK * steps).all(axis=1)
        with_neighbour += bool(adjacent.any())
    return 2 * with_neighbour < len(distinct)


def _grid_steps(vectors: Floats) -> Floats:
    steps = np.zeros(vectors.shape[1])
    # A grid too fine to repeat a value among a few hundred rows makes no gaps that matter.
    probe = np.sort(vectors[:: len(vectors) // _PROBE + 1], axis=0)
    for axis in np.flatnonzero((probe[1:] == probe[:-1]).any(axis=0)):
        gaps = np.diff(np.unique(vectors[:, axis]))
        if len(gaps) and np.mean(gaps <= _SLACK * gaps.min()) >= 0.5:
            steps[axis] = gaps.min()
    # A step that dwarfs all that the other columns do is a real gap.
    widest = steps.argmax()
    others = np.delete(probe[-1] - probe[0], widest)
    if others.any() and steps[widest] > 2 * others.max():
        steps[widest] = 0
    return steps
