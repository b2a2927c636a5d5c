"""Made-up data to try Parvi on. Each sample is the same every time."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import numpy as np
import polars as pl

from parvi.photos.sample import holidays
from parvi.tracks.simulation import fleet, one_person

Generator = np.random.Generator

_NORDIC_CITIES = [
    (60.17, 24.94, 900), (59.33, 18.07, 1100), (59.91, 10.75, 750), (55.68, 12.57, 950), (60.39, 5.33, 350),
    (63.43, 10.40, 300), (65.01, 25.47, 320), (62.60, 29.76, 260), (56.95, 24.11, 520), (63.83, 20.26, 240),
    (57.71, 11.97, 480),
]  # fmt: skip


@dataclass(frozen=True)
class Sample:
    title: str
    description: str
    kind: Literal["map", "plot", "photos"]
    make: Callable[[Generator], pl.DataFrame | bytes]

    def content(self) -> bytes:
        """As a file: CSV, unless it makes its own."""
        made = self.make(np.random.default_rng(1))
        return made if isinstance(made, bytes) else made.write_csv().encode()


def _check_ins(random: Generator) -> pl.DataFrame:
    cities = np.array(_NORDIC_CITIES)
    city = random.permutation(np.repeat(np.arange(len(cities)), cities[:, 2].astype(int)))
    spread = random.normal(size=(2, len(city))) * random.gamma(4, 0.035, len(city))
    seconds = np.sort(random.integers(0, 90 * 86_400, len(city))).astype("timedelta64[s]")
    return pl.DataFrame(
        {
            "user_id": city * 40 + random.integers(1, 41, len(city)),
            "time": np.datetime_as_string(np.datetime64(datetime(2026, 6, 1), "s") + seconds),
            "lat": (cities[city, 0] + spread[0]).round(5),
            "lon": (cities[city, 1] + 2 * spread[1]).round(5),
        }
    )


def _customers(random: Generator) -> pl.DataFrame:
    # Age, income, orders a year, basket, and the share that shops online.
    segments = np.array(
        [[24, 24_000, 30, 22, 0.95], [38, 88_000, 44, 120, 0.85], [43, 46_000, 12, 150, 0.3],
         [69, 31_000, 38, 30, 0.08], [58, 105_000, 7, 60, 0.4]]
    )  # fmt: skip
    typical = segments[random.choice(len(segments), 2400, p=[0.26, 0.2, 0.22, 0.2, 0.12])]
    values = np.abs(typical[:, :4] + random.normal(size=(len(typical), 4)) * [4, 6500, 3.5, 11])
    return pl.DataFrame(
        {
            "customer_id": [f"C{number:05d}" for number in range(1, len(values) + 1)],
            "Age": np.maximum(values[:, 0], 18).astype(int),
            "Income": values[:, 1].round(-2).astype(int),
            "Orders": values[:, 2].astype(int) + 1,
            "Basket": (values[:, 3] + 5).round(2),
            "Channel": np.where(random.random(len(values)) < typical[:, 4], "online", "store"),
        }
    )


def _blobs(random: Generator) -> pl.DataFrame:
    turns = np.arange(1, 16)
    centers = (np.sqrt(turns) * [np.cos(2.4 * turns), np.sin(2.4 * turns)]).T * [30, 20]
    points = [
        center + random.normal(size=(random.integers(300, 900), 2)) @ (np.eye(2) * 4.5 + random.normal(0, 1, (2, 2)))
        for center in centers
    ]
    return pl.DataFrame(random.permutation(np.concatenate(points)).round(3), schema=["x", "y"])


SAMPLES = {
    "check-ins": Sample("Nordic check-ins", "An app's users, around northern cities.", "map", _check_ins),
    "customers": Sample("Shop customers", "Age, income and habits, to find segments in.", "plot", _customers),
    "holidays": Sample("Holiday photos", "Three trips, to sort into events.", "photos", holidays),
    "commuter": Sample("Four weeks of one life", "A phone's fixes, to find Home and Office in.", "map", one_person),
    "fleet": Sample("Delivery vans", "A fleet's trips, to group into routes.", "map", fleet),
    "blobs": Sample("Blobs", "Points on a plane. How many groups are there?", "plot", _blobs),
}
