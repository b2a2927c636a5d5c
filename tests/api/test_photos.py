import io
import subprocess
import sys
import zipfile

import pytest
from PIL import Image

from pictures import gpx, photo, sidecar
from service import ok, refused, run

TRIP = {
    f"Italy/{day}{hour}.jpg": photo(f"2024-05-0{day} 10:{hour}0:00", place)
    for day, place in ((3, (41.9, 12.5)), (4, (43.72, 10.4)))
    for hour in range(3)
}


def send(http, files, to="/datasets"):
    return ok(http.post(to, params={"wait": 120}, files=[("files", each) for each in files.items()]))


def photos(http, url):
    return {each["file"]: each for each in ok(http.get(f"{url}/photos"))["items"]}


def test_batches_make_one_dataset_resume_and_keep_only_what_is_needed(server, http):
    first, rest = dict(list(TRIP.items())[:4]), dict(list(TRIP.items())[3:])
    dataset = send(http, first | {"Italy/late.jpg": photo(), "Italy/cut.jpg": photo(size=(900, 900))[:-4000]})
    url = f"/datasets/{dataset['id']}"
    assert (dataset["name"], dataset["rows"], dataset["spaces"][0]) == ("Italy", 5, "events")
    assert "'Italy/cut.jpg'" in str(dataset["report"]["notes"])
    listed = [{"name": name, "size": len(content)} for name, content in TRIP.items()]
    assert ok(http.post(f"{url}/photos/missing", json={"files": listed})) == {"missing": [4, 5]}
    more = rest | {
        "Italy/late.jpg.json": sidecar("late.jpg", 1714820400, 43.72, 10.4),
        "Italy/film.mp4": b"\0\0\0\x14ftypisom",
    }
    assert send(http, more, f"{url}/files")["rows"] == 7
    assert photos(http, url)["Italy/late.jpg"]["time"] == "2024-05-04T13:00:00+02:00"
    assert len(list((server.data_dir / "files/datasets" / dataset["id"] / "uploads").rglob("content"))) == 7


@pytest.mark.parametrize("as_zip", [False, True])
def test_events_have_covers_pictures_and_albums(http, as_zip):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, each in TRIP.items():
            archive.writestr(name, each)
    dataset = send(http, {"all.zip": content.getvalue()} if as_zip else TRIP)
    job = run(http, dataset)
    assert [c["name"] for c in ok(http.get(f"{job}/result"))["clusters"]] == ["Rome, 3 May 2024", "Pisa, 4 May 2024"]
    cover = ok(http.get(f"{job}/covers"))[1]
    assert (cover["photos"], cover["by"], cover["start"], cover["photo"]) == (
        3,
        "Acme One",
        "2024-05-04T10:00:00+02:00",
        photos(http, job)["Italy/41.jpg"]["photo"],
    )
    for size in ("thumbnail", "large"):
        picture = Image.open(
            io.BytesIO(http.get(f"/datasets/{dataset['id']}/photos/{cover['photo']}?size={size}").content)
        )
        assert (picture.size, dict(picture.getexif())) == ((96, 64), {})
    album = zipfile.ZipFile(io.BytesIO(http.get(f"{job}/album?cluster=1").content))
    assert {name: album.read(name) for name in album.namelist()} == {
        f"4{n}.jpg": TRIP[f"Italy/4{n}.jpg"] for n in range(3)
    }
    assert http.get(f"{job}/album?cluster=1&format=csv").text.count("Italy/4") == 3
    for space in ("location", "time"):
        assert [each["photos"] for each in ok(http.get(run(http, dataset, space=space, m=2) + "/covers"))] == [3, 3]
    for route in (
        "view",
        "profile",
        "export",
        "export?format=xlsx",
        "export?format=png",
        "tables/trips",
        "rows?cluster=0",
    ):
        assert http.get(f"{job}/{route}").status_code == 200, route


def test_merges_and_splits_reach_labels_and_can_be_undone(http):
    job = run(http, send(http, TRIP))
    ok(http.post(f"{job}/edits", json={"kind": "merge", "key": 1, "into": 0}))
    ok(http.post(f"{job}/edits", json={"kind": "split", "row_id": photos(http, job)["Italy/31.jpg"]["row_id"]}))
    assert ok(http.get(f"{job}/labels"))["labels"] == [0, 1, 1, 1, 1, 1]
    ok(http.delete(f"{job}/edits/last"))
    assert [cluster["size"] for cluster in ok(http.get(f"{job}/result"))["clusters"]] == [6]


def test_a_track_places_photos_on_request(http):
    url = f"/datasets/{send(http, {'a.jpg': photo('2024-07-01 11:04:00')})['id']}"
    send(
        http,
        {"walk.gpx": gpx(("2024-07-01T09:00:00Z", 60.0, 25.0), ("2024-07-01T09:08:00Z", 60.08, 25.0))},
        f"{url}/files",
    )
    changed = ok(http.patch(f"{url}?wait=120", json={"place_from_track": True, "clock_shifts_s": {"Acme One": 3600}}))
    assert (changed["error"], photos(http, url)["a.jpg"]["lat"], photos(http, url)["a.jpg"]["is_estimated"]) == (
        None,
        60.04,
        True,
    )
    assert ok(http.patch(f"{url}?wait=120", json={"date_order": "day_first"}))["rows"] == 3


def test_a_folder_is_read_in_place_and_never_changed(server, http, tmp_path):
    (tmp_path / "Italy").mkdir()
    for name, content in TRIP.items():
        (tmp_path / name).write_bytes(content)
    command = [sys.executable, "-m", "parvi_api", "import", tmp_path / "Italy"]
    dataset_id = subprocess.check_output(command, env=server.env, text=True).split()[2]
    url = f"/datasets/{dataset_id}"
    (tmp_path / "Italy/new.jpg").write_bytes(photo())
    assert "has 7 rows" in subprocess.check_output([*command, "--into", dataset_id], env=server.env, text=True)
    assert not [
        path for path in (server.data_dir / "files/datasets" / dataset_id).rglob("*") if "originals" in path.parts
    ]
    picture = f"{url}/photos/{photos(http, url)['new.jpg']['photo']}"
    assert http.get(f"{picture}?size=large").status_code == 200
    (tmp_path / "Italy/new.jpg").write_bytes(photo())
    assert (
        "moved, changed or deleted" in refused(http.get(f"{picture}?size=large"), 404),
        http.get(picture).status_code,
    ) == (True, 200)
    assert "no such field" in refused(http.patch(url, json={"folder": str(tmp_path)}), 422)
    ok(http.delete(url))
    assert all((tmp_path / name).read_bytes() == content for name, content in TRIP.items())


def test_reading_again_keeps_a_table_that_came_before_the_photos(http):
    url = f"/datasets/{send(http, {'t.txt': 'time,latitude,longitude' + chr(10) + '2024-07-01 17:00,60.3,25'})['id']}"
    send(http, {"a.jpg": photo("2024-07-01 17:00:00")}, f"{url}/files")
    changed = ok(http.patch(f"{url}?wait=120", json={"date_order": "day_first"}))
    assert (changed["rows"], changed["error"]) == (2, None)
    assert "no live points" in refused(http.post(f"{url}/points", json={"points": [{"photo": "x"}]}), 422)


def test_new_times_are_assigned_to_events(http):
    rows = [{"time": "2024-05-03T23:00:00"}, {"time": "2024-05-04T10:05:00"}]
    assert ok(http.post(run(http, send(http, TRIP)) + "/assign", json={"rows": rows}))["labels"] == [0, 1]
