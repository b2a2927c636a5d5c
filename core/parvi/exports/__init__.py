"""Results as files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

from parvi.answers.assignment import Assignment
from parvi.errors import ParviError
from parvi.exports import geojson, plot, space_tables, tables, uef, workbook
from parvi.table_result import TableResult


@dataclass(frozen=True)
class Export:
    title: str
    suffix: str
    media_type: str
    write: Callable[[Assignment, Path], None]
    has_rows: bool = True
    """Whether it tells of each row, and so serves for new rows too."""
    needs_places: bool = False
    table: str | None = None
    """The one of a result's `tables` that it writes."""


_CSV, _GEOJSON = "text/csv; charset=utf-8", "application/geo+json"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

EXPORTS = {
    "csv": Export("Rows, as CSV", ".csv", _CSV, tables.write_csv),
    "xlsx": Export("Rows and clusters, for Excel", ".xlsx", _XLSX, workbook.write_xlsx),
    "parquet": Export("Rows, as Parquet", ".parquet", "application/vnd.apache.parquet", tables.write_parquet),
    "geojson": Export("Rows, as GeoJSON", ".geojson", _GEOJSON, geojson.write_points, needs_places=True),
    "centroids": Export("Centres, as CSV", ".centroids.csv", _CSV, tables.write_centroids, has_rows=False),
    "hulls": Export("Outlines, as GeoJSON", ".hulls.geojson", _GEOJSON, geojson.write_hulls, has_rows=False),
    "png": Export("Plot, as PNG", ".png", "image/png", plot.write_png, has_rows=False),
    "cb": Export("UEF codebook", ".cb", "application/octet-stream", uef.write_codebook, has_rows=False),
    "pa": Export("UEF partition", ".pa", "text/plain", uef.write_partition),
}
EXPORTS |= {
    f"{table}.{kind.lower()}": Export(
        f"{table.title()}, as {kind}", f".{table}.{kind.lower()}", media_type, partial(write, table), False, table=table
    )
    for table in ("places", "visits", "routes", "trips", "ends")
    for kind, media_type, write in (
        ("CSV", _CSV, space_tables.write_csv),
        ("GeoJSON", _GEOJSON, space_tables.write_geojson),
        ("GPX", "application/gpx+xml", space_tables.write_gpx),
    )
}


def find_export(name: str) -> Export:
    if name not in EXPORTS:
        raise ParviError(f"format: there is no format {name!r:.40}. Choose one of: {', '.join(EXPORTS)}.")
    return EXPORTS[name]


def export_for(path: Path, tables: Sequence[str] = ()) -> Export:
    """The format that a file's name asks for. `places.csv` holds rows, unless the result has the table `places`."""
    fitting = [each for each in EXPORTS.values() if f".{path.name.lower()}".endswith(each.suffix)]
    if not fitting:
        suffixes = ", ".join(each.suffix for each in EXPORTS.values())
        raise ParviError(f"{path.name}: the name must end with the format to write, one of: {suffixes}.")
    return max(fitting, key=lambda each: (each.table in (None, *tables), len(each.suffix)))


def export(rows: TableResult | Assignment, path: str | PathLike[str], format: str | None = None) -> None:
    """Write a result, or newly assigned rows, in the format that is named or that the file's name asks for."""
    tables = () if isinstance(rows, Assignment) else rows.subject.fit.tables
    chosen = find_export(format) if format else export_for(Path(path), tables)
    if isinstance(rows, Assignment) and not chosen.has_rows:
        able = ", ".join(name for name, each in EXPORTS.items() if each.has_rows)
        raise ParviError(
            f"format: '{chosen.title}' does not hold rows. For new or selected rows choose one of: {able}."
        )
    chosen.write(rows if isinstance(rows, Assignment) else Assignment.of(rows), Path(path))
