"""Types and roles."""

from datetime import date, datetime

import numpy as np
import polars as pl
import pytest

import parvi


@pytest.fixture
def column(write):
    """Reads cells as a column of a file with semicolons, and gives the table and the values."""

    def column(*cells, **options):
        table = parvi.read(write("k;v\n" + "".join(f"k{n};{cell}\n" for n, cell in enumerate(cells))), **options)
        return table, [row["v"] for row in table.records(range(len(table)))[0]]

    return column


def roles(table):
    return {column.name: column.role for column in table.columns}


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.234,5", "2 000,25", "7"], [1234.5, 2000.25, 7]),
        (["1,234.5", "1'000", "12,34,567"], [1234.5, 1000, 1234567]),
        (["12,50 €", "€ 3", "−4,5", "5-"], [12.5, 3, -4.5, -5]),
        (["1", "N/A", "NA", "-", "?", "", "#DIV/0!", "inf", "2"], [1, *[None] * 7, 2]),
        (["1e-300", "2e-300", "１２"], [1e-300, 2e-300, 12]),
        (["39,5 mm", "40mm", "NA", "7 mm"], [39.5, 40, None, 7]),
        (["1 kg", "500 g"], ["1 kg", "500 g"]),
        (["00420", "1250"], ["00420", "1250"]),
        (["123456789012345678", "123456789012345679"], ["123456789012345678", "123456789012345679"]),
        (["FI", "NA", "SE"], ["FI", "NA", "SE"]),
        (["male", "NA", "female"], ["male", None, "female"]),
        (["TRUE", "false", ""], [True, False, None]),
        (["1", "2", "3", "1", "2", "5+"], ["1", "2", "3", "1", "2", "5+"]),
        (["30/04/2024", "01/05/2024"], ["2024-04-30", "2024-05-01"]),
        (["04/30/2024", "05/01/2024"], ["2024-04-30", "2024-05-01"]),
        (["1.5.2024 7:05", "13.5.2024 17:45"], ["2024-05-01T07:05:00", "2024-05-13T17:45:00"]),
        (["5/1/24 1:30 PM", "5/2/24 12:00 AM"], ["2024-05-01T13:30:00", "2024-05-02T00:00:00"]),
        (["3 Jan 2024", "14 February 2024"], ["2024-01-03", "2024-02-14"]),
        (["2024-05-01T10:00:00+03:00", "2024-05-01T07:00:00Z"], ["2024-05-01T10:00:00+03:00", "2024-05-01T07:00:00Z"]),
        (["2024-05-01 10:00:00.5-0330", "2024-05-01"], ["2024-05-01T10:00:00.500-03:30", "2024-05-01T00:00:00"]),
    ],
)
def test_cells_are_understood(column, cells, values):
    assert column(*cells)[1] == values


def test_dates_that_fit_both_orders_are_named_and_can_be_switched(column):
    table, values = column("01/05/2024", "02/05/2024")
    assert values[0] == "2024-05-01"
    assert any("both orders" in note and "1 May 2024" in note for note in table.report.notes)
    table, values = column("01/05/2024", "02/05/2024", date_order="month_first")
    assert values[0] == "2024-01-05"
    assert not any("both orders" in note for note in table.report.notes)


def test_a_doubtful_decimal_mark_is_named_unless_another_column_tells(column, write):
    table, values = column("1,234", "2,500")
    assert values == [1.234, 2.5]
    assert any("decimal mark" in note for note in table.report.notes)
    assert column("1,234", "2,500", decimal="point")[1] == [1234, 2500]
    told = parvi.read(write("a;b\n1.234;0,5\n2.500;0,25\n"))
    assert (told.to_polars()["a"].to_list(), told.report.notes) == ([1234, 2500], [])


def test_a_stray_word_among_numbers_is_missing_and_reported(column):
    table, values = column(*range(20), "about 7")
    assert values == [*range(20), None]
    assert any("1 cell of 'v'" in note and "about 7" in note for note in table.report.notes)


def test_a_chosen_type_holds(column):
    assert column("00420", "7", types={"v": "number"})[1] == [420, 7]
    table, values = column("1", "2", types={"v": "category"})
    assert (table.columns[1].type, values) == ("category", ["1", "2"])


def test_numbers_can_be_times(column, write):
    assert column(1714557600, 1714557601, types={"v": "time"})[1] == ["2024-05-01T10:00:00Z", "2024-05-01T10:00:01Z"]
    assert parvi.read(write("Order date\n45413\n45414\n")).to_polars().row(0) == (date(2024, 5, 1),)


