"""Hands queued jobs to the workers, and sees each one to its end."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event, Thread
from typing import TYPE_CHECKING

from sqlalchemy import select

from parvi.run import available_cores
from parvi_api.jobs import leases, queue
from parvi_api.settings import Settings
from parvi_api.store import Store
from parvi_api.store.tables import JobRow

if TYPE_CHECKING:
    from distributed import Future

    from parvi_api.jobs.pool import Pool

_BUSY_TICK_S = 0.1
_IDLE_TICK_S = 1.0
_UPKEEP_S = 5.0
_SETTLE_S = 1.0
"""Workers often die together. One not yet known to be dead would take the job, and cost it another crash."""
_GRACE_S = 0.5
"""How long a job that is no longer wanted has to stop by itself."""
_log = logging.getLogger("parvi")


@dataclass
class _Running:
    future: "Future[None]"
    is_small: bool
    unwanted_since: float | None = None


class Dispatcher:
    """Gives Dask at most one job for each free worker, since a backlog there would strand small jobs."""

    def __init__(self, settings: Settings, store: Store, on_change: Callable[[], None]) -> None:
        self._settings, self._database, self._scratch, self._on_change = (
            settings,
            store.database,
            store.scratch,
            on_change,
        )
        self._workers = settings.workers or min(max(available_cores(), 2), 4)
        self._holder = leases.this_holder()
        self._running: dict[leases.Claim, _Running] = {}
        self._last_served: dict[str, float] = {}
        self._upkeep_due = self._settled_at = 0.0
        self._wake, self._stop = Event(), Event()
        self._thread = Thread(target=self._serve, name="dispatcher", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        """Look at the jobs table now."""
        self._wake.set()

    def stop(self) -> None:
        """Put the running jobs back in the queue, and end the workers."""
        self._stop.set()
        self._wake.set()
        self._thread.join()

    def _start_pool(self) -> "Pool | None":
        from parvi_api.jobs.pool import Pool

        while not self._stop.is_set():
            try:
                return Pool(self._workers, self._scratch)
            except Exception:
                _log.exception("The workers did not start. Trying again.")
                self._stop.wait(_UPKEEP_S)
        return None

    def _serve(self) -> None:
        if (pool := self._start_pool()) is None:
            return
        try:
            while not self._stop.is_set():
                self._wake.clear()
                try:
                    self._reap()
                    self._upkeep()
                    self._stop_unwanted(pool)
                    is_busy = self._fill(pool) or bool(self._running)
                except Exception:
                    _log.exception("Dispatching failed. Trying again.")
                    is_busy = False
                self._wake.wait(_BUSY_TICK_S if is_busy else _IDLE_TICK_S)
            with self._database.write() as session:
                for claim in self._running:
                    claim.release(session)
        finally:
            pool.close()

    def _reap(self) -> None:
        for claim, running in list(self._running.items()):
            if running.future.done():
                if running.future.status != "finished":
                    with self._database.write() as session:
                        claim.crash(session)
                    self._settled_at = time.monotonic() + _SETTLE_S
                del self._running[claim]
                self._on_change()

    def _upkeep(self) -> None:
        """Renew this process's leases, and retake those that others have lost."""
        if time.monotonic() < self._upkeep_due:
            return
        with self._database.write() as session:
            leases.renew(session, self._running)
        with self._database.write() as session:
            for claim in leases.orphans(session):
                claim.crash(session)
        self._upkeep_due = time.monotonic() + _UPKEEP_S

    def _stop_unwanted(self, pool: "Pool") -> None:
        if not self._running:
            return
        with self._database.read() as session:
            ours = (
                JobRow.id.in_([claim.job_id for claim in self._running]),
                JobRow.status.not_in(["queued", "cancelled"]),
            )
            wanted = set(session.execute(select(JobRow.id, JobRow.attempt).where(*ours)).tuples())
        for claim, running in self._running.items():
            if (claim.job_id, claim.attempt) not in wanted:
                running.unwanted_since = running.unwanted_since or time.monotonic()
                if time.monotonic() - running.unwanted_since > _GRACE_S:
                    pool.kill(running.future)
                    running.unwanted_since = None

    def _fill(self, pool: "Pool") -> bool:
        """Start what can start, and say whether anything still waits."""
        from parvi_api.jobs.worker import run_claim

        with self._database.read() as session:
            jobs = queue.waiting(session)
        for _ in range(pool.slots() - len(self._running) if jobs and time.monotonic() > self._settled_at else 0):
            large = sum(not running.is_small for running in self._running.values())
            job = queue.next_job(jobs, self._last_served, only_small=large >= self._workers - 1)
            if job is None:
                break
            jobs.remove(job)
            with self._database.write() as session:
                claim = leases.claim(session, job.job_id, self._holder)
            if claim is not None:
                threads = max(1, available_cores() // (large + 1))
                future = pool.submit(
                    f"{claim.kind}-{claim.job_id}-{claim.attempt}", run_claim, self._settings, claim, threads
                )
                self._running[claim] = _Running(future, job.is_small)
                self._last_served[job.workspace_id] = time.monotonic()
                future.add_done_callback(lambda _: self.wake())
        return bool(jobs)
