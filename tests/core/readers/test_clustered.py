"""Inputs whose right reading shows only once they are clustered."""

import numpy as np
import pytest

import parvi


def test_m_is_lowered_to_the_distinct_rows(write):
    result = parvi.cluster(parvi.read(write("a,b\n1,2\n1,2\n5,6\n5,6\n")), m=3)
    assert result.m == 2
    assert result.notes


@pytest.mark.parametrize("text", ["size\n1.5\n1.6\n9\n9.1\n", "a,b\n1.5,2\n"])
def test_one_column_or_one_row_can_be_clustered(write, text):
    table = parvi.read(write(text))
    assert len(parvi.cluster(table, m=2).labels) == len(table)


@pytest.mark.parametrize(
    ("header", "row"),
    [("timestamp", "17145576{:02}"), ("seen", "17145576{:02}"), ("east,north", "5000{0:02},69000{0:02}")],
)
def test_large_numbers_close_together_are_separated(write, header, row):
    text = "\n".join([header, *(row.format(n) for n in (2, 0, 1, 21, 20, 22))])
    labels = parvi.cluster(parvi.read(write(text)), m=2).labels
    assert list(labels == labels[0]) == [True] * 3 + [False] * 3


@pytest.mark.parametrize("west", [-177, 183])
def test_a_centre_lies_the_short_way_round(write, west):
    center = parvi.cluster(parvi.read(write(f"lat,lon\n-17,179\n-17,{west}\n")), m=1).clusters[0].center
    assert center["lon"] == pytest.approx(-179)


def test_a_place_near_the_pole_stays_there(write):
    center = parvi.cluster(parvi.read(write("lat,lon\n-89,10\n-89,10.1\n")), m=1).clusters[0].center
    assert center["lat"] == pytest.approx(-89, abs=1e-3)


def test_null_island_and_blanks_are_unlocated_but_greenwich_is_not(write):
    result = parvi.cluster(parvi.read(write("n,lat,lon\n5,0,0\n3,,\n8,51.5,0\n1,51.6,0.1\n")), m=1)
    assert list(np.asarray(result.labels) >= 0) == [False, False, True, True]
    assert any("2 rows" in note for note in result.notes)
