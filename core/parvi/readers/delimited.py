"""CSV, TSV and columns set apart by spaces."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

import numpy as np
import polars as pl

from parvi.errors import ParviError
from parvi.readers.base import Batches, Reader, Reading, Source
from parvi.readers.dialect import NONE, SPACED_CELL, SPACES, find_separator, split
from parvi.readers.foreign import refusal
from parvi.readers.grid import HEAD_ROWS, find_frame, table_rows
from parvi.readers.text import fraction_read, open_text, read_line, rest_as_utf8

BATCH_BYTES = 2**24


def read(source: Source, reading: Reading) -> Batches:
    with open_text(source, reading) as file:
        start = (file.read(2**16) + read_line(file)).lstrip("\ufeff")
        while start.count("\n") < 20 and (more := read_line(file)):
            start += more
        if not start.strip():
            raise ParviError("The file is empty: it has nothing but blank lines.")
        lines = list(islice(StringIO(start), HEAD_ROWS))
        if declared := re.fullmatch(r'"?sep=([,;\t|:])"?\s*', lines[0]):
            separator, lines[0] = declared[1], "\n"
        else:
            separator = find_separator(lines)
        # NumPy and gnuplot write the header as a comment.
        lines = [line.removeprefix("# ") if separator == SPACES else line for line in lines]
        reading.usual_decimal = "comma" if separator in (";", NONE) else "point"
        head = list(split(lines, separator))
        if not any(cell.strip() for cells, _ in head for cell in cells):
            raise ParviError("The file is empty: it has nothing but separators.")
        frame = find_frame([cells for cells, _ in head], reading, row_names=separator in (SPACES, "\t"))
        lines_above = head[frame.first_row - 1][1] if frame.first_row else 0
        rest = start.split("\n", lines_above)[lines_above:]

        def batches() -> Iterator[pl.DataFrame]:
            before = lines_above
            for block in _blocks("".join(rest).encode(), rest_as_utf8(file)):
                yield _cells(block, separator, frame.names, before)
                before += _count(block, "\n")
                reading.done = fraction_read(file)

        yield from table_rows(batches(), frame, reading)


def _count(block: bytes, character: str) -> int:
    """Several times as fast as `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)))


def _blocks(start: bytes, next_lines: Callable[[int], bytes]) -> Iterator[bytes]:
    """The text in blocks that end with a row."""
    while block := start + next_lines(BATCH_BYTES):
        start, more = b"", list[bytes]()
        within_quotes = b'"' in block and _count(block, '"') % 2
        # A lone inch mark also makes the count odd, so the search for the closing quote has an end.
        while within_quotes and len(more) < 10_000 and (line := next_lines(0)):
            more.append(line)
            within_quotes = line.count(b'"') % 2 == 0
        yield block + b"".join(more)


def _has_spaced_quotes(block: bytes, separator: str) -> bool:
    """As in `1, "a"`, where Polars would take the quotes for text."""
    if b'"' not in block:
        return False
    codes = np.frombuffer(block, np.uint8)
    quotes = np.flatnonzero(codes[2:] == ord('"'))
    return bool(np.any((codes[quotes] == ord(separator)) & (codes[quotes + 1] == ord(" "))))


def _cells(block: bytes, separator: str, names: list[str], lines_before: int) -> pl.DataFrame:
    """Polars splits regular text. Text that it cannot, such as ragged rows, is gone through row by row."""
    last_line = block[block.rfind(b"\n") + 1 :].decode()
    ends_well = not last_line.strip() or len(next(split([last_line], separator))[0]) >= len(names)
    if ends_well and not _has_spaced_quotes(block, separator):
        with suppress(pl.exceptions.PolarsError):
            if separator != SPACES:
                return pl.read_csv(block, has_header=False, separator=separator, schema=dict.fromkeys(names, pl.String))
            if b'"' not in block:
                lines = pl.Series([block.decode().removesuffix("\n")]).str.split("\n").explode()
                cells = lines.str.extract_all(SPACED_CELL)
                if cells.list.len().is_in([0, len(names)]).all():
                    return pl.DataFrame({name: cells.list.get(at, null_on_oob=True) for at, name in enumerate(names)})
    return _cells_by_row(block.decode(), separator, names, lines_before)


def _cells_by_row(text: str, separator: str, names: list[str], lines_before: int) -> pl.DataFrame:
    rows: list[list[str | None]] = []
    width, short, line = len(names), [], 0
    # A line added at the end comes out as a row of its own, unless a quote is still open.
    for cells, used in split(StringIO(text.removesuffix("\n") + "\n\x1e"), separator):
        first_line, line = lines_before + line + 1, used
        is_remark = bool(cells) and cells[0].startswith(("#", "```")) and len(cells) != width
        if cells == ["\x1e"] or is_remark:
            continue
        if cells and cells[-1].endswith("\x1e"):
            raise ParviError(f"Line {first_line:,} opens a quote that is never closed. Is the file cut off?")
        if any(cell.strip() for cell in cells[width:]) or (separator == SPACES and 0 < len(cells) < width):
            raise ParviError(
                f"Line {first_line:,} has {len(cells)} cells, but the table has {width} columns. "
                + ("Mark each gap as NA." if len(cells) < width else "Put quotes around cells that hold the separator.")
            )
        if len(cells) < width and any(cell.strip() for cell in cells):
            short.append(len(rows))
        rows.append([cell or None for cell in cells[:width]] + [None] * (width - len(cells)))
    if (
        len(rows) > 2
        and short == [len(rows) - 1]
        and not text.endswith("\n")
        and re.search(r"\d", text.rpartition("\n")[2])
    ):
        raise ParviError(
            f"The file seems cut off: line {lines_before + line - 1:,}, its last, lacks cells. Save it again."
        )
    return pl.DataFrame(rows, schema=dict.fromkeys(names, pl.String), orient="row")


DELIMITED = Reader("CSV, TSV or text in columns", lambda source: refusal(source) is None, read)
