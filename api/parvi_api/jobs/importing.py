"""An import: from uploads to the next revision of a dataset."""

from pathlib import Path
from tempfile import TemporaryDirectory

from parvi.readers.assembly import assemble
from parvi.readers.base import ReadOptions
from parvi.revising import check_live, needs_reading, revised
from parvi.run import Run
from parvi.spaces import ranked_spaces
from parvi.words import listing
from parvi_api.jobs.attempt import Attempt, Superseded
from parvi_api.jobs.importer import UNNUMBERED, Importer
from parvi_api.store.revisions import (
    Change,
    Revision,
    StoredPiece,
    add_revision,
    rows_added_live,
    stored_revision,
    upload_key,
)
from parvi_api.store.tables import DatasetRow, JobRow


def run_import(attempt: Attempt, job: JobRow, run: Run) -> None:
    store, claim, change = attempt.store, attempt.claim, Change.model_validate(job.request)
    with store.database.read() as session:
        number = session.get_one(DatasetRow, job.dataset_id).revision
        before = None if number is None else stored_revision(session, job.dataset_id, number)
    earlier, uploads, kept = (before.options, before.uploads, before.pieces) if before else (ReadOptions(), [], [])
    options = revised(earlier, ReadOptions(**change.options))
    by_hash = {upload.sha256: upload for upload in uploads}
    repeated = [upload for upload in change.uploads if by_hash.setdefault(upload.sha256, upload) is not upload]
    new = [upload for upload in change.uploads if by_hash[upload.sha256] is upload]

    with TemporaryDirectory(dir=store.scratch) as scratch:
        importer = Importer(attempt, Path(scratch), options, kept)
        if needs_reading(earlier, options):
            importer.read_again(uploads, run.between(0, 0.5))
        tables = importer.read(new, change.folder, run)
    pieces = importer.pieces
    table = assemble([piece.open(store.files) for piece in pieces], [0] * len(pieces), options)
    notes = [
        *table.report.notes,
        *(
            [f"Skipped {listing(upload.name for upload in repeated)}, which the dataset already holds."]
            if repeated
            else []
        ),
    ]

    spaces = ranked_spaces(table)
    with store.database.write() as session:
        if not claim.end(session, status="done", progress=1.0):
            raise Superseded
        dataset = session.get_one(DatasetRow, job.dataset_id)
        if before and rows_added_live(session, dataset.id, before, dataset.revision or 0) is not None:
            check_live(earlier, options)
        revision = Revision(
            uploads=[*uploads, *tables],
            pieces=[_numbered(piece, dataset) for piece in pieces],
            options=options,
            columns=table.columns,
            report=table.report.model_copy(update={"notes": notes}),
            fold=before.fold if before else None,
            spaces=spaces,
        )
        add_revision(session, dataset, job.request, revision)
    for upload in change.uploads:
        if (
            upload.prefix not in {table.prefix for table in tables}
            and upload_key(upload.prefix) not in importer.originals
        ):
            store.files.delete(upload.prefix)


def _numbered(piece: StoredPiece, dataset: DatasetRow) -> StoredPiece:
    """Ids are given only once the dataset is locked, since live changes take ids too."""
    if piece.first_row_id != UNNUMBERED:
        return piece
    dataset.next_row_id += piece.facts.report.kept
    return piece.model_copy(update={"first_row_id": dataset.next_row_id - piece.facts.report.kept})
