"""Where a dataset's photos are kept, and how they are found again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import polars as pl

from parvi.photos.albums import unchanged
from parvi.photos.columns import ORIGINAL, PHOTO, THUMBNAIL
from parvi_api.errors import NotFound
from parvi_api.store import Store
from parvi_api.store.datasets import current_revision, get_dataset
from parvi_api.store.files import Files
from parvi_api.store.revisions import StoredPiece, stored_revision
from parvi_api.store.tables import new_id


class StoredShelf:
    """An original is the key of a file that the dataset owns, or the absolute path of one that it only refers to."""

    def __init__(self, files: Files, prefix: str, uploaded: Mapping[Path, str]) -> None:
        self._files, self._prefix, self._uploaded = files, prefix, uploaded
        self.used: set[str] = set()
        """The keys of the uploads that became originals."""

    def keep_original(self, path: Path, is_temporary: bool) -> str:
        if is_temporary:
            self._files.put(key := f"{self._prefix}/originals/{new_id()}", path)
            return key
        self.used.add(kept := self._uploaded.get(path, str(path)))
        return kept

    def keep_thumbnails(self, thumbnails: Sequence[bytes]) -> list[str]:
        """Many in one file, since each write is synced."""
        self._files.put(key := f"{self._prefix}/thumbnails/{new_id()}", b"".join(thumbnails))
        references, start = [], 0
        for thumbnail in thumbnails:
            references.append(f"{key} {start} {len(thumbnail)}")
            start += len(thumbnail)
        return references


def photos_in(pieces: Sequence[StoredPiece], files: Files) -> dict[str, tuple[str, str]]:
    """By id, the original and the thumbnail. Only pieces that Parvi made of photos are trusted to name files."""
    parts = [part for piece in pieces if piece.facts.kind == "photos" for part in piece.open(files).parts]
    rows = pl.concat(parts).select(PHOTO, ORIGINAL, THUMBNAIL).collect().iter_rows() if parts else ()
    return {photo: (original, thumbnail) for photo, original, thumbnail in rows}


@dataclass(frozen=True)
class Pictures:
    files: Files
    references: Mapping[str, tuple[str, str]]

    def _find(self, photo: str) -> tuple[str, str]:
        if photo not in self.references:
            raise NotFound(f"The dataset has no photo {photo!r:.40}.")
        return self.references[photo]

    def thumbnail(self, photo: str) -> bytes:
        key, start, size = self._find(photo)[1].split()
        return self.files.part(key, int(start), int(size))

    def original(self, photo: str) -> Path | None:
        """None if it was only referred to, and has since been moved or changed."""
        reference = self._find(photo)[0]
        return unchanged(Path(reference), photo) if Path(reference).is_absolute() else self.files.path(reference)


class Shelves:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._open = lru_cache(8)(self._read)

    def _read(self, dataset_id: str, number: int) -> Pictures:
        with self._store.database.read() as session:
            revision = stored_revision(session, dataset_id, number)
        return Pictures(self._store.files, photos_in(revision.pieces, self._store.files))

    def of(self, workspace: str, dataset_id: str) -> Pictures:
        with self._store.database.read() as session:
            number = current_revision(session, get_dataset(session, workspace, dataset_id))
        return self._open(dataset_id, number)
