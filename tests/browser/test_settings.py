"""Running again with other settings."""

from playwright.sync_api import expect

from browser.driving import MEASUREMENTS, PLACES, blobs


def open_settings(visit, content):
    visit.cluster(content)
    visit.pick("Settings")


def choose_kmeans(visit):
    visit.page.get_by_label("Method").select_option("kmeans")
    visit.page.get_by_text("More options for K-means").click()


def test_the_form_made_from_the_schemas_reaches_the_job(visit):
    page = visit.page
    open_settings(visit, MEASUREMENTS)
    page.get_by_role("checkbox", name="depth").uncheck()
    page.get_by_label("Scaling").select_option(label="robust")
    page.get_by_text("More options for Columns").click()
    page.get_by_label("Column weights").fill('{"width": 2}')
    choose_kmeans(visit)
    page.get_by_label("Repeats").fill("3")
    visit.pick("Exactly")
    page.get_by_label("Exact number of clusters").fill("6")
    visit.button("Find clusters").click()

    expect(visit.clusters).to_have_count(6)
    expect(page.get_by_role("slider")).to_be_hidden()
    request = visit.server.http.get(f"/jobs/{visit.id}").json()["request"]
    space, method = request["space"], request["method"]
    assert (space["columns"], space["scale"]) == (["width", "height"], "robust")
    assert space["column_weights"] == {"width": 2}
    assert (method["name"], method["repeats"], request["m"]) == ("kmeans", 3, 6)

    visit.pick("Runs")
    expect(visit.button("Delete this run")).to_have_count(2)
    visit.button("Delete this run").first.click()
    visit.button("Delete").click()
    expect(page.get_by_role("heading", name="The data")).to_be_visible()
    expect(visit.button("Delete this run")).to_have_count(1)


def test_places_can_be_clustered_as_plain_columns(visit):
    open_settings(visit, PLACES)
    visit.page.get_by_label("Cluster by").select_option("columns")
    for column in ("lat", "lon"):
        visit.page.get_by_role("checkbox", name=column).check()
    visit.button("Find clusters").click()
    expect(visit.page.get_by_role("application", name="Scatter plot")).to_be_visible()


def test_a_long_run_can_be_cancelled(visit):
    page = visit.page
    open_settings(visit, blobs("x,y", [[0, 0]], 1, [20_000]))
    choose_kmeans(visit)
    page.get_by_label("Repeats").fill("1000")
    page.get_by_label("Most clusters").fill("200")
    visit.button("Find clusters").click()
    expect(page.get_by_role("progressbar", name="Finding clusters")).to_be_visible()
    visit.button("Cancel").click()
    expect(page.get_by_role("heading", name="This run was cancelled")).to_be_visible()
    assert visit.server.http.get(f"/jobs/{visit.id}").json()["status"] == "cancelled"


def test_min_above_max_is_refused_beside_the_form(visit):
    visit.expected_statuses.add(422)
    open_settings(visit, MEASUREMENTS)
    visit.page.get_by_label("Fewest clusters").fill("40")
    visit.button("Find clusters").click()
    expect(visit.alert).to_contain_text("min (40) is above max (30)")
