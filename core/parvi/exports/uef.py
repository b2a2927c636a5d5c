"""The codebook and partition files of the University of Eastern Finland's clustering programs."""

from pathlib import Path

import numpy as np
import polars as pl

from parvi.answers.assignment import Assignment
from parvi.errors import ParviError

_RULE = "-" * 37


def write_partition(rows: Assignment, path: Path) -> None:
    """Clusters count from 1, and a row with none gets 0."""
    labels = rows.labels[rows.selection.offsets(rows.subject.table)]
    with path.open("wb") as file:
        file.write(f"VQ PARTITIONING 2.0\n{rows.result.count}\n{len(labels)}\n{_RULE}\n".encode())
        file.flush()
        pl.DataFrame({"cluster": np.maximum(labels + 1, 0)}).write_csv(file, include_header=False)


def write_codebook(rows: Assignment, path: Path) -> None:
    """The binary form holds only whole numbers from 0 up. Centres that it would spoil are written as plain text."""
    result, data = rows.result, rows.subject.rows.select(rows.subject.fit.inputs)
    if result.plan.space.solves:
        raise ParviError(f"format: the space '{result.plan.space.kind}' makes no codebook. Export `centroids`.")
    centres = result.centroids
    if centres.shape[1:] != (data.width,) or np.isnan(centres).any():
        raise ParviError(
            "format: a codebook holds only numbers, and these centres have other values. Export `centroids`."
        )
    is_whole = all(dtype.is_integer() for dtype in data.dtypes)
    low, high = (int(data.min_horizontal().min()), int(data.max_horizontal().max())) if is_whole else (0, 0)  # type: ignore[arg-type]
    if not (low >= 0 and high - low >= 100 and high < 2**31):
        path.write_text("".join(" ".join(map(repr, centre)) + "\n" for centre in centres.tolist()))
        return
    width, sizes = (high.bit_length() + 7) // 8, [cluster.size for cluster in result.clusters]
    header = ["VQ CODEBOOK 2.0", data.width, 1, result.count, sum(sizes), width, low, high, 0, "Parvi", _RULE]
    vectors = (
        b"\0" + b"".join(round(value).to_bytes(width) for value in centre) + size.to_bytes(4)
        for centre, size in zip(centres.tolist(), sizes, strict=True)
    )
    path.write_bytes("".join(f"{line}\n" for line in header).encode() + b"".join(vectors))
