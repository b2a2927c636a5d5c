import numpy as np
import pytest
from sklearn.cluster import KMeans as Reference

from parvi.errors import ParviError
from parvi.items import Items
from parvi.kernels.points import Points
from parvi.kernels.seeding import kmeans_plus_plus, maxmin, random_points
from parvi.methods import METHODS
from parvi.methods.kmeans import KMeans
from parvi.run import Run


def solve(points, m, weights=None, **fields):
    return KMeans(**fields).solve(Items(points, weights), range(m, m + 1), Run())[0]


@pytest.mark.parametrize("dimensions", [1, 2, 3, 7, 20])
@pytest.mark.parametrize("iterations", [1, 4, 1000])
def test_every_step_is_that_of_scikit_learn(dimensions, iterations):
    random = np.random.default_rng(0)
    points, weights = random.normal(size=(6000, dimensions)), random.uniform(0.5, 2, 6000)
    ours = solve(points, 12, weights, centers=points[:12].tolist(), max_iterations=iterations)
    theirs = Reference(12, init=points[:12], max_iter=iterations, tol=0).fit(points, sample_weight=weights)
    np.testing.assert_allclose(ours.centroids, np.unique(theirs.cluster_centers_, axis=0), atol=1e-9)
    assert ours.sse == pytest.approx(theirs.inertia_, rel=1e-10)


@pytest.mark.parametrize("dimensions", [2, 20])
def test_centres_that_start_equal_or_far_away_are_put_to_use(blobs, dimensions):
    points, _ = blobs(4, dimensions)
    solution = solve(points, 4, centers=[[0] * dimensions] * 3 + [[1e9] * dimensions])
    assert len(np.unique(solution.assign(points, Run()))) == 4


@pytest.mark.parametrize("start", ["random", "kmeans++", "maxmin"])
def test_repeats_keep_the_best(blobs, start):
    points, _ = blobs(25, 2, size=30)
    errors = [solve(points, 20, start=start, repeats=repeats).sse for repeats in (1, 3, 30)]
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] < errors[0]


def test_maxmin_takes_the_furthest_point_each_time(distances):
    vectors = np.random.default_rng(0).random((3000, 3))
    centres = maxmin(Points.from_items(Items(vectors)), 6, np.random.default_rng(0), Run())
    for count in range(1, 6):
        furthest = distances(vectors, centres[:count]).min(axis=1).argmax()
        np.testing.assert_array_equal(centres[count], vectors[furthest])


@pytest.mark.parametrize(("pick", "chance"), [(random_points, 2 / 3), (kmeans_plus_plus, 2 / 11)])
def test_draws_follow_their_definition(pick, chance):
    # The first centre is all but surely at 0. The point at 1 weighs twice as much as the one at 3.
    vectors = np.array([0.0] * 1500 + [1, 3])[:, None]
    points = Points.from_items(Items(vectors, np.array([1e6] * 1500 + [2, 1])))
    random = np.random.default_rng(0)
    seconds = np.array([pick(points, 2, random, Run())[1, 0] for _ in range(1000)])
    assert set(seconds) == {1, 3}
    assert np.mean(seconds == 1) == pytest.approx(chance, abs=0.05)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"centers": [[0, 0], [1]]}, "needs 2 coordinates"),
        ({"centers": [[0, 0]]}, "Set m to 1"),
        ({"centers": [[0, 0], [1, 1]], "repeats": 2}, "must be 1 when centers are given"),
        ({"repeats": 0}, "method.repeats"),
    ],
)
def test_errors_name_the_field_and_the_remedy(fields, message):
    with pytest.raises(ParviError, match=message):
        METHODS.parse({"name": "kmeans", **fields}).solve(Items(np.eye(2)), range(2, 3), Run())
