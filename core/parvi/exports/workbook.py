"""An Excel workbook: a sheet of rows and a sheet of clusters."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import polars as pl

from parvi.answers.assignment import Assignment
from parvi.errors import ParviError
from parvi.exports.rows import cluster_table, own_rows
from parvi.table import unread

_MOST_ROWS = 1_048_575
_MOST_CHARACTERS = 32_767


def write_xlsx(rows: Assignment, path: Path) -> None:
    from xlsxwriter import Workbook

    if (size := len(rows.selection.offsets(rows.subject.table))) > _MOST_ROWS:
        raise ParviError(f"format: a sheet holds {_MOST_ROWS:,} rows, not {size:,}. Export CSV or Parquet.")
    table = rows.subject.table
    schema = table.frame.collect_schema()
    mixed = {column.name for column in table.columns if column.type == "number" and unread(column.name) in schema}
    options = {"constant_memory": True, "tmpdir": path.parent, "remove_timezone": True, "use_zip64": True}
    with path.open("wb") as file, Workbook(file, options) as book:
        _write_sheet(book, "Rows", own_rows(rows, as_text=False).collect_batches(), mixed)
        _write_sheet(book, "Clusters", [cluster_table(rows.result)], set())


def _write_sheet(book: Any, title: str, batches: Iterable[pl.DataFrame], mixed: set[str]) -> None:
    sheet, row = book.add_worksheet(title), 0
    for batch in batches:
        if row == 0:
            _write_header(book, sheet, batch)
        writers = [_writer(book, sheet, dtype, name in mixed) for name, dtype in batch.schema.items()]
        for cells in batch.iter_rows():
            row += 1
            for column, cell in enumerate(cells):
                if cell is not None:
                    writers[column](row, column, cell)
    sheet.autofilter(0, 0, row, len(writers) - 1)


def _write_header(book: Any, sheet: Any, batch: pl.DataFrame) -> None:
    bold = book.add_format({"bold": True, "bottom": 1})
    sheet.freeze_panes(1, 0)
    for column, cells in enumerate(batch.head(200).iter_columns()):
        longest = max([len(cells.name) + 3, *cells.drop_nulls().cast(pl.String).str.len_chars()])
        sheet.set_column(column, column, min(longest + 1, 50 if cells.dtype == pl.String else 22))
        _write_text(sheet, 0, column, cells.name, bold)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    """Each cell is written by its type, so text never becomes a formula."""
    if len(text) > _MOST_CHARACTERS:
        raise ParviError(f"format: row {row:,} has more text than a cell holds. Export CSV or Parquet.")
    # XlsxWriter takes text between these tags for XML of its own, and would not escape it.
    sheet.write_string(row, column, text + " " if text.startswith("<r>") and text.endswith("</r>") else text, style)


def _writer(book: Any, sheet: Any, dtype: pl.DataType, is_mixed: bool) -> Callable[[int, int, Any], object]:
    def text_or_number(row: int, column: int, cell: str) -> None:
        try:
            sheet.write_number(row, column, float(cell))
        except (ValueError, TypeError):
            _write_text(sheet, row, column, cell)

    if dtype.is_temporal():
        style = book.add_format({"num_format": "yyyy-mm-dd" if dtype == pl.Date else "yyyy-mm-dd hh:mm:ss"})
        # Excel's calendar starts in 1900.
        return lambda row, column, cell: (
            sheet.write_datetime(row, column, cell, style)
            if cell.year > 1900
            else _write_text(sheet, row, column, cell.isoformat())
        )
    if dtype == pl.String:
        return text_or_number if is_mixed else lambda row, column, cell: _write_text(sheet, row, column, cell)
    write: Callable[[int, int, Any], object] = sheet.write_boolean if dtype == pl.Boolean else sheet.write_number
    return write
