"""Patches: rows that replace, join or leave a table, by their ids.

A patch has the table's columns, and `DELETED`. A row that it changes goes to the table's end.
"""

from collections.abc import Sequence

import polars as pl

from parvi.table import HIDDEN, ROW_ID, as_given, stack

DELETED = HIDDEN + "deleted"


def folded(patches: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """One patch that does what these do in turn."""
    return stack([patch.lazy() for patch in patches]).unique(ROW_ID, keep="last", maintain_order=True).collect()


def fitted(patch: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """A patch with text in the columns that have become text since it was made."""
    changed = [name for name, dtype in patch.schema.items() if schema.get(name) == pl.String != dtype]
    return patch.with_columns(as_given(name, patch.schema).cast(pl.String) for name in changed)


def patched(frame: pl.LazyFrame, patch: pl.DataFrame) -> pl.LazyFrame:
    kept = frame.filter(~pl.col(ROW_ID).is_in(patch[ROW_ID].implode()))
    return stack([kept, fitted(patch, frame.collect_schema()).filter(~pl.col(DELETED)).drop(DELETED).lazy()])
