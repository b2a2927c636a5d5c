"""Markers as Mapbox Vector Tiles, version 2.1. Points need so little of the format that it is written here."""

import json
import struct
from typing import Any

from parvi.errors import ParviError
from parvi.maps.layer import Layer
from parvi.maps.markers import find_markers
from parvi.maps.mercator import MAX_ZOOM, WORLD

LAYER = "markers"
_EXTENT = 4096
_MOVE_TO_ONE_POINT = 9


def _varint(number: int) -> bytes:
    out = bytearray()
    while number > 0x7F:
        out.append(number & 0x7F | 0x80)
        number >>= 7
    out.append(number)
    return bytes(out)


def _number(field: int, number: int) -> bytes:
    return _varint(field << 3) + _varint(number)


def _bytes(field: int, content: bytes) -> bytes:
    return _varint(field << 3 | 2) + _varint(len(content)) + content


def _zigzag(number: int) -> int:
    return number << 1 ^ number >> 63


def _value(value: Any) -> bytes:
    if isinstance(value, bool):
        return _number(7, value)
    if isinstance(value, int):
        return _number(6, _zigzag(value))
    if isinstance(value, float):
        return _varint(3 << 3 | 1) + struct.pack("<d", value)
    # A tile holds no lists or objects.
    return _bytes(1, (value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))).encode())


def tile(layer: Layer, zoom: int, column: int, row: int) -> bytes:
    """The markers that stand in one tile of 512 pixels. Each marker is in exactly one."""
    if not (0 <= zoom <= MAX_ZOOM and 0 <= column < 1 << zoom and 0 <= row < 1 << zoom):
        raise ParviError(
            f"There is no tile {zoom}/{column}/{row}: z runs to {MAX_ZOOM}, and x and y are below 2 to the z."
        )
    size = WORLD >> zoom
    markers = find_markers(layer.index, layer.shown, (column * size, row * size, size, size), zoom, layer.radius_px)
    x, y = (
        ((values - first * size) * _EXTENT // size).astype(int).tolist()
        for values, first in ((markers.x, column), (markers.y, row))
    )
    keys: dict[str, int] = {}
    values: dict[bytes, int] = {}
    features = []
    for marker, across, down, properties in zip(markers.ids.tolist(), x, y, layer.describe(markers)[1], strict=True):
        if 0 <= across < _EXTENT and 0 <= down < _EXTENT:
            pairs = (
                (keys.setdefault(k, len(keys)), values.setdefault(_value(v), len(values)))
                for k, v in properties.items()
                if v is not None
            )
            tags = b"".join(_varint(key) + _varint(value) for key, value in pairs)
            geometry = b"".join(map(_varint, (_MOVE_TO_ONE_POINT, _zigzag(across), _zigzag(down))))
            features.append(_bytes(2, _number(1, marker) + _bytes(2, tags) + _number(3, 1) + _bytes(4, geometry)))
    tables = [*(_bytes(3, key.encode()) for key in keys), *(_bytes(4, value) for value in values)]
    return _bytes(3, b"".join([_number(15, 2), _bytes(1, LAYER.encode()), *features, *tables, _number(5, _EXTENT)]))
