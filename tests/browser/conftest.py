"""A real server, a real Chromium, and a page that must stay free of errors and of other hosts."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from browser.driving import Visit, launch_chromium
from servers import Server

# Nothing listens here. Tests answer for it by intercepting the browser's requests.
STREETS = "http://127.0.0.1:8999"


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    settings = {"PARVI_STREETS_STYLE_URL": f"{STREETS}/style.json"}
    with Server(tmp_path_factory.mktemp("browser") / "data", env=settings) as running:
        yield running


@pytest.fixture(scope="package")
def chromium():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def stranger(chromium, server):
    """A visit that has not signed in."""
    context = chromium.new_context(base_url=server.url, viewport={"width": 1100, "height": 760})
    visit = Visit(context.new_page(), server)
    errors, requested = [], []
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on("weberror", lambda error: errors.append(str(error.error)))
    context.on("request", lambda request: requested.append(request.url))
    yield visit
    context.close()

    def is_expected(error):
        status = re.match(r"Failed to load resource: the server responded with a status of (\d+)", error)
        return status and int(status[1]) in visit.expected_statuses

    own = (f"{server.url}/", "data:", "blob:", *visit.mocked)
    assert [error for error in errors if not is_expected(error)] == []
    assert [url for url in requested if not url.startswith(own)] == []
    for dataset in server.http.get("/datasets").json()["items"]:
        server.http.delete(f"/datasets/{dataset['id']}")


@pytest.fixture
def visit(stranger, server):
    """A visit that is signed in, and at the home page."""
    assert stranger.page.request.post("/api/v1/session", data={"key": server.key}).ok
    stranger.page.goto("/")
    return stranger
