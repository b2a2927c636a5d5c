"""A result in the user's terms: what REST and `parvi cluster --json` give."""

from typing import Literal

from pydantic import ConfigDict

from parvi.schema import Record

Verdict = Literal["clear", "plausible", "none"]
Center = dict[str, float | str | bool | None]


class CurvePoint(Record):
    """The error and the validity scores at one M."""

    model_config = ConfigDict(extra="allow")

    m: int
    sse: float | None
    elbow: float | None = None
    """How much faster the error falls before this M than after it. Near 1 there is no bend."""
    valley: float | None = None
    """How clearly the points thin out between neighbouring clusters. From 2.5 up they are separated."""
    wb_index: float | None = None
    calinski_harabasz: float | None = None


class Cluster(Record):
    id: int
    """The cluster's label at this M."""
    key: int
    """Lasts as M changes, and decides the colour."""
    name: str
    color: str
    """As #rrggbb."""
    size: int
    """The number of rows."""
    center: Center | None
    """By column, in the user's units. For places, `lat` and `lon`."""


class Axis(Record):
    key: str
    label: str
    is_time: bool = False
    """Whether its values are milliseconds from 1970, on the local clock."""


class Layout(Record):
    """How the result is drawn."""

    kind: Literal["map", "plot", "timeline"]
    axes: list[Axis]
    """What a plot can show. On a map, x is longitude and y is latitude."""
    x: str
    y: str


class Summary(Record):
    m: int
    recommended_m: int
    verdict: Verdict | None
    """Of the recommended M. Null when one M was asked for."""
    headline: str
    """The verdict in plain words."""
    alternatives: list[int]
    sse: float | None
    """The sum of squared errors: in m² for places, else in the scaled columns."""
    curve: list[CurvePoint]
    clusters: list[Cluster]
    clustered: int
    """The number of rows that are in a cluster."""
    noise: int
    """The number of rows with the label -1, such as outliers that were set aside."""
    left_out: int
    notes: list[str]
    edits: int
    """How many can be undone."""
    tables: list[str]
    """The space's own tables, such as the visits behind places."""
    layout: Layout


class View(Record):
    """The points of a picture, thinned so that outliers and small clusters stay visible."""

    bounds: tuple[float, float, float, float]
    """Least x, least y, greatest x, greatest y of all the points. On a map, longitudes run on past 180
    where that keeps the points together, here and in every other field."""
    total: int
    """The number of points in the box that was asked for, before thinning."""
    x: list[float]
    y: list[float]
    cluster: list[int]
    row: list[int]
    """Each point's offset among the rows of the job's revision."""
    centers: list[tuple[float, float]]
    """By cluster id."""
    outlines: list[list[tuple[float, float]]]
    """By cluster id, a ring that is not closed. It may have fewer than three corners."""
    has_cells: bool
    """Whether Voronoi cells are true borders in this picture. If not, outlines are always hulls."""
