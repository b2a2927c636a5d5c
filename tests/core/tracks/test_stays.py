from datetime import UTC, datetime

import numpy as np
import polars as pl
import pytest

import parvi
from parvi.geo.sphere import to_vectors
from parvi.tracks.gathering import gather
from parvi.tracks.simulation import located
from sketches import DAY, HOUR, commute, drive, frame, names, rest, solve
from travellers import population, right_suggestions

LATER = rest(10 * 365 * DAY, 10 * 365 * DAY + 10, 9000)
"""A stay far from all others, so that there is a result."""


def stays(fixes, **parameters):
    return solve(fixes, "stays", **parameters).table("visits").select("duration_min", "inferred").rows()


def test_a_stay_ends_at_its_last_fix():
    assert stays([*rest(0, 6), (23, 2000, 0)]) == [(6, False)]


def test_a_silent_night_is_one_inferred_stay():
    assert stays(rest(22 * HOUR, 22 * HOUR + 2) + rest(31 * HOUR, 31 * HOUR + 2, 30)) == [(542, True)]


def test_a_gap_of_years_is_no_stay():
    assert stays([(0, 0, 0), (3 * 365 * DAY, 0, 0), *LATER]) == [(10, False)]


def test_the_last_stay_of_the_file_is_kept():
    assert stays(drive(0, (0, 0), (2800, 0)) + rest(6, 16, 3000)) == [(10, False)]


def test_a_place_passed_by_train_is_no_stay():
    sparse = [(minute, minute * 2000, 0) for minute in range(0, 60, 10)]
    assert stays(sparse + LATER) == [(10, False)]
    out, back = drive(0, (0, 0), (5000, 0), speed_m_s=40), drive(9 * HOUR, (5000, 0), (0, 0), speed_m_s=40)
    assert stays(out + back + LATER) == [(10, False)]


def test_stray_fixes_do_not_end_a_stay_but_an_errand_does():
    assert stays([*rest(0, 20), (21, 300, 0), (22, 0, 250), *rest(23, 40)]) == [(40, False)]
    assert stays([*rest(0, 20), (4 * HOUR, 5000, 0), *rest(9 * HOUR, 9 * HOUR + 10)]) == [(20, False), (10, False)]


def test_the_thresholds_are_parameters():
    fixes = rest(0, 4) + rest(5, 9, 150)
    assert stays(fixes, min_stay_min=3) == [(4, False), (4, False)]
    assert stays(fixes, radius_m=200) == [(9, False)]
    with pytest.raises(parvi.ParviError, match="Raise radius_m"):
        stays(fixes)


@pytest.mark.parametrize("seed", range(5))
def test_clear_stops_match_a_naive_scan(seed):
    random = np.random.default_rng(seed)
    stop = np.repeat(np.arange(60), random.integers(1, 12, 60))
    minutes = np.cumsum(random.integers(1, 3, len(stop))).tolist()
    xy = np.column_stack([stop * 400, 0 * stop]) + random.uniform(-30, 30, (len(stop), 2))
    expected, start = [], 0
    for at in range(1, len(stop) + 1):
        if at == len(stop) or np.linalg.norm(xy[at] - xy[start]) >= 100:
            expected.append(minutes[at - 1] - minutes[start])
            start = at
    assert stays(list(zip(minutes, *xy.T, strict=True))) == [(each, False) for each in expected if each >= 5]


@pytest.mark.parametrize("seed", range(3))
def test_places_are_bounded_and_ranked_even_along_a_crowded_street(seed):
    random = np.random.default_rng(seed)
    points, weights = to_vectors(**located(random.random((500, 2)) * [5000, 50])), random.random(500) + 0.1
    place, centers = gather(points, weights, 100)
    assert np.linalg.norm(points - centers[place], axis=1).max() < 200
    assert 20 <= len(centers) <= 50
    assert np.all(np.diff(np.bincount(place, weights)) <= 0)


def test_a_place_on_the_antimeridian_is_one():
    rows = frame(rest(0, 19)).with_columns(lat=-16.8, lon=pl.Series([179.9999, -179.9999] * 10))
    assert abs(solve(rows, "stays").table("places")["lon"].item()) == pytest.approx(180)


def test_the_pattern_is_in_local_hours_across_a_change_of_clocks():
    result = solve(frame(rest(0, 3 * HOUR), since=datetime(2026, 3, 28, 22, 30, tzinfo=UTC)), "stays")
    expected = [(6, 23, 0.5), (7, 0, 1), (7, 1, 1), (7, 3, 0.5)]
    assert result.table("pattern").select("weekday", "hour", "hours").rows() == expected
    assert result.table("visits").select("start", "end").row(0) == (
        "2026-03-28T23:30:00+01:00",
        "2026-03-29T03:30:00+02:00",
    )


