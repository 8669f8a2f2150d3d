"""The framework's promises, on the sample page: order, no loss, and fields that keep what is being typed."""

import re
import threading
from contextlib import contextmanager

import pytest
from flask import request
from playwright.sync_api import expect
from werkzeug.serving import make_server

from dashboard.app import create_app
from dashboard.web.settings import Settings
from tests.sample_page import PAGES, small
from tests.stores import sqlite_store  # noqa: F401

EXCHANGE = re.compile("_dash-update-component")


class SampleServer:
    """Under a path prefix, so that every test here also shows that nothing is asked for outside it."""

    def __init__(self, store):
        self.store = store
        self.app = create_app(store.database, Settings("/a/b/"), small(), PAGES)
        self.app.before_request(self._wait_if_held)
        self.holds = []
        self.http = make_server("127.0.0.1", 0, self.app, threaded=True)
        self.url = f"http://127.0.0.1:{self.http.port}/a/b"
        threading.Thread(target=self.http.serve_forever, args=(0.02,), daemon=True).start()

    @contextmanager
    def slow(self):
        """The next request with a "Count up" is not answered until the block ends."""
        self.holds.append(release := threading.Event())
        try:
            yield
        finally:
            release.set()

    def _wait_if_held(self):
        if self.holds and b"count_up" in request.get_data():
            self.holds.pop().wait()


@pytest.fixture
def sample(sqlite_store):  # noqa: F811
    running = SampleServer(sqlite_store)
    yield running
    running.http.shutdown()


@pytest.fixture
def window(sample, new_window):
    """In that order, so that the tabs close before their server does."""
    return new_window(on=sample).open()


def shows(window, seed):
    expect(window.page.locator("#seed")).to_have_text(f"seed={seed};")


def test_a_slow_reply_drops_no_later_edit_and_no_typing(window):
    page, field = window.page, window.page.get_by_label("Seed", exact=True)
    with window.server.slow():
        page.get_by_role("button", name="Count up").click(click_count=8)
        field.fill("4")
        expect(page.get_by_text("Saving…")).to_be_visible()
    shows(window.painted(), 8)
    expect(field).to_be_focused()
    page.keyboard.type("2")
    page.keyboard.press("Enter")
    shows(window.painted(), 42)
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()

    page.keyboard.press("Control+z")
    expect(field).to_have_value("8")
    page.keyboard.press("Control+Shift+z")
    expect(field).to_have_value("42")


def test_each_kind_of_control_shows_a_refusal_and_follows_the_scenario(window):
    page = window.page
    field = page.get_by_role("textbox", name="Seed").first
    field.fill("13")
    field.press("Enter")
    expect(field).to_have_accessible_description("Thirteen is not allowed.")
    expect(field).to_have_accessible_name("Seed")
    expect(field).to_have_value("13")
    shows(window, 0)
    field.press("Escape")
    expect(field).to_have_value("0")
    expect(page.get_by_role("alert")).to_have_count(0)

    window.click("5", "radio")
    expect(page.get_by_role("switch", name="Odd")).to_be_checked()
    window.click("13", "radio")
    expect(page.get_by_role("radio", name="5")).to_be_checked()
    window.click("Dismiss").click("Odd", "switch")
    shows(window, 4)

    window.fill("New seed", "many")
    expect(page.get_by_role("alert")).to_have_text("Seed must be a whole number, not “many”.")
    shows(window.fill("New seed", "21"), 21)
    expect(page.get_by_label("New seed")).to_have_value("")

    page.get_by_label("Live seed").fill("007")
    shows(window, 7)
    expect(page.get_by_label("Live seed")).to_have_value("007")


def test_the_view_lives_in_the_address_and_back_returns_to_it(window):
    page = window.page
    page.get_by_label("Time").fill("30")
    page.locator("#bars").click()
    expect(page).to_have_url(re.compile(r"/a/b/\?s=[\w-]+&t=30&queue=root.default$"))
    window.click("Other", "link")
    expect(page).to_have_title("Other · Small · Queuescope")
    page.go_back()
    expect(page.get_by_label("Time")).to_have_value("30")


def test_two_tabs_lose_no_edit_and_follow_each_other(window, new_window):
    other = new_window(beside=window).open()
    with window.server.slow():
        window.page.get_by_role("button", name="Count up").click()
        expect(window.page.get_by_text("Saving…")).to_be_visible()
        other.fill("Seed", "2")
    shows(window, 3)
    shows(other, 3)


def test_an_edit_whose_reply_is_lost_is_applied_once(window):
    def lose_reply(route):
        route.fetch()
        route.abort()

    window.page.route(EXCHANGE, lose_reply)
    window.page.get_by_role("button", name="Count up").click()
    expect(window.page.get_by_role("alert")).to_contain_text("the server is not answering. Your edit is kept")
    window.page.unroute_all(behavior="wait")
    shows(window.painted(), 1)
    expect(window.page.get_by_role("alert")).to_have_count(0)
    window.errors.clear()  # The failed request.


def test_a_file_too_large_for_a_proxy_is_refused_and_holds_up_no_edit(window):
    window.page.route(EXCHANGE, lambda route: route.fulfill(status=413), times=1)
    window.drop({"large.csv": "x"})
    expect(window.page.get_by_role("alert")).to_contain_text("larger than this server")
    shows(window.click("Count up"), 1)
    window.errors.clear()  # The failed request.


def test_with_the_database_down_the_page_says_so_keeps_the_edit_and_downloads_it(window):
    page = window.page
    page.on("dialog", lambda leaving: leaving.accept())
    window.click("Count up")
    with window.server.store.down():
        page.get_by_role("button", name="Count up").click()
        shows(window, 2)
        expect(page.get_by_role("alert")).to_contain_text("Not saved: the database is not answering")
        expect(page.get_by_text("Saved", exact=True)).to_be_hidden()
        page.reload()
        shows(window, 2)
        assert window.scenario().seed == 2
    window.painted()
    page.reload()
    shows(window, 2)
