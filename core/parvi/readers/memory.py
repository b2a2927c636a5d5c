"""Tables that a program already holds."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from parvi.errors import ParviError
from parvi.readers.base import Batches, Reading
from parvi.readers.naming import column_names
from parvi.table import unnamed


def batches_of(data: Any, reading: Reading) -> Batches:
    """From an array, a Polars or pandas DataFrame, a dict of columns or a list of dicts."""
    try:
        if isinstance(data, list) and data and all(isinstance(row, Mapping) for row in data):
            data = {name: [row.get(name) for row in data] for name in dict.fromkeys(key for row in data for key in row)}
        if hasattr(data, "iloc"):
            data = {name: cells.astype(object).where(cells.notna(), None).tolist() for name, cells in data.items()}
        if isinstance(data, Mapping):
            frame = pl.DataFrame([pl.Series(f"{at}", cells, strict=False) for at, cells in enumerate(data.values())])
            names = [str(name) for name in data]
        elif isinstance(data, pl.DataFrame):
            frame, names = data, data.columns
        else:
            array = np.asarray(data, dtype=np.float64)
            frame = pl.from_numpy(array[:, None] if array.ndim == 1 else array, orient="row")
            names = [unnamed(at) for at in range(frame.width)]
    except (TypeError, ValueError, OverflowError, pl.exceptions.PolarsError) as error:
        raise ParviError(f"This {type(data).__name__} cannot be read as a table: {error}") from None
    yield pl.DataFrame(dict(zip(column_names(names, reading), frame, strict=True)))
