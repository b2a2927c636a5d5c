"""What a finished job found, at any M of its range."""

from typing import Annotated, Any

import polars as pl
from fastapi import APIRouter, Header, Query, Response

from parvi.edits import Edit
from parvi.parameters import validated_json
from parvi.selection import Selection
from parvi.subject import nullable
from parvi.summary import Summary, View
from parvi.views.scene import Outline
from parvi_api.routes.context import AtM, Limit, Offset, Service, Workspace, parse_box
from parvi_api.schemas import BINARY, Labels, Page, Rows
from parvi_api.store import jobs
from parvi_api.store.tables import EditRow

router = APIRouter(prefix="/jobs/{job_id}", tags=["Results"])


@router.get("/result")
def get_result(service: Service, workspace: Workspace, job_id: str, m: AtM = None) -> Summary:
    """409 until the job is done, and 422 for an M that it did not compute."""
    return service.results.get(workspace, job_id, m).summary()


@router.get("/labels", response_model=Labels, responses={200: {"content": {BINARY: {}}}})
def get_labels(
    service: Service, workspace: Workspace, job_id: str, m: AtM = None, accept: Annotated[str, Header()] = ""
) -> Response:
    """With `Accept: application/octet-stream`, little-endian 32-bit integers, with -2 for a row left out."""
    labels = service.results.get(workspace, job_id, m).labels
    if BINARY in accept:
        return Response(labels.astype("<i4").tobytes(), media_type=BINARY)
    return Response(pl.DataFrame({"labels": nullable(labels).implode()}).write_ndjson(), media_type="application/json")


@router.get("/rows")
def get_cluster_rows(
    service: Service,
    workspace: Workspace,
    job_id: str,
    cluster: int,
    m: AtM = None,
    offset: Offset = 0,
    limit: Limit = 100,
) -> Rows:
    """The rows of one cluster, by its `id`."""
    result = service.results.get(workspace, job_id, m)
    return Rows.of(result.subject.table, result.members(cluster), offset, limit)


@router.get("/view")
def get_view(
    service: Service,
    workspace: Workspace,
    job_id: str,
    m: AtM = None,
    x: str | None = None,
    y: str | None = None,
    bbox: Annotated[str | None, Query(description="Least x, least y, greatest x, greatest y. By default all.")] = None,
    outline: Outline = "hulls",
) -> View:
    """Points, centres and outlines to draw, along two axes of the result's `layout`."""
    scene = service.results.scene(workspace, job_id, x, y)
    return scene.view(service.results.get(workspace, job_id, m), parse_box(bbox) if bbox else None, outline)


@router.get("/tables/{name}")
def get_table(
    service: Service,
    workspace: Workspace,
    job_id: str,
    name: str,
    m: AtM = None,
    where: Annotated[str, Query(description="Conditions by column, as in a selection, as JSON.")] = "{}",
    offset: Offset = 0,
    limit: Limit = 100,
) -> Page[dict[str, Any]]:
    """One of the result's `tables`."""
    table = service.results.get(workspace, job_id, m).table(name)
    rows = validated_json(Selection, f'{{"where": {where}}}', "").filtered(table)
    return Page[dict[str, Any]](total=len(rows), items=rows.slice(offset, limit).to_dicts())


@router.post("/edits", status_code=204)
def add_edit(service: Service, workspace: Workspace, job_id: str, edit: Edit) -> None:
    """Rename a cluster, or merge or split events. The result, the labels and the exports follow."""
    result = service.results.get(workspace, job_id)
    result.edited([*result.edits, edit])
    with service.store.database.write() as session:
        session.add(EditRow(job_id=jobs.get_job(session, workspace, job_id, lock=True).id, edit=edit.model_dump()))


@router.delete("/edits/last", status_code=204)
def undo_edit(service: Service, workspace: Workspace, job_id: str) -> None:
    with service.store.database.write() as session:
        jobs.undo_edit(session, jobs.get_job(session, workspace, job_id, lock=True).id)
