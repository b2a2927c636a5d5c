"""The names of columns, and what they say."""

import re
import unicodedata
from collections.abc import Iterable

import polars as pl

from parvi.limits import check_size
from parvi.readers.base import Reading
from parvi.table import free_name, unnamed
from parvi.words import quoted

_LATITUDE = {
    "lat",
    "latitude",
    "latitud",
    "latitudine",
    "breitengrad",
    "leveysaste",
    "широта",
    "纬度",
    "緯度",
}
_LONGITUDE = {
    "lon",
    "lng",
    "long",
    "longitude",
    "longitud",
    "longitudine",
    "längengrad",
    "pituusaste",
    "долгота",
    "经度",
    "経度",
}
_AMOUNTS = {"error", "err", "accuracy", "delta", "span", "diff", "acc", "accel", "acceleration", "term"}


def words(name: str) -> list[str]:
    """As in "hostID" to host, id, and "latitudeE7" to latitude, e7."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-zA-Z]{3})(?=[eE]7$|\d+$)", " ", name)
    return re.findall(r"[^\W_]+", spaced.lower())


def coordinate_pairs(names: Iterable[str]) -> list[tuple[str, str]]:
    """Names of a latitude and a longitude that are otherwise alike, the plainest pair first."""
    found: tuple[dict[frozenset[str], str], ...] = ({}, {})
    for name in names:
        own = set(words(name))
        for by_rest, marks, others in zip(found, (_LATITUDE, _LONGITUDE), (_LONGITUDE, _LATITUDE), strict=True):
            if own & marks and not own & (others | _AMOUNTS):
                by_rest.setdefault(frozenset(own - marks - set("nsewxy") - {"north", "east"}), name)
    return [(found[0][rest], found[1][rest]) for rest in sorted(found[0], key=len) if rest in found[1]]


def says_longitude_first(name: str) -> bool:
    return next(
        (word in _LONGITUDE for word in words(name) if word in _LATITUDE | _LONGITUDE),
        # Nested in an object, `coordinates` is GeoJSON's pair.
        name.lower().startswith(("lon", "lng")) or name.endswith(".coordinates"),
    )


def column_names(header: Iterable[str], reading: Reading) -> list[str]:
    """Names that are tidy and distinct."""
    header = list(header)
    check_size(len(header))
    names: dict[str, None] = {}
    repeated = []
    for position, cell in enumerate(header):
        name = re.sub(r"[\s\x00-\x1f\x7f\ufeff\u200b]+", " ", unicodedata.normalize("NFC", cell)).strip()
        name = name.removeprefix("# ") if position == 0 and not name.startswith("# of") else name
        # Polars takes these for patterns.
        name = f"({name})" if name == "*" or (name.startswith("^") and name.endswith("$")) else name
        if name in names:
            repeated.append(name)
        names[free_name(name or unnamed(position), names.keys())] = None
    if repeated:
        reading.notes.append(f"Numbered the repeats of the column name {quoted(dict.fromkeys(repeated))}.")
    return list(names)


def tidily_named(rows: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """A batch whose format gave the names."""
    return pl.DataFrame(dict(zip(column_names(rows.columns, reading), rows.get_columns(), strict=True)))
