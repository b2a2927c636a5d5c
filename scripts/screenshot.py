"""Make docs/images/screenshot.png: a generated sample, clustered on a map. Build the page first."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from browser.driving import Visit, launch_chromium  # noqa: E402
from servers import Server  # noqa: E402

# The basemap is drawn by a worker, which tells the page nothing when it is done.
SETTLE_MS = 3000


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        page = launch_chromium(playwright).new_page(viewport={"width": 1280, "height": 760})
        visit = Visit(page, server)
        page.goto(server.link)
        page.get_by_role("button", name="Nordic check-ins").click()
        visit.await_result()
        visit.button("Stay offline").click()
        page.wait_for_timeout(SETTLE_MS)
        page.screenshot(path=ROOT / "docs/images/screenshot.png")


if __name__ == "__main__":
    main()
