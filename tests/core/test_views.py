import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull
from sklearn.decomposition import PCA

import parvi
from parvi.views.hulls import hulls
from parvi.views.scene import MOST_POINTS, Scene

RANDOM = np.random.default_rng(0)


def encloses(ring, points, slack=1e-9):
    ring = np.array(ring)
    sides, ways = np.roll(ring, -1, axis=0) - ring, points[:, None] - ring
    return (sides[:, 0] * ways[..., 1] - sides[:, 1] * ways[..., 0] >= -slack).all(axis=1)


@given(st.integers(0, 10**6), st.integers(1, 5), st.booleans())
def test_hulls_match_scipy(seed, m, on_a_grid):
    random = np.random.default_rng(seed)
    points = random.integers(0, 9, (300, 2)).astype(float) if on_a_grid else random.normal(size=(300, 2))
    labels = (np.arange(300) % m).astype(np.int32)
    for cluster, ring in enumerate(hulls(*points.T, labels, m)):
        own = points[labels == cluster]
        assert set(map(tuple, ring)) == set(map(tuple, own[ConvexHull(own).vertices]))


def test_hulls_of_a_point_and_of_a_line():
    rings = hulls(np.array([1.0, 1, 0, 1, 2]), np.array([5.0, 5, 0, 1, 2]), np.array([0, 0, 1, 1, 1], np.int32), 2)
    assert [ring.tolist() for ring in rings] == [[[1, 5]], [[0, 0], [2, 2]]]


@pytest.mark.parametrize(
    "data",
    [
        {"age": RANDOM.uniform(20, 80, 800), "income": RANDOM.uniform(1e4, 9e4, 800)},
        {"lat": RANDOM.uniform(-17.1, -17, 800), "lon": RANDOM.uniform(179.95, 180.05, 800)},
    ],
)
def test_each_cell_holds_just_its_own_points(data):
    result = parvi.cluster(parvi.read(data), m=9)
    view = Scene(result.subject).view(result, outline="cells")
    points = np.column_stack([view.x, view.y])
    assert view.has_cells
    for cluster, ring in enumerate(view.outlines):
        assert (encloses(ring, points, 0) == (np.array(view.cluster) == cluster)).mean() > 0.995


def test_many_columns_are_shown_by_principal_components():
    points = RANDOM.normal(size=(500, 4)) @ RANDOM.normal(size=(4, 4))
    result = parvi.cluster(parvi.read(points), m=3)
    view = Scene(result.subject).view(result, outline="cells")
    assert pytest.approx(np.abs(PCA(2).fit_transform(points))) == np.abs([view.x, view.y]).T
    assert not view.has_cells


def test_thinning_keeps_outliers_and_small_clusters():
    points = np.concatenate([RANDOM.normal(size=(150_000, 2)), RANDOM.normal(900, 0.01, (5, 2)), [[-40, 25]]])
    result = parvi.cluster(parvi.read(points), m=2)
    scene = Scene(result.subject)
    view = scene.view(result)
    assert (view.total, len(view.x)) == (len(points), pytest.approx(MOST_POINTS, rel=0.02))
    assert set(range(150_000, 150_006)) <= set(view.row)
    close = scene.view(result, (0, 0, 0.2, 0.2))
    assert close.row == np.flatnonzero(((points >= 0) & (points <= 0.2)).all(axis=1)).tolist()


def test_a_map_across_the_pacific_stays_in_one_piece():
    result = parvi.cluster(parvi.read({"lat": [-17.0, -18, -19], "lon": [178.0, -179, -177]}), m=1)
    scene = Scene(result.subject)
    assert scene.view(result).bounds == (178, -19, 183, -17)
    assert scene.view(result, (179, -30, -178, 0)).row == [1]
