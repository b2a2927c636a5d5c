"""Exact nearest centres in many dimensions, at the speed of float32 matrix products.

A product only shortlists. Wherever its rounding could matter, float64 differences decide, so the outcome
does not depend on the BLAS library, its threads, or how far the data lie from the origin.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from parvi.arrays import Floats, Indices, Labels
from parvi.kernels.distance import squared_distance
from parvi.kernels.jit import as_int, kernel

Singles = NDArray[np.float32]

_LARGEST = 1e15
"""Scaled coordinates are clipped to this, so that float32 products cannot overflow."""

_SMALLEST = 1e-30
"""Covers products that underflow in float32."""


class Targets(NamedTuple):
    """Centres made ready for products, in the order that breaks ties."""

    centres: Floats
    order: Labels
    origin: Floats
    scale: float
    doubled: Singles
    """(M, d): -2 times each centre, shifted and scaled."""
    norms: Floats
    rounding: float
    """The error of a score is at most this share of the squared norms of the point and the centre."""

    @property
    def block(self) -> int:
        """How many points to search at a time, so that they and their scores stay in the cache."""
        return max(64, min(2048, 2**17 // sum(self.centres.shape)) // 32 * 32)


def prepare(centres: Floats, order: Labels) -> Targets:
    ordered = centres[order]
    # A median keeps an outlying centre from dragging the origin away from the others.
    few = ordered[:: len(order) // 8 + 1]
    origin = np.sort(few, axis=0)[len(few) // 2]
    shifted = ordered - origin
    scale = 1 / max(float(np.abs(shifted).max()), 1e-150)
    shifted *= scale
    norms = np.einsum("ij,ij->i", shifted, shifted)
    rounding = (centres.shape[1] + 16) * 2.0**-23
    return Targets(centres, order, origin, scale, (-2 * shifted).astype(np.float32), norms, rounding)


def search_block(vectors: Floats, rows: Indices, targets: Targets) -> tuple[Labels, Floats]:
    """The nearest centre of these rows, and a lower bound on how much further any other centre is."""
    block = np.empty((len(rows), vectors.shape[1]), np.float32)
    norms = np.empty(len(rows))
    _gather(vectors, rows, targets.origin, targets.scale, block, norms)
    scores = targets.doubled @ block.T
    nearest = np.empty(len(rows), np.int32)
    margins = np.empty(len(rows))
    _decide(vectors, rows, norms, scores, targets, np.empty((2, len(rows)), np.float32), nearest, margins)
    return nearest, margins


@kernel(reorder=True)
def _gather(vectors: Floats, rows: Indices, origin: Floats, scale: float, block: Singles, norms: Floats) -> None:
    for point in range(len(rows)):
        row = rows[point]
        norm = 0.0
        for axis in range(len(origin)):
            value = (vectors[row, axis] - origin[axis]) * scale
            value = max(-_LARGEST, min(value, _LARGEST))
            block[point, axis] = value
            norm += value * value
        norms[point] = norm


@kernel
def _decide(
    vectors: Floats,
    rows: Indices,
    norms: Floats,
    scores: Singles,
    targets: Targets,
    leaders: Singles,
    nearest: Labels,
    margins: Floats,
) -> None:
    """Turn products into lower bounds of distance less the point's norm, and pick the nearest centre."""
    for point in range(len(rows)):
        leaders[0, point] = np.inf
        leaders[1, point] = np.inf
        nearest[point] = 0
    for rank in range(len(scores)):
        bias = np.float32(targets.norms[rank] * (1 - targets.rounding))
        for point in range(len(rows)):
            score = scores[rank, point] + bias
            best = leaders[0, point]
            second = leaders[1, point]
            holder = nearest[point]
            loser = best if score < best else score
            nearest[point] = np.int32(rank) if score < best else holder
            leaders[0, point] = score if score < best else best
            leaders[1, point] = loser if loser < second else second
    for point in range(len(rows)):
        rank = nearest[point]
        slack = targets.rounding * norms[point] + _SMALLEST
        ceiling = leaders[0, point] + 2 * (targets.rounding * targets.norms[rank] + slack)
        if leaders[1, point] > ceiling and norms[point] < _LARGEST:
            base = norms[point] - slack
            nearest[point] = targets.order[rank]
            margins[point] = (np.sqrt(leaders[1, point] + base) - np.sqrt(ceiling + base)) / targets.scale
            continue
        margins[point] = 0.0
        least = np.inf
        for rival in range(len(scores)):
            score = scores[rival, point] + targets.norms[rival] * (1 - targets.rounding)
            if rival == rank or score <= ceiling or norms[point] >= _LARGEST:
                distance = squared_distance(vectors, rows[point], targets.centres, as_int(targets.order[rival]))
                if distance < least:
                    least = distance
                    nearest[point] = targets.order[rival]


_lock = threading.Lock()
_limit = ExitStack()
_users = 0


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@contextmanager
def serial_blas() -> Iterator[None]:
    """Keep BLAS to one thread, since its threads would fight ours. The last user to leave restores it."""
    global _users
    with _lock:
        if _users == 0:
            _limit.enter_context(_libraries().limit(limits=1))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                _limit.close()
