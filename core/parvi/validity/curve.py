"""What the SSE alone says about each M."""

import math
from collections.abc import Mapping

_FLATTEST = 0.01
"""Slopes count as at least this, which keeps the elbow finite where the curve ends or stalls."""

_NEGLIGIBLE = 1e-30
"""Errors count as at least this share of the largest, which keeps their logarithm finite."""


def elbow(errors: Mapping[int, float], m: int) -> float | None:
    """How many times faster the SSE falls just before `m` than just after, on logarithmic axes.

    It is about 1 where there is no structure. It needs solutions on both sides, unless the error is 0.
    """
    floor = max(errors.values()) * _NEGLIGIBLE
    if floor == 0:
        return None

    def slope(a: int, b: int) -> float:
        return (math.log(max(errors[a], floor)) - math.log(max(errors[b], floor))) / math.log(b / a)

    window = max(2, m // 5)
    before = [slope(a, m) for a in range(m - window, m) if a in errors]
    after = [slope(m, b) for b in range(m + 1, m + window + 1) if b in errors]
    if not before or not (after or errors[m] <= floor):
        return None
    return max(0.0, min(before)) / max([*after, _FLATTEST])


def wb_index(m: int, sse: float, total: float) -> float | None:
    """M times the error within clusters over that between them; lower is better (Zhao and Fränti, 2014)."""
    return _finite(m * sse / (total - sse)) if m > 1 and total > sse else None


def calinski_harabasz(m: int, sse: float, total: float, count: float) -> float | None:
    """Variance between clusters over that within; higher is better (Caliński and Harabasz, 1974)."""
    return _finite((total - sse) / sse * (count - m) / (m - 1)) if 1 < m < count and total >= sse > 0 else None


def _finite(score: float) -> float | None:
    return score if math.isfinite(score) else None
