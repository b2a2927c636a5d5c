"""The map and the plot."""

import re

import pytest
from playwright.sync_api import expect

from browser.driving import MEASUREMENTS, PLACES, blobs

STYLE = {"version": 8, "sources": {}, "layers": [{"id": "ground", "type": "background"}]}


def mock_streets(visit, **reply):
    """Answers for the streets host, and gives the list of its requests."""
    url, asked = visit.server.http.get("/basemap").json()["streets_style_url"], []

    def answer(route):
        asked.append(route.request.url)
        route.fulfill(headers={"Access-Control-Allow-Origin": "*"}, **reply)

    visit.mocked.append(url)
    visit.page.route(url, answer)
    return asked


def test_streets_are_fetched_only_after_consent_which_is_remembered(visit):
    page, asked = visit.page, mock_streets(visit, json=STYLE)
    visit.cluster(PLACES)
    expect(page.get_by_text("Natural Earth")).to_be_visible()
    expect(page.get_by_text(re.compile(r"127\.0\.0\.1.* learns the area"))).to_be_visible()
    assert asked == []

    visit.button("Show streets").click()
    expect(page.get_by_text("Natural Earth")).to_be_hidden()
    with page.expect_response("**/style.json"):
        page.reload()
    assert visit.await_painted(visit.clusters.first)
    page.get_by_role("checkbox", name="Streets").uncheck()
    expect(page.get_by_text("Natural Earth")).to_be_visible()
    assert len(asked) == 2


def test_the_offline_map_stands_in_for_streets_that_fail(visit):
    visit.expected_statuses.add(404)
    mock_streets(visit, status=404)
    visit.cluster(PLACES)
    visit.button("Show streets").click()
    expect(visit.alert).to_contain_text("Streets could not be loaded")
    expect(visit.page.get_by_text("Natural Earth")).to_be_visible()


def test_places_across_the_antimeridian_are_drawn_side_by_side(visit):
    visit.cluster(blobs("lat,lon", [[-17, 178], [-17, -178]], 0.1, [80, 40]))
    west, east = (visit.await_painted(cluster) for cluster in visit.clusters.all())
    assert east["x"] - west["x"] > 400
    assert east["y"] == pytest.approx(west["y"], abs=15)


@pytest.mark.parametrize("content", [PLACES, MEASUREMENTS], ids=["map", "plot"])
def test_a_dragged_picture_is_the_same_after_reload(visit, content):
    page, first = visit.page, visit.clusters.first
    visit.cluster(content)
    start = visit.await_painted(first)
    page.mouse.move(700, 400)
    page.mouse.down()
    page.mouse.move(715, 375, steps=3)
    # A pause before letting go, or the map would glide on.
    page.wait_for_timeout(250)
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"\?box=[-\d.,]+$"))
    moved = visit.locate(first)
    assert moved["y"] < start["y"] - 10
    page.reload()
    assert visit.await_painted(first) == pytest.approx(moved, abs=3)


def test_pointing_at_a_point_marks_its_cluster_in_the_list(visit):
    visit.cluster(MEASUREMENTS)
    cluster = visit.clusters.nth(2)
    visit.page.mouse.move(**visit.await_painted(cluster))
    expect(visit.page.get_by_role("tooltip")).to_contain_text("70 rows")
    expect(cluster).to_contain_class("hovered")


def test_the_plot_shows_any_two_columns(visit):
    page = visit.page
    visit.cluster(MEASUREMENTS)
    page.get_by_label("Horizontal axis").select_option(label="depth")
    page.get_by_label("Vertical axis").select_option(label="width")
    expect(page.get_by_role("application", name="Scatter plot of width against depth")).to_be_visible()
    shallow, middle, deep = (visit.await_painted(visit.clusters.nth(rank)) for rank in range(3))
    assert shallow["x"] < middle["x"] < deep["x"]
    assert middle["y"] < shallow["y"]


def test_zooming_into_a_thinned_plot_fetches_more_points(visit):
    page = visit.page
    visit.cluster(blobs("x,y", [[0, 0], [9, 9]], 1, [20_000, 20_000]))
    expect(page.get_by_text("of 40,000 points drawn")).to_be_visible()
    with page.expect_response(re.compile("outline=cells")):
        visit.pick("Cells")
    visit.clusters.first.get_by_role("button").first.click()
    with page.expect_response(re.compile("bbox=")) as detail:
        visit.button("Zoom to this cluster").click()
    assert len(detail.value.json()["x"]) > 15_000


def test_without_webgl_places_are_drawn_on_a_plot(visit):
    visit.page.evaluate(
        """() => {
            const prototype = HTMLCanvasElement.prototype, real = prototype.getContext;
            prototype.getContext = function (kind) { return kind === "2d" ? real.call(this, kind) : null; };
        }"""
    )
    visit.cluster(PLACES)
    expect(visit.page.get_by_text("this browser has no WebGL")).to_be_visible()
    expect(visit.page.get_by_role("application", name="Scatter plot")).to_be_visible()
    assert visit.await_painted(visit.clusters.first)
