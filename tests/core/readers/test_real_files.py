"""Public files, with the rows, types and roles that their sources document."""

import gzip

import numpy as np
import pytest

import parvi

PLACE = {"latitude": "latitude", "longitude": "longitude"}
FIJI = (1000, "nnnnn", {"lat": "latitude", "long": "longitude"})
LOG = {"time": "time", "lat": "latitude", "lon": "longitude"}

# The rows, a letter for each column's type (w for text), and the roles of the columns that are not features.
FILES = {
    "places/Cambridge_gowalla.csv": (
        1871,
        "nntwnnnt",
        {"ID": "id", "User_ID": "entity", "loc_ID": "id", "lat": "latitude", "lon": "longitude"}
        | {"date": "ignore", "Time": "ignore", "date Time": "time"},
    ),
    "places/airports.csv": (3376, "wwwccnn", PLACE | {"iata": "id", "name": "text", "city": "text"}),
    "places/earthquakes-23k.csv": (23412, "tnnn", {"Date": "time", "Latitude": "latitude", "Longitude": "longitude"}),
    "places/fiji-quakes.csv": FIJI,
    "places/fiji-quakes-180.csv": FIJI,
    "places/usgs-earthquakes-week.geojson": (
        1707,
        "wnwttnwwnnnccnncwwcwnnnnccwnnn",
        PLACE
        | dict.fromkeys(["id", "url", "detail", "code", "ids"], "id")
        | dict.fromkeys(["place", "types", "title"], "text")
        | {"time": "time", "alert": "ignore"},
    ),
    "tables/credit-customers.csv": (4454, "cncnncccnnnnnn", {}),
    "tables/eurojobs.csv": (26, "w" + "n" * 9, {"Country": "text"}),
    "tables/iris.csv": (150, "nnnnc", {"Species": "label"}),
    "tables/penguins.csv": (344, "ccnnnncn", {"species": "label"}),
    "tables/penguins-raw.csv": (
        344,
        "cnccccwctnnnncnnw",
        {"Sample Number": "id", "Species": "label", "Individual ID": "entity"}
        | {"Region": "ignore", "Stage": "ignore", "Comments": "text"},
    ),
    "tables/ratings-insteval.csv": (73421, "nnn", {"user": "entity", "item": "id"}),
    "tables/wholesale-customers.csv": (440, "n" * 8 + "w", {"column_12": "text"}),
    "tables/wine.arff": (178, "c" + "n" * 13, {"class": "label"}),
    "tables/wine.csv": (178, "n" * 14, {"class": "label"}),
    "text/banking77-train.csv": (10003, "wc", {"text": "text", "category": "label"}),
    "text/stackoverflow-titles.csv": (13334, "wc", {"text": "text", "label": "label"}),
    "gps/csv/e7_integers.csv": (
        3,
        "tnnnnnnn",
        PLACE | {"timestamp": "time", "latitudeE7": "ignore", "longitudeE7": "ignore"},
    ),
    "gps/csv/gpslogger.csv": (3, "tnnnnnnnccn", LOG | {"provider": "ignore", "activity": "ignore"}),
    "gps/csv/nsew_suffixes.csv": (
        3,
        "nctwwnnnnn",
        PLACE
        | {"INDEX": "id", "timestamp": "time"}
        | dict.fromkeys(["TAG", "LATITUDE N/S", "LONGITUDE E/W"], "ignore"),
    ),
    "gps/csv/semicolon_eu.csv": (3, "tnnnnn", LOG),
    "gps/geojson/gpslogger_example.json": (1, "nnwnttnn", PLACE | {"provider": "text", "time": "time"}),
    "sipu/mopsi/mopsi-finland.arff": (13467, "nn", {}),
    "sipu/mopsi/mopsi-joensuu.arff": (4590, "nn", {}),
    "sipu/uef-binary/s1.ts": (5000, "nn", {}),
}


@pytest.mark.parametrize("name", FILES)
def test_rows_types_and_roles(real_data, name):
    table = parvi.read(real_data / name)
    types = "".join("w" if column.type == "text" else column.type[0] for column in table.columns)
    roles = {column.name: column.role for column in table.columns if column.role != "feature"}
    assert (len(table), types, roles) == FILES[name]


def test_features_that_each_have_other_properties(real_data):
    frame = parvi.read(real_data / "gps/geojson/various_fields.geojson").to_polars()
    assert frame.select("latitude", "longitude").rows() == [(52.52, 13.405), (52.521, 13.406), (52.522, 13.407)]


def test_every_benchmark_matrix_has_the_numbers_that_numpy_reads(real_data):
    folder = real_data / "sipu"
    # The text files at the top only describe the sets.
    paths = [*folder.glob("*.gz"), *folder.glob("*/*.txt*"), *folder.glob("*/*.cb"), *folder.glob("*/*.pa")]
    assert len(paths) > 90
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
            lines = file.read().split("---\n")[-1].splitlines()
        table = parvi.read(path)
        assert np.array_equal(table.to_polars().to_numpy(), np.loadtxt(lines, ndmin=2)), path
        assert {column.role for column in table.columns} == {"label" if path.suffix == ".pa" else "feature"}, path


def test_the_binary_training_set_has_the_points_of_the_text(real_data):
    binary, text = (parvi.read(real_data / "sipu" / name) for name in ("uef-binary/s1.ts", "s1.data.gz"))
    assert sorted(binary.to_polars().rows()) == sorted(text.to_polars().rows())
