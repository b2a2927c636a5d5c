import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from parvi.errors import ParviError
from parvi.kernels.assign import assign, squared_errors
from parvi.kernels.products import serial_blas
from parvi.run import Run

pytestmark = pytest.mark.parametrize("dimensions", [1, 2, 3, 8, 9, 70])


@pytest.mark.parametrize("size", [0, 1, 257, 3000])
def test_labels_match_a_full_scan(distances, dimensions, size):
    random = np.random.default_rng(0)
    points, centres = random.normal(size=(size, dimensions)), random.normal(size=(37, dimensions))
    labels = assign(points, centres, Run())
    assert labels.dtype == np.int32
    np.testing.assert_array_equal(labels, distances(points, centres).argmin(axis=1))
    np.testing.assert_allclose(squared_errors(points, centres, labels), distances(points, centres).min(axis=1))


def test_a_tie_goes_to_the_lowest_label(distances, dimensions):
    random = np.random.default_rng(0)
    points, centres = (random.integers(0, 3, (size, dimensions)).astype(float) for size in (2000, 20))
    np.testing.assert_array_equal(assign(points, centres, Run()), distances(points, centres).argmin(axis=1))


@pytest.mark.parametrize("apart", [1e3, 1e7, 1e12])
@pytest.mark.parametrize("scale", [1e-100, 1, 1e100])
def test_tight_groups_far_apart_are_exact_at_any_scale(distances, dimensions, apart, scale):
    random = np.random.default_rng(0)
    groups = random.normal(0, apart, (3, dimensions))
    points, centres = (scale * random.normal(groups.repeat(size, axis=0)) for size in (200, 5))
    np.testing.assert_array_equal(assign(points, centres, Run()), distances(points, centres).argmin(axis=1))


def test_any_layout_and_type_is_taken(distances, dimensions):
    points = np.asfortranarray(np.random.default_rng(0).integers(0, 999, (50, dimensions)))[::2]
    expected = distances(points, points[:4]).argmin(axis=1)
    np.testing.assert_array_equal(assign(points, points[:4].astype(np.float32), Run()), expected)


def test_noise_has_no_error(dimensions):
    errors = squared_errors(np.ones((2, dimensions)), np.zeros((1, dimensions)), np.array([-1, 0]))
    assert errors.tolist() == [0, dimensions]


def test_shapes_that_do_not_fit_are_refused(dimensions):
    points = np.ones((2, dimensions))
    with pytest.raises(ParviError, match="as many columns"):
        assign(points, np.ones((2, dimensions + 1)), Run())
    with pytest.raises(ParviError, match="labels"):
        squared_errors(points, points, np.array([0, 2]))


def test_blas_gets_its_threads_back(dimensions):
    with threadpool_limits(2):
        before = threadpool_info()
        with serial_blas():
            assign(np.ones((9, dimensions)), np.ones((1, dimensions)), Run())
        assert threadpool_info() == before
