"""Parvi finds clusters, and how many there are: `parvi.cluster(points)`, `parvi.cluster(parvi.read(path))`."""

from importlib import import_module
from typing import TYPE_CHECKING

from parvi.errors import LimitError, ParviError

if TYPE_CHECKING:
    from parvi.exports import export
    from parvi.pipeline import cluster
    from parvi.reading import read
    from parvi.result import Result
    from parvi.table import Table
    from parvi.table_result import TableResult

__version__ = "0.1.0"
__all__ = ["LimitError", "ParviError", "Result", "Table", "TableResult", "cluster", "export", "read"]

_HOMES = {
    "cluster": "pipeline",
    "read": "reading",
    "export": "exports",
    "Result": "result",
    "Table": "table",
    "TableResult": "table_result",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that a command that clusters nothing starts at once."""
    if name not in _HOMES:
        raise AttributeError(f"module 'parvi' has no attribute '{name}'")
    globals()[name] = getattr(import_module(f"parvi.{_HOMES[name]}"), name)
    return globals()[name]
