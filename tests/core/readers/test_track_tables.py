"""Tables that hold tracks, as rows of fixes or as a column of lines."""

import pytest

import parvi
from track_files import WALK, roles, rows, told, tracks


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
