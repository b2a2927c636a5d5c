"""A table's rows in Z-order, which can be changed a few at a time without being sorted again.

Each version of a row has a slot. The slots of the rows that the index was built from are in Z-order, and a change
takes a new slot at the end and switches the old one off. The recent slots have an order of their own.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import polars as pl

from parvi.arrays import Indices, Mask
from parvi.errors import ParviError
from parvi.geo.sphere import is_located, within_180
from parvi.maps import kernels
from parvi.maps.lookup import Lookup
from parvi.maps.mercator import WORLD, to_x, to_y
from parvi.maps.sieve import Sieve
from parvi.patches import DELETED, fitted
from parvi.run import Run
from parvi.selection import Selection
from parvi.table import ROW_ID, Table, with_role

_LEAST_ROOM = 32_768


def _below(upper: pl.DataFrame, lower: pl.DataFrame) -> pl.DataFrame:
    is_alike = (upper.columns, upper.dtypes) == (lower.columns, lower.dtypes)
    return upper.vstack(lower) if is_alike else pl.concat([upper, lower], how="diagonal_relaxed")


class MapIndex:
    """Not safe for two threads at once, not even two that only ask."""

    def __init__(self, table: Table, place: tuple[str, str] | None = None) -> None:
        """`place` names the latitude and the longitude, if not their roles."""
        self.columns = table.columns
        lat, lon = place or (with_role(table.columns, "latitude"), with_role(table.columns, "longitude"))
        if lat is None or lon is None:
            raise ParviError("The dataset has no places. Give two columns the roles latitude and longitude.")
        self.lat, self.lon = lat, lon
        self.entity, self._time = with_role(table.columns, "entity"), with_role(table.columns, "time")
        self._build(table.frame.collect())

    def _build(self, rows: pl.DataFrame) -> None:
        x, y, keys, located = self._place(rows)
        order = np.argsort(keys)
        places = pl.Series(order.astype(np.uint32))
        gathered = Run().map(lambda column: column.rechunk().gather(places), rows.get_columns())
        self._base, self._recent = pl.DataFrame(gathered), rows.clear()
        self.schema = rows.schema
        self.size, room = len(rows), max(_LEAST_ROOM, len(rows) // 16)

        def roomy(values: np.ndarray) -> np.ndarray:
            return np.concatenate([values, np.zeros(room, values.dtype)])

        self.base_keys, self.x, self.y, self._shown = (
            keys[order],
            roomy(x[order]),
            roomy(y[order]),
            roomy(located[order]),
        )
        self.sequence: Indices = np.concatenate([order, np.arange(len(rows), len(rows) + room)])
        """The order of the slots' rows in the table."""
        self._alive = roomy(np.ones(len(rows), np.bool_))
        self.recent_slots, self.recent_keys = np.empty(0, np.int64), np.empty(0, np.int64)
        self._lookups: dict[str, Lookup] = {}
        self.codes = roomy(self._codes(self.entity)) if self.entity else None
        """For each slot, a number from 1 that stands for its entity, or 0 if it has none."""
        self._times = roomy(self._instants(self._base)) if self._time and self.entity else None
        self._entities = 1 if self.codes is None else int(self.codes.max()) + 1
        self._sieve = Sieve(self._base, self.columns)
        self._changed()

    def _place(self, rows: pl.DataFrame) -> tuple[kernels.Coordinates, kernels.Coordinates, Indices, Mask]:
        lat, lon = (rows[name].to_numpy().astype(np.float64, copy=False) for name in (self.lat, self.lon))
        located = is_located(lat, lon)
        x = (to_x(np.where(located, lon, 0)).astype(np.int64) % WORLD).astype(np.int32)
        y, keys = to_y(np.where(located, lat, 0)).astype(np.int32), np.empty(len(rows), np.int64)
        kernels.z_order(x, y, keys)
        return x, y, keys, located

    def _codes(self, name: str) -> np.ndarray:
        return np.where(self._base[name].is_not_null().to_numpy(), self._lookup(name).codes(), 0)

    def _instants(self, rows: pl.DataFrame) -> Indices:
        # NumPy's "not a time" is the least integer, and so is NO_TIME.
        return rows[str(self._time)].to_numpy().view(np.int64)

    def _lookup(self, name: str) -> Lookup:
        if name not in self._lookups:
            self._lookups[name] = Lookup(self._base[name])
            self._lookups[name].extend(self._recent[name])
        return self._lookups[name]

    def last_known(self, slots: Sequence[int]) -> pl.DataFrame:
        """Of these rows, given in the table's order, the latest that has a place; failing that, the latest."""
        rows = self.rows(slots)
        order = [is_located(pl.col(self.lat), pl.col(self.lon)), *filter(None, [self._time])]
        return rows.sort(order, maintain_order=True).tail(1)

    def place_of(self, row: pl.DataFrame) -> tuple[float, float] | tuple[None, None]:
        if not self._place(row)[3][0]:
            return None, None
        return row[self.lat].item(), within_180(row[self.lon].item())

    def _changed(self) -> None:
        self._selected = lru_cache(4)(self._select)

    def find(self, name: str, values: pl.Series) -> list[list[int]]:
        """For each value, the slots of the rows that have it now in the column `name`."""
        return [[slot for slot in slots if self._alive[slot]] for slots in self._lookup(name).find(values)]

    def rows(self, slots: Sequence[int] | Indices) -> pl.DataFrame:
        slots = np.asarray(slots, np.int64)
        is_recent = slots >= len(self._base)
        if not is_recent.any():
            return self._base[slots]
        if self._recent.n_chunks() > 16:
            self._recent = self._recent.rechunk()
        both = _below(self._base[slots[~is_recent]], self._recent[slots[is_recent] - len(self._base)])
        return both[np.argsort(np.argsort(is_recent, kind="stable"))]

    def apply(self, patch: pl.DataFrame, replaced: Sequence[int] | None = None) -> None:
        """Take in changed rows. Whoever made the patch from this index knows the slots that it `replaced`."""
        if replaced is None:
            replaced = [slot for slots in self.find(ROW_ID, patch[ROW_ID]) for slot in slots]
        self._alive[replaced] = self._shown[replaced] = False
        patch = patch if patch.dtypes[:-1] == self._recent.dtypes else fitted(patch, self.schema)
        rows = (patch.filter(~patch[DELETED]) if patch[DELETED].any() else patch).drop(DELETED)
        new = slice(self.size, self.size + len(rows))
        if new.stop > len(self.x):
            kept = np.flatnonzero(self._alive)
            self._build(_below(self.rows(kept[np.argsort(self.sequence[kept])]), rows).rechunk())
            return
        self._changed()
        if rows.is_empty():
            return
        self._recent, self.size, self._alive[new] = _below(self._recent, rows), new.stop, True
        self.schema = self._recent.schema
        self.x[new], self.y[new], keys, self._shown[new] = self._place(rows)
        order = np.argsort(keys)
        places = np.searchsorted(self.recent_keys, keys[order])
        self.recent_keys = np.insert(self.recent_keys, places, keys[order])
        self.recent_slots = np.insert(self.recent_slots, places, new.start + order)
        for name, lookup in self._lookups.items():
            known = lookup.extend(rows[name])
            if name == self.entity and self.codes is not None:
                self.codes[new] = np.arange(len(rows)) + self._entities
                self._entities += len(rows)
                self.codes[new] = self.codes[known] * (
                    rows[name].is_not_null().to_numpy() if rows[name].has_nulls() else 1
                )
        if self._times is not None:
            self._times[new] = self._instants(rows)

    def _meets(self, selection: Selection, among: Mask) -> Mask:
        """Those of `among` that meet a selection which judges each row by itself."""
        meets, base = among.copy(), len(self._base)
        self._sieve.narrow(meets[:base], selection)
        if len(self._recent) and (recent := selection.mask_of(self._recent.lazy(), self.columns)) is not None:
            meets[base:] &= recent
        return meets

    def _select(self, text: str) -> Mask:
        selection, shown = Selection.model_validate_json(text), self._shown[: self.size]
        selection.check(self.columns)
        if selection.per == "row" or self.codes is None or self._times is None:
            return self._meets(selection, shown)
        latest = self._meets(Selection(time=selection.time), shown)
        kernels.keep_latest(self.codes, self._times, self.sequence, self._entities, latest.view(np.int8))
        return self._meets(Selection(bbox=selection.bbox, where=selection.where), latest)

    def shown(self, selection: Selection | None = None) -> Mask:
        """For each slot, whether its row is current, has a place, and is selected."""
        if selection is None or selection == Selection():
            return self._shown[: self.size]
        return self._selected(selection.model_dump_json())

    def count_entities(self, runs: Indices, markers: Indices, shown: Mask) -> Indices | None:
        """For each marker, the number of different entities in its runs."""
        if self.codes is None:
            return None
        counts = np.zeros(markers.max(initial=-1) + 1, np.int64)
        kernels.count_distinct(
            runs, markers, self.recent_slots, shown.view(np.int8), self.codes, self._entities, counts
        )
        return counts

    def slots(self, places: Indices) -> Indices:
        """Runs count places through the first slots, and then on through the recent ones in their own order."""
        slots, is_recent = places.copy(), places >= len(self._base)
        slots[is_recent] = self.recent_slots[places[is_recent] - len(self._base)]
        return slots
