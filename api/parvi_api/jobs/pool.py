"""The Dask workers on this machine."""

import logging
import os
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any

import dask
from distributed import Client, Future, LocalCluster, Nanny, fire_and_forget

_CONFIG = {
    # Dask runs whatever reaches its ports, so nothing is served but its own protocol, under TLS.
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    # The jobs table counts crashes and retries; a worker that is deep in a kernel is not dead.
    "distributed.scheduler.allowed-failures": 0,
    "distributed.scheduler.worker-ttl": None,
    "distributed.worker.multiprocessing-method": "spawn",
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.tick.limit": "1h",
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.admin.system-monitor.interval": "5s",
    # Dask's default hands memory back at every free, which makes each large array cost its page faults.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
}


def _kill_worker(dask_worker: Nanny) -> None:
    """Runs in the nanny, which then starts a new worker."""
    if dask_worker.pid is not None:
        os.kill(dask_worker.pid, getattr(signal, "SIGKILL", signal.SIGTERM))


class Pool:
    """Worker processes that each run one job at a time."""

    def __init__(self, workers: int, scratch: Path) -> None:
        dask.config.set({**_CONFIG, "temporary-directory": str(scratch)})
        self._cluster = LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            memory_limit=0,
            host="127.0.0.1",
            security=True,
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            silence_logs=logging.CRITICAL,
            preload=["parvi_api.jobs.preload"],
            env={"PARVI_WARMUP_LOCK": str(scratch / "warmup.lock")},
        )
        self._client = Client(self._cluster, set_as_default=False)

    def slots(self) -> int:
        """The number of workers that are up."""
        return len(self._client.nthreads())

    def submit(self, key: str, work: Callable[..., None], *arguments: Any) -> "Future[None]":
        future: Future[None] = self._client.submit(work, *arguments, key=key)
        fire_and_forget(future)
        return future

    def kill(self, future: "Future[None]") -> None:
        """End the worker that runs `future`, if one still does. Cancelling a future stops nothing."""
        busy = [worker for worker, keys in self._client.processing().items() if future.key in keys]
        if busy:
            self._client.run(_kill_worker, workers=busy, nanny=True)

    def close(self) -> None:
        self._client.close()
        self._cluster.close()
