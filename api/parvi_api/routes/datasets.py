"""Datasets: uploads and the tables read from them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from parvi.maps.changes import first_types
from parvi.samples import SAMPLES
from parvi.views.preview import ColumnSummary, summarise_columns
from parvi_api.errors import NotFound
from parvi_api.routes.context import API, Limit, Offset, Selected, Service, Wait, Workspace
from parvi_api.schemas import Dataset, DatasetChange, LivePoints, Page, Rows, Sample
from parvi_api.store import datasets
from parvi_api.store.revisions import Change, Upload, dataset_prefix
from parvi_api.store.tables import DatasetRow, new_id
from parvi_api.uploads import OPENAPI_BODY, Incoming, receive_files

AtRevision = Annotated[int | None, Query(ge=1, lt=2**31, description="By default the latest.")]

router = APIRouter(tags=["Datasets"])


def _look(service: Service, workspace: str, dataset_id: str) -> Dataset:
    with service.store.database.read() as session:
        return datasets.show_dataset(session, datasets.get_dataset(session, workspace, dataset_id))


@router.get("/datasets")
def list_datasets(service: Service, workspace: Workspace, offset: Offset = 0, limit: Limit = 50) -> Page[Dataset]:
    """Newest first."""
    with service.store.database.read() as session:
        return datasets.list_datasets(session, workspace, offset, limit)


@router.get("/datasets/{dataset_id}")
async def get_dataset(service: Service, workspace: Workspace, dataset_id: str, wait: Wait = 0) -> Dataset:
    return await service.changes.until(
        lambda: _look(service, workspace, dataset_id), lambda found: found.status != "importing", wait
    )


def _name_of(uploads: list[Upload]) -> str:
    """The folder that was dropped, or else the files."""
    folder, is_in_folder, _ = uploads[0].name.partition("/")
    if is_in_folder and len(uploads) > 1:
        return folder
    return uploads[0].name.rpartition("/")[2] + (f" and {len(uploads) - 1} more" if len(uploads) > 1 else "")


def _stored(service: Service, dataset_id: str, name: str, content: bytes) -> Upload:
    incoming = Incoming(service.store.files, dataset_id, name)
    incoming.write(content)
    return incoming.close()


def _create(service: Service, workspace: str, dataset_id: str, name: str, change: Change, response: Response) -> None:
    with service.store.database.write() as session:
        session.add(row := DatasetRow(id=dataset_id, workspace_id=workspace, name=name))
        datasets.queue_import(session, row, change)
    service.dispatcher.wake()
    response.headers["Location"] = f"{API}/datasets/{dataset_id}"


@router.post("/datasets", status_code=201, openapi_extra=OPENAPI_BODY)
async def create_dataset(
    service: Service, workspace: Workspace, request: Request, response: Response, wait: Wait = 0
) -> Dataset:
    """Upload files, to be read as one table. A file that cannot be read gives the status `failed`, and an `error`."""
    dataset_id = new_id()
    try:
        uploads = await receive_files(request, service.store.files, dataset_id)
        name = _name_of(uploads)
        await run_in_threadpool(_create, service, workspace, dataset_id, name, Change(uploads=uploads), response)
    except Exception:
        await run_in_threadpool(service.store.files.delete, dataset_prefix(dataset_id))
        raise
    return await get_dataset(service, workspace, dataset_id, wait)


@router.post("/datasets/live", status_code=201)
async def create_live_dataset(
    service: Service, workspace: Workspace, body: LivePoints, response: Response, wait: Wait = 0
) -> Dataset:
    """Start a dataset from JSON points, whose fields become its columns. Any dataset with places takes live points."""
    dataset_id = new_id()

    def create() -> None:
        types = first_types(body.points)
        lines = b"".join(to_json(point) + b"\n" for point in body.points)
        change = Change(uploads=[_stored(service, dataset_id, "points.jsonl", lines)], options={"types": types})
        _create(service, workspace, dataset_id, body.name, change, response)

    await run_in_threadpool(create)
    return await get_dataset(service, workspace, dataset_id, wait)


@router.post("/datasets/{dataset_id}/files", openapi_extra=OPENAPI_BODY)
async def add_files(
    service: Service, workspace: Workspace, dataset_id: str, request: Request, wait: Wait = 0
) -> Dataset:
    """Append rows, as a new revision. A file that the dataset already holds is skipped."""

    def queue(uploads: list[Upload]) -> None:
        try:
            with service.store.database.write() as session:
                row = datasets.get_dataset(session, workspace, dataset_id, lock=True)
                datasets.queue_import(session, row, Change(uploads=uploads))
        except NotFound:
            service.store.files.delete(dataset_prefix(dataset_id))
            raise
        service.dispatcher.wake()

    await get_dataset(service, workspace, dataset_id)
    await run_in_threadpool(queue, await receive_files(request, service.store.files, dataset_id))
    return await get_dataset(service, workspace, dataset_id, wait)


@router.patch("/datasets/{dataset_id}")
async def change_dataset(
    service: Service, workspace: Workspace, dataset_id: str, change: DatasetChange, wait: Wait = 0
) -> Dataset:
    """Rename it, or change a type, a role, the sheet or the date order. Earlier results stay as they were."""

    def queue() -> None:
        with service.store.database.write() as session:
            datasets.change_dataset(session, datasets.get_dataset(session, workspace, dataset_id, lock=True), change)
        service.dispatcher.wake()

    await run_in_threadpool(queue)
    return await get_dataset(service, workspace, dataset_id, wait)


@router.get("/datasets/{dataset_id}/columns")
def summarise_dataset(
    service: Service,
    workspace: Workspace,
    dataset_id: str,
    offset: Offset = 0,
    limit: Limit = 100,
    revision: AtRevision = None,
) -> Page[ColumnSummary]:
    """Each column's histogram or most common values, and its share of gaps."""
    table = datasets.current_table(service.store, workspace, dataset_id, revision)
    return Page[ColumnSummary](total=len(table.columns), items=summarise_columns(table, offset, limit))


