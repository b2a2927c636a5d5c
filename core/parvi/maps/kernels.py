"""The loops behind the map. Points lie in Z-order, so that those of any square cell are one run."""

import numpy as np
from numpy.typing import NDArray

from parvi.arrays import Floats, Indices, Labels, Mask
from parvi.kernels.jit import kernel
from parvi.kernels.search import first_from
from parvi.maps.mercator import BITS, WORLD

Coordinates = NDArray[np.int32]
Flags = NDArray[np.int8]
"""A mask seen as 0 and 1. Numba would branch on booleans, and a filter makes those branches unpredictable."""

COLUMN, ROW, START, END, COUNT, SUM_X, SUM_Y, LEFT, RIGHT, TOP, BOTTOM = FIELDS = range(11)
"""The fields of a run."""
NO_TIME = np.iinfo(np.int64).min
UNKNOWN = -1
_LOSER, _WINNER = 0, 1


@kernel
def z_order(x: Coordinates, y: Coordinates, keys: Indices) -> None:
    """Morton's interleaving of the bits of x and y."""
    for point in range(len(keys)):
        keys[point] = _spaced(int(x[point])) | _spaced(int(y[point])) << 1


@kernel(inner=True)
def _spaced(bits: int) -> int:
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFF
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FF
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0F
    bits = (bits | bits << 2) & 0x3333333333333333
    return (bits | bits << 1) & 0x5555555555555555


@kernel(inner=True)
def _meets(x: int, y: int, shift: int, region: Indices) -> bool:
    """Whether the square of side 2**shift around (x, y) meets a region of left, top, width and height."""
    left, top, side = x >> shift << shift, y >> shift << shift, 1 << shift
    across = (left - region[0]) % WORLD < region[2] or (region[0] - left) % WORLD < side
    return bool(across and top < region[1] + region[3] and top + side > region[1])


@kernel
def find_runs(
    keys: Indices, x: Coordinates, y: Coordinates, shown: Mask, region: Indices, shift: int, runs: Indices
) -> int:
    """Sum up the shown points of each cell of side 2**shift in a region. Gives how many, or -1 if too many."""
    found = start = 0
    while start < len(keys):
        is_inside = _meets(x[start], y[start], shift, region)
        skipped = shift
        while not is_inside and skipped < BITS and not _meets(x[start], y[start], skipped + 1, region):
            skipped += 1
        end = first_from(keys, start, (keys[start] >> 2 * skipped) + 1 << 2 * skipped)
        while is_inside and start < end and not shown[start]:
            start += 1
        if is_inside and start < end:
            if found == len(runs):
                return -1
            run = runs[found]
            run[COLUMN], run[ROW], run[START], run[END] = x[start] >> shift, y[start] >> shift, start, end
            _sum_up(x[start:end], y[start:end], shown[start:end].view(np.int8), run)
            found += 1
        start = end
    return found


@kernel(inner=True)
def _sum_up(x: Coordinates, y: Coordinates, shown: Flags, run: Indices) -> None:
    """With masks in place of branches, so that it vectorises."""
    count = sum_x = sum_y = right = bottom = 0
    left = top = WORLD
    for point in range(len(x)):
        keep = -int(shown[point])
        count -= keep
        sum_x += x[point] & keep
        sum_y += y[point] & keep
        right = max(right, x[point] & keep)
        bottom = max(bottom, y[point] & keep)
        left = min(left, x[point] | WORLD & ~keep)
        top = min(top, y[point] | WORLD & ~keep)
    run[COUNT], run[SUM_X], run[SUM_Y] = count, sum_x, sum_y
    run[LEFT], run[RIGHT], run[TOP], run[BOTTOM] = left, right, top, bottom


@kernel
def find_rivals(cells: Indices, x: Floats, y: Floats, side: int, reach: int, gap: float, rivals: Labels) -> None:
    """For each cell, given as row * side + column in rising order, those whose middle is nearer than `gap`.

    Each row of `rivals` ends at a -1, and starts with the nearest.
    """
    squares, cursors = np.empty(rivals.shape[1]), np.zeros(2 * reach + 1, np.int64)
    for cell in range(len(cells)):
        row, column = divmod(cells[cell], side)
        found = 0
        for other_row in range(max(row - reach, 0), min(row + reach + 1, side)):
            for turn in (-side, 0, side):
                first, last = max(column + turn - reach, 0), min(column + turn + reach, side - 1)
                if first > last:
                    continue
                # The cells come in order, so a search can go on from where the last cell's ended.
                cursor = other_row - row + reach
                other = first_from(cells, cursors[cursor] if turn == 0 else 0, other_row * side + first)
                if turn == 0:
                    cursors[cursor] = other
                while other < len(cells) and cells[other] <= other_row * side + last:
                    across = abs(x[other] - x[cell])
                    square = min(across, WORLD - across) ** 2 + (y[other] - y[cell]) ** 2
                    if other != cell and square < gap * gap:
                        place = found
                        while place > 0 and squares[place - 1] > square:
                            squares[place], rivals[cell, place] = squares[place - 1], rivals[cell, place - 1]
                            place -= 1
                        squares[place], rivals[cell, place] = square, other
                        found += 1
                    other += 1
        rivals[cell, found] = -1


