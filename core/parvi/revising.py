"""Change how a table is read, one setting at a time."""

from parvi.errors import ParviError
from parvi.readers.base import ReadOptions
from parvi.schema import SINGLE_ROLES


def revised(options: ReadOptions, change: ReadOptions) -> ReadOptions:
    """`options` with the fields that `change` sets, less the earlier choices that those overrule."""
    changed = options.model_copy(update=change.model_dump(exclude_unset=True))
    if (changed.sheet, changed.header) != (options.sheet, options.header):
        # The columns are others now.
        options = ReadOptions()
    claimed = set(change.roles.values()) & set(SINGLE_ROLES)
    roles = {name: role for name, role in options.roles.items() if name not in change.types}
    roles |= {name: "ignore" for name, role in roles.items() if role in claimed}
    return changed.model_copy(update={"types": options.types | change.types, "roles": roles | change.roles})


def needs_reading(before: ReadOptions, after: ReadOptions) -> bool:
    """Some options apply to rows that have been read already."""
    later = {"roles", "clock_shifts_s", "place_from_track"}
    return before.model_dump(exclude=later) != after.model_dump(exclude=later)


def check_live(before: ReadOptions, after: ReadOptions) -> None:
    """Points that were changed live have no file to be read from again. Only turning them into text is safe."""
    as_text = {name: kind for name, kind in after.types.items() if kind in ("text", "category")}
    if needs_reading(before.model_copy(update={"types": before.types | as_text}), after):
        raise ParviError(
            "Points have been changed live, so the files cannot be read in another way now, except for a column to "
            "become text or a category. Export the rows, and upload them as a new dataset."
        )
