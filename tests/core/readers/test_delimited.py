import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import parvi
from parvi.readers import delimited

ROWS = [("Åsa", 1.5, 1200), ("Béla", 2.25, 35), ("Chloé", -3.0, 7), ("Dörte", 40.125, 980), ("Émile", 5.0, 61)]
CLEAN = "name,size,count\n" + "".join(f"{name},{size},{count}\n" for name, size, count in ROWS)
HEADER, BODY = CLEAN.split("\n", 1)

SAVED = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "runs of spaces": "".join("   " + line.replace(",", "  \t ") + " \n" for line in CLEAN.splitlines()),
    "spaces after commas": CLEAN.replace(",", ", "),
    "quotes and spaces": "".join('"' + line.replace(",", '", "') + '"\n' for line in CLEAN.splitlines()),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "gzip": gzip.compress(CLEAN.encode()),
    "a line for Excel": "sep=;\n" + CLEAN.replace(",", ";"),
    "a title": "Sizes, spring\n\n" + CLEAN,
    "a padded title": "Sizes,,\n,,\n" + CLEAN,
    "export details": "Exported by:,Ann\nRows:,5\n\n" + CLEAN,
    "comments": "# made by a script\n# version 2\n" + CLEAN,
    "a code fence": f"```csv\n{CLEAN}```\n",
    "group names above": "who,measures,\n" + CLEAN,
    "units below": f"{HEADER}\n,(cm),(pcs)\n{BODY}",
    "one unit below": f"{HEADER}\n,cm,\n{BODY}",
    "padded names": f" name , size ,count \n{BODY}",
    "blank rows": CLEAN.replace("\nB", "\n\n  \n,,\nB") + ",,\n\n",
    "a blank column": CLEAN.replace("\n", ",\n"),
    "trailing commas below the header": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "totals": CLEAN + "Total,45.875,2283\n",
    "totals with no label": CLEAN + ",45.875,2283\n",
    "a footnote": CLEAN + "\nSource: the register\n",
    "two files joined": CLEAN.replace("\nC", f"\n{HEADER}\nC"),
    "thousands marks": CLEAN.replace("1200", '"1,200"'),
    "currency and percent": CLEAN.replace("2.25", "$2.25").replace("-3.0", "($3.00)").replace(",35", ",35 %"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(write, how):
    frame = parvi.read(write(SAVED[how])).to_polars()
    assert frame.columns == ["name", "size", "count"]
    assert frame.rows() == ROWS


@pytest.mark.parametrize(
    ("encoding", "towns"),
    [
        ("cp1252", ["Jyväskylä", "Hämeenlinna", "Mäntsälä", "Närpiö"]),
        ("cp1252", ["Besançon", "Orléans", "Nîmes", "Sète"]),
        ("cp1250", ["Łódź", "Gdańsk", "Częstochowa", "Białystok"]),
        ("cp1251", ["Москва", "Новосибирск", "Казань", "Самара"]),
    ],
)
def test_windows_code_pages_are_read_and_named(write, encoding, towns):
    table = parvi.read(write(("town,n\n" + "".join(f"{town},{len(town)}\n" for town in towns)).encode(encoding)))
    assert table.to_polars()["town"].to_list() == towns
    assert "Took the text for" in table.report.notes[0]


def test_the_report_counts_what_was_skipped(write):
    report = parvi.read(write("Title\n" + CLEAN + ",,\nTotal,45.875,2283\n")).report
    assert (report.read, report.kept, report.skipped) == (7, 5, 2)
    assert all(any(word in note for note in report.notes) for word in ("above the table", "blank row", "Total"))


@pytest.mark.parametrize(
    ("text", "names", "first"),
    [
        ("1 2\n3 4\n5 6\n", ["column_1", "column_2"], (1, 2)),
        ("1,5;2,5\n3,5;4,5\n", ["column_1", "column_2"], (1.5, 2.5)),
        ("62,5 29,7\n62,6 29,8\n", ["column_1", "column_2"], (62.5, 29.7)),
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n", ["column_1", "column_2", "column_3"], (5.1, 3.5, "setosa")),
        ("7\n", ["column_1"], (7,)),
        ("price\n1,5\n2,25\n3\n", ["price"], (1.5,)),
        ("full name\nAnn Lee\nBo Ek\n", ["full name"], ("Ann Lee",)),
        ("# x y\n1.0 2.0\n3.0 4.5\n", ["x", "y"], (1, 2)),
        ('"a" "b"\n"r1" 1 2\n"r2" 3 4\n', ["column_1", "a", "b"], ("r1", 1, 2)),
        ("country,2019,2020\nFI,5.5,6\nSE,7,8\n", ["country", "2019", "2020"], ("FI", 5.5, 6)),
        (",0,1\n0,0.5,7\n1,0.25,9\n", ["column_1", "0", "1"], (0, 0.5, 7)),
        ("a,a,*,^b$\n1,2,3,4\n5,6,7,8\n", ["a", "a_2", "(*)", "(^b$)"], (1, 2, 3, 4)),
        ('part,n\n5" disk,1\nbolt,2\nnut,3\n', ["part", "n"], ('5" disk', 1)),
        ("a,b,c\n1,2\n4,5,6\n7,8,9\n", ["a", "b", "c"], (1, 2, None)),
    ],
)
def test_headers_and_separators(write, text, names, first):
    frame = parvi.read(write(text)).to_polars()
    assert (frame.columns, frame.row(0)) == (names, first)


def test_a_customer_called_total_is_kept(write):
    assert len(parvi.read(write("firm,sales\nShell,50\nBP,70\nEni,20\nTotal,60\n"))) == 4


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b",,\n,,\n", "empty"),
        (b"a,b\n", "no rows"),
        (bytes(range(256)) * 8, "binary"),
        (gzip.compress(CLEAN.encode() * 50)[:-20], "cut off"),
        (b"a,b,c\n1,2,3\n4,5,6\n7,8,9\n1,2", "cut off: line 5"),
        (b"a,b\n1,2\n3,4,5\n6,7\n8,9\n", "Line 3 has 3 cells"),
        (b'a,b\n1,x\n2,y\n3,"z\n4,w\n', "Line 4 opens a quote"),
        (b"1 2 3\n4 5 6\n7 8\n1 2 3\n", "Line 3 has 2 cells"),
    ],
)
def test_bad_files_are_refused_by_name_and_cause(write, content, cause):
    with pytest.raises(parvi.ParviError, match=f"^data.csv: .*{cause}"):
        parvi.read(write(content))


