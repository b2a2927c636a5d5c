"""What holds for every solution of every method."""

import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from threadpoolctl import threadpool_limits

from parvi.errors import ParviError
from parvi.items import Items
from parvi.methods import METHODS
from parvi.pipeline import cluster
from parvi.run import Run

EARTH_RADIUS_M = 6_371_008.8


@pytest.fixture(scope="module", params=METHODS.models)
def method(request):
    return METHODS.parse(request.param)


@pytest.fixture(scope="module", params=[1, 2, 5, 24])
def dimensions(request):
    return request.param


@pytest.fixture(scope="module")
def solve(method, distances):
    """Solves, and checks whatever can be told from one call."""

    def solve(points, low, high=None, weights=None, radius=None, **lent):
        run = Run(**lent)
        items = Items(np.ascontiguousarray(points, np.float64), weights, radius)
        weights = np.ones(len(points)) if weights is None else weights
        solutions = method.solve(items, range(low, (high or low) + 1), run)
        distinct = len(np.unique(items.vectors[weights > 0], axis=0))
        assert [s.m for s in solutions] == list(range(min(low, distinct), min(high or low, distinct) + 1))
        for solution in solutions:
            labels = solution.labels(items, run)
            to_all = distances(items.vectors, solution.centroids)
            to_own = to_all[np.arange(len(points)), labels]
            np.testing.assert_allclose(to_own, to_all.min(axis=1), rtol=1e-13)
            assert solution.sse == pytest.approx((weights * to_own).sum(), rel=1e-9, abs=0)
            assert np.bincount(labels, weights, solution.m).all()
            rows = [tuple(centroid) for centroid in solution.centroids]
            assert rows == sorted(set(rows))
        return solutions if high else solutions[0]

    return solve


def test_every_m_of_a_range_is_sound(solve, blobs, dimensions):
    solve(blobs(6, dimensions, size=500)[0], 1, 9)


@given(data=st.data())
def test_small_inputs_full_of_ties_and_duplicates_are_sound(solve, dimensions, data):
    size = data.draw(st.integers(1, 24))
    points = data.draw(arrays(np.int8, (size, dimensions), elements=st.integers(-2, 2)))
    scale, offset = data.draw(st.sampled_from([(1, 0), (0.1, 0), (1e-60, 0), (1e60, 0), (0.3, 1e9)]))
    weights = data.draw(st.none() | arrays(float, size, elements=st.sampled_from([1, 0, 0.1, 3, 1e6])))
    if weights is not None and not weights.any():
        weights[0] = 1
    low = data.draw(st.integers(1, size + 1))
    solve(points * float(scale) + offset, low, low + 3, weights, seed=data.draw(st.integers(0, 9)))


def test_far_outliers_and_very_unequal_weights_cost_no_precision(solve, dimensions):
    random = np.random.default_rng(0)
    points = random.normal(size=(3000, dimensions))
    points[:3] *= [[1e6], [1e12], [1e25]]
    solve(points, 1, 8)
    solve(points, 1, 8, weights=10 ** random.uniform(-9, 9, len(points)))


def test_m_is_lowered_to_the_number_of_distinct_points(solve, dimensions):
    spots = np.random.default_rng(0).normal(size=(4, dimensions))
    solution = solve(spots.repeat([9000, 3000, 1, 1], axis=0), 10)
    assert solution.sse == 0
    np.testing.assert_array_equal(solution.centroids, np.unique(spots, axis=0))


def test_a_lowered_m_is_reported(method):
    result = cluster(np.eye(3).repeat(5, axis=0), m=7, method=method.name)
    assert result.m == 3
    assert any("lowered" in note for note in result.notes)


def test_weights_act_as_repeated_rows(solve, blobs, dimensions):
    points, _ = blobs(5, dimensions, size=60)
    repeats = np.random.default_rng(0).integers(0, 4, len(points))
    weighted = solve(points, 5, weights=repeats.astype(float))
    repeated = solve(points.repeat(repeats, axis=0), 5)
    np.testing.assert_allclose(weighted.centroids, repeated.centroids, atol=1e-9)
    assert weighted.sse == pytest.approx(repeated.sse)


