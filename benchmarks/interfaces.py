"""The main job through each interface, and how promptly the service answers."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from timing import seconds, servers, service

import parvi


def places(rows):
    random = np.random.default_rng(rows)
    centres = random.uniform([45, 0], [60, 25], (12, 2))
    return pl.DataFrame(
        (centres[random.integers(0, 12, rows)] + random.normal(0, 0.2, (rows, 2))).round(6), ["lat", "lon"]
    )


def shown(time_s):
    return f"{time_s * 1e3:,.0f} ms" if time_s < 1 else f"{time_s:.1f} s"


def main_job(http, path, folder):
    def over_rest():
        with path.open("rb") as file:
            job = service.run(http, service.upload(http, file))
        http.get(f"{job}/labels", headers={"Accept": "application/octet-stream"}).raise_for_status()
        return job

    command = [sys.executable, "-m", "parvi_api", "cluster", path, "-o", folder / "out.csv"]
    ways = lambda: parvi.cluster(parvi.read(path)).labels, lambda: subprocess.check_output(command), over_rest
    times = [median(seconds(way) for _ in range(3)) for way in ways]
    job = over_rest()
    service.ok(http.get(f"{job}/view"))
    switch = median(
        seconds(lambda m=m: [http.get(f"{job}/{part}?m={m}") for part in ("result", "view")]) for m in range(5, 12)
    )
    return [*times, switch, seconds(lambda: http.get(f"{job}/profile")), seconds(lambda: http.get(f"{job}/export"))]


def under_load(server, dataset):
    """Reply times while a job uses every core, and how long after a cancel its worker falls idle."""
    http = server.http
    job = service.under_way(http, dataset, **service.SLOW)
    time.sleep(1)
    replies = [seconds(lambda: http.get(job)) for _ in range(300)]
    workers = server.workers()

    def is_idle():
        used = lambda: sum(sum(worker.cpu_times()[:2]) for worker in workers if worker.is_running())  # noqa: E731
        before = used()
        time.sleep(0.1)
        return used() - before < 0.03

    return (
        median(replies),
        quantiles(replies, n=100)[-1],
        seconds(lambda: (http.post(f"{job}/cancel"), servers.eventually(is_idle))) - 0.1,
    )


def main(folder):
    server = servers.Server(folder / "data")
    start = time.perf_counter()
    with server:
        service.ok(server.http.get("/health"))
        answering = time.perf_counter() - start
        service.submit(server.http, service.upload(server.http, places(2000).write_csv()), 200)
        first = time.perf_counter() - start
        time.sleep(10)
        print(
            "| Rows | Library | Command line | REST | Change M | Profile | Export CSV |\n|---|---|---|---|---|---|---|"
        )
        for rows in (2000, 100_000, 1_000_000, 10_000_000):
            places(rows).write_csv(folder / "places.csv")
            print(f"| {rows:,} | {' | '.join(map(shown, main_job(server.http, folder / 'places.csv', folder)))} |")
        usual, slowest, stopped = under_load(server, service.upload(server.http, places(1_000_000).write_csv()))
    print("\n| The service | Time |\n|---|---|")
    print(f"| From `parvi serve` to its first answer | {shown(answering)} |")
    print(f"| To its first finished job, with the kernels cached | {shown(first)} |")
    print(f"| A reply while a job uses every core: median; 99th percentile | {shown(usual)}; {shown(slowest)} |")
    print(f"| From a cancel to an idle worker | {shown(stopped)} |")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
