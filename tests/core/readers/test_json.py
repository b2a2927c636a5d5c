import json

import pytest

import parvi
from parvi.readers import base

ROWS = [{"name": "Åsa", "size": 1.5}, {"name": "Bo", "size": None}, {"name": "Cy", "size": 3}]
ARRAYS = [list(row.values()) for row in ROWS]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)

SHAPES = {
    "records": ROWS,
    "nested": {"meta": {"page": 1}, "errors": [], "tags": ["a"], "result": {"count": 3, "people": ROWS}},
    "lists of columns": {key: [row[key] for row in ROWS] for key in ROWS[0]},
    "columns": {key: {str(at): row[key] for at, row in enumerate(ROWS)} for key in ROWS[0]},
    "index": {str(at): row for at, row in enumerate(ROWS)},
    "split": {"columns": ["name", "size"], "index": [0, 1, 2], "data": ARRAYS},
    "table": {"schema": {"fields": [{"name": "name", "type": "string"}], "primaryKey": []}, "data": ROWS},
    "arrays below names": [["name", "size"], *ARRAYS],
}
TEXTS = {name: json.dumps(shape) for name, shape in SHAPES.items()} | {
    "indented": json.dumps(ROWS, indent=2),
    "UTF-16": json.dumps(ROWS, ensure_ascii=False).encode("utf-16"),
    "a byte order mark": json.dumps(ROWS).encode("utf-8-sig"),
    "a code fence": f"```json\n{json.dumps(ROWS, indent=1)}\n```\n",
    "a comment above lines": "// export\n" + LINES,
    "lines": LINES,
    "spaced lines": "\n" + LINES.replace("\n", "\r\n\r\n"),
}


@pytest.mark.parametrize("shape", TEXTS)
def test_shapes(write, shape):
    assert parvi.read(write(TEXTS[shape], "upload")).to_polars().to_dicts() == ROWS


@pytest.mark.parametrize(
    ("value", "first"),
    [
        ([[1, 2.5], [3, 4]], {"column_1": 1, "column_2": 2.5}),
        ([1.5, 2], {"column_1": 1.5}),
        ({"a": 1, "b": "x"}, {"a": 1, "b": "x"}),
        ([{"a": {"b": {"c": 1}}, "tags": ["x"]}, {"d": True}], {"a.b.c": 1, "tags": '["x"]', "d": None}),
        ([{"id": 123456789012345678}, {"id": 10**30}], {"id": "123456789012345678"}),
        ([{"a": 1}, {"a": "N/A"}, {"a": "2.5"}], {"a": 1}),
        ([{"a": "cut \ud83d"}], {"a": "cut ?"}),
        ({"fi": {"town": "Oulu", "n": 1}, "se": {"town": "Umeå", "n": 2}}, {"index": "fi", "town": "Oulu", "n": 1}),
    ],
)
def test_values(write, value, first):
    assert parvi.read(write(json.dumps(value))).to_polars().row(0, named=True) == first


def test_a_geometry_within_a_record_has_its_longitude_first(write):
    rows = [{"n": n, "at": {"type": "Point", "coordinates": [24.5, 60.25]}} for n in (3, 1)]
    assert parvi.read(write(json.dumps(rows))).to_polars().select("latitude", "longitude").row(0) == (60.25, 24.5)


def test_keys_and_types_may_change_late(write, monkeypatch):
    monkeypatch.setattr(base, "BATCH_CELLS", 1)
    text = '{"a": 1, "b": null}\n' * 2500 + '{"a": 0.5, "b": "x", "c": true}\n'
    frame = parvi.read(write(text)).to_polars()
    assert (len(frame), frame.row(0), frame.row(-1)) == (2501, (1, None, None), (0.5, "x", True))


def test_a_header_in_brackets_is_not_json(write):
    assert parvi.read(write("[a],[b]\n1,2\n")).to_polars().columns == ["[a]", "[b]"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINES[:-5], "damaged at line 3"),
        ("[]", "no rows"),
        ('{"data": []}', "no rows"),
        ('{"a": [1, 2], "b": [1]}', "'a' has 2 values, but 'b' has 1"),
    ],
)
def test_bad_json_is_refused(write, text, cause):
    with pytest.raises(parvi.ParviError, match=cause):
        parvi.read(write(text))


@pytest.mark.parametrize(
    "text",
    ["[" * 100_000, "[" + '{"a":' * 70 + "1" + "}" * 70 + "]", json.dumps([{f"k{n}": 1 for n in range(10_001)}])],
    ids=["arrays", "objects", "columns"],
)
def test_limits(write, text):
    with pytest.raises(parvi.LimitError):
        parvi.read(write(text))