def test_a_bomb_is_refused(write):
    with pytest.raises(parvi.LimitError, match="unpacks to more"):
        parvi.read(write(gzip.compress(gzip.compress(b"0" * 2**22) * 80), "bomb.gz"))


def test_the_first_accent_may_come_late(write):
    frame = parvi.read(write("town,n\n" + "Oulu,1\n" * 400_000 + "Jyväskylä,2\n")).to_polars()
    assert frame.row(-1) == ("Jyväskylä", 2)


@pytest.mark.parametrize(
    ("early", "late", "first", "last"),
    [
        ("7", "0.5", 7, 0.5),
        ("420", "00420", "420", "00420"),
        ("", "word", None, "word"),
        ("1.234", "1.234,5", 1234, 1234.5),
    ],
)
def test_a_late_cell_can_change_a_column(write, monkeypatch, early, late, first, last):
    monkeypatch.setattr(delimited, "BATCH_BYTES", 20_000)
    values = parvi.read(write("n;v\n" + f"1;{early}\n" * 40_000 + f"2;{late}\n")).to_polars()["v"]
    assert (len(values), values[0], values[-1]) == (40_001, first, last)


def test_quoted_line_breaks_survive_the_ends_of_batches(write, monkeypatch):
    monkeypatch.setattr(delimited, "BATCH_BYTES", 997)
    frame = parvi.read(write("n,note\n" + "".join(f'{n},"one\ntwo, three"\n' for n in range(9000)))).to_polars()
    assert frame["n"].to_list() == list(range(9000))
    assert frame["note"].unique().to_list() == ["one\ntwo, three"]


@given(
    st.lists(
        st.tuples(
            st.floats(-1e12, 1e12), st.text('ab ,;"\n', max_size=8).map(lambda text: f"x{text}y"), st.integers(-99, 99)
        ),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from(",;\t"),
)
def test_whatever_the_csv_module_writes_comes_back(tmp_path_factory, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([("a", "b", "c"), *rows])
    path = tmp_path_factory.mktemp("csv") / "data.csv"
    path.write_text(text.getvalue())
    assert parvi.read(path).to_polars().rows() == rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_line_ends_and_letters_survive_the_ends_of_batches(write, monkeypatch, encoding, end):
    monkeypatch.setattr(delimited, "BATCH_BYTES", 9973)
    rows = [(n, f"Äö€\n{n}") for n in range(12_000)]
    text = "n,note\n" + "".join(f'{n},"{note}"\n' for n, note in rows)
    assert parvi.read(write(text.replace("\n", end).encode(encoding))).to_polars().rows() == rows


def test_late_bytes_of_another_encoding_are_refused(write):
    with pytest.raises(parvi.ParviError, match="not all in utf-8"):
        parvi.read(write(("town,n\n" + "Jyväskylä,1\n" * 50_000).encode() + "Närpiö,2\n".encode("cp1252")))


def test_a_thousand_columns(write):
    text = "".join(",".join(f"{row}.{at}5" for at in range(1000)) + "\n" for row in range(4))
    assert parvi.read(write(text)).to_polars().row(3) == tuple(float(f"3.{at}5") for at in range(1000))
    with pytest.raises(parvi.LimitError, match="10,001 columns"):
        parvi.read(write(("1," * 10_000 + "1\n") * 3))


@pytest.mark.parametrize("extra", [5, 2**17])
def test_an_endless_line_is_refused(write, extra):
    with pytest.raises(parvi.ParviError, match="limit"):
        parvi.read(write("a,b\n" + "x" * (2**24 + extra)))