@router.get("/datasets/{dataset_id}/rows")
def get_rows(
    service: Service,
    workspace: Workspace,
    dataset_id: str,
    selection: Selected,
    offset: Offset = 0,
    limit: Limit = 100,
    revision: AtRevision = None,
) -> Rows:
    table = datasets.current_table(service.store, workspace, dataset_id, revision)
    return Rows.of(table, selection.offsets(table), offset, limit)


@router.delete("/datasets/{dataset_id}", status_code=204)
def delete_dataset(service: Service, workspace: Workspace, dataset_id: str) -> None:
    """Delete it, with its files, jobs and results. Its running jobs stop."""
    with service.store.database.write() as session:
        session.delete(datasets.get_dataset(session, workspace, dataset_id, lock=True))
    service.store.files.delete(dataset_prefix(dataset_id))
    service.results.forget()
    service.maps.forget(dataset_id)
    service.changes.signal()


@router.get("/samples")
def list_samples() -> list[Sample]:
    """Made-up data to try Parvi on."""
    return [Sample(name=name, title=s.title, description=s.description, kind=s.kind) for name, s in SAMPLES.items()]


@router.post("/samples/{name}", status_code=201)
async def create_sample(
    service: Service, workspace: Workspace, name: str, response: Response, wait: Wait = 0
) -> Dataset:
    """Make a dataset of a sample."""
    if name not in SAMPLES:
        raise NotFound(f"There is no sample {name!r:.40}. Choose one of: {', '.join(SAMPLES)}.")
    dataset_id = new_id()

    def create() -> None:
        change = Change(uploads=[_stored(service, dataset_id, name, SAMPLES[name].content())])
        _create(service, workspace, dataset_id, SAMPLES[name].title, change, response)

    await run_in_threadpool(create)
    return await get_dataset(service, workspace, dataset_id, wait)
