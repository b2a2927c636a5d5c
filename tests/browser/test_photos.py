"""Photos, from the drop to the slideshow."""

import io
import re
from datetime import datetime, timedelta
from zipfile import ZipFile

from playwright.sync_api import expect

from browser.driving import FIRST_JOB_MS, records
from pictures import gpx, photo, sidecar

AREZZO, SIENA, BERGEN = (43.4648, 11.8841), (43.3184, 11.3316), (60.3975, 5.3245)


def outing(name, start, place, count=4):
    times = (datetime.fromisoformat(start) + timedelta(minutes=2 * at) for at in range(count))
    return {f"{name}{at}.jpg": photo(time.isoformat(), place) for at, time in enumerate(times)}


def holiday():
    return (
        outing("arezzo", "2024-07-01T10:00", AREZZO)
        | outing("siena", "2024-07-02T15:00", SIENA)
        | outing("bergen", "2024-12-20T12:00", BERGEN)
    )


def folder_of(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    return path


def choose(visit, button, paths):
    with visit.page.expect_file_chooser() as chooser:
        visit.page.get_by_role("button", name=button).click()
    assert chooser.value.element.get_attribute("accept") is None
    chooser.value.set_files(paths)


def drop(visit, path):
    """As from a file manager, which is the only way that a folder can be dropped."""
    expect(visit.heading("Find the groups")).to_be_visible()
    browser = visit.page.context.new_cdp_session(visit.page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 200, "data": data})


def await_heading(visit, name):
    expect(visit.heading(name)).to_be_visible(timeout=FIRST_JOB_MS)


def albums(visit):
    return visit.page.locator(".album > [aria-pressed]")


def tiles(visit):
    return visit.page.get_by_role("list", name="Photos").get_by_role("listitem")


def covers(visit, region):
    return visit.page.get_by_role("region", name=region).get_by_role("button", name=re.compile(r"\d photos?$"))


def test_a_dropped_folder_leads_to_a_slideshow(visit, tmp_path):
    page, files = visit.page, holiday()
    files |= {
        "more/late.jpg": photo("2024-07-01T10:09"),
        "more/late.jpg.json": sidecar("late.jpg", 1719821340, *AREZZO),
    }
    files |= {"clip.mp4": b"video", ".DS_Store": b"", "torn.jpg": photo()[:200]}
    drop(visit, folder_of(tmp_path / "Holiday", files))
    await_heading(visit, "3 events in 2 trips")
    expect(page.get_by_role("banner")).to_contain_text("Holiday")
    expect(page.get_by_text("Left out 1 video and 1 hidden file.")).to_be_visible()
    expect(page.get_by_text("Could not read 1 file: 'Holiday/torn.jpg'")).to_be_visible()
    expect(albums(visit)).to_contain_text(["Arezzo, 1 Jul 2024", "Siena, 2 Jul 2024", "Bergen, 20 Dec 2024"])

    on_map, in_time = covers(visit, "Map"), covers(visit, "Timeline")
    expect(on_map).to_have_text([re.compile(r"^9.*Jul 2024Acme One"), "420 Dec 2024Acme One"])
    on_map.first.click()
    expect(on_map).to_have_text(["51 Jul 2024Acme One", "42 Jul 2024Acme One"])
    expect(in_time.last).to_contain_class("faded")
    in_time.first.click()
    expect(in_time).to_have_text(["5", "4"])
    in_time.last.hover()
    expect(on_map.last).to_contain_class("hovered")

    on_map.first.click()
    expect(tiles(visit)).to_have_count(5)
    with page.expect_request(lambda request: "size=large" in request.url):
        visit.button("Slideshow").click()
    show = page.get_by_role("dialog", name="Slideshow")
    page.keyboard.press("Space")
    expect(visit.button("Play")).to_be_visible()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(show).to_contain_text("2 of 5")
    expect(show.get_by_role("img", name="arezzo1.jpg")).to_have_js_property("naturalWidth", 96)
    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(600, 400)
    page.mouse.up()
    expect(show).to_contain_text("1 of 5")
    page.keyboard.press("ArrowLeft")
    expect(show).to_contain_text("Holiday/more/late.jpg · Acme One · 43.4648, 11.8841")
    page.keyboard.press("Escape")
    expect(show).to_be_hidden()
    assert len(ZipFile(download(visit, "Zip")).namelist()) == len(records(download(visit, "List"))) == 5


