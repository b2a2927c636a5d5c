"""What is known about a table's columns, and about how it was read."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

ColumnType = Literal["number", "category", "boolean", "time", "text"]
Role = Literal[
    "feature", "latitude", "longitude", "time", "entity", "track", "weight", "text", "id", "label", "photo", "ignore"
]
SINGLE_ROLES: tuple[Role, ...] = ("latitude", "longitude", "time", "entity", "track", "weight", "photo")
"""The roles that only one column can have."""


class Record(BaseModel):
    """The base of every model that Parvi fills in for users to read."""

    model_config = ConfigDict(
        frozen=True,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
        defer_build=True,
    )


class Column(Record):
    name: str
    type: ColumnType
    role: Role
    """Columns with the role `feature` are the ones that the `columns` space takes by default."""
    format: str | None = None
    """How its text was understood, such as `%d/%m/%Y` or `decimal comma`."""
    derived: bool = False
    """Made from other columns on reading, such as one time from a date and a time of day. Not exported."""


class Report(Record):
    """What an import read, kept, skipped and assumed."""

    read: int
    kept: int
    skipped: int
    notes: list[str]
