"""Markers that never overlap and never jump.

The map is cut into cells of 32 pixels. The fullest cell gets a marker at the middle of its points, and so on down,
except that a cell too near to a marker joins the nearest one. That is defined on the whole world, so the box on view
changes nothing: it is worked out for the box and a margin, which is widened until nothing beyond it can matter.
"""

from dataclasses import dataclass

import numpy as np

from parvi.arrays import Floats, Indices, Mask
from parvi.errors import ParviError
from parvi.geo.sphere import eastwards
from parvi.maps import kernels
from parvi.maps.index import MapIndex
from parvi.maps.kernels import BOTTOM, COLUMN, COUNT, END, LEFT, RIGHT, ROW, START, SUM_X, SUM_Y, TOP, UNKNOWN
from parvi.maps.mercator import MAX_ZOOM, WORLD, to_x, to_y

CELL_PX = 32
RADIUS_PX = 56
MOST_CELLS = 200_000

Box = tuple[float, float, float, float]
"""Left, top, width and height, in the units of `mercator`."""


def box_of(west: float, south: float, east: float, north: float) -> Box:
    top, bottom = to_y(np.array([north, south])).tolist()
    west, width = (west + 180) % 360 - 180, min(eastwards(west, east), 360)
    # Points were rounded down to whole units, so the box is too.
    return float(to_x(np.array(west))) - 1, top - 1, width * WORLD / 360 + 1, bottom - top + 1


@dataclass(frozen=True)
class Markers:
    zoom: int
    radius_px: int
    ids: Indices
    x: Floats
    y: Floats
    counts: Indices
    bounds: Indices
    """(markers, 4): left, top, right and bottom of the members. Left and right may lie past the world's edge."""
    runs: Indices
    """The members, marker by marker, as `kernels.find_runs` gives them."""
    marker_of_run: Indices

    def opening_zooms(self) -> Indices:
        """The zoom by which each has split, since its members then lie too far apart for one; -1 if it never does."""
        extent = (self.bounds[:, 2:] - self.bounds[:, :2]).max(axis=1, initial=0)
        widest = 2 * (self.radius_px + CELL_PX)
        zooms = np.clip(np.floor(MAX_ZOOM + np.log2(widest / np.maximum(extent, 1))) + 1, self.zoom + 1, MAX_ZOOM)
        return np.where((extent == 0) | (self.zoom == MAX_ZOOM), -1, zooms).astype(np.int64)


def marker_id(zoom: int, cells: Indices) -> Indices:
    """A leading 1 tells the zoom. It stays below 2**53, so JavaScript keeps it whole."""
    return cells + (1 << 2 * (zoom + 4))


def cell_of(marker: int) -> tuple[int, Box]:
    """The zoom of a marker and the cell that it stands in."""
    zoom, is_odd = divmod(marker.bit_length() - 9, 2)
    if is_odd or not 0 <= zoom <= MAX_ZOOM:
        raise ParviError(f"cluster_id: {marker} is not a marker's. Take one from the map.")
    side, size = 16 << zoom, WORLD // (16 << zoom)
    row, column = divmod(marker - side * side, side)
    return zoom, (column * size, row * size, size - 1, size - 1)


