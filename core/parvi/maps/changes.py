"""Add, move and delete points by the caller's own ids. Each gives a patch; nothing changes until it is applied."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

import polars as pl

from parvi.errors import ParviError
from parvi.limits import MAX_MAGNITUDE
from parvi.maps.index import MapIndex
from parvi.patches import DELETED
from parvi.readers.naming import words
from parvi.schema import Column, ColumnType
from parvi.table import ROW_ID, WALL_CLOCK, find_column, offset, unread
from parvi.words import quoted

Point = Mapping[str, Any]


@dataclass(frozen=True)
class PointChange:
    patch: pl.DataFrame
    replaced: list[int]
    """The slots of the rows that it changes or deletes."""
    added: int = 0
    moved: int = 0
    deleted: int = 0


def key_column(index: MapIndex, chosen: str | None) -> Column:
    """The column of the caller's own ids: the chosen one, or one called id, or the entity, or the only id there is."""
    ids = [column.name for column in index.columns if column.role == "id"]
    name = chosen or next((name for name in ids if name.lower() == "id"), index.entity)
    if name is None and len(ids) != 1:
        raise ParviError(f"key: name the column that identifies a point{f', such as {quoted(ids)}' if ids else ''}.")
    return find_column(index.columns, name or ids[0], "key")


def _exact(value: Any) -> int | float:
    """An id that a number would change could be taken for another's."""
    number = _number(value)
    if abs(number) >= 1e15 or (isinstance(value, str) and value.strip() != str(number)):
        raise ValueError
    return number


def _time(value: Any) -> datetime:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return datetime.fromtimestamp(value / 1000 if abs(value) > 1e11 else value, UTC)
    return datetime.fromisoformat(value)


def _number(value: Any) -> int | float:
    number = float(value)
    if isinstance(value, bool) or not abs(number) <= MAX_MAGNITUDE:
        raise ValueError
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _text(value: Any) -> str:
    if not isinstance(value, str | int | float):
        raise TypeError
    return str(value).replace("\x00", "").strip()


def _truth(value: Any) -> bool:
    if not isinstance(value, bool):
        raise TypeError
    return value


_CONVERTERS: dict[str, tuple[Callable[[Any], Any], str]] = {
    "number": (_number, "a number"),
    "boolean": (_truth, "true or false"),
    "time": (_time, "a time in ISO 8601"),
    "text": (_text, "text"),
    "category": (_text, "text"),
}


def _converted(column: Column, values: Sequence[Any], field: str) -> list[Any]:
    (convert, wanted), at = _CONVERTERS[column.type], 0
    if column.type == "number" and column.role in ("id", "entity", "track"):
        convert, wanted = _exact, "a number of at most 15 digits with no leading zero"
    converted = []
    try:
        for at, value in enumerate(values):  # noqa: B007
            converted.append(None if value is None else convert(value))
    except (TypeError, ValueError, OverflowError, OSError):
        raise ParviError(
            f"{field}.{at}: '{column.name}' must be {wanted}, not {values[at]!r:.60}. "
            "Correct it, or change the column's type to text."
        ) from None
    return converted


def _typed(name: str, values: list[Any], dtype: pl.DataType) -> pl.Series:
    """Whole numbers stay whole for as long as all of them are."""
    return pl.Series(name, values, pl.Float64 if any(isinstance(value, float) for value in values) else dtype)


def _times(name: str, times: list[datetime | None], dtype: pl.DataType) -> dict[str, list[Any]]:
    """As the column keeps them: instants in UTC with their offsets, or what the clock says."""
    if getattr(dtype, "time_zone", None) is None:
        for at, time in enumerate(times):
            if time and (time.tzinfo or (dtype == pl.Date and time.time() != datetime.min.time())):
                kept = "dates alone" if dtype == pl.Date else "times with no offset"
                raise ParviError(
                    f"points.{at}: '{name}' holds {kept}, so {time.isoformat()} would be changed. Send it so."
                )
        keep: Callable[[datetime], date] = datetime.date if dtype == pl.Date else lambda time: time.replace(tzinfo=None)
        return {name: [time and keep(time) for time in times]}
    offsets = [time.utcoffset() if time else None for time in times]
    return {
        name: [time and (time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)) for time in times],
        offset(name): [WALL_CLOCK if each is None else int(each.total_seconds()) // 60 for each in offsets],
    }


