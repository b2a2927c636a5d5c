"""Fewer centres, by merging the pairs that add least to the SSE (Ward, 1963)."""

import numpy as np

from parvi.arrays import Floats, Indices
from parvi.kernels.jit import kernel

_UNKNOWN = -1.0


def merge(centres: Floats, masses: Floats, m: int) -> tuple[Floats, float]:
    """At most `m` centres, and the SSE that merging down to them adds. It takes O(M² d) time."""
    count = len(centres)
    columns = centres.T.copy()
    cost = _merge(columns, masses.copy(), m, np.empty(count, np.int64), np.empty(count), np.empty(count))
    return columns[:, :m].T, cost


@kernel
def _merge(columns: Floats, masses: Floats, m: int, partner: Indices, price: Floats, work: Floats) -> float:
    """Each cluster remembers its cheapest partner among those before it. The last one fills each gap."""
    count = len(masses)
    for cluster in range(count):
        _find_partner(columns, masses, cluster, partner, price, work)
    cost = 0.0
    while count > m:
        gone = count - 1
        for cluster in range(1, count):
            if price[cluster] < price[gone]:
                gone = cluster
        kept = partner[gone]
        cost += price[gone]
        masses[kept] += masses[gone]
        share = masses[gone] / masses[kept]
        count -= 1
        for axis in range(len(columns)):
            columns[axis, kept] += share * (columns[axis, gone] - columns[axis, kept])
            columns[axis, gone] = columns[axis, count]
        masses[gone] = masses[count]
        if count == m:
            break
        # Two places now hold new clusters: the merged one, and the one that filled the gap.
        for changed in (kept, gone):
            _price_pairs(columns, masses, changed, count, work)
            for cluster in range(changed + 1, count):
                if partner[cluster] == changed:
                    price[cluster] = _UNKNOWN
                elif work[cluster] < price[cluster]:
                    price[cluster] = work[cluster]
                    partner[cluster] = changed
            price[changed] = _UNKNOWN
        for cluster in range(count):
            if price[cluster] == _UNKNOWN:
                _find_partner(columns, masses, cluster, partner, price, work)
    return cost


@kernel(inner=True)
def _find_partner(columns: Floats, masses: Floats, cluster: int, partner: Indices, price: Floats, work: Floats) -> None:
    _price_pairs(columns, masses, cluster, cluster, work)
    cheapest = 0
    least = np.inf
    for other in range(cluster):
        if work[other] < least:
            least = work[other]
            cheapest = other
    partner[cluster] = cheapest
    price[cluster] = least


@kernel(inner=True)
def _price_pairs(columns: Floats, masses: Floats, cluster: int, count: int, prices: Floats) -> None:
    """What it would cost to merge this cluster with each of the first `count`."""
    for other in range(count):
        prices[other] = 0.0
    for axis in range(len(columns)):
        position = columns[axis, cluster]
        for other in range(count):
            difference = columns[axis, other] - position
            prices[other] += difference * difference
    mass = masses[cluster]
    for other in range(count):
        prices[other] *= mass * (masses[other] / (mass + masses[other]))
