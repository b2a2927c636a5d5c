"""Keys: the identity that a cluster keeps as M changes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from parvi.arrays import Labels
from parvi.items import Items
from parvi.run import Run
from parvi.solution import Centroids, Solution

_PROBES = 4096


def inherit(
    keys: Sequence[int], before: Labels, after: Labels, m: int, fresh: Iterator[int], least_share: float = 0
) -> list[int]:
    """Keys for the `m` clusters of `after`. Each key of `before` goes to where most of its points went.

    What the two have in common must be at least `least_share` of the smaller.
    """
    both = (before >= 0) & (after >= 0)
    pairs, overlaps = np.unique(before[both].astype(np.int64) * m + after[both], return_counts=True)
    smaller = np.minimum(np.bincount(before[both])[pairs // m], np.bincount(after[both])[pairs % m])
    pairs, overlaps = pairs[overlaps >= least_share * smaller], overlaps[overlaps >= least_share * smaller]
    heirs: dict[int, int] = {}
    passed_on = set()
    for pair in pairs[np.argsort(-overlaps, kind="stable")].tolist():
        old, new = divmod(pair, m)
        if new not in heirs and old not in passed_on:
            heirs[new] = keys[old]
            passed_on.add(old)
    return [heirs[cluster] if cluster in heirs else next(fresh) for cluster in range(m)]


def keys_across(
    solutions: Mapping[int, Solution], first: list[int], fresh: Iterator[int], items: Items, run: Run
) -> dict[int, list[int]]:
    """Keys at every M, handed on one step at a time from the M whose keys are `first`. None is used twice."""
    anchor = len(first)
    keys = {anchor: first}
    sample = np.random.default_rng(0).choice(len(items), min(len(items), _PROBES), replace=False)
    vectors = items.vectors[sample]

    def probe(first: Solution, second: Solution) -> list[Labels]:
        if not (isinstance(first, Centroids) and isinstance(second, Centroids)):
            return [solution.labels(items, run) for solution in (first, second)]
        # The centroids stand in for clusters so small that the sample missed them.
        probes = np.concatenate([vectors, first.centroids, second.centroids])
        return [solution.assign(probes, run) for solution in (first, second)]

    ordered = sorted(solutions)
    at = ordered.index(anchor)
    for known, new in [*pairwise(ordered[at:]), *pairwise(ordered[at::-1])]:
        before, after = probe(solutions[known], solutions[new])
        keys[new] = inherit(keys[known], before, after, new, fresh)
    return keys
