"""Ways to pick points as starting centres. Each gives distinct points, so fewer than asked if they run out."""

from collections.abc import Callable

import numpy as np

from parvi.arrays import Floats
from parvi.kernels.distance import squared_distance
from parvi.kernels.jit import as_int, kernel
from parvi.kernels.points import Points, draw, require_finite
from parvi.run import Run, spans

_BLOCK = 1024
"""Chances are summed by block, so that a draw reads one block and not all the points."""


def random_points(points: Points, m: int, random: np.random.Generator, run: Run) -> Floats:
    """Points drawn in proportion to their weight (Forgy, 1965; MacQueen, 1967)."""
    return _draw_points(points, m, random, run, by_distance=False)


def kmeans_plus_plus(points: Points, m: int, random: np.random.Generator, run: Run) -> Floats:
    """Points drawn by weight times squared distance from those before (Arthur and Vassilvitskii, 2007)."""
    return _draw_points(points, m, random, run, by_distance=True)


def maxmin(points: Points, m: int, random: np.random.Generator, run: Run) -> Floats:
    """A random point, then always the point furthest from those before (Gonzalez, 1985)."""
    first = points.vectors[draw(points.weights, 1, random)]
    errors = np.full(len(points.weights), np.inf)
    _approach(points, first, errors, run, by_distance=True)
    return add_farthest(points, first, errors, m, run)


def add_farthest(points: Points, centres: Floats, errors: Floats, m: int, run: Run) -> Floats:
    """Add to `centres` by maxmin until there are `m`. `errors` holds each point's squared distance to them."""

    def pick(added: Floats) -> int | None:
        if len(added):
            _approach(points, added, errors, run, by_distance=True)
        farthest = int(errors.argmax())
        return farthest if errors[farthest] > 0 else None

    return _extend(points, centres, centres[:0], m, pick, run)


def _draw_points(points: Points, m: int, random: np.random.Generator, run: Run, by_distance: bool) -> Floats:
    errors = np.full(len(points.weights), np.inf)

    def pick(added: Floats) -> int | None:
        chances = np.cumsum(_approach(points, added, errors, run, by_distance))
        require_finite(chances[-1])
        if chances[-1] == 0:
            return None
        mark = random.random() * chances[-1]
        index = int(chances.searchsorted(mark, side="right"))
        block = slice(index * _BLOCK, (index + 1) * _BLOCK)
        within = np.cumsum(points.weights[block] * (errors[block] if by_distance else errors[block] > 0))
        mark = min(mark - (chances[index - 1] if index else 0), np.nextafter(within[-1], 0))
        return index * _BLOCK + int(within.searchsorted(mark, side="right"))

    first = points.vectors[draw(points.weights, 1, random)]
    return _extend(points, first, first, m, pick, run)


def _extend(
    points: Points, centres: Floats, added: Floats, m: int, pick: Callable[[Floats], int | None], run: Run
) -> Floats:
    """Add the rows that `pick` chooses. Each time it is told of the centre that it has not yet seen."""
    pieces = [centres]
    for count in range(len(centres), m):
        run.report(count / m, "Choosing starting centres")
        row = pick(added)
        if row is None:
            break
        added = points.vectors[[row]]
        pieces.append(added)
    return np.concatenate(pieces)


def _approach(points: Points, centre: Floats, errors: Floats, run: Run, by_distance: bool) -> Floats:
    """Lower the errors for a new centre (1, d), and return each block's chance of giving the next one."""
    chances = np.empty(-(-len(errors) // _BLOCK))
    run.map(
        lambda part: _lower(points.vectors, points.weights, centre, by_distance, part.start, errors, chances[part]),
        spans(len(chances), cost=4 * _BLOCK * centre.size),
    )
    return chances


@kernel
def _lower(
    vectors: Floats,
    weights: Floats,
    centre: Floats,
    by_distance: bool,
    first: int,
    errors: Floats,
    chances: Floats,
) -> None:
    for block in range(len(chances)):
        start = (first + block) * _BLOCK
        chance = 0.0
        for point in range(start, min(start + _BLOCK, len(vectors))):
            error = min(errors[point], squared_distance(vectors, point, centre, as_int(0)))
            errors[point] = error
            chance += weights[point] * (error if by_distance else error > 0)
        chances[block] = chance
