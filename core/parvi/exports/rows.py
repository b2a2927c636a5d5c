"""What the formats share: the user's own rows with their clusters, and the table of clusters."""

import polars as pl

from parvi.answers.assignment import Assignment
from parvi.errors import ParviError
from parvi.subject import nullable
from parvi.table import free_name, offset, unread
from parvi.table_result import TableResult


def added_columns(rows: Assignment) -> pl.DataFrame:
    """For each row, under names that none of the table's columns has."""
    unit = rows.subject.fit.distance_unit
    added = {
        "cluster": nullable(rows.labels),
        "cluster_name": rows.names,
        f"distance_{unit}" if unit else "distance": pl.Series(rows.distances, nan_to_null=True).round_sig_figs(7),
    }
    if rows.subject.screen:
        added["outlier_score"] = pl.Series(rows.subject.outlier_scores, nan_to_null=True).round_sig_figs(4)
    taken = [column.name for column in rows.subject.table.columns]
    return pl.DataFrame({free_name(name, taken): values for name, values in added.items()})


def own_rows(rows: Assignment, as_text: bool, *more: pl.Expr) -> pl.LazyFrame:
    """The columns that the user brought, and the added ones.

    `as_text` gives times as ISO 8601. Otherwise only those with an offset of their own are text, since no type
    of column could keep it. A column with cells that did not fit its type is text either way.
    """
    table = rows.subject.table
    schema, cells = table.frame.collect_schema(), []
    for column in (column for column in table.columns if not column.derived):
        has_unread = unread(column.name) in schema
        value = (
            table.as_given(column) if as_text or has_unread or offset(column.name) in schema else pl.col(column.name)
        )
        cells.append(pl.coalesce(value.cast(pl.String), unread(column.name)) if has_unread else value)
    every = pl.concat([table.frame.select(*cells, *more), added_columns(rows).lazy()], how="horizontal")
    selected = rows.selection.mask(table)
    if selected is not None and not selected.any():
        raise ParviError("selection: no row meets it, so there is nothing to export. Widen or remove it.")
    return every if selected is None else every.filter(pl.Series(selected))


def cluster_table(result: TableResult) -> pl.DataFrame:
    """A row for each cluster: its id, name, size and centre."""
    clusters = result.clusters
    centers = pl.DataFrame([cluster.center or {} for cluster in clusters], infer_schema_length=None)
    own = {
        "cluster": [cluster.id for cluster in clusters],
        "cluster_name": [cluster.name for cluster in clusters],
        "rows": [cluster.size for cluster in clusters],
    }
    return pl.DataFrame({free_name(name, centers.columns): values for name, values in own.items()}).hstack(centers)
