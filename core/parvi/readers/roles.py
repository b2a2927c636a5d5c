"""Suggest what each column is for."""

import re
from collections.abc import Mapping, Sequence

import polars as pl

from parvi.errors import ParviError
from parvi.readers.naming import coordinate_pairs, words
from parvi.readers.numbers import is_whole
from parvi.schema import SINGLE_ROLES, Column, ColumnType, Role
from parvi.table import find_column, is_unnamed
from parvi.words import count, quoted

_SAMPLE = 20_000
_ENTITIES = (
    "user|person|customer|client|member|driver|animal|individual|subject"
    "|vehicle|car|taxi|truck|bus|bike|vessel|mmsi|device|tracker"
)
_TRACKS = "track|trip|trajectory|route"
_ID = re.compile(
    rf"(.* )?(id|uuid|guid|key|zip|zipcode|postcode|postal code|zip code|phone|ssn|sku)"
    r"|id .*|.+ (no|nr)|no|nr|#|index|idx|index level \d"
    rf"|row|row ?(names?|num|number)|unnamed \d+|({_ENTITIES}|{_TRACKS}|order|product|item|movie|account|invoice|serial"
    r"|sample|record|case|phone|ticket|store|host)(id| number| num| code)"
)
_LABEL = re.compile(r"(true |known )?(class|label|species|cluster)|target|ground truth|variety")
_TOPIC = re.compile(r"(?i)category|intent|topic")
_WEIGHT = re.compile(r"(sample|sampling|row|case|survey) weight")
_TIME = re.compile(r"(date|time|stamp|datetime|timestamp|utc|local| )+")
_NEEDS: dict[Role, tuple[ColumnType, ...]] = {
    "latitude": ("number",),
    "longitude": ("number",),
    "weight": ("number",),
    "time": ("time",),
    "feature": ("number", "category", "boolean", "time"),
}


def suggest(
    frame: pl.LazyFrame,
    columns: Sequence[Column],
    given: Mapping[str, Role],
    settled: Mapping[str, ColumnType],
) -> tuple[list[Column], list[str]]:
    """The columns with their roles, and notes. `given` holds the roles that the file's format gave."""
    sample = frame.head(_SAMPLE).collect()
    alike = [cells.name for cells in sample if cells.n_unique() - cells.has_nulls() <= 1]
    counts = frame.select(pl.col(name).drop_nulls().unique().head(2).len() for name in alike).collect()
    distinct = {name: counts[name].item() for name in alike}
    notes = []
    if blank := [c.name for c in columns if is_unnamed(c.name) and distinct.get(c.name) == 0]:
        columns = [column for column in columns if column.name not in blank]
        notes.append(f"Skipped {count(len(blank), 'blank column')}.")
    columns = [c if c.name in settled else c.model_copy(update={"type": _type(c, sample[c.name])}) for c in columns]
    wanted = [column for column in columns if given.get(column.name) != "ignore"]
    roles = dict(given) | _coordinates(frame, wanted, given, notes)
    has_places = "latitude" in roles.values()
    constant = []
    # Of several times, one that is called just that has the first claim.
    for position, column in sorted(enumerate(columns), key=lambda each: not _TIME.fullmatch(each[1].name.lower())):
        if column.name in roles:
            continue
        role = _role(column, sample[column.name], is_first=position == 0 and len(columns) > 1, has_places=has_places)
        if role in SINGLE_ROLES and role in roles.values():
            role = "id" if role in ("entity", "track") else "feature"
        if role in ("feature", "text") and distinct.get(column.name, 2) < min(2, len(sample)):
            role = "ignore"
            constant.append(column.name)
        roles[column.name] = role
    if sorted(roles.values()) == ["feature", "text"]:
        # All that a file of texts says about each is its class.
        roles |= {c.name: "label" for c in columns if c.type == "category" and _TOPIC.fullmatch(c.name)}
    if constant:
        notes.append(f"Set {quoted(constant)} aside: constant or empty.")
    if ids := [name for name, role in roles.items() if role in ("id", "entity", "track")]:
        notes.append(f"Took {quoted(ids)} for ids, which are not clustered by unless you choose them.")
    return [column.model_copy(update={"role": roles[column.name]}) for column in columns], notes


