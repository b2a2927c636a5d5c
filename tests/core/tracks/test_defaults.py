import numpy as np
import polars as pl
import pytest

import parvi
from parvi.samples import SAMPLES
from parvi.spaces import ranked_spaces
from sketches import DAY, commute, drive, frame, names, rest, trips

RANDOM = np.random.default_rng(0)
SCATTERED = [(minute * 4, *RANDOM.uniform(-5000, 5000, 2)) for minute in range(2000)]
STREET = (0, 0), (4000, 0)
CASES = {
    "a history": (frame(commute(7)), "stays"),
    "tracks over days with no stays": (trips(*(drive(day * DAY, *STREET) for day in range(5))), "routes"),
    "tracks with no times": (trips(drive(0, *STREET), drive(0, *STREET)).drop("time"), "routes"),
    "one short track": (trips(drive(0, *STREET)), "location"),
    "check-ins": (frame(commute(30)[::24], user_id=1), "location"),
    "frequent events": (frame(SCATTERED), "location"),
    "events by bus route": (frame(SCATTERED).with_columns(route=pl.int_range(pl.len()) % 9), "location"),
    "fixed sensors": (pl.concat(frame(rest(0, 5 * DAY, x, step=10), device=x) for x in (0, 900, 5000)), "location"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_default_suits_the_rows_and_runs(case):
    table = parvi.read(CASES[case][0])
    assert parvi.cluster(table).plan.space.kind == CASES[case][1]
    assert {"location", "routes"} <= set(ranked_spaces(table))


@pytest.mark.parametrize("asked", [{"m": 2}, {"method": "kmeans"}, {"selection": {"per": "latest"}}])
def test_asking_for_a_method_or_an_m_means_location(asked):
    assert parvi.cluster(parvi.read(frame(commute(7), user_id=1)), **asked).plan.space.kind == "location"


def test_the_samples(write):
    commuter, fleet = (parvi.read(write(SAMPLES[name].content(), f"{name}.csv")) for name in ("commuter", "fleet"))
    assert names(parvi.cluster(commuter))[:2] == ["Home", "Office"]
    assert parvi.cluster(fleet).summary().headline.startswith("14 routes")
    assert names(parvi.cluster(fleet, space="stays"))[0] == "Depot"


def test_real_files(real_data):
    assert ranked_spaces(parvi.read(real_data / "places/Cambridge_gowalla.csv"))[0] == "location"
    assert names(parvi.cluster(parvi.read(*sorted(real_data.glob("gps/daily-life/*.gpx")))))[0] == "Home"
    assert parvi.cluster(parvi.read(real_data / "gps/taxi/porto-1k.csv")).table("routes")["trips"][0] >= 5
