"""What the names of columns say."""

import re
from collections.abc import Iterable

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
        name.lower().startswith(("lon", "lng")),
    )
