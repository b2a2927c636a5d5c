"""Workbooks: XLSX, XLSB, XLS and ODS."""

from functools import lru_cache
from typing import TYPE_CHECKING

import polars as pl

from parvi.errors import ParviError
from parvi.limits import check_size, unpacked_limit
from parvi.readers.base import Batches, Reader, Reading, Source, damaged
from parvi.readers.foreign import OLE, has_stream
from parvi.readers.grid import HEAD_ROWS, find_frame, table_rows
from parvi.readers.isolation import isolated
from parvi.readers.numbers import FRACTION, plain_numbers
from parvi.readers.sheets import choose_sheet
from parvi.readers.zips import check_unpacked, entry_names, is_zip, open_zip

if TYPE_CHECKING:
    from fastexcel import ExcelReader

_DAY_ZERO = "1899-12-31 "
"""The date that a time of day comes with."""


def claims(source: Source) -> bool:
    if source.head(8) == OLE:
        return source.suffix == ".xls" or has_stream(source, "Workbook") or has_stream(source, "Book")
    names = entry_names(source)
    if "mimetype" in names:
        with open_zip(source) as archive, archive.open("mimetype") as kind:
            return b"spreadsheet" in kind.read(100)
    return any(name.lower().startswith("xl/") for name in names)


def read(source: Source, reading: Reading) -> Batches:
    import fastexcel

    if is_zip(source):
        _verify(source)
    # From bytes the format is told by content, and from a path by its suffix.
    book = fastexcel.read_excel(source.path.read_bytes())

    @lru_cache(maxsize=2)
    def load(name: str) -> tuple[pl.DataFrame, bool]:
        sheet = book.load_sheet(name, header_row=None, dtypes="string")
        check_size(sheet.width, sheet.height)
        return sheet.to_polars(), sheet.visible == "visible"

    def weigh(name: str) -> tuple[bool, int]:
        cells, is_visible = load(name)
        filled = sum(column.count() for column in cells)
        return filled > 0 and is_visible, filled

    name = choose_sheet(book.sheet_names, weigh, reading, "sheet")
    texts, numbers = load(name)[0], book.load_sheet(name, header_row=None, dtypes="float").to_polars()
    grid = pl.DataFrame([_exact(*pair) for pair in zip(texts, numbers, strict=True)])
    # A run of blank rows counts as one, so that the table is found however far below its title it lies.
    is_filled = grid.select(pl.any_horizontal(pl.lit(False), pl.all().is_not_null())).to_series()
    shown = (is_filled | is_filled.shift(fill_value=False)).arg_true().head(HEAD_ROWS).to_list()
    head = [[cell or "" for cell in grid.row(at)] for at in shown]
    if not any(cell.strip() for row in head for cell in row):
        raise ParviError(f"The sheet '{name}' is empty.")
    frame = find_frame(head, reading)
    body = pl.DataFrame(dict(zip(frame.names, grid.slice([*shown, len(grid)][frame.first_row]), strict=True)))
    typed_in = _columns_of_text(book, name, body)
    for rows in table_rows([body], frame, reading):
        rows = pl.DataFrame([cells if cells.name in typed_in else _typed(cells) for cells in rows])
        yield from (rows[span] for span in reading.spans(*rows.shape))


def _verify(source: Source) -> None:
    """The decoder neither limits what it unpacks nor reads far enough to compare checksums."""
    with open_zip(source) as archive:
        check_unpacked(sum(entry.file_size for entry in archive.infolist()), unpacked_limit(source.size))
        if (name := archive.testzip()) is not None:
            raise damaged("workbook", f"{name} fails its checksum")


def _exact(texts: pl.Series, numbers: pl.Series) -> pl.Series:
    """As text, fastexcel rounds a number to nine decimals. As a number, it takes 00420 for 420."""
    is_rounded = (texts.cast(pl.Float64, strict=False) != numbers).fill_null(False) & numbers.is_finite()
    return numbers.cast(pl.String).zip_with(is_rounded, texts).alias(texts.name) if is_rounded.any() else texts


def _columns_of_text(book: "ExcelReader", sheet: str, body: pl.DataFrame) -> set[str]:
    """The columns in which 1.234 is text, and so may have a mark for thousands."""
    doubtful = {
        at: cells.name
        for at, cells in enumerate(body)
        if cells.str.contains(r"^-?[1-9]\d{0,2}\.\d{3}$").any() and not cells.str.contains(FRACTION).any()
    }
    if not doubtful:
        return set()
    # A number can be read as a truth, and text cannot.
    truths = book.load_sheet(sheet, header_row=None, dtypes="boolean").to_polars().tail(len(body))
    return {name for at, name in doubtful.items() if not truths.to_series(at).count()}


def _typed(cells: pl.Series) -> pl.Series:
    """Cells that the workbook held as numbers must not depend on how its text writes a decimal mark."""
    if (numbers := plain_numbers(cells)) is not None:
        return numbers
    if cells.str.starts_with(_DAY_ZERO).any():
        # A duration of a day or more runs on into 1900.
        for day in range(1, 32) if cells.str.starts_with("1900-01-").any() else ():
            hours = {f"1900-01-{day:02} {hour:02}:": f"{24 * day + hour}:" for hour in range(24)}
            cells = cells.str.replace_many(hours)
        return cells.str.strip_prefix(_DAY_ZERO)
    has_clock = cells.str.contains(r"^\d{4}-\d\d-\d\d \d") & ~cells.str.ends_with(" 00:00:00")
    return cells if has_clock.any() else cells.str.replace(r"^(\d{4}-\d\d-\d\d) 00:00:00$", "$1")


_ADVICE = "Clear any stray cells far from the table, or save the sheet as CSV."
WORKBOOK = Reader("XLSX, XLS or ODS", claims, isolated(read, _ADVICE))
