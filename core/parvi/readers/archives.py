"""Compressed files, unpacked within limits."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from parvi.errors import LimitError, ParviError
from parvi.limits import MAX_NESTING, MAX_UNPACKED_BYTES
from parvi.readers.base import Source

_FREE_BYTES = 2**28
_MOST_GROWTH = 500
"""Past the free bytes, real tables do not grow this much when unpacked. Bombs do."""


class Unpacker:
    """Unpacks one upload into a scratch folder, under names of its own."""

    def __init__(self, upload: Source, scratch: Path) -> None:
        self._upload, self._scratch = upload, scratch
        self._limit = min(MAX_UNPACKED_BYTES, max(_FREE_BYTES, _MOST_GROWTH * upload.path.stat().st_size))
        self._unpacked = 0

    def __iter__(self) -> Iterator[Source]:
        return self._open(self._upload, 0)

    def _open(self, source: Source, depth: int) -> Iterator[Source]:
        if source.head(2) != b"\x1f\x8b":
            yield source
            return
        if depth == MAX_NESTING:
            raise LimitError(f"Archives lie more than {MAX_NESTING} deep in one another. Unpack the file first.")
        with gzip.open(source.path) as packed:
            inner = Source(self._copy(packed), source.name[:-3] if source.suffix == ".gz" else source.name)
        yield from self._open(inner, depth + 1)

    def _copy(self, packed: IO[bytes] | gzip.GzipFile) -> Path:
        with NamedTemporaryFile(dir=self._scratch, delete=False) as target:
            try:
                while block := packed.read(2**22):
                    self._unpacked += target.write(block)
                    if self._unpacked > self._limit:
                        raise LimitError(
                            f"The file unpacks to more than {self._limit / 2**20:,.0f} MiB, the limit for an archive "
                            "of its size. Send it unpacked, or in parts."
                        )
            except (EOFError, gzip.BadGzipFile, zlib.error) as error:
                raise ParviError(f"The archive is cut off or damaged ({error}). Make or fetch it again.") from None
        return Path(target.name)
