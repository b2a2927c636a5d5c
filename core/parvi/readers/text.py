"""Files as text."""

import codecs
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from typing import IO, AnyStr, cast

import chardet

from parvi.errors import LimitError, ParviError
from parvi.limits import MAX_LINE_CHARACTERS
from parvi.readers.base import Reading, Source

_BLOCK = 2**18


def _encoding(source: Source, reading: Reading) -> str:
    with source.path.open("rb") as file:
        # Only bytes beyond ASCII tell encodings apart, and the first may come late.
        telling = next((block for block in iter(partial(file.read, _BLOCK), b"") if not block.isascii()), None)
        sample = telling + file.readline(4096) if telling else source.head(4096)
    return detect_encoding(sample, reading)


def detect_encoding(sample: bytes, reading: Reading) -> str:
    found = chardet.detect(
        sample, max_bytes=2 * _BLOCK, prefer_superset=True, encoding_era=chardet.EncodingEra.MODERN_WEB
    )
    if found["encoding"] is None:
        kind = found["mime_type"] if found["mime_type"] != "application/octet-stream" else "of no known kind"
        raise ParviError(f"This is a binary file ({kind}), not a table. Save the data as CSV and try again.")
    if not sample.isascii() and not found["encoding"].lower().startswith("utf"):
        reading.notes.append(f"Took the text for {found['encoding']}. If letters look wrong, set the encoding.")
    return found["encoding"]


@contextmanager
def open_text(source: Source, reading: Reading) -> Iterator[TextIOWrapper]:
    """The file as text, with every kind of line end as a line feed."""
    encoding = reading.options.encoding or _encoding(source, reading)
    try:
        text = source.path.open(encoding=encoding)
    except LookupError:
        raise ParviError(f"encoding: there is no text encoding {encoding!r}. Try utf-8 or windows-1252.") from None
    with text:
        try:
            yield text
        except UnicodeError as error:
            raise ParviError(
                f"The text is damaged, or is not all in {encoding} ({error}). Save it as UTF-8, or give its `encoding`."
            ) from None


def read_line(file: IO[AnyStr]) -> AnyStr:
    line = file.readline(MAX_LINE_CHARACTERS)
    if len(line) == MAX_LINE_CHARACTERS:
        raise LimitError(f"A line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters. Is this a table?")
    return line


def rest_as_utf8(file: TextIOWrapper) -> Callable[[int], bytes]:
    """Gives what is left of the text in whole lines, of about the size that is asked for each time."""
    is_utf8 = codecs.lookup(file.encoding).name in ("utf-8", "utf-8-sig", "ascii")
    # A position within the file is one at which the decoder holds nothing back.
    if not (is_utf8 and file.newlines in ("\n", "\r\n") and file.tell() <= os.fstat(file.fileno()).st_size):
        return lambda size: (file.read(size) + read_line(file)).encode()
    # Decoding and encoding again would take longer than all the parsing.
    raw = cast(IO[bytes], file.buffer)
    raw.seek(file.tell())

    def lines(size: int) -> bytes:
        block = raw.read(size) + read_line(raw)
        return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block

    return lines


def fraction_read(file: TextIOWrapper) -> float:
    return os.lseek(file.fileno(), 0, os.SEEK_CUR) / os.fstat(file.fileno()).st_size
