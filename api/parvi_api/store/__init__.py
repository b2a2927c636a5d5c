"""Everything that lasts: rows in a database, and files in a storage."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from parvi.errors import ParviError
from parvi_api.settings import Settings
from parvi_api.store.database import Database
from parvi_api.store.files import Files


@dataclass(frozen=True)
class Store:
    database: Database
    files: Files
    scratch: Path

    @classmethod
    def open(cls, settings: Settings) -> Self:
        folder = settings.data_dir
        try:
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o700)
            for name in ("files", "scratch"):
                (folder / name).mkdir(exist_ok=True)
        except OSError as error:
            raise ParviError(
                f"The data folder {folder} cannot be used: {error.strerror}. Give another with --data-dir."
            ) from None
        database, storage = settings.database_url, settings.storage_url
        return cls(
            Database(database.get_secret_value() if database else folder / "parvi.sqlite"),
            Files(storage.get_secret_value() if storage else (folder / "files").as_uri(), folder / "fetched"),
            folder / "scratch",
        )
