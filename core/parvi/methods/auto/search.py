"""The search for the right arrangement of centres, which Lloyd's algorithm alone cannot reach."""

import numpy as np

from parvi.arrays import Floats, Indices
from parvi.kernels.ledger import ERROR, MASS
from parvi.kernels.lloyd import Fit, Lloyd
from parvi.kernels.merging import merge
from parvi.methods.auto.splitting import Halves, bisect
from parvi.run import Run

_TOLERANCE = 1e-4
"""A smaller share of the SSE than this does not count as a gain."""

_RUGGED_GAIN = 1e-3
"""A breath that gains this share shows that the data has many local optima, so more tries are worth it."""
_RUGGED_PATIENCE = 3

_SEPARATED = 16
"""On even data a merge costs about 8 times what a split gains. If even the cheapest costs this many times
the best, the clusters are real and breathing is not worth its time."""

_STEPS = 30
_GROWING_STEPS = 2
_INHALED_STEPS = 8

_LEAST_DEPTH = 5
_SWEEP_DEPTH = 3
"""Within a sweep each M inherits a good arrangement, which needs only a shallow search."""

_SPLIT_NOISE = 0.3
_TURN_NOISE = 0.5
_MERGE_NOISE = 0.15

_STRETCH = 48
"""A long range is swept in stretches of about this many values of M, which threads share."""

_STAGE = "Searching"


