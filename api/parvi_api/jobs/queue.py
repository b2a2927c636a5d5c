"""Which job runs next."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from parvi_api.store.tables import UNFINISHED, JobRow


class Waiting(NamedTuple):
    job_id: str
    workspace_id: str
    is_small: bool


def waiting(session: Session) -> list[Waiting]:
    """The jobs that could start now, oldest first. Jobs that make a dataset's revisions go one after another."""
    columns = JobRow.id, JobRow.workspace_id, JobRow.is_small, JobRow.dataset_id, JobRow.kind, JobRow.status
    importing, found = set(), []
    for row in session.execute(
        select(*columns).where(JobRow.status.in_(UNFINISHED)).order_by(JobRow.status.desc(), JobRow.created_at)
    ):
        if row.status == "queued" and not (row.kind != "cluster" and row.dataset_id in importing):
            found.append(Waiting(row.id, row.workspace_id, row.is_small))
        if row.kind != "cluster":
            importing.add(row.dataset_id)
    return found


def next_job(jobs: list[Waiting], last_served: Mapping[str, float], only_small: bool) -> Waiting | None:
    """Workspaces take turns, and each one's oldest job goes first."""
    allowed = (job for job in jobs if job.is_small or not only_small)
    return min(allowed, key=lambda job: last_served.get(job.workspace_id, 0.0), default=None)
