import json
from datetime import datetime

import numpy as np
import openpyxl
import polars as pl
import pytest
from PIL import Image, ImageColor

import parvi
from parvi import answers

NOTES = ["=1+1", "<r>&</r>", "http://a.example", *"ÅBCDEFGHIJKL"]


@pytest.fixture
def result(write):
    rows = [
        f"00{n},{10**17 + n},{-n - 0.5},{note},2024-05-{n + 1:02d} 10:00,{-17 - n % 4},{178 + n % 5}"
        for n, note in enumerate(NOTES)
    ]
    text = "\n".join(["zip,id,=size,note,seen,lat,lon", *rows, f"0099,{10**17 + 99},big,-,,,"])
    return parvi.cluster(parvi.read(write(text)), m=1).rename(0, "=cmd")


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(result, tmp_path):
    parvi.export(result, tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    header, *rows = book["Rows"].values
    assert header == ("zip", "id", "=size", "note", "seen", "lat", "lon", "cluster", "cluster_name", "distance_m")
    assert rows[0][:9] == ("000", str(10**17), -0.5, "=1+1", datetime(2024, 5, 1, 10), -17, 178, 0, "=cmd")
    assert [row[3].strip() for row in rows[:-1]] == NOTES
    assert (rows[-1][2], rows[-1][7]) == ("big", None)
    assert all(cell.data_type != "f" for sheet in book for row in sheet.rows for cell in row)
    assert list(book["Clusters"].values)[1][:3] == (0, "=cmd", 15)


def test_parquet_keeps_types(result, tmp_path):
    parvi.export(result, tmp_path / "out.parquet")
    row = pl.read_parquet(tmp_path / "out.parquet").row(0, named=True)
    assert (row["zip"], row["id"], row["note"], row["seen"], row["lat"]) == (
        "000",
        str(10**17),
        "=1+1",
        datetime(2024, 5, 1, 10),
        -17,
    )


def test_distances_are_metres_along_the_ground(tmp_path):
    parvi.export(parvi.cluster(parvi.read({"lat": [10.0, 50.0], "lon": [5.0, 5.0]}), m=1), tmp_path / "out.csv")
    assert pl.read_csv(tmp_path / "out.csv")["distance_m"].to_list() == pytest.approx([20 * 111_195.08] * 2)


def test_geojson_points_are_within_180_degrees(result, tmp_path):
    parvi.export(result, tmp_path / "out.geojson")
    features = json.loads((tmp_path / "out.geojson").read_text())["features"]
    assert features[4]["geometry"] == {"type": "Point", "coordinates": [-178, -17]}
    assert (features[4]["properties"]["id"], features[4]["properties"]["cluster_name"]) == (str(10**17 + 4), "=cmd")
    assert (len(features), features[-1]["geometry"]) == (16, None)


def test_a_hull_is_cut_at_the_antimeridian(result, tmp_path):
    parvi.export(result, tmp_path / "out.hulls.geojson")
    (feature,) = json.loads((tmp_path / "out.hulls.geojson").read_text())["features"]
    rings = [np.array(polygon[0]) for polygon in feature["geometry"]["coordinates"]]
    assert [(ring[:, 0].min(), ring[:, 0].max()) for ring in rings] == [(178, 180), (-180, -178)]
    assert all((ring[0] == ring[-1]).all() for ring in rings)


def test_centroids_are_in_the_users_units(result, tmp_path):
    parvi.export(result, tmp_path / "centroids.csv")
    assert pl.read_csv(tmp_path / "centroids.csv").to_dicts() == [
        {"cluster": 0, "cluster_name": "'=cmd", "rows": 15, **result.clusters[0].center}
    ]


@pytest.mark.parametrize("scale", [100_000, 0.01])
def test_uef_files_are_read_back(tmp_path, scale):
    points = np.random.default_rng(0).integers(0, 50, (200, 2)) * scale
    result = parvi.cluster(parvi.read(points if scale < 1 else {"x": points[:, 0], "y": points[:, 1]}), m=4)
    for name in ("out.cb", "out.pa"):
        parvi.export(result, tmp_path / name)
    assert (tmp_path / "out.cb").read_bytes().startswith(b"VQ CODEBOOK 2.0") == (scale > 1)
    assert parvi.read(tmp_path / "out.cb").to_polars().to_numpy()[:, :2] == pytest.approx(result.centroids, rel=1e-5)
    assert (parvi.read(tmp_path / "out.pa").to_polars().to_series().to_numpy() == result.labels + 1).all()


def test_the_plot_shows_each_cluster_in_its_colour(tmp_path):
    result = parvi.cluster(parvi.read(np.random.default_rng(0).random((300, 2))), m=5)
    parvi.export(result, tmp_path / "out.png")
    plot = Image.open(tmp_path / "out.png").crop((120, 100, 1150, 910))
    assert {ImageColor.getrgb(cluster.color) for cluster in result.clusters} <= {
        color for _, color in plot.getcolors(2**20)
    }


def test_impossible_exports_say_why(result, tmp_path):
    table = parvi.cluster(parvi.read({"a": [1, 2, 3, 4], "b": list("xxyy")}), m=2)
    for rows, name, cause in [
        (table, "out.geojson", "needs a latitude"),
        (table, "out.cb", "only numbers"),
        (table, "out.doc", "must end with the format"),
        (answers.assign(result, [{"lat": 1, "lon": 2}]), "out.png", "does not hold rows"),
    ]:
        with pytest.raises(parvi.ParviError, match=cause):
            parvi.export(rows, tmp_path / name)
