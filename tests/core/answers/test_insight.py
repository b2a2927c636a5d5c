"""Profiles, stability, outliers and the choice of columns."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import StandardScaler

import parvi
from parvi import answers
from parvi.stored import dump_result, load_result

RANDOM = np.random.default_rng(0)
GROUP = np.arange(900) % 3
CUSTOMERS = {
    "Income": np.array([20e3, 50e3, 90e3])[GROUP] + RANDOM.normal(0, 3e3, 900),
    "Debt": np.array([900, 5000, 1000])[GROUP] + RANDOM.normal(0, 200, 900),
    "Home": np.where((GROUP == 0) ^ (RANDOM.random(900) < 0.05), "rent", "own").tolist(),
}


@pytest.fixture(scope="module")
def result():
    return parvi.cluster(parvi.read(CUSTOMERS), m=(2, 8))


def test_names_say_what_sets_a_cluster_apart(result):
    names = [set(result.clusters[result.labels[group]].name.split(", ")) for group in range(3)]
    assert names[0] == {"Home: rent", "low Income"}
    assert "high Debt" in names[1]
    assert names[2] == {"high Income", "low Debt"}


def test_a_profile_matches_the_rows(result):
    profile = answers.profile(result)
    at = {column.name: place for place, column in enumerate(profile.columns)}
    income, homes = CUSTOMERS["Income"], np.array(CUSTOMERS["Home"])
    means = np.array([income[result.labels == cluster].mean() for cluster in range(3)])
    assert profile.columns[at["Income"]].average == pytest.approx(income.mean())
    assert profile.columns[at["Income"]].separation == pytest.approx(means[result.labels].var() / income.var())
    for cluster in profile.clusters:
        members = np.flatnonzero(result.labels == cluster.id)
        distances = np.linalg.norm(result.items.vectors[members] - result.solution.centroids[cluster.id], axis=1)
        amount, home = cluster.traits[at["Income"]], cluster.traits[at["Home"]]
        assert (amount.value, amount.score) == pytest.approx(
            (means[cluster.id], (means[cluster.id] - income.mean()) / income.std())
        )
        assert (home.share, home.usual_share) == pytest.approx(
            ((homes[members] == home.value).mean(), (homes == home.value).mean())
        )
        assert cluster.spread == pytest.approx(np.sqrt((distances**2).mean()))
        assert [row["Income"] for row in cluster.typical] == income[members[distances.argsort()[:3]]].tolist()


def test_places_are_profiled_by_their_other_columns_and_spread_in_metres():
    table = parvi.read({"lat": [60.0, 60.002, 10.0, 10.002], "lon": [25.0] * 4, "depth": [1, 3, 10, 30]})
    profile = answers.profile(parvi.cluster(table, m=2))
    assert (profile.distance_unit, [(c.name, c.used) for c in profile.columns]) == ("m", [("depth", False)])
    assert sorted(cluster.traits[0].value for cluster in profile.clusters) == [2, 20]
    assert profile.clusters[0].spread == pytest.approx(111.195, rel=1e-4)


def test_real_clusters_are_stable_and_arbitrary_ones_are_not(result):
    assert min(answers.stability(result).stability) > 0.98
    ball = parvi.cluster(parvi.read(RANDOM.normal(size=(900, 5))), m=6)
    assert max(answers.stability(ball).stability) < 0.7


def test_a_tiny_cluster_in_a_large_table_gets_its_stability():
    points = np.concatenate([RANDOM.normal(size=(80_000, 2)), RANDOM.normal(500, 1, (8, 2))])
    assert min(answers.stability(parvi.cluster(parvi.read(points), m=2)).stability) > 0.98


def test_outliers_score_highest_and_can_be_set_aside():
    income, debt = CUSTOMERS["Income"].copy(), CUSTOMERS["Debt"].copy()
    income[[5, 6]], debt[7] = [9e9, 8e9], 60_000
    table = parvi.read({"Income": income, "Debt": debt})
    space = {"kind": "columns", "scale": "standard"}
    bent = parvi.cluster(table, m=3, space=space)
    assert [item.row_id for item in answers.outliers(bent, limit=3).items] == [5, 6, 7]
    assert adjusted_rand_score(GROUP, bent.labels) < 0.7
    result = parvi.cluster(table, m=3, space=space | {"outliers": 1})
    kept = result.labels >= 0
    assert (result.summary().noise, result.labels[5:8].tolist()) == (9, [-1] * 3)
    assert adjusted_rand_score(GROUP[kept], result.labels[kept]) == 1
    opened = load_result(dump_result(result), table)
    assert (opened.labels == result.labels).all()
    assert (opened.predict(table) == result.labels).all()


def test_outlier_scores_match_a_full_search():
    points = RANDOM.normal(size=(150, 3))
    fourth = np.sort(np.linalg.norm(points[:, None] - points, axis=2))[:, 3]
    assert parvi.cluster(parvi.read(points), m=2).subject.outlier_scores == pytest.approx(fourth / np.median(fourth))


@pytest.mark.parametrize("seed", range(8))
def test_three_informative_columns_are_found_among_twenty(seed):
    random = np.random.default_rng(seed)
    m, rows = random.integers(3, 8), random.integers(400, 3000)
    centres = np.column_stack([random.permutation(m) for _ in range(3)]) * random.uniform(3, 5)
    noise = [random.normal, random.uniform, random.exponential, lambda size: random.integers(1, 6, size)]
    columns = [
        *(centres[random.integers(0, m, rows)] + random.normal(size=(rows, 3))).T,
        *(noise[n % 4](size=rows) for n in range(17)),
    ]
    table = parvi.read({f"v{n}": columns[n] for n in random.permutation(20)})
    advice = answers.useful_columns(parvi.cluster(table))
    assert sorted(advice.suggested) == sorted(rank.name for rank in advice.columns[:3]) == ["v0", "v1", "v2"]


def test_columns_that_are_grouped_each_by_itself_are_all_kept():
    columns = {f"v{n}": RANDOM.normal(size=1500) + (n < 3) * 7 * RANDOM.integers(0, 2, 1500) for n in range(20)}
    assert answers.useful_columns(parvi.cluster(parvi.read(columns))).suggested == ["v0", "v1", "v2"]


@pytest.mark.parametrize(("name", "classes"), [("penguins", "species"), ("wine", "class")])
def test_real_classes_are_found_at_least_as_well_as_by_scikit_learn(real_data, name, classes):
    table = parvi.read(real_data / f"tables/{name}.csv")
    frame = table.to_polars().with_row_index()
    numbers = [column.name for column in table.columns if column.type == "number" and column.name != classes]
    frame = frame.drop_nulls(numbers)
    scaled = StandardScaler().fit_transform(frame.select(numbers).to_numpy())
    theirs = KMeans(3, n_init=10, random_state=0).fit_predict(scaled)
    ours = parvi.cluster(table, m=3).labels[frame["index"]]
    assert adjusted_rand_score(frame[classes], ours) >= adjusted_rand_score(frame[classes], theirs)
