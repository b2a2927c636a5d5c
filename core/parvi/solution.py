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
        raise ParviError("These clusters cannot take new points. Add the points to the data, and cluster again.")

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


@dataclass(frozen=True)
class Labelled(Solution):
    """Each item's cluster is kept as it is, with -1 for noise."""

    kind: ClassVar[str] = "labels"
    given: Labels
    count: int
    centroids: Floats | None = None
    """Where the clusters are shown."""
    reach: float | None = None
    """If set, a new point joins the nearest centroid that is no further than this."""
    sse: None = None

    @property
    def m(self) -> int:
        return self.count

    def labels(self, items: Items, run: Run) -> Labels:
        return self.given

    def assign(self, vectors: Floats, run: Run) -> Labels:
        from parvi.kernels.assign import assign, squared_errors

        if self.centroids is None or self.reach is None:
            return super().assign(vectors, run)
        nearest = assign(vectors, self.centroids, run)
        return np.where(squared_errors(vectors, self.centroids, nearest) <= self.reach**2, nearest, -1)

    def arrays(self) -> dict[str, np.ndarray]:
        fields = {"given": self.given, "count": self.count, "centroids": self.centroids, "reach": self.reach}
        return {name: np.asarray(value) for name, value in fields.items() if value is not None}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        reach = float(arrays["reach"]) if "reach" in arrays else None
        return cls(arrays["given"], int(arrays["count"]), arrays.get("centroids"), reach)


@dataclass(frozen=True)
class Cuts(Solution):
    """Stretches of the first coordinate. Each cluster but the first starts at one of the rising `starts`."""

    kind: ClassVar[str] = "cuts"
    starts: Floats
    centroids: None = None
    sse: None = None

    @property
    def m(self) -> int:
        return len(self.starts) + 1

    def labels(self, items: Items, run: Run) -> Labels:
        return self.assign(items.vectors, run)

    def assign(self, vectors: Floats, run: Run) -> Labels:
        return np.searchsorted(self.starts, vectors[:, 0], side="right").astype(np.int32)

    def arrays(self) -> dict[str, np.ndarray]:
        return {"starts": self.starts}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        return cls(arrays["starts"])


SOLUTIONS: dict[str, type[Solution]] = {kind.kind: kind for kind in (Centroids, Labelled, Cuts)}
