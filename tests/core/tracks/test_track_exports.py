import json
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest

import parvi
from sketches import commute, frame, rest, solve

GPX = "{http://www.topografix.com/GPX/1/1}"
NAME = '=SUM(1) <b>&"é'


@pytest.mark.parametrize(
    ("kind", "table"), [("stays", "places"), ("stays", "visits"), ("routes", "routes"), ("routes", "trips")]
)
def test_tables_are_written_with_inert_names(kind, table, tmp_path):
    result = solve(frame(commute(3), user="@a\x02<"), kind).rename(0, NAME)
    for suffix in ("csv", "geojson", "gpx"):
        parvi.export(result, tmp_path / f"{table}.{suffix}")
    cells, size = pl.read_csv(tmp_path / f"{table}.csv"), len(result.table(table))
    assert (len(cells), cells["cluster_name"][0]) == (size, f"'{NAME}")
    assert "line" not in cells or cells["line"][0].startswith("LINESTRING (5.12 52.09, ")
    features = json.loads((tmp_path / f"{table}.geojson").read_text("utf-8"))["features"]
    assert (len(features), features[0]["properties"]["cluster_name"]) == (size, NAME)
    assert np.ravel(features[0]["geometry"]["coordinates"])[:2].tolist() == [5.12, 52.09]
    elements = list(ElementTree.parse(tmp_path / f"{table}.gpx").getroot())
    assert (len(elements), elements[0].findtext(f"{GPX}name")) == (size, NAME)
    assert elements[0].tag == GPX + ("wpt" if kind == "stays" else "trk")


def test_a_line_is_cut_at_the_antimeridian(tmp_path):
    lon = (np.linspace(179.95, 180.05, 21) + 180) % 360 - 180
    result = solve(frame(rest(0, 20)).with_columns(lat=-16.8, lon=lon), "routes")
    assert result.table("routes")["line"][0].to_list() == [[179.95, -16.8], [180.05, -16.8]]
    parvi.export(result, path := tmp_path / "routes.geojson")
    parts = json.loads(path.read_text("utf-8"))["features"][0]["geometry"]["coordinates"]
    assert [[lon for lon, _ in part] for part in parts] == [[179.95, 180], [-180, -179.95]]


def test_a_name_asks_for_a_table_only_of_a_result_that_has_it(tmp_path):
    result = solve(commute(1), "location")
    parvi.export(result, tmp_path / "places.csv")
    assert len(pl.read_csv(tmp_path / "places.csv")) == len(commute(1))
    with pytest.raises(parvi.ParviError, match="no table 'places'"):
        parvi.export(result, tmp_path / "places.gpx")
