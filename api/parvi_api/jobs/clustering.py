"""A clustering job: from a revision and a plan to a stored result."""

from parvi.pipeline import run_plan
from parvi.request import Plan
from parvi.run import Run
from parvi.stored import dump_result
from parvi.succession import Previous
from parvi_api.jobs.attempt import Attempt, Superseded
from parvi_api.jobs.preload import usual_kernels_ready
from parvi_api.schemas import Outcome
from parvi_api.store import Store
from parvi_api.store.jobs import get_job
from parvi_api.store.results import Results, result_key
from parvi_api.store.revisions import open_table
from parvi_api.store.tables import EditRow, JobRow


def run_clustering(attempt: Attempt, job: JobRow, run: Run) -> None:
    store, claim = attempt.store, attempt.claim
    while not usual_kernels_ready.wait(0.2):
        run.report(0, "Preparing the engine, which takes a while only after installing")
    with store.database.read() as session:
        table = open_table(session, store.files, job.dataset_id, job.revision or 0)
    result = run_plan(table, Plan.model_validate(job.request), run, _previous(store, job))
    store.files.put(result_key(claim.dataset_id, claim.job_id, claim.attempt), dump_result(result))
    outcome = Outcome(m=result.m, verdict=result.verdict, headline=result.sweep.findings.headline)
    with store.database.write() as session:
        if not claim.end(session, status="done", progress=1.0, outcome=outcome.model_dump()):
            raise Superseded
        session.add_all(EditRow(job_id=job.id, edit=edit.model_dump()) for edit in result.edits)


def _previous(store: Store, job: JobRow) -> Previous | None:
    if job.previous_job_id is None:
        return None
    with store.database.read() as session:
        same_dataset = get_job(session, job.workspace_id, job.previous_job_id).dataset_id == job.dataset_id
    return Previous(Results(store).get(job.workspace_id, job.previous_job_id, job.previous_m), same_dataset)
