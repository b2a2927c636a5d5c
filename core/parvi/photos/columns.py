"""The columns of a table of photos. Those of time and place are a track's too, so that the two stack."""

import polars as pl

from parvi.schema import Role
from parvi.table import HIDDEN, WALL_CLOCK, offset

TIME, LAT, LON, PLACED_BY = "time", "latitude", "longitude", "placed_by"
PHOTO, FILE, CAMERA, OWNER = "photo", "file", "camera", "owner"
OFFSET = offset(TIME)
ORIGINAL, THUMBNAIL, SIDECAR = HIDDEN + "original", HIDDEN + "thumbnail", HIDDEN + "sidecar"
IS_EDIT_TIME = HIDDEN + "is edit time"
FROM_TRACK = "track, estimated"

SCHEMA = pl.Schema(
    {
        FILE: pl.String(),
        TIME: pl.Datetime("us", "UTC"),
        LAT: pl.Float64(),
        LON: pl.Float64(),
        PLACED_BY: pl.String(),
        CAMERA: pl.String(),
        OWNER: pl.String(),
        "format": pl.String(),
        "width": pl.Int64(),
        "height": pl.Int64(),
        "bytes": pl.Int64(),
        PHOTO: pl.String(),
        OFFSET: pl.Int16(),
        ORIGINAL: pl.String(),
        THUMBNAIL: pl.String(),
        SIDECAR: pl.String(),
        IS_EDIT_TIME: pl.Boolean(),
    }
)
ROLES: dict[str, Role] = {name: "ignore" for name in SCHEMA if not name.startswith(HIDDEN)}
ROLES |= {FILE: "id", TIME: "time", LAT: "latitude", LON: "longitude", PHOTO: "photo"}


def in_zone(minutes: pl.Expr) -> dict[str, pl.Expr]:
    """A time whose zone was unknown becomes an instant, if `minutes` is known."""
    learns = (pl.col(OFFSET) == WALL_CLOCK) & minutes.is_not_null()
    return {
        TIME: pl.when(learns).then(pl.col(TIME) - pl.duration(minutes=minutes)).otherwise(TIME),
        OFFSET: pl.when(learns).then(minutes.cast(pl.Int16)).otherwise(OFFSET),
    }
