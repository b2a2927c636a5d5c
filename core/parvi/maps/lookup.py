"""Find the slots that hold a value, in a column that only ever grows."""

import numpy as np
import polars as pl

from parvi.arrays import Labels


def _hashes(values: pl.Series) -> np.ndarray:
    """A number's own bits, whether it came as an integer or a float. For the rest, 64 bits make a clash unlikely."""
    if values.dtype.is_numeric():
        return np.asarray(values.to_numpy() + 0.0).view(np.uint64)
    return values.hash().to_numpy()


class Lookup:
    """The first values are sorted once. Later ones go into a dictionary."""

    def __init__(self, values: pl.Series) -> None:
        hashes = _hashes(values)
        self._slots = np.argsort(hashes)
        self._hashes = hashes[self._slots]
        self._later: dict[int, list[int]] = {}
        self._size = len(values)

    def codes(self) -> Labels:
        """For each first value a number from 1, in the order in which they first appear.

        Points that are close on the map then have close codes, which keeps a table by code in the cache.
        """
        starts = np.flatnonzero(np.diff(self._hashes, prepend=~self._hashes[:1]))
        firsts = np.minimum.reduceat(self._slots, starts)
        is_first, codes = np.zeros(len(self._slots), np.int32), np.empty(len(self._slots), np.int32)
        is_first[firsts] = 1
        codes[self._slots] = np.repeat(is_first.cumsum(dtype=np.int32)[firsts], np.diff(starts, append=len(codes)))
        return codes

    def extend(self, values: pl.Series) -> list[int]:
        """Add values in the next slots. For each, gives a slot that held it already, or else its own."""
        hashes, known = _hashes(values), []
        places = np.minimum(np.searchsorted(self._hashes, hashes), len(self._hashes) - 1)
        firsts = np.where(self._hashes[places] == hashes, self._slots[places], -1) if len(self._hashes) else places
        for slot, (key, first) in enumerate(zip(hashes.tolist(), firsts.tolist(), strict=True), self._size):
            slots = self._later.setdefault(key, [])
            slots.append(slot)
            known.append(first if first >= 0 else slots[0])
        self._size += len(values)
        return known

    def find(self, values: pl.Series) -> list[list[int]]:
        """For each value, every slot that has ever held it."""
        hashes = _hashes(values)
        starts, ends = (np.searchsorted(self._hashes, hashes, side).tolist() for side in ("left", "right"))
        spans = zip(hashes.tolist(), starts, ends, strict=True)
        return [self._slots[start:end].tolist() + self._later.get(key, []) for key, start, end in spans]
