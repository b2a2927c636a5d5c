"""Parquet, and GeoParquet's geometries."""

import json
import re

import polars as pl

from parvi.limits import check_size, unpacked_limit
from parvi.readers.base import Batches, Reader, Reading, Source, damaged
from parvi.readers.geometry import Locator
from parvi.readers.isolation import isolated
from parvi.readers.naming import tidily_named
from parvi.readers.native import flattened
from parvi.table import offset

_MAGIC = b"PAR1"


def claims(source: Source) -> bool:
    # A CSV file may well start with a column called PAR1, but then text follows.
    head = source.head(5)
    return head.startswith(_MAGIC) and (head[4:] in (b"", b"\x15") or source.tail(4) == _MAGIC)


def read(source: Source, reading: Reading) -> Batches:
    # A path could be taken for a pattern or an address.
    with source.path.open("rb") as file:
        geo = json.loads(pl.read_parquet_metadata(file).get("geo", "{}"))
        file.seek(0)
        scan = pl.scan_parquet(file, hive_partitioning=False)
        rows = scan.select(pl.len()).collect().item()
        check_size(len(scan.collect_schema()), rows, most_cells=unpacked_limit(source.size))
        scan = _with_vectors(scan)
        width = flattened(pl.DataFrame(schema=scan.collect_schema())).width
        check_size(width, rows, most_cells=unpacked_limit(source.size))
        shapes = geo.get("primary_column")
        about = geo.get("columns", {}).get(shapes, {})
        locator = None
        if about.get("encoding") == "WKB":
            crs = about.get("crs", "OGC:CRS84")
            locator = Locator(json.dumps(crs) if isinstance(crs, dict) else crs, reading)
        for span in reading.spans(rows, width):
            batch = flattened(scan.slice(span.start, span.stop - span.start).collect())
            if len(batch) != span.stop - span.start:
                raise damaged("file", f"it has fewer than its {rows:,} rows")
            named = _with_offsets(tidily_named(batch.drop(shapes) if locator else batch, reading))
            yield locator.from_wkb(named, batch[shapes]) if locator else named


def _with_offsets(rows: pl.DataFrame) -> pl.DataFrame:
    """Times whose zone is an offset that Polars has no name for, as instants with that offset."""
    columns = []
    for column in rows:
        dtype = column.dtype
        if isinstance(dtype, pl.Datetime) and (zone := re.fullmatch(r"([+-])(\d\d):?(\d\d)", dtype.time_zone or "")):
            minutes = int(zone[1] + "1") * (60 * int(zone[2]) + int(zone[3]))
            columns.append(column.to_physical().cast(pl.Datetime(dtype.time_unit, "UTC")))
            columns.append(pl.repeat(minutes, len(rows), eager=True).alias(offset(column.name)))
        else:
            columns.append(column)
    return pl.DataFrame(columns)


def _with_vectors(scan: pl.LazyFrame) -> pl.LazyFrame:
    """pandas writes embeddings as lists. Those of floats that all have one length are vectors."""
    for name, dtype in scan.collect_schema().items():
        if isinstance(dtype, pl.List) and dtype.inner.is_float():
            column = pl.selectors.by_name(name)
            lengths = scan.select(column.as_expr().list.len().drop_nulls().unique()).collect().to_series()
            if len(lengths) == 1 and lengths[0] > 2:
                scan = scan.with_columns(column.as_expr().list.to_array(lengths[0]))
    return scan


PARQUET = Reader("Parquet", claims, isolated(read))
