"""A table: typed rows, what each column is for, and how they were read."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import reduce
from typing import Any

import polars as pl

from parvi.errors import ParviError
from parvi.schema import Column, Report, Role

HIDDEN = "\x1f"
"""Starts the names of Parvi's own columns. Readers clear users' names of control characters."""
ROW_ID = HIDDEN + "row_id"


def unread(name: str) -> str:
    """The hidden column that keeps the cells of `name` that did not fit its type, so that none is lost."""
    return f"{HIDDEN}unread {name}"


def offset(name: str) -> str:
    """The hidden column that keeps the UTC offsets, in minutes, of the instants in `name`."""
    return f"{HIDDEN}offset {name}"


def unnamed(position: int) -> str:
    """The name of a column that came with none."""
    return f"column_{position + 1}"


def is_unnamed(name: str) -> bool:
    return re.fullmatch(r"column_\d+", name) is not None


def find_column(columns: Sequence[Column], name: str, field: str) -> Column:
    """The column called `name`, which the user gave in `field`."""
    by_name = {column.name: column for column in columns}
    if name in by_name:
        return by_name[name]
    close = get_close_matches(name, by_name, n=1)
    listed = ", ".join(list(by_name)[:30]) + (", …" if len(by_name) > 30 else "")
    remedy = f"Did you mean '{close[0]}'?" if close else f"The columns are: {listed}."
    raise ParviError(f"{field}: there is no column {name!r:.80}. {remedy}")


def with_role(columns: Sequence[Column], role: Role) -> str | None:
    """The name of the first column that has `role`."""
    return next((column.name for column in columns if column.role == role), None)


def free_name(wanted: str, taken: Container[str]) -> str:
    """`wanted`, numbered if it is taken."""
    name, number = wanted, 1
    while name in taken:
        number += 1
        name = f"{wanted}_{number}"
    return name


def stack(parts: Sequence[pl.LazyFrame]) -> pl.LazyFrame:
    """Parts one below another, matched by column name. A column on whose type they differ becomes text."""
    schemas = [part.collect_schema() for part in parts]
    if all(schema == schemas[0] for schema in schemas):
        return pl.concat(parts)
    dtypes: dict[str, pl.DataType] = {}
    for name in dict.fromkeys(name for schema in schemas for name in schema):
        dtypes[name] = reduce(_common_type, (schema[name] for schema in schemas if name in schema))
    cast = [part.cast({name: dtypes[name] for name in s}) for part, s in zip(parts, schemas, strict=True)]
    return pl.concat(cast, how="diagonal")


def _common_type(first: pl.DataType, second: pl.DataType) -> pl.DataType:
    if first == second or second == pl.Null:
        return first
    if first == pl.Null:
        return second
    if first.is_numeric() and second.is_numeric():
        return pl.Float64()
    if pl.Date in (first, second) and pl.Datetime("us") in (first, second):
        return pl.Datetime("us")
    return pl.String()


@dataclass(frozen=True, repr=False)
class Table:
    """Rows are read only when they are needed, and only the columns that are."""

    frame: pl.LazyFrame
    columns: list[Column]
    report: Report

    def __len__(self) -> int:
        return self.report.kept

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows: {', '.join(column.name for column in self.columns)}>"

    def to_polars(self) -> pl.DataFrame:
        """The rows as a Polars DataFrame."""
        return self.frame.select(pl.selectors.by_name([column.name for column in self.columns])).collect()

    def with_roles(self, roles: dict[str, Role]) -> "Table":
        """The same rows, with the given columns in other roles."""
        from parvi.readers.roles import change_roles

        return replace(self, columns=change_roles(self.columns, roles))

    def as_given(self, column: Column) -> pl.Expr:
        return as_given(column.name, self.frame.collect_schema())

    def records(self, offsets: Sequence[int]) -> tuple[list[dict[str, Any]], list[int]]:
        """The rows at `offsets`, fit for JSON, and their ids."""
        first = min(offsets, default=0)
        span = self.frame.slice(first, max(offsets, default=-1) + 1 - first)
        rows = span.select(pl.all().gather(pl.Series([at - first for at in offsets], dtype=pl.Int64))).collect()
        return records_of(rows, self.columns), rows[ROW_ID].to_list()


def as_given(name: str, schema: pl.Schema) -> pl.Expr:
    """A column for showing to its owner: times in ISO 8601, with the offset that they came with."""
    values, dtype = pl.col(name), schema[name]
    if not isinstance(dtype, pl.Datetime):
        return values.cast(pl.String) if dtype == pl.Date else values
    if dtype.time_zone is None:
        return values.dt.to_string("%Y-%m-%dT%H:%M:%S%.f")
    if offset(name) not in schema:
        return values.dt.to_string("%Y-%m-%dT%H:%M:%S%.fZ")
    minutes = pl.col(offset(name)).fill_null(0)
    hours, rest = ((part).cast(pl.String).str.zfill(2) for part in (minutes.abs() // 60, minutes.abs() % 60))
    sign = pl.when(minutes < 0).then(pl.lit("-")).otherwise(pl.lit("+"))
    zone = pl.when(minutes == 0).then(pl.lit("Z")).otherwise(sign + hours + ":" + rest)
    return (values + pl.duration(minutes=minutes)).dt.to_string("%Y-%m-%dT%H:%M:%S%.f") + zone


def records_of(rows: pl.DataFrame, columns: Sequence[Column]) -> list[dict[str, Any]]:
    """Rows fit for JSON."""
    schema = rows.schema
    return rows.select(as_given(column.name, schema) for column in columns).to_dicts()
