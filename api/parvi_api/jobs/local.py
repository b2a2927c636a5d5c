"""An import of folders on this machine, run by the command line itself. No route can ask for one."""

from pathlib import Path
from threading import Thread

from parvi.errors import ParviError
from parvi.run import Progress, available_cores
from parvi_api.jobs import leases, queue
from parvi_api.jobs.worker import run_claim
from parvi_api.schemas import Dataset
from parvi_api.settings import Settings
from parvi_api.store import Store, datasets
from parvi_api.store.revisions import Change
from parvi_api.store.tables import DatasetRow, new_id


def import_folder(
    settings: Settings, store: Store, workspace: str, folder: Path, into: str | None, progress: Progress | None
) -> Dataset:
    """Photos stay where they are. If this process is stopped, a running server finishes the job."""
    with store.database.write() as session:
        if into is None:
            session.add(dataset := DatasetRow(id=new_id(), workspace_id=workspace, name=folder.name))
        else:
            dataset = datasets.get_dataset(session, workspace, into, lock=True)
        job = datasets.queue_import(session, dataset, Change(folder=str(folder)))
        may_start = any(waiting.job_id == job.id for waiting in queue.waiting(session))
        claim = leases.claim(session, job.id, leases.this_holder()) if may_start else None
        if claim is None:
            raise ParviError("The dataset is still importing other files. Try again when that is done.")
    work = Thread(target=run_claim, args=(settings, claim, available_cores()), daemon=True)
    work.start()
    while work.is_alive():
        work.join(0.3)
        with store.database.write() as session:
            leases.renew(session, [claim])
            row = session.get(type(job), job.id)
        if progress and row:
            progress(row.progress, row.stage or "Reading photos")
    with store.database.read() as session:
        return datasets.show_dataset(session, datasets.get_dataset(session, workspace, dataset.id))
