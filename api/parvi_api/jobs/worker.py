"""What a worker runs for each claim."""

import logging
import time

from sqlalchemy import select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from parvi.errors import ParviError
from parvi.run import Run
from parvi_api.jobs.attempt import Attempt, Superseded
from parvi_api.jobs.clustering import run_clustering
from parvi_api.jobs.folding import run_fold
from parvi_api.jobs.importing import run_import
from parvi_api.jobs.leases import Claim
from parvi_api.settings import Settings
from parvi_api.store import Store
from parvi_api.store.revisions import Change, Upload, dataset_prefix, job_prefix
from parvi_api.store.tables import DatasetRow, JobRow

_WORK = {"import": run_import, "fold": run_fold, "cluster": run_clustering}
_stores: dict[str, Store] = {}
_log = logging.getLogger("parvi")


def run_claim(settings: Settings, claim: Claim, threads: int) -> None:
    """Do the job and record how it ended. If this raises or never returns, the dispatcher counts a crash."""
    store = _stores.get(str(settings.data_dir)) or _stores.setdefault(str(settings.data_dir), Store.open(settings))
    # A quick job then needs no write but its last.
    attempt = Attempt(store, claim, reported_at=time.monotonic())
    try:
        with store.database.read() as session:
            job = session.scalar(select(JobRow).where(claim.holds))
        if job is None:
            return
        for earlier in range(1, claim.attempt):
            store.files.delete(job_prefix(claim.dataset_id, claim.job_id, earlier))
        _WORK[claim.kind](attempt, job, Run(threads=threads, progress=attempt.report))
    except OperationalError:
        raise
    except Exception as error:
        unwanted = []
        with store.database.write() as session:
            if not isinstance(error, Superseded) and session.scalar(select(JobRow.id).where(claim.holds)):
                claim.fail(session, _explain(error))
                unwanted = _unwanted_uploads(session, claim)
            is_deleted = session.get(DatasetRow, claim.dataset_id) is None
            is_done = (
                session.scalar(select(JobRow.status).where(JobRow.id == claim.job_id, JobRow.attempt == claim.attempt))
                == "done"
            )
        if not is_done:
            store.files.delete(dataset_prefix(claim.dataset_id) if is_deleted else attempt.prefix)
        for upload in unwanted:
            store.files.delete(upload.prefix)


def _unwanted_uploads(session: Session, claim: Claim) -> list[Upload]:
    """Those of an append that failed. A dataset's first files stay, to be tried in another way."""
    if claim.kind != "import" or session.get_one(DatasetRow, claim.dataset_id).revision is None:
        return []
    return Change.model_validate(session.get_one(JobRow, claim.job_id).request).uploads


def _explain(error: Exception) -> str:
    if isinstance(error, ParviError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Try fewer rows or columns."
    _log.error("A job failed", exc_info=error)
    if isinstance(error, OSError):
        return f"The server could not read or write a file: {error.strerror or type(error).__name__}."
    return f"Parvi met an error of its own ({type(error).__name__}). The server's log has the details."
