"""The index against a full scan."""

import math
from collections import Counter, defaultdict
from itertools import combinations

import mapbox_vector_tile
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import parvi
from parvi.maps import changes
from parvi.maps import index as index_module
from parvi.maps.index import MapIndex
from parvi.maps.layer import Layer, abbreviated
from parvi.maps.markers import RADIUS_PX
from parvi.maps.tiles import tile
from parvi.patches import folded, patched
from parvi.selection import Selection
from parvi.table import ROW_ID

WORLD = (-180, -90, 180, 90)
SELECTIONS = [
    Selection(),
    Selection(where={"plan": "pro"}),
    Selection(time={"start": "2024-05-10T00:00:00", "end": "2024-05-20T00:00:00"}),
    Selection(per="latest"),
    Selection(per="latest", time={"end": "2024-05-15T00:00:00"}, where={"plan": ["free"]}),
]


def points(random, count, first_id=0):
    """Crowds of many sizes, at the date line and the poles too, with repeats and some that have no place."""
    centres = np.array([[0.0, 180], [89, 0], [-88, 50], [60.17, 24.94], [60.18, 24.95]])
    places = centres[random.integers(0, 5, count)] + random.normal(size=(count, 2)) * 10.0 ** random.integers(
        -4, 2, (count, 1)
    )
    places[random.random(count) < 0.1] = places[0]
    return [
        {
            "id": first_id + n,
            "user": f"u{random.integers(40)}",
            "lat": None if n % 50 == 49 else float(np.clip(lat, -90, 90)),
            "lon": float((lon + 180) % 360 - 180),
            "time": f"2024-05-{random.integers(1, 29):02d}T12:00:00",
            "plan": ["free", "pro"][n % 2],
        }
        for n, (lat, lon) in enumerate(places)
    ]


def pixels(lon, lat, zoom):
    y = 0.5 - math.asinh(math.tan(math.radians(max(-85.06, min(85.06, lat))))) / (2 * math.pi)
    return (lon + 180) / 360 % 1 * 512 * 2**zoom, min(max(y, 0), 1 - 1e-12) * 512 * 2**zoom


def apart(a, b, zoom):
    across = abs(a[0] - b[0])
    return math.hypot(min(across, 512 * 2**zoom - across), a[1] - b[1])


def size(feature):
    return feature["properties"].get("point_count", 1)


def members(layer, feature):
    return layer.index.rows(layer.members(feature["id"]))


def check_against_scan(index, frame, columns, selection, zoom):
    mask = selection.mask_of(frame.lazy(), columns)
    expected = (frame if mask is None else frame.filter(mask)).drop_nulls(["lat", "lon"])
    layer = Layer.of(index, selection)
    features = layer.geojson(*WORLD, zoom)["features"]
    groups = [members(layer, feature) for feature in features]
    assert sorted(row for group in groups for row in group.select(ROW_ID, "lat").rows()) == sorted(
        expected.select(ROW_ID, "lat").rows()
    )
    for feature, group in zip(features, groups, strict=True):
        assert size(feature) == len(group)
        if len(group) > 1:
            west, south, east, north = feature["properties"]["bounds"]
            assert feature["properties"]["entity_count"] == group["user"].drop_nulls().n_unique()
            assert group["lat"].is_between(south - 1e-8, north + 1e-8).all()
            assert ((group["lon"] - west + 1e-8) % 360 <= east - west + 2e-8).all()
    assert layer.entities() == expected["user"].drop_nulls().n_unique()
    return features


@given(st.integers(0, 10**6), st.integers(0, 18), st.sampled_from(SELECTIONS))
@settings(max_examples=30)
def test_each_point_is_in_one_marker_and_none_overlap(seed, zoom, selection):
    table = parvi.read(points(np.random.default_rng(seed), 200))
    features = check_against_scan(MapIndex(table), table.frame.collect(), table.columns, selection, zoom)
    places = [pixels(*feature["geometry"]["coordinates"], zoom) for feature in features]
    assert all(apart(a, b, zoom) > RADIUS_PX - 0.5 for a, b in combinations(places, 2))