def sweep(lloyd: Lloyd, counts: range, run: Run, patience: int) -> list[Floats]:
    """Centres for each M by rising M, or for as many as there are distinct points."""
    parts = -(-len(counts) // _STRETCH)
    stretches = [counts[len(counts) * part // parts : len(counts) * (part + 1) // parts] for part in range(parts)]
    # The longest work goes first, so that no thread is left with it at the end.
    found = run.each(lambda part, run: Search(lloyd, run).sweep(part, patience), stretches[::-1], _STAGE)
    by_m = {len(centres): centres for stretch in found for centres in stretch}
    return [by_m[m] for m in sorted(by_m)]


class Search:
    """Splits clusters where centres are too few and merges them where centres are too many."""

    def __init__(self, lloyd: Lloyd, run: Run) -> None:
        self._lloyd = lloyd
        self._run = run
        self._muted = run.muted()
        self._random = run.random(1)
        self._bisected: tuple[Fit, Halves] | None = None

    def sweep(self, counts: range, patience: int) -> list[Floats]:
        """Centres for each M, up to the number of distinct points.

        Each M starts from the one below. A second pass starts it from the one above and keeps the better.
        """
        fit = self._grow(self._settle(self._lloyd.points.vectors[:1]), counts[0])
        self._run.report(0.2 / len(counts), _STAGE)
        fit = self._refine(fit, max(_LEAST_DEPTH, fit.m // 10), patience)
        # Only centres are kept, since a fit holds a label for every point.
        found = [(fit.centres, fit.sse)]
        for done, m in enumerate(counts[1:], 1):
            self._run.report(0.7 * done / len(counts), _STAGE)
            fit = self._grow(fit, m)
            if fit.m < m:
                break
            fit = self._refine(fit, _SWEEP_DEPTH, patience=1)
            found.append((fit.centres, fit.sse))
        for index in reversed(range(len(found) - 1)):
            self._run.report(1 - 0.3 * index / len(found), _STAGE)
            centres, sse = found[index]
            fit = self._settle(merge(fit.centres, fit.ledger[:, MASS], len(centres))[0])
            if fit.sse < sse * (1 - _TOLERANCE) and fit.m == len(centres):
                fit = self._refine(fit, _SWEEP_DEPTH, patience=1)
                found[index] = (fit.centres, fit.sse)
            else:
                fit = self._settle(centres, steps=0)
        return [centres for centres, _ in found]

    def polish(self, start: Floats, tolerance: float) -> Fit:
        """Settle, and exchange merges for splits while that pays."""
        fit = self._lloyd.settle(start, self._run, tolerance)
        exchanged = self._exchange(fit)
        return fit if exchanged is fit else self._lloyd.settle(exchanged.centres, self._muted, tolerance)

    def _grow(self, fit: Fit, m: int) -> Fit:
        """Split the clusters that gain most by it, several at a time, until there are `m`."""
        while fit.m < m:
            halves = self._halves(fit)
            worthy = np.count_nonzero(halves.gains > halves.gains.max() / 3)
            centres, _ = halves.apply(fit, _largest(halves.gains, min(m - fit.m, int(worthy))))
            grown = self._settle(centres, _STEPS if len(centres) == m else _GROWING_STEPS)
            if grown.m <= fit.m:
                # No split took hold. Spare centres are moved to the furthest points, if any are left.
                return self._settle(np.resize(fit.centres, (m, fit.centres.shape[1])))
            fit = grown
        return fit

    def _refine(self, fit: Fit, depth: int, patience: int) -> Fit:
        """Exchange, then breathe. The breaths get shallower each time that `patience` of them have failed."""
        if fit.m == 1:
            return fit
        fit = self._exchange(fit)
        if _cheapest_merge(fit) > _SEPARATED * self._halves(fit).gains.max():
            return fit
        depth = min(depth, fit.m)
        failures = 0
        allowed = patience
        while depth > 0 and fit.sse > 0:
            trial = self._breathe(fit, depth)
            if _improves(trial, fit):
                if trial.sse < fit.sse * (1 - _RUGGED_GAIN):
                    allowed = patience * _RUGGED_PATIENCE
                fit = trial
            elif (failures := failures + 1) >= allowed:
                failures = 0
                depth = depth * 3 // 4
        return fit

    def _exchange(self, fit: Fit) -> Fit:
        """Split some clusters and merge as many, as long as the splits gain more than the merges cost."""
        while fit.m > 1:
            cheapest = _cheapest_merge(fit)
            # A split cannot gain more than the cluster's whole error.
            if fit.ledger[:, ERROR].max() <= cheapest:
                break
            halves = self._halves(fit)
            chosen = _largest(halves.gains, max(1, int(np.count_nonzero(halves.gains > cheapest))))
            centres, cost = merge(*halves.apply(fit, chosen), fit.m)
            if halves.gains[chosen].sum() - cost <= _TOLERANCE * fit.sse:
                break
            trial = self._settle(centres)
            if not _improves(trial, fit):
                break
            fit = trial
        return fit

    def _breathe(self, fit: Fit, depth: int) -> Fit:
        """Add `depth` centres, settle, take as many away, and settle again. Chance varies the choices."""
        halves = self._halves(fit)
        chosen = _largest(halves.gains * self._random.lognormal(0, _SPLIT_NOISE, fit.m), depth)
        centres = halves.apply(fit, chosen)[0]
        # The best cut of a cluster on its own need not be the one that suits its neighbours.
        spread = np.sqrt(np.square(centres[fit.m :] - centres[chosen]).mean(axis=1, keepdims=True))
        turn = spread * self._random.normal(0, _TURN_NOISE, (len(chosen), centres.shape[1]))
        centres[chosen] += turn
        centres[fit.m :] -= turn
        wide = self._settle(centres, _INHALED_STEPS)
        masses = wide.ledger[:, MASS] * self._random.lognormal(0, _MERGE_NOISE, wide.m)
        return self._settle(merge(wide.centres, masses, fit.m)[0])

    def _halves(self, fit: Fit) -> Halves:
        if self._bisected is None or self._bisected[0] is not fit:
            self._bisected = (fit, bisect(self._lloyd.points, fit, self._muted))
        return self._bisected[1]

    def _settle(self, centres: Floats, steps: int = _STEPS) -> Fit:
        return self._lloyd.settle(centres, self._muted, _TOLERANCE, steps)


def _cheapest_merge(fit: Fit) -> float:
    return merge(fit.centres, fit.ledger[:, MASS], fit.m - 1)[1]


def _improves(trial: Fit, fit: Fit) -> bool:
    return trial.m == fit.m and trial.sse < fit.sse * (1 - _TOLERANCE)


def _largest(gains: Floats, count: int) -> Indices:
    """Where the `count` largest of the positive gains are."""
    order = (-gains).argsort(kind="stable")[:count]
    return order[gains[order] > 0]
