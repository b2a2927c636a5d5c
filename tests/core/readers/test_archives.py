import gzip
import stat
import zipfile

import pytest

import parvi
from parvi.readers import zips

TABLE = "a,b\n1,2\n3,5\n"


def test_tables_in_a_zip_become_one_and_the_rest_is_skipped(make, write):
    files = {
        "data/": "",
        "data/part10.csv": "a,b\n7,8\n",
        "data/part2.csv.gz": gzip.compress(TABLE.encode()),
        "more.zip": make.zipped({"book.xlsx": make.xlsx({"S": [["a", "b"], [9, 9]]})}),
        "README": "About",
        "notes.txt": "These rows were taken from the register, in spring.\nAsk Ann for more of them.\n",
        "plot.png": b"\x89PNG\r\n",
        "load.py": "import csv",
        "__MACOSX/data/._part10.csv": b"\0\5\x16\7",
        ".DS_Store": b"\0\0\0\1Bud1",
    }
    table = parvi.read(write(make.zipped(files)))
    assert table.to_polars().rows() == [(1, 2), (3, 5), (7, 8), (9, 9)]
    assert "Skipped 4 files with no table: 'load.py', 'notes.txt', 'plot.png' and 'README'" in table.report.notes[0]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "holds no table"),
        ({"a.gif": b"GIF89a", "b.pdf": "%PDF-1.7"}, "holds no table: it has only 'a.gif' and 'b.pdf'"),
        ({"a.csv": TABLE, "b.json": '[{"a": 1'}, "^data.csv: b.json: .*cut off"),
        ({"a.txt": "1 2\n3 4\n", "b.txt": "1\n2\n"}, "no names to match"),
    ],
)
def test_bad_zips_are_refused(make, write, files, cause):
    with pytest.raises(parvi.ParviError, match=cause):
        parvi.read(write(make.zipped(files)))


def test_entries_cannot_reach_outside(make, write, tmp_path):
    outside, link = write("a,b\n666,666\n", "outside.csv"), zipfile.ZipInfo("link.csv")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = {f"../..{tmp_path}/up.csv": TABLE, f"{tmp_path}/absolute.csv": TABLE, link: str(outside)}
    table = parvi.read(write(make.zipped(files)))
    assert table.to_polars().rows() == [(1, 2), (3, 5)] * 2
    assert "link.csv" in table.report.notes[0]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data.csv", "outside.csv"]


def test_nesting_has_a_limit(make, write):
    content = make.zipped({"b.zip": make.zipped({"c.gz": gzip.compress(TABLE.encode())})})
    assert len(parvi.read(write(content))) == 2
    with pytest.raises(parvi.LimitError, match="more than 3 deep"):
        parvi.read(write(gzip.compress(content)))


@pytest.mark.parametrize("entries", [11, 200])
def test_entries_have_a_limit(make, write, monkeypatch, entries):
    monkeypatch.setattr(zips, "MAX_ENTRIES", 10)
    with pytest.raises(parvi.LimitError, match="limit of 10 entries"):
        parvi.read(write(make.zipped({f"{n}.csv": TABLE for n in range(entries)})))


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"%PDF-1.7\n1 0 obj\n", "a PDF document"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "an image"),
        (b"<!DOCTYPE html>\n<p>Sign in, please</p>", "a web page"),
        (b'<?xml version="1.0"?>\n<rss version="2.0">', "an XML document"),
        (b"\x80\x04\x95\x10\0\0", "a Python pickle"),
        ({"[Content_Types].xml": "", "word/document.xml": ""}, "a Word document"),
    ],
)
def test_what_is_no_table_is_named(make, write, content, kind):
    with pytest.raises(parvi.ParviError, match=f"This is {kind}"):
        parvi.read(write(make.zipped(content) if isinstance(content, dict) else content))
