"""Keys: the identity that a cluster keeps as M changes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, pairwise

import numpy as np

from parvi.arrays import Labels
from parvi.items import Items
from parvi.run import Run
from parvi.solution import Solution

_PROBES = 4096


def inherit(keys: Sequence[int], before: Labels, after: Labels, m: int, fresh: Iterator[int]) -> list[int]:
    """Keys for the `m` clusters of `after`. Each key of `before` goes to where most of its points went."""
    both = (before >= 0) & (after >= 0)
    pairs, overlaps = np.unique(before[both].astype(np.int64) * m + after[both], return_counts=True)
    heirs: dict[int, int] = {}
    passed_on = set()
    for pair in pairs[np.argsort(-overlaps, kind="stable")].tolist():
        old, new = divmod(pair, m)
        if new not in heirs and old not in passed_on:
            heirs[new] = keys[old]
            passed_on.add(old)
    return [heirs[cluster] if cluster in heirs else next(fresh) for cluster in range(m)]


def keys_across(solutions: Mapping[int, Solution], anchor: int, items: Items, run: Run) -> dict[int, list[int]]:
    """Keys at every M: 0, 1, 2... at `anchor`, handed on from there one step at a time. None is used twice."""
    keys = {anchor: list(range(anchor))}
    fresh = count(anchor)
    sample = np.random.default_rng(0).choice(len(items), min(len(items), _PROBES), replace=False)
    vectors = items.vectors[sample]

    def probe(first: Solution, second: Solution) -> list[Labels]:
        if first.centroids is None or second.centroids is None:
            return [solution.labels(items, run)[sample] for solution in (first, second)]
        # The centroids stand in for clusters so small that the sample missed them.
        probes = np.concatenate([vectors, first.centroids, second.centroids])
        return [solution.assign(probes, run) for solution in (first, second)]

    ordered = sorted(solutions)
    at = ordered.index(anchor)
    for known, new in [*pairwise(ordered[at:]), *pairwise(ordered[at::-1])]:
        before, after = probe(solutions[known], solutions[new])
        keys[new] = inherit(keys[known], before, after, new, fresh)
    return keys
