"""Datasets, as one workspace sees them."""

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from parvi.readers.base import ReadOptions
from parvi.readers.roles import change_roles
from parvi.spaces import suitable_spaces
from parvi.table import Table, find_column
from parvi_api.errors import Conflict, NotFound
from parvi_api.schemas import Dataset, DatasetChange, Page
from parvi_api.store import Store
from parvi_api.store.revisions import Change, get_revision, open_table
from parvi_api.store.tables import UNFINISHED, DatasetRow, JobRow


def get_dataset(session: Session, workspace: str, dataset_id: str, lock: bool = False) -> DatasetRow:
    """With `lock`, it cannot be changed or deleted until the transaction ends."""
    row = session.get(DatasetRow, dataset_id, with_for_update=lock) if dataset_id.isalnum() else None
    if row is None or row.workspace_id != workspace:
        raise NotFound(f"There is no dataset {dataset_id!r:.40}. It may have been deleted.")
    return row


def _is_importing(session: Session, row: DatasetRow) -> bool:
    pending = exists().where(JobRow.dataset_id == row.id, JobRow.kind == "import", JobRow.status.in_(UNFINISHED))
    if session.scalar(select(pending)):
        return True
    # An import may have ended since the row was read.
    session.refresh(row)
    return False


def ready_revision(session: Session, row: DatasetRow) -> int:
    """The number of the latest revision, unless another is on its way."""
    if _is_importing(session, row):
        raise Conflict(f"The dataset is still importing. Wait for it with GET /datasets/{row.id}?wait=60.")
    if row.revision is None:
        raise Conflict(f"The dataset has no rows, since its import failed. {row.error}")
    return row.revision


def current_revision(session: Session, row: DatasetRow) -> int:
    """The number of the latest revision, even if another is on its way."""
    return row.revision or ready_revision(session, row)


def current_table(store: Store, workspace: str, dataset_id: str, revision: int | None = None) -> Table:
    with store.database.read() as session:
        latest = current_revision(session, get_dataset(session, workspace, dataset_id))
        if revision is not None and revision > latest:
            raise NotFound(f"revision: the dataset has revisions 1 to {latest}, and no {revision}.")
        return open_table(session, store.files, dataset_id, revision or latest)


def queue_fold(session: Session, row: DatasetRow) -> None:
    waiting = exists().where(JobRow.dataset_id == row.id, JobRow.kind == "fold", JobRow.status == "queued")
    if not session.scalar(select(waiting)):
        session.add(JobRow(workspace_id=row.workspace_id, dataset_id=row.id, kind="fold", request={}, is_small=True))


def queue_import(session: Session, row: DatasetRow, change: Change) -> JobRow:
    row.error = None
    session.flush()
    request = change.model_dump(mode="json")
    job = JobRow(workspace_id=row.workspace_id, dataset_id=row.id, kind="import", request=request, is_small=True)
    session.add(job)
    session.flush()
    return job


def change_dataset(session: Session, row: DatasetRow, change: DatasetChange) -> None:
    row.name = change.name or row.name
    options = change.model_dump(exclude_unset=True, exclude={"name"})
    if not options:
        return
    if row.revision is None:
        # The files that could not be read get another try.
        last = select(JobRow.request).where(JobRow.dataset_id == row.id, JobRow.kind == "import")
        failed = Change.model_validate(session.scalar(last.order_by(JobRow.created_at.desc()).limit(1)))
        queue_import(session, row, failed.model_copy(update={"options": options}))
        return
    if options.keys() <= {"types", "roles"} and not _is_importing(session, row):
        columns = get_revision(session, row.id, row.revision).columns
        for name in change.types:
            find_column([column for column in columns if not column.derived], name, "types")
        change_roles([c.model_copy(update={"type": change.types.get(c.name, c.type)}) for c in columns], change.roles)
    queue_import(session, row, Change(options=options))


def show_dataset(session: Session, row: DatasetRow) -> Dataset:
    is_importing = _is_importing(session, row)
    revision = None if row.revision is None else get_revision(session, row.id, row.revision)
    workbook = next((piece.facts for piece in revision.pieces if piece.facts.sheets), None) if revision else None
    return Dataset(
        id=row.id,
        name=row.name,
        status="importing" if is_importing else "ready" if revision else "failed",
        error=row.error,
        created_at=row.created_at,
        revision=row.revision,
        rows=revision.report.kept if revision else None,
        columns=revision.columns if revision else [],
        report=revision.report if revision else None,
        files=[upload.name for upload in revision.uploads] if revision else [],
        options=revision.options if revision else ReadOptions(),
        sheet=workbook.sheet if workbook else None,
        sheets=workbook.sheets if workbook else [],
        spaces=(revision.spaces or suitable_spaces(revision.columns)) if revision else [],
    )


def list_datasets(session: Session, workspace: str, offset: int, limit: int) -> Page[Dataset]:
    own = DatasetRow.workspace_id == workspace
    rows = session.scalars(
        select(DatasetRow).where(own).order_by(DatasetRow.created_at.desc()).offset(offset).limit(limit)
    )
    total = session.scalar(select(func.count()).where(own)) or 0
    return Page[Dataset](total=total, items=[show_dataset(session, row) for row in rows.all()])
