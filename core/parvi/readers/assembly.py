"""Pieces put together as one table."""

from collections.abc import Sequence

import polars as pl

from parvi.errors import ParviError
from parvi.limits import check_size
from parvi.photos.adjusting import adjusted, gaps
from parvi.readers.aligning import aligned, new_names
from parvi.readers.base import ReadOptions
from parvi.readers.native import type_of
from parvi.readers.pieces import Piece
from parvi.readers.roles import change_roles, suggest
from parvi.readers.times import order_of
from parvi.schema import Column, Report, Role
from parvi.table import ROW_ID, Table, find_column, is_unnamed, stack
from parvi.words import count, quoted


def rows_of(pieces: Sequence[Piece], first_ids: Sequence[int], options: ReadOptions) -> pl.LazyFrame:
    """All the rows, with each piece's numbered from its first id."""
    return _stacked(aligned(pieces), first_ids, options)


def _stacked(pieces: Sequence[Piece], first_ids: Sequence[int], options: ReadOptions) -> pl.LazyFrame:
    numbered = [
        stack(piece.parts).with_row_index(ROW_ID, first)
        for piece, first in zip(pieces, first_ids, strict=True)
        if piece.facts.kind != "sidecars"
    ]
    rows = stack(numbered).cast({pl.Null: pl.Float64})
    if not any(piece.facts.kind == "photos" for piece in pieces):
        return rows
    return adjusted(rows, [part for piece in pieces if piece.facts.kind == "sidecars" for part in piece.parts], options)


def assemble(
    pieces: Sequence[Piece], first_ids: Sequence[int], options: ReadOptions, tells_roles: bool = True
) -> Table:
    as_read = {column.name: column for piece in pieces for column in piece.facts.columns if not column.derived}
    renamed = {old: new for names in new_names(pieces) for old, new in names.items()}
    pieces = aligned(pieces)
    frame = _stacked(pieces, first_ids, options)
    pieces = [piece for piece in pieces if piece.facts.kind != "sidecars"]
    has_photos = any(piece.facts.kind == "photos" for piece in pieces)
    if not any(piece.facts.report.kept for piece in pieces):
        told = " ".join(note for piece in pieces for note in piece.facts.report.notes)
        raise ParviError(f"There is no photo or table that could be read. {told}".strip())
    schema = frame.collect_schema()
    merged: dict[str, Column] = {}
    given: dict[str, Role] = {}
    notes = [f"Put {quoted(renamed)} under {quoted(renamed.values())}, to match the other files."] if renamed else []
    for facts in (piece.facts for piece in pieces):
        own = dict.fromkeys(column.name for column in facts.columns)
        if merged and not merged.keys() & own:
            raise ParviError(
                f"{facts.name} shares no column with {pieces[0].facts.name}: it has {quoted(own)}, not "
                f"{quoted(merged)}. Give them the same header, or upload them apart."
            )
        if merged and len(own) != len(merged) and all(map(is_unnamed, [*merged, *own])):
            raise ParviError(
                f"{facts.name} has {count(len(own), 'column')} and {pieces[0].facts.name} has {len(merged):,}, with "
                "no names to match them by. Give them headers, or upload them apart."
            )
        # Photos and tracks have whichever columns their device recorded.
        if not (has_photos or "track" in facts.roles.values()) and (
            odd := [name for name in [*merged, *own] if merged and (name in merged) != (name in own)]
        ):
            notes.append(
                f"{facts.name} does not agree with the earlier files on having {quoted(odd)}, which leaves gaps."
            )
        for column in facts.columns:
            first = merged.setdefault(column.name, column)
            if {order_of(first.format or ""), order_of(column.format or "")} == {"day_first", "month_first"}:
                notes.append(
                    f"The dates in '{column.name}' have day and month the other way round in {facts.name} than in "
                    "the earlier files. If they should not, set the date order."
                )
        given |= {name: role for name, role in facts.roles.items() if role == "ignore" or role not in given.values()}
        notes += [
            note if len(pieces) == 1 or facts.kind == "photos" else f"{facts.name}: {note}"
            for note in facts.report.notes
        ]
    parts = [part for piece in pieces for part in piece.parts]
    for name, column in merged.items():
        if column.type != "category" and type_of(schema[name]) != column.type:
            merged[name] = column.model_copy(update={"type": type_of(schema[name]), "format": None})
            if any(part.collect_schema().get(name, pl.Null) not in (pl.Null, schema[name]) for part in parts):
                notes.append(f"The files differ on what '{name}' holds, so it is read as {merged[name].type}.")
    check_size(len(merged))
    for name in options.types:
        find_column(list(as_read.values()), name, "types")
    if has_photos:
        lacking, more = gaps(frame, options)
        given, notes = given | dict.fromkeys(lacking, "ignore"), notes + more
    columns, more = suggest(frame, list(merged.values()), given, options.types)
    if not columns:
        raise ParviError("There are no values in any column.")
    more = more if tells_roles and not has_photos else []
    reports = [piece.facts.report for piece in pieces]
    kept, skipped = sum(report.kept for report in reports), sum(report.skipped for report in reports)
    report = Report(read=kept + skipped, kept=kept, skipped=skipped, notes=notes + more)
    roles = {name if name in merged else renamed.get(name, name): role for name, role in options.roles.items()}
    return Table(frame, change_roles(columns, roles), report)
