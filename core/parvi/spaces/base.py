"""What every space is."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Self

import numpy as np
import polars as pl
from pydantic import Field, WithJsonSchema

from parvi.arrays import Floats, Labels
from parvi.errors import ParviError
from parvi.findings import Sweep
from parvi.items import Form, Items
from parvi.parameters import Parameters
from parvi.run import Run
from parvi.schema import Column, ColumnType, Record
from parvi.summary import Center, Layout
from parvi.table import Table, find_column, with_role


def _names_a_column(*types: ColumnType) -> WithJsonSchema:
    """Makes a form offer the columns of these types."""
    return WithJsonSchema({"type": "string", "format": "column", "column_types": list(types)})


NumberColumn = Annotated[str, _names_a_column("number")]
TimeColumn = Annotated[str, _names_a_column("time")]
FeatureColumn = Annotated[str, _names_a_column("number", "category", "boolean", "time")]


def number_column(columns: Sequence[Column], name: str, field: str) -> str:
    """`name`, if it is a column of numbers."""
    column = find_column(columns, name, field)
    if column.type != "number":
        raise ParviError(f"{field}: this needs numbers, but the type of '{name}' is {column.type}. Choose another.")
    return name


@dataclass(frozen=True)
class Partition:
    """Clustered items beside the rows that they came from."""

    rows: pl.DataFrame
    """One for each item, with the columns that the space reads."""
    items: Items
    labels: Labels
    centroids: Floats | None
    keys: Sequence[int]
    artifacts: Mapping[str, pl.DataFrame] = field(default_factory=dict)

    def means(self, values: Floats) -> Floats:
        """Each cluster's weighted mean of the values that are not NaN."""
        weights = np.where(np.isnan(values), 0.0, 1.0 if self.items.weights is None else self.items.weights)
        totals = np.bincount(self.labels + 1, np.nan_to_num(values) * weights, len(self.keys) + 1)
        with np.errstate(invalid="ignore"):
            return np.asarray(totals / np.bincount(self.labels + 1, weights, len(self.keys) + 1))[1:]

    def weights(self) -> Floats:
        """Each cluster's total weight."""
        return np.bincount(self.labels + 1, self.items.weights, len(self.keys) + 1)[1:].astype(float)

    def vector_means(self) -> Floats:
        """(M, d): each cluster's mean item, NaN if it has none."""
        return np.column_stack([self.means(axis) for axis in self.items.vectors.T])


@dataclass(frozen=True)
class Picture:
    """Items laid out in two dimensions."""

    x: Floats
    y: Floats
    locate: Callable[[Floats], Floats] | None = None
    """Where centroids lie, as (M, 2). Without it, each is drawn at the mean of its points."""
    cells: Callable[[Floats], list[Floats]] | None = None
    """The region of each centroid, if the picture can show it truly."""
    turn: float | None = None
    """The period of x, if it goes round."""


class Fit(Record):
    """A space's state once it has seen a table. It prepares later rows in just the same way."""

    distance_unit: ClassVar[str | None] = None
    noise_name: ClassVar[str] = "Outliers"
    """Of the rows with the label -1."""
    tables: ClassVar[tuple[str, ...]] = ()
    """The names that `table` takes."""
    is_ordered: ClassVar[bool] = False
    """Whether clusters are stretches of the first coordinate, which users may then merge and split."""

    weight: str | None
    notes: list[str]

    def notes_on(self, rows: pl.DataFrame) -> list[str]:
        """What has to be assumed of these usable rows."""
        return []

    def solve(self, rows: pl.DataFrame, items: Items, run: Run) -> Sweep:
        """For a space that `solves` by itself. Each usable row is an item here too, whatever it clusters inside."""
        raise NotImplementedError

    def for_new_rows(self, columns: Sequence[Column]) -> Self:
        """The fit that prepares new rows with these columns, if they need not have all of `inputs`."""
        return self

    def assign(self, rows: pl.DataFrame, items: Items, partition: Partition, run: Run) -> Labels | None:
        """The clusters of new rows, if it takes more than the solution to tell them."""
        return None

    def table(self, name: str, partition: Partition) -> pl.DataFrame:
        """One of `tables`. A column `cluster` holds ids, `lat` and `lon` a place, and `line` a list of [lon, lat]."""
        return partition.artifacts[name]

    def place_columns(self, columns: Sequence[Column]) -> tuple[str, str] | None:
        """The latitude and the longitude of the rows, if they have them."""
        lat, lon = with_role(columns, "latitude"), with_role(columns, "longitude")
        return (lat, lon) if lat and lon else None

    @property
    @abstractmethod
    def inputs(self) -> list[str]:
        """The columns that make an item."""

    @property
    def hints(self) -> list[str]:
        """Hidden columns that are read with `inputs`, if the table has them."""
        return []

    @abstractmethod
    def usable(self) -> pl.Expr:
        """Whether a row can become an item."""

    @abstractmethod
    def items(self, rows: pl.DataFrame) -> Items:
        """An item, with no weight, for each of these usable rows."""

    @abstractmethod
    def describe(self, partition: Partition) -> tuple[list[str], list[Center]]:
        """A name for each cluster, and its centre in the user's terms."""

    @abstractmethod
    def layout(self) -> Layout:
        """The pictures on offer."""

    @abstractmethod
    def picture(self, rows: pl.DataFrame, items: Items, x: str, y: str) -> Picture:
        """The items along two of the layout's axes."""


class Space(Parameters):
    """A space is its own parameter model. The first paragraph of its docstring is shown to users."""

    kind: str

    gives: ClassVar[Form] = "vectors"
    default_m: ClassVar[tuple[int, int]] = (2, 30)
    solves: ClassVar[bool] = False
    """Whether its fit finds the clusters, and their number, with no method."""
    fit_type: ClassVar[type[Fit]]

    @classmethod
    @abstractmethod
    def suits(cls, columns: Sequence[Column]) -> bool:
        """Whether the roles alone tell it what to do."""

    @classmethod
    def claims(cls, table: Table) -> bool:
        """Whether the rows of a table that it suits show that it should be the default."""
        return False

    @abstractmethod
    def check(self, columns: Sequence[Column]) -> None:
        """Refuse, before any row is read, what cannot work on these columns."""

    @abstractmethod
    def fit(self, rows: pl.LazyFrame, columns: Sequence[Column], robust: bool = False) -> Fit:
        """Learn how to turn these rows into items. If `robust`, in a way that outliers do not sway."""


class PointSpace(Space):
    """A space that hands its points to a method."""

    outliers: float = Field(0, ge=0, le=25, title="Outliers to set aside, %")
    """The rows that lie furthest from all others get no cluster, so that they bend none."""


def weight_column(columns: Sequence[Column], chosen: str | None) -> str | None:
    """The column that the user chose to weigh rows by, or else the one in that role."""
    return number_column(columns, chosen, "space.weight") if chosen else with_role(columns, "weight")


def weights_in(rows: pl.DataFrame, name: str) -> Floats:
    weights = rows[name].cast(pl.Float64).to_numpy(writable=True)
    if (weights < 0).any() or not weights.any():
        raise ParviError(
            f"space.weight: weights must not be negative, nor all zero, but the least in '{name}' "
            f"is {weights.min(initial=0):g}. Correct it or choose another column."
        )
    return weights
