"""Dates and times as people write them."""

import re
from functools import partial

import polars as pl

from parvi.readers.base import DateOrder
from parvi.readers.naming import words
from parvi.table import WALL_CLOCK

ZONED = "%z"
"""Ends the format of times that come with their offset from UTC."""

COUNTS = {
    "spreadsheet days": (86_400e6, -25_569 * 86_400e6),
    "Unix seconds": (1e6, 0.0),
    "Unix milliseconds": (1e3, 0.0),
}
"""Formats in which a time is a number: the microseconds in its unit, and from 1970 to its zero."""

_TIME_WORDS = {"date", "time", "datetime", "timestamp", "ts", "epoch", "unixtime", "created", "updated", "modified"}
_SPAN_WORDS = {"id", "by", "to", "duration", "elapsed", "total", "ns"}
_ZONE = r" ?(?:Z|UTC|GMT|(?:UTC|GMT)?([+-])(\d\d):?(\d\d)?)$"
_CLOCK = r"\d{1,2}:\d\d(?P<seconds>:\d\d(?P<fraction>\.\d+)?)?(?P<half> ?[AaPp][Mm])?"
_TIME = re.compile(rf"(?P<date>.+?)(?:(?P<gap>T|,? ){_CLOCK}(?P<zone>{_ZONE})?)?")
_DATES = (
    (r"\d{4}([-/.])\d\d?\1\d\d?", "%Y{0}%m{0}%d"),
    (r"\d\d?([-/.])\d\d?\1\d{4}", "{first}{0}{second}{0}%Y"),
    (r"\d\d?([-/])\d\d?\1\d\d", "{first}{0}{second}{0}%y"),
    (r"\d\d(\.)\d\d\.\d\d", "{first}{0}{second}{0}%y"),
    (r"\d\d?([- ])[A-Za-z]{3,9}\1\d{4}", "%d{0}%B{0}%Y"),
    (r"\d\d?([- ])[A-Za-z]{3,9}\1\d\d", "%d{0}%B{0}%y"),
    (r"[A-Za-z]{3,9} \d\d?(,? )\d{4}", "%B %d{0}%Y"),
)


def _clock_format(match: re.Match[str]) -> str:
    seconds = "" if not match["seconds"] else ":%S%.f" if match["fraction"] else ":%S"
    return f"%I:%M{seconds}{match['half'][:-2]}%p" if match["half"] else f"%H:%M{seconds}"


def _format_of(cell: str, order: DateOrder) -> str | None:
    time = _TIME.fullmatch(cell)
    first, second = ("%d", "%m") if order == "day_first" else ("%m", "%d")
    for pattern, template in _DATES:
        if time and (date := re.fullmatch(pattern, time["date"])):
            clock = time["gap"] + _clock_format(time) if time["gap"] else ""
            return template.format(date[1], first=first, second=second) + clock + (ZONED if time["zone"] else "")
    return None


def find_formats(cells: pl.Series, order: DateOrder) -> list[str]:
    """The formats that these cells are written in, the most common first."""
    shapes = pl.DataFrame({"cell": cells.str.strip_chars().str.head(50)}).group_by(
        pl.col("cell").str.replace_all(r"\d", "0").str.replace_all("[a-z]+", "a").alias("shape"),
        maintain_order=True,
    )
    examples = shapes.agg(pl.first("cell"), pl.len()).sort("len", descending=True, maintain_order=True)["cell"]
    return list(dict.fromkeys(filter(None, (_format_of(cell, order) for cell in examples.drop_nulls().head(40)))))


def are_counted_times(numbers: pl.Series, name: str) -> bool:
    """Whether both the name and the size of numbers say that they are times since 1970, or a spreadsheet's dates."""
    said = set(words(name))
    if not said & _TIME_WORDS or said & _SPAN_WORDS or not numbers.count():
        return False
    spans = [(6e8, 4.2e9), (6e11, 4.2e12), *([(10_000, 60_000)] if "date" in said else [])]
    return any(numbers.cast(pl.Float64).is_between(*span).all() for span in spans)


