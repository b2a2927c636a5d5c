"""The page names the cause of each failure, and treats users' text as text."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from browser.driving import FIRST_JOB_MS, MEASUREMENTS


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (bytes(range(256)) * 20, "binary"), ("a,b\n" + "1,same\n" * 30, "nothing to cluster")],
    ids=["empty", "binary", "constant"],
)
def test_a_file_that_cannot_be_clustered_says_why(visit, content, cause):
    visit.expected_statuses.add(422)
    visit.upload(content)
    expect(visit.alert).to_contain_text(cause, timeout=FIRST_JOB_MS)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"method": "magic"}, "there is no method 'magic'"),
        ({"space": {"kind": "columns", "columns": ["girth"]}}, "no column 'girth'"),
    ],
    ids=["method", "column"],
)
def test_a_link_that_names_something_unknown_says_so(visit, settings, cause):
    visit.expected_statuses.add(422)
    files = {"files": ("data.csv", MEASUREMENTS)}
    dataset = visit.server.http.post("/datasets", files=files).json()
    visit.page.goto(f"/datasets/{dataset['id']}?run={quote(json.dumps(settings))}")
    expect(visit.alert).to_contain_text(cause, timeout=FIRST_JOB_MS)
    visit.button("Find clusters").click()
    visit.await_result()
    expect(visit.clusters).to_have_count(4)


def test_a_link_to_an_m_or_a_job_that_is_not_there_says_so(visit):
    visit.expected_statuses.update({404, 422})
    visit.cluster(MEASUREMENTS)
    job = visit.id
    visit.page.goto(f"/jobs/{job}?m=99")
    expect(visit.alert).to_contain_text("99")
    visit.page.get_by_role("link", name="Open the default view").click()
    expect(visit.clusters).to_have_count(4)
    visit.server.http.delete(f"/jobs/{job}")
    visit.page.reload()
    expect(visit.alert).to_contain_text(job)


def test_markup_in_names_and_cells_stays_text(visit):
    column, cell = "<img src=x onerror=alert(1)>", "<b>bold</b>"
    header, *lines = MEASUREMENTS.replace("width", column).splitlines()
    visit.cluster("\n".join([f"{header},remark", *(f"{line},{cell}" for line in lines)]), "<i>a.csv")
    visit.clusters.first.get_by_role("button").first.click()
    expect(visit.page.get_by_role("heading", level=1)).to_have_text("<i>a.csv")
    expect(visit.rows.get_by_role("columnheader").first).to_contain_text(column)
    expect(visit.rows.get_by_role("cell").nth(3)).to_have_text(cell)
    expect(visit.page.locator("img[src=x], b, i")).to_have_count(0)
