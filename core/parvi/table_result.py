"""The result for a table: clusters with keys, names and centres in the user's terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import polars as pl

from parvi.arrays import Floats, Indices, Labels
from parvi.edits import Edit, Rename, given_names
from parvi.errors import ParviError
from parvi.parameters import validated
from parvi.request import Plan
from parvi.result import Result
from parvi.spaces.base import Partition
from parvi.subject import Subject, spread
from parvi.summary import Cluster, Summary
from parvi.table import Table
from parvi.words import count, quoted


@dataclass(frozen=True, repr=False, eq=False)
class TableResult(Result):
    plan: Plan
    subject: Subject
    keys: Mapping[int, Sequence[int]]
    """At each M, by cluster id."""
    edits: Sequence[Edit] = ()

    @cached_property
    def labels(self) -> Labels:
        """For each row of the table, its cluster: -1 for noise, and -2 for a row that was left out."""
        return spread(self.item_labels, self.subject.taken)

    @cached_property
    def partition(self) -> Partition:
        return Partition(self.subject.rows, self.items, self.item_labels, self.solution.centroids, self.keys[self.m])

    @cached_property
    def _unedited(self) -> list[Cluster]:
        names, centers = self.subject.fit.describe(self.partition)
        sizes = np.bincount(self.item_labels + 1, minlength=self.m + 1)[1:].tolist()
        return [
            Cluster(id=at, key=key, name=names[at], size=sizes[at], center=centers[at])
            for at, key in enumerate(self.keys[self.m])
        ]

    @property
    def clusters(self) -> list[Cluster]:
        names = given_names(self.edits)
        return [c.model_copy(update={"name": names[c.key]}) if c.key in names else c for c in self._unedited]

    @property
    def centroids(self) -> Floats:
        """The numbers in each cluster's `center`: latitude and longitude, or the numeric columns' means."""
        centers = pl.DataFrame([cluster.center for cluster in self._unedited], infer_schema_length=None)
        return centers.select(pl.selectors.numeric()).to_numpy()

    @property
    def notes(self) -> list[str]:
        notes = [*self.sweep.findings.notes, *self.subject.fit.notes]
        if weight := self.subject.fit.weight:
            notes.append(f"Rows were weighted by '{weight}'; any with no weight were left out.")
        return notes

    def edited(self, edits: Sequence[Edit]) -> Self:
        """The same result under another log of edits."""
        known = {key for keys in self.keys.values() for key in keys} if edits else set()
        for edit in edits:
            if edit.key not in known:
                raise ParviError(f"key: no cluster has the key {edit.key}. Take one from the result's clusters.")
        if not edits and not self.edits:
            return self
        edited = replace(self, edits=tuple(edits))
        # Renaming moves no row, so both can share the work.
        vars(edited).update(item_labels=self.item_labels, _unedited=self._unedited)
        return edited

    def rename(self, key: int, name: str) -> Self:
        """The same result, with a name of your own for the cluster that has `key`."""
        return self.edited([*self.edits, validated(Rename, {"key": key, "name": name}, "")])

    def members(self, cluster: int) -> Indices:
        """The places in the table of a cluster's rows."""
        if not -1 <= cluster < self.m:
            raise ParviError(
                f"cluster: there is no cluster {cluster} among {count(self.m, 'cluster')}, counted from 0."
            )
        return np.flatnonzero(self.labels == cluster)

    def predict(self, points: Table | Any) -> Labels:
        """The cluster of each new row, prepared as the clustered ones were; -2 if it cannot have one."""
        from parvi.readers import read

        fit = self.subject.fit
        table = points if isinstance(points, Table) else read(points, like=self.subject.table.columns)
        if absent := [name for name in fit.inputs if name not in table.frame.collect_schema()]:
            raise ParviError(f"The new rows lack {quoted(absent)}, by which the clusters were made. Add or rename it.")
        rows = table.frame.select(fit.inputs).collect()
        taken = rows.select(fit.usable()).to_series().to_numpy()
        return spread(self.solution.assign(fit.items(rows.filter(taken)).vectors, self.run), taken)

    def summary(self) -> Summary:
        """The result as REST gives it."""
        return Summary(
            m=self.m,
            recommended_m=self.recommended_m,
            verdict=self.verdict,
            headline=self.sweep.findings.headline,
            alternatives=self.alternatives,
            sse=self.sse,
            curve=self.curve,
            clusters=self.clusters,
            clustered=len(self.items),
            left_out=len(self.subject.taken) - len(self.items),
            notes=self.notes,
            layout=self.subject.fit.layout(),
        )
