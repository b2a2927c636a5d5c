"""Agreement, new rows, and carrying on from an earlier result."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix

import parvi
from parvi import answers
from parvi.stored import dump_result, load_result

RANDOM = np.random.default_rng(0)


def blobs(centres, each=100):
    group = np.arange(len(centres) * each) % len(centres)
    points = np.array(centres)[group] + RANDOM.normal(size=(len(group), 2))
    return {"customer_id": np.arange(len(group)) + 1000, "x": points[:, 0], "y": points[:, 1], "class": group}


def test_known_classes_give_a_cross_table():
    data = blobs([(0, 0), (2, 0), (30, 30)])
    result = parvi.cluster(parvi.read(data), m=4)
    agreement = answers.against_classes(result)
    assert agreement.counts == contingency_matrix(result.labels, data["class"]).tolist()
    assert agreement.adjusted_rand == pytest.approx(adjusted_rand_score(data["class"], result.labels))
    assert agreement.nmi == pytest.approx(normalized_mutual_info_score(data["class"], result.labels))
    assert [placed.name for placed in agreement.theirs] == ["0", "1", "2"]


def test_a_comparison_shows_where_clusters_are_missing_and_surplus():
    table = parvi.read(blobs([(0, 0), (20, 0), (200, 0)]))
    right = parvi.cluster(table, m=3)
    stuck = parvi.cluster(table, m=3, method={"name": "kmeans", "centers": [[10, 0], [199, 0], [201, 0]]})
    agreement = answers.compare(right, stuck)
    by_x = [placed.receives for placed in sorted(agreement.ours, key=lambda placed: placed.position)]
    assert (agreement.centroid_index, sorted(by_x[:2]), by_x[2]) == (1, [0, 1], 2)
    same = answers.compare(right, parvi.cluster(table, m=3, space={"kind": "columns", "columns": ["x"]}))
    assert (same.centroid_index, same.adjusted_rand, same.pair_sets_index) == (0, 1, 1)


@pytest.fixture
def mixed(write):
    homes = RANDOM.choice(["rent", "own", "1", ""], 300)
    rows = (
        f"{RANDOM.lognormal(8, 1.5):.2f};{home};{n % 28 + 1:02d}.05.2024\n".replace(".", ",", 1)
        for n, home in enumerate(homes)
    )
    return write("Spend;Home;Joined\n" + "".join(rows) + ";;\n;own;\n")


def test_assigning_the_training_rows_gives_their_labels_back(mixed):
    result = parvi.cluster(parvi.read(mixed), m=(2, 9))
    assert all((result.at(m).predict(mixed) == result.at(m).labels).all() for m in range(2, 10))
    records = result.subject.table.records(range(301))[0]
    assert (answers.assign(result, records).labels == result.labels).all()
    assert [answers.assign(result, [row]).labels[0] for row in records[:12]] == result.labels[:12].tolist()


def test_unseen_values_and_gaps_are_handled_and_reported(mixed):
    result = parvi.cluster(parvi.read(mixed), m=3)
    new = answers.assign(result, {"spend ": [100, None, None], "Home": ["boat", "own", None], "Joined": [None] * 3})
    assert (new.labels >= 0).tolist() == [True, True, False]
    assert all(
        any(words in note for note in new.notes)
        for words in ("'boat' in 'Home'", "1 in 'Spend'", "no cluster to 1 row")
    )
    with pytest.raises(parvi.ParviError, match="lack 'Home' and 'Joined'"):
        answers.assign(result, {"Spend": [1]})


def test_matching_clusters_keep_their_keys_and_names_and_moves_are_listed():
    data = blobs([(0, 0), (30, 0), (0, 30)])
    first = parvi.cluster(parvi.read(data), m=3)
    first = first.rename(first.clusters[first.labels[1]].key, "East")
    newer = {
        name: np.concatenate([cells, blobs([(-60, -60)])[name] + (name == "customer_id") * 5000])[::-1]
        for name, cells in data.items()
    }
    newer["x"][-1] += 30
    second = parvi.cluster(parvi.read(newer), m=(2, 8), previous=first)

    def identity(result, row):
        cluster = result.clusters[result.labels[row]]
        return cluster.key, cluster.name, cluster.color

    assert [identity(second, -1 - row) for row in (3, 4, 5)] == [identity(first, row) for row in (3, 4, 5)]
    assert identity(second, 0)[0] not in [cluster.key for cluster in first.clusters]
    moves = answers.moves(load_result(dump_result(second), second.subject.table).edited(second.edits))
    assert (moves.matched_by, moves.compared, moves.new, moves.total) == ("customer_id", 300, 100, 1)
    assert (moves.items[0].row["customer_id"], moves.items[0].after.name) == (1000, "East")


def test_segments_of_a_shapeless_table_carry_on():
    points = RANDOM.normal(size=(3060, 4))

    def table(rows):
        return parvi.read({"id": range(rows), **{name: points[:rows, at] for at, name in enumerate("abcd")}})

    first = parvi.cluster(table(3000), m=6)
    second = parvi.cluster(table(3060), previous=first)
    assert second.m == 6
    assert [c.name for c in sorted(second.clusters, key=lambda c: c.key)] == [c.name for c in first.clusters]
    assert answers.moves(second).total < 0.1 * 3000


def test_new_rows_are_read_as_the_training_file_was(write):
    path = write("income;age\n" + "1.200;30\n9.500;31\n" * 5)
    result = parvi.cluster(parvi.read(path, decimal="comma"), m=2)
    assert (result.predict(path) == result.labels).all()


def test_new_json_rows_may_leave_fields_out_and_write_a_level_as_a_float():
    result = parvi.cluster(parvi.read({"tier": [1, 2] * 6, "n": [0] + [1] * 11}, types={"tier": "category"}), m=3)
    new = answers.assign(result, [{"tier": 1.0}, {"tier": 2}])
    assert (new.labels.tolist(), new.notes) == (
        result.labels[2:4].tolist(),
        ["Filled gaps with the column's median: 2 in 'n'."],
    )


def test_unrelated_tables_are_matched_by_id_or_not_at_all():
    data = blobs([(0, 0), (30, 0), (0, 30)])
    shuffled = {name: cells[np.random.default_rng(1).permutation(300)] for name, cells in data.items()}
    assert answers.compare(*(parvi.cluster(parvi.read(each), m=3) for each in (data, shuffled))).adjusted_rand == 1
    with pytest.raises(parvi.ParviError, match="different rows"):
        answers.compare(*(parvi.cluster(parvi.read({"x": each["x"]}), m=3) for each in (data, shuffled)))


def test_spellings_of_one_class_are_one_class():
    table = parvi.read({"n": [1, 1, 9, 9] * 3, "class": ["Yes", "yes", "No", "no"] * 3})
    assert answers.against_classes(parvi.cluster(table, m=2)).adjusted_rand == 1
