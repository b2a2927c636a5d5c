"""The convex hull of each cluster."""

import numpy as np

from parvi.arrays import Floats, Indices, Labels
from parvi.kernels.jit import kernel, read_only

_DIRECTIONS = np.array([[1.0, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]])


def hulls(x: Floats, y: Floats, labels: Labels, m: int) -> list[Floats]:
    """For each cluster, its corners anticlockwise."""
    points = np.column_stack([x, y])
    extremes = np.full((m, len(_DIRECTIONS)), -1)
    outer = np.zeros(len(points), np.bool_)
    _mark_outer(points, read_only(labels, np.int32), _DIRECTIONS, extremes, outer)
    found = np.flatnonzero(outer)
    found = found[np.lexsort((y[found], x[found], labels[found]))]
    rings = []
    for own in np.split(points[found], np.searchsorted(labels[found], np.arange(1, m))):
        own = own[np.diff(own, axis=0, prepend=np.nan).any(axis=1)]
        lower, upper = _chain(own), _chain(own[::-1].copy())
        rings.append(np.concatenate([lower[:-1], upper[:-1]]) if len(own) > 1 else own)
    return rings


@kernel
def _mark_outer(points: Floats, labels: Labels, directions: Floats, extremes: Indices, outer: np.ndarray) -> None:
    """Akl and Toussaint: no corner lies strictly within the octagon of a cluster's extreme points."""
    sides = len(directions)
    reach = np.empty(extremes.shape)
    for point in range(len(points)):
        cluster = labels[point]
        if cluster < 0:
            continue
        for side in range(sides):
            along = points[point, 0] * directions[side, 0] + points[point, 1] * directions[side, 1]
            if extremes[cluster, side] < 0 or along > reach[cluster, side]:
                reach[cluster, side] = along
                extremes[cluster, side] = point
    for point in range(len(points)):
        cluster = labels[point]
        if cluster < 0:
            continue
        for side in range(sides):
            start = extremes[cluster, side - 1]
            end = extremes[cluster, side]
            if point == end or _turn(points, start, end, point) < 0:
                outer[point] = True


def _chain(points: Floats) -> Floats:
    kept = np.empty(len(points), np.int64)
    return points[kept[: _turn_left(points, kept)]]


@kernel
def _turn_left(points: Floats, kept: Indices) -> int:
    """Andrew's monotone chain: half of the hull of sorted points. Fills `kept` and returns its length."""
    size = 0
    for point in range(len(points)):
        while size > 1 and _turn(points, kept[size - 2], kept[size - 1], point) <= 0:
            size -= 1
        kept[size] = point
        size += 1
    return size


@kernel
def _turn(points: Floats, start: int, end: int, point: int) -> float:
    """Positive if `point` lies to the left of the line from `start` to `end`."""
    run = points[end, 0] - points[start, 0]
    rise = points[end, 1] - points[start, 1]
    turn: float = run * (points[point, 1] - points[start, 1]) - rise * (points[point, 0] - points[start, 0])
    return turn
