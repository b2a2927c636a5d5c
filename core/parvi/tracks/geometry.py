"""Distances between points in metres from the Earth's centre, for kernels. Chords stand in for arcs."""

import math

from parvi.arrays import Floats
from parvi.kernels.jit import kernel


@kernel(inner=True)
def distance_to(points: Floats, at: int, x: float, y: float, z: float) -> float:
    return math.sqrt((points[at, 0] - x) ** 2 + (points[at, 1] - y) ** 2 + (points[at, 2] - z) ** 2)


@kernel(inner=True)
def distance(points: Floats, first: int, second: int) -> float:
    return distance_to(points, first, points[second, 0], points[second, 1], points[second, 2])


@kernel(inner=True)
def dot(points: Floats, tail: int, head: int, other_tail: int, other_head: int) -> float:
    """The dot product of two arrows."""
    total = 0.0
    for axis in range(3):
        total += (points[head, axis] - points[tail, axis]) * (points[other_head, axis] - points[other_tail, axis])
    return total


@kernel(inner=True)
def between(points: Floats, start: int, end: int, along: float) -> tuple[float, float, float]:
    """The point that lies the share `along` of the way from `start` to `end`."""
    return (
        points[start, 0] + along * (points[end, 0] - points[start, 0]),
        points[start, 1] + along * (points[end, 1] - points[start, 1]),
        points[start, 2] + along * (points[end, 2] - points[start, 2]),
    )


@kernel(inner=True)
def beside(points: Floats, at: int, start: int, end: int) -> tuple[float, float]:
    """A point's distance from a segment, and how far along the segment the nearest point is, from 0 to 1."""
    squared_length = dot(points, start, end, start, end)
    along = min(max(dot(points, start, at, start, end) / squared_length, 0.0), 1.0) if squared_length else 0.0
    x, y, z = between(points, start, end, along)
    return distance_to(points, at, x, y, z), along
