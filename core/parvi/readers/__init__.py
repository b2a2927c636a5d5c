"""Readers turn files, as people really save them, into tables."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from parvi.errors import ParviError
from parvi.parameters import validated
from parvi.readers.assembly import assemble
from parvi.readers.base import ReadOptions, Source
from parvi.readers.files import read_file
from parvi.readers.memory import batches_of
from parvi.readers.pieces import Piece, read_piece
from parvi.run import Progress, Run
from parvi.schema import Column
from parvi.table import Table


def read(*sources: Any, like: Sequence[Column] = (), progress: Progress | None = None, **options: Any) -> Table:
    """Read files or data in memory as one table. Its `report` says what was kept, skipped and assumed.

    Args:
        sources: Paths, or arrays, DataFrames, dicts of columns or lists of dicts.
        like: The columns of an earlier table, whose names and formats these are likely to follow.
        progress: Called with the fraction done and the stage.
        options: The fields of `parvi.readers.base.ReadOptions`, such as `date_order` and `roles`.

    Raises:
        ParviError: A source cannot be read. The message says why.
    """
    settled = validated(ReadOptions, options, "")
    if not sources:
        raise ParviError("Give at least one file to read.")
    pieces: list[Piece] = []
    for at, source in enumerate(sources):
        run = Run(progress=progress).between(at / len(sources), (at + 1) / len(sources))
        known = like or (pieces[0].facts.columns if pieces else [])
        if isinstance(source, Source):
            pieces += read_file(source, settled, known, lambda: _in_memory, run)
        elif not isinstance(source, str | PathLike):
            pieces.append(read_piece("The data", partial(batches_of, source), settled, known, _in_memory, run))
        elif (path := Path(source).expanduser()).is_file():
            pieces += read_file(Source(path, path.name), settled, known, lambda: _in_memory, run)
        else:
            raise ParviError(f"{path}: {'this is a folder, not a file' if path.is_dir() else 'there is no such file'}.")
    return assemble(pieces, [0, *accumulate(piece.facts.report.kept for piece in pieces[:-1])], settled)


def _in_memory(_: int, batch: pl.DataFrame) -> pl.LazyFrame:
    return batch.lazy()
