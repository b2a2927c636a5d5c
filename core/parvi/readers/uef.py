"""The training sets, codebooks and partitions of the University of Eastern Finland's clustering programs."""

import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

from parvi.limits import check_size
from parvi.readers.base import Batches, Reader, Reading, Source, damaged
from parvi.table import unnamed

_KINDS = (b"VQ TRAINING SET", b"VQ CODEBOOK", b"VQ PARTITIONING")
_TITLE = re.compile(rb"(?:%b)(?: +(\d)\S*)?[ \t]*(?:\r\n?|\n)" % b"|".join(_KINDS))
_RULE = re.compile(rb"[\r\n]-+[ \t]*(?:\r\n?|\n)")
_WHAT = "UEF file"


def read(source: Source, reading: Reading) -> Batches:
    head = source.head(2**12)
    title, rule = _TITLE.match(head), _RULE.search(head)
    if title is None or rule is None:
        raise damaged(_WHAT, "its header has no end")
    lines = head[title.end() : rule.start()].splitlines()
    if b"PARTITIONING" in title[0]:
        clusters, count = _numbers(lines, 2)
        check_size(1, count)
        table = _partition(source.path.read_bytes()[rule.end() :], clusters, count)
        reading.roles["cluster"] = "label"
    else:
        table = _vectors(source, rule.end(), lines, int(title[1] or 0) >= 2, reading)
    yield from (table[span] for span in reading.spans(*table.shape))


def _numbers(lines: list[bytes], count: int) -> list[int]:
    found = [re.match(rb"\s*(\d{1,18})\b", line) for line in lines[:count]]
    numbers = [int(each[1]) for each in found if each]
    if len(numbers) < count:
        raise damaged(_WHAT, "its header lacks numbers")
    return numbers


def _partition(body: bytes, clusters: int, count: int) -> pl.DataFrame:
    """A label from 1 on each line. 0 stands for a row with no cluster."""
    lines = pl.Series(body.decode("latin-1").strip().splitlines(), dtype=pl.String)
    labels = lines.str.extract(r"^\s*(\d+)(?:\s|$)").cast(pl.Int64, strict=False)
    if not labels.count() == len(labels) == count:
        raise damaged(_WHAT, f"it has {labels.count():,} labels, and its header gives {count:,}")
    if (labels > clusters).any():
        raise damaged(_WHAT, f"a label is greater than its {clusters:,} clusters")
    return pl.DataFrame({"cluster": labels})


def _vectors(source: Source, start: int, header: list[bytes], is_version_2: bool, reading: Reading) -> pl.DataFrame:
    width, height, count, *rest = _numbers(header, 5 if is_version_2 else 3)
    value_bytes, frequency = (rest[1], np.dtype(">u4")) if is_version_2 else (1, np.dtype("<u2"))
    dimension = width * height
    check_size(dimension, count)
    if not (1 <= value_bytes <= 4 and dimension):
        raise damaged(_WHAT, f"its header gives {dimension} values of {value_bytes} bytes")
    size = dimension * value_bytes + frequency.itemsize
    names, packed = _records(source.path.read_bytes(), start, count, size, has_names=is_version_2)
    records = np.frombuffer(packed, np.uint8).reshape(count, size)
    values = _integers(records[:, : -frequency.itemsize].reshape(count, dimension, value_bytes))
    columns = {unnamed(at): pl.Series(values[:, at]) for at in range(dimension)}
    frequencies = pl.Series(records[:, -frequency.itemsize :].copy().view(frequency)[:, 0].astype(np.int64))
    if frequencies.n_unique() > 1:
        columns["frequency"], reading.roles["frequency"] = frequencies, "weight"
        reading.notes.append("The vectors differ in frequency, so 'frequency' weights them.")
    if any(names):
        columns["name"], reading.roles["name"] = pl.Series([name.decode("latin-1") for name in names]), "id"
    return pl.DataFrame(columns)


def _records(data: bytes, at: int, count: int, size: int, has_names: bool) -> tuple[list[bytes], bytearray]:
    """Each vector's name, and the bytes that follow the names, end to end."""
    names, packed = [], bytearray()
    for done in range(count):
        start = data.find(b"\0", at) + 1 if has_names else at
        if not 0 < start <= len(data) - size:
            raise damaged(_WHAT, f"it has {done:,} of its {count:,} vectors")
        if has_names:
            names.append(data[at : start - 1])
        at = start + size
        packed += data[start:at]
    if data[at:].strip():
        raise damaged(_WHAT, f"there is more than its {count:,} vectors")
    return names, packed


def _integers(digits: NDArray[np.uint8]) -> NDArray[np.int32]:
    """From big-endian bytes along the last axis. Only values of four bytes have a sign."""
    padded = np.pad(digits, [(0, 0), (0, 0), (4 - digits.shape[2], 0)])
    return np.ascontiguousarray(padded).view(">i4")[:, :, 0].astype(np.int32)


UEF = Reader("UEF .ts, .cb or .pa", lambda source: source.head(20).startswith(_KINDS), read)
