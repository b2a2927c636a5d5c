"""What the caller lends to a computation: a seed, threads and an ear."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeVar

Part = TypeVar("Part")
Outcome = TypeVar("Outcome")

Progress = Callable[[float, str], None]
"""Hears the fraction done, from 0 to 1, and the stage in words. It stops the run by raising."""


def available_cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, thread_name_prefix="parvi")


if hasattr(os, "register_at_fork"):
    # A forked child inherits the pools but not their threads.
    os.register_at_fork(after_in_child=_pool.cache_clear)


@dataclass(frozen=True)
class Run:
    """The seed decides the result. Threads and progress never change it."""

    seed: int = 0
    threads: int = field(default_factory=available_cores)
    progress: Progress | None = None

    def map(self, work: Callable[[Part], Outcome], parts: Iterable[Part]) -> list[Outcome]:
        """Apply `work` to each part, in parallel, keeping the order. `work` must not call `map` itself."""
        parts = list(parts)
        if self.threads == 1 or len(parts) < 2:
            return [work(part) for part in parts]
        return list(_pool(self.threads).map(work, parts))

    def report(self, fraction: float, stage: str) -> None:
        """Tell the caller how far the work is."""
        if self.progress is not None:
            self.progress(fraction, stage)

    def between(self, start: float, end: float) -> "Run":
        """The same run for one step, whose progress from 0 to 1 fills this part of the whole."""
        if self.progress is None:
            return self
        return replace(self, progress=lambda done, stage: self.report(start + done * (end - start), stage))