def _type(column: Column, cells: pl.Series) -> ColumnType:
    """Text that repeats is a category."""
    if column.type != "text":
        return column.type
    cells = cells.drop_nulls()
    levels = cells.n_unique()
    repeats = levels <= min(1000, len(cells) / 2) or levels < min(len(cells), 6)
    return "category" if repeats and (cells.str.len_chars() <= 60).all() else "text"


def _role(column: Column, cells: pl.Series, is_first: bool, has_places: bool) -> Role:
    name, known = " ".join(words(column.name)) or column.name, cells.drop_nulls()
    is_unique = known.n_unique() == len(known)
    if column.type == "time":
        return "time" if has_places or _TIME.fullmatch(name) else "feature"
    if _WEIGHT.fullmatch(name) and column.type == "number":
        return "weight"
    if column.type != "boolean" and (not cells.dtype.is_float() or is_whole(cells)):
        if re.fullmatch(rf"({_ENTITIES})( ?(id|name|no|nr|number))?", name) and (
            has_places or _ID.fullmatch(name) or name == "user"
        ):
            return "id" if is_unique and not has_places else "entity"
        if has_places and re.fullmatch(rf"({_TRACKS})( ?(id|name|no|nr|number))?", name):
            return "id" if is_unique else "track"
        if _ID.fullmatch(name) or (column.type == "number" and name in ("item", "product", "movie")):
            return "id"
        if _LABEL.fullmatch(name) and not is_unique:
            return "label"
    if is_first and cells.dtype.is_numeric() and name not in ("x", "y") and _counts_rows(cells, column.name):
        return "id"
    if column.type == "text":
        return "id" if is_unique and len(known) > 1 and not known.str.contains(r"\s").any() else "text"
    return "feature"


def _counts_rows(cells: pl.Series, name: str) -> bool:
    return len(cells) >= (5 if is_unnamed(name) else 10) and cells[0] in (0, 1) and bool((cells.diff() == 1).all())


def _coordinates(
    frame: pl.LazyFrame, columns: Sequence[Column], given: Mapping[str, Role], notes: list[str]
) -> dict[str, Role]:
    """The roles of the pair of columns that is named as degrees, once the values have had their say."""
    by_role = {role: name for name, role in given.items()}
    numbers = [column.name for column in columns if column.type == "number"]
    pairs = [(by_role["latitude"], by_role["longitude"])] if "latitude" in by_role else coordinate_pairs(numbers)
    for lat, lon in pairs[:1]:
        shares = [
            (pl.col(first).is_between(-90, 90) & pl.col(second).is_between(-180, 360)).mean().alias(first)
            for first, second in ((lat, lon), (lon, lat))
        ]
        straight, swapped, rows = frame.drop_nulls([lat, lon]).select(*shares, pl.len().alias("")).collect().row(0)
        if rows and max(straight, swapped) <= 0.5:
            notes.append(
                f"'{lat}' and '{lon}' are too large to be degrees, so they are taken for coordinates on a plane."
            )
            return {lat: "feature", lon: "feature"}
        # One mistyped latitude is no reason to turn the world over.
        if rows and swapped - straight > min(max(0.02, 1.5 / rows), 0.5):
            notes.append(f"Swapped '{lat}' and '{lon}', since '{lat}' goes beyond 90° and '{lon}' does not.")
            return {lat: "longitude", lon: "latitude"}
        return {lat: "latitude", lon: "longitude"}
    return {}


def change_roles(columns: Sequence[Column], roles: Mapping[str, Role]) -> list[Column]:
    """Columns in the roles that the user gives. A role that only one can have leaves the one that had it."""
    for name, role in roles.items():
        column = find_column(columns, name, "roles")
        if column.type not in _NEEDS.get(role, (column.type,)):
            raise ParviError(
                f"roles: '{name}' cannot have the role {role}, since its type is {column.type}. "
                f"Change the type to {_NEEDS[role][-1 if role != 'feature' else 1]} first."
            )
        if role in SINGLE_ROLES and len(rivals := [other for other in roles if roles[other] == role]) > 1:
            raise ParviError(f"roles: only one column can have the role {role}, not {quoted(rivals)}.")
    taken = set(roles.values()) & set(SINGLE_ROLES)
    return [c.model_copy(update={"role": roles.get(c.name, "ignore" if c.role in taken else c.role)}) for c in columns]