def test_adding_a_constant_to_a_column_changes_nothing(solve, blobs, dimensions):
    points, _ = blobs(6, dimensions)
    offset = np.resize([1.7e9, -3e5, 0], dimensions)
    near, far = solve(points, 6), solve(points + offset, 6)
    np.testing.assert_allclose(far.centroids - offset, near.centroids, atol=1e-5)
    assert far.sse == pytest.approx(near.sse, rel=1e-6)


@pytest.mark.parametrize(("shape", "counts"), [((200_000, 2), [8]), ((30_000, 24), [8]), ((600, 3), [1, 60])])
def test_threads_do_not_change_the_result(method, shape, counts):
    items = Items(np.random.default_rng(0).random(shape))

    def outcome(threads):
        with threadpool_limits(threads):
            solutions = method.solve(items, range(counts[0], counts[-1] + 1), Run(seed=5, threads=threads))
        return [(solution.sse, solution.centroids.tobytes()) for solution in solutions]

    assert outcome(1) == outcome(3)


def test_input_is_never_modified(solve, blobs, dimensions):
    points, _ = blobs(3, dimensions)
    weights = np.linspace(1, 2, len(points))
    points.flags.writeable = weights.flags.writeable = False
    before = points.tobytes(), weights.tobytes()
    solve(points, 2, 4, weights)
    assert (points.tobytes(), weights.tobytes()) == before


@pytest.mark.parametrize(
    ("points", "m"),
    [([[np.nan], [1]], 1), ([[np.inf], [1]], 1), (np.empty((0, 2)), 1), ([[0], [1]], 0)],
    ids=["NaN", "infinity", "no rows", "no clusters"],
)
def test_unusable_input_is_refused(method, points, m):
    with pytest.raises(ParviError):
        cluster(np.array(points, float), m=m, method=method.name)


def test_values_whose_squares_overflow_are_refused(solve, dimensions):
    with pytest.raises(ParviError, match="too large"):
        solve(np.random.default_rng(0).normal(size=(50, dimensions)) * 1e200, 3)


def _on_earth(directions):
    return directions * (EARTH_RADIUS_M / np.linalg.norm(directions, axis=1, keepdims=True))


def test_centroids_of_places_lie_on_the_sphere(solve):
    places = _on_earth(np.random.default_rng(0).normal(size=(2000, 3)))
    for solution in solve(places, 1, 6, radius=EARTH_RADIUS_M):
        np.testing.assert_allclose(np.linalg.norm(solution.centroids, axis=1), EARTH_RADIUS_M, rtol=1e-14)


def test_places_that_cancel_out_still_get_a_centroid_on_the_sphere(solve):
    poles = _on_earth(np.array([[0, 0, 1.0], [0, 0, -1.0]]))
    for solution in solve(poles, 1, 3, radius=EARTH_RADIUS_M):
        np.testing.assert_allclose(np.linalg.norm(solution.centroids, axis=1), EARTH_RADIUS_M)


def test_places_metres_apart_are_told_apart_in_a_world_wide_set(solve):
    random = np.random.default_rng(0)
    cities = _on_earth(random.normal(size=(5, 3)))
    doors = _on_earth(cities.repeat(2, axis=0) + random.normal(0, 5, (10, 3)))
    visits = _on_earth(doors.repeat(50, axis=0) + random.normal(0, 0.01, (500, 3)))
    assert solve(visits, 10, radius=EARTH_RADIUS_M).sse < 500 * 3 * 0.01**2


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_rises_and_is_heard_on_the_calling_thread(solve, blobs, dimensions, threads):
    heard = []
    solve(
        blobs(4, dimensions, size=800)[0],
        2,
        6,
        threads=threads,
        progress=lambda done, stage: heard.append((done, threading.current_thread())),
    )
    fractions, listeners = zip(*heard, strict=True)
    assert np.diff([0, *fractions, 1]).min() > -1e-12
    assert set(listeners) == {threading.current_thread()}


def test_raising_from_progress_stops_the_run(solve, blobs, dimensions):
    def cancel(done, stage):
        if done > 0.2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(blobs(4, dimensions)[0], 2, 6, progress=cancel)


def test_the_form_has_a_title_and_a_description_for_everything(method):
    schema = method.model_json_schema()
    assert schema["title"]
    assert schema["description"]
    for name, field in schema["properties"].items():
        assert name == "name" or {"title", "description", "default"} <= field.keys()
