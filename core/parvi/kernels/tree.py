"""A k-d tree that spends its cells where the error is. Its leaves summarise the data; its boxes prune."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parvi.arrays import Floats, Indices, Labels
from parvi.kernels.distance import LANES
from parvi.kernels.jit import kernel
from parvi.kernels.points import Points, require_finite
from parvi.run import Run, spans

_BATCH = 4
"""A round splits every leaf whose SSE is within this factor of the largest."""

_COST_PER_VALUE = 16


class Tree(NamedTuple):
    """Node 0 is the root. A node's points are consecutive, and its two children are too."""

    columns: Floats
    """(d, N + LANES): the points, reordered."""
    weights: Floats
    span: Indices
    """(nodes, 2): where the node's points start and stop."""
    child: Indices
    """The first child, or 0 for a leaf."""
    low: Floats
    high: Floats
    offset: Floats
    """(nodes, d): the mean less `low`, which keeps its precision far from the origin."""
    mass: Floats
    sse: Floats
    widest: Indices
    """The axis of the greatest variance."""


def build(points: Points, sizes: Sequence[int], run: Run) -> tuple[Tree, int]:
    """A tree that is grown to each of these numbers of leaves in turn, and a bound on its depth.

    The leaves with the largest SSE are cut at their mean on their widest axis, as in the variance-based
    quantiser of Wan, Wong and Prusinkiewicz (1988), until they are enough or each is one distinct point.
    It takes O(N d log leaves) time.
    """
    count = len(points.weights)
    limits = [2 * min(size, count) - 1 for size in sizes]
    tree = _root(points, max(limits))
    require_finite(tree.sse[0])
    open_sse = np.zeros(max(limits))
    open_sse[0] = tree.sse[0]
    misplaced = np.empty(count, np.int32)
    nodes = 1
    depth = 1
    for limit in limits:
        while nodes < limit and (largest := open_sse[:nodes].max()) > 0:
            run.report(math.log(nodes, max(limits)), "Summarising")
            chosen = (open_sse[:nodes] > largest / _BATCH).nonzero()[0]
            if len(chosen) > (room := (limit - nodes) // 2):
                chosen = chosen[np.argsort(-open_sse[chosen], kind="stable")[:room]]
            grown = nodes + 2 * len(chosen)
            tree.child[chosen] = np.arange(nodes, grown, 2)
            cost = _COST_PER_VALUE * points.vectors.size // max(len(chosen), nodes // 2)
            parts = [chosen[part] for part in spans(len(chosen), cost)]
            run.map(lambda part: _split(tree, part, misplaced), parts)
            open_sse[chosen] = 0
            open_sse[nodes:grown] = tree.sse[nodes:grown]
            nodes = grown
            depth += 1
    return Tree._make([*tree[:2], *(field[:nodes] for field in tree[2:])]), depth


def leaves(tree: Tree, size: int, radius: float) -> Points:
    """The leaves that the tree had at one of its sizes, each as a point at its mean with its whole weight."""
    child = tree.child[: 2 * size - 1]
    leaf = ((child == 0) | (child >= len(child))).nonzero()[0]
    return Points.of(tree.low[leaf] + tree.offset[leaf], tree.mass[leaf], radius)


def _root(points: Points, capacity: int) -> Tree:
    count, dimensions = points.vectors.shape
    columns = np.empty((dimensions, count + LANES))
    columns[:, :count] = points.vectors.T
    columns[:, count:] = 0
    tree = Tree(
        columns,
        points.weights.copy(),
        span=np.empty((capacity, 2), np.int64),
        child=np.zeros(capacity, np.int64),
        low=np.empty((capacity, dimensions)),
        high=np.empty((capacity, dimensions)),
        offset=np.empty((capacity, dimensions)),
        mass=np.empty(capacity),
        sse=np.empty(capacity),
        widest=np.zeros(capacity, np.int64),
    )
    _describe(tree, 0, 0, count)
    return tree


@kernel(reorder=True)
def _describe(tree: Tree, node: int, start: int, stop: int) -> None:
    """Record the box, mean and SSE of the points from `start` to `stop`."""
    columns = tree.columns
    weights = tree.weights
    points = range(np.uint64(start), np.uint64(stop))
    mass = 0.0
    for point in points:
        mass += weights[point]
    sse = 0.0
    widest_sse = 0.0
    for axis in range(len(columns)):
        low = columns[axis, start]
        high = low
        for point in points:
            value = columns[axis, point]
            low = value if value < low else low
            high = value if value > high else high
        offset = 0.0
        for point in points:
            offset += weights[point] * _minus(columns[axis, point], low)
        offset /= mass
        axis_sse = 0.0
        for point in points:
            deviation = _minus(_minus(columns[axis, point], low), offset)
            axis_sse += weights[point] * deviation * deviation
        tree.low[node, axis] = low
        tree.high[node, axis] = high
        tree.offset[node, axis] = offset
        sse += axis_sse
        if axis_sse > widest_sse:
            widest_sse = axis_sse
            tree.widest[node] = axis
    tree.span[node, 0] = start
    tree.span[node, 1] = stop
    tree.mass[node] = mass
    tree.sse[node] = sse


@kernel(inner=True)
def _minus(value: float, origin: float) -> float:
    """A difference that a kernel which reorders its sums still takes first, as precision demands."""
    return value - origin


@kernel
def _split(tree: Tree, nodes: Indices, misplaced: Labels) -> None:
    """Cut each of these nodes in two. Nodes share no points, so threads may take different ones."""
    for node in nodes:
        axis = tree.widest[node]
        cut = tree.low[node, axis] + tree.offset[node, axis]
        if cut >= tree.high[node, axis]:
            cut = tree.low[node, axis]
        start = tree.span[node, 0]
        stop = tree.span[node, 1]
        middle = _partition(tree.columns, tree.weights, axis, cut, start, stop, misplaced)
        _describe(tree, tree.child[node], start, middle)
        _describe(tree, tree.child[node] + 1, middle, stop)


@kernel(inner=True)
def _partition(
    columns: Floats, weights: Floats, axis: int, cut: float, start: int, stop: int, misplaced: Labels
) -> int:
    """Bring the points at or below the cut to the front, and return where the others begin.

    Listing the misplaced points before swapping them avoids a branch that fails half of the time
    (Edelkamp and Weiß, 2016). Unsigned indices need no check for wrapping around.
    """
    middle = start
    for point in range(np.uint64(start), np.uint64(stop)):
        middle += columns[axis, point] <= cut
    listed = np.uint64(start)
    for point in range(np.uint64(start), np.uint64(middle)):
        misplaced[listed] = point
        listed += np.uint64(columns[axis, point] > cut)
    listed = np.uint64(middle)
    for point in range(np.uint64(middle), np.uint64(stop)):
        misplaced[listed] = point
        listed += np.uint64(columns[axis, point] <= cut)
    for pair in range(np.int64(listed) - middle):
        left = np.uint32(misplaced[np.uint64(start + pair)])
        right = np.uint32(misplaced[np.uint64(middle + pair)])
        weights[left], weights[right] = weights[right], weights[left]
        for column in range(len(columns)):
            columns[column, left], columns[column, right] = columns[column, right], columns[column, left]
    return middle
