"""What the caller lends to a computation: a seed, threads and an ear."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeVar

import numpy as np

Part = TypeVar("Part")
Outcome = TypeVar("Outcome")

Progress = Callable[[float, str], None]
"""Hears the fraction done, from 0 to 1, and the stage in words. It stops the run by raising."""

_LEAST_WORK = 2_000_000
"""A part of fewer arithmetic operations than this is not worth waking a thread for."""

_MOST_WORK = 50_000_000
_USUAL_PARTS = 16
_PULSE_S = 0.05


def spans(size: int, cost: int) -> list[slice]:
    """Cut `size` elements of about `cost` operations each into parts for threads.

    The parts do not depend on the number of threads, so neither does a sum over them.
    """
    work = size * cost
    if work < 2 * _LEAST_WORK:
        return [slice(0, size)]
    count = min(size, max(min(work // _LEAST_WORK // 2 * 2, _USUAL_PARTS), work // _MOST_WORK))
    return [slice(size * part // count, size * (part + 1) // count) for part in range(count)]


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
    _latest: list[tuple[float, str]] = field(
        default_factory=lambda: [(0.0, "Working")], init=False, repr=False, compare=False
    )

    def random(self, stream: int = 0) -> np.random.Generator:
        """Random numbers that depend only on the seed and the stream."""
        return np.random.default_rng((self.seed % 2**64, stream))

    def map(self, work: Callable[[Part], Outcome], parts: Iterable[Part]) -> list[Outcome]:
        """Apply `work` to each part, in parallel, keeping the order. `work` must not call `map` itself."""
        return list(self.stream(work, parts))

    def stream(self, work: Callable[[Part], Outcome], parts: Iterable[Part]) -> Iterator[Outcome]:
        """Like `map`, but giving each outcome as soon as it and those before it are ready."""
        parts = list(parts)
        if self.threads == 1 or len(parts) < 2:
            return map(work, parts)
        return _pool(self.threads).map(work, parts)

    def each(self, work: Callable[[Part, "Run"], Outcome], parts: Sequence[Part], stage: str) -> list[Outcome]:
        """Like `map`, for long parts. Each gets a run of its own, which it may report to and `map` with.

        Progress is heard on the calling thread only. If it raises, the parts stop at their next report.
        """
        self.report(0, stage)
        if self.threads == 1 or len(parts) < 2:
            steps = (self.between(done / len(parts), (done + 1) / len(parts)) for done in range(len(parts)))
            return [work(part, step) for part, step in zip(parts, steps, strict=True)]
        stopped = threading.Event()

        def check(fraction: float, stage: str) -> None:
            if stopped.is_set():
                raise CancelledError

        futures = [_pool(self.threads).submit(work, part, Run(self.seed, 1, check)) for part in parts]
        try:
            while unfinished := wait(futures, _PULSE_S).not_done:
                self.report(1 - len(unfinished) / len(parts), stage)
            return [future.result() for future in futures]
        finally:
            stopped.set()
            for future in futures:
                future.cancel()

    def report(self, fraction: float, stage: str) -> None:
        """Tell the caller how far the work is."""
        if self.progress is not None:
            self._latest[0] = (fraction, stage)
            self.progress(fraction, stage)

    def pulse(self) -> None:
        """Repeat the latest report, which gives the caller a chance to stop the run."""
        self.report(*self._latest[0])

    def between(self, start: float, end: float) -> "Run":
        """The same run for one step, whose progress from 0 to 1 fills this part of the whole."""
        if self.progress is None:
            return self
        step = replace(self, progress=lambda done, stage: self.report(start + done * (end - start), stage))
        step._latest[0] = (0.0, self._latest[0][1])
        return step

    def muted(self) -> "Run":
        """The same run for a step that is repeated an unknown number of times: its reports only pulse."""
        if self.progress is None:
            return self
        return replace(self, progress=lambda done, stage: self.pulse())
