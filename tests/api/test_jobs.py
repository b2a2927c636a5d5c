import csv
import time

import numpy as np
import pytest

import parvi
from parvi.validity.external import centroid_index
from servers import eventually
from service import SLOW, blobs, ok, refused, run, submit, under_way, upload


@pytest.fixture(scope="module")
def dataset(server):
    return upload(server.http, blobs() + "NA,NA\n")


@pytest.fixture(scope="module")
def job(server, dataset):
    return run(server.http, dataset, m={"min": 2, "max": 8})


def test_a_job_is_accepted_and_can_be_waited_for(http, dataset):
    reply = http.post("/jobs", json={"dataset_id": dataset["id"]})
    assert (reply.status_code, reply.json()["status"]) == (202, "queued")
    done = ok(http.get(reply.headers["location"].removeprefix("/api/v1"), params={"wait": 200}))
    assert (done["status"], done["progress"], done["outcome"]["m"]) == ("done", 1, 3)
    assert done["request"]["m"] == {"min": 2, "max": 30}
    assert ok(http.get("/jobs", params={"dataset_id": dataset["id"]}))["items"][0] == done


def test_the_result_is_the_librarys(http, job, write):
    expected = parvi.cluster(parvi.read(write(blobs() + "NA,NA\n")), m=(2, 8))
    assert ok(http.get(f"{job}/result")) == expected.summary().model_dump(mode="json")
    assert ok(http.get(f"{job}/result?m=5")) == expected.at(5).summary().model_dump(mode="json")
    assert ok(http.get(f"{job}/labels?m=5"))["labels"] == [*expected.at(5).labels[:-1].tolist(), None]
    binary = http.get(f"{job}/labels", headers={"Accept": "application/octet-stream"}).content
    assert (np.frombuffer(binary, "<i4") == expected.labels).all()
    assert "9 was not computed; 2 to 8 were" in refused(http.get(f"{job}/result?m=9"), 422)
    assert "no such parameter" in refused(http.get(f"{job}/result?k=5"), 422)


def test_one_m_has_no_verdict(http, dataset):
    result = ok(http.get(run(http, dataset, m=4, method="kmeans") + "/result"))
    assert (result["m"], result["verdict"], len(result["curve"])) == (4, None, 1)


def test_rows_view_and_export_agree_with_the_labels(http, job):
    labels = ok(http.get(f"{job}/labels?m=4"))["labels"]
    rows = ok(http.get(f"{job}/rows?m=4&cluster=2&limit=1000"))
    assert rows["row_ids"] == [at for at, label in enumerate(labels) if label == 2]
    view = ok(http.get(f"{job}/view?m=4"))
    assert view["cluster"] == [labels[row] for row in view["row"]]
    reply = http.get(f"{job}/export?format=csv&m=4")
    assert reply.headers["content-disposition"] == 'attachment; filename="data-4-clusters.csv"'
    assert [
        int(row["cluster"]) if row["cluster"] else None for row in csv.DictReader(reply.text.splitlines())
    ] == labels


def test_a_rename_reaches_the_export_and_can_be_undone(http, dataset):
    job = run(http, dataset, m=3)
    for name in ("First", "Second"):
        ok(http.post(f"{job}/edits", json={"kind": "rename", "key": 1, "name": name}))
    assert http.get(f"{job}/export").text.count("Second") == 200
    ok(http.delete(f"{job}/edits/last"))
    assert ok(http.get(f"{job}/result"))["clusters"][1]["name"] == "First"
    assert "no cluster has the key 7" in refused(http.post(f"{job}/edits", json={"key": 7, "name": "x"}), 422)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"m": {"min": 9, "max": 3}}, "min (9) is above max (3)"),
        ({"m": 0}, "must be from 1 to 10,000, but it is 0"),
        ({"method": "magic"}, "there is no method 'magic'. Choose one of: auto, kmeans"),
        ({"method": {"name": "kmeans", "repeats": 0}}, "method.repeats"),
        ({"space": {"kind": "columns", "columns": ["z"]}}, "there is no column 'z'. The columns are: x, y"),
        ({"space": "location"}, "no column holds the latitude"),
        ({"selection": {"per": "latest"}}, "role 'time'"),
        ({"k": 3}, "k: there is no such field"),
    ],
)
def test_a_bad_request_is_refused_before_it_is_queued(http, dataset, request_, cause):
    assert cause in refused(http.post("/jobs", json={"dataset_id": dataset["id"], **request_}), 422)


