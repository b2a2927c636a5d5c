"""Signing in and out, and the pages around the main one."""

from playwright.sync_api import expect


def test_the_printed_link_signs_in(stranger, server):
    stranger.page.goto(server.link)
    expect(stranger.page.get_by_text("Nothing yet")).to_be_visible()
    assert stranger.page.url == f"{server.url}/"


def test_a_pasted_key_signs_in_until_signing_out(stranger, server):
    page = stranger.page
    stranger.expected_statuses.add(401)
    page.goto("/")
    expect(page.get_by_role("main")).to_contain_text("parvi keys link")
    page.get_by_label("Key").fill("not the key")
    stranger.button("Sign in").click()
    expect(stranger.alert).to_contain_text("key")
    page.get_by_label("Key").fill(server.key)
    stranger.button("Sign in").click()
    expect(page.get_by_text("Nothing yet")).to_be_visible()
    stranger.button("Sign out").click()
    expect(page.get_by_label("Key")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Key")).to_be_visible()


def test_the_api_docs_list_the_routes_and_can_call_them(visit):
    page = visit.page
    page.get_by_role("link", name="REST API").click()
    expect(page.locator("[data-path='/api/v1/jobs/{job_id}/result']")).to_be_visible()
    page.locator("[data-path='/api/v1/methods']").click()
    visit.button("Try it out").click()
    visit.button("Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("kmeans")


def test_the_theme_follows_the_system_until_chosen(visit):
    root = visit.page.locator("html")
    visit.page.emulate_media(color_scheme="dark")
    expect(root).to_have_css("color-scheme", "dark")
    visit.button("Use the light theme").click()
    visit.page.reload()
    expect(root).to_have_css("color-scheme", "light")
