"""Voronoi cells within a box."""

import numpy as np

from parvi.arrays import Floats


def padded_box(points: Floats) -> Floats:
    """(2, 2): the least and the greatest corner of a box around (N, 2) points, with a margin."""
    low, high = (np.array([extreme(axis) for axis in points.T]) for extreme in (np.min, np.max))
    margin = 0.05 * np.where(high > low, high - low, (high - low).max())
    return np.array([low - margin, high + margin])


def voronoi_cells(slopes: Floats, heights: Floats, box: Floats) -> list[Floats]:
    """For each i, the ring around the points p of the box at which slopes[i]·p + heights[i] is greatest.

    With the sites as slopes, and minus half their squared lengths as heights, that is the nearest site.
    """
    (left, bottom), (right, top) = box
    cells = []
    for slope, height in zip(slopes, heights, strict=True):
        ring = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
        pending = np.ones(len(slopes), bool)
        while len(ring):
            lead = (ring @ (slopes - slope).T + (heights - height)) * pending
            rival = lead.max(axis=0).argmax()
            if lead[:, rival].max() <= 0:
                break
            ring = clip(ring, lead[:, rival])
            pending[rival] = False
        cells.append(ring)
    return cells


def clip(ring: Floats, excess: Floats) -> Floats:
    """The part of a convex ring where a linear function, given at its corners, is not above 0."""
    corners = []
    for at in range(len(ring)):
        if (excess[at - 1] > 0) != (excess[at] > 0):
            share = excess[at - 1] / (excess[at - 1] - excess[at])
            corners.append(ring[at - 1] + share * (ring[at] - ring[at - 1]))
        if excess[at] <= 0:
            corners.append(ring[at])
    return np.array(corners).reshape(-1, 2)
