"""Spaces say what to cluster by."""

from collections.abc import Iterable, Sequence

from parvi.parameters import Registry
from parvi.schema import Column
from parvi.spaces.base import Space
from parvi.spaces.columns import Columns
from parvi.spaces.events import Events
from parvi.spaces.location import Location
from parvi.spaces.routes import Routes
from parvi.spaces.stays import Stays
from parvi.spaces.time import Time
from parvi.table import Table

SPACES = Registry[Space]("space", "kind", [Events, Location, Stays, Routes, Columns, Time])
"""The first that suits a table is its default, unless another claims it."""


def suitable_spaces(columns: Sequence[Column]) -> list[str]:
    """The kinds of space that need no parameters to cluster a table with these columns."""
    return [kind for kind, space in SPACES.models.items() if space.suits(columns)]


def ranked_spaces(table: Table) -> list[str]:
    """The same kinds, led by the first that claims the table on seeing its rows."""
    kinds = suitable_spaces(table.columns)
    claimant = next((kind for kind in kinds if SPACES.models[kind].claims(table)), None)
    return sorted(kinds, key=lambda kind: kind != claimant)


def default_space(suitable: Sequence[str], parameters: Iterable[str] = (), takes_method: bool = False) -> str:
    """The first suitable kind that has the given parameters and, if it must, takes a method and an M."""
    kinds = [k for k in (*suitable, "columns", *SPACES.models) if not (takes_method and SPACES.models[k].solves)]
    return next((kind for kind in kinds if SPACES.models[kind].model_fields.keys() >= set(parameters)), kinds[0])
