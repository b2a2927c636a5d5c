"""Change how a table is read, one setting at a time."""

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
    """Roles alone can change without the files being read again."""
    return before.model_dump(exclude={"roles"}) != after.model_dump(exclude={"roles"})
