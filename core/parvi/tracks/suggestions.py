"""Home, Office and Depot, suggested from when the time at each place is spent."""

import polars as pl

from parvi.words import count, listing

_NIGHT_STARTS, _NIGHT_ENDS = 22, 6
_WORK_STARTS, _WORK_ENDS = 9, 17
_HOURS_OF_A_NIGHT, _HOURS_OF_A_WORKDAY = 2, 3
_FEWEST_DAYS = 3
_LEAST_SHARE = 0.25
"""Low enough for a night worker's home, and for an office that is visited twice a week."""
_LEAD = 1.5
"""Times the hours of the next candidate."""
_FLEET = 3
"""So many vehicles that rest at one place make it a depot, even after one night."""

_SAME = ["who", "cluster"]


def _days_at(hours: pl.DataFrame, least_hours: float) -> pl.DataFrame:
    """For each person and place: the `days` with enough hours, `of_days` on which the person was seen anywhere."""
    daily = hours.group_by(*_SAME, "day").agg(pl.sum("hours"))
    daily = daily.with_columns(of_days=pl.col("day").n_unique().over("who"))
    totals = daily.group_by(_SAME).agg(
        pl.first("of_days"), pl.sum("hours"), days=(pl.col("hours") >= least_hours).sum()
    )
    return totals.filter(pl.col("days") > 0, pl.col("days") >= _LEAST_SHARE * pl.col("of_days"))


def _clear_leaders(candidates: pl.DataFrame, by: str) -> pl.DataFrame:
    """Each person's first candidate, unless the second comes close."""
    ranked = candidates.sort(by, descending=True).with_columns(second=pl.col(by).shift(-1).over("who").fill_null(0))
    return ranked.unique("who", keep="first").filter(pl.col(by) >= _LEAD * pl.col("second"))


def suggest(hours: pl.DataFrame, are_vehicles: bool) -> pl.DataFrame:
    """From stays that are cut by local hour. `who` numbers the people."""
    hour, is_enough = pl.col("hour"), pl.col("days") >= _FEWEST_DAYS
    at_night = hours.filter((hour >= _NIGHT_STARTS) | (hour < _NIGHT_ENDS))
    nights = _days_at(at_night.with_columns(pl.col("day") + (hour >= _NIGHT_STARTS)), _HOURS_OF_A_NIGHT)
    # All the hours decide between the places of one's nights, since some people work then.
    nights = nights.join(hours.group_by(_SAME).agg(all_hours=pl.sum("hours")), on=_SAME)
    if are_vehicles:
        found = {"Depot": _clear_leaders(nights, "all_hours").filter(is_enough | (pl.len().over("cluster") >= _FLEET))}
    else:
        homes = _clear_leaders(nights, "all_hours")
        at_work = hours.filter(pl.col("weekday") <= 5, hour >= _WORK_STARTS, hour < _WORK_ENDS)
        workdays = _days_at(at_work, _HOURS_OF_A_WORKDAY).join(nights, on=_SAME, how="anti")
        found = {"Home": homes.filter(is_enough), "Office": _clear_leaders(workdays, "hours").filter(is_enough)}
    rows = pl.concat(
        each.select(*_SAME, "days", "of_days", pl.col("hours").round(1), suggestion=pl.lit(word))
        for word, each in found.items()
    ).sort("who", "suggestion")
    evidence = [_evidence(*row) for row in rows.select("suggestion", "days", "of_days", "hours").iter_rows()]
    return rows.with_columns(
        share=(pl.col("days") / pl.col("of_days")).round(3), evidence=pl.Series(evidence, dtype=pl.String)
    )


def _evidence(suggestion: str, days: int, of_days: int, hours: float) -> str:
    noun, start, end = (
        ("weekday", _WORK_STARTS, _WORK_ENDS) if suggestion == "Office" else ("night", _NIGHT_STARTS, _NIGHT_ENDS)
    )
    return (
        f"Here on {days:,} of {count(of_days, noun)} on record, "
        f"for {count(round(hours), 'hour')} between {start:02}:00 and {end:02}:00."
    )


def suggested_names(suggestions: pl.DataFrame, towns: list[str], people: int) -> list[str]:
    """Each place's name: its suggestion if it has just one kind, and otherwise its town."""
    names = list(towns)
    depots = suggestions.filter(suggestion="Depot")["cluster"].n_unique()
    for cluster, words, persons in suggestions.group_by("cluster").agg("suggestion", "person").iter_rows():
        word, owners = words[0], [person for person in persons if person]
        if len(set(words)) > 1:
            continue
        if word == "Depot":
            names[cluster] = word if depots == 1 else f"{word}, {towns[cluster]}"
        else:
            names[cluster] = f"{word} of {listing(owners, 3)}" if people > 1 and owners else word
    return names
