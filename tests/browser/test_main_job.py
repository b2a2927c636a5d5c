"""From a file to exported clusters."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from browser.driving import MEASUREMENTS, PLACES, SIZES, blobs, records


@pytest.mark.parametrize(("content", "role"), [(PLACES, "region"), (MEASUREMENTS, "application")], ids=["map", "plot"])
def test_upload_explore_export_and_delete(visit, content, role):
    page, clusters = visit.page, visit.clusters
    opened = page.get_by_role("region", name="Open cluster").get_by_role("heading")
    visit.cluster(content, "mine.csv")
    expect(page.get_by_role(role, name=re.compile("^(Map|Scatter plot)"))).to_be_visible()
    expect(page.get_by_role("heading", name="4 clusters, clearly separated")).to_be_visible()
    expect(page.locator(".cluster-size")).to_have_text([str(size) for size in SIZES])

    page.get_by_role("slider").press("ArrowLeft")
    expect(clusters).to_have_count(3)
    assert visit.server.http.get("/jobs").json()["total"] == 1

    page.mouse.click(**visit.await_painted(clusters.last))
    expect(clusters.last.get_by_role("button", pressed=True)).to_be_visible()
    clusters.first.get_by_role("button").first.click()
    size = int(clusters.first.locator(".cluster-size").inner_text())
    expect(visit.rows).to_contain_text(f"1–50 of {size}")
    first_row = visit.rows.get_by_role("row").nth(1).text_content()
    visit.button("Next page").click()
    expect(visit.rows).to_contain_text(f"51–100 of {size}")
    expect(visit.rows.get_by_role("row").nth(1)).not_to_have_text(first_row)

    visit.rename(clusters.first, "Regulars")
    expect(opened).to_have_text("Regulars")

    exported = Counter(row["cluster_name"] for row in records(visit.export("Rows, as CSV")))
    assert (len(exported), exported.total(), exported["Regulars"]) == (3, sum(SIZES), size)

    page.reload()
    expect(clusters).to_have_count(3)
    expect(opened).to_have_text("Regulars")

    while "m=3" in page.url:
        page.go_back()
    expect(clusters).to_have_count(4)
    expect(visit.rows).to_be_hidden()
    page.go_back()
    expect(page.get_by_role("link", name="4 clusters, clearly separated")).to_be_visible()

    visit.button("Delete mine.csv").click()
    visit.button("Keep").click()
    assert visit.server.http.get("/datasets").json()["total"] == 1
    visit.button("Delete mine.csv").click()
    visit.button("Delete").click()
    expect(page.get_by_text("Nothing yet")).to_be_visible()
    assert visit.server.http.get("/datasets").json()["total"] == 0


def test_a_file_dropped_anywhere_is_clustered(visit):
    visit.drop(MEASUREMENTS, "a.csv", "Drop to cluster")
    visit.await_result()
    expect(visit.clusters).to_have_count(4)


def test_a_sample_takes_one_click_and_fits_a_phone(visit):
    visit.page.set_viewport_size({"width": 360, "height": 700})
    visit.page.get_by_role("button", name="Shop customers").click()
    visit.await_result()
    visit.clusters.last.get_by_role("button").first.click()
    expect(visit.page.get_by_role("region", name="Open cluster")).to_be_in_viewport()
    for view in ("Profile", "Key columns", "Outliers", "Data"):
        visit.view(view)
        expect(visit.page.get_by_role("table").first).to_be_visible()
        assert visit.page.evaluate("document.documentElement.scrollWidth") == 360


def test_added_files_are_clustered_with_the_first(visit):
    visit.cluster(MEASUREMENTS)
    visit.view("Data")
    visit.upload(blobs("width,height,depth", [[80, 80, 80]], 1.5, [60]), "more.csv", opener="Add files")
    expect(visit.page.get_by_role("banner")).to_contain_text(f"{sum(SIZES) + 60} rows")
    expect(visit.clusters.filter(has_text="60")).to_have_count(1)


def test_a_rename_can_be_abandoned_or_undone(visit):
    visit.cluster(PLACES)
    first = visit.clusters.first
    expect(first).to_contain_text("Helsinki")
    visit.rename(first, "Never mind", key="Escape")
    visit.rename(first, "Capital")
    expect(first).to_contain_text("Capital")
    visit.page.reload()
    visit.button("Undo rename").click()
    expect(first).to_contain_text("Helsinki")
    expect(visit.button("Undo rename")).to_be_hidden()


def test_a_slow_reply_does_not_replace_a_later_choice(visit):
    page, held = visit.page, []
    visit.cluster(MEASUREMENTS)
    page.route(re.compile(r"/view\?m=30&"), lambda route: held.append(route))
    with page.expect_request(re.compile(r"/view\?m=30&")):
        page.get_by_role("slider").press("End")
    page.get_by_role("slider").press("Home")
    held[0].continue_()
    expect(page.get_by_role("region", name="Picture")).to_have_attribute("aria-busy", "false")
    expect(visit.clusters).to_have_count(2)
