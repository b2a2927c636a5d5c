"""One file's rows, typed batch by batch so that memory stays bounded."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Literal

import polars as pl
from pydantic import Field

from parvi.errors import ParviError
from parvi.readers.base import Batches, Reading, ReadOptions
from parvi.readers.codecs import Codec, choose_codecs
from parvi.readers.derived import Derivations
from parvi.readers.naming import words
from parvi.readers.native import normalise, type_of
from parvi.readers.times import are_counted_times
from parvi.readers.tracks.polylines import Polylines
from parvi.run import Run
from parvi.schema import Column, ColumnType, Record, Report, Role
from parvi.table import HIDDEN, offset, unread
from parvi.words import count, quoted

Read = Callable[[Reading], Batches]
Keep = Callable[[int, pl.DataFrame], pl.LazyFrame]
"""Puts a file's nth batch somewhere, in place of any earlier nth, and gives the way to read it back."""

_SAMPLE = 1000
_MOST_RESTARTS = 6


class Facts(Record):
    """What is known of one file's rows."""

    name: str
    kind: Literal["table", "photos", "sidecars"] = "table"
    """Sidecars are no rows of the table, but fill in the photos'."""
    columns: list[Column]
    roles: dict[str, Role]
    """Those that the format gave."""
    report: Report
    sheets: list[str] = Field(default_factory=list)
    """The sheets or layers to choose from, if the format has them."""
    sheet: str | None = None
    """The one that was read."""


@dataclass(frozen=True)
class Piece:
    facts: Facts
    parts: list[pl.LazyFrame]


class _Surprise(Exception):
    """A late cell showed that a column is not what the early ones made it seem."""


def read_piece(name: str, batches: Read, options: ReadOptions, like: Sequence[Column], keep: Keep, run: Run) -> Piece:
    """Read once if the first batch is typical, as it nearly always is, and again if it was not."""
    samples: dict[str, pl.Series] = {}
    for restarts in range(_MOST_RESTARTS + 1):
        reading = Reading(options)
        with suppress(_Surprise), closing(batches(reading)) as rows:
            return _Pass(reading, samples, like, run, may_restart=restarts < _MOST_RESTARTS).read(name, rows, keep)
    raise AssertionError("the last pass cannot restart")


