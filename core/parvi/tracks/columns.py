"""Which columns make a fix."""

from collections.abc import Sequence
from typing import Self

import polars as pl

from parvi.geo.sphere import is_located
from parvi.schema import Column, Record
from parvi.table import with_role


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

    def is_fix(self) -> pl.Expr:
        located = is_located(pl.col(self.lat), pl.col(self.lon))
        return located & pl.col(self.photo).is_null() if self.photo else located