def test_markers_match_a_naive_version():
    random, zoom = np.random.default_rng(0), 3
    # Cells that all differ in their counts leave nothing to the lot that settles ties.
    spots = random.uniform([-20, -30], [20, 30], (70, 2))
    cells = defaultdict(list)
    for count, (lat, lon) in enumerate(spots, 2):
        if (cell := tuple(int(at // 32) for at in pixels(lon, lat, zoom))) not in cells:
            cells[cell] = [(lat, lon)] * count
    winners, totals = [], Counter()
    ranked = [(pixels(*own[0][::-1], zoom), len(own)) for own in sorted(cells.values(), key=len, reverse=True)]
    for place, _ in ranked:
        if all(apart(place, winner, zoom) >= RADIUS_PX for winner in winners):
            winners.append(place)
    for place, count in ranked:
        totals[min(winners, key=lambda winner: apart(place, winner, zoom))] += count
    lat, lon = np.concatenate(list(cells.values())).T
    features = Layer.of(MapIndex(parvi.read({"lat": lat, "lon": lon}))).geojson(*WORLD, zoom)["features"]
    found = sorted((*pixels(*feature["geometry"]["coordinates"], zoom), size(feature)) for feature in features)
    assert np.array(found) == pytest.approx(
        np.array(sorted((*place, count) for place, count in totals.items())), abs=1e-3
    )


@pytest.fixture(scope="module")
def crowd():
    """So dense, and so evenly rising to the east, that each cell's fate hangs on its neighbour's."""
    random = np.random.default_rng(1)
    lon = 150 + 60 * np.sqrt(random.random(200_000))
    return Layer.of(MapIndex(parvi.read({"lat": random.uniform(-4, 4, 200_000), "lon": lon})))


@given(st.floats(150, 215), st.floats(-5, 4), st.floats(0, 20), st.integers(2, 6))
@settings(max_examples=25)
def test_a_box_shows_the_same_markers_as_the_whole_world(crowd, west, south, width, zoom):
    everywhere = {feature["id"]: feature for feature in crowd.geojson(*WORLD, zoom)["features"]}
    east = (west + width + 180) % 360 - 180
    shown = crowd.geojson((west + 180) % 360 - 180, south, east, south + 1, zoom)["features"]
    assert all(feature == everywhere[feature["id"]] for feature in shown)
    rows = crowd.index.rows(np.arange(crowd.index.size))
    inside = np.flatnonzero(
        rows.select(
            pl.col("lon").is_between(west, west + width) & pl.col("lat").is_between(south, south + 1)
        ).to_series()
    )
    assert np.isin(inside, np.concatenate([crowd.members(feature["id"]) for feature in shown] or [[]])).all()


@given(st.integers(0, 10**6), st.sampled_from(SELECTIONS), st.sampled_from([25, 1000]))
@settings(max_examples=25)
def test_live_changes_give_what_a_fresh_start_would(seed, selection, room):
    random = np.random.default_rng(seed)
    table, patches, next_id = parvi.read(points(random, 120)), [], 120
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index_module, "_LEAST_ROOM", room)
        index, follower = MapIndex(table), MapIndex(table)
        for step in range(9):
            some = points(random, 12, int(random.integers(0, 140)))
            if step % 3 == 0:
                change = changes.put(
                    index, [{k: p[k] for k in ("id", "lat", "lon", "time", "user")} for p in some], next_id
                )
            elif step % 3 == 1:
                change = changes.add(index, points(random, 5, 1000 * step), next_id)
            else:
                change = changes.delete(index, [point["id"] for point in some], "id")
            index.shown(selection)
            index.apply(change.patch, change.replaced)
            patches.append(change.patch)
            next_id += change.added
        follower.apply(folded(patches))
    frame = patched(table.frame, folded(patches)).collect()
    fresh = Layer.of(MapIndex(parvi.Table(frame.lazy(), table.columns, table.report)), selection).geojson(*WORLD, 5)[
        "features"
    ]
    for each in (index, follower):
        assert check_against_scan(each, frame, table.columns, selection, 5) == fresh


def test_a_marker_has_opened_by_its_expansion_zoom():
    table = parvi.read(points(np.random.default_rng(2), 300))
    layer = Layer.of(MapIndex(table))
    for feature in layer.geojson(*WORLD, 4)["features"]:
        if zoom := feature["properties"].get("expansion_zoom"):
            own = set(layer.members(feature["id"]))
            closer = layer.geojson(*feature["properties"]["bounds"], zoom)["features"]
            assert zoom > 4
            assert sum(bool(own & set(layer.members(other["id"]))) for other in closer) > 1


def test_coincident_points_never_open_and_a_lone_point_is_its_row():
    table = parvi.read({"lat": [10.0, 10.0, -89.0], "lon": [20.0, 20.0, 181.0], "point_count": [1, 2, 3]})
    pair, lone = Layer.of(MapIndex(table)).geojson(*WORLD, 3)["features"]
    assert (pair["properties"]["point_count"], pair["properties"]["expansion_zoom"]) == (2, None)
    assert lone["geometry"]["coordinates"] == [-179, -89]
    assert lone["properties"] == {"lat": -89, "lon": 181, "point_count_2": 3, "cluster": False, "row_id": 2}


def test_a_marker_spans_the_date_line():
    layer = Layer.of(MapIndex(parvi.read({"lat": [5.0, 5.0], "lon": [179.9, -179.9]})))
    (feature,) = layer.geojson(170, 0, -170, 10, 2)["features"]
    west, _, east, _ = feature["properties"]["bounds"]
    assert (size(feature), east - west) == (2, pytest.approx(0.2, abs=1e-5))
    assert layer.extent() == pytest.approx((179.9, 5, 180.1, 5), abs=1e-5)


def test_markers_are_split_by_a_results_clusters():
    table = parvi.read(points(np.random.default_rng(3), 300))
    result = parvi.cluster(table, m=4, selection={"where": {"plan": "pro"}})
    layer = Layer.of(MapIndex(table), labels=result.labels)
    collection = layer.geojson(*WORLD, 1)
    assert collection["total"] == result.summary().clustered
    for feature in collection["features"]:
        expected = Counter(str(label) for label in result.labels[members(layer, feature)[ROW_ID]])
        assert (feature["properties"].get("clusters") or {str(feature["properties"]["label"]): 1}) == expected


def test_tiles_hold_each_marker_once():
    layer = Layer.of(MapIndex(parvi.read(points(np.random.default_rng(4), 300))))
    expected = {feature["id"]: feature for feature in layer.geojson(*WORLD, 2)["features"]}
    for x, y in np.ndindex(4, 4):
        for found in mapbox_vector_tile.decode(tile(layer, 2, x, y), default_options={"y_coord_down": True})["markers"][
            "features"
        ]:
            feature = expected.pop(found["id"])
            assert np.add(found["geometry"]["coordinates"], [4096 * x, 4096 * y]) / 8 == pytest.approx(
                pixels(*feature["geometry"]["coordinates"], 2), abs=0.2
            )
            assert found["properties"] | {"bounds": 0} == {
                k: v for k, v in feature["properties"].items() if v is not None
            } | {"bounds": 0}
    assert not expected


def test_counts_are_abbreviated_as_by_supercluster():
    assert [abbreviated(n) for n in (999, 1000, 1250, 9999, 10_500, 1_040_000)] == [
        999,
        "1k",
        "1.3k",
        "10k",
        "11k",
        "1M",
    ]


@pytest.mark.parametrize(
    ("point", "key", "cause"),
    [
        ({"lat": 1}, None, "points.0: it has no 'id'"),
        ({"id": 1, "lat": 91}, None, "from -90 to 90"),
        ({"id": 1, "lon": "east"}, None, "'lon' must be a number, not 'east'"),
        ({"id": 1, "time": "noon"}, None, "ISO 8601"),
        ({"id": 1, "plam": "pro"}, None, "Did you mean 'plan'"),
        ({"user": "u1", "lat": 1}, "user", "not clear which to move"),
    ],
)
def test_a_bad_point_is_refused(point, key, cause):
    with pytest.raises(parvi.ParviError, match=cause):
        changes.put(MapIndex(parvi.read(points(np.random.default_rng(0), 300))), [point], 300, key)


def test_a_user_is_never_taken_for_another():
    places = {"lat": [1.0, 2, 3, 4], "lon": [1.0] * 4}
    index = MapIndex(parvi.read({"store_id": [5, 5, 1, 1], "user_id": [1, 2, 3, 4], **places}))
    assert changes.delete(index, [1]).patch[ROW_ID].to_list() == [0]
    for own in (1234567890123456789, "001"):
        with pytest.raises(parvi.ParviError, match="at most 15 digits with no leading zero"):
            changes.put(index, [{"id": own, "lat": 5}], 4)
    with pytest.raises(parvi.ParviError, match="could be ids of 'ID' or of 'user'"):
        changes.delete(MapIndex(parvi.read({"ID": [4, 3, 2, 1], "user": [1, 1, 2, 2], **places})), [1])


def test_a_time_that_the_column_would_change_is_refused():
    with pytest.raises(parvi.ParviError, match="holds times with no offset"):
        changes.add(MapIndex(parvi.read(points(np.random.default_rng(0), 9))), [{"time": "2024-05-01T15:00+09:00"}], 9)
