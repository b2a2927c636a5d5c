"""Names for clusters, from what sets each apart."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from parvi.spaces.base import Partition
from parvi.spaces.columns.features import Amount, Category
from parvi.words import letters

_NOTABLE = 0.35
"""The least distance from the average, in standard deviations, that is worth a word."""
_EXTREME = 1.75
_MOST_TRAITS = 4


def trait_names(features: Sequence[Amount | Category], partition: Partition) -> list[str]:
    """As in "high Income, low Debt": the two strongest traits, and more where names would clash."""
    traits: list[list[tuple[float, str]]] = [[] for _ in partition.keys]
    for feature in features:
        found = _of_amount(feature, partition) if isinstance(feature, Amount) else _of_category(feature, partition)
        for own, (strength, words) in zip(traits, found, strict=True):
            if strength >= _NOTABLE:
                own.append((strength, words))
    ranked = [
        [words for _, words in sorted(own, key=lambda trait: -trait[0])] or ["near the average"] for own in traits
    ]
    lengths = [2] * len(ranked)
    for _ in range(2, _MOST_TRAITS):
        uses = Counter(frozenset(own[:length]) for own, length in zip(ranked, lengths, strict=True))
        lengths = [n + (uses[frozenset(own[:n])] > 1) for own, n in zip(ranked, lengths, strict=True)]
    names = [", ".join(own[:length]) for own, length in zip(ranked, lengths, strict=True)]
    repeats = Counter(names)
    return [
        f"{name} ({letters(key)})" if repeats[name] > 1 else name
        for name, key in zip(names, partition.keys, strict=True)
    ]


def _of_amount(feature: Amount, partition: Partition) -> list[tuple[float, str]]:
    low, high = ("early", "late") if feature.kind == "time" else ("low", "high")
    return [
        (abs(score), f"{'very ' if abs(score) >= _EXTREME else ''}{high if score > 0 else low} {feature.column}")
        for score in feature.contrast(partition).scores.tolist()
    ]


def _of_category(feature: Category, partition: Partition) -> list[tuple[float, str]]:
    scores, _, shares = feature.contrast(partition)
    # A level names a cluster only if most of the cluster has it.
    strengths = scores if shares is None else np.where(shares[:, 0] >= 0.6, scores, 0.0)
    return [
        (strength, f"{feature.column}: {level}")
        for strength, level in zip(strengths.tolist(), feature.centers(partition), strict=True)
    ]
