"""How well a result agrees with known classes, or with another result."""

import numpy as np
import polars as pl

from parvi.arrays import Labels
from parvi.errors import ParviError
from parvi.schema import Record
from parvi.spaces.base import Partition
from parvi.spaces.columns.features import folded
from parvi.succession import matching_rows
from parvi.table import find_column, with_role
from parvi.table_result import TableResult
from parvi.validity.external import adjusted_rand, normalized_mutual_information, pair_sets_index
from parvi.views.scene import Scene

_MOST_CLASSES = 1000


class Placed(Record):
    """A cluster or a class, and how the other side covers it."""

    key: int
    name: str
    size: int
    """Among the rows compared."""
    position: tuple[float, float] | None
    """In the first result's picture."""
    receives: int
    """How many of the other side's centres have this one for their nearest. With 0 the other side misses it, and
    with more than 1 the other side has a surplus here."""


class Agreement(Record):
    rows: int
    """How many have a cluster on both sides."""
    centroid_index: int
    """How many clusters are placed differently. 0 is the same arrangement."""
    adjusted_rand: float
    nmi: float
    pair_sets_index: float
    ours: list[Placed]
    theirs: list[Placed]
    counts: list[list[int]]
    """The cross table: a row for each of ours, and a column for each of theirs."""


def against_classes(result: TableResult, column: str | None = None, scene: Scene | None = None) -> Agreement:
    """Compare with a column of known classes, by default the one whose role is label."""
    table = result.subject.table
    name = column or with_role(table.columns, "label")
    if name is None:
        raise ParviError("column: none has the role label. Name the one that holds the known classes.")
    cells = table.frame.select(table.as_given(find_column(table.columns, name, "column"))).collect().to_series()
    plain = folded(cells) if cells.dtype == pl.String else cells
    spellings = pl.DataFrame({"plain": plain, "name": cells.cast(pl.String)}).filter(result.subject.taken).drop_nulls()
    classes, names = spellings.unique("plain", keep="first").sort("plain")
    if len(classes) > _MOST_CLASSES:
        raise ParviError(f"column: '{name}' has {len(classes):,} values, and classes can be at most {_MOST_CLASSES:,}.")
    codes = plain.replace_strict(classes, range(len(classes)), default=-1, return_dtype=pl.Int32).to_numpy()
    return _agreement(result, codes, list(enumerate(names)), scene)


def compare(
    result: TableResult, other: TableResult, scene: Scene | None = None, same_dataset: bool = False
) -> Agreement:
    """Compare two results on the same rows. Centres are compared in the first one's space.

    Unless the tables are equal, or revisions of the `same_dataset`, their rows are matched by an id column.
    """
    ours, theirs = result.subject.table, other.subject.table
    places, matched_by = matching_rows(ours, theirs, same_dataset or ours.has_rows_of(theirs))
    if matched_by is None:
        raise ParviError("The two results are on different rows, with no id column to match them by.")
    labels = np.where(places >= 0, other.labels[places], -1).astype(np.int32)
    return _agreement(result, labels, [(cluster.key, cluster.name) for cluster in other.clusters], scene)


def _agreement(
    result: TableResult, by_row: Labels, their_names: list[tuple[int, str]], scene: Scene | None
) -> Agreement:
    from parvi.kernels.assign import assign

    ours, theirs = result.item_labels, by_row[result.subject.taken]
    both = (ours >= 0) & (theirs >= 0)
    if not both.any():
        raise ParviError("No row has a cluster on both sides, so there is nothing to compare.")
    if result.count * len(their_names) > _MOST_CLASSES**2:
        raise ParviError(f"m: a cross table holds at most {_MOST_CLASSES**2:,} cells. Compare at a lower M.")
    names = [[(cluster.key, cluster.name) for cluster in result.clusters], their_names]
    sides = [
        Partition(result.subject.rows, result.items, np.where(both, labels, -1), None, range(len(named)))
        for labels, named in zip((ours, theirs), names, strict=True)
    ]
    centres = [side.vector_means() for side in sides]
    present = [~np.isnan(own[:, 0]) for own in centres]
    ours, theirs = ours[both], theirs[both]
    counts = np.bincount(ours * len(their_names) + theirs, minlength=result.count * len(their_names)).reshape(
        result.count, -1
    )
    scene = scene or Scene(result.subject)
    placed, orphans = [], []
    for own, other in ((0, 1), (1, 0)):
        nearest = assign(centres[other][present[other]], centres[own][present[own]], result.run)
        receives = np.bincount(np.flatnonzero(present[own])[nearest], minlength=len(names[own]))
        sizes, positions = counts.sum(axis=other), scene.middles(sides[own]).tolist()
        orphans.append(int((present[own] & (receives == 0)).sum()))
        placed.append(
            [
                Placed(
                    key=key,
                    name=name,
                    size=sizes[at],
                    position=positions[at] if present[own][at] else None,
                    receives=receives[at],
                )
                for at, (key, name) in enumerate(names[own])
            ]
        )
    return Agreement(
        rows=len(ours),
        centroid_index=max(orphans),
        adjusted_rand=adjusted_rand(ours, theirs),
        nmi=normalized_mutual_information(ours, theirs),
        pair_sets_index=pair_sets_index(ours, theirs),
        ours=placed[0],
        theirs=placed[1],
        counts=counts.tolist(),
    )
