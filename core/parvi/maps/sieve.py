"""Selections on rows that never change, quickly enough to take a new one with every query."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from parvi.arrays import Indices, Mask
from parvi.maps import kernels
from parvi.schema import Column
from parvi.selection import Selection
from parvi.table import INSTANT, offset, with_role


class Sieve:
    def __init__(self, rows: pl.DataFrame, columns: Sequence[Column]) -> None:
        self._rows, self._columns = rows, columns
        self._levels: dict[str, tuple[pl.DataFrame, np.ndarray]] = {}
        self._times: Indices | None = None
        # Rows with offsets of their own may have to be compared by their clocks, which the selection sees to.
        if (time := with_role(columns, "time")) and offset(time) not in rows:
            self._is_utc = rows.schema[time] == INSTANT
            self._times = rows[time].to_numpy().astype("datetime64[us]").view(np.int64)

    def narrow(self, kept: Mask, selection: Selection) -> None:
        """Switch off the rows that do not meet a selection which judges each row by itself."""
        texts = [name for name in selection.where if self._rows.schema[name] == pl.String]
        others = {name: wanted for name, wanted in selection.where.items() if name not in texts}
        period = selection.time
        if period and self._times is not None:
            ends = np.array(period.ends(self._is_utc), "datetime64[us]").view(np.int64)
            kernels.keep_period(self._times, ends[0], ends[1], kept.view(np.int8))
            period = None
        rest = selection.model_copy(update={"where": others, "time": period})
        meets = rest.mask_of(self._rows.lazy(), self._columns)
        if meets is not None:
            kept &= meets
        # Comparing text is slow, so each different value is judged once.
        for name in texts:
            levels, codes = self._levels_of(name)
            wanted = Selection(where={name: selection.where[name]}).mask_of(levels.lazy(), self._columns)
            kernels.keep_levels(codes, np.array(wanted, np.int8), kept.view(np.int8))

    def _levels_of(self, name: str) -> tuple[pl.DataFrame, np.ndarray]:
        if name not in self._levels:
            levels = self._rows[name].unique()
            codes = self._rows[name].replace_strict(
                levels, pl.int_range(len(levels), eager=True), return_dtype=pl.UInt32
            )
            self._levels[name] = levels.to_frame(), codes.to_numpy(writable=True)
        return self._levels[name]
