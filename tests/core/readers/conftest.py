"""Writers of each format, from a Polars frame to bytes."""

import gzip
import io
import json
import tempfile
import zipfile
from datetime import date, datetime
from pathlib import Path
from types import SimpleNamespace
from xml.sax.saxutils import escape

import numpy as np
import polars as pl
import pytest


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name) if isinstance(name, str) else name, content, method)
    return buffer.getvalue()


def xlsx(sheets, hidden=()):
    import xlsxwriter

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"default_date_format": "yyyy-mm-dd hh:mm", "in_memory": True}) as book:
        book.set_properties({"created": datetime(2024, 1, 1)})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                for column, cell in enumerate(row):
                    if cell == "#DIV/0!":
                        sheet.write_formula(at, column, "=1/0", None, cell)
                    else:
                        sheet.write(at, column, cell)
            if name in hidden:
                sheet.hide()
    return buffer.getvalue()


def xls(sheets):
    import xlwt

    book, buffer, dated = xlwt.Workbook(), io.BytesIO(), xlwt.easyxf(num_format_str="yyyy-mm-dd")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for at, row in enumerate(rows):
            for column, cell in enumerate(row):
                sheet.write(at, column, cell, *([dated] if isinstance(cell, date) else []))
    book.save(buffer)
    return buffer.getvalue()


def ods(sheets):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value.isoformat()}"/>'
        number = "" if value is None else f'office:value-type="float" office:value="{value}"'
        return f"<table:table-cell {number}/>"

    # LibreOffice pads each sheet with blank cells to its full size.
    padding = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + f"{padding}</table:table>"
        for name, rows in sheets.items()
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )


def npy(array, **options):
    buffer = io.BytesIO()
    np.save(buffer, array, **options)
    return buffer.getvalue()


def parquet(frame, **options):
    buffer = io.BytesIO()
    frame.write_parquet(buffer, **options)
    return buffer.getvalue()


def arff(frame):
    kinds = {name: "numeric" if dtype.is_numeric() else "string" for name, dtype in frame.schema.items()}
    header = "".join(f"@attribute {name!r} {kind}\n" for name, kind in kinds.items())
    rows = (("?" if cell is None else repr(cell) for cell in row) for row in frame.rows())
    return f"@relation test\n{header}@data\n{''.join(','.join(row) + chr(10) for row in rows)}".encode()


def layers(suffix, named, crs="EPSG:4326"):
    """The files that GDAL writes for layers, each given as a frame and its geometries in WKT."""
    import shapely
    from pyogrio.raw import write

    with tempfile.TemporaryDirectory() as folder:
        for name, (frame, shapes) in named.items():
            wkb = shapely.to_wkb(shapely.from_wkt(shapes))
            columns = [column.to_numpy() for column in frame]
            write(
                Path(folder, f"map{suffix}"), wkb, columns, frame.columns, layer=name, geometry_type="Unknown", crs=crs
            )
        return {path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())}


def geojson(frame, shapes, **members):
    import shapely

    geometries = [shape and json.loads(shapely.to_geojson(shapely.from_wkt(shape))) for shape in shapes]
    features = [
        {"type": "Feature", "properties": row, "geometry": geometry}
        for row, geometry in zip(frame.to_dicts(), geometries, strict=True)
    ]
    return json.dumps({"type": "FeatureCollection", **members, "features": features}).encode()


def _sheet(frame):
    return {"Data": [frame.columns, *frame.rows()]}


def _records(frame):
    kinds = [(name, "U40" if dtype == pl.String else "f8") for name, dtype in frame.schema.items()]
    return np.array(frame.rows(), dtype=kinds)


_TABLES = {
    "csv": lambda frame: frame.write_csv().encode(),
    "gzip": lambda frame: gzip.compress(frame.write_csv().encode(), mtime=0),
    "zip": lambda frame: zipped({"data.csv": frame.write_csv()}),
    "xlsx": lambda frame: xlsx(_sheet(frame)),
    "xls": lambda frame: xls(_sheet(frame)),
    "ods": lambda frame: ods(_sheet(frame)),
    "parquet": parquet,
    "json": lambda frame: frame.write_json().encode(),
    "jsonl": lambda frame: frame.write_ndjson().encode(),
    "npy": lambda frame: npy(_records(frame)),
    "arff": arff,
}
_MAPS = {
    "geojson": lambda frame, shapes, crs="EPSG:4326": geojson(
        frame, shapes, **({"crs": {"type": "name", "properties": {"name": crs}}} if crs else {})
    ),
    "gpkg": lambda frame, shapes, crs="EPSG:4326": layers(".gpkg", {"map": (frame, shapes)}, crs)["map.gpkg"],
    "shapefile": lambda frame, shapes, crs="EPSG:4326": zipped(layers(".shp", {"map": (frame, shapes)}, crs)),
}


@pytest.fixture
def make():
    """The writers, by name."""
    writers = (zipped, xlsx, xls, ods, npy, parquet, layers, geojson)
    return SimpleNamespace(**{writer.__name__: writer for writer in writers}, tables=_TABLES, maps=_MAPS)


@pytest.fixture(params=_TABLES)
def saved(request, write):
    """Saves columns in each format in turn, under a name that does not tell which."""
    return lambda columns: write(_TABLES[request.param](pl.DataFrame(columns)), "upload")


@pytest.fixture(params=_MAPS)
def mapped(request, write):
    """Saves columns and their geometries in each format of maps in turn."""
    return lambda columns, *more: write(_MAPS[request.param](pl.DataFrame(columns), *more), "upload")
