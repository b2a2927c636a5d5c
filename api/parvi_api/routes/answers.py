"""What can be asked of a finished job beyond its clusters."""

from typing import Annotated

from fastapi import APIRouter, Query

from parvi import answers
from parvi.answers.agreement import Agreement
from parvi.answers.attributes import ColumnAdvice
from parvi.answers.listings import Moves, Outliers
from parvi.answers.profiles import Profile
from parvi.answers.resampling import Stability
from parvi.errors import ParviError
from parvi_api.routes.context import AtM, Limit, Offset, Service, Workspace
from parvi_api.store.jobs import get_job

router = APIRouter(prefix="/jobs/{job_id}", tags=["Answers"])


@router.get("/profile")
def get_profile(service: Service, workspace: Workspace, job_id: str, m: AtM = None) -> Profile:
    """Each cluster against the average, in your own units, with its spread and its most typical rows."""
    return answers.profile(service.results.get(workspace, job_id, m))


@router.get("/stability")
def get_stability(service: Service, workspace: Workspace, job_id: str, m: AtM = None) -> Stability:
    """Whether each cluster comes back when the rows are drawn anew."""
    return answers.stability(service.results.get(workspace, job_id, m))


@router.get("/columns")
def get_column_advice(service: Service, workspace: Workspace, job_id: str, m: AtM = None) -> ColumnAdvice:
    """The columns ranked by how much they separate clusters, and a subset without the noise."""
    return answers.useful_columns(service.results.get(workspace, job_id, m))


@router.get("/outliers")
def get_outliers(
    service: Service, workspace: Workspace, job_id: str, m: AtM = None, offset: Offset = 0, limit: Limit = 100
) -> Outliers:
    """Every row with its outlier score, the worst first."""
    return answers.outliers(service.results.get(workspace, job_id, m), offset, limit)


@router.get("/moves")
def get_moves(
    service: Service, workspace: Workspace, job_id: str, m: AtM = None, offset: Offset = 0, limit: Limit = 100
) -> Moves:
    """The rows that changed cluster since the job's `previous_job_id`."""
    return answers.moves(service.results.get(workspace, job_id, m), offset, limit)


@router.get("/classes")
def get_class_agreement(
    service: Service,
    workspace: Workspace,
    job_id: str,
    m: AtM = None,
    column: Annotated[str | None, Query(description="By default the one whose role is label.")] = None,
    x: str | None = None,
    y: str | None = None,
) -> Agreement:
    """The cross table and the agreement with known classes. Positions are along the axes `x` and `y`."""
    results = service.results
    return answers.against_classes(results.get(workspace, job_id, m), column, results.scene(workspace, job_id, x, y))


@router.get("/compare/{other_id}")
def compare_jobs(
    service: Service,
    workspace: Workspace,
    job_id: str,
    other_id: str,
    m: AtM = None,
    other_m: AtM = None,
    x: str | None = None,
    y: str | None = None,
) -> Agreement:
    """The agreement with another job on the same dataset, and where clusters are missing or surplus."""
    with service.store.database.read() as session:
        if get_job(session, workspace, job_id).dataset_id != get_job(session, workspace, other_id).dataset_id:
            raise ParviError(
                "The two jobs are on different datasets, so they share no rows. Choose two on one dataset."
            )
    ours, theirs = service.results.get(workspace, job_id, m), service.results.get(workspace, other_id, other_m)
    return answers.compare(ours, theirs, service.results.scene(workspace, job_id, x, y), same_dataset=True)
