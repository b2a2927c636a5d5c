"""JSON and JSON Lines, in the shapes that programs give to tables."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from parvi.errors import ParviError
from parvi.limits import MAX_JSON_DEPTH, check_size
from parvi.readers.base import Batches, Reader, Reading, Source
from parvi.readers.documents import REMARKS, documents, too_deep
from parvi.readers.foreign import refusal
from parvi.readers.grid import HEAD_ROWS, find_frame
from parvi.readers.naming import column_names
from parvi.readers.records import as_record, as_text, flat, record_batches
from parvi.table import free_name
from parvi.words import quoted

Records = Iterable[dict[str, Any]]

_OPENING = re.compile(rb'\x1e?(\{\s*("[^"\n]*"\s*:|\}\s*$)|\[\s*([\[{"]|\]\s*$|(-?\d[\d.eE+-]*|null|true|false)\s*,))')
_PREAMBLE = re.compile(rf"\A(?:(?:{'|'.join(REMARKS)}).*\s*)+".encode())
_SUFFIXES = (".json", ".jsonl", ".ndjson", ".geojson")


def claims(source: Source) -> bool:
    start = _PREAMBLE.sub(b"", source.opening)
    is_named = source.suffix in _SUFFIXES and start[:1] in (b"[", b"{")
    return (is_named or _OPENING.match(start) is not None) and refusal(source) is None


def read(source: Source, reading: Reading) -> Batches:
    values, is_lines = documents(source, reading)
    return record_batches(_rows(values, reading) if is_lines else table_in(next(values), reading), reading)


def table_in(document: Any, reading: Reading) -> Records:
    if type(document) is list:
        return _rows(document, reading)
    if type(document) is not dict:
        raise ParviError("The JSON holds one value, not a table. Give an array of objects.")
    _, path, table = max(_tables(document, []), key=lambda found: found[0], default=(0, [], document))
    if path:
        others = [key for key in document if key != path[0]]
        left = f", and not {quoted(others)}" if others else ""
        reading.notes.append(f"Read the rows under {quoted(['.'.join(path)])}{left}.")
    if type(table) is list:
        return _rows(table, reading)
    if _is_split(table):
        return _split(table, reading)
    if _is_columns(table):
        return _columns(table)
    return _keyed(table) if _is_keyed(table) else [flat(table)]


def _tables(node: Any, path: list[str]) -> Iterator[tuple[int, list[str], Any]]:
    """Whatever could be the table, with about how many cells it has and the keys that lead to it."""
    if len(path) > MAX_JSON_DEPTH:
        raise too_deep()
    if type(node) is list and node and type(node[0]) in (dict, list):
        yield len(node) * len(node[0]), path, node
    elif type(node) is list and path[-1] in ("data", "rows", "results", "items", "records", "values"):
        yield len(node), path, node
    elif type(node) is dict and _is_split(node):
        yield len(_split_rows(node)) * len(node["columns"]), path, node
    elif type(node) is dict and (_is_columns(node) or _is_keyed(node)):
        yield sum(map(len, node.values())), path, node
    elif type(node) is dict:
        for key, value in node.items():
            yield from _tables(value, [*path, key])


def _split_rows(node: dict[str, Any]) -> Any:
    return next((node[key] for key in ("data", "rows", "values") if key in node), None)


def _is_split(node: dict[str, Any]) -> bool:
    """Names and rows apart, as in pandas' `split`."""
    rows = _split_rows(node)
    return type(node.get("columns")) is list and type(rows) is list and all(type(row) is list for row in rows)


def _is_columns(node: dict[str, Any]) -> bool:
    arrays = list(node.values())
    if not arrays or not all(type(array) is list for array in arrays):
        return False
    has_cells = any(array and type(array[0]) not in (dict, list) for array in arrays)
    return has_cells and not any(array and type(array[0]) is dict for array in arrays)


