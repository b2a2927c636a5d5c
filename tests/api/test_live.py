import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import mapbox_vector_tile
import pytest

from servers import Server, eventually
from service import ok, refused, run, upload

USERS = [
    {"id": "1", "lat": 60, "lon": 25, "plan": "pro", "time": "2024-05-01T10:00:00+03:00"},
    {"id": "2", "lat": 60.001, "lon": 25, "plan": "free", "time": "2024-05-02T10:00:00+03:00"},
    {"id": "3", "lat": -34, "lon": 151, "plan": "pro", "time": "2024-05-03T10:00:00+10:00"},
]


def start(http):
    dataset = ok(http.post("/datasets/live?wait=120", json={"name": "Users", "points": USERS}))
    return dataset, f"/datasets/{dataset['id']}"


def counts(http, url, **query):
    features = ok(http.get(f"{url}/map", params={"zoom": 3, **query}))["features"]
    return sorted(feature["properties"].get("point_count", 1) for feature in features)


def test_the_timeline_zooms_to_a_window(http):
    _, url = start(http)
    second_of_may, day = 1_714_608_000_000, 86_400_000
    window = {"start": second_of_may, "end": second_of_may + 3 * day, "bins": 3}
    zoomed = ok(http.get(f"{url}/timeline", params=window))
    assert (zoomed["start"], zoomed["step"], zoomed["counts"]) == (second_of_may, day, [1, 1, 0])
    assert "give both" in refused(http.get(f"{url}/timeline?start=0"), 422)


def test_the_map_answers_with_no_job(http):
    _, url = start(http)
    (pair,) = ok(http.get(f"{url}/map?bbox=20,55,30,65&zoom=3.7"))["features"]
    page = ok(http.get(f"{url}/map/clusters/{pair['properties']['cluster_id']}?offset=1"))
    assert (page["total"], [row["id"] for row in page["rows"]]) == (2, ["2"])
    assert counts(http, url, selection=json.dumps({"where": {"plan": "pro"}})) == [1, 1]
    assert len(mapbox_vector_tile.decode(http.get(f"{url}/tiles/0/0/0.mvt").content)["markers"]["features"]) == 2
    assert ok(http.get(f"{url}/map/extent"))["points"] == sum(ok(http.get(f"{url}/timeline"))["counts"]) == 3
    assert "bbox: give four numbers" in refused(http.get(f"{url}/map?bbox=1,2,3"), 422)
    assert "no tile 1/2/0" in refused(http.get(f"{url}/tiles/1/2/0.mvt"), 422)
    assert "no places" in refused(http.get(f"/datasets/{upload(http, 'a,b,c' + chr(10) + '1,2,3')['id']}/map"), 422)


def test_changes_show_at_once_and_a_finished_job_stays_as_it_was(http):
    dataset, url = start(http)
    job = run(http, dataset, m=2)
    before = http.get(f"{job}/export").text
    moved = [
        {"id": "1", "lat": -34.001, "lon": 151},
        {"id": "new", "lat": -34.002, "lon": 151.0, "time": "2024-06-01T00:00:00-04:00"},
    ]
    assert ok(http.put(f"{url}/points", json={"points": moved})) == {
        "revision": 2,
        "added": 1,
        "moved": 1,
        "deleted": 0,
    }
    assert counts(http, url) == [1, 3]
    assert ok(http.post(f"{url}/points/delete", json={"ids": ["2", "nobody"]}))["deleted"] == 1
    assert (counts(http, url), ok(http.get(url))["rows"]) == ([3], 3)
    rows = ok(http.get(f"{url}/rows"))
    assert rows["row_ids"] == [2, 0, 3]
    assert rows["rows"][1:] == [USERS[0] | moved[0], moved[1] | {"plan": None}]
    assert (http.get(f"{job}/export").text, counts(http, url, job_id=job.removeprefix("/jobs/"))) == (before, [1, 2])
    assert len(ok(http.get(run(http, dataset, m=1) + "/labels"))["labels"]) == 3


def test_a_bad_point_spoils_its_whole_batch(http):
    _, url = start(http)
    points = [{"id": "1", "lat": 0, "lon": 1}, {"id": "2", "lat": 100, "lon": 1}]
    assert "points.1: 'lat' must be from -90 to 90" in refused(http.put(f"{url}/points", json={"points": points}), 422)
    assert (counts(http, url), ok(http.get(url))["revision"]) == ([1, 2], 1)


def test_a_history_shows_and_clusters_last_known_places(http):
    dataset = upload(
        http, "user_id,time,lat,lon\n7,2024-05-01 10:00,60,25\n8,2024-05-01 10:00,60,25\n7,2024-05-01 11:00,60,25\n"
    )
    url, latest = f"/datasets/{dataset['id']}", {"per": "latest"}
    ok(
        http.post(
            f"{url}/points", json={"points": [{"user_id": 7, "time": "2024-05-02T09:00", "lat": 48.86, "lon": 2.35}]}
        )
    )
    assert (counts(http, url), counts(http, url, selection=json.dumps(latest))) == ([1, 3], [1, 1])
    found = ok(http.get(f"{url}/points?id=7"))
    assert (found["rows"], found["lat"], found["row"]["time"]) == (3, 48.86, "2024-05-02T09:00:00")
    assert "No row has the user_id '9'" in refused(http.get(f"{url}/points?id=9"), 404)
    job = run(http, dataset, m=1, selection=latest)
    assert ok(http.get(f"{job}/labels"))["labels"] == [None, 0, None, 0]
    assert len(http.get(f"{job}/export", params={"selection": json.dumps(latest)}).text.splitlines()) == 3


