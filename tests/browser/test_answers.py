"""What the page tells of a result, and what can be taken away from it."""

import re

import numpy as np
import openpyxl
import polars as pl
import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.driving import MEASUREMENTS, PLACES, SIZES, records, with_column

NUMBERED = with_column(MEASUREMENTS, "customer_id", [f"C{number}" for number in range(sum(SIZES))])


def test_the_profile_gives_means_and_opens_a_cluster(visit):
    page = visit.page
    visit.cluster(MEASUREMENTS)
    visit.view("Profile")
    cells = visit.table("Profile").filter(has_text="depth").get_by_role("cell")
    expect(cells).to_have_count(5)
    assert [float(text) for text in cells.all_inner_texts()] == pytest.approx([17.2, 10, 20, 30, 10], abs=0.6)
    cells.nth(3).hover()
    expect(visit.clusters.nth(2)).to_contain_class("hovered")

    page.get_by_role("table", name="Profile").get_by_role("button").nth(2).click()
    visit.pick("Typical")
    expect(page).to_have_url(re.compile("rows=typical"))
    page.reload()
    expect(page.get_by_role("region", name="Open cluster")).to_contain_text(re.compile("70 rows.*Stable"))
    expect(visit.table("Against the average").first).to_contain_text("depth")
    expect(visit.rows.locator("tbody tr")).to_have_count(3)


def test_noise_columns_are_dropped_in_one_click(visit):
    visit.cluster(with_column(MEASUREMENTS, "static", np.random.default_rng(1).normal(size=sum(SIZES))))
    visit.view("Key columns")
    expect(visit.table("Key columns").last).to_contain_text(re.compile("static.*Leave out"))
    visit.rerun("Cluster by these 3")
    assert visit.request()["space"]["columns"] == ["width", "height", "depth"]


def test_the_worst_outliers_are_set_aside_and_listed(visit):
    visit.cluster(f"{MEASUREMENTS}\n900,-700,555")
    visit.view("Outliers")
    listed = visit.rows.locator("tbody tr")
    expect(listed.first).to_contain_text("555")
    visit.rerun("Set aside")
    expect(visit.heading("3 rows set aside")).to_be_visible()
    expect(listed).to_contain_text(["Set aside"] * 3)
    expect(listed).to_have_count(3)
    expect(visit.clusters).to_have_count(4)


def test_known_classes_are_compared_unasked(visit):
    visit.cluster(with_column(MEASUREMENTS, "class", np.repeat(["oak", "elm", "ash", "fir"], SIZES)))
    expect(visit.page.get_by_text("Full agreement with class.")).to_be_visible()
    visit.button("Compare").click()
    expect(visit.table("Cross table").nth(1).get_by_role("cell")).to_have_text(["90", "", "90", "", ""])
    expect(visit.page.locator(".measures strong")).to_have_text(["0", "1.00", "1.00", "1.00"])


@pytest.mark.parametrize(("content", "geojson"), [(PLACES, 1), (MEASUREMENTS, 0)], ids=["map", "plot"])
def test_the_exported_picture_is_the_one_on_show(visit, content, geojson):
    visit.cluster(content)
    spot = visit.await_painted(visit.clusters.first)
    surface = visit.page.locator(".surface").bounding_box()
    visit.button("Export").click()
    expect(visit.page.get_by_role("button", name="Rows, as CSV")).to_be_visible()
    expect(visit.page.get_by_role("button", name="Rows, as GeoJSON")).to_have_count(geojson)
    pixels = np.array(Image.open(visit.download("Picture, as PNG")).convert("RGB"))[::2, ::2]
    clusters = visit.server.http.get(f"/jobs/{visit.id}/result").json()["clusters"]
    color = list(bytes.fromhex(max(clusters, key=lambda cluster: cluster["size"])["color"][1:]))
    across = np.nonzero((abs(pixels[:, : int(surface["width"])] - color) < 12).all(axis=2))[1]
    assert np.median(across) == pytest.approx(spot["x"] - surface["x"], abs=10)


def test_a_dropped_file_is_scored_or_refused_with_the_cause(visit):
    visit.expected_statuses.add(422)
    visit.cluster(MEASUREMENTS)
    visit.view("Score and update")
    visit.drop("colour,size\nred,1\nblue,2", "other.csv", "Drop to score")
    expect(visit.alert).to_contain_text("width")
    visit.drop("width,height,depth\n10,10,10\n11,9,\n40,40,10", "next.csv", "Drop to score")
    expect(visit.table("Scored rows").locator("td:nth-child(3)")).to_have_text(["2", "0", "0", "1"])
    expect(visit.page.get_by_text("1 in 'depth'")).to_be_visible()
    scored = records(visit.download("Download CSV"))
    assert scored[2]["cluster_name"] == visit.clusters.last.locator(".cluster-name").inner_text()


def test_newer_data_keep_the_names_and_list_the_rows_that_moved(visit):
    visit.cluster(NUMBERED)
    visit.rename(visit.clusters.last, "Rare")
    expect(visit.clusters.last).to_contain_text("Rare")
    header, _, *lines = NUMBERED.splitlines()
    earlier = visit.id
    visit.view("Score and update")
    visit.upload("\n".join([header, "40,40,10,C0", *lines]), "june.csv", opener="Use in place of these rows")
    visit.await_run(earlier)
    expect(visit.heading("1 row moved to another cluster")).to_be_visible()
    expect(visit.rows.locator("tbody tr")).to_contain_text([re.compile("Rare.*C0")])
    expect(visit.clusters.last).to_contain_text(re.compile("Rare.*41"))


def european(frame):
    """As a spreadsheet saves it in much of Europe."""

    def cell(value):
        if value is None or isinstance(value, str):
            return value or ""
        return f"{value:,.{2 if isinstance(value, float) else 0}f}".translate(str.maketrans(",.", ".,"))

    return "".join(";".join(map(cell, row)) + "\r\n" for row in [frame.columns, *frame.rows()]).encode("windows-1252")


def test_a_european_customer_file_becomes_named_segments_that_score_the_next_month(visit, real_data):
    customers = pl.read_csv(real_data / "tables/credit-customers.csv").rename({"Price": "Price €", "Age": "Âge"})
    may, june = customers[:3000], customers[3000:]
    visit.cluster(european(may), "may.csv")
    names = [f"Segment {number} – café" for number in range(visit.clusters.count())]
    for cluster, name in zip(visit.clusters.all(), names, strict=True):
        visit.rename(cluster, name)
        expect(cluster).to_contain_text(name)
    visit.view("Profile")
    expect(visit.table("Profile")).to_have_count(customers.width)

    def check(file, given):
        header, *rows = openpyxl.load_workbook(file, read_only=True).worksheets[0].values
        assert list(header[: given.width]) == given.columns
        assert [row[: given.width] for row in rows] == given.rows()
        found = [row[header.index("cluster_name")] for row in rows]
        assert set(found) == set(names)
        return [f"{found.count(name):,}" for name in names]

    expect(visit.page.locator(".cluster-size")).to_have_text(check(visit.export("for Excel"), may))
    visit.view("Score and update")
    visit.upload(european(june), "june.csv")
    expect(visit.heading(f"{len(june):,} rows scored")).to_be_visible()
    counts = check(visit.download("Download Excel"), june)
    expect(visit.table("Scored rows").locator("td:nth-child(3)")).to_have_text(counts)
