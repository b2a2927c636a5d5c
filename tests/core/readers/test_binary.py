"""Parquet, NPY and the UEF formats."""

import io
from base64 import b64decode, b64encode
from datetime import date, datetime
from decimal import Decimal

import numpy as np
import polars as pl
import pytest

import parvi


@pytest.mark.parametrize("unit", ["ms", "us", "ns"])
@pytest.mark.parametrize(("zone", "ending"), [(None, ""), ("UTC", "Z"), ("Asia/Kolkata", "+05:30")])
def test_parquet_times_keep_their_unit_and_zone(make, write, unit, zone, ending):
    times = pl.Series([datetime(2024, 7, 1, 12)]).cast(pl.Datetime(unit)).dt.replace_time_zone(zone)
    table = parvi.read(write(make.parquet(pl.DataFrame({"at": times}))))
    assert table.records([0])[0] == [{"at": "2024-07-01T12:00:00" + ending}]


def test_a_parquet_zone_can_be_an_offset(make, write):
    times = pl.Series([datetime(2024, 7, 1, 12)]).dt.replace_time_zone("UTC").dt.convert_time_zone("Israel")
    content = make.parquet(pl.DataFrame({"at": times}))
    # Polars writes only named zones, so one is overwritten with an offset of the same length.
    schema = pl.read_parquet_metadata(io.BytesIO(content))["ARROW:schema"].encode()
    content = content.replace(schema, b64encode(b64decode(schema).replace(b"Israel", b"-03:30")))
    assert parvi.read(write(content)).records([0])[0] == [{"at": "2024-07-01T08:30:00-03:30"}]


def test_parquet_types(make, write):
    frame = pl.DataFrame(
        {
            "price": [Decimal("1.50")],
            "card": [Decimal(123456789012345678)],
            "kind": pl.Series(["a"], dtype=pl.Categorical),
            "home": [{"town": "Oulu", "since": date(2024, 5, 1)}],
            "v": pl.Series([[1, 2, 3]], dtype=pl.Array(pl.Int8, 3)),
            "e": [[0.5, 1.5, 2.5]],
            "until": pl.Series([2**63 - 1]).cast(pl.Datetime("us")),
        }
    )
    assert parvi.read(write(make.parquet(frame), "[a]*.parquet")).records([0])[0] == [
        {"price": 1.5, "card": "123456789012345678", "kind": "a", "home.town": "Oulu", "home.since": "2024-05-01"}
        | {"v_1": 1, "v_2": 2, "v_3": 3, "e_1": 0.5, "e_2": 1.5, "e_3": 2.5, "until": None}
    ]


def test_a_long_parquet_file_comes_in_batches(make, write):
    heard = []
    path = write(make.parquet(pl.DataFrame({"n": np.arange(600_000)}), row_group_size=100_000))
    table = parvi.read(path, progress=lambda done, stage: heard.append(done))
    assert np.array_equal(table.to_polars()["n"], np.arange(600_000))
    assert len(heard) > 2


def test_a_parquet_file_that_promises_terabytes_is_refused(make, write):
    content = make.parquet(pl.DataFrame({"n": range(77)}))
    size = int.from_bytes(content[-8:-4], "little")
    footer = content[-8 - size : -8].replace(b"\x16\x9a\x01", b"\x16\x80\x80\x80\x80\x80\x40")
    with pytest.raises(parvi.ParviError, match=r"limit|damaged"):
        parvi.read(write(content[: -8 - size] + footer + len(footer).to_bytes(4, "little") + b"PAR1"))


@pytest.mark.parametrize(
    "array",
    [
        np.array([[1, 2], [3, 5]], dtype=">f4"),
        np.asfortranarray(np.array([[1, 2], [3, 5]], dtype=">i2")),
        np.array([[[1], [2]], [[3], [5]]], dtype="f2"),
        np.array([["1", "2"], ["3", "5"]]),
    ],
)
def test_a_matrix_keeps_plain_names(make, write, array):
    frame = parvi.read(write(make.npy(array))).to_polars()
    assert (frame.columns, frame.rows()) == (["column_1", "column_2"], [(1, 2), (3, 5)])


def test_a_pickle_is_never_loaded(make, write):
    with pytest.raises(parvi.ParviError, match="Python objects"):
        parvi.read(write(make.npy(np.array([{}, []], dtype=object), allow_pickle=True)))


@pytest.mark.parametrize("shape", [(10**12, 2), (2, 10**12)])
def test_an_array_that_promises_terabytes_is_refused(write, shape):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f8", "fortran_order": False, "shape": shape})
    with pytest.raises(parvi.LimitError):
        parvi.read(write(header.getvalue() + bytes(64)))


def training_set(vectors, size, title="VQ TRAINING SET 2.0", generator="Test\n"):
    header = f"{title}\n2\n1\n{len(vectors)}\n0\n{size}\n0\n0\n0\n{generator}-----\n".encode()
    return header + b"".join(
        name + b"\0" + b"".join(value.to_bytes(size, signed=size == 4) for value in values) + frequency.to_bytes(4)
        for name, values, frequency in vectors
    )


@pytest.mark.parametrize(("size", "value"), [(1, 255), (2, 65535), (3, 0x0A2D0A), (4, -7)])
def test_a_training_set(write, size, value):
    frame = parvi.read(write(training_set([(b"", (value, 0), 1), (b"", (10, 45), 1)], size))).to_polars()
    assert (frame.columns, frame.rows()) == (["column_1", "column_2"], [(value, 0), (10, 45)])


def test_a_codebook_is_weighted_by_its_frequencies(write):
    table = parvi.read(write(training_set([(b"a", (1, 2), 5), (b"", (3, 4), 9)], 2, "VQ CODEBOOK 2.0", "")))
    assert table.to_polars().rows() == [(1, 2, 5, "a"), (3, 4, 9, None)]
    assert [column.role for column in table.columns] == ["feature", "feature", "weight", "id"]


def test_an_early_training_set(write):
    content = b"VQ TRAINING SET 1.0\n2\n1\n2\n0\n0\n0\n0\n255\n---\n\x01\x02\x01\x00\x03\x04\x00\x01"
    assert parvi.read(write(content)).to_polars().rows() == [(1, 2, 1), (3, 4, 256)]


def test_a_partition(write):
    text = "VQ PARTITIONING 2.0\r\n2\r\n3\r\nTest\r\n----\r\n1\r\n2 remark\r\n2\r\n"
    table = parvi.read(write(text))
    assert (table.to_polars()["cluster"].to_list(), table.columns[0].role) == ([1, 2, 2], "label")
    with pytest.raises(parvi.ParviError, match="has 2 labels, and its header gives 3"):
        parvi.read(write(text[:-3]))
