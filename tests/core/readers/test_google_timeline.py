"""Each form of Google's location history."""

import json

import parvi
from track_files import WALK, e7, roles, rows, seconds, tracks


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