def test_a_table_with_nothing_to_cluster_is_refused(http):
    dataset = upload(http, "id,note\n1,one thing\n2,another thing\n")
    assert "nothing to cluster" in refused(http.post("/jobs", json={"dataset_id": dataset["id"]}), 422)


def test_a_body_that_is_not_json_says_so(http):
    assert "Content-Type" in refused(http.post("/jobs", data={"dataset_id": "x"}), 415)
    assert "not valid JSON" in refused(
        http.post("/jobs", content="{", headers={"content-type": "application/json"}), 422
    )


def test_a_job_that_fails_says_why(http, dataset):
    job = submit(http, dataset, 200, selection={"where": {"x": {"min": 1000}}})
    assert (job["status"], job["error"][:34]) == ("failed", "selection: none of the 601 rows me")
    assert job["error"] in refused(http.get(f"/jobs/{job['id']}/result"), 409)


def test_small_jobs_pass_large_ones_and_cancelling_frees_the_worker(http, dataset):
    large = upload(http, blobs(100_000))
    first = under_way(http, large, **SLOW)
    second = f"/jobs/{submit(http, large, **SLOW)['id']}"
    run(http, dataset, m=3)
    started = time.monotonic()
    assert [ok(http.get(url, params={"wait": 0.3}))["status"] for url in (first, second)] == ["running", "queued"]
    assert time.monotonic() - started >= 0.6
    assert "status is running" in refused(http.get(f"{first}/result"), 409)
    assert ok(http.post(f"{first}/cancel"))["status"] == "cancelled"
    eventually(lambda: ok(http.get(second))["status"] == "running")
    ok(http.delete(second))
    assert ok(http.post(run(http, large, m={"min": 2, "max": 60}) + "/cancel"))["status"] == "done"


def test_registries_come_with_their_schemas(http):
    methods, spaces = ({choice["name"]: choice for choice in ok(http.get(url))} for url in ("/methods", "/spaces"))
    assert "repeats" in methods["kmeans"]["parameters"]["properties"]
    assert spaces["columns"]["parameters"]["properties"]["scale"]["enum"] == [
        "auto",
        "none",
        "standard",
        "minmax",
        "robust",
    ]
    assert "KMeans" in str(ok(http.get("/openapi.json"))["components"]["schemas"].keys())


@pytest.mark.parametrize(("name", "m"), [("s1", 15), ("a3", 50), ("unbalance", 8), ("birch1", 100)])
def test_benchmark_sets_come_out_right(http, real_data, name, m):
    path = real_data / f"sipu/{name}.data.gz"
    result = ok(http.get(run(http, upload(http, path.read_bytes(), path.name), m={"min": 2, "max": 150}) + "/result"))
    centers = np.array([list(cluster["center"].values()) for cluster in result["clusters"]])
    assert result["m"] == m
    assert centroid_index(centers, np.loadtxt(real_data / f"sipu/uef-original/{name}-gt.txt")) == 0


def test_fiji_is_the_same_in_both_conventions(http, real_data):
    paths = (real_data / f"places/fiji-quakes{end}.csv" for end in ("", "-180"))
    east, west = (run(http, upload(http, path.read_bytes())) for path in paths)
    assert ok(http.get(f"{east}/result")) == ok(http.get(f"{west}/result"))
    assert ok(http.get(f"{east}/labels")) == ok(http.get(f"{west}/labels"))
