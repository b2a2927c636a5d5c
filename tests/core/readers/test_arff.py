from datetime import datetime

import pytest

import parvi

HEADER = """% A remark
@RELATION 'a test'

@attribute 'full name' string
@attribute size REAL
@attribute class{2, 1, 'a, b'}
@data
"""


def test_quotes_gaps_and_remarks(write):
    table = parvi.read(write(HEADER + "'O\\'Hara, Ann', 1.234, 1 % first\n% none\n\"5%\",?,'a, b'\n'?x'\t3\t2\n"))
    assert table.to_polars().rows() == [("O'Hara, Ann", 1.234, "1"), ("5%", None, "a, b"), ("?x", 3, "2")]
    assert (table.columns[2].type, table.columns[2].name) == ("category", "class")


def test_sparse_rows_leave_out_zeros_and_first_levels(write):
    rows = parvi.read(write(HEADER + "{0 Ann, 2 'a, b'}\n{1 2.5}\n{}\n{1 ?}\n")).to_polars().rows()
    assert rows == [("Ann", 0, "a, b"), (None, 2.5, "2"), (None, 0, "2"), (None, None, "2")]


def test_rows_can_have_weights(write):
    table = parvi.read(write(HEADER + "a,1,1,{5}\nb,2,2\n{1 3}, {0.5}\n"))
    assert (table.to_polars()["weight"].to_list(), table.columns[3].role) == ([5, 1, 0.5], "weight")


def test_dates(write):
    text = '@relation r\n@attribute seen date "yyyy-MM-dd HH:mm:ss"\n@data\n"2024-05-01 12:00:00"\n'
    assert parvi.read(write(text)).to_polars().item() == datetime(2024, 5, 1, 12)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("a,1,1\nb,2", "Line 9 has 2 values"),
        ("'a,1,1", "not closed"),
        ("{1 2", "no sparse row"),
        ("{7 2}", "no sparse"),
    ],
)
def test_bad_rows_are_refused(write, data, cause):
    with pytest.raises(parvi.ParviError, match=cause):
        parvi.read(write(HEADER + data))
