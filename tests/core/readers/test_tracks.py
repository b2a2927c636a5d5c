"""Each track format, on a small file with known fixes."""

import gzip
import json
import random
import struct
from datetime import datetime

import polars as pl
import pytest

import parvi
from parvi.readers.tracks import fixes, markup
from parvi.table import offset

WALK = [(f"2024-05-01T08:0{at}:00Z", 60.125 + at / 8, 24.5 - at / 4) for at in range(4)]
PLT_HEADER = "Geolife trajectory\nWGS 84\nAltitude is in Feet\nReserved 3\n0,2,255,My Track,0,0,2,8421376\n0\n"


def seconds(time):
    return int(datetime.fromisoformat(time).timestamp())


def gpx(body):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<gpx xmlns="http://www.topografix.com/GPX/1/1">{body}</gpx>'


def segment(walk, tag="trkpt"):
    return "".join(f'<{tag} lat="{y}" lon="{x}">{f"<time>{t}</time>" if t else ""}</{tag}>' for t, y, x in walk)


def kml(*placemarks):
    return f"<kml><Folder><name>All</name>{''.join(f'<Placemark>{p}</Placemark>' for p in placemarks)}</Folder></kml>"


def whens(walk):
    return "".join(f"<when>{time}</when>" for time, _, _ in walk)


def coords(walk):
    return "".join(f"<gx:coord>{lon} {lat} 5</gx:coord>" for _, lat, lon in walk)


def tcx(*activities):
    def lap(time, lat, lon):
        place = (
            f"<Position><LatitudeDegrees>{lat}</LatitudeDegrees><LongitudeDegrees>{lon}</LongitudeDegrees></Position>"
        )
        return f"<Lap><Track><Trackpoint><Time>{time}</Time>{place if lat else ''}</Trackpoint></Track></Lap>"

    body = "".join(f"<Activity>{''.join(lap(*fix) for fix in walk)}</Activity>" for walk in activities)
    return f"<TrainingCenterDatabase><Activities>{body}</Activities></TrainingCenterDatabase>"


def fit(walk, offset_s=None):
    from fitdecode.utils import compute_crc

    body = struct.pack("<3BH10B", 0x40, 0, 0, 20, 3, 253, 4, 0x86, 0, 4, 0x85, 1, 4, 0x85)
    for time, *place in walk:
        now = seconds(time) - seconds("1989-12-31T00:00:00Z")
        body += struct.pack("<BIii", 0, now, *(round(each / 180 * 2**31) if each else 2**31 - 1 for each in place))
    if offset_s:
        body += struct.pack("<3BH7B", 0x41, 0, 0, 34, 2, 253, 4, 0x86, 5, 4, 0x86)
        body += struct.pack("<BII", 1, now, now + offset_s)
    whole = struct.pack("<BBHI4s", 12, 16, 2000, len(body), b".FIT") + body
    return whole + struct.pack("<H", compute_crc(whole))


def plt(walk):
    return PLT_HEADER + "".join(f"{lat},{lon},0,100,45413.3,{t[:10]},{t[11:19]}\r\n" for t, lat, lon in walk)


def line(coordinates, kind="LineString", **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}}


def e7(lat, lon):
    return {"latitudeE7": round(lat * 1e7), "longitudeE7": round(lon * 1e7)}


FORMATS = {
    "gpx": lambda walk: gpx(f"<trk><trkseg>{segment(walk)}</trkseg></trk>"),
    "kml": lambda walk: kml(f"<gx:Track>{whens(walk)}{coords(walk)}</gx:Track>"),
    "tcx": tcx,
    "fit": fit,
    "plt": plt,
    "geojson": lambda walk: json.dumps(line([[x, y] for _, y, x in walk], coordTimes=[fix[0] for fix in walk])),
    "records": lambda walk: json.dumps({"locations": [e7(y, x) | {"timestamp": t} for t, y, x in walk]}),
    "android": lambda walk: json.dumps(
        {"semanticSegments": [{"timelinePath": [{"point": f"{y}°, {x}°", "time": t} for t, y, x in walk]}]}
    ),
}


def content(kind, walk=WALK):
    made = FORMATS[kind](walk)
    return made if isinstance(made, bytes) else made.encode()