def download(visit, link):
    with visit.page.expect_download() as started:
        visit.page.get_by_role("link", name=link, exact=True).click()
    return io.BytesIO(started.value.path().read_bytes())


def test_events_are_edited_and_grouped_in_other_ways(visit, tmp_path):
    choose(visit, "Choose a folder", folder_of(tmp_path / "Holiday", holiday()))
    await_heading(visit, "3 events in 2 trips")
    visit.rename(visit.page.locator(".album").first, "Wedding")
    albums(visit).filter(has_text="Wedding").click()
    visit.button("Merge with next").click()
    expect(albums(visit)).to_contain_text(["Wedding8 photos", "4 photos"])
    tiles(visit).nth(2).get_by_role("button", name="Start a new event here").click()
    expect(albums(visit)).to_contain_text(["Wedding2 photos", "6 photos", "4 photos"])
    for size in (8, 4):
        visit.button("Undo").click()
        expect(tiles(visit)).to_have_count(size)

    visit.page.get_by_role("slider", name="How fine").press("Home")
    await_heading(visit, "2 events in 2 trips")
    visit.page.get_by_role("radio", name="By place").click()
    await_heading(visit, re.compile(r"^\d places?$"))
    expect(covers(visit, "Map").first).to_be_visible()
    assert visit.request()["space"]["kind"] == "location"
    visit.page.get_by_role("radio", name="Events").click()
    expect(albums(visit).first).to_contain_text("Wedding")


def test_photos_with_no_place_get_one_from_a_track_and_a_shifted_clock(visit, tmp_path):
    page = visit.page
    choose(visit, "Choose a folder", folder_of(tmp_path / "Walk", outing("walk", "2024-07-01T09:00", None)))
    await_heading(visit, "1 event in 1 trip")
    expect(page.get_by_text("No photo has a place")).to_be_visible()
    expect(tiles(visit)).to_have_count(4)
    expect(page.get_by_role("radio", name="By place")).to_have_count(0)

    (tmp_path / "walk.gpx").write_bytes(gpx(("2024-07-01T07:59:00Z", *AREZZO), ("2024-07-01T08:08:00Z", 43.47, 11.89)))
    visit.button("Fix times and places").click()
    visit.button("+1 h").click()
    choose(visit, "Add a track", tmp_path / "walk.gpx")
    albums(visit).filter(has_text="Arezzo").click()
    expect(tiles(visit).filter(has_text="Estimated")).to_have_count(4)
    expect(page.get_by_role("button", name="1 Jul 2024, 10:00, place estimated")).to_be_visible()
    expect(page.get_by_text("No photo has a place")).to_be_hidden()


def test_a_broken_upload_is_finished_without_duplicates(visit, tmp_path):
    """The photos have neither times nor places, so they open as a gallery."""
    page, sent = visit.page, []
    folder = folder_of(tmp_path / "Scans", {f"{at:03}.jpg": photo() for at in range(410)})
    # A request that fails in the browser would be logged as an error, so this one fails before it gets that far.
    page.evaluate(
        """() => {
            const send = XMLHttpRequest.prototype.send;
            let calls = 0;
            XMLHttpRequest.prototype.send = function (body) {
                calls += 1;
                if (calls === 2) this.dispatchEvent(new ProgressEvent("error"));
                else if (calls < 4) send.call(this, body);
                else document.body.dataset.stalled = "yes";
            };
        }"""
    )
    choose(visit, "Choose a folder", folder)
    expect(page.locator("[data-stalled]")).to_be_attached(timeout=FIRST_JOB_MS)
    expect(page.get_by_role("dialog")).to_contain_text("400 of 410 files")
    page.reload()
    expect(page.get_by_text("The upload of Scans stopped after 400 files.")).to_be_visible()
    page.on("request", lambda request: request.url.endswith("/files") and sent.append(request.url))
    choose(visit, "Finish the upload", folder)
    expect(page.get_by_text("410 photos · No date")).to_be_visible()
    (dataset,) = visit.server.http.get("/datasets").json()["items"]
    assert (len(sent), dataset["rows"], dataset["report"]["skipped"]) == (1, 410, 0)

    assert tiles(visit).count() < 80
    tiles(visit).first.hover()
    page.mouse.wheel(0, 100_000)
    expect(page.get_by_role("button", name="Scans/409.jpg")).to_be_in_viewport()