@kernel
def elect(order: Indices, rivals: Labels, on_edge: Mask, owners: Indices) -> None:
    """In `order`, a cell wins a marker unless a rival has. Each loser then joins its nearest winner.

    A cell on the edge of the region may have rivals beyond it. Its fate, and each that hangs on it, is UNKNOWN.
    """
    fates = np.full(len(order), _LOSER)
    for cell in order:
        fate = UNKNOWN if on_edge[cell] else _WINNER
        for rival in rivals[cell]:
            if rival < 0:
                break
            if fates[rival] == _WINNER:
                fate = _LOSER
                break
            if fates[rival] == UNKNOWN:
                fate = UNKNOWN
        fates[cell] = fate
    for cell in range(len(order)):
        owners[cell] = cell if fates[cell] == _WINNER else UNKNOWN
        if fates[cell] == _LOSER and not on_edge[cell]:
            for rival in rivals[cell]:
                if fates[rival] != _LOSER:
                    owners[cell] = rival if fates[rival] == _WINNER else UNKNOWN
                    break


@kernel
def count_distinct(
    runs: Indices, markers: Indices, recent: Indices, shown: Flags, codes: Labels, size: int, counts: Indices
) -> None:
    """The number of different codes in each marker, whose runs come together. Codes are below `size`; 0 is a gap."""
    base, last_met = len(shown) - len(recent), np.zeros(size, np.int32)
    for run in range(len(runs)):
        start, end, own = runs[run, START], runs[run, END], markers[run] + 1
        if start < base:
            counts[own - 1] += _meet(codes[start:end], shown[start:end], last_met, own)
        else:
            for slot in recent[start - base : end - base]:
                counts[own - 1] += _meet(codes[slot : slot + 1], shown[slot : slot + 1], last_met, own)


@kernel(inner=True)
def _meet(codes: Labels, shown: Flags, last_met: Labels, marker: int) -> int:
    """How many of the codes are new to this marker."""
    new, last_met[0] = 0, marker
    for point in range(len(codes)):
        code = np.uint32(codes[point] & -shown[point])
        new += last_met[code] != marker
        last_met[code] = marker
    return new


@kernel
def count_labels(runs: Indices, markers: Indices, labels: Labels, shown: Mask, counts: Labels) -> None:
    """(markers, M + 1): how many points of each marker have each label, from -1 on. For points that never changed."""
    for run in range(len(runs)):
        own = counts[markers[run]]
        for slot in range(runs[run, START], runs[run, END]):
            if shown[slot]:
                own[labels[slot] + 1] += 1


@kernel
def keep_latest(codes: Labels, times: Indices, sequence: Indices, size: int, kept: Flags) -> None:
    """Of each code's kept points keep only the last: by time, and then by `sequence`. Code 0 is a gap."""
    newest, winners = np.full(size, NO_TIME), np.full(size, -1, np.int32)
    for slot in range(len(kept)):
        code = np.uint32(codes[slot])
        keep = -int(kept[slot])
        newest[code] = max(newest[code], times[slot] & keep | NO_TIME & ~keep)
    for slot in range(len(kept)):
        code = np.uint32(codes[slot])
        if (times[slot] == newest[code]) & kept[slot] and (
            winners[code] < 0 or sequence[slot] > sequence[winners[code]]
        ):
            winners[code] = slot
    kept.fill(0)
    for each in range(1, size):
        if newest[each] != NO_TIME:
            kept[winners[each]] = 1


@kernel
def keep_levels(codes: NDArray[np.uint32], wanted: Flags, kept: Flags) -> None:
    """Of the kept points keep those whose code is wanted."""
    for slot in range(len(kept)):
        kept[slot] &= wanted[codes[slot]]


@kernel
def keep_period(times: Indices, start: int, end: int, kept: Flags) -> None:
    """Of the kept points keep those from `start` up to `end`."""
    for slot in range(len(kept)):
        kept[slot] &= (times[slot] >= start) & (times[slot] < end)
