"""Numbers as people write them."""

import re
from typing import cast

import polars as pl

from parvi.limits import MAX_MAGNITUDE
from parvi.readers.base import Decimal

_WORDS = r"na n/a n.a. nan null none nil missing - -- – — ? . .. \n <na> inf -inf +inf infinity -infinity"
_ERRORS = "#n/a #na #div/0! #value! #ref! #name? #num! #null!"
MISSING = frozenset(["", *_WORDS.split(), *_ERRORS.split()])
"""What stands for a gap among numbers or times, in lower case."""

FRACTION = r"\.(?:\d\d?|\d{4,})$"
"""A point that cannot mark thousands."""
_MEASURE = (
    r"\d\s?([kmcµ]?m[²³23]?|[km]?g|[mdc]?[lL]|lbs?|oz|ft|mi|km/h|m/s|mph|m?s|min|h|°[CF]|k?Wh?|k?cal|[kKMG]B|pcs)\s*$"
)
_GAP = rf"(?i)^\s*(?:{'|'.join(map(re.escape, sorted(MISSING)))})\s*$"
_UNIT = r"(?:[A-Z]{0,2}\p{Sc}|%|EUR|USD|GBP|CHF|SEK|NOK|DKK|JPY|CAD|AUD|INR|PLN|kr\.?|zł|Kč|Ft|Rs\.?)"
_MARKS: dict[Decimal, tuple[str, str]] = {"point": (r"\.", r"[, '’]"), "comma": (",", r"[. '’]")}


def is_missing(cells: pl.Series) -> pl.Series:
    return cells.str.contains(_GAP).fill_null(True)


def parse_numbers(cells: pl.Series, decimal: Decimal) -> pl.Series:
    """Floats, with null for each cell that is no finite number under this decimal mark."""
    plain = (
        cells if decimal == "point" else cells.str.replace(".", "x", literal=True).str.replace(",", ".", literal=True)
    )
    numbers = plain.cast(pl.Float64, strict=False)
    if numbers.null_count() > cells.null_count():
        failed = numbers.is_null().arg_true()
        dressed = failed.filter(cells.gather(failed).str.contains(r"\d"))
        if len(dressed):
            numbers = numbers.scatter(dressed, _parse_dressed(cells.gather(dressed), decimal))
    return finite(numbers)


def finite(numbers: pl.Series) -> pl.Series:
    within = (numbers >= -MAX_MAGNITUDE) & (numbers <= MAX_MAGNITUDE)
    return numbers if within.all() else numbers.set(~within, None)


def _parse_dressed(cells: pl.Series, decimal: Decimal) -> pl.Series:
    """With signs of currency and percent, marks for thousands, and accountants' negatives."""
    mark, group = _MARKS[decimal]
    text = (
        pl.col(cells.name)
        .str.normalize("NFKC")
        .str.strip_chars()
        .str.replace(r"[−–]", "-")
        .str.replace(r"^\((.*)\)$", "-$1")
        .str.replace(rf"^([-+]?) ?{_UNIT} ?| ?{_UNIT}$", "$1")
        .str.replace(r"^([\d.,]+)-$", "-$1")
    )
    digits = rf"^[-+]?(?:[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}}|\d*)(?:{mark}\d*)?(?:[eE][-+]?\d+)?$"
    number = pl.col(cells.name).str.replace_all(group, "").str.replace(mark, ".").cast(pl.Float64, strict=False)
    return (
        cells.to_frame().select(text).select(pl.when(pl.col(cells.name).str.contains(digits)).then(number)).to_series()
    )


def are_codes(cells: pl.Series) -> pl.Series:
    """Digits that a number would not give back: those with leading zeros, or more than a float holds."""
    return cells.str.contains(r"^\s*(?:0\d+|\d{16,})\s*$").fill_null(False)


def is_whole(numbers: pl.Series) -> bool:
    """Whether floats have no fractions. Most that do show it at once."""
    return bool((numbers.head(100) % 1 == 0).all() and (numbers % 1 == 0).all())


def is_exact(numbers: pl.Series) -> bool:
    """Whether whole numbers are small enough for a float, and so for JSON's readers, to keep every digit."""
    return all(abs(cast(float, end or 0)) < 1e15 for end in (numbers.min(), numbers.max()))


def whole(numbers: pl.Series) -> pl.Series:
    """Integers if that loses nothing, for formats that hold every number as a float."""
    return numbers.cast(pl.Int64) if is_whole(numbers) and is_exact(numbers) else numbers


def plain_numbers(cells: pl.Series) -> pl.Series | None:
    """The numbers, if a program wrote every one of them, so that no decimal mark has to be chosen."""
    numbers = cells.cast(pl.Float64, strict=False)
    is_plain = numbers.count() and is_missing(cells.filter(numbers.is_null())).all() and not are_codes(cells).any()
    return whole(numbers) if is_plain else None


def common_unit(cells: pl.Series) -> str | None:
    """The unit of measure, if most cells have it and none has another."""
    if not cells.head(10).str.contains(_MEASURE).any():
        return None
    units = cells.str.extract(_MEASURE).drop_nulls()
    return units[0] if units.n_unique() == 1 and 2 * len(units) > len(cells) else None


def without_unit(cells: pl.Series, unit: str | None) -> pl.Series:
    return cells.str.strip_chars().str.strip_suffix(unit).str.strip_chars() if unit else cells
