"""Whether the density of points really dips between neighbouring clusters."""

import numpy as np

from parvi.arrays import Floats, Indices
from parvi.kernels.assign import assign, squared_errors
from parvi.kernels.distance import squared_distance
from parvi.kernels.grouping import group
from parvi.kernels.jit import kernel
from parvi.kernels.points import Points
from parvi.run import Run, spans

_STATIONS = (0.0, 1.0, 0.35, 0.5, 0.65)
"""Where points are counted along the line between two centroids: at both, then three times between."""

_HALF_WIDTH = 0.2
_TUBE_SHARE = 0.75


def valley(sample: Points, centroids: Floats, run: Run) -> float:
    """The median, over clusters, of the dip towards the nearest neighbour, in standard deviations.

    `sample` holds distinct points, weighted by their repeats. Repeated visits to one place are weaker
    evidence than as many different places, so a point repeated w times adds w^1.5 to the variance of a count.
    """
    centres = np.array(centroids, np.float64, order="C")
    labels = assign(sample.vectors, centres, run)
    errors = squared_errors(sample.vectors, centres, labels)
    rows, bounds = group(labels, len(centres))
    reach = np.zeros(len(centres))
    np.maximum.at(reach, labels, errors)
    depths = np.empty(len(centres))

    def measure(part: slice) -> None:
        found = np.empty((4, len(labels)))
        for cluster in range(part.start, part.stop):
            count = _project(sample.vectors, sample.weights, errors, rows, bounds, reach, centres, cluster, found)
            depths[cluster] = _depth(found, count, np.zeros((2, len(_STATIONS))))

    for _ in run.stream(measure, spans(len(centres), cost=2 * sample.vectors.size)):
        run.pulse()
    return float(np.median(depths))


_ALONG, _ASIDE, _WEIGHT, _MEMBER_WEIGHT = range(4)


@kernel
def _project(
    vectors: Floats,
    weights: Floats,
    errors: Floats,
    rows: Indices,
    bounds: Indices,
    reach: Floats,
    centres: Floats,
    cluster: int,
    found: Floats,
) -> int:
    """List the points around this centroid and its nearest, by their place along and beside the line."""
    neighbour = cluster
    length = np.inf
    for other in range(len(centres)):
        distance = squared_distance(centres, cluster, centres, other)
        if other != cluster and distance < length:
            length = distance
            neighbour = other
    count = 0
    for other in range(len(centres)):
        apart = min(
            squared_distance(centres, other, centres, cluster),
            squared_distance(centres, other, centres, neighbour),
        )
        if np.sqrt(apart) > np.sqrt(reach[other]) + np.sqrt(reach[other] + length / 2):
            continue
        for place in range(bounds[other], bounds[other + 1]):
            row = rows[place]
            here = squared_distance(vectors, row, centres, cluster)
            there = squared_distance(vectors, row, centres, neighbour)
            along = (here - there) / (2 * length) + 0.5
            found[_ALONG, count] = along
            found[_ASIDE, count] = np.sqrt(max(here / length - along * along, 0.0))
            found[_WEIGHT, count] = weights[row]
            found[_MEMBER_WEIGHT, count] = weights[row] * ((other == cluster) | (other == neighbour))
            count += min(here, there) <= errors[row] + length / 2
    return count


@kernel(reorder=True)
def _depth(found: Floats, count: int, tallies: Floats) -> float:
    """Compare the thinner end of the tube around the line with its thinnest middle."""
    members = 0.0
    outer = 0.0
    for point in range(count):
        members += found[_MEMBER_WEIGHT, point]
        outer = max(outer, found[_ASIDE, point] * (found[_MEMBER_WEIGHT, point] > 0))
    # Bisection finds the width that holds most members, and compiles much faster than a sort.
    inner = 0.0
    for _ in range(24):
        width = (inner + outer) / 2
        held = 0.0
        for point in range(count):
            held += found[_MEMBER_WEIGHT, point] * (found[_ASIDE, point] <= width)
        if held >= _TUBE_SHARE * members:
            outer = width
        else:
            inner = width
    # On a line, all that sets points aside is rounding.
    outer += 1e-6
    for station in range(len(_STATIONS)):
        position = _STATIONS[station]
        total = 0.0
        variance = 0.0
        for point in range(count):
            inside = (found[_ASIDE, point] <= outer) & (abs(found[_ALONG, point] - position) <= _HALF_WIDTH)
            weight = found[_WEIGHT, point] * inside
            total += weight
            variance += weight * np.sqrt(weight)
        tallies[0, station] = total
        tallies[1, station] = variance
    peak = 0 if tallies[0, 0] <= tallies[0, 1] else 1
    dip = 2
    for station in range(3, len(_STATIONS)):
        if tallies[0, station] < tallies[0, dip]:
            dip = station
    return float((tallies[0, peak] - tallies[0, dip]) / np.sqrt(tallies[1, peak] + tallies[1, dip] + 1))