def _given(index: MapIndex, points: Sequence[Point], key: str | None) -> dict[str, dict[int, Any]]:
    """By column, hidden ones too, the value that each point gives it. `lat`, `lon` and `id` stand for their roles."""
    aliases = {"lat": index.lat, "lon": index.lon, "id": key} | {column.name: column.name for column in index.columns}
    schema, given = index.schema, dict[str, dict[int, Any]]()
    for field in dict.fromkeys(field for point in points for field in point):
        column = find_column(index.columns, aliases.get(field) or field, "points")
        values = _converted(column, [point.get(field) for point in points], "points")
        limits = {index.lat: (-90, 90), index.lon: (-180, 360)}.get(column.name)
        for at, value in enumerate(values if limits else []):
            if limits and value is not None and not limits[0] <= value <= limits[1]:
                raise ParviError(
                    f"points.{at}: '{field}' must be from {limits[0]} to {limits[1]}, not {value}. Are the two swapped?"
                )
        cells = _times(column.name, values, schema[column.name]) if column.type == "time" else {column.name: values}
        if unread(column.name) in schema:
            cells[unread(column.name)] = [None] * len(points)
        for name, own in cells.items():
            given.setdefault(name, {}).update((at, own[at]) for at, point in enumerate(points) if field in point)
    return given


def _patch(
    index: MapIndex, given: dict[str, dict[int, Any]], targets: Sequence[int], replaced: list[int], next_row_id: int
) -> pl.DataFrame:
    """The rows of `replaced`, and new ones after them, with each point's values put into the row that is its target."""
    old, added = index.rows(replaced), max(targets) + 1 - len(replaced)
    columns = []
    for name, dtype in ({name: pl.Int16() for name in given} | dict(index.schema)).items():
        kept = old[name] if name in old else pl.Series(name, [None] * len(old), dtype)
        if name in given or added:
            values = kept.to_list() + (
                list(range(next_row_id, next_row_id + added)) if name == ROW_ID else [None] * added
            )
            for at, value in given.get(name, {}).items():
                values[targets[at]] = value
            kept = _typed(name, values, dtype)
        columns.append(kept)
    return pl.DataFrame([*columns, pl.Series(DELETED, [False] * len(columns[0]))])


def first_types(points: Sequence[Point]) -> dict[str, ColumnType]:
    """Check the points that start a dataset as later ones will be, and give the types that so few cannot show."""
    types: dict[str, ColumnType] = {}
    for field in dict.fromkeys(field for point in points for field in point):
        values = [point[field] for point in points if point.get(field) is not None]
        if any(isinstance(value, dict | list) for value in values):
            raise ParviError(f"points: '{field}' holds a list or an object. Send its parts as fields of their own.")
        if field in ("lat", "latitude") and any(isinstance(value, int | float) and abs(value) > 90 for value in values):
            raise ParviError(f"points: '{field}' must be from -90 to 90. Are the two coordinates swapped?")
        # An id that is sent as text stays text, even if the first few look like numbers.
        if not values or (isinstance(values[0], str) and words(field)[-1:] == ["id"]):
            types[field] = "text"
    return types


def add(index: MapIndex, points: Sequence[Point], next_row_id: int) -> PointChange:
    """Each point becomes a new row, as a new fix in a user's history does."""
    given = _given(index, points, index.entity)
    return PointChange(_patch(index, given, range(len(points)), [], next_row_id), [], added=len(points))


def put(index: MapIndex, points: Sequence[Point], next_row_id: int, key: str | None = None) -> PointChange:
    """Each point changes the row that has its id, in the fields that it gives, or else becomes a new row."""
    name = key_column(index, key).name
    given = _given(index, points, name)
    ids = [given.get(name, {}).get(at) for at in range(len(points))]
    if None in ids:
        raise ParviError(f"points.{ids.index(None)}: it has no '{name}' to be known by. Add one, or name another key.")
    distinct = list(dict.fromkeys(ids))
    found = dict(zip(distinct, index.find(name, _typed(name, distinct, index.schema[name])), strict=True))
    for own, slots in found.items():
        if len(slots) > 1:
            raise ParviError(
                f"key: {len(slots):,} rows have the {name} {own!r:.60}, so it is not clear which to move. "
                "To add to a history, use POST; or name a key that is unique."
            )
    places = {own: at for at, own in enumerate(sorted(distinct, key=lambda own: not found[own]))}
    replaced = [slots[0] for slots in found.values() if slots]
    patch = _patch(index, given, [places[own] for own in ids], replaced, next_row_id)
    return PointChange(patch, replaced, added=len(distinct) - len(replaced), moved=len(replaced))


def rows_with(index: MapIndex, column: Column, values: Sequence[Any], field: str) -> list[int]:
    """The slots of the rows that have any of these values."""
    wanted = [value for value in _converted(column, values, field) if value is not None]
    found = index.find(column.name, _typed(column.name, wanted, index.schema[column.name]))
    return sorted({slot for slots in found for slot in slots}, key=lambda slot: index.sequence[slot])


def delete(index: MapIndex, ids: Sequence[Any], key: str | None = None) -> PointChange:
    """Every row that has one of the ids goes. An id that no row has is no error."""
    column = key_column(index, key)
    if key is None and index.entity not in (None, column.name):
        raise ParviError(f"key: these could be ids of '{column.name}' or of '{index.entity}'. Say which to delete by.")
    slots = rows_with(index, column, ids, "ids")
    return PointChange(
        index.rows(slots).select(ROW_ID, pl.lit(True).alias(DELETED)).head(len(slots)), slots, deleted=len(slots)
    )
