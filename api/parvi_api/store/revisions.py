"""A revision: one unchanging state of a dataset's table, as uploads and the Parquet parts read from them."""

from typing import Any

import polars as pl
from pydantic import Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from parvi.patches import folded, patched
from parvi.readers.assembly import rows_of
from parvi.readers.base import ReadOptions
from parvi.readers.pieces import Facts, Piece
from parvi.schema import Column, Record, Report
from parvi.table import Table
from parvi_api.errors import NotFound
from parvi_api.store.files import Files
from parvi_api.store.patches import is_whole, live_rows, patches_between
from parvi_api.store.tables import DatasetRow, RevisionRow


def dataset_prefix(dataset_id: str) -> str:
    """Starts the key of every file that a dataset owns."""
    return f"datasets/{dataset_id}"


def job_prefix(dataset_id: str, job_id: str, attempt: int | None = None) -> str:
    prefix = f"{dataset_prefix(dataset_id)}/jobs/{job_id}"
    return prefix if attempt is None else f"{prefix}/{attempt}"


def upload_key(prefix: str) -> str:
    return f"{prefix}/content"


class Upload(Record):
    name: str
    sha256: str
    size: int
    prefix: str
    is_among_photos: bool = False


class Change(Record):
    """What an import is to do."""

    uploads: list[Upload] = Field(default_factory=list)
    folder: str | None = None
    """On this machine, to read photos from in place. Only the command line sets it."""
    options: dict[str, Any] = Field(default_factory=dict)
    """The fields of `ReadOptions` to set."""


class StoredPiece(Record):
    facts: Facts
    keys: list[str]
    first_row_id: int

    def open(self, files: Files) -> Piece:
        return Piece(self.facts, [pl.scan_parquet(files.path(key), glob=False) for key in self.keys])


class Fold(Record):
    """The live changes up to a revision, in one file. Later ones are in the database."""

    through: int
    live_rows: int
    prefix: str

    @property
    def key(self) -> str:
        return f"{self.prefix}/patch.parquet"


class Revision(Record):
    uploads: list[Upload]
    pieces: list[StoredPiece]
    options: ReadOptions
    columns: list[Column]
    report: Report
    fold: Fold | None = None
    spaces: list[str] = Field(default_factory=list)
    """The kinds that suit it, the default first."""

    @property
    def folded_through(self) -> int:
        return self.fold.through if self.fold else 0


def add_revision(session: Session, dataset: DatasetRow, change: dict[str, Any], revision: Revision) -> None:
    """To a locked dataset."""
    dataset.revision = (dataset.revision or 0) + 1
    content = revision.model_dump(mode="json")
    session.add(RevisionRow(dataset_id=dataset.id, number=dataset.revision, change=change, content=content))


def stored_revision(session: Session, dataset_id: str, number: int) -> Revision:
    """What the uploads give at a revision, with no regard to live changes."""
    within = RevisionRow.dataset_id == dataset_id, RevisionRow.number <= number
    content = session.scalar(select(RevisionRow.content).where(*within).order_by(RevisionRow.number.desc()).limit(1))
    if content is None:
        raise NotFound(f"There is no dataset {dataset_id!r}. It may have been deleted.")
    return Revision.model_validate(content)


def rows_added_live(session: Session, dataset_id: str, revision: Revision, number: int) -> int | None:
    """Less those deleted. None if there has been no live change."""
    later = live_rows(session, dataset_id, revision.folded_through, number)
    return revision.fold.live_rows if later is None and revision.fold else later


def get_revision(session: Session, dataset_id: str, number: int) -> Revision:
    """With its rows counted after the live changes."""
    revision = stored_revision(session, dataset_id, number)
    more = rows_added_live(session, dataset_id, revision, number)
    if more is None:
        return revision
    report = revision.report.model_copy(
        update={"read": revision.report.read + more, "kept": revision.report.kept + more}
    )
    # A derived column may now hold what its sources do not, so exports must have it too.
    columns = [column.model_copy(update={"derived": False}) for column in revision.columns]
    return revision.model_copy(update={"report": report, "columns": columns})


def all_patches(
    session: Session, files: Files, dataset_id: str, revision: Revision, number: int
) -> pl.DataFrame | None:
    """The live changes up to a revision, as one patch."""
    earlier = pl.read_parquet(files.path(revision.fold.key), glob=False) if revision.fold else None
    later = patches_between(session, dataset_id, revision.folded_through, number)
    return earlier if later is None else later if earlier is None else folded([earlier, later])


def open_table(session: Session, files: Files, dataset_id: str, number: int) -> Table:
    revision = get_revision(session, dataset_id, number)
    if not is_whole(session, dataset_id, revision.folded_through, number):
        raise NotFound(
            f"revision: {number} is no longer kept, since no job uses it and many live changes have followed."
        )
    frame = rows_of(
        [piece.open(files) for piece in revision.pieces],
        [piece.first_row_id for piece in revision.pieces],
        revision.options,
    )
    patch = all_patches(session, files, dataset_id, revision, number)
    return Table(frame if patch is None else patched(frame, patch), revision.columns, revision.report)
