"""What a user does in the page, and the files that they bring."""

import csv
import io
import os
import shutil
from dataclasses import dataclass, field

import numpy as np
from playwright.sync_api import Page, expect

from servers import Server

# The first job of a fresh install waits for its kernels to compile.
FIRST_JOB_MS = 180_000
SIZES = [120, 90, 70, 40]


def launch_chromium(playwright):
    """The one named by PARVI_CHROMIUM, else the one on the path, else Playwright's own."""
    return playwright.chromium.launch(executable_path=os.environ.get("PARVI_CHROMIUM") or shutil.which("chromium"))


def blobs(header, centers, spread, sizes=SIZES):
    """A CSV file with a group of rows around each centre."""
    random = np.random.default_rng(0)
    points = np.repeat(centers, sizes, axis=0)
    points = points + random.normal(0, spread, points.shape)
    return "\n".join([header, *(",".join(f"{value:.5f}" for value in point) for point in points)])


# Helsinki, Tampere, Turku and Joensuu.
PLACES = blobs("lat,lon", [[60.17, 24.94], [61.50, 23.79], [60.45, 22.27], [62.60, 29.76]], 0.02)
MEASUREMENTS = blobs("width,height,depth", [[10, 10, 10], [40, 10, 20], [10, 40, 30], [40, 40, 10]], 1.5)


def with_column(content, name, values):
    header, *lines = content.splitlines()
    return "\n".join([f"{header},{name}", *(f"{line},{value}" for line, value in zip(lines, values, strict=True))])


def records(file):
    """The rows of a downloaded CSV file."""
    return list(csv.DictReader(io.TextIOWrapper(file, encoding="utf-8-sig")))


@dataclass
class Visit:
    page: Page
    server: Server
    expected_statuses: set[int] = field(default_factory=set)
    """Refusals that the test provokes. The browser logs each as an error."""
    mocked: list[str] = field(default_factory=list)
    """Origins that the test answers for."""

    @property
    def clusters(self):
        return self.page.get_by_role("list", name="Clusters").get_by_role("listitem")

    @property
    def rows(self):
        return self.page.get_by_role("region", name="Rows")

    @property
    def alert(self):
        return self.page.get_by_role("alert")

    @property
    def id(self):
        """Of the dataset or job that is open."""
        return self.page.url.partition("?")[0].rpartition("/")[2]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def pick(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def view(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()

    def heading(self, name):
        return self.page.get_by_role("heading", name=name)

    def table(self, name):
        """The rows of its body."""
        return self.page.get_by_role("table", name=name).locator("tbody tr")

    def rename(self, cluster, name, key="Enter"):
        cluster.get_by_role("button", name="Rename").click()
        self.page.keyboard.type(name)
        self.page.keyboard.press(key)

    def rerun(self, button):
        """Press a button that starts a run, and wait for its result."""
        earlier = self.id
        self.button(button).click()
        self.await_run(earlier)

    def await_run(self, earlier):
        self.page.wait_for_url(lambda url: "/jobs/" in url and earlier not in url)
        expect(self.clusters.first).to_be_visible()

    def request(self):
        """Of the job that is open."""
        return self.server.http.get(f"/jobs/{self.id}").json()["request"]

    def download(self, button):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=button).click()
        return io.BytesIO(download.value.path().read_bytes())

    def export(self, title):
        self.button("Export").click()
        return self.download(title)

    def drop(self, content, name, cover):
        """Drag a file over the page, which says `cover`, and let go."""
        files = self.page.evaluate_handle(
            "([text, name]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d; }",
            [content, name],
        )
        header = self.page.get_by_role("banner")
        header.dispatch_event("dragenter", {"dataTransfer": files})
        expect(self.page.get_by_text(cover)).to_be_visible()
        header.dispatch_event("drop", {"dataTransfer": files})

    def upload(self, content, name="data.csv", opener="Drop a file"):
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name=opener).press("Enter")
        data = content.encode() if isinstance(content, str) else content
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": data})

    def await_result(self):
        expect(self.page.locator("canvas.scene").first).to_be_visible(timeout=FIRST_JOB_MS)

    def cluster(self, content, name="data.csv"):
        self.upload(content, name)
        self.await_result()

    def locate(self, cluster):
        """The median pixel of those that are painted in the colour of this item of the list, or None."""
        return cluster.locator(".swatch").evaluate(_LOCATE)

    def await_painted(self, cluster):
        self.page.wait_for_function(_LOCATE, arg=cluster.locator(".swatch").element_handle())
        return self.locate(cluster)


_LOCATE = """(swatch) => {
    const color = getComputedStyle(swatch).backgroundColor.match(/\\d+/g).map(Number);
    const canvas = document.querySelector("canvas.scene");
    if (!canvas?.width) return null;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const xs = [], ys = [];
    for (let at = 0; at < data.length; at += 4) {
        if (data[at + 3] < 200 || color.some((value, channel) => Math.abs(data[at + channel] - value) > 3)) continue;
        xs.push((at / 4) % canvas.width);
        ys.push(Math.floor(at / 4 / canvas.width));
    }
    const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
    const { left, top } = canvas.getBoundingClientRect();
    return xs.length ? { x: left + median(xs), y: top + median(ys) } : null;
}"""
