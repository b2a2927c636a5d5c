"""Compressed files and archives, unpacked within limits."""

import gzip
import re
import stat
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import NamedTemporaryFile
from typing import IO
from zipfile import ZipInfo

from parvi.errors import LimitError
from parvi.limits import MAX_NESTING, unpacked_limit
from parvi.readers.base import Source, damaged
from parvi.readers.zips import BLOCK_BYTES, check_entries, check_unpacked, entry_names, is_zip, open_zip, unpacking

SHAPEFILE_PARTS = (".shx", ".dbf", ".prj", ".cpg", ".sbn", ".sbx", ".qix", ".qpj", ".qmd")
_DOCUMENT_MARKS = {"[Content_Types].xml", "mimetype"}
"""A zip with one of these is an office document, not a folder of files."""


class Unpacker:
    """Unpacks one upload into a scratch folder. An entry's name is only ever shown, and never used as a path."""

    def __init__(self, upload: Source, scratch: Path) -> None:
        self._upload, self._scratch = upload, scratch
        self._limit = unpacked_limit(upload.size)
        self._unpacked = self._entries = 0
        self.is_folder = False
        """Whether the files came from a zip, where other things may lie beside the tables."""
        self.links: list[str] = []

    def files(self) -> list[Source]:
        return _with_companions(list(self._open(self._upload, 0)))

    def _open(self, source: Source, depth: int) -> Iterator[Source]:
        is_gzip = source.head(2) == b"\x1f\x8b"
        if not is_gzip and (not is_zip(source) or entry_names(source) & _DOCUMENT_MARKS):
            yield source
            return
        if depth == MAX_NESTING:
            raise LimitError(f"Archives lie more than {MAX_NESTING} deep in one another. Unpack the file first.")
        for inner in self._gunzip(source) if is_gzip else self._unzip(source, f"{source.name}/" if depth else ""):
            yield from self._open(inner, depth + 1)
        if depth:
            source.path.unlink()

    def _gunzip(self, source: Source) -> list[Source]:
        with unpacking(), gzip.open(source.path) as packed:
            return [Source(self._copy(packed), source.name[:-3] if source.suffix == ".gz" else source.name)]

    def _unzip(self, source: Source, folder: str) -> list[Source]:
        self.is_folder = True
        files = []
        with open_zip(source) as archive:
            self._entries += len(archive.infolist())
            check_entries(self._entries)
            # A damaged directory can simply end early.
            if (listed := _listed_entries(source, archive.comment)) not in (None, len(archive.infolist()) % 2**16):
                raise damaged("archive", f"it has {len(archive.infolist()):,} of its {listed:,} entries")
            check_unpacked(self._unpacked + sum(entry.file_size for entry in archive.infolist()), self._limit)
            for entry in sorted(archive.infolist(), key=_natural_order):
                name = entry.filename.replace("\\", "/")
                # Opening compares the name with its copy, so a damaged name does not pass for one to ignore.
                with archive.open(entry) as packed:
                    if stat.S_ISLNK(entry.external_attr >> 16):
                        self.links.append(folder + name)
                    elif not is_clutter(name):
                        files.append(Source(self._copy(packed), folder + name))
        return files

    def _copy(self, packed: IO[bytes] | gzip.GzipFile) -> Path:
        with NamedTemporaryFile(dir=self._scratch, delete=False) as target:
            while block := packed.read(BLOCK_BYTES):
                self._unpacked += target.write(block)
                check_unpacked(self._unpacked, self._limit)
        return Path(target.name)


def _listed_entries(source: Source, comment: bytes) -> int | None:
    """The count in a zip's last record, unless it is too great to fit there."""
    record = source.tail(22 + len(comment))
    listed = int.from_bytes(record[10:12], "little")
    return listed if record.startswith(b"PK\x05\x06") and listed != 0xFFFF else None


def is_clutter(name: str) -> bool:
    parts = [part for part in name.split("/") if part not in (".", "..")]
    return name.endswith("/") or any(
        part.startswith((".", "~$")) or part in ("__MACOSX", "@eaDir", "Thumbs.db", "desktop.ini") for part in parts
    )


def _natural_order(entry: ZipInfo) -> str:
    """So that part2 comes before part10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), entry.filename.lower())


def _with_companions(files: list[Source]) -> list[Source]:
    """The files, with the parts of each Shapefile attached to its .shp."""

    def stem(source: Source) -> str:
        return source.name.lower().removesuffix(PurePosixPath(source.name).suffix.lower())

    companions: dict[str, dict[str, Path]] = {stem(source): {} for source in files if source.suffix == ".shp"}
    kept = []
    for source in files:
        if source.suffix in SHAPEFILE_PARTS and stem(source) in companions:
            companions[stem(source)][source.suffix] = source.path
        else:
            kept.append(replace(source, companions=companions[stem(source)]) if source.suffix == ".shp" else source)
    return kept
