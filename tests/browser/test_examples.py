"""The pages in docs/examples, served as another site that Parvi is told to allow."""

import io
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from PIL import Image

from servers import Server
from service import ok

ROOT = Path(__file__).parents[2]
POINTS = [{"id": f"u{n}", "lat": 60 + n / 100, "lon": 20.0} for n in range(5)]
COUNTS = {
    "maplibre": "map.getLayer?.('bubbles') ? "
    "map.queryRenderedFeatures({layers: ['bubbles']}).map(f => f.properties.point_count) : []",
    "leaflet": "[...document.querySelectorAll('.bubble')].map(bubble => bubble.textContent)",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "node_modules").symlink_to(ROOT / "web/node_modules")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as files:
        Thread(target=files.serve_forever, daemon=True).start()
        origin = f"http://127.0.0.1:{files.server_port}"
        with Server(tmp_path_factory.mktemp("examples") / "data", {"PARVI_CORS_ORIGINS": origin}) as server:
            yield folder, origin, server
        files.shutdown()


@pytest.mark.parametrize("library", COUNTS)
def test_the_example_shows_live_markers_that_open(chromium, site, library):
    folder, origin, server = site
    dataset = ok(server.http.post("/datasets/live?wait=120", json={"points": POINTS}))["id"]
    source = (ROOT / f"docs/examples/{library}.html").read_text()
    assert len(source.splitlines()) < 30
    filled = (
        source.replace("http://127.0.0.1:8000", server.url)
        .replace("YOUR_DATASET", dataset)
        .replace("YOUR_KEY", server.key)
    )
    (folder / "page.html").write_text(filled)
    page, errors, blank = chromium.new_page(viewport={"width": 800, "height": 600}), [], io.BytesIO()
    Image.new("RGB", (1, 1)).save(blank, "PNG")
    page.on("pageerror", lambda error: errors.append(error))
    # The street maps are answered here, and never reach their hosts.
    page.route("https://**/*.png", lambda route: route.fulfill(body=blank.getvalue(), content_type="image/png"))
    page.route("https://**/positron", lambda route: route.fulfill(json={"version": 8, "sources": {}, "layers": []}))
    page.goto(f"{origin}/page.html?{library}")
    page.wait_for_function(f"String({COUNTS[library]}) === '5'")
    ok(server.http.put(f"/datasets/{dataset}/points", json={"points": [{"id": "new", "lat": 60, "lon": 20}]}))
    page.wait_for_function(f"String({COUNTS[library]}) === '6'")
    page.mouse.click(400, 300)
    page.wait_for_function(f"map.getZoom() > 9 && String({COUNTS[library]}) !== '6'")
    page.close()
    assert errors == []
