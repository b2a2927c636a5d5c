from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from parvi.errors import ParviError
from parvi.validity.external import adjusted_rand, centroid_index, normalized_mutual_information, pair_sets_index

labelings = st.lists(st.tuples(st.integers(-1, 3), st.integers(0, 3)), min_size=1).map(np.transpose)


@given(labelings)
def test_rand_and_mutual_information_match_scikit_learn(labels):
    assert adjusted_rand(*labels) == pytest.approx(adjusted_rand_score(*labels))
    assert normalized_mutual_information(*labels) == pytest.approx(normalized_mutual_info_score(*labels), abs=1e-9)


@given(labelings)
def test_the_pair_sets_index_matches_its_formula(labels):
    fewer, more = sorted(([set(np.flatnonzero(side == k)) for k in set(side)] for side in labels), key=len)
    paired = max(
        sum(len(a & b) / max(len(a), len(b)) for a, b in zip(fewer, partners, strict=True))
        for partners in permutations(more, len(fewer))
    )
    sizes = (sorted(map(len, sets), reverse=True) for sets in (fewer, more))
    by_chance = sum(map(min, *sizes)) / labels.shape[1]
    expected = 1 if len(more) == 1 else max(0, (paired - by_chance) / (len(more) - by_chance))
    assert pair_sets_index(*labels) == pytest.approx(expected)


def test_the_rand_index_does_not_overflow():
    labels = np.arange(400_000) % 2
    assert adjusted_rand(labels, 1 - labels) == 1


def test_the_centroid_index_counts_misplaced_clusters_in_the_worse_direction():
    truth = np.array([[0.0], [10], [20], [30]])
    assert centroid_index(truth, truth[::-1] + 1) == 0
    assert centroid_index(truth, np.array([[-1.0], [1], [10], [24]])) == 1
    assert centroid_index(truth, truth[:2]) == centroid_index(truth[:2], truth) == 2


def test_labels_of_different_points_are_refused():
    with pytest.raises(ParviError, match="same points"):
        adjusted_rand(np.zeros(3), np.zeros(4))
