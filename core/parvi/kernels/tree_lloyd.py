"""Lloyd's algorithm for few dimensions, by the filtering of Kanungo et al. (2002) and Pelleg and Moore (1999).

Going down the tree, a centre is dropped once it cannot be nearest to any point of the node's box. A node
with one centre left is booked whole, so only points near a border are ever read. A node whose centres
are as they were in the step before is skipped, so settled regions cost nothing.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parvi.arrays import Floats, Indices, Labels
from parvi.kernels.distance import TILE, Tile, new_tile, search_tile
from parvi.kernels.jit import as_int, kernel
from parvi.kernels.ledger import PULL, enter, move, sort_centres
from parvi.kernels.lloyd import Advance, Lloyd
from parvi.kernels.points import Points
from parvi.kernels.tree import Tree, build
from parvi.run import Run

_SMALL_NODE = 256
"""Searching this many points outright is cheaper than filtering for their parts."""

_NOBODY = -1
_SEVERAL = -2
_WORK_PER_CALL = 10**8
"""Bounds the time between two reports of progress, even where no box prunes."""


class _Walk(NamedTuple):
    """What is remembered from step to step, and working space."""

    labels: Labels
    owner: Indices
    """For each node, the cluster that has all its points, or _NOBODY yet, or _SEVERAL."""
    seen: NDArray[np.uint64]
    """For each node, the sum of the stamps of the centres that it was last left with."""
    stamps: NDArray[np.uint64]
    """For each centre, a random number that changes whenever it moves."""
    shifts: Floats
    candidates: Labels
    """(depth, M): the centres still in play at each level. Row 0 has all, in canonical order."""
    pending: Indices
    """A stack of nodes to visit, each with its level and its number of candidates."""


def fine_cells(points: Points) -> int:
    """The number of leaves beyond which a deeper tree is no faster."""
    return 1 + 2 * len(points.weights) // _SMALL_NODE


class TreeLloyd(Lloyd):
    def __init__(self, points: Points, sizes: Sequence[int], run: Run) -> None:
        self.radius = points.radius
        self.tree, self._depth = build(points, sizes, run)

    @cached_property
    def points(self) -> Points:
        return Points.of(self.tree.columns[:, : len(self.tree.weights)].T, self.tree.weights, self.radius)

    def _begin(self, centres: Floats, ledger: Floats, run: Run) -> tuple[Labels, Advance]:
        tree = self.tree
        walk = _Walk(
            labels=np.empty(len(tree.weights), np.int32),
            owner=np.empty(len(tree.child), np.int64),
            seen=np.empty(len(tree.child), np.uint64),
            stamps=np.empty(len(centres), np.uint64),
            shifts=np.empty(len(centres)),
            candidates=np.empty((self._depth + 1, len(centres)), np.int32),
            pending=np.empty((self._depth + 1, 3), np.int64),
        )
        tile = new_tile()
        stride = 1 + _WORK_PER_CALL // (len(tree.weights) * centres.size)

        def advance(steps: int, tolerance: float) -> tuple[int, float]:
            return _advance(tree, walk, tile, centres, ledger, self.radius, min(steps, stride), tolerance)

        advance(0, 0.0)
        return walk.labels, advance


@kernel
def _advance(
    tree: Tree,
    walk: _Walk,
    tile: Tile,
    centres: Floats,
    ledger: Floats,
    radius: float,
    steps: int,
    tolerance: float,
) -> tuple[int, float]:
    """Move and assign up to `steps` times. With no steps, make the first assignment."""
    if steps == 0:
        walk.owner[0] = _NOBODY
        walk.seen[0] = 0
        for point in range(len(walk.labels)):
            walk.labels[point] = _NOBODY
        for centre in range(len(centres)):
            walk.candidates[0, centre] = centre
            walk.stamps[centre] = _scramble(np.uint64(centre))
    taken = 0
    gain = np.inf
    while True:
        if steps > 0:
            gain = move(centres, ledger, radius, walk.shifts)
            taken += 1
            for centre in range(len(centres)):
                if walk.shifts[centre] > 0:
                    walk.stamps[centre] = _scramble(walk.stamps[centre])
        sort_centres(centres, walk.candidates[0])
        _assign(tree, walk, tile, centres, ledger)
        if taken == steps or gain <= tolerance:
            return taken, gain


@kernel(inner=True)
def _scramble(state: np.uint64) -> np.uint64:
    """One step of SplitMix64 (Steele, Lea and Flood, 2014)."""
    state += np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@kernel(inner=True)
def _assign(tree: Tree, walk: _Walk, tile: Tile, centres: Floats, ledger: Floats) -> None:
    labels, owner, seen, stamps, _, candidates, pending = walk
    pending[0, 0] = 0
    pending[0, 1] = 0
    pending[0, 2] = len(centres)
    top = 1
    while top > 0:
        top -= 1
        node = pending[top, 0]
        level = pending[top, 1] + 1
        count = _filter(tree.low, tree.high, node, centres, candidates, level, pending[top, 2])
        signature = np.uint64(0)
        for place in range(count):
            signature += stamps[candidates[level, place]]
        if signature == seen[node]:
            continue
        seen[node] = signature
        start = tree.span[node, 0]
        stop = tree.span[node, 1]
        before = owner[node]
        after = candidates[level, 0] if count == 1 else _SEVERAL
        owner[node] = after
        if before != _SEVERAL and after != _SEVERAL:
            if before != after:
                _hand_over(tree, node, before, after, centres, ledger, labels)
        elif tree.child[node] == 0 or stop - start <= _SMALL_NODE:
            for first in range(start, stop, TILE):
                size = min(TILE, stop - first)
                search_tile(tree.columns, first, size, centres, candidates[level, :count], tile)
                _relabel(tree.columns, tree.weights, first, size, tile.nearest, centres, ledger, labels)
        else:
            for child in range(tree.child[node], tree.child[node] + 2):
                if before != _SEVERAL:
                    # The children were not visited while their parent was booked whole.
                    owner[child] = before
                    seen[child] = 0
                pending[top, 0] = child
                pending[top, 1] = level
                pending[top, 2] = count
                top += 1


@kernel(inner=True)
def _filter(low: Floats, high: Floats, node: int, centres: Floats, candidates: Labels, level: int, count: int) -> int:
    """Copy to this level the candidates of the level above that may be nearest somewhere in the box."""
    pivot = candidates[level - 1, 0]
    reach = np.inf
    for place in range(count):
        centre = candidates[level - 1, place]
        farthest = 0.0
        for axis in range(centres.shape[1]):
            side = max(centres[centre, axis] - low[node, axis], high[node, axis] - centres[centre, axis])
            farthest += side * side
        pivot = centre if farthest < reach else pivot
        reach = min(farthest, reach)
    kept = 0
    for place in range(count):
        centre = candidates[level - 1, place]
        # If the pivot wins even at the corner that most favours this centre, it wins everywhere.
        lead = 0.0
        for axis in range(centres.shape[1]):
            corner = high[node, axis] if centres[centre, axis] > centres[pivot, axis] else low[node, axis]
            to_centre = corner - centres[centre, axis]
            to_pivot = corner - centres[pivot, axis]
            lead += to_centre * to_centre - to_pivot * to_pivot
        candidates[level, kept] = centre
        # The margin leaves whatever rounding could decide to the search of the points themselves.
        kept += not lead > 1e-13 * reach
    return kept


@kernel(inner=True)
def _hand_over(tree: Tree, node: int, before: int, after: int, centres: Floats, ledger: Floats, labels: Labels) -> None:
    """Move all the points of a node from one cluster to another."""
    start = tree.span[node, 0]
    stop = tree.span[node, 1]
    for cluster, sign in ((before, -1.0), (after, 1.0)):
        if cluster != _NOBODY:
            mass = sign * tree.mass[node]
            error = sign * tree.sse[node]
            for axis in range(centres.shape[1]):
                offset = (tree.low[node, axis] - centres[cluster, axis]) + tree.offset[node, axis]
                ledger[cluster, PULL + axis] += mass * offset
                error += mass * offset * offset
            enter(ledger, cluster, mass, sign * (stop - start), error)
    for point in range(np.uint64(start), np.uint64(stop)):
        labels[point] = after


@kernel(inner=True)
def _relabel(
    columns: Floats,
    weights: Floats,
    first: int,
    size: int,
    nearest: Labels,
    centres: Floats,
    ledger: Floats,
    labels: Labels,
) -> None:
    """Move the points of a tile whose nearest centre has changed."""
    first = max(first, 0)
    changes = 0
    for place in range(size):
        changes += labels[first + place] != nearest[place]
    for place in range(size if changes else 0):
        point = first + place
        if labels[point] == nearest[place]:
            continue
        for cluster, sign in ((labels[point], -1.0), (nearest[place], 1.0)):
            if cluster >= 0:
                mass = sign * weights[point]
                error = 0.0
                for axis in range(len(columns)):
                    offset = columns[axis, point] - centres[cluster, axis]
                    ledger[cluster, PULL + axis] += mass * offset
                    error += mass * offset * offset
                enter(ledger, as_int(cluster), mass, sign, error)
        labels[point] = nearest[place]
