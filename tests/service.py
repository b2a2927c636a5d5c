"""Steps that tests of the REST API share."""

import numpy as np

from servers import eventually

SLOW = {"method": {"name": "kmeans", "repeats": 100}, "m": {"min": 50, "max": 200}}
"""A job that does not end by itself while a test runs."""


def blobs(rows=600, seed=0):
    """CSV of three clusters, in turn."""
    points = np.random.default_rng(seed).normal(size=(rows, 2)) + np.arange(rows)[:, None] % 3 * [20, 50]
    return "x,y\n" + "".join(f"{x:.4f},{y:.4f}\n" for x, y in points.tolist())


def ok(reply):
    assert reply.is_success, reply.text
    return reply.json() if reply.content else None


def refused(reply, status):
    """The detail of a problem document."""
    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json"), reply.text
    assert reply.json()["status"] == status
    return reply.json()["detail"]


def upload(http, content, name="data.csv", to="/datasets"):
    return ok(http.post(to, params={"wait": 120}, files={"files": (name, content)}))


def submit(http, dataset, wait=0, **request):
    return ok(http.post("/jobs", params={"wait": wait}, json={"dataset_id": dataset["id"], **request}))


def run(http, dataset, **request):
    """The URL of a job that is done."""
    job = submit(http, dataset, 200, **request)
    assert job["status"] == "done", job
    return f"/jobs/{job['id']}"


def under_way(http, dataset, **request):
    """The URL of a job that is deep in its work."""
    url = f"/jobs/{submit(http, dataset, **request)['id']}"
    eventually(lambda: ok(http.get(url))["progress"] > 0)
    return url
