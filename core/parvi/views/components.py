"""Principal components, for seeing many dimensions in two."""

import numpy as np

from parvi.arrays import Floats

_SAMPLE = 20_000


def principal_components(vectors: Floats, wanted: int) -> tuple[Floats, Floats]:
    """The mean, and the (wanted, d) directions of greatest spread, from a sample that is always the same."""
    if len(vectors) > _SAMPLE:
        vectors = vectors[np.random.default_rng(0).choice(len(vectors), _SAMPLE, replace=False)]
    mean = vectors.mean(axis=0)
    centred = vectors - mean
    directions = np.linalg.eigh(centred.T @ centred).eigenvectors.T[::-1][:wanted]
    # A direction's sign is arbitrary, and a picture should not flip from one machine to the next.
    signs = np.sign(directions[np.arange(wanted), np.abs(directions).argmax(axis=1)])
    return mean, directions * signs[:, None]
