import numpy as np
import polars as pl
import pytest

import parvi
from sketches import drive, frame, rest, solve

TWO_STAYS = rest(0, 30) + drive(31, (200, 0), (2800, 0)) + rest(40, 70, 3000)


def spans(result):
    return result.table("visits").select("person", "start", "end", "cluster").rows()


def test_unsorted_and_repeated_fixes_are_sorted_and_merged():
    rows = frame(TWO_STAYS)
    result = solve(pl.concat([rows, rows[:5]]).sample(fraction=1, shuffle=True, seed=0), "stays")
    assert spans(result) == spans(solve(rows, "stays"))
    assert "Merged 5 fixes that repeated a time." in result.notes
    assert any(note.startswith("Sorted") for note in result.notes)
    assert result.clusters[0].size + result.clusters[1].size == 62 + 5


@pytest.mark.parametrize("at", [0, 1, 15, 40, len(TWO_STAYS) - 1])
@pytest.mark.parametrize("kind", ["stays", "routes"])
def test_one_fix_500_km_off_is_dropped_and_counted(at, kind):
    fixes = list(TWO_STAYS)
    fixes[at] = (fixes[at][0], 500_000, 0)
    result = solve(fixes, kind)
    assert "Dropped 1 fix too far off to be true." in result.notes
    assert result.labels[at] == -1
    lengths = result.table("days" if kind == "stays" else "trips")["length_m"].drop_nulls()
    assert lengths.to_list() == [pytest.approx(3000, abs=5)]


def test_a_flight_and_the_flight_back_are_not_wild():
    result = solve(rest(0, 30) + rest(120, 123, 600_000) + rest(210, 240, 1_200_000) + rest(400, 430), "stays")
    assert not any("Dropped" in note for note in result.notes)
    assert len(spans(result)) == 3


@pytest.mark.parametrize("column", ["user_id", "track"])
def test_people_and_tracks_that_overlap_in_time_are_never_mixed(column):
    rows = pl.concat([frame(rest(0, 30), **{column: "a"}), frame(rest(0.5, 40.5, 5000), **{column: "b"})]).sort("time")
    assert solve(rows, "stays").table("visits").select("person", "duration_min").rows() == [("a", 30), ("b", 40)]


def test_tracks_that_follow_one_another_are_one_person():
    rows = pl.concat([frame(rest(0, 30), track="evening"), frame(rest(500, 530), track="morning")])
    assert solve(rows, "stays").table("visits").select("person", "duration_min").rows() == [(None, 530)]


def test_rows_with_no_place_or_no_time_are_counted():
    row = pl.int_range(pl.len())
    rows = frame(TWO_STAYS).with_columns(lat=pl.when(row != 3).then("lat"), time=pl.when(row != 4).then("time"))
    result = solve(rows, "stays")
    assert result.labels[2:6].tolist() == [0, -2, -1, 0]
    assert {"Skipped 1 fix with no time.", "Left out 1 row with no place."} <= set(result.notes)


def test_photos_are_not_fixes():
    photos = frame(rest(5.5, 20.5, 9000), picture="a.jpg")
    table = parvi.read(pl.concat([frame(TWO_STAYS), photos], how="diagonal")).with_roles({"picture": "photo"})
    result = parvi.cluster(table, space="stays")
    assert result.m == 2
    assert np.all(result.labels[len(TWO_STAYS) :] == -2)
