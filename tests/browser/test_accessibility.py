"""Every registered page and the top bar's dialogs: axe-core in both themes, and no sideways scrolling."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import dashboard.pages
from dashboard.components.shell.window import DIALOGS
from dashboard.web.page import find_pages
from tests.browser.window import SIZES

PATHS = [page.path for page in find_pages(dashboard.pages)]
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


def show(window, path, **view):
    window.page.evaluate("([path, view]) => queuescope.send({kind: 'view', path, view})", [path, view])
    return window.painted()


def serious_violations(window, context=None):
    violations = Axe().run(window.page, context).response["violations"]
    return [
        f"{violation['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_window, theme):
    window = new_window(theme=theme).open()
    expect(window.page.locator("html")).to_have_attribute("data-bs-theme", theme)
    found = {path: serious_violations(show(window, path)) for path in PATHS}
    show(window, "/")  # The last page, Present, has no top bar.
    window.drop({"nodes.csv": "name,count,memory-mb,vcores\nbig,3,8192,8\n"}).click("Share").click("Create a link")
    found |= {name: serious_violations(show(window, "/none", dialog=name), "[role=dialog]") for name in DIALOGS}
    assert {place: lines for place, lines in found.items() if lines} == {}


def test_no_page_scrolls_sideways_on_a_small_screen(window):
    window.open()
    overflow = {}
    for size in ("small", "phone"):
        window.page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        overflow |= {(size, path): show(window, path).page.evaluate(OVERFLOW) for path in PATHS}
    assert {place: pixels for place, pixels in overflow.items() if pixels > 0} == {}


def test_the_chosen_theme_outlasts_a_reload(window):
    window.open().click("Switch between the light and dark themes").open()
    expect(window.page.locator("html")).to_have_attribute("data-bs-theme", "dark")
