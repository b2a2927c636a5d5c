"""Results as files."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from parvi.errors import ParviError
from parvi.exports.rows import write_csv
from parvi.table_result import TableResult


@dataclass(frozen=True)
class Export:
    suffix: str
    media_type: str
    write: Callable[[TableResult, Path], None]


EXPORTS = {"csv": Export(".csv", "text/csv; charset=utf-8", write_csv)}


def find_export(name: str) -> Export:
    if name not in EXPORTS:
        raise ParviError(f"format: there is no format {name!r:.40}. Choose one of: {', '.join(EXPORTS)}.")
    return EXPORTS[name]


def export_for(path: Path) -> Export:
    """The format that a file's name asks for."""
    for export in EXPORTS.values():
        if path.name.lower().endswith(export.suffix):
            return export
    suffixes = ", ".join(dict.fromkeys(export.suffix for export in EXPORTS.values()))
    raise ParviError(f"{path.name}: the name must end with the format to write, one of: {suffixes}.")
