"""Find the table in a grid of text cells, as people lay them out: titles, a header, rows and totals."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from parvi.limits import check_size
from parvi.readers.base import Reading
from parvi.readers.naming import column_names
from parvi.readers.numbers import MISSING, parse_numbers
from parvi.table import unnamed
from parvi.words import count, quoted

HEAD_ROWS = 200
_FIGURE = re.compile(r"[^\w]{0,3}\d[\d\s.,:/'’°′″\"+\-%€$£¥)TZ]*([eE][-+]?\d+)?[NSEW]?")
_TOTAL = re.compile(
    r"(?i)((grand |sub)?totals?|totale|totaal|totalt|sum|summe|summa|gesamt|yhteensä|итого|合計|合计):?"
)


@dataclass(frozen=True)
class Frame:
    """Where the table lies in a grid."""

    names: list[str]
    header: list[str] | None
    first_row: int


def _is_figure(cell: str) -> bool:
    return _FIGURE.fullmatch(cell) is not None


def _is_words(cell: str) -> bool:
    return cell.lower() not in MISSING and not _is_figure(cell)


def find_frame(head: Sequence[Sequence[str]], reading: Reading, row_names: bool = False) -> Frame:
    """From the first rows of a grid, some of which have content. With `row_names`, R's short header is allowed."""
    rows = [[cell.strip() for cell in row] for row in head]
    used = [max((at + 1 for at, cell in enumerate(row) if cell), default=0) for row in rows]
    filled = [at for at, width in enumerate(used) if width]
    body = filled[len(filled) // 2 :]
    width = Counter(len(rows[at]) for at in body).most_common(1)[0][0]
    check_size(max(width, *used))
    if row_names and len(filled) > 1 and used[filled[0]] == width - 1 and all(map(_is_words, rows[filled[0]])):
        rows[filled[0]].insert(0, "")
    rows = [row + [""] * (width - len(row)) for row in rows]
    figures = [
        column
        for column in range(width)
        if sum(_is_figure(rows[at][column]) for at in body) > 2 * sum(_is_words(rows[at][column]) for at in body)
    ]
    start, has_header = _find_start(rows, filled, body, figures)
    if reading.options.header is not None:
        has_header = reading.options.header
    first_row = start + has_header
    if above := sum(at < start for at in filled):
        reading.notes.append(
            f"Skipped {count(above, 'line')} above the table, from {quoted([' '.join(head[filled[0]]).strip()])}."
        )
    if not has_header:
        reading.notes.append(f"There is no header, so the columns are named from {unnamed(0)} on.")
        return Frame([unnamed(column) for column in range(max(width, *used[start:]))], None, first_row)
    if first_row + 1 < len(rows) and _is_units(rows[first_row], figures):
        reading.notes.append(f"Skipped a row of units below the header: {quoted(filter(None, rows[first_row]))}.")
        first_row += 1
    header = rows[start] if row_names or reading.options.header else rows[start][: max(used[start], len(head[start]))]
    return Frame(column_names(header, reading), header, first_row)


def _find_start(rows: list[list[str]], filled: list[int], body: list[int], figures: list[int]) -> tuple[int, bool]:
    """The table's first row, and whether it is a header: words that stand above figures."""
    usual = sorted(sum(map(bool, rows[at])) for at in body)[len(body) // 2]
    wide = [at for at in filled if 2 * sum(map(bool, rows[at])) > usual and not rows[at][0].endswith(":")] or filled
    if not figures:
        return next((at for at in wide if sum(map(bool, rows[at])) >= usual), wide[0]), True

    def worded(at: int) -> int:
        return sum(_is_words(rows[at][column]) for column in figures)

    def is_data(at: int) -> bool:
        return 2 * worded(at) < len(figures) and any(_is_figure(rows[at][column]) for column in figures)

    first_data = next((at for at in wide if is_data(at)), filled[-1] + 1)
    # Details of an export can look like data, but then a blank line sets the real header apart.
    restart = [at for above, at in pairwise(filled[:20]) if at > above + 1 and worded(at) == len(figures)]
    if (
        restart
        and restart[-1] > first_data
        and not any(rows[restart[-1]] == rows[at] for at in filled if at < restart[-1])
    ):
        return restart[-1], True
    candidates = [at for at in filled if at < first_data and worded(at) and (at in wide or worded(at) == len(figures))]
    if candidates:
        last_block = max((at for at in restart if at in candidates), default=0)
        return max((at for at in candidates if at >= last_block), key=lambda at: len(set(rows[at]) - {""})), True
    first = min(first_data, filled[-1])
    below = [rows[at] for at in filled if at > first]
    return first, bool(below) and ((worded(first) > 0 and _has_years(rows[first])) or _is_numbered(rows[first], below))


def _has_years(row: list[str]) -> bool:
    return all(re.fullmatch(r"(19|20)\d\d([-/]\d\d){0,2}", cell) for cell in row if _is_figure(cell))


def _is_numbered(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row of figures is a header all the same: years in turn, or the 0, 1, 2... that pandas writes."""
    numbers = [int(cell) for cell in row if cell.isdecimal() and len(cell) < 5]
    if len(numbers) < 2 or len(numbers) < sum(map(_is_figure, row)):
        return False
    steps = {after - before for before, after in pairwise(numbers)}
    if _has_years(row):
        return len(steps) == 1 and steps <= {1, -1, 5, 10} and not _has_years(below[0])
    return numbers[0] == 0 and steps == {1} and (not row[0] or all(re.search(r"\d[.,]\d{3}", r[-1]) for r in below[:5]))


def _is_units(row: list[str], figures: list[int]) -> bool:
    """Words where the figures should be, and no figure. One bare word in a full row is only a stray."""
    words = [row[column] for column in figures if _is_words(row[column])]
    if set(row) == {"", "-"}:
        return True
    if not words or any(_is_figure(row[column]) for column in figures):
        return False
    return len(words) > 1 or not all(row) or words[0].startswith(("(", "["))


def table_rows(batches: Iterable[pl.DataFrame], frame: Frame, reading: Reading) -> Iterator[pl.DataFrame]:
    """The batches below the header, without blank rows, repeated headers, totals and footnotes."""
    blank = repeats = 0
    held = None
    for batch in batches:
        first = batch.to_series(0)
        if frame.header and batch.width > 1 and (first == frame.header[0]).any():
            cells = zip(batch.columns, frame.header, strict=False)
            is_header = pl.all_horizontal(pl.col(name).fill_null("").str.strip_chars() == cell for name, cell in cells)
            repeats += len(batch) - len(batch := batch.filter(~is_header))
        if first.has_nulls() or (first < "!").any():
            has_content = pl.any_horizontal(pl.all().str.strip_chars() != "")
            blank += len(batch) - len(batch := batch.filter(has_content))
        if len(batch):
            if held is not None:
                yield held
            held = batch
    if held is not None:
        yield _without_footer(held, reading)
    reading.skip(blank, "blank row")
    reading.skip(repeats, "repeated header")


def _without_footer(batch: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    for _ in range(5):
        if len(batch) < 3 or batch.width < 2:
            break
        cells, above = [(cell or "").strip() for cell in batch.row(-1)], batch.head(-1)
        if not (_is_total(cells, above) or _is_footnote(cells, above)):
            break
        reading.skipped += 1
        reading.notes.append(
            f"Skipped a line of totals or remarks below the table: {quoted([' '.join(filter(None, cells))])}."
        )
        batch = above
    return batch


def _is_footnote(cells: list[str], above: pl.DataFrame) -> bool:
    if any(cells[1:]) or not _is_words(cells[0]):
        return False
    in_figures = _is_figure((above[0, 0] or "").strip())
    return in_figures or re.match(r"(?i)```|[*#(©]|(source|note|generated|exported)s?\b", cells[0]) is not None


def _is_total(cells: list[str], above: pl.DataFrame) -> bool:
    """A customer may be called Total, so the row must also have gaps or be the sum of the others."""
    label = next((at for at, cell in enumerate(cells) if _TOTAL.fullmatch(cell)), None)
    if label is None and cells[0]:
        return False
    if label is not None and (not all(cells) or _is_figure((above[0, label] or "").strip())):
        return True
    sums = []
    for cell, column in zip(cells, above.iter_columns(), strict=True):
        if _is_figure(cell):
            both = (parse_numbers(pl.concat([column, pl.Series([cell])]), decimal) for decimal in ("point", "comma"))
            sums.append(any(n[-1] and abs(n.head(-1).sum() - n[-1]) <= 1e-3 * abs(n[-1]) for n in both))
    return any(sums) if label is not None else len(above) > 3 and bool(sums) and all(sums)
