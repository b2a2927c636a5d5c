"""When, where and by whom a photo was taken."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

_MAKE, _MODEL, _ORIENTATION, _EDITED, _ARTIST = 0x10F, 0x110, 0x112, 0x132, 0x13B
_DETAILS, _GPS = 0x8769, 0x8825
_TAKEN, _DIGITISED, _EDIT_OFFSET, _TAKEN_OFFSET, _DIGITISED_OFFSET = 0x9003, 0x9004, 0x9010, 0x9011, 0x9012
_TAKEN_FRACTION, _OWNER = 0x9291, 0xA430


class Exif(NamedTuple):
    clock: datetime | None
    """What the camera's clock said."""
    offset_min: int | None
    is_edit_time: bool
    place: tuple[float, float] | None
    lacks_hemisphere: bool
    camera: str | None
    owner: str | None
    size: tuple[int, int]
    """When upright."""


def _text(value: object) -> str:
    text = value.decode(errors="replace") if isinstance(value, bytes) else value if isinstance(value, str) else ""
    return text.partition("\0")[0].encode(errors="replace").decode().strip()


def _clock(value: object) -> datetime | None:
    found = re.match(r"(\d{4})\D(\d\d)\D(\d\d)\D(\d\d)\D(\d\d)\D(\d\d)", _text(value))
    with suppress(ValueError):
        return (
            datetime.fromisoformat("{}-{}-{}T{}:{}:{}".format(*found.groups()))
            if found and "1800" < found[1] < "2200"
            else None
        )
    return None


def _offset_min(value: object) -> int | None:
    found = re.fullmatch(r"([-+])(0\d|1[0-4]):([0-5]\d)", _text(value))
    return int(f"{found[1]}1") * (int(found[2]) * 60 + int(found[3])) if found else None


def _moment(main: Mapping[int, Any], details: Mapping[int, Any]) -> tuple[datetime | None, int | None, bool]:
    """An edit's offset may be another zone's, so it counts only if the photo was not edited later."""
    edited, edit_offset = _clock(main.get(_EDITED)), _offset_min(details.get(_EDIT_OFFSET))
    for tag, offset_tag in ((_TAKEN, _TAKEN_OFFSET), (_DIGITISED, _DIGITISED_OFFSET)):
        if clock := _clock(details.get(tag)):
            offset = _offset_min(details.get(offset_tag))
            offset = edit_offset if offset is None and edited in (None, clock) else offset
            fraction = re.match(r"[0-9]{1,6}", _text(details.get(_TAKEN_FRACTION)))
            return clock.replace(microsecond=int(fraction[0].ljust(6, "0")) if fraction else 0), offset, False
    return edited, edit_offset, True


def _degrees(parts: Any, hemisphere: str) -> float:
    """NaN if any part is 0/0. Some cameras write a sign as well as the hemisphere."""
    numbers = [float(part) for part in (parts if isinstance(parts, tuple) else [parts])]
    size = sum(abs(part) / 60**power for power, part in enumerate(numbers[:3]))
    return -size if hemisphere in ("S", "W") or numbers[0] < 0 else size


def _place(gps: Mapping[int, Any]) -> tuple[float, float] | None:
    with suppress(KeyError, IndexError, TypeError, ValueError):
        lat, lon = (_degrees(gps[tag], _text(gps.get(tag - 1))[:1].upper()) for tag in (2, 4))
        if abs(lat) <= 90 and abs(lon) <= 180 and (lat or lon):
            return lat, lon
    return None


def _camera(make: str, model: str) -> str | None:
    brand = make.partition(" ")[0]
    return (model if model.lower().startswith(brand.lower()) else f"{brand} {model}").strip() or None


def read_exif(image: "Image") -> Exif:
    main = image.getexif()
    details, gps = main.get_ifd(_DETAILS), main.get_ifd(_GPS)
    place = _place(gps)
    return Exif(
        *_moment(main, details),
        place=place,
        lacks_hemisphere=place is not None and not (_text(gps.get(1)) and _text(gps.get(3))),
        camera=_camera(_text(main.get(_MAKE)), _text(main.get(_MODEL))),
        owner=_text(main.get(_ARTIST)) or _text(details.get(_OWNER)) or None,
        size=image.size[::-1] if main.get(_ORIENTATION) in (5, 6, 7, 8) else image.size,
    )
