import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parvi.run import Run, spans


@given(st.integers(0, 10**6), st.integers(0, 10**4))
def test_spans_cover_everything_once(size, cost):
    parts = spans(size, cost)
    assert [part.start for part in parts] + [size] == [0] + [part.stop for part in parts]


@pytest.mark.parametrize("threads", [1, 2])
def test_the_parts_of_each_may_map(threads):
    sums = Run(threads=threads).each(lambda part, run: sum(run.map(abs, [part, -part])), range(5), "Adding")
    assert sums == [0, 2, 4, 6, 8]


def test_cancelling_each_stops_the_parts_that_are_running():
    started, stopped = threading.Event(), threading.Event()

    def cancel(done, stage):
        if started.is_set():
            raise KeyboardInterrupt

    def endless(part, run):
        started.set()
        try:
            while True:
                run.pulse()
        finally:
            stopped.set()

    with pytest.raises(KeyboardInterrupt):
        Run(threads=2, progress=cancel).each(endless, range(9), "Spinning")
    assert stopped.wait(30)


def test_a_muted_step_repeats_the_latest_report():
    heard = []
    step = Run(progress=lambda *report: heard.append(report)).between(0.5, 1)
    step.report(0.5, "Searching")
    step.muted().report(0.1, "Moving")
    assert heard == [(0.75, "Searching")] * 2
