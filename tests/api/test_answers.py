import io

import polars as pl
import pytest

from service import blobs, ok, refused, run, upload

LABELLED = "x,y,class\n" + "".join(f"{line},{'abc'[n % 3]}\n" for n, line in enumerate(blobs().splitlines()[1:]))


@pytest.fixture(scope="module")
def dataset(server):
    return upload(server.http, LABELLED)


@pytest.fixture(scope="module")
def job(server, dataset):
    return run(server.http, dataset, m={"min": 2, "max": 5})


def change(http, dataset, **body):
    return ok(http.patch(f"/datasets/{dataset['id']}?wait=120", json=body))


def test_columns_are_previewed(http):
    dataset = upload(http, "n,kind,day\n1,a,2024-01-01\n1,a,2024-01-21\n3,b,\n,a,\n")
    number, kind, day = ok(http.get(f"/datasets/{dataset['id']}/columns"))["items"]
    assert (number["missing"], number["min"], number["max"], number["histogram"]) == (0.25, 1, 3, [2, 0, 1])
    assert (kind["distinct"], kind["levels"]) == (2, [{"value": "a", "rows": 3}, {"value": "b", "rows": 1}])
    assert (day["missing"], day["max"], sum(day["histogram"])) == (0.5, "2024-01-21T00:00:00", 2)


def test_reading_can_be_changed_and_earlier_results_stay(http):
    dataset = upload(http, "day,size,region\n01/05/2024,1,1\n02/05/2024,2,2\n03/06/2024,9,2\n")
    job, rows = run(http, dataset, m=2), f"/datasets/{dataset['id']}/rows"
    before = [ok(http.get(f"{job}/result")), http.get(f"{job}/export").text]
    change(http, dataset, date_order="month_first", types={"region": "category"})
    changed = change(http, dataset, roles={"size": "weight"}, name="Mine")
    assert [(c["type"], c["role"]) for c in changed["columns"][1:]] == [("number", "weight"), ("category", "feature")]
    assert (changed["name"], changed["revision"], changed["options"]["date_order"]) == ("Mine", 3, "month_first")
    assert (ok(http.get(rows))["rows"][0], ok(http.get(rows))["row_ids"]) == (
        {"day": "2024-01-05", "size": 1, "region": "1"},
        [0, 1, 2],
    )
    assert [ok(http.get(f"{job}/result")), http.get(f"{job}/export").text] == before
    assert "no column 'sise'" in refused(http.patch(f"/datasets/{dataset['id']}", json={"roles": {"sise": "id"}}), 422)


def test_latitude_and_longitude_can_be_swapped_and_swapped_back(http):
    dataset = upload(http, "lat,lon\n24.9,60.2\n25.0,60.1\n")
    for first, second in (("longitude", "latitude"), ("latitude", "longitude")):
        assert [c["role"] for c in change(http, dataset, roles={"lat": first, "lon": second})["columns"]] == [
            first,
            second,
        ]


def test_the_sheet_can_be_changed(http):
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file) as book:
        pl.DataFrame({"a": range(9), "b": range(9)}).write_excel(book, "Long")
        pl.DataFrame({"c": [5, 7]}).write_excel(book, "Short")
    dataset = upload(http, file.getvalue(), "book.xlsx")
    assert (dataset["sheet"], dataset["sheets"]) == ("Long", ["Long", "Short"])
    change(http, dataset, roles={"b": "weight"})
    assert change(http, dataset, sheet="Short")["rows"] == 2
    assert ok(http.get(f"/datasets/{dataset['id']}/rows"))["row_ids"] == [9, 10]


def test_a_failed_import_can_be_tried_in_another_way(http):
    dataset = upload(http, "size\n")
    assert (dataset["status"], change(http, dataset, header=False)["status"]) == ("failed", "ready")