def rows(table, *names):
    """The fixes, or else the named columns."""
    records = table.records(range(len(table)))[0]
    cells = [[record[name] for name in names or ("time", "latitude", "longitude")] for record in records]
    return [tuple(round(cell, 6) if isinstance(cell, float) else cell for cell in row) for row in cells]


def tracks(table):
    """Each row's track, numbered from 0."""
    names = table.to_polars()["track"].to_list()
    known = list(dict.fromkeys(filter(None, names)))
    return [name and known.index(name) for name in names]


def roles(table):
    return {column.role: column.name for column in table.columns}


def told(table):
    return " ".join(table.report.notes)


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_gives_the_same_fixes_whatever_its_name(write, kind):
    table = parvi.read(write(content(kind), "upload"))
    assert rows(table) == WALK
    assert tracks(table) == [0] * 4
    assert table.frame.collect_schema()["time"] == pl.Datetime("us", "UTC")
    assert roles(table).items() >= {name: name for name in ("time", "latitude", "longitude", "track")}.items()


def test_formats_stack_and_keep_their_tracks_apart(write):
    table = parvi.read(*(write(content(kind), kind) for kind in FORMATS))
    assert rows(table) == WALK * len(FORMATS)
    assert tracks(table) == [number for number in range(len(FORMATS)) for _ in WALK]


def test_files_of_one_name_have_different_tracks(write):
    first, second = (parvi.read(write(content("gpx", walk), "track.gpx")) for walk in (WALK[:2], WALK[2:]))
    assert rows(first, "track") != rows(second, "track")


def test_a_track_follows_the_names_of_an_earlier_table(write):
    earlier = write("Time,Latitude,Longitude\n2024-05-01T07:00:00Z,60.5,24.5\n")
    later = [("2024-05-01T11:00:00+03:00", 61.0, 25.0)]
    table = parvi.read(earlier, write(content("gpx", later), "a.gpx"))
    assert rows(table, "Time", "Latitude", "Longitude")[1:] == later
    assert (roles(table)["latitude"], roles(table)["time"]) == ("Latitude", "Time")


