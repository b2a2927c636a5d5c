"""Finished jobs' results, kept open so that changing M or the view reads nothing again."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from threading import Lock

from parvi.edits import Edit
from parvi.maps.index import MapIndex
from parvi.stored import load_result
from parvi.table_result import TableResult
from parvi.views.scene import Scene
from parvi_api.store import Store
from parvi_api.store.jobs import done_job, get_edits
from parvi_api.store.revisions import job_prefix, open_table


def result_key(dataset_id: str, job_id: str, attempt: int) -> str:
    return f"{job_prefix(dataset_id, job_id, attempt)}/result.npz"


class _Open:
    """The page asks for several things at once, and the lock makes them share the work."""

    def __init__(self, store: Store, dataset_id: str, number: int | None, key: str) -> None:
        self._lock = Lock()

        @lru_cache(1)
        def load() -> TableResult:
            with store.database.read() as session:
                table = open_table(session, store.files, dataset_id, number or 0)
            return load_result(store.files.path(key).read_bytes(), table)

        self._at = lru_cache(6)(lambda m: load().at(load().m if m is None else m))
        self._edited = lru_cache(6)(lambda m, edits: self._at(m).edited(edits))
        self._scene = lru_cache(3)(lambda x, y: Scene(load().subject, x, y))
        self._index = lru_cache(1)(
            lambda: MapIndex(load().subject.table, load().subject.fit.place_columns(load().subject.table.columns))
        )

    @contextmanager
    def index(self) -> Iterator[MapIndex]:
        with self._lock:
            yield self._index()

    def at(self, m: int | None, edits: tuple[Edit, ...]) -> TableResult:
        with self._lock:
            return self._edited(m, edits)

    def scene(self, x: str | None, y: str | None) -> Scene:
        with self._lock:
            return self._scene(x, y)


class Results:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._open = lru_cache(4)(lambda *where: _Open(store, *where))

    def _find(self, workspace: str, job_id: str) -> _Open:
        with self._store.database.read() as session:
            job = done_job(session, workspace, job_id)
        return self._open(job.dataset_id, job.revision, result_key(job.dataset_id, job.id, job.attempt))

    def get(self, workspace: str, job_id: str, m: int | None = None) -> TableResult:
        opened = self._find(workspace, job_id)
        with self._store.database.read() as session:
            edits = tuple(get_edits(session, job_id))
        return opened.at(m, edits)

    def scene(self, workspace: str, job_id: str, x: str | None, y: str | None) -> Scene:
        return self._find(workspace, job_id).scene(x, y)

    def index(self, workspace: str, job_id: str) -> AbstractContextManager[MapIndex]:
        """Of the job's own revision, for one thread at a time."""
        return self._find(workspace, job_id).index()

    def forget(self) -> None:
        """Let go of all that is open, once something has been deleted."""
        self._open.cache_clear()
