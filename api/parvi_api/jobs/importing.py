"""An import: from uploads to the next revision of a dataset."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from parvi.errors import ParviError
from parvi.readers.assembly import assemble
from parvi.readers.base import ReadOptions, Source
from parvi.readers.files import read_file
from parvi.readers.pieces import Facts, Keep, Piece
from parvi.revising import needs_reading, revised
from parvi.run import Run
from parvi.schema import Column
from parvi_api.jobs.attempt import Attempt, Superseded
from parvi_api.store.revisions import (
    Change,
    Revision,
    StoredPiece,
    Upload,
    add_revision,
    rows_added_live,
    stored_revision,
    upload_key,
)
from parvi_api.store.tables import DatasetRow, JobRow

_UNNUMBERED = -1


def run_import(attempt: Attempt, job: JobRow, run: Run) -> None:
    store, claim, change = attempt.store, attempt.claim, Change.model_validate(job.request)
    with store.database.read() as session:
        number = session.get_one(DatasetRow, job.dataset_id).revision
        before = None if number is None else stored_revision(session, job.dataset_id, number)
    earlier, uploads, kept = (before.options, before.uploads, before.pieces) if before else (ReadOptions(), [], [])
    options = revised(earlier, ReadOptions(**change.options))
    by_hash = {upload.sha256: upload for upload in uploads}
    new = [upload for upload in change.uploads if by_hash.setdefault(upload.sha256, upload) is upload]
    repeated = [upload for upload in change.uploads if upload not in new]

    if needs_reading(earlier, options):
        pieces = _read(attempt, [*uploads, *new], options, [], run)
        # The same rows, read in another way, keep their ids.
        for at, (old, piece) in enumerate(zip(kept, pieces, strict=False)):
            if _rows(old.facts) == _rows(piece.facts):
                pieces[at] = piece.model_copy(update={"first_row_id": old.first_row_id})
    else:
        pieces = _read(attempt, new, options, kept, run)
    table = assemble([piece.open(store.files) for piece in pieces], [0] * len(pieces), options)
    notes = [*table.report.notes, *(f"Skipped {upload.name}, which the dataset already holds." for upload in repeated)]

    with store.database.write() as session:
        if not claim.end(session, status="done", progress=1.0):
            raise Superseded
        dataset = session.get_one(DatasetRow, job.dataset_id)
        has_lost_rows = not {old.first_row_id for old in kept} <= {piece.first_row_id for piece in pieces}
        if before and has_lost_rows and rows_added_live(session, dataset.id, before, dataset.revision or 0) is not None:
            raise ParviError(
                "Read in that way, the files give other rows than those that the live changes were made to."
            )
        revision = Revision(
            uploads=[*uploads, *new],
            pieces=[_numbered(piece, dataset) for piece in pieces],
            options=options,
            columns=table.columns,
            report=table.report.model_copy(update={"notes": notes}),
            fold=before.fold if before else None,
        )
        add_revision(session, dataset, job.request, revision)
    for upload in repeated:
        store.files.delete(upload.prefix)


def _read(
    attempt: Attempt, uploads: list[Upload], options: ReadOptions, kept: list[StoredPiece], run: Run
) -> list[StoredPiece]:
    pieces = list(kept)
    with TemporaryDirectory(dir=attempt.store.scratch) as folder:
        parts = _Parts(attempt, Path(folder))
        for at, upload in enumerate(uploads):
            like = pieces[0].facts.columns if pieces else []
            read = parts.read(upload, options, like, run.between(at / len(uploads), (at + 1) / len(uploads)))
            pieces += [StoredPiece(facts=piece.facts, keys=keys, first_row_id=_UNNUMBERED) for piece, keys in read]
    return pieces


def _numbered(piece: StoredPiece, dataset: DatasetRow) -> StoredPiece:
    """Ids are given only once the dataset is locked, since live changes take ids too."""
    if piece.first_row_id != _UNNUMBERED:
        return piece
    dataset.next_row_id += piece.facts.report.kept
    return piece.model_copy(update={"first_row_id": dataset.next_row_id - piece.facts.report.kept})


def _rows(facts: Facts) -> tuple[str, str | None, int]:
    return facts.name, facts.sheet, facts.report.kept


class _Parts:
    """Writes each batch of rows as a Parquet file of its own, so that only one is ever in memory."""

    def __init__(self, attempt: Attempt, scratch: Path) -> None:
        self._attempt, self._scratch, self._pieces = attempt, scratch, 0

    def read(
        self, upload: Upload, options: ReadOptions, like: Sequence[Column], run: Run
    ) -> list[tuple[Piece, list[str]]]:
        files, first = self._attempt.store.files, self._pieces
        pieces = read_file(
            Source(files.path(upload_key(upload.prefix)), upload.name),
            options,
            like,
            self._keeper,
            run,
            self._scratch,
        )
        stored = []
        for number, piece in enumerate(pieces, first):
            names = [self._name(number, batch) for batch in range(len(piece.parts))]
            for name in names:
                files.put(f"{self._attempt.prefix}/{name}", self._scratch / name)
                (self._scratch / name).unlink()
            stored.append((piece, [f"{self._attempt.prefix}/{name}" for name in names]))
        return stored

    @staticmethod
    def _name(piece: int, batch: int) -> str:
        return f"{piece}-{batch}.parquet"

    def _keeper(self) -> Keep:
        piece, self._pieces = self._pieces, self._pieces + 1

        def keep(batch: int, rows: pl.DataFrame) -> pl.LazyFrame:
            path = self._scratch / self._name(piece, batch)
            rows.write_parquet(path, compression="lz4", statistics=False, row_group_size=2**16)
            return pl.scan_parquet(path, glob=False)

        return keep
