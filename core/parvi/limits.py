"""The most that Parvi accepts. docs/inputs.md states them for users."""

from parvi.errors import LimitError

MAX_M = 10_000
MAX_RANGE = 1_000
"""The most values of M in one range."""
MAX_COLUMNS = 10_000
MAX_CELLS = 100_000_000
"""Of a table in a format that has to be read whole."""
MAX_JSON_BYTES = 512 * 2**20
"""Of one JSON document, which has to be read whole."""
MAX_JSON_VALUES = 50_000_000
MAX_JSON_DEPTH = 64
MAX_LINE_CHARACTERS = 16 * 2**20
MAX_MAGNITUDE = 1e140
"""Squares of larger numbers, summed, would overflow."""
MAX_PIXELS = 300_000_000
MAX_UNPACKED_BYTES = 20 * 2**30
MAX_ENTRIES = 100_000
"""In the archives of one upload."""
MAX_NESTING = 3
"""Of archives in archives."""
MAX_DECODER_BYTES = 8 * 2**30
"""The memory for decoding one workbook, Parquet file or map layer."""
MAX_DECODER_CPU_S = 600
"""The processor time for decoding one batch of such a file."""

_MOST_GROWTH = 500
"""Real tables of any size do not grow this much when they are unpacked. Bombs do."""


def unpacked_limit(file_bytes: int) -> int:
    """How many bytes a file of this size may unpack to."""
    return min(MAX_UNPACKED_BYTES, max(2**28, _MOST_GROWTH * file_bytes))


def decoder_limit(file_bytes: int) -> int:
    """How many bytes of memory the decoding of a file of this size may take."""
    return min(MAX_DECODER_BYTES, 2**30 + _MOST_GROWTH * file_bytes)


def check_size(columns: int, rows: int = 0, most_cells: int = MAX_CELLS) -> None:
    """Refuse a table of this shape, if it is too large, before any room is made for it."""
    if columns > MAX_COLUMNS:
        raise LimitError(f"The table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. Remove some.")
    if rows * columns > most_cells:
        raise LimitError(
            f"The table has {rows:,} rows by {columns:,} columns, and the limit for this file is {most_cells:,} "
            "cells. Save it as CSV, or in parts."
        )
