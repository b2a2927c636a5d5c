"""Who may run a job, and write for it."""

import socket
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import psutil
from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from parvi_api.store.tables import DatasetRow, JobRow, now

LEASE = timedelta(seconds=30)
MOST_CRASHES = 3


@dataclass(frozen=True)
class Claim:
    """One attempt at a job."""

    job_id: str
    attempt: int
    dataset_id: str
    kind: str

    @property
    def holds(self) -> ColumnElement[bool]:
        """False once the job is cancelled, deleted, ended or retaken."""
        return (JobRow.id == self.job_id) & (JobRow.attempt == self.attempt) & (JobRow.status == "running")

    def write(self, session: Session, **values: Any) -> bool:
        """Change the job's row if this claim still holds, and say whether it did."""
        changed = update(JobRow).where(self.holds).values(**values).returning(JobRow.id)
        return session.scalar(changed, execution_options={"synchronize_session": False}) is not None

    def end(self, session: Session, **values: Any) -> bool:
        # Deleting a dataset locks it and then its jobs. The same order here rules a deadlock out.
        session.get(DatasetRow, self.dataset_id, with_for_update=True)
        return self.write(session, stage=None, finished_at=now(), **values)

    def fail(self, session: Session, error: str) -> None:
        error = error.replace("\x00", "")
        if self.end(session, status="failed", error=error) and self.kind == "import":
            session.get_one(DatasetRow, self.dataset_id).error = error

    def release(self, session: Session) -> None:
        """Put the job back in the queue, through no fault of its own."""
        self.write(session, status="queued", progress=0.0, stage=None)

    def crash(self, session: Session) -> None:
        crashes = session.scalar(select(JobRow.crashes).where(self.holds))
        if crashes is not None and crashes + 1 >= MOST_CRASHES:
            self.fail(
                session,
                f"The process that ran this died {MOST_CRASHES} times, most likely for lack of memory. "
                "Try fewer rows or columns.",
            )
        else:
            self.write(session, status="queued", progress=0.0, stage=None, crashes=JobRow.crashes + 1)


def _identity(process: psutil.Process) -> str:
    """A process id alone comes round again."""
    return f"{socket.gethostname()} {process.pid} {round(process.create_time() - psutil.boot_time())}"


def this_holder() -> str:
    return _identity(psutil.Process())


def _is_known_dead(holder: str) -> bool:
    host, pid, _ = holder.rsplit(" ", 2)
    if host != socket.gethostname():
        return False
    try:
        process = psutil.Process(int(pid))
        return _identity(process) != holder or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def claim(session: Session, job_id: str, holder: str) -> Claim | None:
    """None if the job is no longer queued."""
    taken = session.execute(
        update(JobRow)
        .where(JobRow.id == job_id, JobRow.status == "queued")
        .values(
            status="running",
            attempt=JobRow.attempt + 1,
            holder=holder,
            lease_until=now() + LEASE,
            started_at=now(),
        )
        .returning(JobRow.id, JobRow.attempt, JobRow.dataset_id, JobRow.kind)
    ).first()
    return Claim(*taken) if taken else None


def renew(session: Session, claims: Iterable[Claim]) -> None:
    for each in claims:
        each.write(session, lease_until=now() + LEASE)


def orphans(session: Session) -> list[Claim]:
    """Claims whose lease has lapsed, or whose holder is known to be dead."""
    return [
        Claim(row.id, row.attempt, row.dataset_id, row.kind)
        for row in session.scalars(select(JobRow).where(JobRow.status == "running"))
        if row.lease_until is None or row.holder is None or row.lease_until < now() or _is_known_dead(row.holder)
    ]
