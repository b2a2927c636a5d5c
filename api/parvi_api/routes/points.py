"""Live points. A change is on disk before it is answered, and shows in the next query."""

from typing import Annotated

from fastapi import APIRouter, Query

from parvi.maps import changes
from parvi.table import ROW_ID, records_of
from parvi_api.errors import NotFound
from parvi_api.routes.context import Service, Workspace
from parvi_api.schemas import Found, PointIds, Points, PointsChanged

router = APIRouter(prefix="/datasets/{dataset_id}/points", tags=["Live points"])

_Key = Annotated[
    str | None, Query(description="The column of your ids. By default the one called id, or else the entity.")
]


@router.post("")
def add_points(service: Service, workspace: Workspace, dataset_id: str, body: Points) -> PointsChanged:
    """Add each point as a new row, as for a history of fixes."""
    return service.maps.change(workspace, dataset_id, lambda index, first: changes.add(index, body.points, first))


@router.put("")
def put_points(
    service: Service, workspace: Workspace, dataset_id: str, body: Points, key: _Key = None
) -> PointsChanged:
    """Move the point that has each id, or add it. Fields that are not given stay as they are."""
    return service.maps.change(workspace, dataset_id, lambda index, first: changes.put(index, body.points, first, key))


@router.post("/delete")
def delete_points(
    service: Service, workspace: Workspace, dataset_id: str, body: PointIds, key: _Key = None
) -> PointsChanged:
    """Delete every row that has one of these ids. Finished jobs keep the rows that they ran on."""
    return service.maps.change(workspace, dataset_id, lambda index, _: changes.delete(index, body.ids, key))


@router.get("")
def find_point(
    service: Service,
    workspace: Workspace,
    dataset_id: str,
    id: str,
    key: Annotated[
        str | None, Query(description="The column to look in. By default the entity, or else the id.")
    ] = None,
) -> Found:
    """Find one user or point: its last known place, and its number of rows."""
    with service.maps.index(workspace, dataset_id) as index:
        column = changes.key_column(index, key or index.entity)
        slots = changes.rows_with(index, column, [id], "id")
        if not slots:
            raise NotFound(f"No row has the {column.name} {id!r:.60}.")
        last = index.last_known(slots)
        lat, lon = index.place_of(last)
        return Found(
            key=column.name,
            rows=len(slots),
            lat=lat,
            lon=lon,
            row=records_of(last, index.columns)[0],
            row_id=last[ROW_ID].item(),
        )
