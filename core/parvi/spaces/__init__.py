"""Spaces say what to cluster by."""

from collections.abc import Iterable, Sequence

from parvi.parameters import Registry
from parvi.schema import Column
from parvi.spaces.base import Space
from parvi.spaces.columns import Columns
from parvi.spaces.events import Events
from parvi.spaces.location import Location
from parvi.spaces.time import Time

SPACES = Registry[Space]("space", "kind", [Events, Location, Columns, Time])
"""The first that suits a table is its default."""


def suitable_spaces(columns: Sequence[Column]) -> list[str]:
    """The kinds of space that need no parameters to cluster a table with these columns."""
    return [kind for kind, space in SPACES.models.items() if space.suits(columns)]


def default_space(columns: Sequence[Column], parameters: Iterable[str] = ()) -> str:
    """The kind that suits these columns best, among those that have the given parameters."""
    kinds = [*suitable_spaces(columns), "columns", *SPACES.models]
    return next((kind for kind in kinds if SPACES.models[kind].model_fields.keys() >= set(parameters)), kinds[0])
