import pytest

import parvi
from parvi.selection import Selection

TABLE = parvi.read(
    {
        "user": ["a", "a", "b", "b", "c"],
        "time": [f"2024-05-0{day}T12:00:00+03:00" for day in (1, 3, 2, 4, 1)],
        "lat": [10, 11, 12, None, 14],
        "lon": [179, -179, 181, None, 20],
        "n": [1, 2, 3, 4, None],
    }
)


@pytest.mark.parametrize(
    ("selection", "rows"),
    [
        ({}, [0, 1, 2, 3, 4]),
        ({"time": {"start": "2024-05-02T09:00:00Z", "end": "2024-05-04T12:00:00+03:00"}}, [1, 2]),
        ({"bbox": [178, 0, -178, 20]}, [0, 1, 2]),
        ({"bbox": [-180, 11.5, 180, 90]}, [2, 4]),
        ({"where": {"user": "a"}}, [0, 1]),
        ({"where": {"user": ["a", "b"], "n": {"min": 2, "max": 3}}}, [1, 2]),
        ({"where": {"n": [1, None]}}, [0, 4]),
        ({"per": "latest"}, [1, 2, 4]),
        ({"per": "latest", "time": {"end": "2024-05-02T00:00:00Z"}}, [0, 4]),
        ({"per": "latest", "bbox": [170, 0, 180, 20]}, []),
    ],
)
def test_the_right_rows_are_selected(selection, rows):
    assert list(Selection(**selection).offsets(TABLE)) == rows


def test_rows_that_are_not_selected_are_left_out():
    assert parvi.cluster(TABLE, m=1, selection={"per": "latest"}).labels.tolist() == [-2, 0, 0, -2, 0]


@pytest.mark.parametrize(
    ("where", "cause"),
    [({"user": "z"}, "none of the 5 rows"), ({"usr": 1}, "no column 'usr'"), ({"n": "x"}, "holds numbers")],
)
def test_errors_name_the_cause(where, cause):
    with pytest.raises(parvi.ParviError, match=cause):
        parvi.cluster(TABLE, selection={"where": where})


def test_a_time_with_no_offset_is_compared_by_each_rows_own_clock():
    table = parvi.read({"time": ["2026-01-01T10:00:00+09:00", "2026-01-01T10:00:00-05:00", "2026-01-01T12:00:00Z"]})
    assert list(Selection(time={"start": "2026-01-01T09:00", "end": "2026-01-01T11:00"}).offsets(table)) == [0, 1]
    assert list(Selection(where={"time": "2026-01-01T10:00:00-05:00"}).offsets(table)) == [1]
