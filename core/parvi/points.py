"""Checks on the arrays that users hand to the library."""

import numpy as np
from numpy.typing import ArrayLike

from parvi.arrays import Floats
from parvi.errors import ParviError
from parvi.items import Items
from parvi.limits import MAX_MAGNITUDE


def _floats(values: ArrayLike, field: str) -> Floats:
    try:
        if np.ma.is_masked(values) or np.iscomplexobj(values):
            raise TypeError("masked and complex values have no distance")
        return np.ascontiguousarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ParviError(
            f"{field}: give real numbers in rows of equal length ({error}). For a file or a table, use parvi.read."
        ) from None


def _check_finite(values: Floats, field: str) -> None:
    # NaN fails every comparison, so two quick passes find it too.
    if not (values.min() >= -MAX_MAGNITUDE and values.max() <= MAX_MAGNITUDE):
        place = tuple(np.argwhere(~(np.abs(values) <= MAX_MAGNITUDE))[0])
        raise ParviError(
            f"{field}: values must be finite and within ±{MAX_MAGNITUDE:g}, but row {place[0]} has "
            f"{values[place]}. Remove or replace it."
        )


def as_vectors(points: ArrayLike) -> Floats:
    """(N, d) floats. A flat sequence is N points of one dimension."""
    vectors = _floats(points, "points")
    if vectors.ndim > 2 or vectors.size == 0:
        raise ParviError(
            f"points: give at least one row and one column, in two dimensions, not the shape {vectors.shape}."
        )
    _check_finite(vectors, "points")
    return vectors.reshape(len(vectors), -1)


def as_items(points: ArrayLike, weights: ArrayLike | None) -> Items:
    vectors = as_vectors(points)
    if weights is None:
        return Items(vectors)
    checked = _floats(weights, "weights")
    if checked.shape != (len(vectors),):
        raise ParviError(f"weights: give one for each of the {len(vectors):,} points, not the shape {checked.shape}.")
    _check_finite(checked, "weights")
    if checked.min() < 0 or not checked.any():
        raise ParviError(f"weights: they must not be negative, nor all zero, but the least is {checked.min():g}.")
    return Items(vectors, checked)
