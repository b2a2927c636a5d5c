import json

import numpy as np
import polars as pl
import pytest

from parvi.tracks.simulation import Logger, life
from service import ok, refused, run, submit, upload

FIXES = life(np.random.default_rng(0), 14)[0].logged(np.random.default_rng(0), Logger(120))
FIXES = FIXES.with_columns(user=pl.lit("Ann"), battery=pl.int_range(pl.len()) % 100)
FIRST, SECOND = (week.write_csv() for week in FIXES.iter_slices(len(FIXES) // 2 + 1))


@pytest.fixture(scope="module")
def dataset(server):
    return upload(server.http, FIXES.write_csv())


@pytest.fixture(scope="module", params=["stays", "routes"])
def job(server, dataset, request):
    return run(server.http, dataset, space=request.param)


def names(http, job):
    return [cluster["name"] for cluster in ok(http.get(f"{job}/result"))["clusters"]]


def test_a_history_defaults_to_stays_unless_m_is_given(http, dataset):
    assert dataset["spaces"][:3] == ["stays", "location", "routes"]
    assert names(http, run(http, dataset))[:2] == ["Home", "Office"]
    assert submit(http, dataset, 60, m=3)["request"]["space"]["kind"] == "location"
    assert "by itself" in refused(http.post("/jobs", json={"dataset_id": dataset["id"], "space": "stays", "m": 3}), 422)


def test_every_route_works_or_refuses(http, dataset, job):
    result, other = ok(http.get(f"{job}/result")), run(http, dataset, m=3)
    labels = ok(http.get(f"{job}/labels"))["labels"]
    assert (len(labels), labels.count(-1)) == (len(FIXES), result["noise"])
    assert ok(http.get(f"{job}/rows?cluster=0"))["total"] == result["clusters"][0]["size"]
    assert len(ok(http.get(f"{job}/view?outline=cells"))["centers"]) == result["m"]
    assert len(ok(http.get(f"{job}/profile"))["clusters"]) == result["m"]
    assert ok(http.get(f"{job}/outliers"))["total"] == len(FIXES)
    for first, second in ((job, other), (other, job), (job, job)):
        ok(http.get(f"{first}/compare/{second.split('/')[-1]}"))
    view = {"bbox": "4,51,6,53", "zoom": 12, "job_id": job.split("/")[-1]}
    assert ok(http.get(f"/datasets/{dataset['id']}/map", params=view))["features"]
    for route in ("stability", "columns", "moves", "classes", "result?m=999", "tables/nothing"):
        refused(http.get(f"{job}/{route}"), 422)
    refused(http.post(f"{job}/edits", json={"kind": "merge", "key": 0, "into": 1}), 422)


def test_the_clustered_rows_are_assigned_their_own_labels(http, job):
    labels = np.array(ok(http.get(f"{job}/labels"))["labels"])
    again = ok(http.post(f"{job}/assign", files={"files": ("new.csv", FIXES.write_csv())}))["labels"]
    assert np.mean(labels == again) > 0.99


def test_a_bare_point_has_a_place_but_no_route(http, job):
    reply = http.post(f"{job}/assign", json={"rows": FIXES.select("lat", "lon").head(1).to_dicts()})
    if ok(http.get(job))["request"]["space"]["kind"] == "stays":
        assert ok(reply)["names"] == ["Home"]
    else:
        assert "no times and no tracks" in refused(reply, 422)


def test_tables_and_formats(http, job):
    tables = ok(http.get(f"{job}/result"))["tables"]
    for table in tables:
        assert ok(http.get(f"{job}/tables/{table}"))["items"]
    for format in ok(http.get("/formats")):
        reply = http.get(f"{job}/export", params={"format": format["name"]})
        if format["table"] in (None, *tables) and format["name"] != "cb":
            assert reply.is_success, reply.text
        else:
            refused(reply, 422)


def test_one_day_of_one_person(http, dataset):
    where = json.dumps({"person": "Ann", "date": "2026-04-07"})
    day = ok(http.get(f"{run(http, dataset)}/tables/days", params={"where": where}))["items"]
    assert [(row["kind"], row["cluster_name"]) for row in day[:2]] == [("stay", "Home"), ("trip", None)]
    assert (day[0]["from_hour"], day[-1]["to_hour"], len(day[1]["line"][0])) == (0, 24, 2)


@pytest.mark.parametrize("space", ["stays", "routes"])
def test_given_names_survive_on_more_data_and_on_a_new_dataset(http, space):
    dataset = upload(http, FIRST)
    first = run(http, dataset, space=space)
    ok(http.post(f"{first}/edits", json={"kind": "rename", "key": 0, "name": "Mine"}))
    upload(http, SECOND, "more.csv", to=f"/datasets/{dataset['id']}/files")
    for later in (dataset, upload(http, FIXES.write_csv())):
        again = run(http, later, previous_job_id=first.split("/")[-1])
        assert names(http, again).count("Mine") == 1
        ok(http.get(f"{again}/moves"))