class _Pass:
    def __init__(
        self,
        reading: Reading,
        samples: dict[str, pl.Series],
        like: Sequence[Column],
        run: Run,
        may_restart: bool,
    ) -> None:
        self.reading, self.samples, self.run, self.may_restart = reading, samples, run, may_restart
        self.like = {column.name: column for column in like if not column.derived}
        self.codecs: dict[str, Codec] = {}
        self.counted: set[str] = set()
        self.misfits: Counter[str] = Counter()
        self.examples: dict[str, str] = {}

    def read(self, name: str, batches: Batches, keep: Keep) -> Piece:
        parts: list[pl.LazyFrame] = []
        schema: dict[str, pl.DataType] = {}
        rows, derived, polylines = 0, None, None
        for batch in batches:
            if batch.is_empty():
                continue
            typed = self._typed(self._renamed(batch), is_first=not parts)
            polylines = polylines or Polylines(typed.head(_SAMPLE), name, self.reading)
            derived = derived or Derivations(typed.head(_SAMPLE), self.reading)
            for part in polylines.spread(derived.added_to(typed)):
                schema |= part.schema
                parts.append(keep(len(parts), part))
                rows += len(part)
            self.run.report(self.reading.done, f"Reading {name}")
        if derived is None or polylines is None or not rows:
            raise ParviError("There are no rows of data, only a header or blank rows.")
        polylines.report()
        columns = [
            self._column(column, dtype, column in derived.columns)
            for column, dtype in schema.items()
            if column[0] != HIDDEN
        ]
        notes = [*dict.fromkeys(self.reading.notes)] + [codec.doubt for codec in self.codecs.values() if codec.doubt]
        for column, number in self.misfits.items():
            notes.append(
                f"Took {count(number, 'cell')} of '{column}' for missing, such as {quoted([self.examples[column]])}, "
                f"which is no {self.codecs[column].type}. Exports keep them."
            )
        report = Report(read=rows + self.reading.skipped, kept=rows, skipped=self.reading.skipped, notes=notes)
        told = self.reading
        facts = Facts(name=name, columns=columns, roles=told.roles, report=report, sheets=told.sheets, sheet=told.sheet)
        return Piece(facts, parts)

    def _column(self, name: str, dtype: pl.DataType, is_derived: bool) -> Column:
        codec = self.codecs.get(name, Codec(type_of(dtype)))
        return Column(name=name, type=codec.type, role="ignore", format=codec.format, derived=is_derived)

    def _renamed(self, batch: pl.DataFrame) -> pl.DataFrame:
        """`Income ` in one month's file is `income` in the next."""
        present = set(batch.columns)
        absent = {tuple(words(name)): name for name in self.like if name not in present}
        new = [name for name in batch.columns if absent and name not in self.like and name[0] != HIDDEN]
        names = {name: absent.pop(key) for name in new if (key := tuple(words(name))) in absent}
        self.reading.roles = {names.get(name, name): role for name, role in self.reading.roles.items()}
        self.reading.types = {names.get(name, name): kind for name, kind in self.reading.types.items()}
        return batch.rename(names | {offset(old): offset(name) for old, name in names.items()}, strict=False)

    def _typed(self, batch: pl.DataFrame, is_first: bool) -> pl.DataFrame:
        columns = [each for column in batch.iter_columns() for each in normalise(column)]
        wanted = self.reading.wanted_types
        if is_first:
            self.counted = {c.name for c in columns if c.dtype.is_numeric() and are_counted_times(c, c.name)}
        columns = [c.cast(pl.String) if self._needs_codec(c, wanted) else c for c in columns]
        texts = {column.name: column for column in columns if column.dtype == pl.String}
        if new := [name for name in texts if name not in self.codecs]:
            for name in new:
                self.samples.setdefault(name, _sample(texts[name]))
            self.codecs |= choose_codecs({name: self.samples[name] for name in new}, self.reading, self.like)
        converted = self._convert(texts)
        against = {name: cells for name, (_, cells) in converted.items() if len(cells)}
        if against and self.may_restart:
            for name, cells in against.items():
                fresh = [] if is_first else [_sample(texts[name])]
                self.samples[name] = pl.concat([self.samples[name], *fresh, _telling(cells, self.samples[name])]).tail(
                    20 * _SAMPLE
                )
            revised = choose_codecs({name: self.samples[name] for name in self.codecs}, self.reading, self.like)
            if revised != self.codecs and not is_first:
                raise _Surprise
            changed = {name: texts[name] for name in texts if revised[name] != self.codecs[name]}
            self.codecs = revised
            converted |= self._convert(changed)
        for name, (typed, _) in converted.items():
            if typed[-1].name == unread(name):
                self.misfits[name] += typed[-1].count()
                self.examples.setdefault(name, typed[-1].drop_nulls()[0])
        return pl.DataFrame([each for c in columns for each in (converted[c.name][0] if c.name in texts else [c])])

    def _needs_codec(self, column: pl.Series, wanted: dict[str, ColumnType]) -> bool:
        """Whether a column that came with a type is to have another."""
        if column.name in wanted:
            return wanted[column.name] != type_of(column.dtype) or column.dtype == pl.Null
        return column.name in self.counted

    def _convert(self, texts: dict[str, pl.Series]) -> dict[str, tuple[list[pl.Series], pl.Series]]:
        return dict(zip(texts, self.run.map(lambda name: self.codecs[name].convert(texts[name]), texts), strict=True))


def _sample(cells: pl.Series) -> pl.Series:
    """Cells from all over a batch."""
    known = cells.drop_nulls()
    return known.gather_every(max(1, len(known) // _SAMPLE)).rechunk()


def _telling(misfits: pl.Series, sample: pl.Series) -> pl.Series:
    """A few misfits that the sample lacks: enough to rule a format out, too few to tip the balance."""
    return misfits.filter(~misfits.is_in(sample.implode())).unique(maintain_order=True).head(10)
