import numpy as np
import polars as pl
import pytest

import parvi
from parvi.run import Run
from parvi.spaces.routes import Routes
from parvi.tracks.columns import FixColumns
from parvi.tracks.grouping import follow
from parvi.tracks.history import points_of
from parvi.tracks.ways import overlap, ways_of
from sketches import commute, drive, frame, names, rest, solve, trips
from travellers import route_agreement, traffic

EAST_FIRST = (0, 0), (3000, 0), (3000, 3000)
NORTH_FIRST = (0, 0), (0, 3000), (3000, 3000)
ELSEWHERE = (-5000, 0), (-5000, 4000)


def driven(*ways, **options):
    return trips(*(drive(60 * number, *way, **options) for number, way in enumerate(ways)))


def groups(rows, **parameters):
    return solve(rows, "routes", **parameters).table("trips")["cluster"].to_list()


def test_trips_with_the_same_ends_are_grouped_by_their_way():
    result = solve(driven(NORTH_FIRST, EAST_FIRST, EAST_FIRST, ELSEWHERE, NORTH_FIRST, EAST_FIRST), "routes")
    assert result.table("trips")["cluster"].to_list() == [1, 0, 0, -1, 1, 0]
    assert result.summary().headline == "2 routes from 6 trips; 1 fits none"
    routes = result.table("routes")
    assert routes.select("trips", "duration_min", "length_m", pl.col("line").list.len()).row(0) == (3, 10, 6000, 3)
    assert names(result)[1] == f"{names(result)[0]} (way 2)"
    assert result.table("ends").select("starts", "ends").sort("starts").rows() == [(0, 5), (5, 0)]


def test_the_sampling_rate_does_not_matter():
    rows = trips(*(drive(60 * at, *EAST_FIRST, step_m=step_m) for at, step_m in enumerate([1100, 10, 170, 650])))
    result = solve(rows, "routes")
    assert result.table("trips")["cluster"].to_list() == [0] * 4
    assert result.table("routes")["trip"].item() == 1


def test_direction_is_an_option_for_loops_too():
    loop = (*EAST_FIRST, (0, 3000), (0, 0))
    for way in (EAST_FIRST, loop):
        rows = driven(way, way, way[::-1], way[::-1])
        assert (groups(rows), groups(rows, directed=False)) == ([0, 0, 1, 1], [0] * 4)


def test_a_part_a_parallel_street_and_a_return_trip_are_other_ways():
    street = (0, 0), (4000, 0)
    rows = driven(street, street, [(0, 0), (2800, 0)], [(0, 150), (4000, 150)], [*street, (0, 0)])
    assert groups(rows, directed=False) == [0, 0, -1, -1, -1]


def test_a_history_is_split_at_stops_and_silences():
    fixes = drive(0, *EAST_FIRST) + rest(11, 30, 3000, 3000) + drive(31, *EAST_FIRST[::-1]) + drive(200, *ELSEWHERE)
    assert solve(fixes, "routes").table("trips")["length_m"].to_list() == pytest.approx([6000, 6000, 4000], abs=30)
    assert groups(commute(5)) == [0, 1] * 5


def test_tracks_with_no_times_are_grouped_whole_and_stays_says_why_not():
    rows = driven(EAST_FIRST, NORTH_FIRST, EAST_FIRST)
    for untimed in (rows.drop("time"), rows.with_columns(time=pl.when(pl.col("trip_id") == 1).then("time"))):
        result = solve(untimed, "routes")
        assert result.table("trips").sort("track")["cluster"].to_list() == [0, -1, 0]
        assert result.table("routes")["duration_min"].item() is None
        assert "with no times" in result.notes[0]
    with pytest.raises(parvi.ParviError, match="no column has the role time"):
        solve(rows.drop("time"), "stays")


def test_with_no_repeated_way_the_trips_stand_alone_and_with_no_trip_it_says_so():
    result = solve(driven(EAST_FIRST, ELSEWHERE), "routes")
    assert (result.m, result.notes) == (2, ["No 2 trips follow the same way, so the longest are shown as routes."])
    with pytest.raises(parvi.ParviError, match="No trips were found"):
        solve(rest(0, 30), "routes")


def test_new_trips_are_matched_and_names_survive():
    first = solve(driven(EAST_FIRST, EAST_FIRST, EAST_FIRST, NORTH_FIRST, NORTH_FIRST), "routes").rename(
        1, "By the canal"
    )
    for way, label in ((NORTH_FIRST, 1), (ELSEWHERE, -1)):
        assert set(first.predict(frame(drive(0, *way, step_m=400))).tolist()) == {label}
    assert set(first.predict(frame(rest(0, 1))).tolist()) == {-1}
    again = solve(driven(NORTH_FIRST, NORTH_FIRST, ELSEWHERE, step_m=70), "routes", previous=first)
    assert [(cluster.key, cluster.name) for cluster in again.clusters] == [(1, "By the canal")]


@pytest.mark.parametrize("seed", range(3))
def test_the_index_finds_what_comparing_all_pairs_finds(seed):
    rows, space = traffic(np.random.default_rng(seed), 10, 150, steps_s=(5, 15))[0], Routes()
    columns = FixColumns(lat="lat", lon="lon", time="time", track="trip_id")
    ways = ways_of(space.trips(rows, points_of(rows, columns), columns)[1], space.tolerance_m)
    order, leaders = np.arange(len(ways.lengths_m)), []
    shares = np.array([[overlap(ways, one, other, space.rule) for other in order] for one in order])
    for way in order:
        if not shares[leaders, way].any():
            leaders.append(way)
    assert follow(ways, order, space.rule, Run()).tolist() == np.array(leaders)[shares[leaders].argmax(axis=0)].tolist()


@pytest.mark.parametrize("seed", range(2))
def test_simulated_routes_are_recovered(seed):
    fixes, truth = traffic(np.random.default_rng(seed), 30, 500)
    assert route_agreement(solve(fixes, "routes"), truth) >= 0.95
