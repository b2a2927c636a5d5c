import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from servers import eventually
from service import blobs, ok, refused, run, upload


def stored(server, dataset_id=""):
    return [path for path in (server.data_dir / "files/datasets" / dataset_id).rglob("*") if path.is_file()]


def test_an_upload_becomes_a_typed_table(http):
    text = "zip;Lat;Lon;size\n00420;60,1;24,9;NA\n;;;\n00530;60,2;25;7\n"
    reply = http.post("/datasets?wait=120", files={"files": ("../Häme.csv.gz", gzip.compress(text.encode()))})
    dataset = ok(reply)
    assert (reply.status_code, reply.headers["location"]) == (201, f"/api/v1/datasets/{dataset['id']}")
    assert (dataset["name"], dataset["status"], dataset["rows"], dataset["spaces"]) == (
        "Häme.csv.gz",
        "ready",
        2,
        ["location"],
    )
    assert [(c["type"], c["role"]) for c in dataset["columns"][:3]] == [
        ("text", "id"),
        ("number", "latitude"),
        ("number", "longitude"),
    ]
    assert [dataset["report"][count] for count in ("read", "kept", "skipped")] == [3, 2, 1]
    rows = ok(http.get(f"/datasets/{dataset['id']}/rows?limit=1"))
    assert (rows["total"], rows["rows"]) == (2, [{"zip": "00420", "Lat": 60.1, "Lon": 24.9, "size": None}])
    assert ok(http.get(f"/datasets/{dataset['id']}/rows?offset=5"))["rows"] == []
    assert ok(http.get("/datasets?limit=1"))["items"] == [dataset]


def test_rows_can_be_selected(http):
    url = f"/datasets/{upload(http, blobs(30))['id']}/rows"
    rows = ok(http.get(url, params={"selection": json.dumps({"where": {"x": {"min": 30}}}), "offset": 1, "limit": 2}))
    assert (rows["total"], rows["row_ids"]) == (10, [5, 8])
    assert "not valid JSON" in refused(http.get(url, params={"selection": "{"}), 422)


def test_appending_makes_a_revision_and_leaves_earlier_results_alone(server, http):
    dataset = upload(http, blobs(30))
    job, to = run(http, dataset, m=3), f"/datasets/{dataset['id']}/files"
    assert (upload(http, blobs(60, seed=1), to=to)["rows"]) == 90
    files = len(stored(server, dataset["id"]))
    again = upload(http, blobs(30), "copy.csv", to=to)
    assert (again["rows"], again["report"]["notes"][-1]) == (90, "Skipped copy.csv, which the dataset already holds.")
    assert len(ok(http.get(f"{job}/labels"))["labels"]) == 30
    assert ok(http.get(f"/datasets/{dataset['id']}/rows"))["row_ids"] == list(range(90))
    assert len(stored(server, dataset["id"])) == files


def test_appends_at_the_same_time_all_arrive(http):
    url = f"/datasets/{upload(http, blobs(10))['id']}"
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda seed: upload(http, blobs(10, seed), to=f"{url}/files"), range(1, 7)))
    assert ok(http.get(f"{url}/rows"))["row_ids"] == list(range(70))


def test_a_bad_append_loses_nothing_and_leaves_nothing(server, http):
    after = upload(http, b"", "more.csv", to=f"/datasets/{upload(http, blobs(30))['id']}/files")
    assert (after["status"], after["rows"]) == ("ready", 30)
    assert after["error"].startswith("more.csv: The file is empty")
    eventually(lambda: sum(path.name == "content" for path in stored(server, after["id"])) == 1)


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (bytes(range(256)) * 9, "binary"), (b"a,b\n", "no rows")]
)
def test_a_file_that_cannot_be_read_fails_with_its_cause(http, content, cause):
    dataset = upload(http, content)
    assert (dataset["status"], cause in dataset["error"]) == ("failed", True)
    assert cause in refused(http.post("/jobs", json={"dataset_id": dataset["id"]}), 409)


def test_bad_uploads_are_refused_and_leave_no_file(server, http):
    before = stored(server)
    form = {"content-type": "multipart/form-data; boundary=b"}
    start = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a.csv"\r\n\r\n'
    assert "not a multipart form" in refused(http.post("/datasets", content=b"a,b"), 422)
    assert "no field 'file'" in refused(http.post("/datasets", files=[("files", b"1"), ("file", b"2")]), 422)
    assert "broke off" in refused(http.post("/datasets", content=start + b"1,2", headers=form), 422)
    assert "malformed" in refused(http.post("/datasets", content=b"--b junk", headers=form), 422)
    assert "40 MiB" in refused(http.post("/datasets", content=iter([start, *[b"1" * 2**20] * 41]), headers=form), 413)
    assert stored(server) == before


def test_deleting_a_dataset_takes_its_jobs_and_files(server, http):
    dataset = ok(http.post("/samples/check-ins?wait=120"))
    job = run(http, dataset, m=4)
    assert stored(server, dataset["id"])
    ok(http.delete(f"/datasets/{dataset['id']}"))
    assert stored(server, dataset["id"]) == []
    for url in (f"/datasets/{dataset['id']}", job, f"{job}/result"):
        assert "There is no" in refused(http.get(url), 404)
