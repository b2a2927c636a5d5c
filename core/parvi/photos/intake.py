"""Photos and their sidecars, gathered from many files into one piece of a table."""

from collections.abc import Callable, Collection, Sequence
from datetime import UTC, timedelta
from pathlib import Path
from typing import Any, Protocol

import polars as pl

from parvi.geo.zones import offset_min_at
from parvi.photos import columns, sidecars
from parvi.photos.exif import read_exif
from parvi.photos.images import THUMBNAIL_PX, fingerprint, format_of, open_image, shrunk
from parvi.readers.base import Source
from parvi.readers.native import type_of
from parvi.readers.pieces import Facts, Keep, Piece
from parvi.readers.tracks.formats import names_places
from parvi.run import Run
from parvi.schema import Column, Report
from parvi.table import WALL_CLOCK
from parvi.words import count, listing, quoted

_BATCH = 256
_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet", ".shp", ".gpkg", ".geojson", ".arff", ".npy")


class Shelf(Protocol):
    """Keeps what a table of photos refers to, and gives the references."""

    def keep_original(self, path: Path, is_temporary: bool) -> str: ...
    def keep_thumbnails(self, thumbnails: Sequence[bytes]) -> list[str]: ...


def is_photo(source: Source) -> bool:
    return format_of(source.head(16)) is not None


def _are_an_album(sources: Sequence[Source]) -> bool:
    """A table may come with its figures, and photos with a list of them."""
    kinds = [kind for source in sources if (kind := format_of(source.head(16)))]
    tables = [source for source in sources if source.suffix in _TABLES]
    if not tables:
        return bool(kinds) or any(map(sidecars.is_sidecar, sources))
    return sum(kind != "PNG" for kind in kinds) > sum(not names_places(table) for table in tables)


