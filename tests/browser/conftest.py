"""One real server and one real Chromium for the whole session. Each test is a new visitor."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.window import SIZES, Window, launch_chromium
from tests.server import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture
def new_window(browser, server):
    """Opens a `Window`: a new visitor's, or with `beside` another tab of that window's visitor.

    The test fails if any window logs an error or asks for anything outside, or if the server logs a traceback.
    """
    windows = []
    logged = server.log.stat().st_size

    def open_window(size="desktop", theme="light", beside=None, on=server):
        width, height = SIZES[size]
        if beside:
            context = beside.page.context
        else:
            context = browser.new_context(viewport={"width": width, "height": height}, color_scheme=theme)
        windows.append(Window(context.new_page(), beside.server if beside else on))
        return windows[-1]

    yield open_window
    for context in {window.page.context for window in windows}:
        context.close()
    log = server.log.read_bytes()[logged:].decode()
    assert "Traceback" not in log, log
    assert [error for window in windows for error in window.errors] == []


@pytest.fixture
def window(new_window):
    """A blank tab: call `open(path)` or `load(scenario, path)`."""
    return new_window()
