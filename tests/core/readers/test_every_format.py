"""What holds whichever format a table comes in."""

from datetime import datetime

import numpy as np
import pytest

import parvi

PLACES = np.array([[60.17, -24.5], [-33.75, 151.25]])


def test_values_types_and_roles(saved):
    columns = {
        "host_id": [7, 7, 9, 9, 4, 4],
        "zip": ["00420", "00100", "99999", "00420", "00100", "12345"],
        "card": [str(123456789012345670 + n) for n in range(6)],
        "country": ["FI", "NA", "FI", "NA", "SE", "SE"],
        "paid": ["$1,200.50", "N/A", "-", "?", "$3", "NA"],
        "size": [0.1234567890123, None, 2.5, -4.0, 1.234, 7.0],
        "tiny": [1e-30, 2e-30, 3e-30, 1e-30, 5e-30, 6e-30],
        "rate": [14.62] * 6,
    }
    table = parvi.read(saved(columns))
    assert table.to_polars().to_dict(as_series=False) == columns | {"paid": [1200.5, None, None, None, 3, None]}
    assert [column.role for column in table.columns] == ["id"] * 3 + ["feature"] * 4 + ["ignore"]
    assert table.records([1])[0][0]["card"] == "123456789012345671"


def test_a_date_and_a_time_of_day_become_one_time(saved):
    table = parvi.read(saved({"Date": ["30/04/2024", "01/05/2024"], "Time": ["08:46:10", "23:00:00"], "n": [1, 5]}))
    assert table.to_polars()["Date Time"].to_list() == [datetime(2024, 4, 30, 8, 46, 10), datetime(2024, 5, 1, 23)]


def test_unix_times_are_times_unless_overruled(saved):
    path = saved({"timestamp": [1714557600, 1714557601], "sales": [1714557600, 5]})
    assert parvi.read(path).records([1])[0] == [{"timestamp": "2024-05-01T10:00:01Z", "sales": 5}]
    assert parvi.read(path, types={"timestamp": "number"}).to_polars()["timestamp"][1] == 1714557601


@pytest.mark.parametrize(
    "columns",
    [
        {"Lat": [60.17, -33.75], "long": [-24.5, 151.25]},
        {"LATITUDE": ["60.17N", "33.75S"], "lng": ["24.5W", "151.25E"]},
        {"lat": ["60°10'12\"N", "33°45'S"], "lon": ["24°30'W", "151°15'00\"E"]},
        {"latitudeE7": [601700000, -337500000], "longitudeE7": [-245000000, 1512500000]},
        {"lat": [601700000, -337500000], "lon": [-245000000, 1512500000]},
        {"n": [4, 2], "place": ["60.17, -24.5", "-33.75, 151.25"]},
        {"n": [4, 2], "geom": ["POINT (-24.5 60.17)", "POINT(151.25 -33.75)"]},
        {"n": [4, 2], "geom": ["SRID=3857;POINT(-2727327.52 8437684.16)", "SRID=3857;POINT(16837072.98 -3995282.33)"]},
        {"lat": [-24.5, 151.25, 151.25], "lon": [60.17, -33.75, -33.75]},
    ],
)
def test_places_are_found(saved, columns):
    table = parvi.read(saved(columns))
    by_role = {column.role: column.name for column in table.columns}
    assert table.to_polars().select(by_role["latitude"], by_role["longitude"]).to_numpy()[:2] == pytest.approx(PLACES)


def test_one_row_and_one_column(saved):
    assert parvi.read(saved({"size": [1.5]})).to_polars().rows() == [(1.5,)]


def test_no_rows_is_no_success(saved):
    with pytest.raises(parvi.ParviError, match=r"no rows|empty"):
        parvi.read(saved({"size": np.array([]), "count": np.array([])}))
