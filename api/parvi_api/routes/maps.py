"""Markers and timelines, at once and with no job."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic_core import to_json

from parvi.errors import ParviError
from parvi.maps.layer import Layer
from parvi.maps.markers import RADIUS_PX
from parvi.maps.tiles import tile
from parvi.table import ROW_ID, records_of
from parvi.table_result import TableResult
from parvi.views.timeline import Timeline, timeline
from parvi_api.errors import NotFound
from parvi_api.routes.context import AtM, Limit, Offset, Selected, Service, Workspace, parse_box
from parvi_api.schemas import Extent, MarkerCollection, Rows
from parvi_api.store.datasets import current_table
from parvi_api.store.jobs import get_job

router = APIRouter(prefix="/datasets/{dataset_id}", tags=["Map"])

_GEOJSON, _TILE = "application/geo+json", "application/vnd.mapbox-vector-tile"
_OfJob = Annotated[str | None, Query(description="Show the rows that this job clustered, as they were, by cluster.")]

_Milliseconds = Annotated[
    float | None, Query(ge=-1e16, le=1e16, description="Count only from `start` up to `end`, in ms from 1970.")
]


def _result(service: Service, workspace: str, dataset_id: str, job_id: str, m: int | None) -> TableResult:
    with service.store.database.read() as session:
        if get_job(session, workspace, job_id).dataset_id != dataset_id:
            raise ParviError("job_id: that job is on another dataset. Choose one of this dataset's.")
    return service.results.get(workspace, job_id, m)


async def _layer(
    service: Service,
    workspace: Workspace,
    dataset_id: str,
    selection: Selected,
    job_id: _OfJob = None,
    m: AtM = None,
    radius: Annotated[
        int, Query(ge=24, le=128, description="The least distance between markers, in pixels.")
    ] = RADIUS_PX,
) -> AbstractContextManager[Layer]:
    """The route enters it, so that one thread takes and frees the index's lock."""

    @contextmanager
    def layer() -> Iterator[Layer]:
        if job_id is None:
            with service.maps.index(workspace, dataset_id) as index:
                yield Layer.of(index, selection, None, radius)
        else:
            labels = _result(service, workspace, dataset_id, job_id, m).labels
            with service.results.index(workspace, job_id) as index:
                yield Layer.of(index, selection, labels, radius)

    return layer()


_Layer = Annotated[AbstractContextManager[Layer], Depends(_layer)]


@router.get("/map", response_model=MarkerCollection)
def get_map(
    opened: _Layer,
    bbox: Annotated[str, Query(description="West, south, east, north.")] = "-180,-90,180,90",
    zoom: Annotated[float, Query(ge=0, le=30, description="As in MapLibre, which is one less than in Leaflet.")] = 0,
) -> Response:
    """GeoJSON markers that do not overlap, and do not jump while panning. Each point is counted in exactly one."""
    with opened as layer:
        return Response(to_json(layer.geojson(*parse_box(bbox), zoom)), media_type=_GEOJSON)


@router.get("/tiles/{z}/{x}/{y}.mvt", response_class=Response, responses={200: {"content": {_TILE: {}}}})
def get_tile(opened: _Layer, z: int, x: int, y: int) -> Response:
    """The same markers as a vector tile of 512 pixels, in the layer `markers`."""
    with opened as layer:
        return Response(tile(layer, z, x, y), media_type=_TILE)


@router.get("/map/extent")
def get_extent(opened: _Layer) -> Extent:
    """How many points and entities there are, and the box around them."""
    with opened as layer:
        return Extent(points=layer.shown.sum(), entities=layer.entities(), bounds=layer.extent())


@router.get("/map/clusters/{cluster_id}")
def get_members(opened: _Layer, cluster_id: int, offset: Offset = 0, limit: Limit = 100) -> Rows:
    """The rows in a marker. Give the same parameters as for the map that it came from."""
    with opened as layer:
        slots = layer.members(cluster_id)
        if slots is None:
            raise NotFound(f"There is no marker {cluster_id} now. Its points may have moved; ask for the map again.")
        rows = layer.index.rows(slots[offset : offset + limit])
        return Rows(total=len(slots), rows=records_of(rows, layer.index.columns), row_ids=rows[ROW_ID].to_list())


@router.get("/timeline")
def get_timeline(
    service: Service,
    workspace: Workspace,
    dataset_id: str,
    selection: Selected,
    job_id: _OfJob = None,
    m: AtM = None,
    bins: Annotated[int, Query(ge=1, le=2000)] = 120,
    column: Annotated[str | None, Query(description="By default the one whose role is time.")] = None,
    start: _Milliseconds = None,
    end: _Milliseconds = None,
) -> Timeline:
    """The number of rows in equal steps of time."""
    window = None
    if start is not None or end is not None:
        if start is None or end is None or end - start < 1000:
            raise ParviError("start, end: give both, with the end at least a second (1000) after the start.")
        window = start, end
    if job_id is None:
        return timeline(current_table(service.store, workspace, dataset_id), selection, bins, None, column, window)
    result = _result(service, workspace, dataset_id, job_id, m)
    return timeline(result.subject.table, selection, bins, result.labels, column, window)
