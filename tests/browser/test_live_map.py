"""The live map, its timeline, and results in the `time` space."""

import re

import pytest
from playwright.sync_api import expect

from browser.driving import FIRST_JOB_MS

# Each of 20 users is at the same spot in Helsinki in May, and around Tampere or Turku in June.
FIXES = [
    {"user_id": f"u{user}", "lat": lat, "lon": lon, "time": time, "plan": "pro" if user < 5 else "free"}
    for user in range(20)
    for lat, lon, time in [
        *((60.17, 24.94, f"2024-05-{day:02}T01:00:00+03:00") for day in (2, 3, 4)),
        ((61.5 if user % 2 else 60.45) + user / 1000, 23.79 if user % 2 else 22.27, "2024-06-20T12:00:00+03:00"),
    ]
]
AROUND_HELSINKI = "area=24.8,60.1,25.08,60.24"

_PAINTED = """(selector) => {
    const canvas = document.querySelector(selector);
    if (!canvas?.width) return false;
    return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
}"""


def start(server, points):
    reply = server.http.post("/datasets/live?wait=120", json={"name": "Fixes", "points": points})
    return f"/datasets/{reply.raise_for_status().json()['id']}"


def run(server, url, **request):
    job = server.http.post("/jobs?wait=120", json={"dataset_id": url.rpartition("/")[2], **request})
    return f"/jobs/{job.raise_for_status().json()['id']}"


@pytest.fixture
def fixes(visit):
    return start(visit.server, FIXES)


def show(visit, url, canvas="canvas.bubbles"):
    visit.page.goto(url)
    visit.page.wait_for_function(_PAINTED, arg=canvas, timeout=FIRST_JOB_MS)


def counts(visit):
    return visit.page.get_by_role("region", name="Live map").get_by_role("heading")


def basemap(visit):
    return visit.page.locator(".basemap canvas")


def test_markers_open_by_zooming_and_then_as_a_list(visit, fixes):
    page = visit.page
    show(visit, f"{fixes}?area=-25,40,75,72")
    expect(counts(visit)).to_have_text("80 rows · 20 users")
    basemap(visit).press("Enter")
    page.wait_for_url(re.compile(r"area=(1|2)\d"))

    show(visit, f"{fixes}?{AROUND_HELSINKI}")
    basemap(visit).hover()
    expect(page.get_by_role("tooltip")).to_have_text("60 rows · 20 users")
    basemap(visit).click()
    expect(visit.rows.locator("tbody tr")).to_have_count(50)
    visit.button("Next page").click()
    expect(visit.rows.locator("tbody tr")).to_have_count(10)
    page.keyboard.press("Escape")
    expect(visit.rows).to_be_hidden()


def test_a_user_is_found_and_followed(visit, fixes):
    page = visit.page
    visit.expected_statuses.add(404)
    show(visit, fixes)
    search, found = page.get_by_role("searchbox", name="Find a user"), page.get_by_role("region", name="Found")
    search.fill("nobody")
    search.press("Enter")
    expect(visit.alert).to_contain_text("No row has the user_id 'nobody'")
    search.fill("u3")
    search.press("Enter")
    expect(found).to_contain_text("61.503")

    fix = {"user_id": "u3", "lat": 61.505, "lon": 23.79, "time": "2024-06-21T12:00:00+03:00"}
    visit.server.http.post(f"{fixes}/points", json={"points": [fix]}).raise_for_status()
    expect(counts(visit)).to_have_text("81 rows · 20 users")
    expect(found).to_contain_text("61.505")
    visit.button("Show only these rows").click()
    expect(counts(visit)).to_have_text("5 rows · 1 user")


