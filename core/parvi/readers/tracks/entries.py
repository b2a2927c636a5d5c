"""JSON of any size, an entry of a list at a time."""

import re
from collections.abc import Iterator
from functools import partial
from io import TextIOWrapper
from typing import Any

import numpy as np

from parvi.limits import MAX_JSON_DEPTH
from parvi.readers.base import damaged
from parvi.readers.documents import too_deep

_BLOCK = 2**16
_NO_MARKS = bytes(set(range(256)) - set(b'"[]{}'))
_STEPS = np.zeros(256, np.int8)
_STEPS[list(b"[{")], _STEPS[list(b"]}")] = 1, -1


def entries(file: TextIOWrapper, path: str) -> Iterator[Any]:
    """The values at a path such as `locations.item`."""
    import ijson

    blocks = (block.encode().removeprefix(b"\xef\xbb\xbf") for block in iter(partial(file.read, _BLOCK), ""))
    try:
        yield from ijson.items(ijson.from_iter(_shallow(blocks)), path, use_float=True)
    except (ijson.JSONError, UnicodeError) as error:
        raise damaged("JSON", error) from None


def _shallow(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """ijson keeps the path to every level, so its memory grows with the square of the depth, and it has no limit."""
    depth, quotes, escape = 0, 0, b""
    for block in blocks:
        plain = re.sub(rb"(?s)\\.", b"", escape + block)
        escape = b"\\" if plain.endswith(b"\\") else b""
        marks = np.frombuffer(plain.translate(None, _NO_MARKS), np.uint8)
        if len(marks):
            passed = quotes + np.cumsum(marks == ord('"'))
            depths = depth + np.cumsum(_STEPS[marks] * (passed & 1 == 0))
            if depths.max() > MAX_JSON_DEPTH:
                raise too_deep()
            depth, quotes = int(depths[-1]), int(passed[-1])
        yield block
