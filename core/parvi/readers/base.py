"""What every reader is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import polars as pl
from pydantic import Field

from parvi.parameters import Parameters
from parvi.schema import ColumnType, Role

DateOrder = Literal["day_first", "month_first"]
Decimal = Literal["point", "comma"]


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
    types: dict[str, ColumnType] = Field(default_factory=dict)
    """By column."""
    roles: dict[str, Role] = Field(default_factory=dict)
    """By column."""


@dataclass(frozen=True)
class Source:
    """A file, under the name that its owner knows it by."""

    path: Path
    name: str

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def head(self, size: int) -> bytes:
        with self.path.open("rb") as file:
            return file.read(size)


@dataclass
class Reading:
    """What a reader is asked, and what it has to tell besides the rows."""

    options: ReadOptions
    notes: list[str] = field(default_factory=list)
    skipped: int = 0
    roles: dict[str, Role] = field(default_factory=dict)
    """The roles that the format itself gives to columns."""
    usual_decimal: Decimal = "point"
    """What 1,234 and 1.234 most likely mean in this file, if no other number tells."""
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    done: float = 0.0
    """The fraction of the file that has been read."""


@dataclass(frozen=True)
class Reader:
    title: str
    claims: Callable[[Source], bool]
    read: Callable[[Source, Reading], Iterator[pl.DataFrame]]
    """Gives the rows in batches of bounded size. Columns of strings get their types afterwards."""
