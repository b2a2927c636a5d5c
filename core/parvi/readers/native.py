"""Columns that come with a type of their own, brought to the few types that Parvi keeps."""

import json

import polars as pl

from parvi.readers.numbers import finite
from parvi.schema import ColumnType
from parvi.table import offset


def type_of(dtype: pl.DataType) -> ColumnType:
    if dtype.is_numeric():
        return "number"
    return "time" if dtype.is_temporal() else "boolean" if dtype == pl.Boolean else "text"


def normalise(column: pl.Series) -> list[pl.Series]:
    """The column as floats, integers, booleans, times or strings, with its hidden companion if it has one."""
    dtype = column.dtype
    if dtype.is_integer():
        # So many digits are an id, and JSON's readers would round them.
        return [column.cast(pl.Int64 if (column.cast(pl.Float64).abs() < 1e15).all() else pl.String)]
    if dtype.is_numeric():
        return [finite(column.cast(pl.Float64))]
    if isinstance(dtype, pl.Duration):
        return [column.dt.total_microseconds() / 1e6]
    if isinstance(dtype, pl.Datetime):
        column = column.dt.cast_time_unit("us")
        if dtype.time_zone in (None, "UTC"):
            return [column]
        minutes = (column.dt.base_utc_offset() + column.dt.dst_offset()).dt.total_minutes().cast(pl.Int16)
        return [column.dt.convert_time_zone("UTC"), minutes.alias(offset(column.name))]
    if dtype in (pl.Boolean, pl.Date):
        return [column]
    if dtype == pl.Binary:
        return [column.bin.encode("hex")]
    if dtype.is_nested() or dtype == pl.Object:
        texts = [
            None if cell is None else json.dumps(cell, default=str, ensure_ascii=False) for cell in column.to_list()
        ]
        return [pl.Series(column.name, texts, pl.String)]
    return [column.cast(pl.String)]
