"""A dataset's photos: listed, shown and packed."""

from typing import Annotated, Literal
from urllib.parse import quote

import polars as pl
from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from parvi.exports.tables import csv_text
from parvi.photos import albums
from parvi.photos.columns import FILE
from parvi.photos.images import open_image, shrunk
from parvi_api.errors import NotFound
from parvi_api.routes.context import AtM, Offset, Service, Workspace
from parvi_api.schemas import FileList, Missing, Page
from parvi_api.store.datasets import current_table
from parvi_api.store.jobs import get_job
from parvi_api.uploads import shown_name

router = APIRouter(tags=["Photos"])

_LARGE_PX = 2048
_Many = Annotated[int, Query(ge=0, le=100_000)]
_Cluster = Annotated[int | None, Query(description="A cluster's id. By default all the photos.")]


def _page(photos: pl.DataFrame, offset: int, limit: int) -> Response:
    items = photos.slice(offset, limit).write_json()
    return Response(f'{{"total":{len(photos)},"items":{items}}}', media_type="application/json")


@router.get("/datasets/{dataset_id}/photos", response_model=Page[albums.Photo])
def list_photos(
    service: Service, workspace: Workspace, dataset_id: str, offset: Offset = 0, limit: _Many = 100
) -> Response:
    """By time, and those with none last."""
    return _page(albums.album(current_table(service.store, workspace, dataset_id)), offset, limit)


@router.post("/datasets/{dataset_id}/photos/missing")
def find_missing(service: Service, workspace: Workspace, dataset_id: str, body: FileList) -> Missing:
    """Which of these files the dataset has no photo of, by name and size, so that an upload can resume."""
    frame = current_table(service.store, workspace, dataset_id).frame
    held = (
        set(frame.select(FILE, "bytes").drop_nulls().collect().rows())
        if {FILE, "bytes"} <= set(frame.collect_schema())
        else set()
    )
    return Missing(missing=[at for at, file in enumerate(body.files) if (shown_name(file.name), file.size) not in held])


@router.get(
    "/datasets/{dataset_id}/photos/{photo}", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}}
)
def get_picture(
    service: Service,
    workspace: Workspace,
    dataset_id: str,
    photo: str,
    size: Literal["thumbnail", "large"] = "thumbnail",
) -> Response:
    """An upright JPEG with no metadata, of at most 400 or 2,048 pixels."""
    pictures = service.shelves.of(workspace, dataset_id)
    if size == "thumbnail":
        content = pictures.thumbnail(photo)
    elif path := pictures.original(photo):
        with path.open("rb") as file:
            content = shrunk(open_image(file), _LARGE_PX)
    else:
        raise NotFound("The original has been moved, changed or deleted since it was imported. Put it back.")
    return Response(content, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


@router.get("/jobs/{job_id}/photos", response_model=Page[albums.Photo])
def list_cluster_photos(
    service: Service,
    workspace: Workspace,
    job_id: str,
    m: AtM = None,
    cluster: _Cluster = None,
    offset: Offset = 0,
    limit: _Many = 100,
) -> Response:
    """The photos that the job ran on, by time, with their clusters."""
    result = service.results.get(workspace, job_id, m)
    return _page(albums.album(result.subject.table, result.labels, cluster), offset, limit)


@router.get("/jobs/{job_id}/covers")
def list_covers(service: Service, workspace: Workspace, job_id: str, m: AtM = None) -> list[albums.Cover]:
    """A photo to stand for each cluster, with its count, dates, place and maker."""
    return albums.covers(service.results.get(workspace, job_id, m))


@router.get("/jobs/{job_id}/album", response_class=Response)
def export_album(
    service: Service,
    workspace: Workspace,
    job_id: str,
    cluster: int,
    m: AtM = None,
    format: Literal["zip", "csv"] = "zip",
) -> Response:
    """One cluster's originals as a zip, or a list of them."""
    result = service.results.get(workspace, job_id, m)
    result.members(cluster)
    photos = albums.album(result.subject.table, result.labels, cluster)
    name = quote(f"{result.clusters[cluster].name if cluster >= 0 else 'Outliers'}.{format}", safe="")
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{name}"}
    if format == "csv":
        return Response(csv_text(photos.drop("row_id", "photo", "cluster")), media_type="text/csv", headers=headers)
    with service.store.database.read() as session:
        dataset_id = get_job(session, workspace, job_id).dataset_id
    content = albums.zipped(photos, service.shelves.of(workspace, dataset_id).original)
    return StreamingResponse(content, media_type="application/zip", headers=headers)
