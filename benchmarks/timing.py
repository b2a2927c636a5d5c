"""What the benchmarks share. They start the service, and make photos, as the tests do."""

import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import pictures
import servers
import service

__all__ = ["pictures", "seconds", "servers", "service"]


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
