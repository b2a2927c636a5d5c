"""Summarise, search, polish."""

import numpy as np

from parvi.arrays import Floats
from parvi.items import Items
from parvi.kernels.dense_lloyd import DenseLloyd
from parvi.kernels.distance import FEW_DIMENSIONS
from parvi.kernels.points import Points, draw
from parvi.kernels.products import serial_blas
from parvi.kernels.tree import leaves
from parvi.kernels.tree_lloyd import SMALL_NODE, TreeLloyd
from parvi.methods.auto.search import Search
from parvi.run import Run
from parvi.solution import Centroids

_CELLS_PER_CLUSTER = 16
_LEAST_CELLS = 1024
_DRAWS_PER_CLUSTER = 64
_LEAST_DRAWS = 2048
_POLISH_TOLERANCE = 3e-5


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


def _in_few_dimensions(points: Points, counts: range, run: Run) -> list[Centroids]:
    """The summary is the leaves of a tree over all the points, so it keeps outliers and small clusters."""
    whole = TreeLloyd(points, max(_LEAST_CELLS, _CELLS_PER_CLUSTER * counts[-1]), run.between(0, 0.15))
    cells = leaves(whole.tree, points.radius)
    summary = TreeLloyd(cells, 1 + 2 * len(cells.weights) // SMALL_NODE, run.between(0.15, 0.15))
    starts = Search(summary, run.between(0.15, 0.6), patience=3).sweep(counts)

    def polish(start: Floats, run: Run) -> Centroids:
        return whole.settle(start, run, _POLISH_TOLERANCE).solution()

    return run.between(0.6, 1).each(polish, starts, "Polishing")


def _in_many_dimensions(points: Points, counts: range, run: Run) -> list[Centroids]:
    """The summary is a sample. It can miss a small cluster, so the polish also splits and merges."""
    whole = DenseLloyd(points)
    starts: list[Floats] = []
    draws = max(_LEAST_DRAWS, _DRAWS_PER_CLUSTER * counts[-1])
    if draws < len(points.weights):
        rows, repeats = np.unique(draw(points.weights, draws, run.random()), return_counts=True)
        sample = DenseLloyd(Points.of(points.vectors[rows], repeats, points.radius))
        starts = Search(sample, run.between(0, 0.4), patience=1).sweep(counts)
    if not starts or len(starts[-1]) < counts[-1]:
        # There was no sample, or it had too few distinct points.
        starts = Search(whole, run.between(0.4, 0.6), patience=1).sweep(counts)

    def polish(start: Floats, run: Run) -> Centroids:
        return Search(whole, run, patience=0).polish(start, _POLISH_TOLERANCE).solution()

    return run.between(0.6, 1).each(polish, starts, "Polishing")