def test_a_zone_of_half_hours_and_wall_clock_times():
    delhi = frame(rest(0, HOUR), since=datetime(2026, 1, 5, 3, 30, tzinfo=UTC)).with_columns(lat=28.6, lon=77.2)
    assert solve(delhi, "stays").table("pattern").select("hour", "hours").rows() == [(9, 1)]
    result = solve(frame(rest(0, HOUR), since=datetime(2026, 1, 5, 9)), "stays")
    assert (result.table("pattern")["hour"].item(), result.table("visits")["start"].item()) == (
        9,
        "2026-01-05T09:00:00",
    )


def test_days_hold_stays_and_the_trips_between_them():
    result = solve(commute(2), "stays")
    monday = result.table("days").filter(date="2026-01-05")
    assert monday.select("kind", "from_hour", "to_hour", "cluster", "to_cluster").rows() == [
        ("stay", 0, 8.5, 0, None),
        ("trip", 8.5, 9, None, 1),
        ("stay", 9, 17, 1, None),
        ("trip", 17, 17.5, None, 0),
        ("stay", 17.5, 24, 0, None),
    ]
    assert monday["line"][1].to_list() == [[c.center["lon"], c.center["lat"]] for c in result.clusters]
    assert result.table("dates").select("stays", "trips", "length_m").rows() == [(3, 2, 6000)] * 2


def test_home_and_office_come_with_evidence():
    result = solve(commute(7), "stays")
    assert names(result) == ["Home", "Office"]
    office = result.table("suggestions").row(1, named=True)
    assert (office["days"], office["of_days"], office["hours"]) == (5, 5, 40)
    assert office["evidence"] == "Here on 5 of 5 weekdays on record, for 40 hours between 09:00 and 17:00."


def test_nothing_is_suggested_on_too_little_or_split_evidence():
    two_homes = [
        fix for day in range(8) for fix in rest(day * DAY - 6 * HOUR, day * DAY + 8 * HOUR, day % 2 * 4000, step=10)
    ]
    for fixes in (commute(1), two_homes):
        result = solve(fixes, "stays")
        assert result.table("suggestions").is_empty()
        assert all(name.startswith("Utrecht") for name in names(result))


def test_a_night_worker_lives_where_most_hours_are_spent():
    fixes = []
    for day in range(14):
        fixes += rest(day * DAY + 7 * HOUR, day * DAY + 21 * HOUR, step=10)
        fixes += rest(day * DAY + 22 * HOUR, day * DAY + 30 * HOUR, 4000 if day % 7 < 5 else 0, step=10)
    assert solve(fixes, "stays").table("suggestions").select("suggestion", "cluster").rows() == [("Home", 0)]


def test_several_people_are_named_and_a_fleet_has_a_depot():
    def rows(column):
        return pl.concat(frame(commute(7, x), **{column: who}) for who, x in (("Ann", 3000), ("Bob", -3000)))

    assert sorted(names(solve(rows("user"), "stays"))) == ["Home of Ann and Bob", "Office of Ann", "Office of Bob"]
    assert names(solve(rows("vehicle_id"), "stays"))[0] == "Depot"
    assert solve(rows("user"), "stays", movers="vehicles").table("suggestions")["suggestion"].to_list() == ["Depot"] * 2


def test_simulated_people_with_faulty_phones():
    fixes, truth = population(np.random.default_rng(0), 100, 14)
    right = right_suggestions(solve(fixes, "stays"), truth)
    assert right["Home"] >= 97
    assert right["Office"] >= 90


def test_given_names_survive_when_more_data_reorders_the_places():
    first = solve(commute(7), "stays").rename(1, "The lab")
    more = frame(commute(14) + rest(20 * DAY, 50 * DAY, -8000, step=60)).rename({"time": "when"})
    again = solve(more, "stays", previous=first)
    assert [(cluster.key, cluster.name) for cluster in again.clusters][::2] == [(2, "Home"), (1, "The lab")]
    assert again.table("places")["cluster_name"][2] == "The lab"


def test_new_rows_need_only_a_place():
    result = solve(commute(2), "stays")
    assert result.predict(pl.DataFrame(located(np.array([[3040, 0], [1500, 0]])))).tolist() == [1, -1]