class Intake:
    """With no shelf, only what photos say of themselves is read, and no picture is decoded."""

    def __init__(self, shelf: Shelf | None = None, known: Collection[str] = ()) -> None:
        self._shelf, self._known = shelf, set(known)
        self._rows: list[dict[str, Any]] = []
        self._sidecars: list[dict[str, Any]] = []
        self._unreadable: list[str] = []
        self._others: list[str] = []
        self._unsigned: list[str] = []
        self._repeats = 0
        self.has_photos = bool(known)
        """Then other files are skipped unless they are tracks, since a folder of photos holds all sorts."""

    def take(self, sources: Sequence[Source], run: Run, is_temporary: bool = False) -> list[Source]:
        """Take the photos and sidecars among some files, and give the rest."""
        if not (self.has_photos or _are_an_album(sources)):
            return list(sources)
        photos, rest = list[Source](), list[Source]()
        for source in sources:
            if is_photo(source):
                photos.append(source)
            elif sidecars.is_sidecar(source):
                self._take_sidecar(source)
            else:
                rest.append(source)
        self.has_photos = True
        for first in range(0, len(photos), _BATCH):
            step = run.between(first / len(photos), min(first + _BATCH, len(photos)) / len(photos))
            self._take_photos(photos[first : first + _BATCH], is_temporary, step)
        return rest

    def skip(self, source: Source) -> None:
        self._others.append(source.name)

    def fail(self, source: Source, cause: object) -> None:
        self._unreadable.append(f"'{source.name}' ({str(cause).partition(chr(10))[0].rstrip('.')[:160] or 'damaged'})")

    def _take_sidecar(self, source: Source) -> None:
        try:
            self._sidecars.append(sidecars.read_sidecar(source))
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError, OSError):
            self.fail(source, "a damaged sidecar")

    def _take_photos(self, photos: Sequence[Source], is_temporary: bool, run: Run) -> None:
        new = []
        for source in photos:
            photo = fingerprint(source.path)
            self._repeats += photo in self._known
            if photo not in self._known:
                self._known.add(photo)
                new.append((source, photo))
        outcomes = run.each(lambda each, _: self._read(*each), new, "Reading photos")
        read = []
        for (source, _), outcome in zip(new, outcomes, strict=True):
            if isinstance(outcome, Exception):
                self.fail(source, outcome)
                continue
            original = None if is_temporary else str(source.path.absolute())
            outcome[0][columns.ORIGINAL] = (
                self._shelf.keep_original(source.path, is_temporary) if self._shelf else original
            )
            read.append(outcome)
        if self._shelf and read:
            for (row, _), kept in zip(read, self._shelf.keep_thumbnails([small for _, small in read]), strict=True):
                row[columns.THUMBNAIL] = kept
        self._rows += [row for row, _ in read]

    def _read(self, source: Source, photo: str) -> tuple[dict[str, Any], bytes] | Exception:
        try:
            with source.path.open("rb") as file:
                image = open_image(file)
                exif, thumbnail = read_exif(image), shrunk(image, THUMBNAIL_PX) if self._shelf else b""
        # A decoder that is given a damaged file may raise anything.
        except Exception as error:
            return error
        minutes = exif.offset_min
        if minutes is None and exif.clock and exif.place:
            minutes = offset_min_at(*exif.place, exif.clock)
        if exif.lacks_hemisphere:
            self._unsigned.append(source.name)
        row = {
            columns.FILE: source.name,
            columns.TIME: exif.clock and (exif.clock - timedelta(minutes=minutes or 0)).replace(tzinfo=UTC),
            columns.OFFSET: exif.clock and (WALL_CLOCK if minutes is None else minutes),
            columns.LAT: exif.place and exif.place[0],
            columns.LON: exif.place and exif.place[1],
            columns.PLACED_BY: exif.place and ("camera, hemisphere assumed" if exif.lacks_hemisphere else "camera"),
            columns.CAMERA: exif.camera,
            columns.OWNER: exif.owner,
            "format": format_of(source.head(16)),
            "width": exif.size[0],
            "height": exif.size[1],
            "bytes": source.size,
            columns.PHOTO: photo,
            columns.IS_EDIT_TIME: exif.is_edit_time,
            columns.SIDECAR: sidecars.key_of_photo(source.name),
        }
        return row, thumbnail

    def _notes(self) -> list[str]:
        notes = []
        if self._unreadable:
            notes.append(f"Could not read {count(len(self._unreadable), 'file')}: {listing(self._unreadable, 20)}.")
        if self._others:
            notes.append(
                f"Skipped {count(len(self._others), 'file')} with no photo or track, such as videos: "
                f"{quoted(self._others, 4)}."
            )
        if self._repeats:
            notes.append(f"Skipped {count(self._repeats, 'photo')} that the dataset already holds.")
        if self._unsigned:
            notes.append(
                f"Took north or east for {quoted(sorted(self._unsigned), 4)}, whose place names no hemisphere."
            )
        return notes

    def pieces(self, keeper: Callable[[], Keep]) -> list[Piece]:
        """One of the photos and one of the sidecars, or none if no file had to do with photos."""
        if not (self._rows or self._sidecars or self._notes()):
            return []
        rows, skipped = (
            pl.DataFrame(self._rows, columns.SCHEMA),
            len(self._unreadable) + len(self._others) + self._repeats,
        )
        shown = [Column(name=name, type=type_of(columns.SCHEMA[name]), role="ignore") for name in columns.ROLES]
        report = Report(read=len(rows) + skipped, kept=len(rows), skipped=skipped, notes=self._notes())
        facts = Facts(name="Photos", kind="photos", columns=shown, roles=columns.ROLES, report=report)
        pieces = [Piece(facts, [keeper()(0, rows)])]
        if self._sidecars:
            facts = Facts(
                name="Sidecars",
                kind="sidecars",
                columns=[],
                roles={},
                report=Report(read=0, kept=0, skipped=0, notes=[]),
            )
            pieces.append(Piece(facts, [keeper()(0, pl.DataFrame(self._sidecars, sidecars.SCHEMA))]))
        return pieces
