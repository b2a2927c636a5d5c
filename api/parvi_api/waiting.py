"""Hold a reply until work ends, without holding a thread."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

State = TypeVar("State")

_POLL_S = 0.5
"""Another process's changes send no signal."""


class Changes:
    """Must be made on the event loop. Any thread may signal."""

    def __init__(self, is_closing: Callable[[], bool]) -> None:
        self._loop = asyncio.get_running_loop()
        self._next = asyncio.Event()
        self._is_closing = is_closing

    def signal(self) -> None:
        self._loop.call_soon_threadsafe(self._release)

    def _release(self) -> None:
        self._next.set()
        self._next = asyncio.Event()

    async def until(self, look: Callable[[], State], has_ended: Callable[[State], bool], seconds: float) -> State:
        """The state once it has ended, or when the time is up."""
        deadline = time.monotonic() + seconds
        while True:
            change = self._next
            state = await run_in_threadpool(look)
            left = deadline - time.monotonic()
            if has_ended(state) or left <= 0 or self._is_closing():
                return state
            try:
                await asyncio.wait_for(change.wait(), min(left, _POLL_S))
            except TimeoutError:
                continue
