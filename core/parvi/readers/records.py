"""From Python's values, as JSON gives them, to columns."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import polars as pl

from parvi.limits import MAX_JSON_DEPTH, check_size, unpacked_limit
from parvi.readers.base import Batches, Reading, batch_rows
from parvi.readers.documents import too_deep
from parvi.readers.naming import column_names
from parvi.table import unnamed

_STEP_ROWS = 1000


def flat(record: dict[str, Any], prefix: str = "", depth: int = 1) -> dict[str, Any]:
    """With the members of nested objects under names such as `address.town`."""
    if depth > MAX_JSON_DEPTH:
        raise too_deep()
    if not prefix and dict not in map(type, record.values()):
        return record
    members: dict[str, Any] = {}
    for key, value in record.items():
        inner = flat(value, f"{prefix}{key}.", depth + 1) if type(value) is dict else {prefix + key: value}
        for name, cell in inner.items():
            members[name + "_2" * (name in members)] = cell
    return members


def as_record(row: Any) -> dict[str, Any]:
    if type(row) is dict:
        return flat(row)
    cells = row if type(row) is list else [row]
    check_size(len(cells))
    return flat({unnamed(at): cell for at, cell in enumerate(cells)})


def series_of(name: str, cells: Sequence[Any]) -> pl.Series:
    """Of the cells' own type if they share one, and else of text."""
    kinds = set(map(type, cells)) - {type(None)}
    if not kinds:
        return pl.Series(name, cells, pl.Null)
    if kinds == {bool}:
        return pl.Series(name, cells, pl.Boolean)
    if kinds <= {int, float} and all(abs(cell) < 1e15 for cell in cells if type(cell) is int):
        return pl.Series(name, cells, pl.Int64 if kinds == {int} else pl.Float64, strict=False)
    texts = cells if kinds <= {str} else [as_text(cell) for cell in cells]
    try:
        return pl.Series(name, texts, pl.String)
    except UnicodeError:
        # Text that was clipped in the middle of an emoji has half of a surrogate pair.
        return pl.Series(name, [text and mended(text) for text in texts], pl.String)


def mended(text: str) -> str:
    return text.encode(errors="replace").decode()


def as_text(cell: Any) -> str | None:
    try:
        return cell if cell is None or type(cell) is str else json.dumps(cell, ensure_ascii=False)
    except RecursionError:
        raise too_deep() from None


def record_batches(records: Iterable[dict[str, Any]], reading: Reading) -> Batches:
    """Flat records, which need not all have the same keys."""
    keys: dict[str, None] = {}
    for chunk in _chunks(iter(records), keys):
        names = column_names(map(mended, keys), reading)
        yield pl.DataFrame(
            [series_of(name, [row.get(key) for row in chunk]) for key, name in zip(keys, names, strict=True)]
        )


def _chunks(records: Iterator[dict[str, Any]], keys: dict[str, None]) -> Iterator[list[dict[str, Any]]]:
    """As many records at a time as their width allows, with every key so far in `keys`."""
    chunk: list[dict[str, Any]] = []
    rows = values = 0
    while more := list(islice(records, _STEP_ROWS)):
        for record in more:
            if not record.keys() <= keys.keys():
                keys |= dict.fromkeys(record)
                check_size(len(keys))
        chunk += more
        rows, values = rows + len(more), values + sum(map(len, more))
        check_size(len(keys), rows, most_cells=unpacked_limit(values))
        # Python's objects take several times the room of a column's cells.
        if len(chunk) >= batch_rows(4 * len(keys)):
            yield chunk
            chunk = []
    if chunk:
        yield chunk
