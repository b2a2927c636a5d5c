"""Fold a dataset's log of live changes into one file, so that its table stays quick to open."""

import io

from sqlalchemy import ColumnElement, and_, delete, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from parvi.errors import ParviError
from parvi.run import Run
from parvi_api.jobs.attempt import Attempt, Superseded
from parvi_api.store.revisions import Fold, add_revision, all_patches, rows_added_live, stored_revision
from parvi_api.store.tables import DatasetRow, JobRow, PatchRow, RevisionRow


def run_fold(attempt: Attempt, job: JobRow, run: Run) -> None:
    store = attempt.store
    with store.database.read() as session:
        through = session.get_one(DatasetRow, job.dataset_id).revision or 0
        before = stored_revision(session, job.dataset_id, through)
        patch = all_patches(session, store.files, job.dataset_id, before, through)
        more = rows_added_live(session, job.dataset_id, before, through)
    if patch is None or more is None:
        raise ParviError("There is nothing to fold.")
    fold = Fold(through=through, live_rows=more, prefix=attempt.prefix)
    patch.write_parquet(content := io.BytesIO(), compression="lz4")
    store.files.put(fold.key, content.getvalue())
    with store.database.write() as session:
        if not attempt.claim.end(session, status="done", progress=1.0):
            raise Superseded
        add_revision(session, session.get_one(DatasetRow, job.dataset_id), {}, before.model_copy(update={"fold": fold}))
        # The fold before this one stays, for those who are reading it now.
        unused = _prune(session, job, before.folded_through)
    for prefix in unused:
        store.files.delete(prefix)


def _prune(session: Session, job: JobRow, horizon: int) -> list[str]:
    """Drop the patches and folds up to `horizon` that no job needs, and give the prefixes of those folds' files."""
    own = JobRow.dataset_id == job.dataset_id
    used = session.scalars(select(JobRow.revision).where(own, JobRow.revision.is_not(None)).distinct()).all()
    spans = [(stored_revision(session, job.dataset_id, n).folded_through + 1, n) for n in filter(None, used)]

    def is_unused(number: InstrumentedAttribute[int]) -> ColumnElement[bool]:
        return and_(number <= horizon, *(~number.between(*span) for span in spans))

    session.execute(delete(PatchRow).where(PatchRow.dataset_id == job.dataset_id, is_unused(PatchRow.revision)))
    session.execute(delete(JobRow).where(own, JobRow.kind == "fold", JobRow.id != job.id, JobRow.status == "done"))
    prefixes = []
    for row in session.scalars(
        select(RevisionRow).where(RevisionRow.dataset_id == job.dataset_id, is_unused(RevisionRow.number))
    ):
        if not row.change:
            prefixes.append(row.content["fold"]["prefix"])
            session.delete(row)
    return prefixes
