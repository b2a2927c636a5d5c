"""Reads an import's files into stored pieces."""

from collections.abc import Sequence
from hashlib import file_digest
from pathlib import Path

import polars as pl

from parvi.errors import ParviError
from parvi.photos.intake import Intake
from parvi.readers.base import ReadOptions, Source
from parvi.readers.files import read_files
from parvi.readers.folders import files_in
from parvi.readers.pieces import Facts, Keep, Piece
from parvi.run import Run
from parvi_api.jobs.attempt import Attempt
from parvi_api.store.revisions import StoredPiece, Upload, upload_key
from parvi_api.store.shelf import StoredShelf, photos_in
from parvi_api.store.tables import new_id

UNNUMBERED = -1
"""The first row id of a piece until the revision is committed."""


def _rows(facts: Facts) -> tuple[str, str | None, int]:
    return facts.name, facts.sheet, facts.report.kept


class Importer:
    """Each batch of rows is written as a Parquet file of its own, so that only one is ever in memory."""

    def __init__(self, attempt: Attempt, scratch: Path, options: ReadOptions, kept: Sequence[StoredPiece]) -> None:
        self._files, self._prefix, self._scratch, self._options = attempt.store.files, attempt.prefix, scratch, options
        self.pieces = list(kept)
        self.originals: set[str] = set()
        """The keys of the uploads that are kept as photos."""
        self._paths: dict[int, tuple[pl.LazyFrame, Path]] = {}

    def read_again(self, uploads: Sequence[Upload], run: Run) -> None:
        """Photos need no new reading. The same rows, read in another way, keep their ids."""
        before, self.pieces = self.pieces, [piece for piece in self.pieces if piece.facts.kind != "table"]
        old, first = [piece for piece in before if piece.facts.kind == "table"], len(self.pieces)
        for at, upload in enumerate(uploads):
            # Each is read as it was the first time: by itself, or as one that came with photos.
            intake = Intake(known=photos_in(before, self._files) if upload.is_among_photos else ())
            self._read([self._source(upload)], intake, run.between(at / len(uploads), (at + 1) / len(uploads)))
        if len(self.pieces) - first < len(old):
            raise ParviError("Read in that way, some of the files give no rows. Nothing was changed.")
        for at, (was, piece) in enumerate(zip(old, self.pieces[first:], strict=False), first):
            if _rows(was.facts) == _rows(piece.facts):
                self.pieces[at] = piece.model_copy(update={"first_row_id": was.first_row_id})

    def read(self, uploads: Sequence[Upload], folder: str | None, run: Run) -> list[Upload]:
        """Gives the uploads that hold tables, which must be kept so that they can be read again."""
        sources = [self._source(upload) for upload in uploads]
        by_path = {source.path: upload for source, upload in zip(sources, uploads, strict=True)}
        shelf = StoredShelf(
            self._files, self._prefix, {path: upload_key(each.prefix) for path, each in by_path.items()}
        )
        intake, first = Intake(shelf, photos_in(self.pieces, self._files)), len(self.pieces)
        sources += files_in(Path(folder)) if folder else []
        tables = self._read(sources, intake, run, is_folder=folder is not None)
        self.pieces[first:first] = map(self._stored, intake.pieces(self._keeper))
        self.originals = shelf.used
        kept = (by_path.get(source.path) or self._copied(source) for source in tables)
        return [upload.model_copy(update={"is_among_photos": intake.has_photos}) for upload in kept]

    def _source(self, upload: Upload) -> Source:
        return Source(self._files.path(upload_key(upload.prefix)), upload.name)

    def _copied(self, source: Source) -> Upload:
        prefix = f"{self._prefix}/uploads/{new_id()}"
        self._files.put(upload_key(prefix), source.path)
        with source.path.open("rb") as file:
            return Upload(
                name=source.name, sha256=file_digest(file, "sha256").hexdigest(), size=source.size, prefix=prefix
            )

    def _read(self, sources: Sequence[Source], intake: Intake, run: Run, is_folder: bool = False) -> list[Source]:
        like = self.pieces[0].facts.columns if self.pieces else []
        found = read_files(sources, self._options, like, self._keeper, run, intake, self._scratch, is_folder)
        self.pieces += [self._stored(piece) for _, pieces in found for piece in pieces]
        return [source for source, _ in found]

    def _keeper(self) -> Keep:
        name = new_id()

        def keep(batch: int, rows: pl.DataFrame) -> pl.LazyFrame:
            path = self._scratch / f"{name}-{batch}.parquet"
            rows.write_parquet(path, compression="lz4", statistics=False, row_group_size=2**16)
            part = pl.scan_parquet(path, glob=False)
            self._paths[id(part)] = part, path
            return part

        return keep

    def _stored(self, piece: Piece) -> StoredPiece:
        keys = []
        for _, path in (self._paths.pop(id(part)) for part in piece.parts):
            keys.append(f"{self._prefix}/{path.name}")
            self._files.put(keys[-1], path)
            path.unlink()
        return StoredPiece(facts=piece.facts, keys=keys, first_row_id=UNNUMBERED)
