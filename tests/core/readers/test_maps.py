"""GeoJSON, GeoPackage, Shapefile and GeoParquet."""

import json
import subprocess
import sys

import polars as pl
import pytest
import shapely

import parvi

TOWNS = {"town": ["Jyväskylä", "Oulu"], "people": [145, 214]}
DEGREES = ["POINT (27 62)", "POINT (-177 -17.5)"]
METRES = ["POINT (500000 6874180.15)", "POINT (500010 6874190)"]


def roles(table):
    return {column.name: column.role for column in table.columns}


def noted(table, words):
    return any(words in note for note in table.report.notes)


def test_points(mapped):
    table = parvi.read(mapped(TOWNS, DEGREES))
    assert table.to_polars().rows() == [("Jyväskylä", 145, 62, 27), ("Oulu", 214, -17.5, -177)]
    assert list(roles(table).values())[2:] == ["latitude", "longitude"]


def test_metres_are_reprojected(mapped):
    table = parvi.read(mapped(TOWNS, METRES, "EPSG:3067"))
    assert table.to_polars().select("latitude", "longitude").row(0) == pytest.approx((62, 27))
    assert noted(table, "Reprojected")


@pytest.mark.filterwarnings("ignore:'crs' was not provided")
def test_metres_with_no_system_lie_on_a_plane(mapped):
    table = parvi.read(mapped(TOWNS, METRES, None))
    assert table.to_polars().select("x", "y").row(0) == (500000, 6874180.15)
    assert (roles(table)["x"], noted(table, "plane")) == ("feature", True)


def test_an_area_is_placed_within_itself_and_a_row_with_no_geometry_is_kept(mapped):
    bend = "POLYGON ((0 0, 9 0, 9 1, 1 1, 1 9, 0 9, 0 0))"
    table = parvi.read(mapped(TOWNS, [bend, None]))
    placed, unplaced = table.to_polars().select("longitude", "latitude").rows()
    assert shapely.from_wkt(bend).contains(shapely.Point(placed))
    assert (unplaced, noted(table, "one point")) == ((None, None), True)


def test_the_geometry_wins_over_columns_of_degrees(mapped):
    found = roles(parvi.read(mapped({"latitude": [1.0, 2], "longitude": [3.0, 4]}, DEGREES)))
    assert found == {"latitude": "ignore", "longitude": "ignore", "latitude_2": "latitude", "longitude_2": "longitude"}


@pytest.mark.parametrize("name", ["urn:ogc:def:crs:EPSG::3067", "http://www.opengis.net/def/crs/EPSG/0/3067"])
def test_legacy_names_of_systems(make, write, name):
    frame = parvi.read(write(make.maps["geojson"](pl.DataFrame(TOWNS), METRES, name))).to_polars()
    assert frame["latitude"][0] == pytest.approx(62)


def test_features_on_lines_with_no_properties(write):
    feature = {"type": "Feature", "properties": None, "geometry": {"type": "Point", "coordinates": [27, 62, 9]}}
    assert parvi.read(write(f"{json.dumps(feature)}\n" * 2)).to_polars().rows() == [(62, 27, 9)] * 2


def test_geoparquet(make, write):
    frame = pl.DataFrame(TOWNS | {"shape": shapely.to_wkb(shapely.from_wkt(DEGREES)).tolist()})
    geo = json.dumps({"primary_column": "shape", "columns": {"shape": {"encoding": "WKB"}}})
    assert parvi.read(write(make.parquet(frame, metadata={"geo": geo}))).to_polars().row(0)[1:] == (145, 62, 27)


def test_the_largest_layer_is_read_unless_another_is_chosen(make, write):
    towns = pl.DataFrame(TOWNS)
    path = write(make.layers(".gpkg", {"one": (towns[:1], DEGREES[:1]), "two": (towns, DEGREES)})["map.gpkg"])
    assert (len(parvi.read(path)), len(parvi.read(path, sheet="one"))) == (2, 1)
    assert noted(parvi.read(path), "layer 'two'")


def test_parts_of_a_shapefile_are_no_use_alone(make, write):
    parts = make.layers(".shp", {"map": (pl.DataFrame(TOWNS), DEGREES)})
    for name, content in parts.items():
        with pytest.raises(parvi.ParviError, match=r"one part of a Shapefile.*Zip"):
            parvi.read(write(content, name))
    del parts["map.dbf"]
    with pytest.raises(parvi.ParviError, match=r"lacks its \.dbf"):
        parvi.read(write(make.zipped(parts)))


def test_a_virtual_layer_is_not_followed(make, write):
    outside = write("a,b\n1,2\n", "outside.csv")
    layer = f'<OGRVRTLayer name="outside"><SrcDataSource>{outside}</SrcDataSource></OGRVRTLayer>'
    virtual = f"<OGRVRTDataSource>{layer}</OGRVRTDataSource>"
    parts = make.layers(".shp", {"map": (pl.DataFrame(TOWNS), DEGREES)})
    with pytest.raises(parvi.ParviError):
        parvi.read(write(make.zipped(parts | {"map.shp": virtual})))
    code = "from parvi.readers.layers import gdal; print(sorted(gdal().list_drivers()))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "['ESRI Shapefile', 'GPKG']"


@pytest.mark.parametrize("stored", ["Jyväskylä".encode(), "Jyväskylä  ".encode("cp1252")])
def test_a_shapefile_that_names_no_encoding(make, write, stored):
    parts = make.layers(".shp", {"map": (pl.DataFrame(TOWNS), DEGREES)})
    parts["map.dbf"] = parts["map.dbf"].replace("Jyväskylä".encode(), stored)
    del parts["map.cpg"]
    assert parvi.read(write(make.zipped(parts))).to_polars()["town"][0] == "Jyväskylä"
