import math

import numpy as np
import pytest
from sklearn.metrics import calinski_harabasz_score, silhouette_score

from parvi.items import Items
from parvi.methods import METHODS
from parvi.run import Run
from parvi.validity.choice import choose
from parvi.validity.curve import elbow
from parvi.validity.silhouette import Silhouette


def judge(points, low=2, high=20, weights=None, method="auto"):
    method = METHODS.parse(method)
    items = Items(np.array(points, np.float64), weights)
    choice = choose(items, method.solve(items, method.sweep(low, high), Run()), low, high, Run())
    assert choice.m not in choice.alternatives
    assert all(low <= m <= high for m in (*choice.scores, *choice.alternatives))
    for scores in choice.scores.values():
        assert scores.keys() == {"elbow", "valley", "wb_index", "calinski_harabasz"}
        assert all(score is None or math.isfinite(score) for score in scores.values())
    return choice


@pytest.mark.parametrize("dimensions", [1, 2, 6, 32])
@pytest.mark.parametrize("m", [2, 7, 20])
def test_separated_clusters_are_clear(blobs, dimensions, m):
    choice = judge(blobs(m, dimensions)[0])
    assert (choice.m, choice.verdict, choice.notes) == (m, "clear", [])


STRUCTURELESS = {
    "uniform": lambda random, shape: random.random(shape),
    "normal": lambda random, shape: random.normal(size=shape),
    "skewed": lambda random, shape: random.lognormal(size=shape),
    "ratings": lambda random, shape: random.integers(1, 6, shape),
    "scaled ratings": lambda random, shape: (random.integers(1, 5, shape) / 3).round(2),
    "yes or no": lambda random, shape: random.integers(0, 2, shape),
    "counts": lambda random, shape: random.poisson(2, shape),
}


@pytest.mark.parametrize("kind", STRUCTURELESS)
@pytest.mark.parametrize("dimensions", [1, 2, 3, 10])
def test_structureless_data_has_no_clusters(kind, dimensions):
    choice = judge(STRUCTURELESS[kind](np.random.default_rng(0), (2000, dimensions)), high=30)
    assert (choice.verdict, choice.alternatives) == ("none", [])
    assert "no compact clusters" in choice.notes[0]
    assert "mere partition" in choice.notes[0]


def test_real_clusters_among_ratings_are_found():
    random = np.random.default_rng(0)
    tastes = np.array([[1, 1, 5, 5, 3], [5, 5, 1, 1, 3], [1, 5, 1, 5, 1]]).repeat(300, axis=0)
    choice = judge(random.normal(tastes, 0.6).round().clip(1, 5))
    assert (choice.m, choice.verdict) == (3, "clear")


def test_two_far_levels_of_one_column_are_clusters():
    random = np.random.default_rng(0)
    choice = judge(np.c_[random.integers(0, 2, 400) * 50, random.normal(size=400)])
    assert (choice.m, choice.verdict) == (2, "clear")


@pytest.mark.parametrize("spots", [[[0, 0], [9, 9]], [[0, 0], [5, 5], [10, 0]], [[0], [1], [7], [30]]])
def test_a_few_much_repeated_spots_are_the_clusters(spots):
    choice = judge(np.repeat(spots, 200, axis=0))
    assert (choice.m, choice.verdict) == (len(spots), "clear")


def test_a_handful_of_points_can_be_plausible_but_not_clear():
    choice = judge([[0, 0], [0, 1], [1, 0], [10, 10], [10, 11], [11, 10]])
    assert (choice.m, choice.verdict) == (2, "plausible")


def test_repeated_visits_to_evenly_scattered_places_are_not_clusters():
    random = np.random.default_rng(0)
    assert judge(random.random((500, 2)).repeat(random.geometric(0.2, 500), axis=0)).verdict == "none"


def test_weights_act_as_repeated_rows(blobs):
    points, _ = blobs(4, 2)
    repeats = np.random.default_rng(0).integers(0, 5, len(points))
    weighted, repeated = judge(points, weights=repeats.astype(float)), judge(points.repeat(repeats, axis=0))
    assert (weighted.m, weighted.verdict) == (repeated.m, repeated.verdict) == (4, "clear")
    assert weighted.scores[4] == pytest.approx(repeated.scores[4], rel=1e-3)


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_the_unit_of_the_weights_does_not_hide_or_invent_clusters(blobs, unit):
    points, _ = blobs(4, 2)
    choice = judge(points, weights=np.full(len(points), unit))
    assert (choice.m, choice.verdict) == (4, "clear")
    assert judge(np.random.default_rng(0).random((400, 2)), weights=np.full(400, unit)).verdict == "none"


@pytest.mark.parametrize(("m", "low", "high"), [(11, 2, 10), (3, 6, 12)])
def test_a_better_m_outside_the_range_is_pointed_out(blobs, m, low, high):
    choice = judge(blobs(m, 2)[0], low, high)
    assert choice.verdict != "clear"
    assert f"supports {m} clusters" in choice.notes[-1]


def test_a_range_far_too_narrow_earns_advice(blobs):
    assert "wider range" in judge(blobs(60, 2)[0], high=30).notes[-1]


def test_the_edge_of_what_was_solved_is_never_a_finding(blobs):
    choice = judge(blobs(12, 2)[0], high=8, method="kmeans")
    assert choice.scores[8]["elbow"] is None
    assert choice.verdict == "none" or 8 not in (choice.m, *choice.alternatives)


def test_a_doubtful_m_at_the_top_of_the_range_is_only_a_hint():
    points = np.random.default_rng(0).normal(np.repeat([[0, 0], [4, 0], [8, 0]], 2000, axis=0), [1, 1.8])
    assert (judge(points).m, judge(points).verdict) == (3, "plausible")
    at_edge = judge(points, high=3)
    assert at_edge.verdict == "none" or at_edge.m != 3
    assert "edge of the range" in at_edge.notes[-1]


def test_two_clusters_are_found_though_one_was_not_solved(blobs):
    choice = judge(blobs(2, 2)[0], method="kmeans")
    assert (choice.m, choice.verdict) == (2, "clear")


@pytest.mark.parametrize("method", METHODS.models)
@pytest.mark.parametrize(
    ("points", "low", "high", "m"),
    [([[1]], 2, 9, 1), ([[1, 2]] * 9, 1, 9, 1), ([[0], [1]], 2, 9, 2), ([[0], [1], [5]], 7, 9, 3)],
)
def test_tiny_inputs_get_an_answer_but_no_verdict(method, points, low, high, m):
    choice = judge(points, low, high, method=method)
    assert (choice.m, choice.verdict) == (m, "none")


def test_scores_match_scikit_learn_and_the_formula(blobs):
    points, _ = blobs(4, 3)
    labels = METHODS.parse("auto").solve(Items(points), range(4, 5), Run())[0].assign(points, Run())
    scores = judge(points).scores[4]
    expected = calinski_harabasz_score(points, labels)
    assert scores["calinski_harabasz"] == pytest.approx(expected)
    assert scores["wb_index"] == pytest.approx(4 * (len(points) - 4) / 3 / expected)
    labels[0] = 9
    assert Silhouette(points).score(labels) == pytest.approx(silhouette_score(points, labels))


def test_the_elbow_is_the_ratio_of_slopes():
    errors = {m: (m / 10) ** (-3 if m < 10 else -1) for m in range(1, 20)}
    assert [elbow(errors, m) for m in (5, 10, 15)] == pytest.approx([1, 3, 1])
    assert elbow(errors, 1) is elbow(errors, 19) is None
