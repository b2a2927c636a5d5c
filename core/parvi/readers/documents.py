"""JSON text as values, within limits."""

import json
import re
from collections.abc import Iterator
from io import TextIOWrapper
from typing import Any

from parvi.errors import LimitError, ParviError
from parvi.limits import MAX_JSON_BYTES, MAX_JSON_DEPTH, MAX_JSON_VALUES, MAX_LINE_CHARACTERS
from parvi.readers.base import Reading, Source
from parvi.readers.text import fraction_read, open_text, read_line

_BLANKS = " \t\n\x1e\ufeff"
"""With the record separator, which starts each line of a JSON text sequence."""
REMARKS = ("```", "//", "#")
"""Start lines that come along when JSON is copied from a chat or a script. No line of JSON starts so."""
_REMARK = re.compile(rf"(?m)^[ \t]*(?:{'|'.join(REMARKS)}).*")


def too_deep() -> LimitError:
    return LimitError(f"The JSON nests deeper than the limit of {MAX_JSON_DEPTH} levels. Flatten it first.")


def documents(source: Source, reading: Reading) -> tuple[Iterator[Any], bool]:
    """The file's one value or the value of each line, and whether it is in lines."""
    values = _values(source, reading)
    return values, next(values)


def _values(source: Source, reading: Reading) -> Iterator[Any]:
    with open_text(source, reading) as file:
        is_lines = _is_lines(file)
        yield is_lines
        file.seek(0)
        if not is_lines:
            yield _parse(_whole(source, file), 0)
            return
        for before, line in enumerate(iter(lambda: read_line(file), "")):
            if before % 10_000 == 0:
                reading.done = fraction_read(file)
            if line := _content(line):
                yield _parse(line, before)


def _content(line: str) -> str:
    line = line.strip(_BLANKS)
    return "" if line.startswith(REMARKS) else line


def _is_lines(file: TextIOWrapper) -> bool:
    """Whether the first line is a whole value, and more follows."""
    lines = filter(None, map(_content, iter(lambda: file.readline(MAX_LINE_CHARACTERS), "")))
    first = next(lines, "")
    if not first.endswith(("}", "]")) or next(lines, None) is None:
        return False
    try:
        _parse(first, 0)
    except ParviError:
        return False
    return True


def _whole(source: Source, file: TextIOWrapper) -> str:
    remedy = "Save it as JSON Lines, CSV, Parquet or GeoPackage, which may be larger."
    if source.size > MAX_JSON_BYTES:
        raise LimitError(f"The JSON document is larger than the limit of {MAX_JSON_BYTES // 2**20} MiB. {remedy}")
    text = file.read().lstrip("\ufeff\x1e")
    if len(text) > MAX_JSON_VALUES and sum(map(text.count, ",[{")) > MAX_JSON_VALUES:
        raise LimitError(f"The JSON document has more than the limit of {MAX_JSON_VALUES:,} values. {remedy}")
    return _REMARK.sub("", text) if _REMARK.search(text[:4096]) else text


def _parse(text: str, lines_before: int) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        where = f"line {lines_before + error.lineno:,}, column {error.colno:,}"
        raise ParviError(
            f"The JSON is cut off or damaged at {where} ({error.msg}). Mend it, or save it again."
        ) from None
    except ValueError:
        raise LimitError("The JSON has a number with thousands of digits. Put it in quotes.") from None
