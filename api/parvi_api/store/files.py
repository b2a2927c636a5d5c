"""Files by key, in a folder or an object store. A file never changes once it is written."""

import os
import shutil
from pathlib import Path
from uuid import uuid4

import obstore
from obstore.exceptions import BaseError
from obstore.store import LocalStore, from_url

from parvi.errors import ParviError


class Files:
    def __init__(self, url: str, fetched: Path) -> None:
        try:
            self._store = from_url(url, mkdir=True) if url.startswith("file:") else from_url(url)
        except (ValueError, OSError, BaseError) as error:
            raise ParviError(f"PARVI_STORAGE_URL cannot be used: {str(error).splitlines()[0]}") from None
        self._folder = Path(self._store.prefix or "/") if isinstance(self._store, LocalStore) else fetched

    def put(self, key: str, content: bytes | Path) -> None:
        obstore.put(self._store, key, content)
        self.settle(key)

    def writer(self, key: str) -> "obstore.WritableFile":
        """The file appears, whole, when the writer is closed. Call `settle` then."""
        return obstore.open_writer(self._store, key)

    def settle(self, key: str) -> None:
        """Make a file outlast a power cut, as the row that will name it does. obstore leaves that to the system."""
        if isinstance(self._store, LocalStore):
            with (self._folder / key).open("rb+") as file:
                os.fsync(file.fileno())

    def path(self, key: str) -> Path:
        """The file on this machine, fetched first if the storage is elsewhere."""
        path = self._folder / key
        if not path.exists():
            content = obstore.get(self._store, key)
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_name(uuid4().hex)
            with unfinished.open("wb") as file:
                file.writelines(content.stream())
            unfinished.replace(path)
        return path

    def part(self, key: str, start: int, size: int) -> bytes:
        return bytes(obstore.get_range(self._store, key, start=start, length=size))

    def delete(self, prefix: str) -> None:
        """Every file whose key starts with `prefix` and a slash."""
        # This takes unfinished writes and empty folders too, which a listing does not show.
        shutil.rmtree(self._folder / prefix, ignore_errors=True)
        for listed in obstore.list(self._store, prefix):
            obstore.delete(self._store, [file["path"] for file in listed])
