"""Photos for showing: in order of time, with a cover for each cluster, and as a zip."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZipFile, ZipInfo

import polars as pl

from parvi.arrays import Labels
from parvi.errors import ParviError
from parvi.photos.columns import CAMERA, FILE, FROM_TRACK, LAT, LON, OFFSET, OWNER, PHOTO, PLACED_BY, TIME
from parvi.photos.images import fingerprint
from parvi.schema import Record
from parvi.subject import nullable
from parvi.table import ROW_ID, WALL_CLOCK, Table, as_given, with_role
from parvi.table_result import TableResult


class Photo(Record):
    row_id: int
    photo: str
    """Its id, for asking for the picture."""
    file: str
    time: str | None
    """On the local clock, with its offset if that is known."""
    lat: float | None
    lon: float | None
    is_estimated: bool
    """Whether its place comes from a track."""
    by: str | None
    """Its owner, or else its camera."""
    camera: str | None
    width: int
    height: int
    cluster: int | None


class Cover(Record):
    cluster: int
    photo: str
    photos: int
    start: str | None
    end: str | None
    lat: float | None
    lon: float | None
    """The cover's own place, which is one of the cluster's if it has any."""
    by: str | None
    """Who or what took most of them."""


def _by_time(photos: pl.LazyFrame) -> pl.LazyFrame:
    """As for events, a photo that names no zone is taken to be in that of the nearest photo that does."""
    zone = pl.when(pl.col(OFFSET) != WALL_CLOCK).then(OFFSET)
    clock = pl.col(TIME) + pl.duration(minutes=zone.fill_null(0))
    known = pl.when(zone.is_not_null()).then(clock)
    is_next_nearer = known.backward_fill() - clock < clock - known.forward_fill()
    nearest = pl.coalesce(
        zone, pl.when(is_next_nearer).then(zone.backward_fill()), zone.forward_fill(), zone.backward_fill(), 0
    )
    return photos.sort(clock, nulls_last=True).sort(clock - pl.duration(minutes=nearest), FILE, nulls_last=True)


def album(table: Table, labels: Labels | None = None, cluster: int | None = None) -> pl.DataFrame:
    """A table's photos, or one cluster's, as the fields of `Photo`. They come by time, and those with none last."""
    if with_role(table.columns, "photo") != PHOTO:
        raise ParviError("The dataset holds no photos.")
    rows = table.frame.with_columns(cluster=pl.lit(None, pl.Int32) if labels is None else nullable(labels))
    rows = _by_time(rows.filter(pl.col(PHOTO).is_not_null()))
    return (
        rows.filter(True if cluster is None else pl.col("cluster") == cluster)
        .select(
            row_id=ROW_ID,
            photo=PHOTO,
            file=FILE,
            time=as_given(TIME, table.frame.collect_schema()),
            lat=LAT,
            lon=LON,
            is_estimated=pl.col(PLACED_BY).eq_missing(FROM_TRACK),
            by=pl.coalesce(OWNER, CAMERA),
            camera=CAMERA,
            width="width",
            height="height",
            cluster="cluster",
        )
        .collect()
    )


def covers(result: TableResult) -> list[Cover]:
    """For each cluster that has photos, the middle one in time, of those with a place if any has one."""
    placed = pl.col("lat").is_not_null() | pl.col("lat").is_null().all()
    middle = (pl.col(name).filter(placed).get(placed.sum() // 2) for name in ("photo", "lat", "lon"))
    groups = album(result.subject.table, result.labels).filter(pl.col("cluster") >= 0).group_by("cluster")
    found = groups.agg(
        *middle,
        photos=pl.len(),
        start=pl.col("time").drop_nulls().first(),
        end=pl.col("time").drop_nulls().last(),
        by=pl.col("by").drop_nulls().mode().min(),
    )
    return [Cover(**cover) for cover in found.sort("cluster").iter_rows(named=True)]


def unchanged(path: Path, photo: str) -> Path | None:
    """The path, if the file there is still that photo. One that was only referenced may have been moved or replaced."""
    try:
        return path if path.is_file() and fingerprint(path) == photo else None
    except OSError:
        return None


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self.blocks: list[bytes] = []

    def write(self, block: Any) -> int:
        self.blocks.append(bytes(block))
        return len(self.blocks[-1])


def zipped(photos: pl.DataFrame, original: Callable[[str], Path | None]) -> Iterator[bytes]:
    """The originals of an `album` as a zip, a little at a time. It lists any that are no longer to be found."""
    pipe, repeats, missing = _Pipe(), Counter[str](), []
    with ZipFile(pipe, "w") as archive:
        for photo, file in photos.select("photo", "file").iter_rows():
            if (path := original(photo)) is None:
                missing.append(file)
                continue
            name = PurePosixPath(re.sub(r'[\\:*?"<>|]', "_", PurePosixPath(file).name))
            # Two names that differ only in case are one file on most computers.
            repeats[name.name.lower()] += 1
            stem = name.stem + (f" ({photo[:6]})" if repeats[name.name.lower()] > 1 else "")
            archive.writestr(ZipInfo.from_file(path, stem + name.suffix, strict_timestamps=False), path.read_bytes())
            yield from pipe.blocks
            pipe.blocks.clear()
        if missing:
            archive.writestr(
                "missing.txt", "These originals have been moved, changed or deleted:\n" + "\n".join(missing)
            )
    yield from pipe.blocks
