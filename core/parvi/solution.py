"""One clustering, at one M."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from parvi.arrays import Floats, Labels
from parvi.errors import ParviError
from parvi.items import Items
from parvi.run import Run


class Solution(ABC):
    """A partition of items into clusters 0..m-1, with -1 for noise. Its state is a few named arrays."""

    kind: ClassVar[str]
    sse: float | None
    centroids: Floats | None

    @property
    @abstractmethod
    def m(self) -> int:
        """The number of clusters."""

    @abstractmethod
    def labels(self, items: Items, run: Run) -> Labels:
        """The cluster of each of the items that were clustered."""

    def assign(self, vectors: Floats, run: Run) -> Labels:
        """The cluster of each new point."""
        raise ParviError(f"A solution of the kind '{self.kind}' cannot assign new points. Cluster them anew.")

    @abstractmethod
    def arrays(self) -> dict[str, np.ndarray]:
        """The state, for storing."""

    @classmethod
    @abstractmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        """The reverse of `arrays`."""


@dataclass(frozen=True)
class Centroids(Solution):
    """Each point belongs to its nearest centroid, so no labels need to be kept."""

    kind: ClassVar[str] = "centroids"
    centroids: Floats
    sse: float

    @property
    def m(self) -> int:
        return len(self.centroids)

    def labels(self, items: Items, run: Run) -> Labels:
        return self.assign(items.vectors, run)

    def assign(self, vectors: Floats, run: Run) -> Labels:
        from parvi.kernels.assign import assign

        return assign(vectors, self.centroids, run)

    def arrays(self) -> dict[str, np.ndarray]:
        return {"centroids": self.centroids, "sse": np.array(self.sse)}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        return cls(arrays["centroids"], float(arrays["sse"]))


SOLUTIONS: dict[str, type[Solution]] = {Centroids.kind: Centroids}
