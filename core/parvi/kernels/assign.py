"""Each point's nearest centroid, and its distance from it."""

import numpy as np

from parvi.arrays import Floats, Labels
from parvi.errors import ParviError
from parvi.kernels.distance import FEW_DIMENSIONS, TILE, Tile, new_tile, search_tile, squared_distance
from parvi.kernels.jit import as_int, kernel, read_only
from parvi.kernels.products import prepare, search_block, serial_blas
from parvi.run import Run, spans


def assign(vectors: Floats, centroids: Floats, run: Run) -> Labels:
    """The index of the nearest of `centroids` (M, d) for each of `vectors` (N, d); the lowest on a tie."""
    _check_widths(vectors, centroids)
    vectors = read_only(vectors, np.float64)
    centres = np.array(centroids, np.float64, order="C")
    order = np.arange(len(centres), dtype=np.int32)
    labels = np.empty(len(vectors), np.int32)
    parts = spans(len(vectors), cost=centres.size)

    if centres.shape[1] <= FEW_DIMENSIONS:

        def by_columns(part: slice) -> None:
            columns = np.zeros((centres.shape[1], TILE))
            _assign_tiles(vectors[part], centres, order, columns, new_tile(), labels[part])

        run.map(by_columns, parts)
        return labels

    targets = prepare(centres, order)

    def by_products(part: slice) -> None:
        for start in range(part.start, part.stop, targets.block):
            stop = min(start + targets.block, part.stop)
            labels[start:stop] = search_block(vectors, np.arange(start, stop), targets)[0]

    with serial_blas():
        run.map(by_products, parts)
    return labels


def squared_errors(vectors: Floats, centroids: Floats, labels: Labels) -> Floats:
    """Each point's squared distance from its own centroid; 0 for noise, whose label is -1."""
    _check_widths(vectors, centroids)
    if len(labels) != len(vectors) or (len(labels) and labels.max() >= len(centroids)):
        raise ParviError(f"labels: give one below {len(centroids)} for each of the {len(vectors)} points.")
    errors = np.zeros(len(vectors))
    centres = np.array(centroids, np.float64, order="C")
    _measure(read_only(vectors, np.float64), centres, read_only(labels, np.int32), errors)
    return errors


def _check_widths(vectors: Floats, centroids: Floats) -> None:
    # Kernels do not check their indices.
    if vectors.shape[1:] != centroids.shape[1:] or not len(centroids):
        raise ParviError(
            f"points: they must have as many columns as the centroids, whose shape is {centroids.shape}, "
            f"but their shape is {vectors.shape}. Give the columns that were clustered."
        )


@kernel
def _assign_tiles(vectors: Floats, centres: Floats, order: Labels, columns: Floats, tile: Tile, labels: Labels) -> None:
    for start in range(0, len(vectors), TILE):
        size = min(TILE, len(vectors) - start)
        for axis in range(len(columns)):
            for point in range(size):
                columns[axis, point] = vectors[start + point, axis]
        search_tile(columns, as_int(0), size, centres, order, tile)
        for point in range(size):
            labels[start + point] = tile.nearest[point]


@kernel
def _measure(vectors: Floats, centres: Floats, labels: Labels, errors: Floats) -> None:
    for point in range(len(vectors)):
        if labels[point] >= 0:
            errors[point] = squared_distance(vectors, point, centres, as_int(labels[point]))
