"""GPS tracks in the page: from a dropped file to Home and Office, and to routes."""

import json
import re
from datetime import UTC, datetime, timedelta

import numpy as np
from playwright.sync_api import expect

from browser.driving import records

HOME, OFFICE, SHOP, GYM = (60.20, 24.90), (60.17, 24.95), (60.17, 24.88), (60.22, 24.97)
# A day's trips, and starts and ends, in the light theme.
INK = "343a48"
# Midnight before a Monday in Helsinki.
START = datetime(2026, 1, 4, 22, tzinfo=UTC)


def fixes(stops, step_min):
    """Times and places along straight lines between `stops`, each an hour from the start and a place."""
    hours, places = np.array([hour for hour, _ in stops]), np.array([place for _, place in stops])
    for hour in np.arange(hours[0], hours[-1] + 1e-6, step_min / 60):
        time = START + timedelta(seconds=round(hour * 3600))
        yield f"{time:%FT%TZ}", *(round(np.interp(hour, hours, axis), 6) for axis in places.T)


def commuting(days, home=HOME, errand=SHOP):
    """At the office from 8:30 to 16:00, and on every second day on an errand afterwards."""
    stops = []
    for day in days:
        evening = [(16.5, errand), (17.5, errand), (18, home)] if day % 2 else [(16.5, home)]
        plan = [(0, home), (8, home), (8.5, OFFICE), (16, OFFICE), *evening, (23.95, home)]
        stops += [(24 * day + hour, place) for hour, place in plan]
    return list(fixes(stops, 3))


def gpx(*tracks, timed=True):
    def point(time, lat, lon):
        return f'<trkpt lat="{lat}" lon="{lon}">{f"<time>{time}</time>" if timed else ""}</trkpt>'

    body = "".join(f"<trk><trkseg>{''.join(point(*fix) for fix in track)}</trkseg></trk>" for track in tracks)
    return f'<?xml version="1.0"?><gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">{body}</gpx>'


def drives():
    """Of 15 minutes each: five to the office, three back, and one to the gym."""
    ways = [(HOME, OFFICE)] * 5 + [(OFFICE, HOME)] * 3 + [(SHOP, GYM)]
    return [list(fixes([(hour, start), (hour + 0.25, end)], 0.25)) for hour, (start, end) in enumerate(ways, 8)]


def await_pixels(visit, color):
    """Until the picture has something in this opaque colour."""
    visit.page.wait_for_function(
        """(color) => {
            const canvas = document.querySelector("canvas.scene");
            const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            return data.some((_, at) => at % 4 === 0 && color.every((value, channel) => data[at + channel] === value));
        }""",
        arg=[*bytes.fromhex(color), 255],
    )


def test_a_dropped_history_gives_home_and_office_and_keeps_names(visit):
    page = visit.page
    visit.drop(gpx(commuting(range(4))), "week.gpx", "Drop to cluster")
    visit.await_result()
    suggestions = page.get_by_role("region", name="Suggestions").get_by_role("button")
    expect(suggestions).to_have_text([re.compile(r"Home.*4 of 5 nights"), re.compile(r"Office.*4 of 4 weekdays")])
    expect(visit.clusters).to_have_text(
        [re.compile("Home.*5 visits"), re.compile("Office30 h4 visits"), re.compile("2 visits")]
    )
    expect(page.get_by_role("slider")).to_have_count(0)
    expect(page.get_by_role("tab", name="Profile")).to_have_count(0)

    page.mouse.click(**visit.await_painted(visit.clusters.nth(1)))
    card = page.get_by_role("region", name="Open place")
    expect(card.get_by_role("img")).to_have_accessible_name(re.compile("Most on (Mon|Tue|Wed|Thu) at (09|1[0-5]):00"))
    days = page.get_by_role("region", name="Days")
    expect(days.locator(".marked")).to_have_count(4)

    card.get_by_role("button", name="6 Jan 2026 · 08:30–16:00").click()
    chosen = days.get_by_role("button", pressed=True)
    expect(chosen).to_contain_text("Tue 6 Jan")
    await_pixels(visit, INK)
    chosen.press("ArrowDown")
    expect(chosen).to_contain_text("Wed 7 Jan")
    page.wait_for_url("**day=2026-01-07*")
    page.reload()
    expect(chosen).to_contain_text("Wed 7 Jan")

    visit.rename(visit.clusters.nth(2), "Bakery")
    expect(days.get_by_role("button", name="Bakery 16:30–17:30")).to_have_count(2)
    earlier = visit.id
    visit.upload(gpx(commuting(range(7, 9), errand=GYM)), "next.gpx", opener="Add more tracks")
    visit.await_run(earlier)
    expect(visit.clusters).to_have_count(4)
    expect(days.get_by_role("listitem")).to_have_count(6)
    visits = records(visit.export("Visits, as CSV"))
    assert [row["start"][:10] for row in visits if row["cluster_name"] == "Bakery"] == ["2026-01-06", "2026-01-08"]


def test_each_person_has_their_own_places_or_a_reason_for_no_home(visit):
    lives = {"Ann": commuting(range(4)), "<b>Bo</b>": commuting([0], home=GYM)}
    lines = [f"{name},{time},{lat},{lon}" for name, life in lives.items() for time, lat, lon in life]
    visit.cluster("\n".join(["user,time,lat,lon", *lines]))
    suggestions = visit.page.get_by_role("region", name="Suggestions")
    days = visit.page.get_by_role("region", name="Days").get_by_role("listitem")
    expect(suggestions).to_contain_text("Home is suggested for 1 of 2 people.")
    expect(days).to_have_count(5)

    suggestions.get_by_label("Person").select_option(label="<b>Bo</b>")
    expect(suggestions).to_contain_text("No Home is suggested")
    expect(suggestions).to_contain_text("The record covers 1 day.")
    expect(visit.clusters).to_have_text([re.compile("2 visits"), re.compile("7 h 30 min1 visit")])
    expect(days).to_have_count(1)


def test_trips_are_grouped_into_routes(visit):
    page = visit.page
    visit.cluster(gpx(*drives()), "drives.gpx")
    expect(visit.clusters).to_have_text([re.compile("5 trips15 min"), re.compile("3 trips15 min")])
    expect(page.get_by_role("checkbox", name="1 trip on no route")).to_be_checked()

    page.mouse.click(**visit.await_painted(visit.clusters.first))
    expect(page.get_by_role("list", name="Trips").get_by_role("listitem")).to_have_count(5)
    page.keyboard.press("Escape")
    page.get_by_role("checkbox", name="Starts and ends").check()
    await_pixels(visit, INK)

    features = json.load(visit.export("Routes, as GeoJSON"))["features"]
    assert [(each["geometry"]["type"], each["properties"]["trips"]) for each in features] == [
        ("LineString", 5),
        ("LineString", 3),
    ]
    expect(page.get_by_role("button", name="Places, as CSV", include_hidden=True)).to_have_count(0)

    routes = visit.id
    visit.rerun("Plain locations")
    expect(page.get_by_role("slider")).to_be_visible()
    visit.rerun("Routes")
    assert visit.id == routes


def test_tracks_with_no_times_give_lengths(visit):
    visit.cluster(gpx(*drives(), timed=False), "plans.gpx")
    expect(visit.clusters.first).to_contain_text("5 trips4.3 km")
    visit.clusters.first.get_by_role("button").first.click()
    expect(visit.page.get_by_role("region", name="Open route")).to_contain_text("No times")
