"""A small client for a running Parvi.

with Client() as parvi:
    job = parvi.run(parvi.upload("places.csv").id, m=(2, 30))
    print(parvi.result(job.id).headline)
"""

from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Any, Self

import httpx
import numpy as np

from parvi.answers.profiles import Profile
from parvi.arrays import Labels
from parvi.errors import ParviError
from parvi.summary import Summary
from parvi_api.schemas import BINARY, Assigned, Dataset, Job, PointsChanged, Rows
from parvi_api.settings import load_settings

_WAIT_S = 30


class ServiceError(ParviError):
    """The service refused a call, or an import or a job did not succeed."""

    def __init__(self, detail: str, status: int | None = None) -> None:
        super().__init__(detail)
        self.status = status


class Client:
    """With no arguments, it finds the server on this machine and the owner's key."""

    def __init__(self, url: str | None = None, key: str | None = None) -> None:
        settings = load_settings()
        base = httpx.URL((url or settings.local_url()).rstrip("/") + "/api/v1")
        is_local = url is None or base.host in ("127.0.0.1", "localhost", "::1")
        # The key in the data folder is never sent to another machine unasked.
        key = key or (settings.owner_key() if is_local or settings.api_key else None)
        if not key:
            raise ParviError("key: none was given or found. Pass the one that `parvi keys show` prints on the server.")
        headers = {"Authorization": f"Bearer {key}"}
        self._http = httpx.Client(base_url=base, headers=headers, timeout=10 * _WAIT_S, trust_env=not is_local)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def _call(self, method: str, path: str, query: dict[str, Any] | None = None, **more: Any) -> httpx.Response:
        given = {name: value for name, value in (query or {}).items() if value is not None}
        return _checked(self._http.request(method, path, params=given, **more))

    def upload(self, *paths: str | PathLike[str], into: str | None = None) -> Dataset:
        """Make a dataset of files, or add them to the dataset `into`, and wait until they are read."""
        with ExitStack() as stack:
            files = [("files", (Path(path).name, stack.enter_context(Path(path).open("rb")))) for path in paths]
            reply = self._call(
                "POST", f"/datasets/{into}/files" if into else "/datasets", {"wait": _WAIT_S}, files=files
            )
        return self._ready(reply)

    def _ready(self, reply: httpx.Response) -> Dataset:
        dataset = Dataset.model_validate_json(reply.content)
        while dataset.status == "importing":
            dataset = self.dataset(dataset.id, wait=_WAIT_S)
        if dataset.error:
            raise ServiceError(dataset.error)
        return dataset

    def dataset(self, dataset_id: str, wait: float = 0) -> Dataset:
        return Dataset.model_validate_json(self._call("GET", f"/datasets/{dataset_id}", {"wait": wait}).content)

    def change(self, dataset_id: str, **changes: Any) -> Dataset:
        """Set `name`, `types`, `roles`, `sheet`, `date_order` and the like, and wait until it is read again."""
        return self._ready(self._call("PATCH", f"/datasets/{dataset_id}", {"wait": _WAIT_S}, json=changes))

    def rows(self, dataset_id: str, offset: int = 0, limit: int = 100) -> Rows:
        query = {"offset": offset, "limit": limit}
        return Rows.model_validate_json(self._call("GET", f"/datasets/{dataset_id}/rows", query).content)

    def put_points(self, dataset_id: str, points: list[dict[str, Any]], key: str | None = None) -> PointsChanged:
        """Move the point that has each id, or add it."""
        return self._change_points("PUT", f"/datasets/{dataset_id}/points", key, {"points": points})

    def add_points(self, dataset_id: str, points: list[dict[str, Any]]) -> PointsChanged:
        """Add each point as a new row."""
        return self._change_points("POST", f"/datasets/{dataset_id}/points", None, {"points": points})

    def delete_points(self, dataset_id: str, ids: list[str | int], key: str | None = None) -> PointsChanged:
        return self._change_points("POST", f"/datasets/{dataset_id}/points/delete", key, {"ids": ids})

    def _change_points(self, method: str, path: str, key: str | None, body: dict[str, Any]) -> PointsChanged:
        return PointsChanged.model_validate_json(self._call(method, path, {"key": key}, json=body).content)

    def submit(self, dataset_id: str, m: int | tuple[int, int] | None = None, **request: Any) -> Job:
        """Start a job. `request` may hold `space`, `method`, `selection`, `seed` and `previous_job_id`."""
        body = {
            "dataset_id": dataset_id,
            "m": {"min": m[0], "max": m[1]} if isinstance(m, tuple) else m,
            **request,
        }
        return Job.model_validate_json(self._call("POST", "/jobs", json=body).content)

    def job(self, job_id: str, wait: float = 0) -> Job:
        return Job.model_validate_json(self._call("GET", f"/jobs/{job_id}", {"wait": wait}).content)

    def wait(self, job_id: str) -> Job:
        """The job once it is done. Raises `ServiceError` if it fails or is cancelled."""
        while (job := self.job(job_id, wait=_WAIT_S)).status in ("queued", "running"):
            continue
        if job.status != "done":
            raise ServiceError(job.error or "The job was cancelled.")
        return job

    def run(self, dataset_id: str, m: int | tuple[int, int] | None = None, **request: Any) -> Job:
        """`submit`, then `wait`."""
        return self.wait(self.submit(dataset_id, m, **request).id)

    def cancel(self, job_id: str) -> Job:
        return Job.model_validate_json(self._call("POST", f"/jobs/{job_id}/cancel").content)

    def result(self, job_id: str, m: int | None = None) -> Summary:
        return Summary.model_validate_json(self._call("GET", f"/jobs/{job_id}/result", {"m": m}).content)

    def labels(self, job_id: str, m: int | None = None) -> Labels:
        """One for each row: -1 for noise, and -2 for a row left out."""
        reply = self._call("GET", f"/jobs/{job_id}/labels", {"m": m}, headers={"Accept": BINARY})
        return np.frombuffer(reply.content, "<i4").astype(np.int32)

    def export(self, job_id: str, path: str | PathLike[str], format: str = "csv", m: int | None = None) -> None:
        query = {"format": format} | ({} if m is None else {"m": str(m)})
        with self._http.stream("GET", f"/jobs/{job_id}/export", params=query) as reply:
            _checked(reply)
            with Path(path).open("wb") as file:
                file.writelines(reply.iter_bytes())

    def profile(self, job_id: str, m: int | None = None) -> Profile:
        return Profile.model_validate_json(self._call("GET", f"/jobs/{job_id}/profile", {"m": m}).content)

    def rename(self, job_id: str, key: int, name: str) -> None:
        self._call("POST", f"/jobs/{job_id}/edits", json={"kind": "rename", "key": key, "name": name})

    def assign(self, job_id: str, rows: list[dict[str, Any]] | str | PathLike[str], m: int | None = None) -> Assigned:
        """Clusters for new rows, given as dicts or as a file."""
        with ExitStack() as stack:
            if isinstance(rows, list):
                body: dict[str, Any] = {"json": {"rows": rows}}
            else:
                body = {"files": {"files": (Path(rows).name, stack.enter_context(Path(rows).open("rb")))}}
            return Assigned.model_validate_json(self._call("POST", f"/jobs/{job_id}/assign", {"m": m}, **body).content)

    def delete_dataset(self, dataset_id: str) -> None:
        self._call("DELETE", f"/datasets/{dataset_id}")

    def delete_job(self, job_id: str) -> None:
        self._call("DELETE", f"/jobs/{job_id}")


def _checked(reply: httpx.Response) -> httpx.Response:
    if not reply.is_success:
        reply.read()
        is_problem = reply.headers.get("content-type") == "application/problem+json"
        raise ServiceError(reply.json()["detail"] if is_problem else reply.reason_phrase, reply.status_code)
    return reply
