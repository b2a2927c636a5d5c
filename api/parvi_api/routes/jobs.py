"""Jobs: asking for a clustering, following it and stopping it."""

from fastapi import APIRouter, Response
from starlette.concurrency import run_in_threadpool

from parvi_api.routes.context import API, Limit, Offset, Service, Wait, Workspace
from parvi_api.schemas import Job, JobRequest, Page
from parvi_api.store import jobs
from parvi_api.store.revisions import job_prefix
from parvi_api.store.tables import UNFINISHED

router = APIRouter(prefix="/jobs", tags=["Jobs"])


@router.post("", status_code=202)
async def create_job(
    service: Service, workspace: Workspace, request: JobRequest, response: Response, wait: Wait = 0
) -> Job:
    """Cluster a dataset as it is now. Once accepted, a job ends even if the server is restarted."""

    def queue() -> Job:
        with service.store.database.write() as session:
            return jobs.show_job(jobs.queue_job(session, workspace, request))

    job = await run_in_threadpool(queue)
    service.dispatcher.wake()
    response.headers["Location"] = f"{API}/jobs/{job.id}"
    return await get_job(service, workspace, job.id, wait) if wait else job


@router.get("")
def list_jobs(
    service: Service,
    workspace: Workspace,
    dataset_id: str | None = None,
    offset: Offset = 0,
    limit: Limit = 50,
) -> Page[Job]:
    """Newest first."""
    with service.store.database.read() as session:
        return jobs.list_jobs(session, workspace, dataset_id, offset, limit)


@router.get("/{job_id}")
async def get_job(service: Service, workspace: Workspace, job_id: str, wait: Wait = 0) -> Job:
    def look() -> Job:
        with service.store.database.read() as session:
            return jobs.show_job(jobs.get_job(session, workspace, job_id))

    return await service.changes.until(look, lambda job: job.status not in UNFINISHED, wait)


@router.post("/{job_id}/cancel")
def cancel_job(service: Service, workspace: Workspace, job_id: str) -> Job:
    """Stop it within a second. A job that has already ended stays as it is."""
    with service.store.database.write() as session:
        jobs.cancel_job(session, row := jobs.get_job(session, workspace, job_id))
    service.dispatcher.wake()
    service.changes.signal()
    return jobs.show_job(row)


@router.delete("/{job_id}", status_code=204)
def delete_job(service: Service, workspace: Workspace, job_id: str) -> None:
    """Delete it and its result, stopping it first if it runs."""
    with service.store.database.write() as session:
        session.delete(row := jobs.get_job(session, workspace, job_id, lock=True))
    service.store.files.delete(job_prefix(row.dataset_id, row.id))
    service.results.forget()
    service.changes.signal()
