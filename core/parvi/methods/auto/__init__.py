"""The default method."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from pydantic import ConfigDict

from parvi.items import Items
from parvi.methods.base import Method
from parvi.run import Run
from parvi.solution import Centroids


class Auto(Method):
    """Finds compact clusters, and unlike plain k-means moves centres from where there are too many to where
    there are too few. It is the best choice for most data, and needs no settings.

    It minimises the k-means error. It summarises the data, searches on the summary in the manner of
    Fritzke's breathing k-means (2020), with Ward's criterion (1963) for merging, and polishes on all the data.
    """

    model_config = ConfigDict(title="Automatic")
    minimises_sse: ClassVar[bool] = True

    name: Literal["auto"] = "auto"

    def sweep(self, low: int, high: int) -> range:
        """From 1 to a fifth past `high`, since an M is judged by the errors on both sides of it."""
        return range(1, high + max(2, high // 5) + 1)

    def solve(self, items: Items, counts: range, run: Run) -> Sequence[Centroids]:
        from parvi.methods.auto.stages import solve

        return solve(items, counts, run)
