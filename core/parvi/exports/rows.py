"""The user's own rows, with their clusters."""

from pathlib import Path

import polars as pl

from parvi.subject import nullable
from parvi.table import free_name, unread
from parvi.table_result import TableResult

_FORMULA = r"^\s*[=+\-@]|^[\t\r]"
_SIGNED_NUMBER = r"^[-+]?\d*[.,]?\d*([eE][-+]?\d+)?$"


def _added(result: TableResult) -> pl.DataFrame:
    """For each row of the table, under names that none of its columns has."""
    labels = nullable(result.labels)
    names = pl.Series(["Noise", *(cluster.name for cluster in result.clusters)])
    taken = [column.name for column in result.subject.table.columns]
    return pl.DataFrame(
        {free_name("cluster", taken): labels, free_name("cluster_name", taken): names.gather(labels + 1)}
    )


def _inert(text: pl.Expr) -> pl.Expr:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    is_formula = text.str.contains(_FORMULA) & ~text.str.contains(_SIGNED_NUMBER)
    return pl.when(is_formula).then("'" + text).otherwise(text).name.keep()


def write_csv(result: TableResult, path: Path) -> None:
    table, added = result.subject.table, _added(result)
    schema = table.frame.collect_schema()
    cells = []
    for column in (column for column in table.columns if not column.derived):
        value = table.as_given(column)
        if unread(column.name) in schema:
            value = pl.coalesce(value.cast(pl.String), _inert(pl.col(unread(column.name))))
        cells.append((_inert(value) if schema[column.name] == pl.String else value).alias(column.name))
    rows = pl.concat(
        [table.frame.select(cells), added.lazy().with_columns(_inert(pl.col(pl.String)))], how="horizontal"
    )
    header = pl.DataFrame({"name": rows.collect_schema().names()}).select(_inert(pl.col("name"))).transpose()
    with path.open("wb") as file:
        # Without the mark, Excel takes UTF-8 for the local code page. Plain ASCII needs none.
        header.write_csv(file, include_header=False, include_bom=not _is_ascii(rows))
        file.flush()
        rows.sink_csv(file, include_header=False)


def _is_ascii(rows: pl.LazyFrame) -> bool:
    texts = pl.col(pl.String)
    differs = rows.select(pl.any_horizontal(False, (texts.str.len_bytes() != texts.str.len_chars()).any()))
    return "".join(rows.collect_schema().names()).isascii() and not differs.collect().item()
