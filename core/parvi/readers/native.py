"""Columns that come with a type of their own, brought to the few types that Parvi keeps."""

import json
from collections.abc import Iterator

import polars as pl

from parvi.limits import check_size
from parvi.readers.numbers import finite, is_exact
from parvi.schema import ColumnType
from parvi.table import HIDDEN, free_name, offset

_DAY = {"ms": 86_400e3, "us": 86_400e6, "ns": 86_400e9}
_FIRST_DAY, _LAST_DAY = -719_162, 2_932_897
"""The years 1 to 9999, in days from 1970."""


def type_of(dtype: pl.DataType) -> ColumnType:
    if dtype.is_numeric():
        return "number"
    return "time" if dtype.is_temporal() else "boolean" if dtype == pl.Boolean else "text"


def normalise(column: pl.Series) -> list[pl.Series]:
    """The column as floats, integers, booleans, times or strings, with its hidden companion if it has one."""
    dtype = column.dtype
    if column.name.startswith(HIDDEN):
        return [column]
    if dtype.is_integer() or (isinstance(dtype, pl.Decimal) and dtype.scale == 0):
        # So many digits are an id, and JSON's readers would round them.
        return [column.cast(pl.Int64 if is_exact(column) else pl.String)]
    if dtype.is_numeric():
        return [finite(column.cast(pl.Float64))]
    if isinstance(dtype, pl.Duration):
        return [column.dt.total_microseconds() / 1e6]
    if isinstance(dtype, pl.Datetime):
        column = _in_calendar(column, _DAY[dtype.time_unit]).dt.cast_time_unit("us")
        if dtype.time_zone in (None, "UTC"):
            return [column]
        minutes = (column.dt.base_utc_offset() + column.dt.dst_offset()).dt.total_minutes().cast(pl.Int16)
        return [column.dt.convert_time_zone("UTC"), minutes.alias(offset(column.name))]
    if dtype == pl.Date:
        return [_in_calendar(column, 1)]
    if dtype in (pl.Boolean, pl.String, pl.Null):
        return [column]
    if dtype == pl.Binary:
        return [column.bin.encode("hex")]
    if dtype.is_nested() or dtype == pl.Object:
        texts = [
            None if cell is None else json.dumps(cell, default=str, ensure_ascii=False) for cell in column.to_list()
        ]
        return [pl.Series(column.name, texts, pl.String)]
    return [column.cast(pl.String)]


def _in_calendar(times: pl.Series, day: float) -> pl.Series:
    """Databases write an infinite time as the greatest that fits. It is a gap, as an infinite number is."""
    counts = times.to_physical()
    beyond = ~(counts / day).is_between(_FIRST_DAY, _LAST_DAY, closed="left")
    return counts.set(beyond, None).cast(times.dtype) if beyond.any() else times


def flattened(rows: pl.DataFrame) -> pl.DataFrame:
    """With a column for each field of a struct, and for each place in a vector of a fixed length."""
    columns: dict[str, pl.Series] = {}
    for name, column in (pair for each in rows for pair in _leaves(each.name, each)):
        columns[free_name(name, columns)] = column
    return pl.DataFrame(columns)


def _leaves(name: str, column: pl.Series) -> Iterator[tuple[str, pl.Series]]:
    dtype = column.dtype
    if isinstance(dtype, pl.BaseExtension):
        yield from _leaves(name, column.ext.storage())
    elif isinstance(dtype, pl.Struct):
        for field in column.struct.unnest():
            yield from _leaves(f"{name}.{field.name}", field)
    elif isinstance(dtype, pl.Array) and dtype.inner.is_numeric() and dtype.size > 2:
        check_size(dtype.size)
        yield from ((f"{name}_{at + 1}", column.arr.get(at)) for at in range(dtype.size))
    else:
        yield name, column
