"""Points sorted into cubes, to find those near a place."""

from typing import NamedTuple

import numpy as np

from parvi.arrays import Floats, Indices
from parvi.kernels.jit import as_int, kernel
from parvi.kernels.search import first_from

_BITS = 21
"""For each axis, which spans the Earth in cubes of 10 m or more."""


class Grid(NamedTuple):
    size_m: float
    cubes: Indices
    """Rising."""
    order: Indices
    """The point that lies in each of `cubes`."""


def grid_of(points: Floats, size_m: float) -> Grid:
    cubes = _cubes(points, float(size_m))
    order = np.argsort(cubes, kind="stable")
    return Grid(float(size_m), cubes[order], order)


@kernel(inner=True)
def cube_at(x: float, y: float, z: float, size_m: float) -> int:
    return (int(x // size_m) << 2 * _BITS) + (int(y // size_m) << _BITS) + int(z // size_m)


@kernel
def _cubes(points: Floats, size_m: float) -> Indices:
    cubes = np.empty(len(points), np.int64)
    for at in range(len(points)):
        cubes[at] = cube_at(points[at, 0], points[at, 1], points[at, 2], size_m)
    return cubes


@kernel(inner=True)
def stack_near(grid: Grid, cube: int, stack: int) -> tuple[int, int]:
    """The run of `grid.order` for one of the nine stacks of three cubes that surround a cube."""
    middle = cube + ((stack // 3 - 1) << 2 * _BITS) + ((stack % 3 - 1) << _BITS)
    start = first_from(grid.cubes, as_int(0), middle - 1)
    return start, first_from(grid.cubes, start, middle + 2)
