"""Rows with their clusters, to take away: the job's own, or new ones."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import polars as pl
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool

import parvi
from parvi import answers
from parvi.answers.assignment import Assignment
from parvi.exports import EXPORTS, find_export
from parvi.parameters import validated_json
from parvi.readers.base import Source
from parvi.selection import Selection
from parvi.subject import nullable
from parvi.table_result import TableResult
from parvi_api.routes.context import AtM, Selected, Service, Workspace
from parvi_api.schemas import Assigned, Format, NewRows
from parvi_api.store import datasets, jobs
from parvi_api.store.files import Files
from parvi_api.store.revisions import upload_key
from parvi_api.uploads import OPENAPI_BODY, receive_files

router = APIRouter(tags=["Exports"])

_JSON_OR_FILES: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {
            "application/json": {"schema": NewRows.model_json_schema()},
            **OPENAPI_BODY["requestBody"]["content"],
        },
    }
}


def _download(service: Service, rows: TableResult | Assignment, format: str, stem: str) -> FileResponse:
    export, folder = find_export(format), TemporaryDirectory(dir=service.store.scratch)
    path = Path(folder.name, "export")
    parvi.export(rows, path, format)
    return FileResponse(
        path, media_type=export.media_type, filename=stem + export.suffix, background=BackgroundTask(folder.cleanup)
    )


def _stem(name: str) -> str:
    return name.partition(".")[0] or "parvi"


@router.get("/formats")
def list_formats() -> list[Format]:
    """What `export` can write."""
    return [
        Format(
            name=name, title=e.title, suffix=e.suffix, has_rows=e.has_rows, needs_places=e.needs_places, table=e.table
        )
        for name, e in EXPORTS.items()
    ]


@router.get("/jobs/{job_id}/export", response_class=FileResponse)
def export_result(
    service: Service,
    workspace: Workspace,
    job_id: str,
    selection: Selected,
    format: Annotated[str, Query(json_schema_extra={"enum": list(EXPORTS)})] = "csv",
    m: AtM = None,
) -> FileResponse:
    """Your own rows with their cluster, its name and their distance from its centre; or the clusters themselves."""
    result = service.results.get(workspace, job_id, m)
    with service.store.database.read() as session:
        name = datasets.get_dataset(session, workspace, jobs.get_job(session, workspace, job_id).dataset_id).name
    rows = result if selection == Selection() else Assignment.of(result, selection)
    return _download(service, rows, format, f"{_stem(name)}-{result.m}-clusters")


@router.post("/jobs/{job_id}/assign", response_model=Assigned, openapi_extra=_JSON_OR_FILES)
async def assign_rows(
    service: Service,
    workspace: Workspace,
    job_id: str,
    request: Request,
    m: AtM = None,
    format: Annotated[str | None, Query(description="Answer with the rows and their clusters, as this export.")] = None,
) -> Response:
    """Clusters for new rows, as JSON or as files, prepared as the job's were. The rows are not kept."""
    result = await run_in_threadpool(service.results.get, workspace, job_id, m)

    def answer(name: str, *sources: Any) -> Response:
        rows = answers.assign(result, *sources)
        if format:
            return _download(service, rows, format, f"{_stem(name)}-assigned")
        lists = {
            "labels": nullable(rows.labels),
            "names": rows.names,
            "distances": pl.Series(rows.distances, nan_to_null=True),
            "notes": pl.Series(rows.notes, dtype=pl.String),
        }
        return Response(
            pl.DataFrame({key: each.implode() for key, each in lists.items()}).write_ndjson(),
            media_type="application/json",
        )

    if not request.headers.get("content-type", "").startswith("multipart/"):
        body = await run_in_threadpool(validated_json, NewRows, await request.body(), "")
        return await run_in_threadpool(answer, "rows", body.rows)
    with TemporaryDirectory(dir=service.store.scratch) as folder:
        files = Files(Path(folder).as_uri(), Path(folder))
        uploads = await receive_files(request, files, job_id)
        sources = [Source(files.path(upload_key(upload.prefix)), upload.name) for upload in uploads]
        return await run_in_threadpool(answer, uploads[0].name, *sources)
