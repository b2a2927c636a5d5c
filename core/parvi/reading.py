"""The library's way in: files, folders and data in memory, as one table."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, groupby
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from parvi.errors import ParviError
from parvi.parameters import validated
from parvi.photos.intake import Intake
from parvi.readers.assembly import assemble
from parvi.readers.base import ReadOptions, Source
from parvi.readers.files import read_files
from parvi.readers.folders import files_in
from parvi.readers.memory import batches_of
from parvi.readers.pieces import Piece, read_piece
from parvi.run import Progress, Run
from parvi.schema import Column
from parvi.table import Table


def read(*sources: Any, like: Sequence[Column] = (), progress: Progress | None = None, **options: Any) -> Table:
    """Read files or data in memory as one table. Its `report` says what was kept, skipped and assumed.

    Args:
        sources: Paths of files or folders, or arrays, DataFrames, dicts of columns or lists of dicts.
        like: The columns of an earlier table, whose names and formats these are likely to follow.
        progress: Called with the fraction done and the stage.
        options: The fields of `parvi.readers.base.ReadOptions`, such as `date_order` and `roles`.

    Raises:
        ParviError: A source cannot be read. The message says why.
    """
    settled = validated(ReadOptions, options, "")
    if not sources:
        raise ParviError("Give at least one file to read.")
    intake, run, pieces = Intake(), Run(progress=progress), list[Piece]()
    has_folder = any(isinstance(source, str | PathLike) and Path(source).expanduser().is_dir() for source in sources)
    for are_files, group in groupby(
        (each for source in sources for each in _expanded(source)), lambda each: isinstance(each, Source)
    ):
        known = like or (pieces[0].facts.columns if pieces else [])
        if are_files:
            found = read_files(list(group), settled, known, lambda: _in_memory, run, intake, is_folder=has_folder)
            pieces += [piece for _, own in found for piece in own]
        else:
            pieces += [
                read_piece("The data", partial(batches_of, each), settled, known, _in_memory, run.muted())
                for each in group
            ]
    pieces = [*intake.pieces(lambda: _in_memory), *pieces]
    return assemble(
        pieces, [0, *accumulate(piece.facts.report.kept for piece in pieces[:-1])], settled, tells_roles=not like
    )


def _expanded(source: Any) -> list[Any]:
    if not isinstance(source, str | PathLike):
        return [source]
    path = Path(source).expanduser()
    if not path.exists():
        raise ParviError(f"{path}: there is no such file or folder.")
    return files_in(path) if path.is_dir() else [Source(path, path.name)]


def _in_memory(_: int, batch: pl.DataFrame) -> pl.LazyFrame:
    return batch.lazy()
