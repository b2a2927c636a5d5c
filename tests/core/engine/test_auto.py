from itertools import combinations

import numpy as np
import pytest
from sklearn.cluster import KMeans as Reference

from parvi.items import Items
from parvi.kernels.merging import merge
from parvi.kernels.points import Points
from parvi.kernels.tree import build, leaves
from parvi.methods.auto import Auto
from parvi.run import Run
from parvi.validity.external import centroid_index


def solve(points, m, seed=0):
    return Auto().solve(Items(points), range(m, m + 1), Run(seed))[0]


@pytest.mark.parametrize("dimensions", [1, 2, 3, 8, 9, 64])
@pytest.mark.parametrize("seed", range(3))
def test_it_finds_every_planted_cluster(blobs, dimensions, seed):
    points, centres = blobs(40, dimensions, seed=seed)
    assert centroid_index(solve(points, 40, seed).centroids, centres) == 0


@pytest.mark.parametrize("dimensions", [2, 32])
def test_clusters_of_five_survive_beside_one_of_50_000(dimensions):
    random = np.random.default_rng(0)
    centres = np.r_[np.zeros((1, dimensions)), random.normal(0, 1000, (6, dimensions))]
    points = random.normal(centres.repeat([50_000] + [5] * 6, axis=0))
    assert centroid_index(solve(points, 7).centroids, centres) == 0


@pytest.mark.parametrize("dimensions", [2, 12])
def test_on_heavy_tails_it_is_as_good_as_ten_runs_of_scikit_learn(dimensions):
    points = np.random.default_rng(0).standard_t(2, (3000, dimensions))
    assert solve(points, 30).sse <= 1.002 * Reference(30, n_init=10, random_state=0).fit(points).inertia_


def test_a_sweep_falls_steadily_and_is_as_good_as_single_runs():
    points = np.random.default_rng(0).lognormal(size=(3000, 2))
    errors = [solution.sse for solution in Auto().solve(Items(points), range(1, 61), Run())]
    assert errors == sorted(errors, reverse=True)
    for m in (5, 30, 31, 60):
        assert errors[m - 1] <= 1.02 * solve(points, m).sse


def test_the_sweep_reaches_a_fifth_past_the_limit():
    assert Auto().sweep(10, 150) == range(1, 181)
    assert Auto().sweep(2, 3) == range(1, 6)


@pytest.mark.parametrize("seed", range(20))
def test_merging_matches_wards_rule_written_naively(seed):
    random = np.random.default_rng(seed)
    centres, masses, m = random.normal(size=(25, 3)), random.lognormal(size=25), 1 + seed
    clusters = list(zip(centres, masses, strict=True))

    def price(pair):
        (a, mass_a), (b, mass_b) = (clusters[index] for index in pair)
        return mass_a * mass_b / (mass_a + mass_b) * np.square(a - b).sum()

    expected = 0
    while len(clusters) > m:
        pair = min(combinations(range(len(clusters)), 2), key=price)
        expected += price(pair)
        (a, mass_a), (b, mass_b) = (clusters.pop(index) for index in reversed(pair))
        clusters.append(((a * mass_a + b * mass_b) / (mass_a + mass_b), mass_a + mass_b))
    merged, cost = merge(centres, masses, m)
    assert cost == pytest.approx(expected)
    np.testing.assert_allclose(np.unique(merged, axis=0), np.unique([c for c, _ in clusters], axis=0))


def test_the_summary_keeps_the_weight_the_mean_and_the_error():
    random = np.random.default_rng(0)
    vectors, weights = random.standard_t(3, (5000, 3)), random.random(5000)
    points = Points.from_items(Items(vectors, weights))
    tree, deeper = (build(points, sizes, Run())[0] for sizes in ([100], [100, 300]))
    cells = leaves(tree, 100, 0.0)
    np.testing.assert_array_equal(leaves(deeper, 100, 0.0).vectors, cells.vectors)
    mean = np.average(vectors, axis=0, weights=weights)
    between = cells.weights @ np.square(cells.vectors - mean).sum(axis=1)
    assert len(cells.weights) == 100
    assert cells.weights.sum() == pytest.approx(weights.sum())
    np.testing.assert_allclose(np.average(cells.vectors, axis=0, weights=cells.weights), mean)
    assert between + tree.sse[tree.child == 0].sum() == pytest.approx(weights @ np.square(vectors - mean).sum(1))
