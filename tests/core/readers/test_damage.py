"""A damaged file gives a ParviError or, where the format cannot tell, a table. Nothing else may happen."""

import os
import random

import polars as pl
import pytest

import parvi

ROUNDS = int(os.environ.get("PARVI_TEST_MUTATIONS", "25"))
FRAME = pl.DataFrame(
    {"name": [f"Åsa {n}" for n in range(12)], "size": [n * 7 % 5 / 4 for n in range(12)], "day": ["2024-05-01"] * 12}
)
POINTS = [f"POINT ({n + 1} 60)" for n in range(12)]
UEF = {
    "ts": b"VQ TRAINING SET 2.0\n2\n1\n12\n12\n1\n0\n255\n0\n---\n"
    + b"".join(bytes([0, n, 7, 0, 0, 0, 1]) for n in range(12)),
    "pa": b"VQ PARTITIONING 2.0\n2\n12\n---\n" + b"1\n2\n" * 6,
}
LINE_BY_LINE = ["csv", "jsonl", "arff"]
"""Cut at the end of a line, these are whole files."""
CHECKSUMMED = ["gzip", "zip", "xlsx", "ods", "shapefile"]
SIZED = ["xls", "parquet", "json", "npy", "geojson", "gpkg", "shp", "dbf", "shx", *UEF]


@pytest.fixture
def sample(make, kind):
    """A file's bytes, and what makes an upload of them."""
    if kind in ("shp", "dbf", "shx"):
        parts = make.layers(".shp", {"map": (FRAME, POINTS)})
        return parts[f"map.{kind}"], lambda content: make.zipped(parts | {f"map.{kind}": content})
    return UEF.get(kind) or (make.maps[kind](FRAME, POINTS) if kind in make.maps else make.tables[kind](FRAME)), bytes


def rows_or_none(path):
    try:
        table = parvi.read(path)
    except parvi.ParviError:
        return None
    return table.records(range(len(table)))[0]


@pytest.mark.parametrize("kind", LINE_BY_LINE + CHECKSUMMED + SIZED)
def test_a_file_cut_short_never_gives_part_of_its_rows(write, sample, kind):
    content, upload = sample
    whole = rows_or_none(write(upload(content)))
    assert len(whole) == 12
    for size in random.Random(0).choices(range(1, len(content)), k=ROUNDS):
        rows = rows_or_none(write(upload(content[:size])))
        assert kind in LINE_BY_LINE or rows in (None, whole), size


@pytest.mark.parametrize("kind", LINE_BY_LINE + CHECKSUMMED + SIZED)
def test_changed_bytes_give_an_error_or_a_table(write, sample, kind):
    content, upload = sample
    whole, chance = rows_or_none(write(upload(content))), random.Random(0)
    for attempt in range(ROUNDS):
        changed = bytearray(content)
        for _ in range(chance.choice([1, 1, 4])):
            changed[chance.randrange(len(changed))] = chance.choice([0, 255, 127, chance.randrange(256)])
        rows = rows_or_none(write(upload(changed)))
        assert kind not in CHECKSUMMED or rows in (None, whole), attempt
