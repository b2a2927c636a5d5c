from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import f1_score

import parvi
from parvi.samples import SAMPLES
from parvi.stored import dump_result, load_result
from pictures import holidays

ROME, PISA, HOME = (41.9, 12.5), (43.72, 10.4), (60.17, 24.94)


def events(*outings):
    """Each outing is four shots, three minutes apart."""
    rows = [
        (np.datetime64(start, "ms") + np.timedelta64(3 * shot, "m"), *place)
        for start, place in outings
        for shot in range(4)
    ]
    time, lat, lon = map(np.array, zip(*rows, strict=True))
    return parvi.cluster(parvi.read(pl.DataFrame({"time": time, "lat": lat, "lon": lon})), space="events")


@pytest.fixture
def result():
    return events(
        ("2024-05-03T10:00", ROME), ("2024-05-03T15:00", ROME), ("2024-05-04T10:00", PISA), ("2024-08-01T10:00", HOME)
    )


def names(result):
    return [cluster.name for cluster in result.clusters]


@pytest.mark.parametrize("seed", range(3))
def test_the_boundaries_of_generated_trips_are_found(seed):
    seconds, lat, lon, event = zip(*holidays(np.random.default_rng(seed), 25), strict=True)
    table = parvi.read(
        pl.DataFrame({"time": (np.array(seconds) * 1000).astype("datetime64[ms]"), "lat": lat, "lon": lon})
    )
    assert f1_score(np.diff(event) != 0, np.diff(parvi.cluster(table, space="events").labels) != 0) >= 0.95


def test_events_are_named_and_nested_in_trips(result):
    assert result.summary().headline == "4 events in 2 trips"
    assert names(result) == [
        "Rome, 3 May 2024, 10:00–10:09",
        "Rome, 3 May 2024, 15:00–15:09",
        "Pisa, 4 May 2024",
        "Helsinki, 1 Aug 2024",
    ]
    assert result.table("events")["trip"].to_list() == [0, 0, 0, 1]
    assert result.table("trips").select("name", "rows").rows() == [
        ("Rome, 3–4 May 2024", 12),
        ("Helsinki, 1 Aug 2024", 4),
    ]


def test_the_slider_runs_from_trips_to_fine_events_and_only_ever_splits(result):
    steps = [result.at(point.m).labels for point in result.curve]
    assert result.curve[0].m == 2
    assert all(len(set(zip(coarse, fine, strict=True))) == len(set(fine)) for coarse, fine in pairwise(steps))


def test_leaving_home_starts_a_trip():
    days = [f"2024-{month:02d}-01T10:00" for month in range(1, 6)]
    result = events(*((day, HOME) for day in days), ("2024-05-02T10:00", ROME), ("2024-05-03T10:00", HOME))
    assert result.table("events")["trip"].to_list()[-3:] == [4, 5, 6]


def test_events_can_be_merged_split_and_renamed(result):
    stored = load_result(dump_result(result), result.subject.table)
    edited = stored.edit("merge", key=1, into=0).edit("split", row_id=10)
    assert edited.labels.tolist() == [0] * 8 + [1] * 2 + [2] * 2 + [3] * 4
    assert names(edited.rename(edited.clusters[2].key, "The tower"))[:3] == [
        "Rome, 3 May 2024",
        "Pisa, 4 May 2024, 10:00–10:03",
        "The tower",
    ]
    assert (edited.predict(result.subject.table) == edited.labels).all()
    with pytest.raises(parvi.ParviError, match="no clustered row has the id 99"):
        edited.edit("split", row_id=99)


def test_only_events_can_be_merged_and_they_take_no_m(result):
    with pytest.raises(parvi.ParviError, match="cannot be merged"):
        parvi.cluster(result.subject.table, m=2).edit("merge", key=0, into=1)
    with pytest.raises(parvi.ParviError, match="by itself"):
        parvi.cluster(result.subject.table, m=2, space="events")


def test_one_row_is_one_event():
    assert names(parvi.cluster(parvi.read({"time": ["2024-05-03 10:00"]}), space="events")) == ["3 May 2024"]


def test_the_sample_shows_what_was_planted(write):
    assert parvi.cluster(parvi.read(write(SAMPLES["holidays"].content()))).summary().headline == "10 events in 3 trips"
