import csv
import subprocess
import sys

import numpy as np
import pytest

import parvi
from parvi.samples import SAMPLES
from parvi.stored import dump_result, load_result

RANDOM = np.random.default_rng(0)
POINTS = np.concatenate([RANDOM.normal(center, 1, (200, 2)) for center in ([0, 0], [30, 0], [0, 30], [40, 40])])


@pytest.fixture(scope="module")
def result():
    return parvi.cluster(parvi.read(POINTS), m=(2, 9))


def test_an_array_gives_every_m_and_recommends_one():
    result = parvi.cluster(POINTS, m=(2, 9))
    assert (result.m, result.verdict, result.centroids.shape) == (4, "clear", (4, 2))
    assert [point.m for point in result.curve] == list(range(2, 10))
    assert result.sse == pytest.approx(((POINTS - result.centroids[result.labels]) ** 2).sum())
    assert (result.at(7).predict(POINTS) == result.at(7).labels).all()
    assert parvi.cluster(POINTS, m=5).verdict is None


@pytest.mark.parametrize(
    ("points", "options", "cause"),
    [
        ([[1, np.nan]], {}, "finite.*row 0 has nan"),
        ([[1, 2], [np.inf, 0]], {}, "row 1 has inf"),
        (np.empty((0, 2)), {}, "at least one row"),
        ([[1, 2], [3]], {}, "rows of equal length"),
        ("users.csv", {}, "use parvi.read"),
        (POINTS, {"m": 0}, "from 1 to 10,000, but it is 0"),
        (POINTS, {"m": 2.5}, "whole number"),
        (POINTS, {"m": (9, 3)}, r"min \(9\) is above max \(3\)"),
        (POINTS, {"method": "magic"}, "no method 'magic'. Choose one of: auto"),
        (POINTS, {"weights": [1, 2]}, "one for each of the 800"),
        (POINTS, {"weights": -np.ones(800)}, "not be negative"),
    ],
)
def test_errors_name_the_cause(points, options, cause):
    with pytest.raises(parvi.ParviError, match=cause):
        parvi.cluster(points, **options)


def test_progress_rises_and_can_stop_the_run():
    heard = []
    parvi.cluster(parvi.read(POINTS), progress=lambda done, stage: heard.append(done))
    assert len(heard) > 3
    assert heard == sorted(heard)
    with pytest.raises(ZeroDivisionError):
        parvi.cluster(POINTS, progress=lambda done, stage: 1 / 0)


def test_a_cluster_that_stays_the_same_keeps_its_key(result):
    def members(m):
        return {tuple(result.at(m).members(cluster.id)): cluster.key for cluster in result.at(m).clusters}

    for m in range(2, 6):
        fewer, more = members(m), members(m + 1)
        assert len(set(more.values())) == m + 1
        assert fewer.keys() & more.keys()
        assert all(fewer[rows] == more[rows] for rows in fewer.keys() & more.keys())


def test_a_name_follows_its_key(result):
    renamed = result.rename(2, "Mine")
    assert [cluster.key for cluster in renamed.at(5).clusters if cluster.name == "Mine"] == [2]
    assert "Mine" not in [cluster.name for cluster in result.clusters]


def test_a_stored_result_opens_whole(result):
    opened = load_result(dump_result(result), result.subject.table)
    assert all(opened.at(m).summary() == result.at(m).summary() for m in range(2, 10))
    assert (opened.labels == result.labels).all()


def test_csv_gives_the_rows_back_and_no_formula(write, tmp_path):
    rows = [f"00{n},{-n - 0.5},{note},x" for n, note in enumerate(["=1+1", "@a", "-5", "+b", *"ÅBCDEFGHIJKL"])]
    table = parvi.read(write("code,=size,note,cluster\n" + "\n".join([*rows, "0099,=big,-,x"])))
    parvi.export(parvi.cluster(table, m=1).rename(0, "=cmd"), tmp_path / "out.csv")
    header, *written = csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert header[:6] == ["code", "'=size", "note", "cluster", "cluster_2", "cluster_name"]
    assert written[0][:6] == ["000", "-0.5", "'=1+1", "x", "0", "'=cmd"]
    assert [row[2] for row in written[1:5]] == ["'@a", "-5", "'+b", "Å"]
    assert written[-1][:6] == ["0099", "'=big", "-", "x", "", ""]


@pytest.mark.parametrize(("name", "m"), [("check-ins", 11), ("customers", 5), ("blobs", 15)])
def test_samples_show_what_was_planted(write, name, m):
    summary = parvi.cluster(parvi.read(write(SAMPLES[name].content()))).summary()
    assert (summary.m, summary.layout.kind) == (m, SAMPLES[name].kind)


def test_the_library_imports_nothing_of_the_service():
    script = (
        "import pkgutil, sys, parvi\n"
        "for module in pkgutil.walk_packages(parvi.__path__, 'parvi.'): __import__(module.name)\n"
        "print({'parvi_api', 'fastapi', 'sqlalchemy', 'dask', 'distributed'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("seed", range(10))
def test_a_stuck_kmeans_run_does_not_decide_m(seed):
    centres = 15 * np.array(list(np.ndindex(3, 3)))
    points = np.repeat(centres, 80, axis=0) + np.random.default_rng(seed).normal(size=(720, 2))
    assert parvi.cluster(points, method="kmeans", seed=seed).m == 9
