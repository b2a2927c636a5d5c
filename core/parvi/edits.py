"""What users change in a result. Edits form a log, so the last can always be undone."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from parvi.parameters import Parameters

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=r"^\P{Cc}*$")]


class Rename(Parameters):
    """Name a cluster, at every M at which its key is found."""

    kind: Literal["rename"] = "rename"
    key: int = Field(ge=0)
    name: Name


Edit = Rename


def given_names(edits: Iterable[Edit]) -> dict[int, str]:
    """By key, the latest name that the user gave."""
    return {edit.key: edit.name for edit in edits}
