"""The bodies of the REST API, shared by the routes and the client."""

from datetime import datetime
from typing import Any, Generic, Literal, Self, TypeVar

from pydantic import ConfigDict, Field

from parvi.arrays import Indices
from parvi.edits import Name
from parvi.parameters import Parameters
from parvi.readers.base import ReadOptions
from parvi.request import Count, Plan, Request
from parvi.schema import Column, Record, Report
from parvi.summary import Verdict
from parvi.table import Table

MAX_POINTS = 10_000
BINARY = "application/octet-stream"

Item = TypeVar("Item")
DatasetStatus = Literal["importing", "ready", "failed"]
JobStatus = Literal["queued", "running", "done", "failed", "cancelled"]


class Problem(Record):
    """An error, as RFC 9457 describes."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str


class Page(Record, Generic[Item]):
    total: int
    items: list[Item]


class Health(Record):
    status: Literal["ok"] = "ok"
    version: str


class Choice(Record):
    """A method or a space."""

    name: str
    title: str
    description: str
    solves: bool
    """For a space, whether it finds its clusters by itself, and so takes no method and no M."""
    parameters: dict[str, Any]
    """A JSON Schema. A string whose `format` is `column` names a column, of one of the `column_types`."""


class Dataset(Record):
    id: str
    name: str
    status: DatasetStatus
    error: str | None
    """Why the last import failed. A dataset that was ready before it stays ready, and unchanged."""
    created_at: datetime
    revision: int | None
    rows: int | None
    columns: list[Column]
    report: Report | None
    files: list[str]
    options: ReadOptions
    """What the user has settled about reading it."""
    sheet: str | None
    sheets: list[str]
    """Those of its workbook, or its layers, if there is a choice."""
    spaces: list[str]
    """The kinds of space that suit it, the default first."""


class DatasetChange(ReadOptions):
    """Only the fields that are given change. `types` and `roles` change column by column."""

    name: Name | None = None


class Rows(Record):
    total: int
    rows: list[dict[str, Any]]
    row_ids: list[int]
    """An id is never used for another row."""

    @classmethod
    def of(cls, table: Table, offsets: Indices | range, offset: int, limit: int) -> Self:
        """One page of the rows at `offsets`."""
        rows, ids = table.records([int(at) for at in offsets[offset : offset + limit]])
        return cls(total=len(offsets), rows=rows, row_ids=ids)


class JobRequest(Request):
    dataset_id: str
    previous_job_id: str | None = None
    """A job to carry on from, on this dataset or another. Matching clusters keep their keys, names and colours, and
    its space, method and M become the defaults."""
    previous_m: Count | None = None
    """The M at which to take it. By default its recommended one."""


class Outcome(Record):
    m: int
    verdict: Verdict | None
    headline: str


class Job(Record):
    id: str
    dataset_id: str
    revision: int
    status: JobStatus
    progress: float
    """From 0 to 1."""
    stage: str | None
    error: str | None
    created_at: datetime
    seconds: float | None
    """How long it ran."""
    request: Plan
    """As it runs, with the defaults filled in."""
    previous_job_id: str | None
    outcome: Outcome | None


class Labels(Record):
    labels: list[int | None]
    """One for each row of the job's revision, in order: -1 for noise, null for a row left out."""


class NewRows(Parameters):
    rows: list[dict[str, Any]] = Field(min_length=1)


class Assigned(Labels):
    names: list[str | None]
    distances: list[float | None]
    """From each row to its cluster's centre."""
    notes: list[str]
    """What was assumed, as of gaps and of values that the clusters never saw."""


class Format(Record):
    name: str
    title: str
    suffix: str
    has_rows: bool
    """Whether it serves for newly assigned rows too."""
    needs_places: bool
    table: str | None
    """If set, it suits only a result that has this among its `tables`."""


class Points(Parameters):
    points: list[dict[str, Any]] = Field(min_length=1, max_length=MAX_POINTS)
    """By column. `lat`, `lon` and `id` also stand for the columns in those roles. Times are in ISO 8601."""


class LivePoints(Points):
    name: Name = "Live points"


class PointIds(Parameters):
    ids: list[str | int] = Field(min_length=1, max_length=MAX_POINTS)


class PointsChanged(Record):
    revision: int
    added: int
    moved: int
    deleted: int


class Found(Record):
    key: str
    """The column that it was found in."""
    rows: int
    lat: float | None
    lon: float | None
    row: dict[str, Any]
    """Its latest row that has a place."""
    row_id: int


class ListedFile(Parameters):
    name: str
    size: int


class FileList(Parameters):
    files: list[ListedFile]


class Missing(Record):
    missing: list[int]
    """Places in the list that was sent."""


class Extent(Record):
    points: int
    entities: int | None
    bounds: tuple[float, float, float, float] | None
    """West, south, east, north. East runs on past 180 if that keeps the points together."""


class MarkerProperties(Record):
    """A lone point has `cluster` false, `row_id`, its row's first 30 columns and, with a job, `label`."""

    model_config = ConfigDict(extra="allow", json_schema_serialization_defaults_required=False)

    cluster: bool
    cluster_id: int | None = None
    point_count: int | None = None
    point_count_abbreviated: int | str | None = None
    entity_count: int | None = None
    """How many different users, if a column has the role entity."""
    expansion_zoom: int | None = None
    """The zoom by which it has opened. Null if its points are at one place, and can only be listed."""
    bounds: tuple[float, float, float, float] | None = None
    clusters: dict[int, int] | None = None
    """With a job, its number of points by cluster id."""
    row_id: int | None = None
    label: int | None = None


class PointGeometry(Record):
    type: Literal["Point"]
    coordinates: tuple[float, float]


class Marker(Record):
    type: Literal["Feature"]
    id: int
    """Serves as `cluster_id` for a lone point too."""
    geometry: PointGeometry
    properties: MarkerProperties


class MarkerCollection(Record):
    type: Literal["FeatureCollection"]
    total: int
    """The number of points in these markers."""
    features: list[Marker]


class Sample(Record):
    name: str
    title: str
    description: str
    kind: Literal["map", "plot", "photos"]


class Town(Record):
    name: str
    lat: float
    lon: float
    population: int


class Basemap(Record):
    streets_style_url: str
    streets_host: str
    """The host that learns which area is viewed, once streets are on."""
    streets_on: bool
    """Whether streets are on for a user who has not chosen."""


class SignIn(Parameters):
    key: str
