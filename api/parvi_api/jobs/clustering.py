"""A clustering job: from a revision and a plan to a stored result."""

from typing import Any

from parvi.pipeline import run_plan
from parvi.request import Plan
from parvi.run import Run
from parvi.stored import dump_result
from parvi_api.jobs.attempt import Attempt, Superseded
from parvi_api.jobs.preload import usual_kernels_ready
from parvi_api.schemas import Outcome
from parvi_api.store.results import result_key
from parvi_api.store.revisions import get_revision


def run_clustering(attempt: Attempt, request: dict[str, Any], number: int | None, run: Run) -> None:
    store, claim = attempt.store, attempt.claim
    while not usual_kernels_ready.wait(0.2):
        run.report(0, "Preparing the engine, which takes a while only after installing")
    with store.database.read() as session:
        revision = get_revision(session, claim.dataset_id, number)
    result = run_plan(revision.table(store.files), Plan.model_validate(request), run)
    store.files.put(result_key(claim.dataset_id, claim.job_id, claim.attempt), dump_result(result))
    outcome = Outcome(m=result.m, verdict=result.verdict, headline=result.sweep.findings.headline)
    with store.database.write() as session:
        if not claim.end(session, status="done", progress=1.0, outcome=outcome.model_dump()):
            raise Superseded
