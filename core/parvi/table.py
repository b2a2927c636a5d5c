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
FILE = HIDDEN + "file"
"""Where several files have places: the one that a row came from, without its suffix."""
INSTANT = pl.Datetime("us", "UTC")
WALL_CLOCK = -(2**15)
"""The offset of a time whose zone is unknown, in a column of instants. Its clock is kept as if it were UTC."""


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
    return pl.concat([_cast(part, s, dtypes) for part, s in zip(parts, schemas, strict=True)], how="diagonal")


def _cast(part: pl.LazyFrame, schema: pl.Schema, dtypes: dict[str, pl.DataType]) -> pl.LazyFrame:
    changed = {name: dtypes[name] for name, dtype in schema.items() if dtype != dtypes[name]}
    clocks = [name for name, dtype in changed.items() if dtype == INSTANT and schema[name].is_temporal()]
    texts = [as_given(name, schema) for name, dtype in changed.items() if dtype == pl.String]
    return part.with_columns(*texts, *(pl.lit(WALL_CLOCK, pl.Int16).alias(offset(name)) for name in clocks)).cast(
        pl.Schema(changed)
    )


def _common_type(first: pl.DataType, second: pl.DataType) -> pl.DataType:
    if first == second or second == pl.Null:
        return first
    if first == pl.Null:
        return second
    if first.is_numeric() and second.is_numeric():
        return pl.Float64()
    if first.is_temporal() and second.is_temporal():
        return INSTANT if INSTANT in (first, second) else pl.Datetime("us")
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

    def has_rows_of(self, other: "Table") -> bool:
        return self.frame is other.frame or (len(self) == len(other) and self.to_polars().equals(other.to_polars()))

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
        wanted = pl.Series([at - first for at in offsets], dtype=pl.UInt32)
        found = span.with_row_index(HIDDEN).filter(pl.col(HIDDEN).is_in(wanted.implode())).collect()
        rows = found[found[HIDDEN].search_sorted(wanted)]
        return records_of(rows, self.columns), rows[ROW_ID].to_list()


def offset_minutes(name: str, schema: pl.Schema) -> pl.Expr:
    """What to add to a column of times to get the clock that each was told by."""
    return pl.col(offset(name)).fill_null(0).replace(WALL_CLOCK, 0) if offset(name) in schema else pl.lit(0)


def as_given(name: str, schema: pl.Schema) -> pl.Expr:
    """A column for showing to its owner: times in ISO 8601, with the offset that they came with."""
    values, dtype = pl.col(name), schema[name]
    if not isinstance(dtype, pl.Datetime):
        return values.cast(pl.String) if dtype == pl.Date else values
    if dtype.time_zone is None:
        return values.dt.to_string("%Y-%m-%dT%H:%M:%S%.f")
    if offset(name) not in schema:
        return values.dt.to_string("%Y-%m-%dT%H:%M:%S%.fZ")
    minutes = offset_minutes(name, schema)
    hours, rest = ((part).cast(pl.String).str.zfill(2) for part in (minutes.abs() // 60, minutes.abs() % 60))
    sign = pl.when(minutes < 0).then(pl.lit("-")).otherwise(pl.lit("+"))
    zone = pl.when(minutes == 0).then(pl.lit("Z")).otherwise(sign + hours + ":" + rest)
    zone = pl.when(pl.col(offset(name)) == WALL_CLOCK).then(pl.lit("")).otherwise(zone)
    return (values + pl.duration(minutes=minutes)).dt.to_string("%Y-%m-%dT%H:%M:%S%.f") + zone


def records_of(rows: pl.DataFrame, columns: Sequence[Column]) -> list[dict[str, Any]]:
    """Rows fit for JSON."""
    schema = rows.schema
    return rows.select(as_given(column.name, schema) for column in columns).to_dicts()
