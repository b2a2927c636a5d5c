"""What the spaces of GPS tracks share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, Self

import polars as pl

from parvi.errors import ParviError
from parvi.findings import Findings, Sweep
from parvi.items import Items
from parvi.schema import Column
from parvi.solution import Labelled
from parvi.spaces.base import Partition, Picture
from parvi.spaces.location import LocationFit
from parvi.summary import Center, CurvePoint
from parvi.tracks.columns import FixColumns
from parvi.words import count

if TYPE_CHECKING:
    from parvi.tracks.places import Found


class TrackFit(LocationFit):
    """Each fix is an item. The first of `tables` has a row for each cluster."""

    center_columns: ClassVar[tuple[str, ...]]

    columns: FixColumns
    is_utc: bool
    """Whether any time is an instant. The wall-clock times among them are then made instants too."""

    @property
    def inputs(self) -> list[str]:
        return self.columns.names

    @property
    def hints(self) -> list[str]:
        return self.columns.hints

    def usable(self) -> pl.Expr:
        return self.columns.is_fix()

    def for_new_rows(self, columns: Sequence[Column]) -> Self:
        """Columns are found by name, or else by role. Only the place is a must."""
        present = {column.name for column in columns if column.name != self.columns.time or column.type == "time"}
        by_name = {field: name for field, name in self.columns if name in present}
        own = (FixColumns.by_role(columns) or FixColumns(lat=self.lat, lon=self.lon)).model_copy(update=by_name)
        return self.model_copy(update={"columns": own, "lat": own.lat, "lon": own.lon})

    def describe(self, partition: Partition) -> tuple[list[str], list[Center]]:
        centers = partition.artifacts[self.tables[0]].select(self.center_columns)
        return partition.artifacts["names"]["name"].to_list(), centers.to_dicts()

    def picture(self, rows: pl.DataFrame, items: Items, x: str, y: str) -> Picture:
        return replace(super().picture(rows, items, x, y), cells=None)


def fix_columns(columns: Sequence[Column], kind: str) -> FixColumns:
    found = FixColumns.by_role(columns)
    if found is None:
        raise ParviError(f"space: '{kind}' needs a latitude and a longitude. Give two columns those roles.")
    return found


def fitted(rows: pl.LazyFrame, columns: FixColumns) -> dict[str, Any]:
    """The fields of a `TrackFit`."""
    fixes, total = rows.select(columns.is_fix().sum(), pl.len().alias("")).collect().row(0)
    reason = "with a photo or with no place" if columns.photo else "with no place"
    if not fixes:
        raise ParviError(f"There are no GPS fixes: only rows {reason}. Add a track, or choose another space.")
    return {
        "lat": columns.lat,
        "lon": columns.lon,
        "columns": columns,
        "is_utc": rows.select((columns.is_fix() & columns.is_instant(rows.collect_schema())).any()).collect().item(),
        "weight": None,
        "notes": [f"Left out {count(total - fixes, 'row')} {reason}."] if fixes < total else [],
    }


def as_sweep(found: "Found", headline: str, notes: list[str], reach_m: float | None = None) -> Sweep:
    m = len(found.names)
    findings = Findings(
        recommended_m=m, verdict=None, alternatives=[], curve=[CurvePoint(m=m, sse=None)], notes=notes, wording=headline
    )
    artifacts = found.tables | {"names": pl.DataFrame({"name": found.names})}
    return Sweep({m: Labelled(found.labels, m, found.centers, reach_m)}, findings, artifacts)
