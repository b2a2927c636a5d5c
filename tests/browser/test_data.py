"""Bringing data in, and changing how it is read."""

import io
import re

import openpyxl
from playwright.sync_api import expect

from browser.driving import FIRST_JOB_MS, MEASUREMENTS, PLACES, SIZES, blobs, with_column


def test_text_is_pasted_with_the_keys_or_into_a_box(visit):
    page = visit.page
    page.context.grant_permissions(["clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", MEASUREMENTS.replace(",", "\t"))
    page.get_by_role("heading", level=1).click()
    page.keyboard.press("ControlOrMeta+v")
    visit.await_result()
    expect(visit.clusters).to_have_count(4)

    page.goto("/")
    visit.button("Paste a table").click()
    page.get_by_role("textbox", name="Table").fill(blobs("a,b", [[0, 0], [9, 9]], 1, [40, 30]))
    visit.button("Find clusters").click()
    expect(page.locator(".cluster-size")).to_have_text(["40", "30"])


def test_a_guess_is_noticed_and_corrected_while_the_result_stays(visit):
    page = visit.page
    visit.cluster(with_column(MEASUREMENTS, "joined", [f"0{1 + row % 3}/05/2024" for row in range(sum(SIZES))]))
    guess = page.get_by_text("the date order.")
    expect(guess).to_be_visible()
    visit.button("Check").click()
    expect(visit.rows.get_by_role("cell").nth(3)).to_contain_text("2024-05-01")
    page.get_by_label("Date order").select_option(label="Month first: 12/31")
    expect(visit.rows.get_by_role("cell").nth(3)).to_contain_text("2024-01-05")
    expect(guess).to_be_hidden()
    expect(page.get_by_text("The data have changed since this run")).to_be_visible()
    assert visit.server.http.get(f"/jobs/{visit.id}").json()["revision"] == 1
    visit.rerun("Cluster again")
    assert visit.server.http.get(f"/jobs/{visit.id}").json()["revision"] == 2


def test_types_roles_and_the_name_can_be_changed(visit):
    page = visit.page
    visit.expected_statuses.add(422)
    visit.cluster(with_column(MEASUREMENTS, "grade", ["", 1, 2, 2] * 80))
    visit.view("Data")
    grade = visit.rows.get_by_role("columnheader").last
    expect(grade).to_contain_text("25% missing")
    expect(page.get_by_role("img", name="Histogram of width")).to_be_visible()
    page.get_by_label("Type of grade").select_option("category")
    expect(grade.get_by_role("listitem").first).to_contain_text("50%")
    page.get_by_label("Role of grade").select_option("latitude")
    expect(visit.alert).to_contain_text("cannot have the role latitude")
    expect(page.get_by_label("Role of grade")).to_have_value("feature")
    page.get_by_label("Role of grade").select_option("ignore")
    expect(grade.locator(".ignored")).to_be_visible()
    visit.button("Rename the dataset").click()
    page.keyboard.type("Boxes\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Boxes")
    visit.rerun("Cluster again")
    visit.view("Profile")
    expect(visit.table("Profile")).to_have_count(3)


def test_latitude_and_longitude_swap_in_one_click(visit):
    visit.cluster(PLACES.replace("lat,lon", "lon,lat"))
    expect(visit.clusters.first).not_to_contain_text("Helsinki")
    visit.view("Data")
    visit.button("Swap latitude and longitude").click()
    visit.rerun("Cluster again")
    expect(visit.clusters.first).to_contain_text("Helsinki")


def test_another_sheet_can_be_chosen(visit):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, content in (
        (book.active, MEASUREMENTS),
        (book.create_sheet("Pairs"), blobs("a,b", [[0, 0], [9, 9]], 1, [40, 30])),
    ):
        header, *lines = (line.split(",") for line in content.splitlines())
        for row in (header, *([float(cell) for cell in line] for line in lines)):
            sheet.append(row)
    book.save(file)
    visit.cluster(file.getvalue(), "book.xlsx")
    visit.button("Check").click()
    visit.page.get_by_label("Sheet", exact=True).select_option(label="Pairs")
    visit.rerun("Cluster again")
    expect(visit.page.locator(".cluster-size")).to_have_text(["40", "30"])


def test_a_failed_import_can_be_read_in_another_way(visit):
    visit.upload("width,height\n")
    expect(visit.heading("This file could not be read")).to_be_visible(timeout=FIRST_JOB_MS)
    visit.page.get_by_text("Read it in another way").click()
    visit.page.get_by_label("First row").select_option(label="Data")
    visit.button("Read again").click()
    visit.expected_statuses.add(422)
    expect(visit.rows.get_by_role("cell")).to_have_text(["width", "height"])


def test_a_wide_table_is_shown_a_page_of_columns_at_a_time(visit):
    header = ",".join(f"c{number}" for number in range(40))
    visit.cluster(blobs(header, [[0] * 40, [9] * 40], 1, [30, 30]))
    visit.view("Data")
    visit.button("Next columns").click()
    expect(visit.page.get_by_role("img", name=re.compile("Histogram of c3"))).to_have_count(10)