def test_the_timeline_filters_by_instants(visit, fixes):
    page = visit.page
    # In UTC the first fixes are on 1 May, though their own clocks say the 2nd.
    show(visit, f"{fixes}?period=2024-05-01T00:00:00,2024-05-02T00:00:00")
    expect(counts(visit)).to_have_text("20 rows · 20 users")
    visit.button("Clear the period").click()

    timeline = page.get_by_role("application", name="Rows over time")
    width = timeline.bounding_box()["width"]
    timeline.drag_to(timeline, source_position={"x": width / 2, "y": 30}, target_position={"x": 1, "y": 30})
    expect(counts(visit)).to_have_text("60 rows · 20 users")
    timeline.press("Escape")
    expect(counts(visit)).to_have_text("80 rows · 20 users")
    timeline.press("+")
    timeline.press("Enter")
    expect(page.get_by_text("No rows match.")).to_be_visible()
    page.wait_for_url(re.compile(r"(?=.*span=2024-05-1)(?=.*period=2024-05-2)"))

    timeline.hover()
    page.mouse.wheel(0, -4000)
    expect(timeline.locator("svg")).to_contain_text(re.compile(r"\d\d:\d\d"))


def test_last_locations_are_clustered_and_kept_on_a_rerun(visit, fixes):
    page = visit.page
    show(visit, fixes)
    page.get_by_label("Last location only").check()
    expect(counts(visit)).to_have_text("20 rows · 20 users")
    visit.button("Filter").click()
    page.get_by_label("Filter by").select_option("plan")
    page.get_by_role("checkbox", name="free").check()
    expect(counts(visit)).to_have_text("15 rows · 15 users")
    page.keyboard.press("Escape")
    visit.button("Cluster these rows").click()
    expect(visit.clusters.first).to_be_visible(timeout=FIRST_JOB_MS)

    visit.pick("Settings")
    expect(page.get_by_label("Only each user's last location; plan: free")).to_be_checked()
    visit.rerun("Find clusters")
    selection = visit.request()["selection"]
    assert (selection["per"], selection["where"]) == ("latest", {"plan": ["free"]})

    visit.view("Live map")
    visit.server.http.post(f"{fixes}/points/delete", json={"ids": ["u19"]}).raise_for_status()
    expect(page.get_by_text("The data have changed since this run")).to_be_visible()
    expect(counts(visit)).to_have_text("15 rows · 15 users")
    visit.pick("Now")
    expect(counts(visit)).to_have_text("76 rows · 19 users")


def test_points_show_across_the_antimeridian_and_at_the_pole(visit):
    url = start(visit.server, [{"id": "east", "lat": 0, "lon": -179.5}, {"id": "pole", "lat": 90, "lon": 0}])
    for area, name in [("-541,-1,-538,1", "east"), ("-10,84,10,85.5", "pole")]:
        show(visit, f"{url}?area={area}")
        basemap(visit).press("Enter")
        expect(visit.page.get_by_role("region", name="Row", exact=True)).to_contain_text(name)


def test_a_result_by_time_needs_no_places(visit):
    page = visit.page
    times = "\n".join(f"2024-{month:02}-10 {hour:02}:00,{hour}" for month in (2, 9) for hour in range(8, 20))
    dataset = visit.server.http.post("/datasets?wait=120", files={"files": ("sales.csv", f"when,sum\n{times}")}).json()
    show(visit, run(visit.server, dataset["id"], space="time", m=2), "canvas.time-bars")
    picture = page.get_by_role("region", name="Picture")
    expect(page.get_by_role("tab", name="Live map")).to_have_count(0)
    expect(picture.locator("svg")).to_contain_text(["Apr"])
    picture.get_by_title("10 Feb 2024").click()
    expect(visit.rows.locator("tbody tr")).to_have_count(12)
    visit.button("Zoom to this cluster").click()
    expect(picture.locator("svg.time-axis")).to_contain_text("12:00")
    visit.pick("By hour of the day")
    expect(picture.locator("svg.axes")).to_contain_text("2024")


def test_a_space_that_solves_is_sent_no_method_and_no_m(visit, fixes):
    page = visit.page
    page.goto(run(visit.server, fixes, space="location", method="kmeans", m=3) + "?panel=settings")
    page.get_by_label("Cluster by").select_option("events")
    expect(page.get_by_label("Method")).to_be_hidden()
    earlier = visit.id
    visit.button("Find clusters").click()
    page.wait_for_url(lambda url: earlier not in url)
    assert visit.request()["m"] is None
