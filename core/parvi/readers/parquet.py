"""Parquet, and GeoParquet's geometries."""

import json

import polars as pl

from parvi.limits import check_size, unpacked_limit
from parvi.readers.base import Batches, Reader, Reading, Source, damaged
from parvi.readers.geometry import Locator
from parvi.readers.isolation import isolated
from parvi.readers.naming import tidily_named
from parvi.readers.native import flattened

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
        width, rows = (
            flattened(pl.DataFrame(schema=scan.collect_schema())).width,
            scan.select(pl.len()).collect().item(),
        )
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
            if locator:
                yield locator.from_wkb(tidily_named(batch.drop(shapes), reading), batch[shapes])
            else:
                yield tidily_named(batch, reading)


PARQUET = Reader("Parquet", claims, isolated(read))