def test_files_types_and_live_changes_mix(http):
    _, url = start(http)
    ok(
        http.put(
            f"{url}/points", json={"points": [{"id": "3", "lat": 60.002, "lon": 25}, {"id": "4", "lat": 60, "lon": 25}]}
        )
    )
    upload(http, "id,lat,lon\nx,10,10\n", to=f"{url}/files")
    ok(http.patch(f"{url}?wait=120", json={"types": {"plan": "text"}}))
    assert (counts(http, url), ok(http.get(url))["rows"]) == ([1, 4], 5)
    assert "changed live" in ok(http.patch(f"{url}?wait=120", json={"types": {"plan": "boolean"}}))["error"]
    assert sorted(ok(http.get(f"{url}/rows"))["row_ids"]) == list(range(5))


def test_every_point_can_be_deleted_and_others_added(http):
    dataset, url = start(http)
    ok(http.post(f"{url}/points/delete", json={"ids": ["1", "2", "3"]}))
    assert (
        counts(http, url),
        ok(http.get(f"{url}/map/extent"))["bounds"],
        ok(http.get(f"{url}/timeline"))["counts"],
    ) == ([], None, [])
    assert "no rows now" in refused(http.post("/jobs", json={"dataset_id": dataset["id"]}), 422)
    ok(http.patch(f"{url}?wait=120", json={"roles": {"plan": "ignore"}}))
    ok(http.put(f"{url}/points", json={"points": USERS[:1]}))
    assert counts(http, url) == [1]


def test_changes_outlast_a_kill_are_seen_by_another_server_and_are_folded(own_server):
    http = own_server.http
    dataset, url = start(http)

    def move(number):
        ok(http.put(f"{url}/points", json={"points": [{"id": f"u{number % 50}", "lat": 10 + number / 1e4, "lon": 10}]}))

    with Server(own_server.data_dir, own_server.env) as other:
        assert counts(other.http, url) == [1, 2]
        move(0)
        assert counts(other.http, url) == [1, 1, 2]
        job = run(http, dataset, m=2)
        for first in range(0, 900, 300):
            with ThreadPoolExecutor(4) as pool:
                list(pool.map(move, range(first, first + 300)))
            eventually(lambda first=first: ok(http.get(url))["revision"] > first + 302 + first // 300)
        eventually(lambda: http.get(f"{url}/rows?revision=50").status_code == 404)
        assert counts(other.http, url) == [1, 2, 50]
    move(2000)
    own_server.kill()
    http = own_server.start().http
    assert (counts(http, url), ok(http.get(f"{url}/points?id=u0"))["lat"]) == ([1, 2, 50], 10.2)
    assert len(ok(http.get(f"{job}/labels"))["labels"]) == 4
    assert len(list(own_server.data_dir.rglob("patch.parquet"))) <= 2


def test_only_listed_sites_may_call_and_only_with_a_key(server, tmp_path):
    asking = {
        "Origin": "https://app.example",
        "Access-Control-Request-Method": "GET",
        "Access-Control-Request-Headers": "authorization",
    }
    assert "access-control-allow-origin" not in server.http.options("/datasets", headers=asking).headers
    with (
        Server(tmp_path / "data", {"PARVI_CORS_ORIGINS": "https://app.example/"}) as open_server,
        httpx.Client(trust_env=False) as browser,
    ):
        site = {"Origin": "https://app.example", "Sec-Fetch-Site": "cross-site"}
        for reply in (
            open_server.http.options("/datasets", headers=asking),
            open_server.http.get("/datasets", headers=site),
        ):
            assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (200, "https://app.example")
        refused(open_server.http.get("/datasets", headers={"Origin": "https://other.example"}), 403)
        browser.get(open_server.link)
        refused(browser.get(f"{open_server.url}/api/v1/datasets", headers=site), 401)


@pytest.mark.parametrize(("selection", "points"), [({}, 1871), ({"per": "latest"}, 191)])
def test_gowalla_has_its_rows_and_users(http, real_data, selection, points):
    url = f"/datasets/{upload(http, (real_data / 'places/Cambridge_gowalla.csv').read_bytes())['id']}"
    (marker,) = ok(http.get(f"{url}/map", params={"selection": json.dumps(selection)}))["features"]
    assert (marker["properties"]["point_count"], marker["properties"]["entity_count"]) == (points, 191)
    assert sum(counts(http, url, zoom=15, selection=json.dumps(selection))) == points
