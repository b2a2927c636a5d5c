"""Stays beside trackintel, and homes, offices and routes against a simulated truth."""

import subprocess
import sys
import time
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from timing import seconds

import parvi
from parvi.tracks.simulation import Logger
from travellers import population, right_suggestions, route_agreement, traffic

SEEDS = (11, 12, 13)

_ROUTES_ALONE = """
import sys, time, parvi
table = parvi.read(sys.argv[1])
start = time.perf_counter()
parvi.cluster(table, space="routes")
print(time.perf_counter() - start, int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024)
"""


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def by_trackintel(fixes):
    """Its stays, and the seconds that it takes for them and for places. Building its frame is not timed."""
    import geopandas
    import pandas
    import trackintel

    times = pandas.to_datetime(fixes["time"].dt.epoch("s").to_numpy(), unit="s", utc=True)
    points = geopandas.points_from_xy(fixes["lon"].to_numpy(), fixes["lat"].to_numpy())
    columns = {"user_id": fixes["user_id"].to_numpy(), "tracked_at": times}
    frame = trackintel.Positionfixes(geopandas.GeoDataFrame(columns, geometry=points, crs=4326))
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        stays = frame.generate_staypoints(dist_threshold=100, time_threshold=5, include_last=True, n_jobs=-1)[1]
        stays.generate_locations(epsilon=100, num_samples=1, agg_level="dataset")
    taken = time.perf_counter() - start
    spans = {name: [at.timestamp() for at in stays[f"{name}ed_at"]] for name in ("start", "finish")}
    return pl.DataFrame({"person": stays["user_id"].astype(str).tolist(), **spans}), taken


def agreement(result, theirs):
    """The shares of our stays and of theirs that meet one of the other's, and the Jaccard overlap of their time."""
    start, finish = (pl.col(name).str.to_datetime(time_zone="UTC").dt.epoch("s") for name in ("start", "end"))
    ours = result.table("visits").select("person", start=start, finish=finish).with_row_index()
    shared = pl.min_horizontal("finish", "finish_right") - pl.max_horizontal("start", "start_right")
    pairs = ours.join(theirs.with_row_index(), on="person").with_columns(shared=shared).filter(pl.col("shared") > 0)
    total = sum((each["finish"] - each["start"]).sum() for each in (ours, theirs))
    both = pairs["shared"].sum()
    return pairs["index"].n_unique() / len(ours), pairs["index_right"].n_unique() / len(theirs), both / (total - both)


def stays():
    fixes = population(np.random.default_rng(SEEDS[0]), 50, 14, Logger(step_s=60, noise_m=10))[0]
    table = parvi.read(fixes)
    result = parvi.cluster(table, space="stays")
    ours = min(seconds(lambda: parvi.cluster(table, space="stays")) for _ in range(3))
    theirs, taken = by_trackintel(fixes)
    row(f"Stays and places from {len(fixes):,} fixes", f"{ours:.2f} s", f"{taken:.1f} s ({taken / ours:.0f}×)")
    found, confirmed, overlap = agreement(result, theirs)
    row("Stays in those gap-free fixes", f"{len(result.table('visits')):,}", f"{len(theirs):,}")
    row("Of them, found by the other too", f"{found:.1%}", f"{confirmed:.1%}")
    row("Overlap of the time in stays", f"{overlap:.1%}", "")


def suggestions():
    right = []
    for seed in SEEDS:
        fixes, truth = population(np.random.default_rng(seed), 100, 14)
        right.append(right_suggestions(parvi.cluster(parvi.read(fixes), space="stays"), truth))
    for word in ("Home", "Office"):
        row(f"{word} right, of 100 people, on 3 seeds", ", ".join(str(each[word]) for each in right), "")


def routes():
    for steps_s, rates in (((5, 15, 30, 60), "5 to 60 s"), ((60,), "60 s")):
        scores = []
        for seed in SEEDS:
            fixes, truth = traffic(np.random.default_rng(seed), 60, 2000, steps_s=steps_s)
            scores.append(route_agreement(parvi.cluster(parvi.read(fixes), space="routes"), truth))
        row(f"Adjusted Rand, 60 routes, fixes {rates} apart", ", ".join(f"{score:.3f}" for score in scores), "")


def many_trips():
    fixes, truth = traffic(np.random.default_rng(SEEDS[0]), 500, 50_000, 0.3, (15, 30, 60), reach_m=8000)
    with TemporaryDirectory() as folder:
        fixes.write_parquet(path := Path(folder, "trips.parquet"))
        taken, peak_mb = map(float, subprocess.check_output([sys.executable, "-c", _ROUTES_ALONE, path]).split())
    score = route_agreement(parvi.cluster(parvi.read(fixes), space="routes"), truth)
    outcome = f"{taken:.1f} s, {peak_mb:,.0f} MB at the peak, adjusted Rand {score:.3f}"
    row(f"50,000 trips of {len(fixes):,} fixes, 30% on no route", outcome, "")


if __name__ == "__main__":
    print("| | Parvi | trackintel |\n|---|---|---|")
    for part in (stays, suggestions, routes, many_trips):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
