"""What comes of solving: solutions, and what was found about them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import polars as pl

from parvi.schema import Record
from parvi.solution import Solution
from parvi.summary import CurvePoint, Verdict
from parvi.words import count


class Findings(Record):
    recommended_m: int
    verdict: Verdict | None
    alternatives: list[int]
    curve: list[CurvePoint]
    notes: list[str]
    wording: str | None = None
    """The headline, from a space that solves by itself."""

    @property
    def headline(self) -> str:
        clusters = count(self.recommended_m, "cluster")
        if self.wording or self.recommended_m == 1 == self.curve[-1].m:
            return self.wording or clusters
        return {
            "clear": f"{clusters}, clearly separated",
            "plausible": f"{clusters}, plausible but not clear-cut",
            "none": f"No compact clusters found; split into {count(self.recommended_m, 'part')}",
            None: clusters,
        }[self.verdict]


@dataclass(frozen=True)
class Sweep:
    solutions: Mapping[int, Solution]
    findings: Findings
    artifacts: Mapping[str, pl.DataFrame] = field(default_factory=dict)
    """Tables that the solver made on the way, such as the stays behind places."""
