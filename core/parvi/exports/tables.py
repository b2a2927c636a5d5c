"""CSV and Parquet."""

from pathlib import Path

import polars as pl

from parvi.answers.assignment import Assignment
from parvi.exports.rows import cluster_table, own_rows

_FORMULA = r"^\s*[=+\-@]|^[\t\r]"
_SIGNED_NUMBER = r"^[-+]?\d*[.,]?\d*([eE][-+]?\d+)?$"


def _inert(text: pl.Expr) -> pl.Expr:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    is_formula = text.str.contains(_FORMULA) & ~text.str.contains(_SIGNED_NUMBER)
    return pl.when(is_formula).then("'" + text).otherwise(text).name.keep()


def _is_ascii(rows: pl.LazyFrame) -> bool:
    texts = pl.col(pl.String)
    differs = rows.select(pl.any_horizontal(False, (texts.str.len_bytes() != texts.str.len_chars()).any()))
    return "".join(rows.collect_schema().names()).isascii() and not differs.collect().item()


def _write(rows: pl.LazyFrame, path: Path) -> None:
    header = pl.DataFrame({"name": rows.collect_schema().names()}).select(_inert(pl.col("name"))).transpose()
    with path.open("wb") as file:
        # Without the mark, Excel takes UTF-8 for the local code page. Plain ASCII needs none.
        header.write_csv(file, include_header=False, include_bom=not _is_ascii(rows))
        file.flush()
        rows.with_columns(_inert(pl.col(pl.String))).sink_csv(file, include_header=False)


def write_csv(rows: Assignment, path: Path) -> None:
    _write(own_rows(rows, as_text=True), path)


def write_centroids(rows: Assignment, path: Path) -> None:
    _write(cluster_table(rows.result).lazy(), path)


def write_parquet(rows: Assignment, path: Path) -> None:
    with path.open("wb") as file:
        own_rows(rows, as_text=False).sink_parquet(file)


def csv_text(rows: pl.DataFrame) -> str:
    """Of a small table whose names are Parvi's own."""
    return rows.with_columns(_inert(pl.col(pl.String))).write_csv(include_bom=not _is_ascii(rows.lazy()))
