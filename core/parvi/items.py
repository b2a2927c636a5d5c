"""What a space hands to a method."""

from dataclasses import dataclass
from typing import Literal

from parvi.arrays import Floats

Form = Literal["vectors", "sparse vectors", "distances"]
"""The forms of item that a space can give and a method can need."""


@dataclass(frozen=True)
class Items:
    """Weighted points. Whoever builds them has checked them; nothing may write to them."""

    vectors: Floats
    """(N, d), C-contiguous and finite, with N, d >= 1."""

    weights: Floats | None = None
    """(N,), finite, none negative and some positive. None weighs every point as 1."""

    radius: float | None = None
    """If set, the points lie on a sphere of this radius about the origin, and so must the centroids."""

    def __len__(self) -> int:
        return len(self.vectors)
