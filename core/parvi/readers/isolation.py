"""Run a reader in a process of its own.

Native decoders trust the sizes that a file declares. On a damaged file they can abort, or take all memory, and neither
can be caught from within. A process that ended its work well is kept for the next file.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from tempfile import TemporaryFile
from typing import IO, Any, cast

from parvi.errors import LimitError, ParviError
from parvi.limits import MAX_DECODER_CPU_S, decoder_limit
from parvi.readers.base import Batches, Reading, Source, damaged

Read = Callable[[Source, Reading], Batches]

_SETTINGS = {"POLARS_IGNORE_TIMEZONE_PARSE_ERROR": "1", "RUST_BACKTRACE": "0"}
"""Without the first, Polars refuses a Parquet file whose zone is an offset such as +05:30."""
_WATCH_S = 0.02
_MOST_IDLE_BYTES = 2**28


class _Decoder:
    def __init__(self) -> None:
        import psutil

        self._log = TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env={**os.environ, **_SETTINGS, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._usage = psutil.Process(self._process.pid)
        self._requests, self._replies = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self._excess: str | None = None

    @property
    def is_fit(self) -> bool:
        return self._process.poll() is None and self._usage.memory_info().rss < _MOST_IDLE_BYTES

    def send(self, request: object) -> None:
        pickle.dump(request, self._requests)
        self._requests.flush()

    def receive(self, most_bytes: int, advice: str) -> Any:
        with self._watched(most_bytes), suppress(EOFError, pickle.UnpicklingError):
            return pickle.load(self._replies)
        status = self._process.wait()
        self._log.seek(0)
        if self._excess == "time":
            raise LimitError(f"Decoding takes more than the limit of {MAX_DECODER_CPU_S} seconds. {advice}")
        if self._excess or b"memory allocation of" in self._log.read():
            raise LimitError(
                f"Decoding needs more than {most_bytes / 2**30:.1f} GiB of memory, the limit for a file of its size. "
                + advice
            )
        raise damaged("file", f"its decoder stopped with status {status}")

    @contextmanager
    def _watched(self, most_bytes: int) -> Iterator[None]:
        import psutil

        over = threading.Event()

        def watch() -> None:
            with suppress(psutil.Error):
                start_s = self._usage.cpu_times().user
                while not over.wait(_WATCH_S):
                    memory = self._usage.memory_info()
                    # Pages of a mapped file can be given back at any time.
                    is_large = memory.rss - getattr(memory, "shared", 0) > most_bytes
                    if is_large or self._usage.cpu_times().user - start_s > MAX_DECODER_CPU_S:
                        self._excess = "memory" if is_large else "time"
                        self._process.kill()

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            over.set()

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()
        self._log.close()


_idle: list[_Decoder] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()


def _take() -> _Decoder:
    with suppress(IndexError):
        while not (decoder := _idle.pop()).is_fit:
            decoder.close()
        return decoder
    return _Decoder()


def isolated(read: Read, advice: str = "Is it damaged? If not, save it as CSV, or in parts.") -> Read:
    """`read`, a function that can be imported, run apart. `advice` is for a file that takes too much to decode."""

    def read_apart(source: Source, reading: Reading) -> Batches:
        decoder, is_over = _take(), False
        try:
            decoder.send((read, replace(source, path=source.path.absolute()), reading.options))
            while not is_over:
                outcome, told = decoder.receive(decoder_limit(source.size), advice)
                _absorb(reading, told)
                is_over = outcome is None or isinstance(outcome, ParviError)
                if isinstance(outcome, ParviError):
                    raise outcome
                if outcome is not None:
                    yield outcome
        finally:
            if is_over and not _idle and decoder.is_fit:
                _idle.append(decoder)
            else:
                decoder.close()

    return read_apart


def _absorb(reading: Reading, told: Reading) -> None:
    reading.notes += told.notes
    reading.roles |= told.roles
    reading.types, reading.usual_decimal, reading.skipped = told.types, told.usual_decimal, told.skipped
    reading.sheets, reading.sheet, reading.done = told.sheets, told.sheet, told.done


def serve() -> None:
    """The decoder's side: answer each request with its batches, and then with None or an error."""
    replies = os.fdopen(os.dup(1), "wb")
    # What a library prints must not get among the replies.
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            read, source, options = pickle.load(sys.stdin.buffer)
            reading = Reading(options)
            for outcome in _outcomes(read, source, reading):
                pickle.dump((outcome, reading), replies)
                replies.flush()
                reading.notes, reading.roles = [], {}


def _outcomes(read: Read, source: Source, reading: Reading) -> Iterator[object]:
    last = None
    try:
        yield from read(source, reading)
    except ParviError as error:
        last = error
    except (ImportError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # A Rust panic is no Exception.
        last = damaged("file", error)
    yield last
