"""The log of live changes. Each makes a revision, and all of it is one small write."""

import io

import polars as pl
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from parvi.maps.changes import PointChange
from parvi.patches import folded
from parvi_api.store.tables import DatasetRow, PatchRow, RevisionRow

_FOLD_AFTER = 200
"""So many patches are quick to read. Past that a job folds them into one file."""


def add_patch(session: Session, dataset: DatasetRow, change: PointChange) -> bool:
    """Log a change to a locked dataset, and say whether it is time to fold the log."""
    content = io.BytesIO()
    change.patch.write_parquet(content, compression="lz4", statistics=False)
    dataset.revision = (dataset.revision or 0) + 1
    dataset.next_row_id += change.added
    dataset.live_rows += change.added - change.deleted
    session.add(
        PatchRow(
            dataset_id=dataset.id, revision=dataset.revision, content=content.getvalue(), live_rows=dataset.live_rows
        )
    )
    return dataset.revision % _FOLD_AFTER == 0


def patches_between(session: Session, dataset_id: str, after: int, through: int) -> pl.DataFrame | None:
    """As one patch."""
    within = PatchRow.dataset_id == dataset_id, PatchRow.revision > after, PatchRow.revision <= through
    contents = session.scalars(select(PatchRow.content).where(*within).order_by(PatchRow.revision)).all()
    return folded([pl.read_parquet(content) for content in contents]) if contents else None


def live_rows(session: Session, dataset_id: str, after: int, through: int) -> int | None:
    """How many rows live changes had added, less those deleted, at the last of these. None if there are none."""
    within = PatchRow.dataset_id == dataset_id, PatchRow.revision > after, PatchRow.revision <= through
    return session.scalar(select(PatchRow.live_rows).where(*within).order_by(PatchRow.revision.desc()).limit(1))


def is_whole(session: Session, dataset_id: str, after: int, through: int) -> bool:
    """Whether all of these revisions are still kept."""
    counts = (
        select(func.count()).where(table.dataset_id == dataset_id, number > after, number <= through).scalar_subquery()
        for table, number in ((PatchRow, PatchRow.revision), (RevisionRow, RevisionRow.number))
    )
    return bool(session.scalar(select(next(counts) + next(counts))) == through - after)
