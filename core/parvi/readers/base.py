"""What every reader is."""

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

import polars as pl
from pydantic import Field

from parvi.errors import ParviError
from parvi.parameters import Parameters
from parvi.schema import ColumnType, Role
from parvi.words import count

DateOrder = Literal["day_first", "month_first"]
Decimal = Literal["point", "comma"]

BATCH_CELLS = 2**21


class ReadOptions(Parameters):
    """Settles what a reader would otherwise work out by itself."""

    sheet: str | None = Field(None, title="Sheet", max_length=1000)
    """The sheet of a workbook, or the layer of a GeoPackage. By default the one that holds the main table."""
    header: bool | None = Field(None, title="Header")
    """Whether the table starts with a row of names."""
    decimal: Decimal | None = Field(None, title="Decimal mark")
    date_order: DateOrder | None = Field(None, title="Date order")
    """Whether 01/05/2024 is in May (day_first) or in January (month_first)."""
    encoding: str | None = Field(None, title="Text encoding", max_length=40)
    """Such as utf-8 or windows-1252."""
    clock_shifts_s: dict[str, Annotated[int, Field(ge=-(10**10), le=10**10)]] = Field(
        default_factory=dict, title="Clock shifts"
    )
    """By camera, the seconds to add to the times of its photos."""
    place_from_track: bool = Field(False, title="Place photos from tracks")
    """Put each photo that has no place where a track of the dataset was at its time."""
    types: dict[str, ColumnType] = Field(default_factory=dict)
    """By column."""
    roles: dict[str, Role] = Field(default_factory=dict)
    """By column."""


@dataclass(frozen=True)
class Source:
    """A file, under the name that its owner knows it by."""

    path: Path
    name: str
    companions: Mapping[str, Path] = field(default_factory=dict)
    """By suffix, the files of the same name that came with it and belong to it."""

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def head(self, size: int) -> bytes:
        with self.path.open("rb") as file:
            return file.read(size)

    def tail(self, size: int) -> bytes:
        with self.path.open("rb") as file:
            file.seek(max(0, self.size - size))
            return file.read()

    @property
    def size(self) -> int:
        return self.path.stat().st_size

    @cached_property
    def opening(self) -> bytes:
        """The start without a byte order mark, blanks or NULs, so that keywords look alike in every encoding."""
        return self.head(2**16).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


@dataclass
class Reading:
    """What a reader is asked, and what it has to tell besides the rows."""

    options: ReadOptions
    notes: list[str] = field(default_factory=list)
    skipped: int = 0
    roles: dict[str, Role] = field(default_factory=dict)
    """The roles that the format itself gives to columns."""
    types: dict[str, ColumnType] = field(default_factory=dict)
    """The types that the format itself gives to columns of strings."""
    usual_decimal: Decimal = "point"
    """What 1,234 and 1.234 most likely mean in this file, if no other number tells."""
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    done: float = 0.0
    """The fraction of the file that has been read."""

    @property
    def wanted_types(self) -> dict[str, ColumnType]:
        return self.types | self.options.types

    def skip(self, rows: int, what: str) -> None:
        if rows:
            self.skipped += rows
            self.notes.append(f"Skipped {count(rows, what)}.")

    def spans(self, rows: int, columns: int) -> Iterator[slice]:
        """Cut a table of a known size into batches, keeping `done` up to date."""
        step = batch_rows(columns)
        for first in range(0, rows, step):
            self.done = first / rows
            yield slice(first, min(rows, first + step))


Batches = Generator[pl.DataFrame, None, None]


@dataclass(frozen=True)
class Reader:
    title: str
    claims: Callable[[Source], bool]
    read: Callable[[Source, Reading], Batches]
    """Gives the rows in batches of bounded size. Columns of strings get their types afterwards."""


def batch_rows(columns: int) -> int:
    """Each column of a batch has a fixed cost, so even the widest table comes many rows at a time."""
    return max(1000, BATCH_CELLS // max(columns, 8))


def damaged(what: str, cause: object) -> ParviError:
    reason = str(cause).strip().partition("\n")[0].rstrip(".")[:200] or type(cause).__name__
    return ParviError(f"The {what} is cut off or damaged ({reason}). Save or fetch it again.")
