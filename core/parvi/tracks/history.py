"""Whether rows trace how someone moved, or only tell where things happened."""

import numpy as np
import polars as pl

from parvi.arrays import Floats
from parvi.geo.sphere import to_vectors
from parvi.spaces.columns.features import amounts
from parvi.table import FILE, Table
from parvi.tracks.columns import FixColumns

_MOST_ROWS = 300_000
_SAMPLED_PEOPLE = 30
_FEWEST_STEPS = 50
_DENSE_STEP_S = 20 * 60
_SHORT_STEP_M = 100
_SHORT_STEP_SHARE = 0.25
"""Of the distance between any two fixes. Events that are merely frequent, such as earthquakes, jump about."""


def history_in(table: Table) -> tuple[pl.DataFrame, FixColumns] | None:
    """The fixes, or of many people a few people's, if they are tracks or a dense location history."""
    columns = FixColumns.by_role(table.columns)
    if columns is None or columns.photo or not (columns.time or columns.track):
        return None
    frame = table.frame.select(*columns.names, pl.selectors.by_name(columns.hints, require_all=False)).filter(
        columns.is_fix()
    )
    if columns.entity and len(table) > _MOST_ROWS:
        first = frame.select(columns.entity).head(_MOST_ROWS).unique(maintain_order=True).head(_SAMPLED_PEOPLE)
        frame = frame.join(first, on=columns.entity, how="semi", maintain_order="left")
    rows = frame.head(10 * _MOST_ROWS).collect()
    return (rows, columns) if len(rows) and _is_continuous(rows, columns) else None


def points_of(rows: pl.DataFrame, columns: FixColumns) -> Floats:
    return to_vectors(*(rows[name].cast(pl.Float64).to_numpy() for name in (columns.lat, columns.lon)))


def _is_continuous(rows: pl.DataFrame, columns: FixColumns) -> bool:
    """Whether one fix follows closely on another. Without tracks to vouch for that, it must do so in time too."""
    movers = list(filter(None, [columns.entity, FILE if FILE in rows else None, columns.track]))
    rows = rows.sort(*movers, *filter(None, [columns.time]), maintain_order=True).head(_MOST_ROWS)
    is_step = (
        np.diff(rows.select(movers).to_struct().rle_id().to_numpy()) == 0 if movers else np.ones(len(rows) - 1, bool)
    )
    if columns.time and not columns.track:
        steps_s = np.diff(amounts(rows[columns.time]))
        is_step &= steps_s > 0
        if is_step.sum() < max(_FEWEST_STEPS, len(rows) / 4) or np.median(steps_s[is_step]) > _DENSE_STEP_S:
            return False
    if not is_step.any():
        return False
    points = points_of(rows, columns)
    step_m = np.median(np.linalg.norm(np.diff(points, axis=0)[is_step], axis=1))
    apart_m = np.median(np.linalg.norm(points - np.random.default_rng(0).permutation(points), axis=1))
    return bool(step_m <= max(_SHORT_STEP_M, _SHORT_STEP_SHARE * apart_m))
