"""The result for a table: clusters with keys, names and centres in the user's terms."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import polars as pl

from parvi.arrays import Floats, Indices, Labels
from parvi.edits import EDITS, Edit, Rename, Split, given_names, regrouped
from parvi.errors import ParviError
from parvi.items import Items
from parvi.request import Plan
from parvi.result import Result
from parvi.spaces.base import Partition
from parvi.subject import LEFT_OUT, NOISE, Subject
from parvi.summary import Cluster, Summary
from parvi.table import ROW_ID, Table, is_unnamed
from parvi.views.colors import color_of
from parvi.words import count, quoted


@dataclass(frozen=True)
class Heritage:
    """What a result took over from the one that it started from."""

    m: int
    """Where the two were matched."""
    names: dict[int, str]
    """The earlier clusters', by key."""
    keeps_names: bool
    matched_by: str | None
    earlier_keys: Labels
    """For each row, the key of the cluster that it was in, -1 or -2."""


@dataclass(frozen=True, repr=False, eq=False)
class TableResult(Result):
    subject: Subject
    keys: Mapping[int, Sequence[int]]
    """At each M, by cluster id."""
    heritage: Heritage | None = None
    edits: Sequence[Edit] = ()

    @property
    def plan(self) -> Plan:
        return self.subject.plan

    @property
    def _regroups(self) -> bool:
        return not all(isinstance(edit, Rename) for edit in self.edits)

    @property
    def _first_free_key(self) -> int:
        return max(max(keys) for keys in self.keys.values()) + 1

    def _item_of(self, row_id: int) -> int:
        ids = self.subject.table.frame.select(ROW_ID).collect().to_series().filter(self.subject.taken)
        item = ids.index_of(row_id) if row_id < 2**32 else None
        if item is None:
            raise ParviError(f"row_id: no clustered row has the id {row_id}. Take one from a cluster's rows.")
        return item

    @cached_property
    def partition(self) -> Partition:
        """At this M, after the user's merges and splits."""
        labels, keys = self.solution.labels(self.items, self.run), self.keys[self.m]
        if self._regroups:
            order = self.items.vectors[:, 0]
            by_item = regrouped(
                np.array(keys)[labels], self.edits, order, self._item_of, itertools.count(self._first_free_key)
            )
            keys = list(dict.fromkeys(by_item[np.argsort(order)].tolist()))
            labels = (
                pl.Series(by_item).replace_strict(keys, range(len(keys)), return_dtype=pl.Int32).to_numpy(writable=True)
            )
        return Partition(self.subject.rows, self.items, labels, self.solution.centroids, keys, self.sweep.artifacts)

    @cached_property
    def item_labels(self) -> Labels:
        return self.partition.labels

    @property
    def count(self) -> int:
        """The number of clusters, which is M unless some were merged or split."""
        return len(self.partition.keys)

    @cached_property
    def labels(self) -> Labels:
        """For each row of the table, its cluster: -1 for noise, and -2 for a row that was left out."""
        return self.subject.spread(self.item_labels)

    @cached_property
    def _unnamed(self) -> list[Cluster]:
        (names, centers), keys = self.subject.fit.describe(self.partition), self.partition.keys
        if self.heritage and self.heritage.keeps_names and self.heritage.m == self.m:
            names = [self.heritage.names.get(key, name) for key, name in zip(keys, names, strict=True)]
        sizes = np.bincount(self.item_labels + 1, minlength=self.count + 1)[1:].tolist()
        return [
            Cluster(id=at, key=key, name=names[at], color=color_of(key), size=sizes[at], center=centers[at])
            for at, key in enumerate(keys)
        ]

    @property
    def clusters(self) -> list[Cluster]:
        names = given_names(self.edits)
        return [c.model_copy(update={"name": names[c.key]}) if c.key in names else c for c in self._unnamed]

    @property
    def centroids(self) -> Floats:
        """The numbers in each cluster's `center`: latitude and longitude, or the numeric columns' means."""
        centers = pl.DataFrame([cluster.center for cluster in self._unnamed], infer_schema_length=None)
        return centers.select(pl.selectors.numeric()).to_numpy()

    @property
    def notes(self) -> list[str]:
        notes = [*self.sweep.findings.notes, *self.subject.fit.notes]
        if weight := self.subject.fit.weight:
            notes.append(f"Rows were weighted by '{weight}'; any with no weight were left out.")
        if self.subject.screen:
            aside, score = (self.labels == NOISE).sum(), self.subject.screen.threshold
            notes.append(f"Set {count(aside, 'row')} aside as outliers: those that score above {score:.3g}.")
        return notes

    def edited(self, edits: Sequence[Edit]) -> Self:
        """The same result under another log of edits."""
        if not edits and not self.edits:
            return self
        edited = replace(self, edits=tuple(edits))
        if edited._regroups and not self.subject.fit.is_ordered:
            raise ParviError(
                f"kind: clusters of the space '{self.plan.space.kind}' cannot be merged or split. Change M."
            )
        splits = [self._item_of(edit.row_id) for edit in edits if isinstance(edit, Split)]
        known = {key for keys in self.keys.values() for key in keys}
        known |= {self._first_free_key + number for number in range(len(splits))}
        for edit in edits:
            if unknown := set(edit.model_dump(include={"key", "into"}).values()) - known:
                raise ParviError(f"key: no cluster has the key {unknown.pop()}. Take one from the result's clusters.")
        if not (self._regroups or edited._regroups):
            # Renaming moves no row, so both can share the work.
            vars(edited).update(partition=self.partition, _unnamed=self._unnamed, _tables=self._tables)
        return edited

    def edit(self, kind: str, **fields: Any) -> Self:
        """The same result with one more edit: `rename` (key, name), `merge` (key, into) or `split` (row_id)."""
        return self.edited([*self.edits, EDITS.parse({"kind": kind, **fields})])

    @cached_property
    def _tables(self) -> dict[str, pl.DataFrame]:
        return {}

    def table(self, name: str) -> pl.DataFrame:
        """One of the space's own tables, such as the visits behind places, with the clusters' names."""
        if name not in self.subject.fit.tables:
            raise ParviError(
                f"There is no table {name!r:.40}. This result has: {', '.join(self.subject.fit.tables) or 'none'}."
            )
        if name not in self._tables:
            self._tables[name] = self.subject.fit.table(name, self.partition)
        table = self._tables[name]
        if "cluster" not in table:
            return table
        names = {cluster.id: cluster.name for cluster in self.clusters}
        return table.with_columns(
            cluster_name=pl.col("cluster").replace_strict(names, default=None, return_dtype=pl.String)
        )

    def rename(self, key: int, name: str) -> Self:
        """The same result, with a name of your own for the cluster that has `key`."""
        return self.edit("rename", key=key, name=name)

    def members(self, cluster: int) -> Indices:
        """The places in the table of a cluster's rows."""
        if not -1 <= cluster < self.count:
            raise ParviError(
                f"cluster: there is no cluster {cluster} among {count(self.count, 'cluster')}, counted from 0."
            )
        return np.flatnonzero(self.labels == cluster)

    def distances(self, items: Items, labels: Labels) -> Floats:
        """From each item to its cluster's centre. Between places, in metres along the ground."""
        from parvi.kernels.assign import squared_errors

        centroids = self.partition.vector_means() if self.solution.centroids is None else self.solution.centroids
        straight = np.where(
            labels < 0, np.nan, np.sqrt(squared_errors(items.vectors, centroids, np.maximum(labels, 0)))
        )
        return (
            straight
            if items.radius is None
            else 2 * items.radius * np.arcsin(np.minimum(straight / (2 * items.radius), 1))
        )

    def new_subject(self, *sources: Any) -> Subject:
        """New rows, prepared as the clustered ones were. Sources are as for `parvi.read`, or one table."""
        from parvi.reading import read

        columns = self.subject.table.columns
        inputs = {*self.subject.fit.inputs, *(self.subject.screen.fit.inputs if self.subject.screen else [])}
        if not sources:
            raise ParviError("Give the new rows: a file, a table or data in memory.")
        options: dict[str, Any] = {"header": False} if all(is_unnamed(column.name) for column in columns) else {}
        if isinstance(table := sources[0], Table):
            sources = (table.to_polars(),)
        elif isinstance(table, list) and all(
            isinstance(row, dict) and row.keys() <= {c.name for c in columns} for row in table
        ):
            # JSON often leaves out a field that has no value.
            sources = (
                [dict.fromkeys(column.name for column in columns if column.name in inputs) | row for row in table],
            )
        if not (isinstance(table, Table) and inputs <= set(table.frame.collect_schema())):
            table = read(*sources, like=columns, **options)
        fit = self.subject.fit.for_new_rows(table.columns)
        inputs -= {*self.subject.fit.inputs} - {*fit.inputs}
        found = {column.name: column.type for column in table.columns}
        if absent := [column.name for column in columns if column.name in inputs and column.name not in found]:
            raise ParviError(f"The new rows lack {quoted(absent)}, by which the clusters were made. Add or rename it.")
        # A few rows say too little about their types, as when a category's values look like numbers.
        if types := {c.name: c.type for c in columns if c.name in inputs and found[c.name] != c.type}:
            table = read(*sources, like=columns, types=types, **options)
        return replace(self.subject, table=table, fit=fit, is_new=True)

    def predict(self, points: Table | Any) -> Labels:
        """The cluster of each new row: -1 for an outlier, and -2 if it has too little to go by."""
        subject = self.new_subject(points)
        return subject.spread(self.assigned(subject))

    def assigned(self, subject: Subject) -> Labels:
        """The cluster of each item of new rows."""
        if (labels := subject.fit.assign(subject.rows, subject.items, self.partition, self.run)) is not None:
            return labels
        if not self._regroups:
            return self.solution.assign(subject.items.vectors, self.run)
        order = np.argsort(self.items.vectors[:, 0])
        before = np.searchsorted(self.items.vectors[order, 0], subject.items.vectors[:, 0], side="right") - 1
        return self.item_labels[order[np.maximum(before, 0)]]

    def summary(self) -> Summary:
        """The result as REST gives it."""
        return Summary(
            m=self.m,
            recommended_m=self.recommended_m,
            verdict=self.verdict,
            headline=f"{count(self.count, 'event')}, after your edits"
            if self._regroups
            else self.sweep.findings.headline,
            alternatives=self.alternatives,
            sse=self.sse,
            curve=self.curve,
            clusters=self.clusters,
            clustered=(self.labels >= 0).sum(),
            noise=(self.labels == NOISE).sum(),
            left_out=(self.labels == LEFT_OUT).sum(),
            notes=self.notes,
            edits=len(self.edits),
            tables=list(self.subject.fit.tables),
            layout=self.subject.fit.layout(),
        )


def check_is_of_table(result: object, field: str) -> None:
    if not isinstance(result, TableResult):
        raise ParviError(f"{field}: this needs the result for a table. Pass the points through parvi.read first.")
