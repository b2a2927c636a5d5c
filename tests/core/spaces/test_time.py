import pytest

import parvi
from parvi.selection import Selection
from parvi.views.timeline import timeline


def names(*times, m):
    return sorted(cluster.name for cluster in parvi.cluster(parvi.read({"time": list(times)}), m=m).clusters)


def test_bursts_are_found_and_a_table_of_times_alone_needs_no_space():
    times = [
        f"2024-{month:02d}-10T{hour:02d}:{minute:02d}:00"
        for month in (1, 5, 6)
        for hour in range(24)
        for minute in (3, 29, 41)
    ]
    result = parvi.cluster(parvi.read({"time": [*times, None], "id": range(217)}), m=(2, 8))
    assert (result.plan.space.kind, result.m, result.labels[-1], result.summary().layout.kind) == (
        "time",
        3,
        -2,
        "timeline",
    )
    assert result.clusters[result.labels[0]].center == {
        "time": "2024-01-10T11:54:20",
        "start": "2024-01-10T00:03:00",
        "end": "2024-01-10T23:41:00",
    }


def test_names_are_as_short_as_tells_them_apart():
    assert names("2024-05-03", "2024-05-05", "2030-12-30", "2031-01-02", "2040-01-30", "2040-02-02", m=3) == [
        "30 Dec 2030 – 2 Jan 2031",
        "30 Jan – 2 Feb 2040",
        "3–5 May 2024",
    ]
    assert names("2024-05-03 08:00", "2024-05-03 08:30", "2024-05-03 17:00", m=2) == [
        "3 May 2024, 08:00–08:30",
        "3 May 2024, 17:00",
    ]


def test_instants_are_told_on_their_own_clock():
    assert names("2024-05-03T01:00:00+03:00", "2024-05-03T02:00:00+03:00", m=1) == ["3 May 2024"]


def test_a_table_with_no_times_says_so():
    with pytest.raises(parvi.ParviError, match="no column holds times"):
        parvi.cluster(parvi.read({"a": [1, 2]}), space="time")


def test_the_timeline_counts_selected_rows_by_cluster():
    table = parvi.read({"time": ["2024-01-01", "2024-01-02", "2024-01-05", None], "n": [1, 2, 3, 4]})
    labels = parvi.cluster(table, m=2, space="time").labels
    whole = timeline(table, Selection(), 4, labels)
    assert (whole.start, whole.step, whole.counts) == (1_704_067_200_000, 86_400_000, [1, 1, 0, 1])
    assert whole.clusters == [{labels[0]: 1}, {labels[0]: 1}, {}, {labels[2]: 1}]
    period = Selection(time={"start": "2023-12-31T00:00:00", "end": "2024-01-04T00:00:00"}, where={"n": {"min": 2}})
    assert timeline(table, period, 4).counts == [0, 0, 1, 0]
