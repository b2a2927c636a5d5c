"""How a text file separates its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from parvi.errors import ParviError
from parvi.limits import MAX_LINE_CHARACTERS

SPACES = " "
"""Any run of spaces and tabs."""
NONE = "\x1f"
"""The separator of a file with one column."""
SPACED_CELL = r'"[^"]*"|\S+'

_NUMBER = re.compile(r"\s*[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?\s*")

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))


def split(lines: Iterable[str], separator: str) -> Iterator[tuple[list[str], int]]:
    """Each row's cells, with the number of lines used up so far."""
    if separator == SPACES:
        for used, line in enumerate(lines, 1):
            yield [cell.strip('"') for cell in re.findall(SPACED_CELL, line)], used
    else:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            yield from ((row, rows.line_num) for row in rows)
        except csv.Error as error:
            raise ParviError(f"The text cannot be split into cells ({error}). Is a quote left open?") from None


def find_separator(lines: list[str]) -> str:
    """The separator under which most lines agree on their width, and then most cells are numbers."""
    lines = [line for line in lines if line.strip() and not line.startswith(("#", "```"))] or lines
    titled = not re.search(r"[,;\t|]|^\s*[-+]?\d", lines[0])
    if titled and all(_NUMBER.fullmatch(line) for line in lines[1:]):
        return NONE
    scores = {separator: _score(lines, separator) for separator in ("\t", ";", "|", ",", SPACES)}
    best = max(scores, key=lambda separator: scores[separator])
    return best if scores[best][0] else NONE


def _score(lines: list[str], separator: str) -> tuple[float, float]:
    rows = [row for row, _ in split(lines, separator)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if 2 * widths.total() < len(rows) or not widths:
        return 0, 0
    width, agreeing = widths.most_common(1)[0]
    numbers = [[bool(_NUMBER.fullmatch(cell)) for cell in row] for row in rows if len(row) == width][:30]
    if separator == SPACES:
        # Prose has spaces too. A table has a column of numbers, or else more than a word for a title.
        has_numbers = any(2 * sum(column) >= len(column) for column in zip(*numbers, strict=True))
        if not has_numbers or 3 * agreeing < 2 * len(rows) or (len(rows[0]) == 1 and not all(numbers[-1])):
            return 0, 0
    elif separator == "," and len(rows[0]) == 1 and agreeing < 0.9 * (len(rows) - 10):
        return 0, 0
    return agreeing / len(rows), max(0.5, sum(map(sum, numbers)) / (width * len(numbers)))
