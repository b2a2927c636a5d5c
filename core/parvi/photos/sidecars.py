"""Google Takeout's JSON files, which hold the times and places that it strips from photos."""

import json
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any

import polars as pl

from parvi.geo.zones import offset_min_at
from parvi.photos.columns import LAT, LON, OFFSET, SIDECAR, TIME
from parvi.readers.base import Source

SCHEMA = pl.Schema(
    {SIDECAR: pl.String(), TIME: pl.Datetime("us", "UTC"), OFFSET: pl.Int16(), LAT: pl.Float64(), LON: pl.Float64()}
)
_CLIPPED = 46
"""Takeout keeps at least so many characters of a name."""
_EDITED = r"-(edited|bearbeitet|modifié|editado|modificato|bewerkt|muokattu|redigerad|edytowane)(?=(\(\d+\))?$)"


def is_sidecar(source: Source) -> bool:
    return source.suffix == ".json" and source.size < 2**20 and b'"photoTakenTime"' in source.opening


def _key(folder: PurePosixPath, stem: str, copy: str, suffix: str) -> str:
    """What a photo and its sidecar have in common. Takeout replaces the marks that a file's name cannot hold."""
    plain = re.sub(r"""[\\:*?"'<>|&;%]""", "_", stem)
    return unicodedata.normalize("NFC", f"{folder}/{plain}\x1e{copy}\x1e{suffix}").lower()


def key_of_photo(name: str) -> str:
    path = PurePosixPath(name)
    stem, copy = _without_copy(re.sub(_EDITED, "", unicodedata.normalize("NFC", path.stem)))
    return _key(path.parent, stem, copy, path.suffix)


def by_key(sidecars: pl.DataFrame) -> tuple[pl.DataFrame, pl.Expr]:
    """Sidecars under every key that is theirs alone, and the key by which a photo finds its own, if it has one."""

    def clipped(rest: str) -> pl.Expr:
        return pl.col(SIDECAR).str.replace(rf"/([^/\x1e]{{{_CLIPPED}}})[^/\x1e]{rest}\x1e", "/$1…\x1e")

    exact = sidecars.unique(SIDECAR, keep="last")
    long = exact.filter(clipped("*") != pl.col(SIDECAR)).with_columns(clipped("*")).unique(SIDECAR, keep="none")
    known = pl.concat([exact, long])
    keys = pl.col(SIDECAR), pl.col(SIDECAR).str.replace(r"[^\x1e]*$", ""), clipped("{0,2}")
    return known, pl.coalesce(pl.when(key.is_in(known[SIDECAR].implode())).then(key) for key in keys)


def _without_copy(stem: str) -> tuple[str, str]:
    """A second IMG.jpg in a folder is IMG(1).jpg, and its sidecar is IMG.jpg(1).json."""
    found = re.search(r"\(\d+\)$", stem)
    return (stem[: found.start()], found[0]) if found else (stem, "")


def _place(content: dict[str, Any]) -> tuple[float, float] | tuple[None, None]:
    for field in ("geoData", "geoDataExif"):
        with suppress(KeyError, TypeError, ValueError):
            lat, lon = float(content[field]["latitude"]), float(content[field]["longitude"])
            if abs(lat) <= 90 and abs(lon) <= 180 and (lat or lon):
                return lat, lon
    return None, None


def read_sidecar(source: Source) -> dict[str, Any]:
    """Its own name may be clipped anywhere, so the photo's is taken from its title."""
    content, path = json.loads(source.path.read_bytes()), PurePosixPath(source.name)
    title = PurePosixPath(content["title"].replace("/", "_"))
    stem, copy = _without_copy(title.stem)
    time, (lat, lon) = datetime.fromtimestamp(int(content["photoTakenTime"]["timestamp"]), UTC), _place(content)
    minutes = None if lat is None or lon is None else offset_min_at(lat, lon, time)
    key = _key(path.parent, stem, _without_copy(path.stem)[1] or copy, title.suffix)
    return {SIDECAR: key, TIME: time, OFFSET: minutes, LAT: lat, LON: lon}
