"""One picture of a table's items, from which views are cut for any M and any box."""

from typing import Literal

import numpy as np

from parvi.arrays import Floats, Indices
from parvi.errors import ParviError
from parvi.geo.sphere import eastwards
from parvi.spaces.base import Partition
from parvi.subject import Subject
from parvi.summary import View
from parvi.table_result import TableResult
from parvi.views.thinning import thin, top_up
from parvi.words import quoted

Box = tuple[float, float, float, float]
Outline = Literal["hulls", "cells"]
MOST_POINTS = 20_000


class Scene:
    """Holds all that does not depend on M, so that the same points stay on show as M changes."""

    def __init__(self, subject: Subject, x: str | None = None, y: str | None = None) -> None:
        layout = subject.fit.layout()
        axes = [axis.key for axis in layout.axes]
        for field, axis in (("x", x), ("y", y)):
            if axis is not None and axis not in axes:
                raise ParviError(f"{field}: there is no axis {axis!r:.80}. Choose among {quoted(axes, 20)}.")
        self._picture = picture = subject.fit.picture(subject.rows, subject.items, x or layout.x, y or layout.y)
        self._offsets = subject.offsets
        self._bounds = (picture.x.min(), picture.y.min(), picture.x.max(), picture.y.max())
        self._everything = np.arange(len(picture.x))
        self._overview = thin(picture.x, picture.y, self._everything, MOST_POINTS)

    def view(self, result: TableResult, box: Box | None = None, outline: Outline = "hulls") -> View:
        picture, labels, centroids = self._picture, result.item_labels, result.solution.centroids
        inside = self._everything if box is None else self._inside(box)
        shown = self._overview if box is None else thin(picture.x, picture.y, inside, MOST_POINTS)
        shown = top_up(shown, inside, labels, result.count)
        centers = self.middles(result.partition)
        outlines = (
            picture.cells(centroids)
            if outline == "cells" and picture.cells and centroids is not None
            else self.hulls(result)
        )
        return View(
            bounds=self._bounds,
            total=len(inside),
            x=picture.x[shown].tolist(),
            y=picture.y[shown].tolist(),
            cluster=labels[shown].tolist(),
            row=self._offsets[shown].tolist(),
            centers=centers.tolist(),
            outlines=[ring.tolist() for ring in outlines],
            has_cells=picture.cells is not None and centroids is not None,
        )

    def middles(self, partition: Partition) -> Floats:
        """(M, 2): where each cluster's centre is drawn."""
        picture = self._picture
        if picture.locate is None:
            return np.column_stack([partition.means(picture.x), partition.means(picture.y)])
        return picture.locate(partition.vector_means() if partition.centroids is None else partition.centroids)

    def hulls(self, result: TableResult) -> list[Floats]:
        from parvi.views.hulls import hulls

        x, turn, labels = self._picture.x, self._picture.turn, result.item_labels
        if turn and self._bounds[2] - self._bounds[0] > turn / 2:
            # Each point goes in the turn nearest to its centre, so that no hull goes the long way round.
            x = x - turn * np.round((x - self.middles(result.partition)[labels, 0]) / turn)
        return hulls(x, self._picture.y, labels, result.count)

    def _inside(self, box: Box) -> Indices:
        (left, bottom, right, top), x, y = box, self._picture.x, self._picture.y
        if self._picture.turn:
            across = (x - left) % self._picture.turn <= eastwards(left, right)
        else:
            across = (x >= left) & (x <= right)
        return np.flatnonzero(across & (y >= bottom) & (y <= top))
