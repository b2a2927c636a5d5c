"""Zip files, which both archives and workbooks are."""

import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import BadGzipFile
from io import BufferedReader, FileIO
from zipfile import BadZipFile, ZipFile

from parvi.errors import LimitError, ParviError
from parvi.limits import MAX_ENTRIES
from parvi.readers.base import Source, damaged

BLOCK_BYTES = 2**22
_DIRECTORY_BYTES_AN_ENTRY = 400


class _Guarded(BufferedReader):
    """ZipFile takes its whole directory in one read, so the size of that read tells of too many entries in time."""

    def read(self, size: int | None = -1, /) -> bytes:
        check_entries((size or 0) // _DIRECTORY_BYTES_AN_ENTRY)
        return super().read(size)

    def seek(self, target: int, whence: int = 0, /) -> int:
        if whence == 0 and not 0 <= target < 2**43:
            raise BadZipFile("an entry lies outside the file")
        return super().seek(target, whence)


def check_entries(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise LimitError(f"The archive has more than the limit of {MAX_ENTRIES:,} entries. Send it in parts.")


def check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        raise LimitError(
            f"The file unpacks to more than {limit / 2**20:,.0f} MiB, the limit for a file of its size. "
            "Send the data as plain CSV, or in parts."
        )


def is_zip(source: Source) -> bool:
    return source.head(4) in (b"PK\x03\x04", b"PK\x05\x06")


@contextmanager
def unpacking() -> Iterator[None]:
    """Turns the ways in which decompression fails into one error."""
    try:
        yield
    except NotImplementedError as error:
        raise ParviError(f"The archive is damaged, or packed in an unusual way ({error}). Zip it again.") from None
    except (BadZipFile, BadGzipFile, EOFError, UnicodeError, zlib.error, lzma.LZMAError) as error:
        raise damaged("archive", error) from None
    except OSError as error:
        # With no number it comes from bzip2, and not from the disk.
        raise (damaged("archive", error) if error.errno is None else error) from None


@contextmanager
def open_zip(source: Source) -> Iterator[ZipFile]:
    with unpacking(), _Guarded(FileIO(source.path)) as file, ZipFile(file) as archive:
        check_entries(len(archive.infolist()))
        if any(entry.flag_bits & 1 for entry in archive.infolist()):
            raise ParviError("The archive is locked with a password. Unpack it, and send its files.")
        yield archive


def entry_names(source: Source) -> set[str]:
    """None for a file that is no zip."""
    if not is_zip(source):
        return set()
    with open_zip(source) as archive:
        return set(archive.namelist())
