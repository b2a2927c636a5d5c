"""Group the ways that overlap, without comparing all pairs.

The best-sampled trip that has no group yet leads one. A few fixes of every trip are kept in a grid, and a leader
is compared only with the trips that have several of those along it. Each group's medoid then leads it anew.
"""

import numpy as np

from parvi.arrays import Floats, Indices
from parvi.kernels.jit import kernel
from parvi.run import Run
from parvi.tracks.fixes import bounds_of
from parvi.tracks.geometry import between, distance
from parvi.tracks.grid import Grid, cube_at, grid_of, stack_near
from parvi.tracks.ways import WayRule, Ways, overlap

_PROBES = 6
_FEWEST_PROBES_MET = 4
_MOST_STEPS = 2000
"""Along one segment, which bounds the cost of a flight."""
_MEDOID_CANDIDATES, _MEDOID_JUDGES = 8, 24
_BATCH = 2000


def group_ways(ways: Ways, rule: WayRule, run: Run) -> Indices:
    """For each way, the one that represents its group: itself, if it is alone."""
    spacings_m = ways.lengths_m / np.diff(ways.bounds)
    # Spacings are compared coarsely, since the very densest trips are merely the slowest or the noisiest.
    order = np.argsort(spacings_m // (2 * rule.tolerance_m), kind="stable")
    leaders = follow(ways, order, rule, run.between(0, 0.8))
    members = order[np.argsort(leaders[order], kind="stable")]
    bounds = bounds_of(leaders[members])
    sizes, medoids = np.diff(bounds), _medoids(ways, members, bounds, rule)
    leaders = follow(ways, medoids[np.argsort(-sizes, kind="stable")][: (sizes > 1).sum()], rule, run.between(0.8, 1))
    return np.where(leaders < 0, np.arange(len(leaders)), leaders)


def follow(ways: Ways, candidates: Indices, rule: WayRule, run: Run) -> Indices:
    """In turn, each candidate that follows no one leads. Gives each way the leader that it overlaps most, or -1."""
    shares = (np.arange(_PROBES) + 0.5) / _PROBES
    probes = ways.bounds[:-1, None] + (np.diff(ways.bounds)[:, None] * shares).astype(np.int64)
    grid = grid_of(ways.points[probes.ravel()], rule.tolerance_m)
    leaders, overlaps = np.full(len(probes), -1), np.zeros(len(probes))
    for done in range(0, len(candidates), _BATCH):
        run.report(done / len(candidates), "Grouping the trips")
        _lead(ways, grid, candidates[done : done + _BATCH], rule, leaders, overlaps)
    return leaders


@kernel
def _lead(ways: Ways, grid: Grid, candidates: Indices, rule: WayRule, leaders: Indices, overlaps: Floats) -> None:
    met_by = np.full(len(grid.order), -1)
    counted_for, probes_met = np.full(len(leaders), -1), np.zeros(len(leaders), np.int64)
    found = np.empty(len(leaders), np.int64)
    for leader in candidates:
        if leaders[leader] >= 0:
            continue
        leaders[leader], overlaps[leader] = leader, np.inf
        for at in range(_ways_near(ways, grid, leader, met_by, counted_for, probes_met, found)):
            way = found[at]
            if overlaps[way] < 1:
                share = overlap(ways, leader, way, rule)
                if share > overlaps[way]:
                    leaders[way], overlaps[way] = leader, share


@kernel(inner=True)
def _ways_near(
    ways: Ways, grid: Grid, leader: int, met_by: Indices, counted_for: Indices, probes_met: Indices, found: Indices
) -> int:
    """Fills `found` with the ways that have enough probes in the cubes along the leader, and gives their number."""
    size = 0
    for start in range(ways.bounds[leader], ways.bounds[leader + 1] - 1):
        steps = min(int(distance(ways.points, start, start + 1) / grid.size_m) + 1, _MOST_STEPS)
        is_last = start + 2 == ways.bounds[leader + 1]
        for step in range(steps + is_last):
            x, y, z = between(ways.points, start, start + 1, step / steps)
            cube = cube_at(x, y, z, grid.size_m)
            for stack in range(9):
                low, high = stack_near(grid, cube, stack)
                for at in range(low, high):
                    if met_by[at] == leader:
                        continue
                    met_by[at] = leader
                    way = grid.order[at] // _PROBES
                    probes_met[way] = probes_met[way] + 1 if counted_for[way] == leader else 1
                    counted_for[way] = leader
                    if probes_met[way] == _FEWEST_PROBES_MET:
                        found[size] = way
                        size += 1
    return size


@kernel
def _medoids(ways: Ways, members: Indices, bounds: Indices, rule: WayRule) -> Indices:
    """Of each group's first members, the one that overlaps most with a sample of all."""
    medoids = np.empty(len(bounds) - 1, np.int64)
    for group in range(len(medoids)):
        start, end = bounds[group], bounds[group + 1]
        best = -1.0
        for candidate in range(start, min(start + _MEDOID_CANDIDATES, start + (end - start + 1) // 2)):
            total = 0.0
            for judge in range(start, end, (end - start) // _MEDOID_JUDGES + 1):
                total += overlap(ways, members[candidate], members[judge], rule)
            if total > best:
                best, medoids[group] = total, members[candidate]
    return medoids
