"""Which tracks are of one person or vehicle, where no column tells."""

import posixpath
import re
from collections import defaultdict

import numpy as np
import polars as pl

from parvi.arrays import Indices
from parvi.tracks.company import Company

_WORD = re.compile(r"[^/_\-. ]+")


def movers(person: Indices, files: pl.Series, tracks: pl.Series, met: Company) -> tuple[Indices, pl.Series]:
    """For each track: a number that it shares with no track that was elsewhere at the time, and a name for that."""
    paths, file = np.unique(files.fill_null("").to_numpy(), return_inverse=True)
    folder = posixpath.commonprefix(paths.tolist()).rpartition("/")[0]
    names = [path.removeprefix(folder + "/") for path in paths]
    starts = [[name[: word.end()] for word in _WORD.finditer(name)] for name in names]
    ends = [[name[word.start() :] for word in _WORD.finditer(name)][::-1] for name in names]
    # A vehicle's name may come before the day's, as in van1/monday, or after it.
    options = [_by_name(person, file, parts, met.apart) for parts in (starts, ends)]
    mover, labels = min(options, key=lambda option: len(np.unique(option[0])))
    labels = labels.fill_null(tracks).fill_null(files)
    mover = _joined(mover, met)
    # Nothing tells apart those who were never elsewhere than anyone, so they are one.
    is_rest = ~np.isin(mover, mover[met.apart])
    rests = pl.DataFrame({"person": person, "is_rest": is_rest, "name": labels[mover]})
    is_sole = pl.col("name").n_unique().over("person", "is_rest") == 1
    named = rests.select(pl.when(~pl.col("is_rest") | is_sole).then("name")).to_series()
    return np.where(is_rest, len(mover) + person, mover), named


def _by_name(person: Indices, file: Indices, parts: list[list[str]], apart: Indices) -> tuple[Indices, pl.Series]:
    """Tracks grouped by the shortest of their file's `parts` under which no two were apart, and that part.

    A group goes by the number of its first track. A track that no part fits is alone.
    """
    mover, is_settled = np.arange(len(file)), np.zeros(len(file), bool)
    labels = np.full(len(file), "", object)
    for depth in range(max(map(len, parts)) + 1):
        words, word = np.unique([["", *own][min(depth, len(own))] for own in parts], return_inverse=True)
        _, first, group = np.unique(person * len(words) + word[file], return_index=True, return_inverse=True)
        one, other = group[apart].T
        fits = ~is_settled & ~np.isin(group, one[one == other])
        mover[fits], labels[fits] = first[group[fits]], words[word[file[fits]]]
        is_settled |= fits
    return mover, pl.Series(labels.tolist(), dtype=pl.String).replace("", None)


def _joined(mover: Indices, met: Company) -> Indices:
    """Groups that kept company as one, unless they were apart at another time."""
    together, apart = mover[met.together], mover[met.apart]
    rivals: defaultdict[int, set[int]] = defaultdict(set)
    for one, other in apart[np.isin(apart, together).all(axis=1)].tolist():
        rivals[one].add(other)
        rivals[other].add(one)
    leader = np.arange(len(mover))
    members = {each: {each} for each in np.unique(together).tolist()}
    for pair in together:
        one, other = sorted(leader[pair].tolist())
        if one != other and rivals[one].isdisjoint(members[other]):
            leader[list(members[other])] = one
            members[one] |= members.pop(other)
            rivals[one] |= rivals.pop(other, set())
    return leader[mover]
