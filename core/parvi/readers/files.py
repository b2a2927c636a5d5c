"""From a file to pieces, through whichever reader claims it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from parvi.errors import ParviError
from parvi.photos.columns import LAT, TIME
from parvi.photos.intake import Intake, is_photo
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
from parvi.readers.tracks.fixes import NoPositions
from parvi.readers.tracks.formats import TRACK_READERS, names_places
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
    *TRACK_READERS,
    GEOJSON,
    JSON,
    DELIMITED,
]
"""The first that claims a file reads it."""
_TRACK_SUFFIXES = (".gpx", ".kml", ".tcx", ".fit", ".plt", ".geojson", ".json")


def read_files(
    sources: Sequence[Source],
    options: ReadOptions,
    like: Sequence[Column],
    keeper: Callable[[], Keep],
    run: Run,
    intake: Intake,
    scratch: Path | None = None,
    is_folder: bool = False,
) -> list[tuple[Source, list[Piece]]]:
    """Each file that holds tables, with its pieces. Photos go to `intake`."""
    rest = intake.take(sources, run.between(0, 0.9))
    run = run.between(0.9 * (len(rest) < len(sources)), 1)
    wanted = _tables_among(rest) if is_folder and not intake.has_photos else rest
    skipped = [source.name for source in rest if source not in wanted] if wanted is not rest else []
    read: list[tuple[Source, list[Piece]]] = []
    failures: list[tuple[Source, ParviError]] = []
    for at, source in enumerate(wanted):
        known, step = (
            like or (read[0][1][0].facts.columns if read else []),
            run.between(at / len(wanted), (at + 1) / len(wanted)),
        )
        try:
            if pieces := read_file(source, options, known, keeper, step, scratch, intake):
                read.append((source, pieces))
        except ParviError as error:
            # Whether this stops the rest depends on whether they turn out to be photos.
            failures.append((source, error))
    for source, failure in failures:
        if intake.has_photos:
            intake.fail(source, failure)
        elif read and isinstance(failure, NoPositions):
            skipped.append(source.name)
        else:
            raise failure
    if skipped and read:
        note = f"Skipped {count(len(skipped), 'file')} with no table or no positions: {quoted(skipped)}."
        read[0][1][0] = _noted(read[0][1][0], note)
    return read


def read_file(
    upload: Source,
    options: ReadOptions,
    like: Sequence[Column],
    keeper: Callable[[], Keep],
    run: Run,
    scratch: Path | None = None,
    intake: Intake | None = None,
) -> list[Piece]:
    """A piece for each table in a file. `like` holds earlier files' columns; `keeper` makes room for a piece.

    The photos in an archive go to `intake`. Among photos only tracks are read, and no bad file stops the rest.
    """
    pieces: list[Piece] = []
    placeless: list[str] = []
    with TemporaryDirectory(dir=scratch) as folder, _named(upload.name):
        unpacker = Unpacker(upload, Path(folder).absolute())
        sources = unpacker.files()
        # The images in a KMZ are its icons.
        is_kmz = upload.suffix == ".kmz" or any(source.name == "doc.kml" for source in sources)
        if intake and (intake.has_photos or (unpacker.is_folder and not is_kmz)):
            sources = (
                [s for s in sources if not is_photo(s)] if is_kmz else intake.take(sources, run, is_temporary=True)
            )
            if intake.has_photos:
                return [piece for source in sources for piece in _track(source, options, keeper, intake)]
        tables = _tables_among(sources) if unpacker.is_folder else sources
        for at, source in enumerate(tables):
            with _named(source.name if unpacker.is_folder else None):
                reader = _reader_of(source)
                if reader is None:
                    raise ParviError(refusal(source))
                known = like or (pieces[0].facts.columns if pieces else [])
                step = run.between(at / len(tables), (at + 1) / len(tables))
                try:
                    pieces.append(read_piece(source.name, partial(reader.read, source), options, known, keeper(), step))
                except NoPositions:
                    # An indoor workout does not stop the rest of an export.
                    placeless.append(source.name)
                    if len(placeless) == len(tables):
                        raise
    if placeless:
        note = f"Skipped {count(len(placeless), 'file')} with no positions: {quoted(placeless)}."
        pieces[0] = _noted(pieces[0], note)
    read = {source.path for source in tables}
    if skipped := [source.name for source in sources if source.path not in read] + unpacker.links:
        pieces[0] = _noted(pieces[0], f"Skipped {count(len(skipped), 'file')} with no table: {quoted(skipped)}.")
    return pieces


def _track(source: Source, options: ReadOptions, keeper: Callable[[], Keep], intake: Intake) -> list[Piece]:
    is_table = source.suffix in (".csv", ".tsv") and names_places(source)
    if (is_table or source.suffix in _TRACK_SUFFIXES) and (reader := _reader_of(source)):
        try:
            piece = read_piece(source.name, partial(reader.read, source), options, [], keeper(), Run())
        except ParviError as error:
            if source.suffix != ".json":
                intake.fail(source, error)
                return []
        else:
            if is_table or {TIME: "time", LAT: "latitude"}.items() <= piece.facts.roles.items():
                return [piece]
    intake.skip(source)
    return []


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
    if any(reader in TRACK_READERS for reader in readers):
        readable = [(s, reader) for s, reader in readable if reader not in (JSON, DELIMITED) or names_places(s)]
    tables = [source for source, reader in readable if not is_paper(source, is_plain_text=reader is DELIMITED)]
    if not tables and len(readable) != 1:
        held = f"only {quoted(source.name for source in sources)}" if sources else "no files"
        raise ParviError(f"The archive holds no table: it has {held}. Add a CSV, a workbook or another table.")
    return tables or [readable[0][0]]


def _noted(piece: Piece, note: str) -> Piece:
    report = piece.facts.report.model_copy(update={"notes": [note, *piece.facts.report.notes]})
    return replace(piece, facts=piece.facts.model_copy(update={"report": report}))