@pytest.mark.parametrize("kind", FORMATS)
def test_the_size_of_blocks_and_batches_changes_nothing(write, monkeypatch, kind):
    monkeypatch.setattr(markup, "_BLOCK", 7)
    monkeypatch.setattr(fixes, "BATCH_FIXES", 3)
    table = parvi.read(write(content(kind)))
    assert (rows(table), tracks(table)) == (WALK, [0] * 4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", ["gpx", "plt", "android"])
def test_text_in_any_encoding(write, kind, encoding):
    assert rows(parvi.read(write(FORMATS[kind](WALK).encode(encoding)))) == WALK


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_cut_short_gives_an_error(write, kind):
    whole = content(kind)
    # Cut at the end of a line, a PLT is a whole file.
    sizes = [size for size in range(len(whole) // 2, len(whole)) if not {10, 13} & set(whole[size - 1 : size + 1])]
    for size in random.Random(0).sample(sizes, 15):
        with pytest.raises(parvi.ParviError):
            parvi.read(write(whole[:size], f"cut.{kind if len(kind) == 3 else 'json'}"))


@pytest.mark.parametrize("kind", FORMATS)
def test_changed_bytes_give_an_error_or_a_table(write, kind):
    chance = random.Random(0)
    for _ in range(25):
        changed = bytearray(content(kind))
        changed[chance.randrange(14, len(changed))] ^= chance.randrange(1, 256)
        try:
            parvi.read(write(bytes(changed))).to_polars()
        except parvi.ParviError:
            continue
        assert kind != "fit"


def test_gpx_segments_and_routes_are_tracks_and_waypoints_are_not(write):
    body = '<wpt lat="1" lon="2"><ele>3</ele><name>Hut</name></wpt>'
    body += f"<rte>{segment([(None, 3, 4), (None, 5, 6)], 'rtept')}</rte>"
    body += (
        f"<trk><name>Hike</name><trkseg>{segment(WALK[:2])}</trkseg><trkseg/><trkseg>{segment(WALK[2:])}</trkseg></trk>"
    )
    table = parvi.read(write(gpx(f"<metadata><name>Mine</name></metadata>{body}")))
    assert rows(table) == [(None, 1, 2), (None, 3, 4), (None, 5, 6), *WALK]
    assert tracks(table) == [None, 0, 0, 1, 1, 2, 2]
    assert rows(table, "name", "elevation")[:4] == [("Hut", 3), (None, None), (None, None), ("Hike", None)]
    assert "no time for 3 of 7 points" in told(table)


@pytest.mark.parametrize("body", ["{wpt}", "<rte>{rtept}</rte>", "<trk><trkseg>{trkpt}</trkseg></trk>"])
def test_gpx_with_no_times_can_still_be_clustered(write, body):
    untimed = [(None, lat, lon) for _, lat, lon in WALK]
    table = parvi.read(write(gpx(body.format(**{tag: segment(untimed, tag) for tag in ("wpt", "rtept", "trkpt")}))))
    assert rows(table) == untimed
    assert "no time for any point" in told(table)
    assert sorted(parvi.cluster(table, space="location", m=2).labels) == [0, 0, 1, 1]


def test_gpx_times_keep_their_offsets_and_are_utc_with_none(write):
    times = ["2024-05-01T11:00:00+03:00", "2024-05-01T08:00:00Z", " 2024-05-01T08:00:00\n", "2024-05-01T02:30:00-0530"]
    table = parvi.read(write(content("gpx", [(time, 1, 2) for time in [*times, "noon"]])))
    frame = table.frame.collect()
    assert frame["time"].dt.epoch("s").to_list() == [seconds(times[1])] * 4 + [None]
    assert frame[offset("time")].to_list() == [180, None, None, -330, None]
    assert frame[offset("time")].dtype == pl.Int16
    assert "no zone for UTC" in told(table)
    assert "Could not read 1 time, such as 'noon'" in told(table)


def test_gpx_as_programs_get_it_wrong(write):
    body = '<g:wpt lat="60,5" lon=" 24,5"><g:name>Pää</g:name></g:wpt><g:wpt lat="" lon="3"/><g:wpt lat="NaN" lon="3"/>'
    table = parvi.read(write(f'   <?xml version="1.0"?><!-- <kml> --><g:gpx>{body}</g:gpx>'))
    assert rows(table, "latitude", "longitude", "name") == [(60.5, 24.5, "Pää")]
    assert (table.report.read, table.report.skipped) == (3, 2)


@pytest.mark.parametrize("entity", ['"aaaa"', 'SYSTEM "other.txt"'])
def test_xml_entities_are_refused(write, entity):
    with pytest.raises(parvi.ParviError, match="defines an entity"):
        parvi.read(
            write(f'<!DOCTYPE gpx [<!ENTITY a {entity}>]><gpx><wpt lat="1" lon="2"><name>&a;</name></wpt></gpx>')
        )


@pytest.mark.parametrize("text", ["<gpx>" + "<a>" * 5000, '{"timelineObjects": ' + "[" * 500_000], ids=["xml", "json"])
def test_deep_nesting_is_refused(write, text):
    with pytest.raises(parvi.LimitError, match="nests deeper"):
        parvi.read(write(text))


@pytest.mark.parametrize(
    "body",
    [
        whens(WALK) + coords(WALK),
        coords(WALK) + whens(WALK),
        "".join(whens([fix]) + coords([fix]) for fix in WALK),
        whens(WALK[:3]) + "<altitudeMode>absolute</altitudeMode>" + coords(WALK) + whens(WALK[3:]),
    ],
    ids=["before", "after", "mingled", "apart"],
)
def test_kml_times_pair_with_places_by_position(write, body):
    assert rows(parvi.read(write(kml(f"<gx:Track>{body}</gx:Track>")))) == WALK


def test_kml_with_a_blank_place_and_too_few_times(write):
    table = parvi.read(write(kml(f"<gx:Track>{whens(WALK[:3])}<gx:coord/>{coords(WALK[1:])}</gx:Track>")))
    assert rows(table) == [*WALK[1:3], (None, *WALK[3][1:])]
    assert table.report.skipped == 1
    assert "unequal numbers" in told(table)


def test_kmz_with_points_visits_lines_and_areas(write, make):
    (start, *_), (end, *_) = WALK[:2]
    span = f"<TimeSpan><begin>{start}</begin><end>{end}</end></TimeSpan>"
    ring = "<LinearRing><coordinates>10,10 12,10 12,12 10,12 10,10</coordinates></LinearRing>"
    document = kml(
        f"<name>Pin</name><Point><coordinates>2, 1</coordinates></Point><TimeStamp><when>{end}</when></TimeStamp>",
        f"<name>Home</name><Point><coordinates>4,3,0</coordinates></Point>{span}",
        f"<LineString><coordinates>\n 4,3,0 6,5,0\n 8,7,0 </coordinates></LineString>{span}",
        f"<Polygon><outerBoundaryIs>{ring}</outerBoundaryIs></Polygon>",
        "<name>Only an address</name>",
    )
    table = parvi.read(write(make.zipped({"doc.kml": document, "files/icon.png": b"\x89PNG"}), "map.kmz"))
    visit, way = [(start, 3, 4), (end, 3, 4)], [(start, 3, 4), (None, 5, 6), (end, 7, 8)]
    assert rows(table) == [(end, 1, 2), *visit, *way, (None, 11, 11)]
    assert tracks(table) == [None, 0, 0, 1, 1, 1, None]
    assert rows(table, "name")[:4] == [("Pin",), ("Home",), ("Home",), (None,)]
    assert table.report.skipped == 1


def test_tcx_laps_are_one_track_and_activities_are_not(write):
    table = parvi.read(write(tcx([*WALK[:2], (WALK[2][0], None, None)], WALK[2:])))
    assert (rows(table), tracks(table), table.report.skipped) == (WALK, [0, 0, 1, 1], 1)


def test_chained_fit_files_have_their_own_tracks_and_local_times(write):
    table = parvi.read(write(fit(WALK[:1], -7 * 3600 + 2) + fit(WALK[1:])))
    assert rows(table) == [("2024-05-01T01:00:00-07:00", *WALK[0][1:]), *WALK[1:]]
    assert tracks(table) == [0, 1, 1, 1]


@pytest.mark.parametrize("kind", ["tcx", "fit"])
def test_an_indoor_workout_says_why_it_has_no_positions(write, make, kind):
    indoors = content(kind, [(time, None, None) for time, _, _ in WALK])
    with pytest.raises(parvi.ParviError, match=r"no positions: its 4 records had none\. It is likely an indoor"):
        parvi.read(write(indoors))
    export = {"activities.csv": "id,sport\n1,Run\n", "a.gz": gzip.compress(indoors), "b.gpx": content("gpx")}
    table = parvi.read(write(make.zipped(export)))
    assert rows(table) == WALK
    assert "1 file with no positions: 'a'" in told(table)


def test_a_geolife_folder_is_a_person(write, make, tmp_path):
    files = {f"Data/{user}/Trajectory/{day}.plt": plt(WALK) for user in ("000", "001") for day in (1, 2)}
    files["Data/001/labels.txt"] = "Start Time\tEnd Time\tMode\n2008/03/28 14:52:54\t2008/03/28 15:59:59\ttrain\n"
    table = parvi.read(write(make.zipped(files)))
    assert rows(table, "person", "elevation") == [("000", 30.48)] * 8 + [("001", 30.48)] * 8
    assert (roles(table)["entity"], len(set(tracks(table)))) == ("person", 4)
    (tmp_path / "007/Trajectory").mkdir(parents=True)
    alone = parvi.read(write(plt(WALK[:1]).replace(",100,", ",-777,"), "007/Trajectory/1.plt"))
    assert rows(alone, "person") == [("007",)]
    assert "elevation" not in alone.to_polars()


def test_geojson_lines_keep_their_properties(write):
    places, times = [[x, y, 9] for _, y, x in WALK], [fix[0] for fix in WALK]
    listed = {"times": [times[:1], times[1:]], "heart": [[1], [2, 3, 4]]}
    features = [
        line([places[:1], places[1:]], "MultiLineString", vehicle="A", time=times[0], coordinateProperties=listed),
        line([[*place, seconds(time) * 1000] for place, time in zip(places, times, strict=True)], vehicle="B"),
        line([[2, 1], [4, 3]], vehicle="B"),
        line([6, 5], "Point", time=times[0]),
    ]
    table = parvi.read(write(json.dumps({"type": "FeatureCollection", "features": features})))
    assert rows(table) == [*WALK, *WALK, (None, 1, 2), (None, 3, 4), (times[0], 5, 6)]
    assert tracks(table) == [0, 1, 1, 1, 2, 2, 2, 2, 3, 3, None]
    assert rows(table, "vehicle", "elevation")[3:5] == [("A", 9), ("B", 9)]
    assert (roles(table)["entity"], roles(table)["time"]) == ("vehicle", "time")


def test_google_records_of_two_devices(write):
    records = [
        {"timestampMs": "1714550400250", "latitudeE7": 2**32 - 338_000_000, "longitudeE7": 2**32 - 706_000_000},
        e7(1, 2) | {"timestamp": WALK[1][0], "deviceTag": -8024144696862913506, "accuracy": 12},
        {"timestamp": WALK[2][0], "deviceTag": 5},
        e7(3, 4) | {"timestamp": WALK[3][0], "deviceTag": 5},
    ]
    table = parvi.read(write(json.dumps({"locations": records}, indent=2)))
    assert rows(table) == [("2024-05-01T08:00:00.250Z", -33.8, -70.6), (WALK[1][0], 1, 2), (WALK[3][0], 3, 4)]
    assert rows(table, "device", "accuracy") == [(None, None), ("-8024144696862913506", 12), ("5", None)]
    assert (tracks(table), table.report.skipped) == ([0, 1, 2], 1)
    assert "entity" not in roles(table)


def test_a_google_month_in_a_takeout(write, make):
    first, second, third, fourth = (fix[0] for fix in WALK)
    visit = {"location": e7(1, 2) | {"name": "Café"}, "duration": {"startTimestamp": first, "endTimestamp": second}}
    ride = {"startLocation": e7(1, 2), "endLocation": e7(5, 6), "activityType": "IN_BUS"}
    ride["duration"] = {"startTimestampMs": f"{seconds(second)}000", "endTimestampMs": f"{seconds(fourth)}000"}
    ride["simplifiedRawPath"] = {"points": [{"latE7": 30_000_000, "lngE7": 40_000_000, "timestamp": third}]}
    month = [{"placeVisit": visit}, {"activitySegment": ride}, {"placeVisit": {"location": {"name": "?"}}}]
    files = {"2024/2024_MAY.json": json.dumps({"timelineObjects": month}), "Settings.json": '{"historyEnabled": true}'}
    table = parvi.read(write(make.zipped(files)))
    assert rows(table) == [(first, 1, 2), (second, 1, 2), (second, 1, 2), (third, 3, 4), (fourth, 5, 6)]
    assert rows(table, "name", "activity") == [("Café", "visit")] * 2 + [(None, "in bus")] * 3
    assert table.report.skipped == 1


def test_google_timeline_from_android(write):
    span = {"startTime": "2024-05-01T09:00:00.000+01:00", "endTime": "2024-05-01T10:00:00.000+01:00"}
    span |= {"startTimeTimezoneUtcOffsetMinutes": 180, "endTimeTimezoneUtcOffsetMinutes": 180}
    visit = {"topCandidate": {"semanticType": "HOME", "placeLocation": {"latLng": "-1.5°, 2.5°"}}}
    signals = [{"position": {"LatLng": "3.5°, -4.5°", "timestamp": span["endTime"]}}, {"wifiScan": {}}]
    timeline = {"rawSignals": signals, "semanticSegments": [span | {"visit": visit}, span | {"timelineMemory": {}}]}
    table = parvi.read(write(json.dumps(timeline, ensure_ascii=False)))
    assert rows(table, "time", "latitude", "longitude", "name") == [
        ("2024-05-01T11:00:00+03:00", -1.5, 2.5, "Home"),
        ("2024-05-01T12:00:00+03:00", -1.5, 2.5, "Home"),
        ("2024-05-01T10:00:00+01:00", 3.5, -4.5, None),
    ]
    assert table.report.skipped == 2


def test_google_timeline_from_ios(write):
    span = {"endTime": "2024-05-01T10:00:00+02:00", "startTime": "2024-05-01T09:00:00+02:00"}
    timeline = [
        span | {"visit": {"topCandidate": {"placeLocation": "geo:1.5,-2.5"}}},
        span | {"activity": {"start": "geo:1,2", "end": "geo:3,4", "topCandidate": {"type": "walking"}}},
        span | {"timelinePath": [{"point": "geo:5,6", "durationMinutesOffsetFromStartTime": "12"}]},
    ]
    end, start = span.values()
    stay, walk = [(start, 1.5, -2.5), (end, 1.5, -2.5)], [(start, 1, 2), (end, 3, 4)]
    assert rows(parvi.read(write(json.dumps(timeline)))) == [*stay, *walk, ("2024-05-01T09:12:00+02:00", 5, 6)]


def test_google_timeline_edits(write):
    position = {"point": {"latE7": 10_000_000, "lngE7": 20_000_000}, "accuracyMm": 8000, "timestamp": WALK[0][0]}
    table = parvi.read(write(json.dumps({"timelineEdits": [{"rawSignal": {"signal": {"position": position}}}]})))
    assert rows(table, "time", "latitude", "longitude", "accuracy") == [(WALK[0][0], 1, 2, 8)]


def test_other_json_under_locations_stays_a_table(write):
    table = parvi.read(write('{"locations": [{"shop": "A", "lat": 1.5, "lon": 2.5}]}'))
    assert rows(table, "shop", "lat") == [("A", 1.5)]


def test_a_table_with_vehicles_and_trips(write):
    lines = "".join(f"V{at // 2},{at // 2},{time},{lat},{lon}\n" for at, (time, lat, lon) in enumerate(WALK))
    table = parvi.read(write("vehicle,trip_id,time,lat,lon\n" + lines))
    assert (roles(table)["entity"], roles(table)["track"]) == ("vehicle", "trip_id")


PORTO = (
    "TRIP_ID,TAXI_ID,TIMESTAMP,POLYLINE\n"
    '1,7,1714550400,"[[-8.5,41.5],[-8.25,41.75]]"\n2,7,1714550500,[]\n1,8,1714550460,"[[-8.5,41.5]]"\n'
)


def test_porto_trips_have_a_fix_every_15_seconds(write):
    table = parvi.read(write(PORTO))
    assert rows(table) == [(WALK[0][0], 41.5, -8.5), ("2024-05-01T08:00:15Z", 41.75, -8.25), (WALK[1][0], 41.5, -8.5)]
    assert (tracks(table), roles(table)["entity"], roles(table)["time"]) == ([0, 0, 1], "TAXI_ID", "time")
    assert (len(table), table.report.skipped) == (3, 1)
    assert "15 s apart" in told(table)
    assert len(parvi.read(write(PORTO), types={"POLYLINE": "text"}).to_polars()["POLYLINE"]) == 3


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("path", "[[-120.2,38.5],[-120.95,40.7],[-126.453,43.252]]"),
        ("lat lon path", "[(38.5, -120.2), (40.7, -120.95), (43.252, -126.453)]"),
        ("shape", "LINESTRING (-120.2 38.5, -120.95 40.7, -126.453 43.252)"),
        ("summary_polyline", "_p~iF~ps|U_ulLnnqC_mqNvxq`@"),
    ],
)
def test_lines_in_a_column_are_timed_from_start_to_end(write, name, cell):
    times = [f"2024-05-01T08:0{at}:00+03:00" for at in range(3)]
    places = [(38.5, -120.2), (40.7, -120.95), (43.252, -126.453)]
    table = parvi.read(write(f'end,start,{name}\n{times[2]},{times[0]},"{cell}"\n'))
    assert rows(table) == [(time, *place) for time, place in zip(times, places, strict=True)]
    table = parvi.read(write(f'start,{name}\n{times[0]},"{cell}"\n'))
    assert rows(table, "time") == [(times[0],), (None,), (None,)]
    assert "Only a trip's first point has a time" in told(table)


def test_a_clipped_polyline_is_an_error(write):
    with pytest.raises(parvi.ParviError, match="column 'POLYLINE' is cut off"):
        parvi.read(write(PORTO.replace("41.75]]", "41.7")))
