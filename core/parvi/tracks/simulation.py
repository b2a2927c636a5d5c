"""Made-up people and vehicles whose true homes, offices and routes are known, in a town of square blocks."""

from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
import polars as pl

from parvi.arrays import Floats
from parvi.geo.sphere import east_and_north, to_degrees, to_vectors
from parvi.tracks.clock import DAY_S, HOUR_S

Generator = np.random.Generator

_CENTER = to_vectors(np.array([52.09]), np.array([5.12]))[0]
_MONDAY_S = datetime(2026, 4, 5, 22, tzinfo=UTC).timestamp()
"""Midnight in Utrecht."""
_BLOCK_M = 250


@dataclass(frozen=True)
class Logger:
    step_s: float = 60
    noise_m: float = 10
    stray_share: float = 0
    """Of the fixes, which land from 200 m to 500 km off."""
    silent_share: float = 0
    """Of the long stays, in which it records only the first and the last minutes."""


def located(xy: Floats) -> dict[str, Floats]:
    """From metres east and north of the town's centre."""
    lat, lon = to_degrees(_CENTER + xy @ east_and_north(_CENTER))
    return {"lat": lat.round(6), "lon": lon.round(6)}


def corner(random: Generator, reach_m: float = 5000) -> Floats:
    return np.round(random.uniform(-reach_m, reach_m, 2) / _BLOCK_M) * _BLOCK_M


def way_between(random: Generator, start: Floats, end: Floats, turns: int = 2) -> Floats:
    """The corners of a staircase of streets."""
    stairs = np.round((start + np.sort(random.random((turns, 2)), axis=0) * (end - start)) / _BLOCK_M) * _BLOCK_M
    doubled = np.repeat(np.vstack([start, stairs, end]), 2, axis=0)
    return np.column_stack([doubled[1:, 0], doubled[:-1, 1]])


class Itinerary:
    """Where someone truly is, as straight moves between timed points."""

    def __init__(self, start: Floats, at_s: float = 0) -> None:
        self.seconds, self.places = [at_s], [start]

    def wait_until(self, at_s: float) -> None:
        self.seconds.append(max(at_s, self.seconds[-1]))
        self.places.append(self.places[-1])

    def wait(self, duration_s: float) -> None:
        self.wait_until(self.seconds[-1] + duration_s)

    def follow(self, random: Generator, way: Floats, speed_m_s: float) -> None:
        for place in way:
            leg_m = float(np.linalg.norm(place - self.places[-1]))
            self.seconds.append(self.seconds[-1] + leg_m / (speed_m_s * random.uniform(0.7, 1.3)))
            self.places.append(place)

    def logged(self, random: Generator, logger: Logger) -> pl.DataFrame:
        start, end = self.seconds[0], self.seconds[-1]
        at = np.append(np.arange(start, end - 1, logger.step_s), end).round()
        is_heard = np.ones(len(at), bool)
        for leg in np.flatnonzero(np.diff(self.seconds) > 2 * HOUR_S):
            if random.random() < logger.silent_share:
                quiet = self.seconds[leg] + random.uniform(0, 600), self.seconds[leg + 1] - random.uniform(0, 600)
                is_heard[slice(*np.searchsorted(at, quiet))] = False
        at = at[is_heard]
        xy = np.column_stack([np.interp(at, self.seconds, axis) for axis in np.transpose(self.places)])
        xy += random.normal(0, logger.noise_m, xy.shape)
        strays = np.flatnonzero(random.random(len(at)) < logger.stray_share)
        angles, jumps_m = random.uniform(0, 2 * np.pi, len(strays)), 200 * 2500 ** random.random(len(strays)) ** 3
        xy[strays] += (jumps_m * [np.cos(angles), np.sin(angles)]).T
        time = pl.Series((_MONDAY_S + at).astype(np.int64) * 1_000_000).cast(pl.Datetime("us", "UTC"))
        return pl.DataFrame({"time": time, **located(xy)})


def life(random: Generator, days: int) -> tuple[Itinerary, Floats, Floats]:
    """A commuter who shops, trains, works at home and sleeps elsewhere at times; and the true home and office."""
    spots = np.array([corner(random) for _ in range(7)]) + random.uniform(-60, 60, (7, 2))
    while np.linalg.norm(spots[0] - spots[1]) < 1000:
        spots[1] = corner(random)
    home, office, friend = 0, 1, 2
    ways = {(a, b): way_between(random, spots[a], spots[b]) for a in range(7) for b in range(a)}
    plan, here = Itinerary(spots[home]), home
    starts_h, at_office, speed_m_s = random.normal(8, 1), random.uniform(0.6, 1), random.uniform(4, 11)

    def go(to: int, stay_h: float = 0) -> None:
        nonlocal here
        if to != here:
            plan.follow(random, ways[here, to] if here > to else ways[to, here][::-1], speed_m_s)
        plan.wait(stay_h * HOUR_S)
        here = to

    for day in range(days):
        is_workday = day % 7 < 5 and random.random() < at_office
        plan.wait_until(day * DAY_S + random.normal(starts_h if is_workday else 12, 0.4) * HOUR_S)
        if is_workday:
            go(office, random.normal(8, 0.7))
        for _ in range(random.integers(0, 2 if is_workday else 3)):
            go(int(random.integers(2, 7)), random.uniform(0.3, 2))
        go(friend if random.random() < 0.08 else home)
    plan.wait_until(days * DAY_S - 1)
    return plan, spots[home], spots[office]


def one_person(random: Generator) -> pl.DataFrame:
    return life(random, 28)[0].logged(random, Logger(step_s=45, stray_share=0.0005, silent_share=0.3))


def fleet(random: Generator, vans: int = 14, days: int = 2) -> pl.DataFrame:
    """Vans that serve customers from a depot, with a logger that runs only while they drive."""
    depot, angles = np.zeros(2), np.arange(7) * 2 * np.pi / 7 + 0.3
    customers = (random.uniform(3000, 6500, 7) * [np.cos(angles), np.sin(angles)]).T
    ways = [way_between(random, depot, customer, 3) for customer in customers]
    trips: list[pl.DataFrame] = []
    for van in range(vans):
        logger = Logger(step_s=random.choice([5, 15, 30]), noise_m=6)
        for day in range(days):
            at_s = day * DAY_S + random.uniform(7, 8) * HOUR_S
            while at_s < day * DAY_S + 15.5 * HOUR_S:
                is_odd_job = random.random() < 0.05
                way = way_between(random, depot, corner(random), 3) if is_odd_job else ways[random.integers(len(ways))]
                for leg in (way, way[::-1]):
                    plan = Itinerary(leg[0], at_s)
                    plan.follow(random, leg, random.uniform(7, 11))
                    ids = {"vehicle": pl.lit(f"Van {van + 1:02}"), "trip_id": pl.lit(len(trips) + 1)}
                    trips.append(plan.logged(random, logger).with_columns(**ids))
                    at_s = plan.seconds[-1] + random.uniform(0.3, 1) * HOUR_S
    return pl.concat(trips).select("vehicle", "trip_id", "time", "lat", "lon")