class _Region:
    """The cells of a box and of a margin around it. Columns go round the world; rows end at its edges."""

    def __init__(self, box: Box, zoom: int, margin: int) -> None:
        self.side, self.shift = 16 << zoom, MAX_ZOOM + 5 - zoom
        left, top, right, bottom = (
            int(edge // (1 << self.shift)) for edge in (*box[:2], box[0] + box[2], box[1] + box[3])
        )
        self.left, self.top = (left - margin) % self.side, top - margin
        self.width, self.height = right - left + 1 + 2 * margin, bottom - top + 1 + 2 * margin

    def units(self) -> Indices:
        return np.array([edge << self.shift for edge in (self.left, self.top, min(self.width, self.side), self.height)])

    def depths(self, rows: Indices, columns: Indices) -> Indices:
        """How many cells lie between each of these and the region's edge. The world's own edges do not count."""
        depths = np.full(len(rows), self.side + self.height)
        if self.top > 0:
            depths = np.minimum(depths, rows - self.top)
        if self.top + self.height < self.side:
            depths = np.minimum(depths, self.top + self.height - 1 - rows)
        if self.width < self.side:
            across = (columns - self.left) % self.side
            depths = np.minimum(depths, np.minimum(across, self.width - 1 - across))
        return depths


def _runs(index: MapIndex, shown: Mask, region: _Region) -> Indices:
    base, recent = len(index.base_keys), index.recent_slots
    parts = [(index.base_keys, index.x[:base], index.y[:base], shown[:base])]
    if len(recent):
        parts.append((index.recent_keys, index.x[recent], index.y[recent], shown[recent]))
    found = []
    for number, (keys, x, y, own) in enumerate(parts):
        runs = np.empty((min(region.width * region.height, len(keys), MOST_CELLS), len(kernels.FIELDS)), np.int64)
        size = kernels.find_runs(keys, x, y, own, region.units(), region.shift, runs)
        if size < 0:
            raise ParviError(f"bbox: at this zoom it holds over {MOST_CELLS:,} markers. Ask for a smaller box or zoom.")
        runs[:size, START : END + 1] += number * base
        found.append(runs[:size])
    return np.concatenate(found)


def find_markers(index: MapIndex, shown: Mask, box: Box, zoom: int, radius_px: int = RADIUS_PX) -> Markers:
    """The markers whose members' bounds meet a box. No two lie nearer than `radius_px`."""
    reach = -(-radius_px // CELL_PX)
    margin = 4 * reach + 4
    while True:
        region = _Region(box, zoom, margin)
        runs = _runs(index, shown, region)
        cells, cell_of_run = np.unique(runs[:, ROW] * region.side + runs[:, COLUMN], return_inverse=True)
        counts = np.bincount(cell_of_run, runs[:, COUNT], len(cells))
        x, y = (np.bincount(cell_of_run, runs[:, total], len(cells)) / counts for total in (SUM_X, SUM_Y))
        depths = region.depths(*np.divmod(cells, region.side))
        rivals, owners = np.empty((len(cells), (2 * reach + 1) ** 2), np.int32), np.empty(len(cells), np.int64)
        kernels.find_rivals(cells, x, y, region.side, reach, float(radius_px << MAX_ZOOM - zoom), rivals)
        kernels.elect(_by_rank(cells, counts), rivals, depths < reach, owners)
        # A marker that meets the box has all its members within twice the reach of it.
        if not ((owners == UNKNOWN) & (depths >= margin - 2 * reach)).any():
            break
        margin *= 2

    owner_of_run = owners[cell_of_run]
    order = np.argsort(owner_of_run)[np.count_nonzero(owner_of_run == UNKNOWN) :]
    runs = runs[order]
    winners, starts, marker_of_run = np.unique(owner_of_run[order], return_index=True, return_inverse=True)
    bounds = _bounds(runs, starts, x[winners][marker_of_run])
    across = ((bounds[:, 0] - box[0]) % WORLD <= box[2]) | (
        (box[0] - bounds[:, 0]) % WORLD <= bounds[:, 2] - bounds[:, 0]
    )
    meets = across & (bounds[:, 1] <= box[1] + box[3]) & (bounds[:, 3] >= box[1])
    kept, winners = meets[marker_of_run], winners[meets]
    runs, marker_of_run = runs[kept], (np.cumsum(meets) - 1)[marker_of_run[kept]]
    totals = np.bincount(marker_of_run, runs[:, COUNT], len(winners)).astype(np.int64)
    return Markers(
        zoom,
        radius_px,
        marker_id(zoom, cells[winners]),
        x[winners],
        y[winners],
        totals,
        bounds[meets],
        runs,
        marker_of_run,
    )


def _by_rank(cells: Indices, counts: np.ndarray) -> Indices:
    """The fullest first. Ties go by lot and not by position, which would chain each cell's fate to the next one's."""
    lots = (cells.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(36)).astype(np.int64)
    return np.argsort(lots - (counts.astype(np.int64) << 28), kind="stable")


def _bounds(runs: Indices, starts: Indices, marker_x: Floats) -> Indices:
    turns = np.round((marker_x - runs[:, LEFT]) / WORLD).astype(np.int64) * WORLD
    edges = runs[:, LEFT] + turns, runs[:, TOP], runs[:, RIGHT] + turns, runs[:, BOTTOM]
    extremes = np.minimum, np.minimum, np.maximum, np.maximum
    return np.column_stack([extreme.reduceat(edge, starts) for extreme, edge in zip(extremes, edges, strict=True)])
