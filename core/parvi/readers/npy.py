"""NumPy's NPY files. One that holds Python objects is a pickle, and is never loaded."""

import math
from tokenize import TokenError
from typing import IO, Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from parvi.errors import ParviError
from parvi.limits import MAX_UNPACKED_BYTES, check_size
from parvi.readers.base import Batches, Reader, Reading, Source, damaged
from parvi.readers.naming import column_names
from parvi.table import unnamed


def read(source: Source, reading: Reading) -> Batches:
    with source.path.open("rb") as file:
        shape, dtype = _header(file)
        stored_bytes = source.size - file.tell()
    if dtype.hasobject:
        raise ParviError("The array holds Python objects, and loading them could run code. Save `array.astype(float)`.")
    fields = [dtype[name] for name in dtype.names or ()] or [dtype]
    if odd := [field for field in fields if field.base.kind not in "biufMmSU"]:
        raise ParviError(f"The array holds values of the type {odd[0]}. Save real numbers, text or times.")
    width = math.prod(shape[1:]) * sum(math.prod(field.shape) for field in fields)
    rows = shape[0] if shape else 1
    check_size(width, rows, most_cells=MAX_UNPACKED_BYTES)
    if not width * rows * dtype.itemsize:
        return
    if (promised := math.prod(shape) * dtype.itemsize) != stored_bytes:
        raise damaged("array", f"it has {stored_bytes:,} bytes, and its header gives {promised:,}")
    if len(shape) > 2:
        reading.notes.append(f"Laid each {' × '.join(map(str, shape[1:]))} block of the array out as one row.")
    for span in reading.spans(rows, width):
        # A new mapping for each batch lets go of the pages of the last.
        block = np.atleast_1d(np.load(source.path, mmap_mode="r", allow_pickle=False))[span]
        columns = _columns(block)
        names = column_names((name for name, _ in columns), reading)
        yield pl.DataFrame([_series(name, values) for name, (_, values) in zip(names, columns, strict=True)])


def _header(file: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    try:
        is_first_version = np.lib.format.read_magic(file) == (1, 0)
        read_header = np.lib.format.read_array_header_1_0 if is_first_version else np.lib.format.read_array_header_2_0
        shape, _, dtype = read_header(file)
    except (ValueError, TypeError, SyntaxError, TokenError) as error:
        raise damaged("array", error) from None
    if min(shape, default=0) < 0:
        raise damaged("array", "its shape is negative")
    return shape, dtype


def _columns(block: NDArray[Any]) -> list[tuple[str, NDArray[Any]]]:
    if block.dtype.names is None:
        return [(unnamed(at), values) for at, values in enumerate(block.reshape(len(block), -1).T)]
    fields = {name: block[name].reshape(len(block), -1).T for name in block.dtype.names}
    return [
        (name if len(field) == 1 else f"{name}_{at}", values)
        for name, field in fields.items()
        for at, values in enumerate(field, 1)
    ]


def _series(name: str, values: NDArray[Any]) -> pl.Series:
    kind = values.dtype.kind
    try:
        if kind in "SU":
            codec = "utf-8" if kind == "S" else "utf-32-be" if values.dtype.byteorder == ">" else "utf-32-le"
            cells = np.ascontiguousarray(values).view(f"V{values.itemsize}").tolist()
            return pl.Series(name, [cell.decode(codec).rstrip("\0") for cell in cells], pl.String)
        is_days = values.dtype == np.dtype("M8[D]")
        plain = {"f": "f8", "M": "M8[D]" if is_days else "M8[us]", "m": "m8[us]"}
        with np.errstate(all="ignore"):
            return pl.Series(name, np.array(values, dtype=plain.get(kind, values.dtype.newbyteorder("="))))
    except (ValueError, OverflowError) as error:
        raise damaged("array", error) from None


NPY = Reader("NPY", lambda source: source.head(6) == np.lib.format.MAGIC_PREFIX, read)
