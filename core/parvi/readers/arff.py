"""Weka's ARFF, dense and sparse."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import polars as pl

from parvi.errors import ParviError
from parvi.limits import check_size, unpacked_limit
from parvi.readers.base import Batches, Reader, Reading, Source, batch_rows, damaged
from parvi.readers.naming import column_names
from parvi.readers.numbers import plain_numbers
from parvi.readers.text import fraction_read, open_text, read_line
from parvi.schema import ColumnType
from parvi.table import free_name

Lines = Iterator[tuple[int, str]]

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_CELL = re.compile(rf"\s*({_QUOTED}|[^,\t%'\"][^,\t%]*|) *([,\t]|%.*|$)")
_SPARSE_CELL = re.compile(rf"\s*(\d{{1,9}})\s+({_QUOTED}|[^,]+?)\s*(?:,|$)")
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)")
_ROW_WEIGHT = re.compile(r"(.+?)\s*,\s*\{\s*([\d.eE+-]+)\s*\}")
_OPENING = re.compile(rb"(?i)(?:%.*+\s*+)*+@relation\b")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


class _Attribute(NamedTuple):
    name: str
    type: ColumnType | None
    zero: str | None
    """What a sparse row leaves out."""


def claims(source: Source) -> bool:
    return _OPENING.match(source.opening.replace(b"\r", b"\n")) is not None or (
        source.suffix == ".arff" and source.opening.startswith((b"%", b"@"))
    )


def read(source: Source, reading: Reading) -> Batches:
    with open_text(source, reading) as file:
        stripped = (line.strip().lstrip("\ufeff") for line in iter(lambda: read_line(file), ""))
        lines = ((number, line) for number, line in enumerate(stripped, 1) if line and line[0] != "%")
        attributes = _header(lines)
        names = column_names((attribute.name for attribute in attributes), reading)
        reading.types |= {
            name: "category" for name, each in zip(names, attributes, strict=True) if each.type == "category"
        }
        weight, count = free_name("weight", names), 0
        while rows := [_row(*line, attributes) for line in islice(lines, batch_rows(4 * len(names)))]:
            count += len(rows)
            check_size(len(names), count, most_cells=unpacked_limit(source.size))
            *cells, weights = zip(*rows, strict=True)
            columns = [_series(*each) for each in zip(names, cells, attributes, strict=True)]
            if any(weights) or weight in reading.roles:
                columns.append(pl.Series(weight, [each or "1" for each in weights]).cast(pl.Float64, strict=False))
                reading.roles[weight] = "weight"
            reading.done = fraction_read(file)
            yield pl.DataFrame(columns)


def _header(lines: Lines) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes
        if found := _ATTRIBUTE.fullmatch(line):
            attributes.append(_attribute(_unquoted(found[1]) or "", found[2], number))
            check_size(len(attributes))
        elif not line.lower().startswith(("@relation", "@input", "@output")):
            raise damaged("ARFF header", f"line {number:,} is {line!r:.60}")
    raise damaged("ARFF header", "it has no @data line")


def _attribute(name: str, kind: str, number: int) -> _Attribute:
    if kind.startswith("{"):
        return _Attribute(name, "category", _cells(kind[1:].rpartition("}")[0] or "?", number, most=1)[0])
    if kind.lower().startswith(("numeric", "real", "integer")):
        return _Attribute(name, "number", "0")
    if kind.lower().startswith(("string", "date")):
        return _Attribute(name, None, None)
    raise ParviError(f"Line {number:,} declares an attribute of the type {kind!r:.40}. Save the data as a flat table.")


def _row(number: int, line: str, attributes: list[_Attribute]) -> list[str | None]:
    """A line's cells, and last its weight."""
    weight = None
    if line.endswith("}") and (weighted := _ROW_WEIGHT.fullmatch(line)):
        line, weight = weighted.groups()
    cells = _sparse(line, number, attributes) if line.startswith("{") else _cells(line, number)
    if len(cells) == 1 < len(attributes):
        cells = [_unquoted(cell) for cell in re.findall(rf"{_QUOTED}|\S+", line)]
    if len(cells) != len(attributes):
        raise ParviError(
            f"Line {number:,} has {len(cells)} values, but there are {len(attributes)} attributes. Is the file cut off?"
        )
    return [*cells, weight]


def _cells(line: str, number: int, most: int | None = None) -> list[str | None]:
    cells: list[str | None] = []
    at = 0
    while at < len(line) and len(cells) != most:
        if (cell := _CELL.match(line, at)) is None:
            raise damaged("ARFF file", f"a quote on line {number:,} is not closed")
        cells.append(_unquoted(cell[1].strip()))
        at = cell.end()
    return cells


def _sparse(line: str, number: int, attributes: list[_Attribute]) -> list[str | None]:
    cells = [attribute.zero for attribute in attributes]
    inner, brace, _ = line[1:].rpartition("}")
    inner, at = inner.strip(), 0
    while at < len(inner) or not brace:
        cell = _SPARSE_CELL.match(inner, at)
        if cell is None or int(cell[1]) >= len(cells):
            raise damaged("ARFF file", f"line {number:,} is no sparse row of {len(cells)} attributes")
        cells[int(cell[1])], at = _unquoted(cell[2]), cell.end()
    return cells


def _unquoted(cell: str) -> str | None:
    if cell[:1] in ("'", '"'):
        return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), cell[1:-1])
    return None if cell == "?" else cell


def _series(name: str, cells: tuple[str | None, ...], attribute: _Attribute) -> pl.Series:
    texts = pl.Series(name, cells, pl.String)
    numbers = plain_numbers(texts) if attribute.type == "number" else None
    return texts if numbers is None else numbers


ARFF = Reader("ARFF", claims, read)
