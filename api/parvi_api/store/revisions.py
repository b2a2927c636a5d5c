"""A revision: one unchanging state of a dataset's table, as uploads and the Parquet parts read from them."""

from typing import Any

import polars as pl
from pydantic import Field
from sqlalchemy.orm import Session

from parvi.readers.assembly import rows_of
from parvi.readers.base import ReadOptions
from parvi.readers.pieces import Facts, Piece
from parvi.schema import Column, Record, Report
from parvi.table import Table
from parvi_api.errors import NotFound
from parvi_api.store.files import Files
from parvi_api.store.tables import RevisionRow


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


class Change(Record):
    """What an import is to do."""

    uploads: list[Upload] = Field(default_factory=list)
    options: dict[str, Any] = Field(default_factory=dict)
    """The fields of `ReadOptions` to set."""


class StoredPiece(Record):
    facts: Facts
    keys: list[str]
    first_row_id: int

    def open(self, files: Files) -> Piece:
        return Piece(self.facts, [pl.scan_parquet(files.path(key), glob=False) for key in self.keys])


class Revision(Record):
    uploads: list[Upload]
    pieces: list[StoredPiece]
    options: ReadOptions
    columns: list[Column]
    report: Report

    def table(self, files: Files) -> Table:
        frame = rows_of([piece.open(files) for piece in self.pieces], [piece.first_row_id for piece in self.pieces])
        return Table(frame, self.columns, self.report)


def get_revision(session: Session, dataset_id: str, number: int | None) -> Revision:
    row = None if number is None else session.get(RevisionRow, (dataset_id, number))
    if row is None:
        raise NotFound(f"revision: the dataset has no revision {number}. They are counted from 1.")
    return Revision.model_validate(row.content)