def count_format(numbers: pl.Series) -> str:
    """The unit in which these numbers are times of our era."""
    size = numbers.abs().cast(pl.Float64).to_frame().select(pl.all().median()).item() or 0
    return "spreadsheet days" if size < 1e6 else "Unix seconds" if size < 1e11 else "Unix milliseconds"


def times_from_counts(numbers: pl.Series, unit: str) -> pl.Series:
    step, zero = COUNTS[unit]
    microseconds = (numbers * step + zero).round_sig_figs(13)
    times = microseconds.set(microseconds.abs() > 6e16, None).cast(pl.Int64).cast(pl.Datetime("us"))
    if zero == 0:
        return times.dt.replace_time_zone("UTC")
    return times.cast(pl.Date) if (numbers % 1 == 0).all() else times


def order_of(formats: str) -> DateOrder | None:
    """The order that these formats take, if they leave a choice."""
    found = re.search(r"(?:^|\| )%([dm]).%[md]", formats)
    return None if found is None else "day_first" if found[1] == "d" else "month_first"


def parse_times(cells: pl.Series, formats: list[str]) -> tuple[pl.Series, pl.Series | None]:
    """Times, and their offsets in minutes unless those are all zero.

    If any has a zone they are instants, kept in UTC, and those that have none get the offset `WALL_CLOCK`.
    """
    if len(formats) == 1 and not formats[0].endswith(ZONED):
        # Nearly every large file has one format and no padding, which takes one pass.
        parse = cells.str.to_date if ":" not in formats[0] else partial(cells.str.to_datetime, time_unit="us")
        times = parse(formats[0], strict=False, cache=False)
        if times.null_count() == cells.null_count():
            return times, None
    cells, offsets = cells.str.strip_chars(), None
    if any(each.endswith(ZONED) for each in formats):
        cells, offsets = _split_zones(cells)
    times = pl.Series(cells.name, dtype=pl.Datetime("us")).extend_constant(None, len(cells))
    # %Y would take the year 24 at its word.
    for each in sorted(formats, key=lambda each: "%y" not in each):
        if times.null_count() > cells.null_count():
            times = times.fill_null(cells.str.to_datetime(each.removesuffix(ZONED), time_unit="us", strict=False))
    if not any(":" in each for each in formats):
        return times.cast(pl.Date), None
    if not any(each.endswith(ZONED) for each in formats):
        return times, None
    if offsets is not None:
        times -= (offsets.replace(WALL_CLOCK, 0).cast(pl.Int64) * 60_000_000).cast(pl.Duration("us"))
    return times.dt.replace_time_zone("UTC"), offsets


def _split_zones(cells: pl.Series) -> tuple[pl.Series, pl.Series | None]:
    if cells.str.ends_with("Z").all():
        return cells.str.strip_suffix("Z"), None
    clock = r"(:\d\d(?:\.\d+)?(?: ?[AaPp][Mm])?)"
    zoned, sign, hours, minutes = cells.str.extract_groups(clock + _ZONE).struct.unnest().iter_columns()
    size = hours.cast(pl.Int16, strict=False).fill_null(0) * 60 + minutes.cast(pl.Int16, strict=False).fill_null(0)
    offsets = size.zip_with(sign.ne_missing("-"), -size).set(zoned.is_null() & cells.is_not_null(), WALL_CLOCK)
    return cells.str.replace(clock + _ZONE, "$1"), offsets if (offsets != 0).any() else None


def clock_format(cells: pl.Series) -> str | None:
    """The format of a column that holds times of day alone."""
    matches = [re.fullmatch(_CLOCK, cell) for cell in cells.drop_nulls().head(20)]
    return _clock_format(matches[0]) if matches and matches[0] and all(matches) else None
