import io
import zipfile
from datetime import date, datetime, time

import pytest

import parvi
from parvi.readers.base import ReadOptions, Source
from parvi.readers.files import read_file
from parvi.run import Run

HEADER = ["name", "size", "day"]
ROWS = [("Åsa", 1.5, date(2024, 4, 30)), ("Béla", 2.25, date(2024, 5, 1)), ("Chloé", 3, date(2024, 5, 2))]


def edited(make, book, name, old, new):
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        files = {each: archive.read(each) for each in archive.namelist()}
    assert old in files[name]
    return make.zipped(files | {name: files[name].replace(old, new)})


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_the_main_table_is_found_below_its_title_and_another_can_be_chosen(make, write, kind):
    laid_out = [["Sizes, spring"], [None], *([None, *row] for row in [HEADER, *ROWS, ["Total", 6.75, None]])]
    path = write(getattr(make, kind)({"Cover": [["by", "year"], ["Ann", 2024]], "Sizes": laid_out}), "book")
    table = parvi.read(path)
    assert (table.to_polars().columns, table.to_polars().rows()) == (HEADER, ROWS)
    assert "sheet 'Sizes'" in table.report.notes[0]
    assert "'Cover'" in table.report.notes[0]
    assert parvi.read(path, sheet="Cover").to_polars().rows() == [("Ann", 2024)]
    with pytest.raises(parvi.ParviError, match=r"no sheet 'Other'.*'Cover' and 'Sizes'"):
        parvi.read(path, sheet="Other")


def test_a_hidden_sheet_is_passed_over(make, write):
    book = make.xlsx({"Sizes": [HEADER, *ROWS], "Lookup": [[n, n] for n in range(99)]}, hidden=["Lookup"])
    assert parvi.read(write(book)).to_polars().rows() == ROWS


@pytest.mark.parametrize("declared", [b"A1:A1", b"A1:XFD1048576"])
def test_the_declared_size_is_not_believed(make, write, declared):
    book = edited(make, make.xlsx({"S": [HEADER, *ROWS]}), "xl/worksheets/sheet1.xml", b"A1:C4", declared)
    assert parvi.read(write(book)).to_polars().rows() == ROWS


def test_errors_times_and_truths(make, write):
    rows = [
        ["ratio", "seen", "Date", "Time", "ok"],
        [0.5, datetime(2024, 5, 1), date(2024, 5, 1), time(8, 46, 10), True],
        ["#DIV/0!", datetime(2024, 5, 1, 7, 5), date(2024, 5, 2), time(23), False],
    ]
    frame = parvi.read(write(make.xlsx({"S": rows}))).to_polars()
    assert frame.row(1) == (
        None,
        datetime(2024, 5, 1, 7, 5),
        date(2024, 5, 2),
        "23:00:00",
        False,
        datetime(2024, 5, 2, 23),
    )


def test_numbers_do_not_follow_the_decimal_mark_of_text(make, write):
    book = make.xlsx({"S": [["typed", "grouped", "held"], ["1,5", "1.234", 1.234], ["2,25", "2.345", 2.345]]})
    assert parvi.read(write(book)).to_polars().rows() == [(1.5, 1234, 1.234), (2.25, 2345, 2.345)]


def test_a_cell_in_the_far_corner_is_refused(make, write):
    book = make.xlsx({"S": {0: HEADER, 1: ROWS[0], 1_048_575: [None] * 16_383 + [1]}})
    with pytest.raises(parvi.LimitError, match="stray cells"):
        parvi.read(write(book))


def test_a_bomb_in_a_workbook_is_refused(make, write):
    book = bytearray(make.xlsx({"S": [HEADER, *ROWS]}))
    at = book.rindex(b"PK\x01\x02")
    book[at + 24 : at + 28] = (2**31).to_bytes(4, "little")
    with pytest.raises(parvi.LimitError, match="unpacks to more"):
        parvi.read(write(bytes(book)))


def test_an_external_entity_is_not_fetched(make, write):
    outside = write("from outside", "outside.txt")
    book = edited(make, make.xlsx({"S": [HEADER, *ROWS]}), "xl/sharedStrings.xml", "Åsa".encode(), b"&it;")
    declaration = f'<!DOCTYPE sst [<!ENTITY it SYSTEM "{outside.as_uri()}">]><sst'.encode()
    with pytest.raises(parvi.ParviError, match="damaged") as refusal:
        parvi.read(write(edited(make, book, "xl/sharedStrings.xml", b"<sst", declaration)))
    assert "from outside" not in str(refusal.value)


def test_a_table_far_below_its_title(make, write):
    book = make.xlsx({"S": {0: ["Sizes"], **dict(enumerate([HEADER, *ROWS], 300))}})
    assert parvi.read(write(book)).to_polars().rows() == ROWS


def test_the_facts_list_the_sheets(make, write):
    source = Source(write(make.xlsx({"Blank": [], "Sizes": [HEADER, *ROWS]})), "book")
    (piece,) = read_file(source, ReadOptions(), [], lambda: lambda _, rows: rows.lazy(), Run())
    assert (piece.facts.sheets, piece.facts.sheet) == (["Blank", "Sizes"], "Sizes")