def _is_keyed(node: dict[str, Any]) -> bool:
    """Objects in an object that are alike, as in pandas' `columns` and `index`."""
    members = list(node.values())
    if not members or not all(type(member) is dict and member for member in members):
        return False
    if len(members) == 1:
        return not any(type(cell) in (dict, list) for cell in members[0].values())
    return 2 * sum(not member.keys().isdisjoint(members[0]) for member in members) > len(members)


def _rows(rows: Iterable[Any], reading: Reading) -> Records:
    """Objects, or arrays of which the first may hold the names."""
    rows = iter(rows)
    head = list(islice(rows, HEAD_ROWS))
    if not head or not all(type(row) is list for row in head):
        return _objects(chain(head, rows), reading)
    grid = [[as_text(cell) or "" for cell in row] for row in head]
    may_name = reading.options.header or all(type(cell) is str for cell in head[0])
    if may_name and any(cell.strip() for cell in grid[0]) and (frame := find_frame(grid, reading)).header:
        return _named(chain(head[frame.first_row :], rows), frame.names)
    return map(as_record, chain(head, rows))


def _objects(rows: Iterable[Any], reading: Reading) -> Iterator[dict[str, Any]]:
    blank = 0
    for row in rows:
        if row is None or row == {}:
            blank += 1
        else:
            yield as_record(row)
    reading.skip(blank, "blank row")


def _named(rows: Iterable[Any], names: list[str]) -> Iterator[dict[str, Any]]:
    for number, row in enumerate(rows, 1):
        if type(row) is not list or len(row) > len(names):
            raise ParviError(f"Row {number:,} is not an array of at most {len(names)} cells, as the names call for.")
        yield flat(dict(zip(names, row, strict=False)))


def _split(table: dict[str, Any], reading: Reading) -> Records:
    header = (column.get("name") if type(column) is dict else column for column in table["columns"])
    rows = _named(_split_rows(table), column_names((as_text(name) or "" for name in header), reading))
    index = table.get("index")
    return _indexed(index, list(rows)) if type(index) is list and len(index) == len(_split_rows(table)) else rows


def _columns(table: dict[str, list[Any]]) -> Records:
    (short, fewest), *_, (long, most) = sorted([(k, len(cells)) for k, cells in table.items()] * 2, key=lambda c: c[1])
    if fewest != most:
        raise ParviError(
            f"{quoted([long])} has {most:,} values, but {quoted([short])} has {fewest:,}. Mark gaps as null."
        )
    return (flat(dict(zip(table, cells, strict=True))) for cells in zip(*table.values(), strict=True))


def _keyed(table: dict[str, dict[str, Any]]) -> Records:
    inner = list(dict.fromkeys(key for member in table.values() for key in member))
    if not _holds_columns(table, inner):
        return _indexed(list(table), [flat(member) for member in table.values()])
    check_size(len(table), len(inner))
    return _indexed(inner, [flat({name: cells.get(key) for name, cells in table.items()}) for key in inner])


def _holds_columns(table: dict[str, dict[str, Any]], inner: list[str]) -> bool:
    """Rows are numbered more often than columns, differ less in their types, and are more."""
    outer_counts, inner_counts = (all(key.isdecimal() for key in keys) for keys in (table, inner))
    if outer_counts != inner_counts:
        return inner_counts
    members = list(islice(table.values(), 100))
    has_mixed_members = any(_is_mixed(islice(member.values(), 100)) for member in members)
    has_mixed_keys = any(_is_mixed(member.get(key) for member in members) for key in inner[:100])
    return has_mixed_keys if has_mixed_members != has_mixed_keys else len(inner) >= len(table)


def _is_mixed(cells: Iterable[Any]) -> bool:
    return len({type(cell) is str for cell in cells if cell is not None}) > 1


def _indexed(index: list[Any], rows: list[dict[str, Any]]) -> Records:
    """The rows with their keys, unless those merely count them."""
    if all(str(key) == str(at) for at, key in enumerate(index)):
        return rows
    name = free_name("index", {key for row in rows for key in row})
    return ({name: key, **row} for key, row in zip(index, rows, strict=True))


JSON = Reader("JSON or JSON Lines", claims, read)
