"""Which columns make a fix."""

from collections.abc import Sequence
from typing import Self

import polars as pl

from parvi.geo.sphere import is_located
from parvi.schema import Column, Record
from parvi.table import FILE, WALL_CLOCK, offset, with_role


class FixColumns(Record):
    lat: str
    lon: str
    time: str | None = None
    entity: str | None = None
    track: str | None = None
    photo: str | None = None

    @classmethod
    def by_role(cls, columns: Sequence[Column]) -> Self | None:
        """None if the rows have no places."""
        lat, lon = with_role(columns, "latitude"), with_role(columns, "longitude")
        if lat is None or lon is None:
            return None
        return cls(
            lat=lat,
            lon=lon,
            time=with_role(columns, "time"),
            entity=with_role(columns, "entity"),
            track=with_role(columns, "track"),
            photo=with_role(columns, "photo"),
        )

    @property
    def names(self) -> list[str]:
        return [name for name in self.model_dump().values() if name]

    @property
    def hints(self) -> list[str]:
        """The hidden columns that tell more of a fix, which a table need not have."""
        return [FILE, offset(self.time)] if self.time else [FILE]

    def is_instant(self, schema: pl.Schema) -> pl.Expr:
        """Whether a row's time names its zone."""
        if self.time is None or not getattr(schema[self.time], "time_zone", None):
            return pl.repeat(False, pl.len())
        has_zone = pl.col(offset(self.time)).ne_missing(WALL_CLOCK) if offset(self.time) in schema else True
        return pl.col(self.time).is_not_null() & has_zone

    def is_fix(self) -> pl.Expr:
        located = is_located(pl.col(self.lat), pl.col(self.lon))
        return located & pl.col(self.photo).is_null() if self.photo else located
