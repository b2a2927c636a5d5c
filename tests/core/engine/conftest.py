import numpy as np
import pytest


@pytest.fixture(scope="session")
def blobs():
    """Makes well separated Gaussian clusters of unequal sizes and spreads: the points and the true centres."""

    def blobs(m, dimensions, size=100, seed=0):
        random = np.random.default_rng(seed)
        centres = []
        side = 14 * m ** (1 / dimensions)
        while len(centres) < m:
            centre = random.uniform(0, side, dimensions)
            if all(np.linalg.norm(centre - other) > 10 + np.sqrt(dimensions) for other in centres):
                centres.append(centre)
            side *= 1.001
        clusters = [
            random.normal(centre, random.uniform(0.7, 1.3), (random.integers(size // 2, 2 * size), dimensions))
            for centre in centres
        ]
        return random.permutation(np.concatenate(clusters)), np.array(centres)

    return blobs


@pytest.fixture(scope="session")
def distances():
    """All squared distances between points and centres, written naively."""
    return lambda points, centres: np.square(points[:, None] - centres[None]).sum(axis=2)
