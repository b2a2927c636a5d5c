"""Time `parvi.cluster` beside scikit-learn, and print the outcome as Markdown tables.

    PARVI_TEST_DATA=FOLDER uv run --group bench python benchmarks/engine.py [one] [range] [kmeans]

The benchmark sets are read from FOLDER/sipu. Without the variable, only generated data is used.
"""

import argparse
import os
import platform
import statistics
import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from sklearn.cluster import KMeans

import parvi
from parvi.arrays import Floats, Labels
from parvi.run import available_cores
from parvi.validity.external import centroid_index

Outcome = TypeVar("Outcome")
Clustering = tuple[Floats, Labels]

SIPU_SETS = ("s1", "s4", "a3", "unbalance", "birch1", "birch2", "dim032")
RUNS = 5
ITERATIONS = 20
REST_S = 0.25
"""Idle BLAS and OpenMP threads spin for a moment, and would slow down whichever library is timed next."""


class Case(NamedTuple):
    name: str
    points: Floats
    truth: Floats
    """The true centroids."""
    highest_m: int | None
    """The top of the range to sweep, if any."""

    @property
    def cells(self) -> list[object]:
        return [self.name, "{:,} × {}".format(*self.points.shape), len(self.truth)]


def cases() -> Iterator[Case]:
    if folder := os.environ.get("PARVI_TEST_DATA"):
        for name in SIPU_SETS:
            points = np.loadtxt(Path(folder, "sipu", f"{name}.data.gz"))
            labels = np.loadtxt(Path(folder, "sipu", f"{name}.labels0.gz"))
            truth = np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])
            yield Case(name, points, truth, 150)
    yield mixture(1_000_000, 2, 20, spacing=40, highest_m=30)
    yield mixture(100_000, 8, 50, spacing=6)
    yield mixture(100_000, 32, 20, spacing=2, highest_m=30)
    yield mixture(100_000, 256, 100, spacing=1)


def mixture(size: int, dimensions: int, m: int, spacing: float, highest_m: int | None = None) -> Case:
    """Unit Gaussians whose centres are drawn from a Gaussian that is `spacing` times as wide."""
    random = np.random.default_rng(0)
    truth = random.normal(0, spacing, (m, dimensions))
    return Case("mixture", random.normal(truth[random.integers(m, size=size)]), truth, highest_m)


def timed(call: Callable[[int], Outcome], runs: int = RUNS) -> tuple[float, list[Outcome]]:
    """The median time in seconds of `call(seed)`, and what each call gave."""
    time.sleep(REST_S)
    seconds, outcomes = [], []
    for seed in range(runs):
        start = time.perf_counter()
        outcomes.append(call(seed))
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), outcomes


def run_parvi(points: Floats, m: int | tuple[int, int], seed: int, method: object = "auto") -> Clustering:
    result = parvi.cluster(points, m=m, method=method, seed=seed)
    return result.centroids, result.labels


def run_sklearn(points: Floats, m: int, seed: int, **options: object) -> Clustering:
    model = KMeans(m, random_state=seed, **options).fit(points)
    return model.cluster_centers_, model.labels_


def sse(points: Floats, clusterings: list[Clustering]) -> float:
    """The median SSE, worked out here and not taken from either library."""
    return statistics.median(np.square(points - centres[labels]).sum() for centres, labels in clusterings)


def right(case: Case, clusterings: list[Clustering]) -> str:
    return f"{sum(centroid_index(centres, case.truth) == 0 for centres, _ in clusterings)}/{len(clusterings)}"


def one_m(case: Case) -> list[object]:
    m = len(case.truth)
    our_s, ours = timed(lambda seed: run_parvi(case.points, m, seed))
    their_s, theirs = timed(lambda seed: run_sklearn(case.points, m, seed))
    ratio = sse(case.points, ours) / sse(case.points, theirs)
    return [*times(our_s, their_s), f"{ratio:.3f}", right(case, ours), right(case, theirs)]


def range_of_m(case: Case) -> list[object] | None:
    if (top := case.highest_m) is None:
        return None

    def loop(seed: int) -> int:
        # Calinski–Harabasz is taken from the inertia, which spares scikit-learn a pass for each M.
        size, total = len(case.points), case.points.var(axis=0).sum() * len(case.points)
        errors = {m: KMeans(m, random_state=seed).fit(case.points).inertia_ for m in range(2, top + 1)}
        return max(errors, key=lambda m: (total / errors[m] - 1) * (size - m) / (m - 1))

    our_s, ours = timed(lambda seed: run_parvi(case.points, (2, top), seed), runs=3)
    their_s, theirs = timed(loop, runs=1)
    return [f"2..{top}", *times(our_s, their_s), len(ours[0][0]), theirs[0]]


def same_start(case: Case) -> list[object] | None:
    if len(case.points) < 100_000:
        return None
    m = len(case.truth)
    start = np.random.default_rng(0).choice(case.points, m, replace=False)
    method = {"name": "kmeans", "centers": start.tolist(), "max_iterations": ITERATIONS}
    our_s, ours = timed(lambda seed: run_parvi(case.points, m, seed, method))
    their_s, theirs = timed(lambda seed: run_sklearn(case.points, m, seed, init=start, max_iter=ITERATIONS, tol=0))
    return [*times(our_s, their_s), f"{sse(case.points, ours) / sse(case.points, theirs):.3f}"]


def times(our_s: float, their_s: float) -> list[str]:
    return [f"{our_s * 1000:,.1f} ms", f"{their_s * 1000:,.1f} ms", f"{their_s / our_s:.1f}×"]


TIMES = ["Parvi", "scikit-learn", "Speed-up"]
TABLES = {
    "one": ("`auto` at the true M", one_m, [*TIMES, "SSE ratio", "Parvi right", "scikit-learn right"]),
    "range": ("A range, with the choice of M", range_of_m, ["Range", *TIMES, "Parvi's M", "scikit-learn's M"]),
    "kmeans": ("`kmeans` from the same start", same_start, [*TIMES, "SSE ratio"]),
}


def print_row(cells: list[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def warm_up() -> None:
    for dimensions in (2, 32):
        points = np.random.default_rng(0).random((5000, dimensions))
        for method in ("auto", "kmeans"):
            run_parvi(points, (2, 5), 0, method)
        run_sklearn(points, 5, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}; all by default")
    names = parser.parse_args().tables or list(TABLES)
    if unknown := set(names) - TABLES.keys():
        parser.error(f"there is no table {min(unknown)!r}. Choose from: {', '.join(TABLES)}.")
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "scikit-learn"))
    print(f"{available_cores()} cores ({platform.machine()}), Python {platform.python_version()}, {libraries}")
    warm_up()
    all_cases = list(cases())
    for title, measure, columns in (TABLES[name] for name in names):
        print(f"\n### {title}\n")
        print_row(["Data", "N × d", "M", *columns])
        print_row(["---", *["---:"] * (2 + len(columns))])
        for case in all_cases:
            if cells := measure(case):
                print_row(case.cells + cells)


if __name__ == "__main__":
    main()
