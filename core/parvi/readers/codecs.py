"""Decide from its cells what a column of text holds, and convert it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import polars as pl

from parvi.readers.base import DateOrder, Decimal, Reading
from parvi.readers.numbers import (
    FRACTION,
    are_codes,
    common_unit,
    is_exact,
    is_missing,
    is_whole,
    parse_numbers,
    whole,
    without_unit,
)
from parvi.readers.times import (
    COUNTS,
    are_counted_times,
    count_format,
    find_formats,
    order_of,
    parse_times,
    times_from_counts,
)
from parvi.schema import Column, ColumnType
from parvi.table import offset, unread

_DECIMALS: tuple[Decimal, ...] = ("point", "comma")
_ORDERS: tuple[DateOrder, ...] = ("day_first", "month_first")
_TRUTHS = dict.fromkeys(["true", "yes", "y", "1"], True) | dict.fromkeys(["false", "no", "n", "0"], False)
_GAPS_IN_TEXT = ["", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "?", "<NA>", "\\N"]
_KEEPS_NA = "NA is a code"


@dataclass(frozen=True)
class Codec:
    type: ColumnType
    format: str | None = None
    doubt: str | None = field(default=None, compare=False)
    """What was assumed where the cells fit two readings."""
    unit: str | None = None
    """The unit of measure that follows each number."""
    is_settled: bool = field(default=False, compare=False)
    """Whether the user chose the type, so that no cell can speak against it."""

    def convert(self, cells: pl.Series) -> tuple[list[pl.Series], pl.Series]:
        """The typed column with its hidden companions, and the cells that speak against this codec."""
        if self.type in ("text", "category"):
            return [_tidy(cells, keeps_na=self.format == _KEEPS_NA)], cells.clear()
        companions, against = [], cells.clear()
        if self.type == "number":
            values, against = self._numbers(without_unit(cells, self.unit))
        elif self.type == "time" and self.format in COUNTS:
            values = times_from_counts(next(iter(_readings(cells, None).values())), self.format)
        elif self.type == "time":
            values, offsets = parse_times(cells, (self.format or "%Y-%m-%d").split(" | "))
            companions = [] if offsets is None else [offsets.alias(offset(cells.name))]
        else:
            values = _truths(cells)
        if values.null_count() > cells.null_count():
            failed = cells.set(values.is_not_null(), None)
            failed = failed.set(is_missing(failed), None)
            if failed.count():
                companions.append(failed.alias(unread(cells.name)))
                against = pl.concat([against, failed.drop_nulls()])
        if not values.count() and not self.is_settled:
            # With no type of its own, it takes the one that the column has in other batches and files.
            values = pl.Series([None] * len(values), dtype=pl.Null)
        return [values.alias(cells.name), *companions], against

    def _numbers(self, cells: pl.Series) -> tuple[pl.Series, pl.Series]:
        """The numbers, as integers where they all are, and the cells that look more like codes."""
        integers = cells.cast(pl.Int64, strict=False) if cells.head(20).str.contains(r"^\d+$").all() else None
        if integers is not None and integers.null_count() == cells.null_count() and is_exact(integers):
            values = integers
        else:
            values = parse_numbers(cells, "comma" if self.format == "decimal comma" else "point")
            if not is_whole(values):
                return values, cells.clear()
            values = whole(values)
        may_be_codes = values.dtype.is_float() or (cells.str.starts_with("0") & (values != 0)).any()
        return values, cells.filter(are_codes(cells)) if may_be_codes and not self.is_settled else cells.clear()


def _truths(cells: pl.Series) -> pl.Series:
    spellings = cells.head(100).drop_nulls().unique().to_list()
    if len(spellings) == 2 and {_TRUTHS.get(each.lower()) for each in spellings} == {True, False}:
        no, yes = (cells == str(each) for each in sorted(spellings, key=lambda each: _TRUTHS[each.lower()]))
        if (no | yes).all():
            return yes
    return cells.str.strip_chars().str.to_lowercase().replace_strict(_TRUTHS, default=None, return_dtype=pl.Boolean)


def _tidy(cells: pl.Series, keeps_na: bool) -> pl.Series:
    if cells.str.contains(r"^\s|\s$|[\x00\x{300}-\x{10FFFF}]").any():
        cells = cells.str.replace_all("\x00", "").str.strip_chars().str.normalize("NFC")
    gaps = cells.is_in(_GAPS_IN_TEXT if keeps_na else [*_GAPS_IN_TEXT, "NA"])
    return cells.set(gaps, None) if gaps.any() else cells


def choose_codecs(samples: Mapping[str, pl.Series], reading: Reading, like: Mapping[str, Column]) -> dict[str, Codec]:
    """A codec for each column. Where one column leaves a doubt, the others and `like` may settle it."""
    options, types = reading.options, reading.wanted_types
    known = {name: cells.filter(~is_missing(cells)) for name, cells in samples.items()}
    units = {name: common_unit(cells) for name, cells in known.items()}
    # Trying text as numbers is the slowest step for a small file.
    unsure = {name: cells.clear() if types.get(name) == "text" else cells for name, cells in known.items()}
    numbers = {name: _readings(without_unit(cells, units[name]), options.decimal) for name, cells in unsure.items()}
    told = {next(iter(best)) for name, best in numbers.items() if len(best) == 1 and _fits(*best.values())}
    evident = told.pop() if len(told) == 1 else None

    def choose(name: str, cells: pl.Series, wanted: ColumnType | None) -> Codec:
        earlier, values = like[name].format or "" if name in like else "", next(iter(numbers[name].values()))
        is_numbers = _fits(values) and not are_codes(cells).any()
        if is_numbers and len(cells) and wanted == "time":
            return Codec("time", count_format(values))
        if is_numbers and wanted is None and are_counted_times(values, name):
            unit = count_format(values)
            return Codec("time", unit, f"Took the numbers in '{name}' for times in {unit}. If not, set its type.")
        if wanted == "number" or (wanted is None and is_numbers):
            known = evident or ("comma" if earlier == "decimal comma" else None)
            codec = _number_codec(without_unit(cells, units[name]), numbers[name], known, reading.usual_decimal)
            if units[name]:
                codec = replace(
                    codec, unit=units[name], doubt=codec.doubt or f"Read '{name}' as numbers of {units[name]}."
                )
            return codec
        if wanted == "boolean" or (wanted is None and cells.str.contains(r"(?i)^\s*(true|false)\s*$").all()):
            return Codec("boolean")
        if wanted in (None, "time") and (
            timed := _time_codec(cells, options.date_order, order_of(earlier), bool(wanted))
        ):
            return timed
        is_codes = earlier == _KEEPS_NA or (len(cells) > 0 and cells.str.contains(r"^\s*[A-Z]{2,5}\s*$").all())
        return Codec("category" if wanted == "category" else "text", _KEEPS_NA if is_codes else None)

    return {
        name: replace(choose(name, cells, types.get(name)), is_settled=name in types) for name, cells in known.items()
    }


def _readings(cells: pl.Series, chosen: Decimal | None) -> dict[Decimal, pl.Series]:
    """The cells as numbers, under each decimal mark that reads most of them."""
    if chosen:
        return {chosen: parse_numbers(cells, chosen)}
    point = parse_numbers(cells, "point")
    if not point.has_nulls() and cells.str.contains(FRACTION).any():
        return {"point": point}
    comma = parse_numbers(cells, "comma") if cells.str.contains("[.,]").any() else point
    fewest = min(point.null_count(), comma.null_count())
    return {mark: each for mark, each in zip(_DECIMALS, (point, comma), strict=True) if each.null_count() == fewest}


def _fits(values: pl.Series) -> bool:
    """A few stray words do not make a column text, unless it has so few values that they are its levels."""
    failed = values.null_count()
    return failed == 0 or (failed <= max(1, len(values) // 10) and values.n_unique() > min(10, len(values) // 2 + 2))


def _number_codec(
    cells: pl.Series, readings: dict[Decimal, pl.Series], evident: Decimal | None, usual: Decimal
) -> Codec:
    decimal, doubt = next(iter(readings)), None
    if len(readings) > 1:
        differing = cells.filter(readings["point"] != readings["comma"])
        if len(differing):
            # With nothing else to go by, 1.234 is a fraction in any file.
            decimal = evident or (usual if "," in differing[0] else "point")
            number = parse_numbers(differing.head(1), decimal)[0]
            doubt = (
                None
                if evident
                else f"Took '{differing[0]}' in '{cells.name}' for {number:.15g}. If not, set the decimal mark."
            )
    return Codec("number", "decimal comma" if decimal == "comma" else None, doubt)


def _time_codec(cells: pl.Series, chosen: DateOrder | None, earlier: DateOrder | None, insist: bool) -> Codec | None:
    if not insist and not cells.str.contains(r"\d[-/., ]").any():
        return None
    formats = {order: find_formats(cells, order) for order in ([chosen] if chosen else _ORDERS)}
    parsed = {order: parse_times(cells, found)[0] for order, found in formats.items() if found}
    if not parsed:
        return Codec("time") if insist else None
    usual = earlier or ("month_first" if "%p" in next(iter(formats.values()))[0] else "day_first")
    order = min(parsed, key=lambda order: (parsed[order].null_count(), order != usual))
    if not insist and parsed[order].null_count() > max(len(cells) // 10, len(cells) > 4):
        return None
    doubt = None
    if len({times.null_count() for times in parsed.values()}) < len(parsed) and earlier is None:
        differing = (parsed["day_first"] != parsed["month_first"]).arg_true()
        if len(differing):
            at = differing[0]
            doubt = (
                f"The dates in '{cells.name}' fit both orders. Took the {order.replace('_', ' ')}, so '{cells[at]}' is "
                f"{parsed[order][at].day} {parsed[order][at]:%B %Y}. If that is wrong, switch the date order."
            )
    return Codec("time", " | ".join(formats[order]), doubt)
