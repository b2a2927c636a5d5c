"""What users change in a result. Edits form a log, so the last can always be undone."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from parvi.arrays import Floats, Indices
from parvi.parameters import Parameters, Registry

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=r"^\P{Cc}*$")]


class Rename(Parameters):
    """Name a cluster, at every M at which its key is found."""

    kind: Literal["rename"] = "rename"
    key: int = Field(ge=0)
    name: Name


class Merge(Parameters):
    """Put one cluster into another, at every M at which both are found."""

    kind: Literal["merge"] = "merge"
    key: int = Field(ge=0)
    into: int = Field(ge=0)


class Split(Parameters):
    """Start a new cluster at a row. It takes the rest of that row's cluster with it."""

    kind: Literal["split"] = "split"
    row_id: int = Field(ge=0)


Edit = Rename | Merge | Split
EDITS = Registry[Edit]("edit", "kind", [Rename, Merge, Split])


def given_names(edits: Iterable[Edit]) -> dict[int, str]:
    """By key, the latest name that the user gave."""
    return {edit.key: edit.name for edit in edits if isinstance(edit, Rename)}


def regrouped(
    keys: Indices, edits: Iterable[Edit], order: Floats, item_of: Callable[[int], int], fresh: Iterator[int]
) -> Indices:
    """Each item's key after the merges and splits. Every split takes one of the `fresh` keys, at every M."""
    keys = keys.copy()
    for edit in edits:
        if isinstance(edit, Merge) and (keys == edit.into).any():
            keys[keys == edit.key] = edit.into
        elif isinstance(edit, Split):
            item, key = item_of(edit.row_id), next(fresh)
            own = keys == keys[item]
            if (own & (order < order[item])).any():
                keys[own & (order >= order[item])] = key
    return keys
