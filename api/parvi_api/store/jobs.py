"""Clustering jobs, as one workspace sees them."""

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from parvi.edits import EDITS, Edit
from parvi.errors import ParviError
from parvi.request import Range
from parvi_api.errors import Conflict, NotFound
from parvi_api.schemas import Job, JobRequest, Page
from parvi_api.store.datasets import get_dataset, ready_revision
from parvi_api.store.revisions import get_revision
from parvi_api.store.tables import UNFINISHED, EditRow, JobRow, now

_SMALL_WORK = 5e8
"""Rows times columns times the greatest M times the values of M, below which a job ends in about a second."""


def get_job(session: Session, workspace: str, job_id: str, lock: bool = False) -> JobRow:
    row = session.get(JobRow, job_id, with_for_update=lock) if job_id.isalnum() else None
    if row is None or row.workspace_id != workspace or row.kind != "cluster":
        raise NotFound(f"There is no job {job_id!r:.40}. It may have been deleted.")
    return row


def done_job(session: Session, workspace: str, job_id: str) -> JobRow:
    job = get_job(session, workspace, job_id)
    if job.status != "done":
        remedy = job.error or ("Run it again." if job.finished_at else f"Wait with GET /jobs/{job.id}?wait=60.")
        raise Conflict(f"The job {job.id} has no result, since its status is {job.status}. {remedy}")
    return job


def queue_job(session: Session, workspace: str, request: JobRequest) -> JobRow:
    dataset = get_dataset(session, workspace, request.dataset_id, lock=True)
    number = ready_revision(session, dataset)
    revision = get_revision(session, dataset.id, number)
    if request.previous_job_id is not None:
        previous = show_job(done_job(session, workspace, request.previous_job_id))
        request = request.following(
            previous.request, request.previous_m or (previous.outcome.m if previous.outcome else 1)
        )
    elif request.previous_m is not None:
        raise ParviError("previous_m: this goes with previous_job_id. Give that too, or remove it.")
    if not revision.report.kept:
        raise ParviError("The dataset has no rows now, so there is nothing to cluster. Add some points.")
    plan = request.plan(revision.columns, revision.spaces)
    sweep = plan.m.max * (plan.m.max - plan.m.min + 1) if isinstance(plan.m, Range) else plan.m or 100
    row = JobRow(
        workspace_id=workspace,
        dataset_id=dataset.id,
        kind="cluster",
        revision=number,
        request=plan.model_dump(mode="json"),
        previous_job_id=request.previous_job_id,
        previous_m=request.previous_m,
        is_small=revision.report.kept * len(revision.columns) * sweep < _SMALL_WORK,
    )
    session.add(row)
    session.flush()
    return row


def cancel_job(session: Session, row: JobRow) -> None:
    """A job that has ended stays as it is."""
    unfinished = update(JobRow).where(JobRow.id == row.id, JobRow.status.in_(UNFINISHED))
    session.execute(unfinished.values(status="cancelled", stage=None, finished_at=now()))
    session.refresh(row)


def show_job(row: JobRow) -> Job:
    seconds = (row.finished_at - row.started_at).total_seconds() if row.finished_at and row.started_at else None
    return Job.model_validate({**{name: getattr(row, name, None) for name in Job.model_fields}, "seconds": seconds})


def list_jobs(session: Session, workspace: str, dataset_id: str | None, offset: int, limit: int) -> Page[Job]:
    wanted = [JobRow.workspace_id == workspace, JobRow.kind == "cluster"]
    if dataset_id is not None:
        wanted.append(JobRow.dataset_id == get_dataset(session, workspace, dataset_id).id)
    rows = session.scalars(select(JobRow).where(*wanted).order_by(JobRow.created_at.desc()).offset(offset).limit(limit))
    total = session.scalar(select(func.count()).where(*wanted)) or 0
    return Page[Job](total=total, items=[show_job(row) for row in rows.all()])


def get_edits(session: Session, job_id: str) -> list[Edit]:
    edits = session.scalars(select(EditRow.edit).where(EditRow.job_id == job_id).order_by(EditRow.id))
    return [EDITS.parse(edit) for edit in edits]


def undo_edit(session: Session, job_id: str) -> None:
    last = session.scalar(select(func.max(EditRow.id)).where(EditRow.job_id == job_id))
    if last is None:
        raise NotFound("There is no edit to undo.")
    session.execute(delete(EditRow).where(EditRow.id == last))
