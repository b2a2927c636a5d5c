"""What every method is."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from parvi.items import Form, Items
from parvi.parameters import Parameters
from parvi.run import Run
from parvi.solution import Solution


class Method(Parameters):
    """A method is its own parameter model.

    A subclass narrows `name` to a literal, and imports its kernels inside `solve`, so that listing the
    methods costs no Numba import. The first paragraph of its docstring is shown to users.
    """

    name: str

    needs: ClassVar[frozenset[Form]] = frozenset({"vectors"})
    """The forms of item that it can cluster."""

    chooses_m: ClassVar[bool] = False
    """Whether it finds the number of clusters by itself."""

    minimises_sse: ClassVar[bool] = False
    """Whether any centroids of low error are a proper answer, so that a later job may carry on from them."""

    def sweep(self, low: int, high: int) -> range:
        """The values of M to solve, so that those from `low` to `high` can be judged."""
        return range(low, high + 1)

    @abstractmethod
    def solve(self, items: Items, counts: range, run: Run) -> Sequence[Solution]:
        """A solution for each M in `counts`, by rising M.

        With only D distinct points of positive weight, nothing above D is solved; if all of `counts`
        lies above D, the one solution has D clusters.
        """
