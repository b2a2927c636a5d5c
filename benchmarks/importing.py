"""Import of large CSV files, against a bare Polars read and Parquet write.

    python benchmarks/importing.py [--rows 1000000 10000000] [--repeats 3] [--folder DIR]

Each run has a fresh process, and its clock starts once the libraries are loaded.
"""

import argparse
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from parvi.readers.assembly import assemble
from parvi.readers.base import ReadOptions, Source
from parvi.readers.files import read_file
from parvi.run import Run

_BLOCK_ROWS = 250_000
_TOWNS = ["Helsinki", "Espoo", "Tampere", "Jyväskylä", "Oulu", "Turku", "Joensuu", "Washington, D.C."]


class Cost(NamedTuple):
    wall_s: float
    cpu_s: float
    peak_mib: float


def numeric(random: np.random.Generator, first: int, rows: int) -> pl.DataFrame:
    return pl.DataFrame({f"x{at}": random.normal(0, 100, rows).round(4) for at in range(8)})


def mixed(random: np.random.Generator, first: int, rows: int) -> pl.DataFrame:
    seconds = pl.Series(random.integers(1_600_000_000, 1_700_000_000, rows))
    return pl.DataFrame(
        {
            "order_id": np.arange(first, first + rows),
            "customer": "C" + pl.Series(random.integers(0, 10**6, rows)).cast(pl.String),
            "town": pl.Series(_TOWNS).gather(random.integers(0, len(_TOWNS), rows)),
            "joined": pl.Series(random.integers(15_000, 20_000, rows)).cast(pl.Date),
            "ordered": (seconds * 1000).cast(pl.Datetime("ms")),
            "amount": random.lognormal(3, 1, rows).round(2),
            "income": pl.Series(random.normal(4e4, 1e4, rows).round()).set(seconds % 20 == 0, None).cast(pl.Int64),
            "returned": random.random(rows) < 0.1,
        }
    )


def generate(kind: Callable[..., pl.DataFrame], rows: int, path: Path) -> None:
    random = np.random.default_rng(0)
    with path.open("wb") as file:
        for first in range(0, rows, _BLOCK_ROWS):
            block = kind(random, first, min(_BLOCK_ROWS, rows - first))
            block.write_csv(file, include_header=first == 0, datetime_format="%Y-%m-%d %H:%M:%S")


def bare(path: Path, scratch: Path) -> None:
    pl.read_csv(path).write_parquet(scratch / "all.parquet")


def imported(path: Path, scratch: Path) -> None:
    """As the service's worker does it."""

    def keep(batch: int, rows: pl.DataFrame) -> pl.LazyFrame:
        part = scratch / f"{batch}.parquet"
        rows.write_parquet(part, compression="lz4", statistics=False, row_group_size=2**16)
        return pl.scan_parquet(part, glob=False)

    assemble(read_file(Source(path, path.name), ReadOptions(), [], lambda: keep, Run(), scratch), [0], ReadOptions())


def measure(way: Callable[[Path, Path], None], path: Path) -> Cost:
    with TemporaryDirectory(dir=path.parent) as scratch:
        wall, cpu = time.perf_counter(), time.process_time()
        way(path, Path(scratch))
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Cost(wall, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10))


def in_fresh_process(work: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def compare(path: Path, repeats: int) -> list[str]:
    """The two ways take turns, so that a busy spell slows both. The best run of each counts."""
    runs = [[in_fresh_process(measure, way, path) for way in (bare, imported)] for _ in range(repeats)]
    theirs, ours = (Cost(*best) for best in np.min(runs, axis=0))
    return [
        f"{path.stat().st_size / 2**20:,.0f} MiB",
        *(f"{cost.wall_s:.2f} s" for cost in (theirs, ours)),
        f"{ours.wall_s / theirs.wall_s:.2f}×",
        f"{ours.cpu_s / theirs.cpu_s:.2f}×",
        *(f"{cost.peak_mib:,.0f} MiB" for cost in (theirs, ours)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, nargs="+", default=[1_000_000, 10_000_000])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--folder", type=Path, help="keeps the generated files for the next run")
    arguments = parser.parse_args()
    print("| Columns | Rows | File | Polars | Parvi | Time ratio | CPU ratio | Polars peak | Parvi peak |")
    print("|---|" + "--:|" * 8)
    with TemporaryDirectory() as temporary:
        for kind in (numeric, mixed):
            for rows in arguments.rows:
                path = (arguments.folder or Path(temporary)) / f"{kind.__name__}-{rows}.csv"
                if not path.exists():
                    in_fresh_process(generate, kind, rows, path)
                print("|", " | ".join([kind.__name__, f"{rows:,}", *compare(path, arguments.repeats)]), "|", flush=True)


if __name__ == "__main__":
    main()
