import numpy as np
import pytest
from sklearn.metrics.pairwise import haversine_distances

import parvi
from parvi.geo.sphere import EARTH_RADIUS_M, to_vectors
from parvi.geo.towns import place_names, towns_within


def cluster(lat, lon, **options):
    return parvi.cluster(parvi.read({"lat": lat, "lon": lon}), **options)


def names(*places):
    return place_names(to_vectors(*np.array(places).T))


@pytest.mark.parametrize("lon", [[179, -177], [179, 183]])
def test_the_centre_lies_the_short_way_round(lon):
    assert cluster([0.5, 0.5], lon, m=1).clusters[0].center["lon"] == pytest.approx(-179)


def test_places_around_a_pole_meet_at_it():
    assert cluster([-89.0] * 4, [0, 90, 180, -90], m=1).clusters[0].center["lat"] == pytest.approx(-90)


def test_sse_is_in_square_metres():
    assert cluster([60.0, 60.002], [25.0, 25.0], m=1).sse == pytest.approx(2 * 111.195**2, rel=1e-4)


def test_null_island_and_blanks_are_left_out_but_greenwich_is_not():
    result = cluster([0, None, 51.5, 51.6], [0, 3.0, 0, 0], m=1)
    assert result.labels.tolist() == [-2, -2, 0, 0]
    assert "Left out 2 rows" in result.notes[0]


def test_each_place_belongs_to_the_nearest_centre_by_great_circle():
    random = np.random.default_rng(0)
    places = np.column_stack([random.uniform(-80, 80, 3000), random.uniform(-180, 180, 3000)])
    result = cluster(*places.T, m=7)
    metres = haversine_distances(np.radians(places), np.radians(result.centroids)) * EARTH_RADIUS_M
    assert (metres.argmin(axis=1) == result.labels).all()


def test_places_metres_apart_are_told_apart_in_a_world_wide_set():
    lat, lon = np.repeat([[60.17, 60.17005, -33.9, 40.7], [24.94, 24.94, 151.2, -74]], 50, axis=1)
    assert cluster(lat, lon, m=4).sse < 1e-6


def test_a_place_is_named_after_its_city_and_not_a_suburb():
    assert names((60.18, 24.93), (48.87, 2.33)) == ["Helsinki", "Paris"]


def test_a_wide_cluster_is_named_after_a_town_that_people_know():
    random = np.random.default_rng(0)
    assert cluster(random.normal(48.5, 1, 500), random.normal(2.9, 1.5, 500), m=1).clusters[0].name == "Paris"


def test_names_are_told_apart_by_distance_and_bearing():
    assert names((52.2127, 0.1374), (52.182, 0.1167)) == ["Cambridge, 2 km NE", "Cambridge, 2 km S"]
    assert len(set(names(*[(52.2 + step * 2e-5, 0.12) for step in range(9)]))) == 9


def test_towns_are_found_across_the_antimeridian():
    assert {"Suva", "Apia"} <= set(towns_within(175, -22, -170, -10, 20)["name"])


def test_a_table_with_no_places_says_so():
    with pytest.raises(parvi.ParviError, match="no column holds the latitude"):
        parvi.cluster(parvi.read({"a": [1, 2]}), space="location")


def test_fiji_is_the_same_in_both_conventions(real_data):
    east, west = (parvi.cluster(parvi.read(real_data / f"places/fiji-quakes{end}.csv")) for end in ("", "-180"))
    assert east.summary() == west.summary()
