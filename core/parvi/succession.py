"""Carry a result's identity over to the next one: its keys, names and, on newer data, its clusters."""

from dataclasses import dataclass, replace
from itertools import count

import numpy as np
import polars as pl

from parvi.arrays import Indices, Labels
from parvi.edits import Edit, Rename, given_names
from parvi.errors import ParviError
from parvi.findings import Sweep
from parvi.keys import inherit
from parvi.methods.kmeans import KMeans
from parvi.run import Run
from parvi.solution import Centroids
from parvi.spaces.base import Partition
from parvi.subject import LEFT_OUT, NOISE, Subject
from parvi.table import ROW_ID, Table
from parvi.table_result import Heritage, TableResult

_REACH = 1.5
"""Times the distance of a cluster's furthest row."""
_WORTH_OF_CONTINUITY = 1.02
"""The earlier clusters, adjusted to the new rows, are kept unless their error is this much above a fresh start's."""


def matching_rows(new: Table, old: Table, same_dataset: bool) -> tuple[Indices, str | None]:
    """For each new row the place of the same row in `old`, or -1; and what they were matched by."""
    shared = [c.name for c in new.columns if c.role in ("id", "entity") and c.name in {o.name for o in old.columns}]
    for name in [ROW_ID] if same_dataset else shared:
        ours, theirs = (table.frame.select(name).collect().to_series() for table in (new, old))
        if ours.dtype != theirs.dtype:
            ours, theirs = ours.cast(pl.String), theirs.cast(pl.String)
        if all(ids.drop_nulls().is_unique().all() for ids in (ours, theirs)):
            places = theirs.to_frame("id").with_row_index("at")
            found = ours.to_frame("id").join(places, on="id", how="left", maintain_order="left")["at"]
            return found.cast(pl.Int64).fill_null(-1).to_numpy(), "row" if same_dataset else name
    return np.full(len(new), -1), None


@dataclass(frozen=True)
class Previous:
    """An earlier result, at the M to carry on from."""

    result: TableResult
    same_dataset: bool
    """Whether row ids mean the same rows in both."""


class Succession:
    def __init__(self, previous: Previous, subject: Subject) -> None:
        self._old, self._subject = previous.result, subject
        self.first_free_key = max(self._old.partition.keys) + 1
        places, self._matched_by = matching_rows(subject.table, self._old.subject.table, previous.same_dataset)
        self._earlier = np.where(places >= 0, self._old.labels[places], LEFT_OUT).astype(np.int32)
        # Roles can change what the same parameters mean, as when latitude and longitude are swapped.
        self._same_space = (subject.plan.space, subject.fit.inputs) == (
            self._old.plan.space,
            self._old.subject.fit.inputs,
        )
        self._expected = self._as_it_would_have()[subject.taken]

    def _as_it_would_have(self) -> Labels:
        """The earlier cluster of each row that lies within one. Ids come second, since they may be mere row numbers."""
        old = self._old
        try:
            rows = old.new_subject(self._subject.table)
            labels = old.assigned(rows)
        except ParviError as error:
            if (self._earlier == LEFT_OUT).all():
                raise ParviError(f"The previous job has nothing in common with these rows. {error}") from None
            return self._earlier
        # A new group, far from all, must not pass for the earlier cluster that happens to be nearest.
        reach = np.zeros(old.count + 1)
        np.fmax.at(reach, old.item_labels, old.distances(old.items, old.item_labels))
        return rows.spread(np.where(old.distances(rows.items, labels) <= _REACH * reach[labels], labels, NOISE))

    def resume(self, swept: Sweep, run: Run) -> Sweep:
        """Where many partitions are about as good, prefer the one that carries on from the earlier clusters."""
        if not all(isinstance(edit, Rename) for edit in self._old.edits):
            notes = [
                *swept.findings.notes,
                "Your names were carried over from the earlier run, but not your merges and splits.",
            ]
            return replace(swept, findings=swept.findings.model_copy(update={"notes": notes}))
        m, fresh = self._old.m, swept.solutions.get(self._old.m)
        was, now = self._old.subject.plan, self._subject.plan
        is_same_job = self._same_space and (was.method, was.seed) == (now.method, now.seed)
        if not (is_same_job and now.method.minimises_sse and isinstance(fresh, Centroids)):
            return swept
        items = self._subject.items
        earlier = Partition(self._subject.rows, items, np.maximum(self._expected, NOISE), None, range(m))
        start = earlier.vector_means()
        if np.isnan(start).any():
            return swept
        resumed = KMeans(centers=start.tolist()).solve(items, range(m, m + 1), run)[-1]
        if resumed.m != m or resumed.sse > _WORTH_OF_CONTINUITY * fresh.sse:
            return swept
        curve = [p.model_copy(update={"sse": resumed.sse}) if p.m == m else p for p in swept.findings.curve]
        return replace(
            swept,
            solutions={**swept.solutions, m: resumed},
            findings=swept.findings.model_copy(update={"curve": curve}),
        )

    def hand_over(self, swept: Sweep, run: Run) -> tuple[list[int], Heritage, list[Edit]]:
        """Keys for the earlier M or the recommended one, whichever matches more; what they inherit; and given names."""
        old_keys, candidates = self._old.partition.keys, []
        for m in dict.fromkeys([self._old.m, swept.findings.recommended_m]):
            if m in swept.solutions:
                labels = swept.solutions[m].labels(self._subject.items, run)
                candidates.append(inherit(old_keys, self._expected, labels, m, count(self.first_free_key), 0.5))
        keys = max(candidates, key=lambda keys: len(set(keys) & set(old_keys)))
        given = {key: name for key, name in given_names(self._old.edits).items() if key in old_keys and key in keys}
        earlier_keys = np.where(self._earlier >= 0, np.array(old_keys)[np.maximum(self._earlier, 0)], self._earlier)
        heritage = Heritage(
            m=len(keys),
            names={cluster.key: cluster.name for cluster in self._old.clusters},
            # A name made from other columns would no longer describe the cluster.
            keeps_names=self._same_space and not self._subject.plan.space.solves,
            matched_by=self._matched_by,
            earlier_keys=earlier_keys.astype(np.int32),
        )
        return keys, heritage, [Rename(key=key, name=name) for key, name in given.items()]
