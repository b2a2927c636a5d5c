"""Counts and lists for messages."""

from collections import Counter
from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    """As in "1 row" and "1,200 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(names: Iterable[str], most: int = 8) -> str:
    """As in "a, b and c", or "a, b and 5 more"."""
    names = list(names)
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def quoted(names: Iterable[str], most: int = 8) -> str:
    """A listing of the user's own words."""
    return listing((f"'{name:.60}'" for name in names), most)


def numbered(names: Iterable[str], noun: str = "") -> list[str]:
    """A name that came before gets a number, as in "Porto (2)", after `noun` if there is one."""
    uses, unique = Counter[str](), []
    for name in names:
        uses[name] += 1
        unique.append(name if uses[name] == 1 else f"{name} ({f'{noun} {uses[name]}'.strip()})")
    return unique


def letters(number: int) -> str:
    """A, B... Z, AA from 0 on: a name that cannot be mistaken for a cluster's id."""
    return (letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)
