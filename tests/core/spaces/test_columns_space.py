import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

import parvi

RANDOM = np.random.default_rng(0)
GROUP = np.arange(401) % 2
MIXED = {"small": GROUP + RANDOM.normal(0, 0.05, 401), "large": RANDOM.normal(5e4, 1e3, 401)}


@pytest.mark.parametrize(
    ("scale", "peer"), [("standard", StandardScaler), ("minmax", MinMaxScaler), ("robust", RobustScaler)]
)
def test_scaling_matches_scikit_learn(scale, peer):
    result = parvi.cluster(parvi.read(MIXED), m=2, space={"kind": "columns", "scale": scale})
    assert result.items.vectors == pytest.approx(peer().fit_transform(np.column_stack(list(MIXED.values()))))


def test_auto_standardises_and_reports_centres_in_the_users_units():
    result = parvi.cluster(parvi.read(MIXED), m=2)
    assert adjusted_rand_score(GROUP, result.labels) == 1
    assert any("standardised" in note for note in result.notes)
    for cluster in result.clusters:
        assert cluster.center == pytest.approx({n: v[result.labels == cluster.id].mean() for n, v in MIXED.items()})
    assert {cluster.name for cluster in result.clusters} == {"low small", "high small"}


@pytest.mark.parametrize(("names", "reason"), [(None, "no header"), (("X", "y"), "coordinates")])
def test_auto_leaves_matrices_and_coordinates_alone(names, reason):
    points = np.column_stack(list(MIXED.values()))
    result = parvi.cluster(parvi.read(dict(zip(names, points.T, strict=True)) if names else points), m=3)
    assert any("not scaled" in note and reason in note for note in result.notes)
    assert result.sse == pytest.approx(parvi.cluster(points, m=3).sse)


@pytest.mark.parametrize("scale", ["auto", "none"])
def test_large_values_that_differ_little_are_separated(scale):
    table = parvi.read({"seconds": 1_700_000_000 + 10 * GROUP + RANDOM.integers(0, 2, 401)})
    assert adjusted_rand_score(GROUP, parvi.cluster(table, m=2, space={"kind": "columns", "scale": scale}).labels) == 1


def test_m_is_lowered_to_the_distinct_rows():
    result = parvi.cluster(parvi.read({"a": [1, 1, 5, 5], "b": [2, 2, 7, 7]}), m=3)
    assert (result.m, result.sse) == (2, 0)
    assert "lowered from 3 to 2" in result.notes[0]


def test_one_row_is_one_cluster():
    result = parvi.cluster(parvi.read({"a": [3.5], "b": [2]}))
    assert [(cluster.size, cluster.center) for cluster in result.clusters] == [(1, {"a": 3.5, "b": 2})]


def test_gaps_are_filled_and_empty_rows_left_out():
    table = parvi.read({"k": list("abcdef"), "a": [1, 1.1, None, 9, 9.1, None], "b": [1, None, None, 9, 9.2, 9.1]})
    result = parvi.cluster(table, m=2)
    assert (result.labels[2], result.summary().left_out) == (-2, 1)
    assert any("Filled gaps" in note and "1 in 'a'" in note for note in result.notes)


def test_a_category_with_many_values_does_not_outweigh_the_numbers():
    table = parvi.read({"small": MIXED["small"], "shop": [f"shop {n}" for n in RANDOM.integers(0, 60, 401)]})
    result = parvi.cluster(table, m=2)
    assert "shop" in result.clusters[0].center
    assert adjusted_rand_score(GROUP, result.labels) == 1


def test_spellings_of_one_level_are_one_level():
    table = parvi.read({"state": ["married"] * 5 + ["Married", "MARRIED.", "ｍａｒｒｉｅｄ"] + ["single"] * 4})
    assert sorted((c.size, c.center["state"]) for c in parvi.cluster(table, m=3).clusters) == [
        (4, "single"),
        (8, "married"),
    ]


def test_booleans_and_dates_take_part():
    table = parvi.read({"member": [bool(g) for g in GROUP], "joined": [f"20{10 + 10 * g}-06-01" for g in GROUP]})
    centers = sorted((c.center["joined"], c.center["member"]) for c in parvi.cluster(table, m=2).clusters)
    assert centers == [("2010-06-01T00:00:00", "false"), ("2020-06-01T00:00:00", "true")]


def test_skewed_amounts_get_a_logarithm_but_a_far_group_does_not():
    spend = np.exp(4 * GROUP + RANDOM.normal(0, 0.7, 401))
    assert adjusted_rand_score(GROUP, parvi.cluster(parvi.read({"spend": spend}), m=2).labels) > 0.95
    far = parvi.read({"size": np.r_[RANDOM.normal(10, 1, 395), RANDOM.normal(100, 1, 6)]})
    assert not any("logarithm" in note for note in parvi.cluster(far, m=2).notes)


def test_a_row_weight_acts_as_repeated_rows():
    counts = RANDOM.integers(1, 5, 401)
    weighted = parvi.cluster(parvi.read({**MIXED, "n": counts}), m=2, space={"kind": "columns", "weight": "n"})
    repeated = parvi.cluster(parvi.read({name: np.repeat(values, counts) for name, values in MIXED.items()}), m=2)
    assert weighted.sse == pytest.approx(repeated.sse)
    assert weighted.centroids == pytest.approx(repeated.centroids)


def test_a_column_weight_acts_as_a_repeated_column():
    weighted = parvi.cluster(parvi.read(MIXED), m=1, space={"kind": "columns", "column_weights": {"large": 2}})
    assert weighted.sse == pytest.approx(parvi.cluster(parvi.read({**MIXED, "again": MIXED["large"]}), m=1).sse)


@pytest.mark.parametrize(
    ("data", "space", "cause"),
    [
        ({"id": [1, 2, 3], "note": ["a b", "c d", "e f"]}, {}, "nothing to cluster.*'id' \\(an id\\)"),
        (MIXED, {"columns": ["smal"]}, "no column 'smal'. Did you mean 'small'"),
        (MIXED, {"scale": "big"}, "space.scale: .*'big'"),
        (MIXED, {"colums": []}, "space.colums: there is no such field"),
        ({"a": [1, 2], "w": [1, -1]}, {"weight": "w"}, "must not be negative"),
    ],
)
def test_errors_name_the_cause(data, space, cause):
    with pytest.raises(parvi.ParviError, match=cause):
        parvi.cluster(parvi.read(data), space={"kind": "columns", **space})
