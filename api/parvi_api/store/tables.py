"""The database's tables. They hold small facts and the keys of files, and no rows of data but live changes."""

from datetime import UTC, datetime
from secrets import token_hex
from typing import Any, ClassVar

from sqlalchemy import JSON, BigInteger, DateTime, ForeignKey, MetaData, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

UNFINISHED = ("queued", "running")


def new_id() -> str:
    return token_hex(8)


def now() -> datetime:
    return datetime.now(UTC)


class Instant(TypeDecorator[datetime]):
    """In UTC, on SQLite too, which keeps no zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: object) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "ix": "ix_%(column_0_label)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: Instant, dict[str, Any]: JSON(none_as_null=True)}


def _owner(column: str, primary_key: bool = False) -> Mapped[str]:
    """A reference to the row that this one is deleted with."""
    return mapped_column(ForeignKey(column, ondelete="CASCADE"), index=not primary_key, primary_key=primary_key)


class WorkspaceRow(Base):
    __tablename__ = "workspaces"

    id: Mapped[str] = mapped_column(primary_key=True)
    created_at: Mapped[datetime] = mapped_column(default=now)


class KeyRow(Base):
    __tablename__ = "keys"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    workspace_id: Mapped[str] = _owner("workspaces.id")
    name: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime] = mapped_column(default=now)


class TokenRow(Base):
    """Stands in for a key in a sign-in link or a cookie, so that the key itself is never in either."""

    __tablename__ = "tokens"

    digest: Mapped[str] = mapped_column(primary_key=True)
    key_id: Mapped[str] = _owner("keys.id")
    kind: Mapped[str]
    expires_at: Mapped[datetime]


class DatasetRow(Base):
    __tablename__ = "datasets"

    id: Mapped[str] = mapped_column(primary_key=True)
    workspace_id: Mapped[str] = _owner("workspaces.id")
    name: Mapped[str]
    revision: Mapped[int | None]
    """The latest."""
    next_row_id: Mapped[int] = mapped_column(BigInteger, default=0)
    live_rows: Mapped[int] = mapped_column(BigInteger, default=0)
    """How many rows live changes have added, less those that they deleted."""
    error: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)


class PatchRow(Base):
    """A revision that a live change made."""

    __tablename__ = "patches"

    dataset_id: Mapped[str] = _owner("datasets.id", primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    content: Mapped[bytes]
    """The few changed rows, as Parquet."""
    live_rows: Mapped[int] = mapped_column(BigInteger)


class RevisionRow(Base):
    """A revision that a job made."""

    __tablename__ = "revisions"

    dataset_id: Mapped[str] = _owner("datasets.id", primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    change: Mapped[dict[str, Any]]
    """What made it from the one before. Empty if it only folded the log, and no row changed."""
    content: Mapped[dict[str, Any]]
    created_at: Mapped[datetime] = mapped_column(default=now)


class JobRow(Base):
    __tablename__ = "jobs"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    workspace_id: Mapped[str] = _owner("workspaces.id")
    dataset_id: Mapped[str] = _owner("datasets.id")
    kind: Mapped[str]
    """`import`, `fold` or `cluster`."""
    revision: Mapped[int | None]
    request: Mapped[dict[str, Any]]
    previous_job_id: Mapped[str | None]
    previous_m: Mapped[int | None]
    is_small: Mapped[bool]
    status: Mapped[str] = mapped_column(default="queued", index=True)
    progress: Mapped[float] = mapped_column(default=0.0)
    stage: Mapped[str | None]
    error: Mapped[str | None]
    outcome: Mapped[dict[str, Any] | None]
    attempt: Mapped[int] = mapped_column(default=0)
    """Counts claims. Only the latest may write."""
    crashes: Mapped[int] = mapped_column(default=0)
    holder: Mapped[str | None]
    lease_until: Mapped[datetime | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]


class EditRow(Base):
    __tablename__ = "edits"

    id: Mapped[int] = mapped_column(primary_key=True)
    job_id: Mapped[str] = _owner("jobs.id")
    edit: Mapped[dict[str, Any]]
