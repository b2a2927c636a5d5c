"""The benchmark sets of Fränti and Sieranoja, and real places."""

import numpy as np
import pytest
from sklearn.cluster import KMeans as Reference

from parvi.pipeline import cluster
from parvi.validity.external import centroid_index


@pytest.mark.parametrize("name", ["s1", "s2", "s3", "s4", "a1", "a2", "a3", "unbalance", "birch1", "birch2", "dim032"])
def test_the_true_clusters_and_their_number_are_found(real_data, name):
    points = np.loadtxt(real_data / "sipu" / f"{name}.data.gz")
    labels = np.loadtxt(real_data / "sipu" / f"{name}.labels0.gz")
    truth = np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])
    least_sse = Reference(len(truth), init=truth, tol=0).fit(points).inertia_
    swept = cluster(points, m=(2, 150))
    assert swept.verdict != "none"
    for result in (swept, *(cluster(points, m=len(truth), seed=seed) for seed in range(5))):
        assert centroid_index(result.centroids, truth) == 0
        assert result.sse <= 1.001 * least_sse


@pytest.mark.parametrize("name", ["MopsiLocations2012-Joensuu", "MopsiLocationsUntil2012-Finland"])
def test_real_places_beat_ten_runs_of_scikit_learn_and_stay_off_the_edge(real_data, name):
    points = np.loadtxt(real_data / "sipu" / "mopsi" / f"{name}.txt")
    result = cluster(points, m=(2, 60))
    assert result.verdict != "none"
    assert result.m < 60
    assert result.at(50).sse <= Reference(50, n_init=10, random_state=0).fit(points).inertia_
