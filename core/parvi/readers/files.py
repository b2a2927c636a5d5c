"""From a file to pieces, through whichever reader claims it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from parvi.errors import ParviError
from parvi.readers.archives import Unpacker
from parvi.readers.arff import ARFF
from parvi.readers.base import Reader, ReadOptions, Source
from parvi.readers.delimited import DELIMITED
from parvi.readers.foreign import is_paper, refusal
from parvi.readers.geojson import GEOJSON
from parvi.readers.json_tables import JSON
from parvi.readers.layers import GEOPACKAGE, SHAPEFILE
from parvi.readers.npy import NPY
from parvi.readers.parquet import PARQUET
from parvi.readers.pieces import Keep, Piece, read_piece
from parvi.readers.uef import UEF
from parvi.readers.workbook import WORKBOOK
from parvi.run import Run
from parvi.schema import Column
from parvi.words import count, quoted

READERS: list[Reader] = [
    PARQUET,
    NPY,
    WORKBOOK,
    GEOPACKAGE,
    SHAPEFILE,
    UEF,
    ARFF,
    GEOJSON,
    JSON,
    DELIMITED,
]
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
    with TemporaryDirectory(dir=scratch) as folder, _named(upload.name):
        unpacker = Unpacker(upload, Path(folder).absolute())
        sources = unpacker.files()
        tables = _tables_among(sources) if unpacker.is_folder else sources
        for at, source in enumerate(tables):
            with _named(source.name if unpacker.is_folder else None):
                reader = _reader_of(source)
                if reader is None:
                    raise ParviError(refusal(source))
                known = like or (pieces[0].facts.columns if pieces else [])
                step = run.between(at / len(tables), (at + 1) / len(tables))
                pieces.append(read_piece(source.name, partial(reader.read, source), options, known, keeper(), step))
    read = {source.path for source in tables}
    if skipped := [source.name for source in sources if source.path not in read] + unpacker.links:
        pieces[0] = _noted(pieces[0], f"Skipped {count(len(skipped), 'file')} with no table: {quoted(skipped)}.")
    return pieces


@contextmanager
def _named(name: str | None) -> Iterator[None]:
    try:
        yield
    except ParviError as error:
        raise type(error)(f"{name}: {error}" if name else str(error)) from None


def _reader_of(source: Source) -> Reader | None:
    return next((reader for reader in READERS if reader.claims(source)), None)


def _tables_among(sources: list[Source]) -> list[Source]:
    """The files of a zip that are there for their data."""
    if len(sources) == 1:
        return sources
    readers = []
    for source in sources:
        with _named(source.name):
            readers.append(_reader_of(source))
    readable = [(source, reader) for source, reader in zip(sources, readers, strict=True) if reader]
    tables = [source for source, reader in readable if not is_paper(source, is_plain_text=reader is DELIMITED)]
    if not tables and len(readable) != 1:
        held = f"only {quoted(source.name for source in sources)}" if sources else "no files"
        raise ParviError(f"The archive holds no table: it has {held}. Add a CSV, a workbook or another table.")
    return tables or [readable[0][0]]


def _noted(piece: Piece, note: str) -> Piece:
    report = piece.facts.report.model_copy(update={"notes": [note, *piece.facts.report.notes]})
    return replace(piece, facts=piece.facts.model_copy(update={"report": report}))