def test_ids_and_constants_are_not_features():
    varied = np.arange(12) * 7 % 5
    names = ["host_id", "CustomerID", "userid", "Order No", "paid", "grid", "Number of rooms", "weight"]
    table = parvi.read(
        {"n": range(1, 13), **dict.fromkeys(names, varied), "rate": [14.62] * 12, "tiny": varied * 1e-30}
    )
    features = [name for name, role in roles(table).items() if role == "feature"]
    assert features == ["paid", "grid", "Number of rooms", "weight", "tiny"]
    assert all(any(f"'{name}'" in note for note in table.report.notes) for name in ("host_id", "rate"))


@pytest.mark.parametrize(
    "text",
    [
        "Lat,Long\n60.17,-24.5\n-33.75,151.25\n",
        "LATITUDE,lng\n60.17,-24.5\n-33.75,151.25\n",
        "pickup_longitude,pickup_latitude\n-24.5,60.17\n151.25,-33.75\n",
        "lat,lon\n60.17N,24.5W\n33.75 S,E151.25\n",
        "lat;lon\n60°10'12\"N;24°30'W\n33° 45′ 0″ S;151°15'00\"E\n",
        "latitudeE7,longitudeE7\n601700000,4049967296\n-337500000,1512500000\n",
        'n,place\n1,"60.17, -24.5"\n2,"-33.75, 151.25"\n',
        'n,"lon, lat"\n1,"(-24.5, 60.17)"\n2,"(151.25, -33.75)"\n',
        "n,geom\n1,POINT (-24.5 60.17)\n2,POINT(151.25 -33.75)\n",
        "lat,lon\n-24.5,60.17\n151.25,-33.75\n151.25,-33.75\n",
    ],
)
def test_places_are_found(write, text):
    table = parvi.read(write(text))
    by_role = {role: name for name, role in roles(table).items()}
    places = table.to_polars().select(by_role["latitude"], by_role["longitude"]).to_numpy()
    assert places[:2] == pytest.approx(np.array([[60.17, -24.5], [-33.75, 151.25]]))


def test_one_mistyped_latitude_swaps_nothing():
    assert roles(parvi.read({"lat": [52.2] * 30 + [152.2], "lon": [0.1] * 31}))["lat"] == "latitude"


def test_metres_are_never_taken_for_degrees():
    table = parvi.read({"lat": [6_900_000, 6_900_010], "lon": [500_000, 500_020]})
    assert roles(table) == {"lat": "feature", "lon": "feature"}
    assert "plane" in table.report.notes[0]


def test_roles_can_be_changed_but_must_fit():
    table = parvi.read({"lat": [1.0, 2.0], "lon": [3.0, 4.0], "y": [5.0, 6.0], "name": ["a", "b"]})
    assert roles(table.with_roles({"y": "latitude"})) == {
        "lat": "ignore",
        "lon": "longitude",
        "y": "latitude",
        "name": "id",
    }
    with pytest.raises(parvi.ParviError, match="'name' cannot have the role weight"):
        table.with_roles({"name": "weight"})


def test_files_are_stacked_by_name(write):
    first = write("Day,Income,note\n04/30/2024,1,\n04/29/2024,3,\n", "a.csv")
    second = write("income ;day;note\n2,5;05/01/2024;late\n", "b.csv")
    assert parvi.read(first, second).to_polars().row(2) == (date(2024, 5, 1), 2.5, "late")
    with pytest.raises(parvi.ParviError, match="shares no column"):
        parvi.read(first, write("x,y\n1,2\n", "c.csv"))


def test_a_frame_in_memory_keeps_its_zone_and_its_long_ids():
    times = pl.Series([datetime(2024, 7, 1, 12)]).cast(pl.Datetime("ns")).dt.replace_time_zone("Europe/Helsinki")
    table = parvi.read(pl.DataFrame({"at": times, "id": [2**60], "x": [float("nan")]}))
    assert table.records([0])[0] == [{"at": "2024-07-01T12:00:00+03:00", "id": str(2**60), "x": None}]


def test_times_with_and_without_offsets_share_a_column_and_lose_nothing(write):
    times = ["2026-01-01T01:00:00", "2026-01-02T01:00:00", "2026-01-01T01:00:00+09:00"]
    apart = [write(f"time,n\n{time},{n}\n", f"{n}.csv") for n, time in enumerate(times)]
    for table in (parvi.read({"time": times}), parvi.read(*apart)):
        assert (table.columns[0].type, [row["time"] for row in table.records(range(3))[0]]) == ("time", times)
