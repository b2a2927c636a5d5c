import json
import zipfile
from datetime import datetime, timedelta

import pytest

import parvi
from pictures import gpx, photo

HOME, OFFICE = (60.17, 24.94), (60.22, 25.05)
TOKYO = (35.68, 139.7), (35.73, 139.8)


def life(first_day, days, home=HOME, office=OFFICE):
    """Local times in June 2024, whose 3rd is a Monday: at the office from 08:30 to 17:00 on weekdays."""
    fixes = []
    for minute in range(0, days * 1440, 5):
        time, hour = datetime(2024, 6, first_day) + timedelta(minutes=minute), minute % 1440 / 60
        way = 0 if time.weekday() > 4 else min(max((hour - 8) * 2, 0), 1) - min(max((hour - 17) * 2, 0), 1)
        fixes.append((time, *(round(a + way * (b - a), 6) for a, b in zip(home, office, strict=True))))
    return fixes


def utc(time, hours=3):
    return (time - timedelta(hours=hours)).isoformat() + "Z"


def as_gpx(fixes, hours=3):
    return gpx(*[(utc(time, hours), lat, lon) for time, lat, lon in fixes])


def as_csv(fixes, header="time,latitude,longitude", zone="+03:00"):
    return "\n".join([header, *(f"{time.isoformat()}{zone},{lat},{lon}" for time, lat, lon in fixes)]).encode()


@pytest.fixture
def read(tmp_path):
    def read(files, **options):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
        return parvi.read(tmp_path, **options)

    return read


@pytest.mark.parametrize("local_days", [1, 4])
def test_wall_clock_times_among_instants_stay_local(read, local_days):
    files = {
        "a.csv": as_csv(life(3, local_days, *TOKYO), zone=""),
        "b.gpx": as_gpx(life(3 + local_days, 5 - local_days, *TOKYO), 9),
    }
    visits = parvi.cluster(read(files), space="stays").table("visits").filter(cluster_name="Office")
    assert visits["start"].to_list() == [f"2024-06-0{day}T08:30:00+09:00" for day in range(3, 8)]


def test_a_phone_and_a_watch_are_one_person(read):
    phone = life(3, 5)
    watch = [(t + timedelta(seconds=7), lat + 1e-4, lon) for t, lat, lon in phone if t.day == 4 and 8 <= t.hour < 10]
    table = read({"phone.gpx": as_gpx(phone), "watch.gpx": as_gpx(watch)})
    assert [cluster.name for cluster in parvi.cluster(table, space="stays").clusters] == ["Home", "Office"]
    assert parvi.cluster(table, space="routes").table("routes")["trips"].to_list() == [5, 5]


def test_the_files_of_a_takeout_count_once(tmp_path):
    def e7(lat, lon):
        return {"latitudeE7": round(lat * 1e7), "longitudeE7": round(lon * 1e7)}

    records = [e7(lat, lon) | {"timestamp": utc(time), "deviceTag": 7} for time, lat, lon in life(3, 5)]
    spans = [
        {"startTimestamp": f"2024-06-0{d}T05:30:00Z", "endTimestamp": f"2024-06-0{d}T14:00:00Z"} for d in range(3, 8)
    ]
    visits = [{"placeVisit": {"location": e7(*OFFICE), "duration": span}} for span in spans]
    with zipfile.ZipFile(tmp_path / "takeout.zip", "w") as archive:
        archive.writestr("Takeout/Records.json", json.dumps({"locations": records}))
        archive.writestr("Takeout/Semantic/2024_JUNE.json", json.dumps({"timelineObjects": visits}))
    places = parvi.cluster(parvi.read(tmp_path / "takeout.zip"), space="stays").table("places")
    assert places.select("cluster_name", "visits", "hours", "people").row(1) == ("Office", 5, 42.5, 1)


@pytest.mark.parametrize(
    "name", ["van{van}.csv", "fleet/van{van}/d{day}.gpx", "d{day}/van{van}.gpx", "van{van}_06-0{day}.csv"]
)
def test_a_fleet_is_told_apart_by_its_files(read, name):
    # The last day is a Saturday, which the vans spend together.
    days = dict.fromkeys(range(5, 9), 1) if "{day}" in name else {5: 4}
    write = as_csv if name.endswith("csv") else as_gpx
    files = {
        name.format(van=van, day=day): write(life(day, length, office=(60.3, 25 + van * 0.02)))
        for van in range(3)
        for day, length in days.items()
    }
    result = parvi.cluster(read(files))
    assert result.table("people").select("person", "visits").rows() == [("van0", 7), ("van1", 7), ("van2", 7)]
    assert result.clusters[0].name == "Depot"


def test_a_watch_joins_its_owner_among_several_people(read):
    ann, bob = life(3, 5), life(3, 5, office=(60.3, 24.8))
    files = {"ann.gpx": as_gpx(ann), "bob.gpx": as_gpx(bob), "watch.gpx": as_gpx(bob[384:408])}
    people = parvi.cluster(read(files), space="stays").table("people")
    assert people.select("person", "visits").rows() == [("ann", 11), ("bob", 11)]


@pytest.mark.parametrize("header", ["time,lat,lon", "timestamp,lat,lon"])
@pytest.mark.parametrize("name", ["a.csv", "c.csv"])
def test_other_names_for_place_and_time_land_in_one_column(read, header, name):
    table = read({name: as_csv(life(3, 2), header), "b.gpx": as_gpx(life(5, 3))})
    assert len(table.columns) == 4
    assert any(note.startswith("Put ") for note in table.report.notes)
    assert parvi.cluster(table, space="stays").table("places")["visits"].to_list() == [6, 5]


def test_a_table_joins_the_columns_of_photos(tmp_path):
    (tmp_path / "a.jpg").write_bytes(photo("2024-06-04T12:00"))
    (tmp_path / "t.csv").write_bytes(as_csv(life(3, 2), "timestamp,lat,lon"))
    table = parvi.read(tmp_path / "a.jpg", tmp_path / "t.csv", place_from_track=True)
    assert table.to_polars().select("latitude", "longitude").row(0) == OFFICE


def test_ends_in_a_crowded_town_are_not_named_by_coordinates(read):
    files = {f"van{van}.csv": as_csv(life(3, 2, office=(60.22, 25.05 + van * 0.006))) for van in range(12)}
    result = parvi.cluster(read(files), space="routes")
    names = result.table("ends")["name"]
    assert names.n_unique() == len(names) == 13
    assert not any("°" in name for name in [*names, *(cluster.name for cluster in result.clusters)])
