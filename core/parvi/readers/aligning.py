"""Files of places, brought to the same names for their place and time."""

from collections.abc import Sequence
from pathlib import PurePosixPath

import polars as pl

from parvi.readers.naming import coordinate_pairs
from parvi.readers.pieces import Facts, Piece
from parvi.schema import Role
from parvi.table import FILE, free_name, offset, unread
from parvi.words import numbered

_SHARED: tuple[Role, ...] = ("latitude", "longitude", "time")


def _shared_columns(facts: Facts) -> dict[Role, str]:
    """By role, a file's one latitude, longitude and time. Empty if it has no one place."""
    wanted = [column for column in facts.columns if facts.roles.get(column.name) != "ignore"]
    pairs = coordinate_pairs(column.name for column in wanted if column.type == "number")
    times = [column.name for column in wanted if column.type == "time"]
    found: dict[Role, str] = {"latitude": pairs[0][0], "longitude": pairs[0][1]} if len(pairs) == 1 else {}
    if len(times) == 1:
        found["time"] = times[0]
    found |= {role: name for name, role in facts.roles.items() if role in _SHARED}
    return found if "latitude" in found else {}


def new_names(pieces: Sequence[Piece]) -> list[dict[str, str]]:
    """For each piece, the columns to rename. The first file's names win, but the names of photos are fixed."""
    shared = [{} if piece.facts.kind == "sidecars" else _shared_columns(piece.facts) for piece in pieces]
    columns = [{column.name for column in piece.facts.columns} for piece in pieces]
    renames: list[dict[str, str]] = [{} for _ in pieces]
    leaders: dict[Role, int] = {}
    for at in sorted(range(len(pieces)), key=lambda at: pieces[at].facts.kind != "photos"):
        for role, name in shared[at].items():
            leader = leaders.setdefault(role, at)
            if name not in columns[leader]:
                renames[at][name] = wanted = shared[leader][role]
                if wanted in columns[at]:
                    renames[at].setdefault(wanted, free_name(wanted, columns[at] | columns[leader]))
    return renames


def aligned(pieces: Sequence[Piece]) -> list[Piece]:
    """Where several files have places, each row also tells its file, since each may be another person's."""
    pieces = [_renamed(piece, names) for piece, names in zip(pieces, new_names(pieces), strict=True)]
    placed = [at for at, piece in enumerate(pieces) if piece.facts.kind == "table" and _shared_columns(piece.facts)]
    if len(placed) < 2:
        return pieces
    names = (pieces[at].facts.name for at in placed)
    for at, stem in zip(placed, numbered(name.removesuffix(PurePosixPath(name).suffix) for name in names), strict=True):
        pieces[at] = Piece(pieces[at].facts, [part.with_columns(pl.lit(stem).alias(FILE)) for part in pieces[at].parts])
    return pieces


def _renamed(piece: Piece, names: dict[str, str]) -> Piece:
    if not names:
        return piece
    columns = [each.model_copy(update={"name": names.get(each.name, each.name)}) for each in piece.facts.columns]
    roles = {names.get(name, name): role for name, role in piece.facts.roles.items()}
    hidden = {kind(old): kind(new) for old, new in names.items() for kind in (offset, unread)}
    return Piece(
        piece.facts.model_copy(update={"columns": columns, "roles": roles}),
        [part.rename(names | hidden, strict=False) for part in piece.parts],
    )
