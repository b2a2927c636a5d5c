"""Small tracks, written as minutes from a Monday's local midnight and metres east and north."""

from datetime import UTC, datetime, timedelta

import numpy as np
import polars as pl

import parvi
from parvi.tracks.simulation import located

MONDAY = datetime(2026, 1, 4, 23, tzinfo=UTC)
HOUR, DAY = 60, 1440


def rest(start, end, x=0, y=0, step=1):
    return [(minute, x, y) for minute in [*np.arange(start, end, step).tolist(), end]]


def drive(start, *corners, step_m=100, speed_m_s=10):
    along = np.cumsum([0, *np.linalg.norm(np.diff(corners, axis=0), axis=1)])
    at = np.append(np.arange(0, along[-1], step_m), along[-1])
    x, y = (np.interp(at, along, axis) for axis in np.transpose(corners))
    return list(zip((start + at / speed_m_s / 60).tolist(), x, y, strict=True))


def frame(fixes, since=MONDAY, **constants):
    times = [since + timedelta(minutes=minute) for minute, _, _ in fixes]
    rows = pl.DataFrame({"time": times, **located(np.array(fixes, float)[:, 1:])})
    return rows.with_columns(**{name: pl.lit(value) for name, value in constants.items()})


def trips(*each):
    return pl.concat(frame(fixes, trip_id=number) for number, fixes in enumerate(each))


def commute(days, office=3000):
    """Weekdays from 9 to 17 at the office, and the rest at home."""
    fixes = []
    for day in range(days):
        at = day * DAY
        if day % 7 >= 5:
            fixes += rest(at, at + DAY - 10, step=10)
            continue
        fixes += rest(at, at + 8.5 * HOUR, step=10) + rest(at + 9 * HOUR, at + 17 * HOUR, office, step=10)
        fixes += rest(at + 17.5 * HOUR, at + DAY - 10, step=10)
    return fixes


def solve(rows, kind, previous=None, **parameters):
    rows = frame(rows) if isinstance(rows, list) else rows
    return parvi.cluster(parvi.read(rows), space={"kind": kind, **parameters}, previous=previous)


def names(result):
    return [cluster.name for cluster in result.clusters]
