from contextlib import suppress

import numpy as np
import polars as pl
import pytest

import parvi
from parvi.spaces import ranked_spaces
from sketches import frame


def odd_table(random):
    """A few fixes that rest, walk and jump, with gaps in every column."""
    size = random.choice([1, 2, 3, 8, 80])
    minutes = np.cumsum(random.choice([0, 1, 6, 600, -3], size, p=[0.1, 0.4, 0.3, 0.15, 0.05])).tolist()
    xy = np.cumsum(
        random.choice([0, 20, 400, 1e5], (size, 1), p=[0.5, 0.2, 0.27, 0.03]) * random.normal(size=(size, 2)), 0
    )
    rows = frame(list(zip(minutes, *xy.T, strict=True))).with_columns(
        pl.col("time").cast([pl.Datetime("us", "UTC"), pl.Datetime("us"), pl.Date][random.integers(3)]),
        user=np.sort(random.integers(0, 2, size)),
        track=np.sort(random.integers(0, 3, size)).astype(str),
    )
    for name in ("time", "user", "track", "lat"):
        rows = rows.with_columns(rows[name].set(pl.Series(random.random(size) < random.choice([0, 0, 0.2, 0.8])), None))
    roles = {name: role for name, role in (("user", "entity"), ("track", "track")) if random.random() < 0.6}
    return parvi.read(rows.select("time", "lat", "lon", *roles)).with_roles(roles)


@pytest.mark.parametrize("seed", range(60))
def test_a_space_gives_a_sound_result_or_a_reason_and_the_default_a_result(seed):
    table = odd_table(np.random.default_rng(seed))
    default = ranked_spaces(table)[:1]
    for kind in ("stays", "routes"):
        with suppress(*[] if [kind] == default else [parvi.ParviError]):
            result = parvi.cluster(table, space=kind)
            assert all(cluster.size for cluster in result.clusters)
            assert ": nan" not in str([result.table(name).to_dicts() for name in result.summary().tables])
