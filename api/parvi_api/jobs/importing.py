"""An import: from uploads to the next revision of a dataset."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from parvi.readers.assembly import assemble
from parvi.readers.base import ReadOptions, Source
from parvi.readers.files import read_file
from parvi.readers.pieces import Facts, Keep, Piece
from parvi.revising import needs_reading, revised
from parvi.run import Run
from parvi.schema import Column
from parvi_api.jobs.attempt import Attempt, Superseded
from parvi_api.store.revisions import Change, Revision, StoredPiece, Upload, get_revision, upload_key
from parvi_api.store.tables import DatasetRow, JobRow, RevisionRow


def run_import(attempt: Attempt, job: JobRow, run: Run) -> None:
    store, claim, change = attempt.store, attempt.claim, Change.model_validate(job.request)
    with store.database.read() as session:
        dataset = session.get_one(DatasetRow, claim.dataset_id)
        before = None if dataset.revision is None else get_revision(session, dataset.id, dataset.revision)
    uploads = {upload.sha256: upload for upload in (before.uploads if before else [])}
    known = len(uploads)
    repeated = [upload for upload in change.uploads if uploads.setdefault(upload.sha256, upload) is not upload]
    earlier, stored = (before.options, list(before.pieces)) if before else (ReadOptions(), [])
    options, next_row_id = revised(earlier, ReadOptions(**change.options)), dataset.next_row_id
    replaced = []
    if needs_reading(earlier, options):
        replaced, stored, known = stored, [], 0

    with TemporaryDirectory(dir=store.scratch) as folder:
        parts = _Parts(attempt, Path(folder))
        new = list(uploads.values())[known:]
        for at, upload in enumerate(new):
            like = stored[0].facts.columns if stored else []
            for piece, keys in parts.read(upload, options, like, run.between(at / len(new), (at + 1) / len(new))):
                # The same rows, read in another way, keep their ids.
                old = replaced[len(stored)] if len(stored) < len(replaced) else None
                is_same = old is not None and _rows(old.facts) == _rows(piece.facts)
                stored.append(
                    StoredPiece(
                        facts=piece.facts, keys=keys, first_row_id=old.first_row_id if old and is_same else next_row_id
                    )
                )
                next_row_id += 0 if is_same else piece.facts.report.kept
    table = assemble([piece.open(store.files) for piece in stored], [piece.first_row_id for piece in stored], options)
    notes = [
        *table.report.notes,
        *(f"Skipped {upload.name}, which the dataset already holds." for upload in repeated),
    ]
    report = table.report.model_copy(update={"notes": notes})
    revision = Revision(
        uploads=list(uploads.values()), pieces=stored, options=options, columns=table.columns, report=report
    )

    with store.database.write() as session:
        if not claim.end(session, status="done", progress=1.0):
            raise Superseded
        dataset = session.get_one(DatasetRow, claim.dataset_id)
        dataset.revision, dataset.next_row_id = (dataset.revision or 0) + 1, next_row_id
        content = revision.model_dump(mode="json")
        session.add(RevisionRow(dataset_id=dataset.id, number=dataset.revision, change=job.request, content=content))
    for upload in repeated:
        store.files.delete(upload.prefix)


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
