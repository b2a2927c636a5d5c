"""Choose the points to draw when there are too many."""

import numpy as np

from parvi.arrays import Floats, Indices, Labels

_GRID = 96
_FEWEST_OF_A_CLUSTER = 20


def _lots(points: Indices) -> Floats:
    """A number in 0..1 for each point that never changes, so that zooming in only adds points."""
    return np.asarray((points.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(11)) / 2.0**53)


def thin(x: Floats, y: Floats, points: Indices, most: int) -> Indices:
    """At most about `most` of `points`: one from every occupied grid cell, and the rest by density."""
    if len(points) <= most:
        return points
    cells = np.zeros(len(points), np.intp)
    for values in (x[points], y[points]):
        low, span = values.min(), np.ptp(values) or 1.0
        cells = cells * _GRID + np.minimum((values - low) * (_GRID / span), _GRID - 1).astype(np.intp)
    delegates = np.full(_GRID * _GRID, -1)
    delegates[cells] = points
    delegates = delegates[delegates >= 0]
    return np.union1d(delegates, points[_lots(points) < (most - len(delegates)) / len(points)])


def top_up(shown: Indices, points: Indices, labels: Labels, m: int) -> Indices:
    """`shown`, with more of `points` from each cluster that would hardly be seen."""
    if len(shown) == len(points):
        return shown
    faint = np.bincount(labels[shown] + 1, minlength=m + 1) < _FEWEST_OF_A_CLUSTER
    if not faint.any():
        return shown
    candidates = points[faint[labels[points] + 1]]
    clusters = labels[candidates] + 1
    return np.union1d(shown, candidates[_lots(candidates) * np.bincount(clusters)[clusters] < _FEWEST_OF_A_CLUSTER])
