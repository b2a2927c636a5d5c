"""Datasets' map indexes, kept in step with the database, and the changes made through them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from threading import Lock

from sqlalchemy import select
from sqlalchemy.orm import Session

from parvi.errors import ParviError
from parvi.maps.changes import PointChange
from parvi.maps.index import MapIndex
from parvi.table import with_role
from parvi_api.schemas import PointsChanged
from parvi_api.store import Store
from parvi_api.store.datasets import current_revision, get_dataset, queue_fold
from parvi_api.store.patches import add_patch, is_whole, patches_between
from parvi_api.store.revisions import open_table
from parvi_api.store.tables import DatasetRow, RevisionRow


class _Live:
    def __init__(self) -> None:
        self.lock = Lock()
        self.index: MapIndex | None = None
        self.revision = 0


class Maps:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._live = lru_cache(8)(lambda dataset_id: _Live())

    def _caught_up(self, live: _Live, session: Session, dataset: DatasetRow) -> MapIndex:
        """Other servers' changes are applied as they are. Only files, types or roles call for a rebuild."""
        number, index = current_revision(session, dataset), live.index
        if index is not None and live.revision >= number:
            return index
        # Should this fail half way, nothing is kept.
        live.index = None
        since = RevisionRow.dataset_id == dataset.id, RevisionRow.number > live.revision, RevisionRow.number <= number
        was_read_again = any(session.scalars(select(RevisionRow.change).where(*since)))
        if index is None or was_read_again or not is_whole(session, dataset.id, live.revision, number):
            index = MapIndex(open_table(session, self._store.files, dataset.id, number))
        elif (patch := patches_between(session, dataset.id, live.revision, number)) is not None:
            index.apply(patch)
        live.index, live.revision = index, number
        return index

    @contextmanager
    def index(self, workspace: str, dataset_id: str) -> Iterator[MapIndex]:
        """The points as they are now, for this thread alone."""
        live = self._live(dataset_id)
        with live.lock:
            with self._store.database.read() as session:
                index = self._caught_up(live, session, get_dataset(session, workspace, dataset_id))
            yield index

    def change(self, workspace: str, dataset_id: str, make: Callable[[MapIndex, int], PointChange]) -> PointsChanged:
        """Make a change from the index and the next row id, commit it, and only then apply it."""
        live = self._live(dataset_id)
        with live.lock:
            if live.index is None:
                # Building takes a while, and must not hold up other writers.
                with self._store.database.read() as session:
                    self._caught_up(live, session, get_dataset(session, workspace, dataset_id))
            with self._store.database.write() as session:
                dataset = get_dataset(session, workspace, dataset_id, lock=True)
                index = self._caught_up(live, session, dataset)
                if with_role(index.columns, "photo"):
                    raise ParviError("A dataset of photos takes no live points. Keep those in a dataset of their own.")
                change = make(index, dataset.next_row_id)
                if len(change.patch) and add_patch(session, dataset, change):
                    queue_fold(session, dataset)
            live.index = None
            index.apply(change.patch, change.replaced)
            live.index, live.revision = index, dataset.revision or 0
        return PointsChanged(revision=live.revision, added=change.added, moved=change.moved, deleted=change.deleted)

    def forget(self, dataset_id: str) -> None:
        live = self._live(dataset_id)
        with live.lock:
            live.index = None
