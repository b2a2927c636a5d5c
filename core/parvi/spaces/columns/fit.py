"""A fitted `columns` space: rows to vectors, and clusters back to the user's terms."""

from functools import partial

import numpy as np
import polars as pl

from parvi.arrays import Floats
from parvi.items import Items
from parvi.spaces.base import Fit, Partition, Picture
from parvi.spaces.columns.features import Amount, Category
from parvi.spaces.columns.names import trait_names
from parvi.summary import Axis, Center, Layout
from parvi.table import free_name, is_unnamed
from parvi.views.cells import padded_box, voronoi_cells
from parvi.views.components import principal_components
from parvi.words import count, letters, listing, quoted

_COMPONENTS = 3
_ROW_NUMBER = "Row"


class ColumnsFit(Fit):
    features: list[Amount | Category]
    are_coordinates: bool
    """Whether the columns only say where a point is, which makes for no telling names."""

    @property
    def inputs(self) -> list[str]:
        return [feature.column for feature in self.features]

    @property
    def width(self) -> int:
        return sum(feature.width for feature in self.features)

    def usable(self) -> pl.Expr:
        return pl.any_horizontal(pl.col(name).is_not_null() for name in self.inputs)

    def notes_on(self, rows: pl.DataFrame) -> list[str]:
        notes = []
        for kind, filling in ((Amount, "the column's median"), (Category, "the usual mix of values")):
            gaps = {f.column: rows[f.column].null_count() for f in self.features if isinstance(f, kind)}
            if listed := listing(f"{number:,} in '{name}'" for name, number in gaps.items() if number):
                notes.append(f"Filled gaps with {filling}: {listed}.")
        for feature in (feature for feature in self.features if isinstance(feature, Category)):
            unknown = rows[feature.column].filter(feature.codes(rows) >= len(feature.levels)).drop_nulls()
            if len(unknown):
                values = quoted(unknown.cast(pl.String).unique(maintain_order=True), 4)
                how = (
                    "one rare value"
                    if feature.width > len(feature.levels)
                    else "gaps, since the clusters never saw them"
                )
                notes.append(f"Took {values} in '{feature.column}' ({count(len(unknown), 'row')}) for {how}.")
        return notes

    def items(self, rows: pl.DataFrame) -> Items:
        vectors, start = np.empty((len(rows), self.width)), 0
        for feature in self.features:
            feature.encode(rows, vectors[:, start : start + feature.width])
            start += feature.width
        return Items(vectors)

    def describe(self, partition: Partition) -> tuple[list[str], list[Center]]:
        by_column = [feature.centers(partition) for feature in self.features]
        centers: list[Center] = [dict(zip(self.inputs, row, strict=True)) for row in zip(*by_column, strict=True)]
        if self.are_coordinates or all(map(is_unnamed, self.inputs)):
            return [f"Cluster {letters(key)}" for key in partition.keys], centers
        return trait_names(self.features, partition), centers

    def _numbers(self) -> dict[str, Amount]:
        return {f.column: f for f in self.features if isinstance(f, Amount) and f.kind == "number"}

    def _components(self) -> list[str]:
        wanted = min(self.width, _COMPONENTS) if self.width > 1 or not self._numbers() else 0
        return [free_name(f"pc{number + 1}", self.inputs) for number in range(wanted)]

    def layout(self) -> Layout:
        numbers = [Axis(key=name, label=name) for name in self._numbers()]
        components = [Axis(key=key, label=f"Principal component {n + 1}") for n, key in enumerate(self._components())]
        axes = numbers + components if len(numbers) == self.width <= 2 else components + numbers
        if len(axes) == 1:
            axes.append(Axis(key=free_name(_ROW_NUMBER, self.inputs), label="Row number"))
        return Layout(kind="plot", axes=axes, x=axes[0].key, y=axes[1].key)

    def picture(self, rows: pl.DataFrame, items: Items, x: str, y: str) -> Picture:
        numbers, components = self._numbers(), self._components()
        if x in components or y in components:
            mean, directions = principal_components(items.vectors, len(components))

        def along(axis: str) -> Floats:
            if axis in numbers:
                return numbers[axis].filled(rows)
            if axis in components:
                direction = directions[components.index(axis)]
                return np.asarray(items.vectors @ direction - mean @ direction)
            return np.arange(1.0, len(rows) + 1)

        across, up = along(x), along(y)
        plain = [name for name, number in numbers.items() if number.log_unit is None]
        if self.width != 2 or sorted(plain) != sorted([x, y]):
            return Picture(across, up)
        order = [plain.index(x), plain.index(y)]
        return Picture(across, up, cells=partial(_cells, items.vectors, order, numbers[x], numbers[y]))


def _cells(vectors: Floats, order: list[int], x: Amount, y: Amount, centroids: Floats) -> list[Floats]:
    """Borders are found among the scaled columns, where the clusters were, and then put in the user's units."""
    middle = centroids.mean(axis=0)
    sites = (centroids - middle)[:, order]
    rings = voronoi_cells(sites, -(sites**2).sum(axis=1) / 2, padded_box(vectors)[:, order] - middle[order])
    return [(ring + middle[order]) / [x.factor, y.factor] + [x.origin, y.origin] for ring in rings]
