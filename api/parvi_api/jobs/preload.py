"""What a worker process does as it starts."""

import os
import signal
from threading import Event, Thread

from filelock import FileLock

usual_kernels_ready = Event()


def dask_setup(worker: object) -> None:
    # Ctrl-C reaches the whole process group, but it is for the server to put the jobs back and stop the workers.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # The API must answer while jobs use every core.
        os.nice(5)
    Thread(target=_warm_up, daemon=True).start()


def _warm_up() -> None:
    """One worker compiles, and the others then find the kernels in the cache."""
    lock = os.environ["PARVI_WARMUP_LOCK"]
    try:
        import parvi_api.jobs.worker  # noqa: F401
        from parvi.warmup import warm_rest, warm_usual

        with FileLock(lock):
            warm_usual()
    finally:
        usual_kernels_ready.set()
    with FileLock(lock + ".rest"):
        warm_rest()
