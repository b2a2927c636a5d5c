"""A decoder that fails in ways that cannot be caught takes nothing else down."""

import os
from pathlib import Path

import polars as pl
import pytest

import parvi
from parvi.readers import isolation
from parvi.readers.base import Reading, ReadOptions, Source

DECODERS = """
import os, time
import polars as pl

def well(source, reading):
    reading.notes.append("first")
    yield pl.DataFrame({"pid": [os.getpid()]})
    reading.notes.append("last")

def crash(source, reading):
    yield pl.DataFrame({"a": [1]})
    os._exit(3)

def hoard(source, reading):
    held = b"x" * 2**28
    time.sleep(30)
    yield held

def spin(source, reading):
    while True:
        pass
"""


@pytest.fixture
def decode(write, monkeypatch, tmp_path):
    write(DECODERS, "decoders.py")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(isolation, "_idle", [])

    def decode(name):
        reading, read = Reading(ReadOptions()), isolation.isolated(getattr(__import__("decoders"), name))
        return pl.concat(read(Source(Path(__file__), "data"), reading)).item(), reading.notes

    yield decode
    isolation._close_idle()


def test_a_process_serves_many_files_and_is_replaced_when_it_dies(decode):
    first, notes = decode("well")
    assert (notes, decode("well")[0]) == (["first", "last"], first)
    with pytest.raises(parvi.ParviError, match="damaged"):
        decode("crash")
    assert decode("well")[0] not in (first, os.getpid())


def test_memory_has_a_limit(decode, monkeypatch):
    monkeypatch.setattr(isolation, "decoder_limit", lambda size: 2**27)
    with pytest.raises(parvi.LimitError, match="of memory"):
        decode("hoard")


def test_time_has_a_limit(decode, monkeypatch):
    monkeypatch.setattr(isolation, "MAX_DECODER_CPU_S", 0.2)
    with pytest.raises(parvi.LimitError, match="seconds"):
        decode("spin")
