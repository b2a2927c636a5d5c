"""Rows with their clusters: the ones that were clustered, or new ones."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
import polars as pl

from parvi.arrays import Floats, Labels
from parvi.selection import Selection
from parvi.subject import LEFT_OUT, NOISE, Subject, nullable
from parvi.table_result import TableResult, check_is_of_table
from parvi.words import count


@dataclass(frozen=True, eq=False)
class Assignment:
    result: TableResult
    subject: Subject
    item_labels: Labels
    selection: Selection = field(default_factory=Selection)
    """The rows to export."""

    @classmethod
    def of(cls, result: TableResult, selection: Selection | None = None) -> Self:
        """The rows that were clustered."""
        check_is_of_table(result, "result")
        return cls(result, result.subject, result.item_labels, selection or Selection())

    @cached_property
    def labels(self) -> Labels:
        """For each row: -1 for an outlier, and -2 if it has too little to go by."""
        return self.subject.spread(self.item_labels)

    @property
    def names(self) -> pl.Series:
        return pl.Series([self.subject.fit.noise_name, *(cluster.name for cluster in self.result.clusters)]).gather(
            nullable(self.labels) + 1
        )

    @property
    def distances(self) -> Floats:
        """From each row to its cluster's centre, or NaN."""
        distances = np.full(len(self.labels), np.nan)
        distances[self.subject.taken] = self.result.distances(self.subject.items, self.item_labels)
        return distances

    @property
    def notes(self) -> list[str]:
        """What was assumed of the rows."""
        notes = [*self.subject.table.report.notes, *self.subject.fit.notes_on(self.subject.rows)]
        if outliers := int((self.labels == NOISE).sum()):
            rows = count(outliers, "row")
            notes.append(f"Set {rows} aside as outliers." if self.subject.screen else f"Found no cluster for {rows}.")
        if left_out := int((self.labels == LEFT_OUT).sum()):
            notes.append(f"Gave no cluster to {count(left_out, 'row')} with no usable values.")
        return notes


def assign(result: TableResult, *sources: Any) -> Assignment:
    """Give clusters to new rows, prepared as the clustered ones were. Sources are as for `parvi.read`, or a table."""
    subject = result.new_subject(*sources)
    return Assignment(result, subject, result.assigned(subject))
