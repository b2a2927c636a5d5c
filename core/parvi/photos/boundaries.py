"""Where one event ends and the next begins, in photos that are in order of time."""

import numpy as np

from parvi.arrays import Floats, Mask

_WINDOW = 10
_STANDS_OUT = 17
"""Platt, Czerwinski and Field's PhotoTOC (2003): a gap this many times its neighbours' geometric mean."""
_SHORTEST_S, _LONGEST_S = 3600, 8 * 3600
"""By time alone, a burst makes no shorter pause a boundary, and sparse photos no longer one an event."""
_ELSEWHERE_M = 2000
_MOST_FOR_PLACE = 12
_TRIP_GAP_S = 48 * 3600
_AWAY_M = 100_000


def _carried(places: Floats) -> Floats:
    """Each photo with no place stays where the last was."""
    known = ~np.isnan(places[:, 0])
    return places[np.maximum.accumulate(np.where(known, np.arange(len(places)), known.argmax()))]


def strengths(seconds: Floats, places: Floats) -> Floats:
    """For each gap, how much it is a boundary: above 1 it is one. `places` is (N, 3) in metres, or NaN."""
    gaps = np.diff(seconds)
    logs = np.log(np.clip(gaps, 30, _LONGEST_S))
    totals, at = np.concatenate([[0], np.cumsum(logs)]), np.arange(len(gaps))
    first, last = np.maximum(at - _WINDOW, 0), np.minimum(at + _WINDOW + 1, len(gaps))
    usual = np.exp((totals[last] - totals[first] - logs) / np.maximum(last - first - 1, 1))
    jumps = np.nan_to_num(np.linalg.norm(np.diff(_carried(places), axis=0), axis=1))
    # A jump over photos that have no place belongs to the longest pause among them.
    stretch = np.cumsum(~np.isnan(places[:-1, 0]))
    longest, jump = np.zeros((2, len(gaps) + 1))
    np.maximum.at(longest, stretch, gaps)
    np.maximum.at(jump, stretch, jumps)
    moved = np.where(gaps == longest[stretch], jump[stretch], 0)
    factor = np.minimum(np.hypot(1, moved / _ELSEWHERE_M), _MOST_FOR_PLACE)
    return np.asarray(gaps / np.clip(_STANDS_OUT * usual, _SHORTEST_S, _LONGEST_S) * factor)


def _home(seconds: Floats, places: Floats) -> Floats | None:
    """The region with photos from the most months, if that is three or more."""
    known = ~np.isnan(places[:, 0])
    cells = np.round(places[known] / _AWAY_M)
    visits = np.unique(np.column_stack([cells, seconds[known] // (30 * 86_400)]), axis=0)
    regions, months = np.unique(visits[:, :3], axis=0, return_counts=True)
    if months.max(initial=0) < 3:
        return None
    return np.asarray(np.median(places[known][(cells == regions[months.argmax()]).all(axis=1)], axis=0))


def trip_ends(seconds: Floats, places: Floats, is_boundary: Mask) -> Mask:
    """The boundaries between events that end a trip too: two days with no photo, or leaving or reaching home."""
    ends = np.diff(seconds) >= _TRIP_GAP_S
    if (home := _home(seconds, places)) is not None:
        event = np.concatenate([[0], np.cumsum(is_boundary)])
        known = ~np.isnan(places[:, 0])
        away = np.bincount(event[known], np.linalg.norm(places[known] - home, axis=1) > _AWAY_M, event[-1] + 1)
        with np.errstate(invalid="ignore"):
            is_away = _carried((away / np.bincount(event[known], minlength=event[-1] + 1))[:, None])[:, 0] > 0.5
        ends |= np.diff(is_away[event])
    return ends
