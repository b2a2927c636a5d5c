"""Gather points into places of a bounded size, with Hartigan's leader algorithm (1975).

Linking neighbours, as DBSCAN does, would chain a street of shops into one place.
"""

import numpy as np

from parvi.arrays import Floats, Indices
from parvi.geo.sphere import EARTH_RADIUS_M
from parvi.kernels.jit import kernel
from parvi.tracks.geometry import distance
from parvi.tracks.grid import Grid, cube_at, grid_of, stack_near


def gather(points: Floats, weights: Floats, radius_m: float) -> tuple[Indices, Floats]:
    """Each point's place, and the places' weighted centres. The heaviest place comes first."""
    place = np.arange(len(points))
    # The first leaders may lie off centre and split a place. The second round leads the means, and mends that.
    for _ in range(2):
        grid = grid_of(points, radius_m)
        cube = np.unique(grid.cubes, return_inverse=True)[1]
        crowd = np.bincount(cube, weights[grid.order])[cube]
        leaders = _nearest_leaders(points, grid, grid.order[np.lexsort((-weights[grid.order], -crowd))])
        group = ranked(leaders, weights)
        sums = np.column_stack([np.bincount(group, axis * weights) for axis in points.T])
        points = sums * (EARTH_RADIUS_M / np.linalg.norm(sums, axis=1, keepdims=True))
        place, weights = group[place], np.bincount(group, weights).astype(float)
    return place, points


def ranked(groups: Indices, weights: Floats | None = None) -> Indices:
    """The same groups, numbered from 0 by falling weight."""
    dense = np.unique(groups, return_inverse=True)[1]
    return np.argsort(np.argsort(-np.bincount(dense, weights), kind="stable"))[dense]


@kernel
def _nearest_leaders(points: Floats, grid: Grid, order: Indices) -> Indices:
    """In `order`, a point that has no leader within the grid's size becomes one."""
    leaders = np.full(len(points), -1)
    nearest_m = np.full(len(points), grid.size_m)
    for leader in order:
        if leaders[leader] >= 0:
            continue
        cube = cube_at(points[leader, 0], points[leader, 1], points[leader, 2], grid.size_m)
        for stack in range(9):
            start, end = stack_near(grid, cube, stack)
            for at in range(start, end):
                point = grid.order[at]
                away_m = distance(points, leader, point)
                if away_m < nearest_m[point]:
                    nearest_m[point] = away_m
                    leaders[point] = leader
    return leaders
