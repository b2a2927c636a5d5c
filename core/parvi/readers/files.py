"""From a file to pieces, through whichever reader claims it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from parvi.errors import ParviError
from parvi.readers.archives import Unpacker
from parvi.readers.base import Reader, ReadOptions, Source
from parvi.readers.delimited import DELIMITED
from parvi.readers.pieces import Keep, Piece, read_piece
from parvi.run import Run
from parvi.schema import Column

READERS: list[Reader] = [DELIMITED]
"""The first that claims a file reads it."""


def read_file(
    upload: Source,
    options: ReadOptions,
    like: Sequence[Column],
    keeper: Callable[[], Keep],
    run: Run,
    scratch: Path | None = None,
) -> list[Piece]:
    """A piece for each table in a file. `like` holds earlier files' columns; `keeper` makes room for a piece."""
    pieces: list[Piece] = []
    with TemporaryDirectory(dir=scratch) as folder:
        name = upload.name
        try:
            for source in Unpacker(upload, Path(folder)):
                if source.path.stat().st_size == 0:
                    raise ParviError("The file is empty: it has 0 bytes. Check the export that made it.")
                reader = next(reader for reader in READERS if reader.claims(source))
                known = like or (pieces[0].facts.columns if pieces else [])
                pieces.append(read_piece(source.name, partial(reader.read, source), options, known, keeper(), run))
        except ParviError as error:
            raise type(error)(f"{name}: {error}") from None
    return pieces
