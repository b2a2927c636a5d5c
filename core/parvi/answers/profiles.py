"""What sets each cluster apart, in the user's own units."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from parvi.schema import ColumnType, Record
from parvi.spaces.base import Partition
from parvi.spaces.columns.features import Amount, Category, fit_amount, fit_category, is_constant
from parvi.spaces.columns.fit import ColumnsFit
from parvi.table_result import TableResult, check_is_of_table

_TYPICAL = 3
_MOST_OTHERS = 30


class ProfileColumn(Record):
    name: str
    type: ColumnType
    used: bool
    """Whether the clusters were made by it."""
    separation: float
    """The share of its variation that lies between the clusters, from 0 to 1."""
    average: float | str | None
    """Of all the rows: the mean, or the most common value."""


class Trait(Record):
    value: float | str | None
    """The cluster's mean, or its most common value."""
    score: float
    """How far that is from all the rows', in standard deviations."""
    share: float | None = None
    """For a category, how much of the cluster has the value."""
    usual_share: float | None = None
    """And how much of all the rows."""


class ClusterProfile(Record):
    id: int
    key: int
    spread: float | None
    """The root mean square of its rows' distances from its centre."""
    traits: list[Trait]
    """In the order of the columns."""
    typical: list[dict[str, Any]]
    """The rows nearest to its centre."""


class Profile(Record):
    m: int
    distance_unit: str | None
    """`m` for places. Null for the scaled columns."""
    columns: list[ProfileColumn]
    """Those that separate the clusters most come first."""
    clusters: list[ClusterProfile]


def _features(result: TableResult) -> tuple[list[Amount | Category], Partition]:
    """The columns that the clusters were made by, and the table's other features."""
    subject, weights = result.subject, result.items.weights
    features = list(subject.fit.features) if isinstance(subject.fit, ColumnsFit) else []
    others = [c for c in subject.table.columns if c.role == "feature" and c.name not in subject.rows.columns]
    others = others[:_MOST_OTHERS]
    if not others:
        return features, result.partition
    more = subject.table.frame.select(column.name for column in others).collect().filter(subject.taken)
    for column in (column for column in others if not is_constant(more[column.name])):
        cells = more[column.name]
        is_amount = column.type in ("number", "time")
        features.append(fit_amount(cells, weights, "standard", None) if is_amount else fit_category(cells, weights))
    return features, replace(result.partition, rows=subject.rows.hstack(more))


def _traits(feature: Amount | Category, partition: Partition) -> tuple[list[Trait], float]:
    contrast = feature.contrast(partition)
    shares = [(None, None)] * len(partition.keys) if contrast.shares is None else contrast.shares.tolist()
    traits = [
        Trait(value=value, score=score, share=share, usual_share=usual)
        for value, score, (share, usual) in zip(
            feature.centers(partition), contrast.scores.tolist(), shares, strict=True
        )
    ]
    return traits, contrast.separation


def profile(result: TableResult) -> Profile:
    """Each cluster against the average, its spread and its most typical rows."""
    check_is_of_table(result, "result")
    features, partition = _features(result)
    everyone = replace(partition, labels=np.zeros_like(partition.labels), keys=[0])
    types = {column.name: column.type for column in result.subject.table.columns}
    ranked = sorted(((feature, *_traits(feature, partition)) for feature in features), key=lambda each: -each[2])
    columns = [
        ProfileColumn(
            name=feature.column,
            type=types[feature.column],
            used=feature.column in result.subject.fit.inputs,
            separation=separation,
            average=feature.centers(everyone)[0],
        )
        for feature, _, separation in ranked
    ]
    distances = result.distances(result.items, result.item_labels)
    nearest = (
        pl.DataFrame({"cluster": partition.labels, "row": result.subject.offsets, "distance": distances})
        .group_by("cluster")
        .agg(pl.col("row").bottom_k_by(["distance", "row"], _TYPICAL))
    )
    typical = dict(nearest.iter_rows())
    offsets = [row for cluster in range(result.count) for row in typical.get(cluster, [])]
    records = dict(zip(offsets, result.subject.table.records(offsets)[0], strict=True))
    spreads = np.sqrt(partition.means(distances**2)).tolist()
    clusters = [
        ClusterProfile(
            id=at,
            key=key,
            spread=spreads[at],
            traits=[traits[at] for _, traits, _ in ranked],
            typical=[records[row] for row in typical.get(at, [])],
        )
        for at, key in enumerate(partition.keys)
    ]
    return Profile(m=result.m, distance_unit=result.subject.fit.distance_unit, columns=columns, clusters=clusters)
