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
    page.get_by_label("Scaling").select_option(label="robust")
    page.get_by_text("More options for Columns").click()
    weights = page.get_by_role("group", name="Column weights")
    for column in ("width", "height", "depth"):
        weights.get_by_label("Add a column").select_option(column)
    weights.get_by_role("textbox", name="width").fill("1.5")
    visit.button("Remove height").click()
    page.get_by_role("checkbox", name="depth").uncheck()
    page.get_by_role("group", name="Logarithms").get_by_label("Automatic").uncheck()
    page.get_by_role("group", name="Logarithms").get_by_label("height").check()
    page.get_by_label("Row weight").select_option(label="depth")
    page.get_by_label("Outliers to set aside").fill("2")
    choose_kmeans(visit)
    page.get_by_label("Repeats").fill("3")
    visit.pick("Exactly")
    page.get_by_label("Exact number of clusters").fill("6")
    visit.button("Find clusters").click()

    expect(visit.clusters).to_have_count(6)
    expect(page.get_by_role("slider")).to_be_hidden()
    request = visit.request()
    space, method = request["space"], request["method"]
    assert (space["columns"], space["scale"]) == (["width", "height"], "robust")
    assert space["column_weights"] == {"width": 1.5}
    assert (space["log"], space["weight"], space["outliers"]) == (["height"], "depth", 2)
    assert (method["name"], method["repeats"], request["m"]) == ("kmeans", 3, 6)

    visit.pick("Runs")
    expect(visit.button("Delete this run")).to_have_count(2)
    visit.button("Delete this run").first.click()
    visit.button("Delete").click()
    expect(page.get_by_role("region", name="Data")).to_be_visible()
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


def test_a_rerun_keeps_names_and_colours_and_can_be_compared(visit):
    visit.cluster(MEASUREMENTS)
    smallest = visit.clusters.last
    visit.rename(smallest, "Rare")
    expect(smallest).to_contain_text("Rare")
    color = smallest.locator(".swatch").get_attribute("style")
    visit.pick("Settings")
    visit.page.get_by_label("Scaling").select_option(label="minmax")
    visit.rerun("Find clusters")
    expect(smallest).to_contain_text("Rare")
    expect(smallest.locator(".swatch")).to_have_attribute("style", color)
    expect(visit.page.get_by_role("tab", name="Changes")).to_be_hidden()

    visit.view("Compare")
    expect(visit.heading("Full agreement with the other run")).to_be_visible()
    visit.pick("Picture")
    for button, times, pin in (("One cluster fewer", 1, "missing"), ("One cluster more", 2, "surplus")):
        visit.button(button).click(click_count=times, delay=50)
        expect(visit.page.locator(f".surface .pin.{pin}")).to_have_count(1)
