"""Which of a file's several tables to read."""

from collections.abc import Callable

from parvi.errors import ParviError
from parvi.readers.base import Reading
from parvi.words import quoted


def choose_sheet(names: list[str], weigh: Callable[[str], tuple[bool, int]], reading: Reading, noun: str) -> str:
    """The one asked for, or else the main one. `weigh` tells whether one is likely to be meant, and its size."""
    if not names:
        raise ParviError(f"The file has no {noun} with a table.")
    chosen = reading.options.sheet
    if chosen is None:
        chosen = max(names, key=weigh) if len(names) > 1 else names[0]
        if others := [name for name in names if name != chosen]:
            reading.notes.append(
                f"Read the {noun} '{chosen}', which holds the main table, and not {quoted(others)}. "
                "To read another, set the sheet."
            )
    elif chosen not in names:
        raise ParviError(f"sheet: there is no {noun} {chosen!r:.80}. Choose from {quoted(names, 30)}.")
    reading.sheets, reading.sheet = names, chosen
    return chosen
