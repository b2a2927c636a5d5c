"""Summarise, search, polish."""

import numpy as np

from parvi.arrays import Floats
from parvi.items import Items
from parvi.kernels.dense_lloyd import DenseLloyd
from parvi.kernels.distance import FEW_DIMENSIONS
from parvi.kernels.points import Points, draw
from parvi.kernels.products import serial_blas
from parvi.kernels.tree import leaves
from parvi.kernels.tree_lloyd import TreeLloyd, fine_cells
from parvi.methods.auto.search import Search, sweep
from parvi.run import Run
from parvi.solution import Centroids

_CELLS_PER_CLUSTER = 16
_LEAST_CELLS = 1024
_DRAWS_PER_CLUSTER = 64
_LEAST_DRAWS = 2048


def solve(items: Items, counts: range, run: Run) -> list[Centroids]:
    points = Points.from_items(items)
    size, dimensions = points.vectors.shape
    counts = range(min(counts[0], size), min(counts[-1], size) + 1, counts.step)
    if dimensions <= FEW_DIMENSIONS:
        solutions = _in_few_dimensions(points, counts, run)
    else:
        with serial_blas():
            solutions = _in_many_dimensions(points, counts, run)
    return list({solution.m: solution for solution in solutions}.values())


def _tolerance(counts: range) -> float:
    """Polishing stops at a move that removes no more than this share of the SSE."""
    return 1e-4 if len(counts) > 1 else 3e-5


def _in_few_dimensions(points: Points, counts: range, run: Run) -> list[Centroids]:
    """The summary is the leaves of a tree over all the points, so it keeps outliers and small clusters."""
    cells = max(_LEAST_CELLS, _CELLS_PER_CLUSTER * counts[-1])
    # A deeper tree speeds up polishing, which repays building it only if several M are polished.
    sizes = [cells, fine_cells(points)] if len(counts) > 1 else [cells]
    whole = TreeLloyd(points, sizes, run.between(0, 0.15))
    means = leaves(whole.tree, cells, points.radius)
    summary = TreeLloyd(means, [fine_cells(means)], run.between(0.15, 0.15))
    starts = sweep(summary, counts, run.between(0.15, 0.6), patience=3)

    def polish(start: Floats, run: Run) -> Centroids:
        return whole.settle(start, run, _tolerance(counts)).solution()

    return run.between(0.6, 1).each(polish, starts, "Polishing")


def _in_many_dimensions(points: Points, counts: range, run: Run) -> list[Centroids]:
    """The summary is a sample. It can miss a small cluster, so the polish also splits and merges."""
    whole = DenseLloyd(points)
    starts: list[Floats] = []
    draws = max(_LEAST_DRAWS, _DRAWS_PER_CLUSTER * counts[-1])
    if 2 * draws < len(points.weights):
        rows, repeats = np.unique(draw(points.weights, draws, run.random()), return_counts=True)
        sample = DenseLloyd(Points.of(points.vectors[rows], repeats, points.radius))
        starts = sweep(sample, counts, run.between(0, 0.4), patience=1)
    if not starts or len(starts[-1]) < counts[-1]:
        # There was no sample, or it had too few distinct points.
        starts = sweep(whole, counts, run.between(0.4, 0.6), patience=1)

    def polish(start: Floats, run: Run) -> Centroids:
        return Search(whole, run).polish(start, _tolerance(counts)).solution()

    return run.between(0.6, 1).each(polish, starts, "Polishing")
