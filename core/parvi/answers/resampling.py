"""How stable each cluster is: whether it comes back when the rows are drawn anew (Hennig, 2007)."""

from dataclasses import replace

import numpy as np

from parvi.arrays import Floats, Indices, Labels
from parvi.errors import ParviError
from parvi.items import Items
from parvi.schema import Record
from parvi.table_result import TableResult

_ROUNDS = 16
_SAMPLE = 5000
_FEWEST_OF_A_CLUSTER = 30


class Stability(Record):
    m: int
    rounds: int
    stability: list[float]
    """By cluster id: its mean overlap (Jaccard) with the most like cluster of each round. From 0.85 up it is
    stable, and below 0.6 it is not to be trusted."""


def stratified(labels: Labels, weights: Floats | None, most: int) -> tuple[Indices, Floats]:
    """About `most` items with no cluster missed, and weights by which they stand for all."""
    sizes = np.bincount(labels + 1)
    chances = np.minimum(1.0, np.maximum(most / len(labels), _FEWEST_OF_A_CLUSTER / np.maximum(sizes, 1)))[labels + 1]
    weights = np.ones(len(labels)) if weights is None else weights
    drawn = np.flatnonzero((np.random.default_rng(0).random(len(labels)) < chances) & (weights > 0))
    return drawn, weights[drawn] / chances[drawn]


def _best_overlaps(ours: Labels, theirs: Labels, weights: Floats, m: int) -> Floats:
    """For each of our clusters, NaN if none of it was drawn."""
    pairs, at = np.unique((ours.astype(np.int64) + 1) * (m + 1) + theirs + 1, return_inverse=True)
    shared, (rows, columns) = np.bincount(at, weights), np.divmod(pairs, m + 1)
    union = np.bincount(rows, shared)[rows] + np.bincount(columns, shared)[columns] - shared
    best = np.full(m + 1, np.nan)
    np.fmax.at(best, rows, np.where(columns > 0, shared / union, 0.0))
    return best[1:]


def stability(result: TableResult) -> Stability:
    """Cluster bootstrap samples again, by the same method at the same M."""
    if result.plan.space.solves:
        raise ParviError(
            f"Stability is measured for a method's clusters, and the space '{result.plan.space.kind}' uses none."
        )
    sample, weights = stratified(result.item_labels, result.items.weights, _SAMPLE)
    random, overlaps = np.random.default_rng(result.plan.seed), []
    for number in range(_ROUNDS):
        drawn, times = np.unique(random.integers(0, len(sample), len(sample)), return_counts=True)
        items = Items(result.items.vectors[sample[drawn]], weights[drawn] * times, result.items.radius)
        run = replace(result.run, seed=result.plan.seed + number + 1)
        again = result.plan.method.solve(items, range(result.m, result.m + 1), run)[-1]
        ours, theirs = result.item_labels[sample[drawn]], again.labels(items, run)
        overlaps.append(_best_overlaps(ours, theirs, weights[drawn] * times, max(result.m, again.m))[: result.m])
    rounds_seen = np.maximum((~np.isnan(overlaps)).sum(axis=0), 1)
    return Stability(m=result.m, rounds=_ROUNDS, stability=(np.nansum(overlaps, axis=0) / rounds_seen).tolist())
