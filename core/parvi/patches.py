"""Patches: rows that replace, join or leave a table, by their ids.

A patch has the table's columns, and `DELETED`. A row that it changes goes to the table's end.
"""

from collections.abc import Sequence

import polars as pl

from parvi.table import HIDDEN, ROW_ID, stack

DELETED = HIDDEN + "deleted"


def folded(patches: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """One patch that does what these do in turn."""
    return stack([patch.lazy() for patch in patches]).unique(ROW_ID, keep="last", maintain_order=True).collect()


def fitted(patch: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """A patch in the types that the table has now, which the user may have changed since."""
    return patch.with_columns(
        pl.col(name).cast(schema[name], strict=False)
        for name, dtype in patch.schema.items()
        if name in schema and dtype != schema[name] and not (dtype.is_float() and schema[name].is_integer())
    )


def patched(frame: pl.LazyFrame, patch: pl.DataFrame) -> pl.LazyFrame:
    kept = frame.filter(~pl.col(ROW_ID).is_in(patch[ROW_ID].implode()))
    return stack([kept, fitted(patch, frame.collect_schema()).filter(~pl.col(DELETED)).drop(DELETED).lazy()])
