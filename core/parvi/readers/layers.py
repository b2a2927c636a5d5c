"""Map layers: GeoPackage and Shapefile."""

import sqlite3
import struct
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from parvi.errors import ParviError
from parvi.limits import check_size, unpacked_limit
from parvi.readers.base import Batches, Reader, Reading, Source, batch_rows, damaged
from parvi.readers.geometry import Locator
from parvi.readers.isolation import isolated
from parvi.readers.naming import tidily_named
from parvi.readers.native import flattened
from parvi.readers.sheets import choose_sheet
from parvi.readers.text import detect_encoding

DRIVERS = ("GPKG", "ESRI Shapefile")
_READ_PARTS = (".shx", ".dbf", ".prj", ".cpg")


@cache
def gdal() -> Any:
    """pyogrio with only our drivers. Others, such as VRT, follow references to files and addresses.

    This holds for the whole process, which is the decoder's own.
    """
    import pyogrio

    others = [name for name in pyogrio.list_drivers() if name not in DRIVERS]
    pyogrio.set_gdal_config_options({"GDAL_SKIP": ",".join(others)})
    # Registering again is what makes GDAL heed the setting.
    pyogrio.core._register_drivers()
    return pyogrio


def is_geopackage(source: Source) -> bool:
    head = source.head(72)
    return head.startswith(b"SQLite format 3\0") and (head[68:70] == b"GP" or source.suffix == ".gpkg")


def read_geopackage(source: Source, reading: Reading) -> Batches:
    with closing(sqlite3.connect(f"{source.path.as_uri()}?immutable=1", uri=True)) as database:
        verdict = database.execute("PRAGMA quick_check(1)").fetchone()[0]
        pages, page_size = (database.execute(f"PRAGMA page_{what}").fetchone()[0] for what in ("count", "size"))
    if verdict != "ok" or pages * page_size > source.size:
        raise damaged("GeoPackage", "its pages do not add up")
    with TemporaryDirectory() as folder:
        path = _linked({".gpkg": source.path}, Path(folder))

        def weigh(layer: str) -> tuple[bool, int]:
            info = gdal().read_info(path, layer=layer, IMMUTABLE="YES")
            return info["geometry_type"] is not None and info["features"] > 0, info["features"]

        names = [str(name) for name, _ in gdal().list_layers(path)]
        yield from _read_layer(
            path, source, reading, layer=choose_sheet(names, weigh, reading, "layer"), IMMUTABLE="YES"
        )


def is_shapefile(source: Source) -> bool:
    return source.suffix == ".shp" and bool(source.companions)


def read_shapefile(source: Source, reading: Reading) -> Batches:
    parts = {".shp": source.path} | {s: path for s, path in source.companions.items() if s in _READ_PARTS}
    for suffix in (".shx", ".dbf"):
        if suffix not in parts:
            raise ParviError(f"The Shapefile lacks its {suffix} file. Zip all its files together.")
    _verify_shapefile(*(Source(parts[suffix], suffix) for suffix in (".shp", ".shx", ".dbf")))
    encoding = reading.options.encoding
    if encoding is None and ".cpg" not in parts:
        encoding = _undeclared_encoding(Source(parts[".dbf"], ".dbf"), reading)
    with TemporaryDirectory() as folder:
        yield from _read_layer(_linked(parts, Path(folder)), source, reading, encoding=encoding)


def _undeclared_encoding(table: Source, reading: Reading) -> str | None:
    """None if the table's header names a code page, or its rows need none."""
    head = table.head(2**22)
    rows = head[int.from_bytes(head[8:10], "little") :].replace(b"\0", b" ").rstrip(b"\x1a")
    return None if head[29] or rows.isascii() else detect_encoding(b" ".join(rows.split()), reading).upper()


def _verify_shapefile(shapes: Source, index: Source, table: Source) -> None:
    """GDAL gives what there is of a Shapefile that is cut off."""
    rows, header_bytes, row_bytes = struct.unpack("<4xIHH", table.head(12))
    promised = [(part, 2 * int.from_bytes(part.head(28)[24:])) for part in (shapes, index)]
    for part, size in [*promised, (table, header_bytes + rows * row_bytes)]:
        if part.size < max(size, 32):
            raise damaged("Shapefile", f"its {part.name} file has {part.size:,} of {size:,} bytes")
    if (index.size - 100) // 8 != rows:
        raise damaged("Shapefile", "its files differ on the number of shapes")


def _linked(parts: dict[str, Path], folder: Path) -> Path:
    """The first part, under the names that GDAL expects and with nothing else beside it."""
    for suffix, path in parts.items():
        (folder / f"layer{suffix}").symlink_to(path)
    return folder / f"layer{next(iter(parts))}"


def _valid_text(rows: pl.DataFrame) -> pl.DataFrame:
    """GDAL passes text on unchecked."""
    try:
        return pl.DataFrame([c.cast(pl.Binary).cast(pl.String) if c.dtype == pl.String else c for c in rows])
    except pl.exceptions.PolarsError:
        raise ParviError(
            "The text is damaged, or not in the encoding that the file names. Give its `encoding`."
        ) from None


def _read_layer(path: Path, source: Source, reading: Reading, **how: str | None) -> Batches:
    info = gdal().read_info(path, force_feature_count=True, **how)
    width, rows, done = len(info["fields"]) + 2, info["features"], 0
    check_size(width, rows, most_cells=unpacked_limit(source.size))
    with gdal().open_arrow(path, batch_size=2**16, datetime_as_string=True, **how) as (about, stream):
        shapes = about["geometry_name"] or "wkb_geometry"
        locator = Locator(about["crs"], reading) if about["geometry_type"] else None
        for batch in pl.scan_arrow_c_stream(stream).collect_batches(chunk_size=batch_rows(width)):
            batch, done = _valid_text(flattened(batch)), done + len(batch)
            reading.done = done / max(rows, done)
            named = tidily_named(batch.drop(shapes, strict=False), reading)
            yield locator.from_wkb(named, batch[shapes]) if locator else named
    # Rows that are marked as deleted are counted in a Shapefile, whose sizes have been checked.
    if done != rows and info["driver"] == "GPKG":
        raise damaged("layer", f"it has {done:,} of its {rows:,} rows")
    reading.skip(rows - done, "deleted or unreadable row")


GEOPACKAGE = Reader("GeoPackage", is_geopackage, isolated(read_geopackage))
SHAPEFILE = Reader("Shapefile in a zip", is_shapefile, isolated(read_shapefile))