def test_a_job_answers_questions(http, dataset, job):
    assert [len(cluster["traits"]) for cluster in ok(http.get(f"{job}/profile?m=4"))["clusters"]] == [2] * 4
    assert ok(http.get(f"{job}/stability"))["stability"] == [1, 1, 1]
    assert ok(http.get(f"{job}/columns"))["suggested"] == ["x", "y"]
    scores = [item["score"] for item in ok(http.get(f"{job}/outliers?limit=600"))["items"]]
    assert (len(scores), scores) == (600, sorted(scores, reverse=True))
    assert ok(http.get(f"{job}/classes"))["adjusted_rand"] == 1
    other = run(http, dataset, m=2).removeprefix("/jobs/")
    assert ok(http.get(f"{job}/compare/{other}"))["centroid_index"] == 1
    assert "did not start from" in refused(http.get(f"{job}/moves"), 422)
    elsewhere = run(http, upload(http, blobs(9)), m=2).removeprefix("/jobs/")
    assert "different datasets" in refused(http.get(f"{job}/compare/{elsewhere}"), 422)


def test_every_format_is_served(http):
    job = run(http, ok(http.post("/samples/check-ins?wait=120")), m=4)
    formats = [each for each in ok(http.get("/formats")) if not each["table"]]
    assert len(formats) == 9
    for each in formats:
        reply = http.get(f"{job}/export", params={"format": each["name"]})
        assert (reply.status_code, each["suffix"] in reply.headers["content-disposition"], len(reply.content) > 50) == (
            200,
            True,
            True,
        )


def test_new_rows_are_assigned_from_json_or_a_file_and_not_kept(server, http, job):
    labels = ok(http.get(f"{job}/labels?m=5"))["labels"]
    assert ok(http.post(f"{job}/assign?m=5", files={"files": ("next.csv", LABELLED)}))["labels"] == labels
    reply = http.post(f"{job}/assign?m=5&format=csv", files={"files": ("next.csv", LABELLED)})
    assert (
        "next-assigned.csv" in reply.headers["content-disposition"],
        pl.read_csv(reply.content)["cluster"].to_list(),
    ) == (True, labels)
    assigned = ok(http.post(f"{job}/assign", json={"rows": [{"x": 20, "y": 50}, {"x": "0", "y": None}, {}]}))
    assert assigned["labels"][0::2] == [ok(http.get(f"{job}/labels"))["labels"][1], None]
    assert (assigned["distances"][0] < 0.3, "1 in 'y'" in str(assigned["notes"])) == (True, True)
    assert "lack 'y'" in refused(http.post(f"{job}/assign", json={"rows": [{"x": 1, "why": 2}]}), 422)
    assert "next.csv: The file is empty" in refused(http.post(f"{job}/assign", files={"files": ("next.csv", b"")}), 422)
    assert not list((server.data_dir / "scratch").rglob("content"))


def test_a_job_carries_on_from_an_earlier_one(http):
    dataset = upload(http, blobs())
    first = run(http, dataset, m=3, method="kmeans", space={"kind": "columns", "outliers": 1})
    ok(http.post(f"{first}/edits", json={"key": 2, "name": "Mine"}))
    upload(http, blobs(90, seed=1), to=f"/datasets/{dataset['id']}/files")
    second = run(http, dataset, previous_job_id=first.removeprefix("/jobs/"))
    before, after = (
        {c["key"]: (c["name"], c["color"]) for c in ok(http.get(f"{url}/result"))["clusters"]}
        for url in (first, second)
    )
    ok(http.delete(first))
    assert (after, ok(http.get(second))["request"]["method"]["name"]) == (before, "kmeans")
    moves = ok(http.get(f"{second}/moves"))
    assert (moves["matched_by"], moves["compared"], moves["new"]) == ("row", 600, 90)
    assert all(-1 in (move["before"]["key"], move["after"]["key"]) for move in moves["items"])
    assert "no job" in refused(http.post("/jobs", json={"dataset_id": dataset["id"], "previous_job_id": "gone"}), 404)
