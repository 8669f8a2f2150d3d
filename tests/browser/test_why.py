"""The Why page, as a planner would use it."""

import pytest
from playwright.sync_api import expect

from dashboard.scenario.examples import example
from tests.core.yarn.scenes import CS, app, ask, nodes, queues, scene


def answered(window):
    expect(window.page.get_by_role("region", name="Fixes")).to_have_attribute("aria-busy", "false", timeout=60_000)
    return window.page


def sentence(window):
    return window.page.get_by_role("region", name="Answer").get_by_role("heading")


def test_the_headline_leads_to_the_arithmetic_and_one_click_fixes_it(window):
    window.load(example("stuck-in-accepted"))
    headline = window.page.locator(".headline-sentence p").inner_text()
    page = answered(window.click("Why?", "link"))
    expect(page.get_by_role("list", name="Findings").get_by_role("button").first).to_contain_text(headline)
    binding = page.locator(".funnel-stage.binds")
    expect(binding).to_contain_text("Masters hold 16 GiB; this one needs 4 GiB; the limit is 18 GiB = 10% of 179.2 GiB")
    expect(binding).to_contain_text("root.class.maximum-am-resource-percent = 0.1")
    expect(page.locator("#why-phrase")).to_have_text("Queue's AM resource limit exceeded")

    name = sentence(window).inner_text().split()[0]
    page.get_by_role("button", name="Apply: Let masters hold").click()
    expect(sentence(window)).not_to_contain_text("master limit")
    expect(sentence(window)).to_contain_text(name)
    assert float(window.scenario().yarn.properties[CS + "root.class.maximum-am-resource-percent"]) > 0.1
    window.click("Undo")
    expect(sentence(window)).to_contain_text("master limit")


def test_any_app_at_any_time(window):
    apps = [
        app("first", ask(4, 1, duration=100)),
        app("<b>late</b>", ask(1, 1, duration=10), submit=20),
        app("lost", queue="nope"),
    ]
    page = window.load(scene([nodes(1, 8)], apps), "/why").page
    page.get_by_role("list", name="Held up").get_by_role("button", name="lost").click()
    expect(sentence(window)).to_have_text("lost is rejected: “No such queue”.")
    page.get_by_label("Find an app").fill("late")
    expect(page.get_by_role("list", name="Held up").get_by_role("button")).to_have_count(1)
    page.get_by_role("list", name="Held up").get_by_role("button").click()
    expect(sentence(window)).to_contain_text("<b>late</b> waits on the queue’s master limit.")
    page.get_by_role("slider", name="Time").press("Home")
    expect(sentence(window)).to_have_text("<b>late</b> is not submitted until 0:20.")
    page.locator(".why-mark[title^='Master limit']").click()
    expect(sentence(window)).to_contain_text("master limit")


def test_two_rules_are_named_and_both_fixed(window):
    settings = queues(a=25, b=75) | {"root.a.maximum-capacity": 25}
    page = answered(window.load(scene([nodes(2, 8)], [app("big", ask(8), queue="a")], settings), "/why"))
    expect(page.locator(".fix").first).to_contain_text("Two rules bind")
    page.locator(".fix").first.get_by_role("button").click()
    expect(page.get_by_role("list", name="Held up")).to_have_count(0)


def test_a_bar_of_the_workbench_and_a_framework(window):
    window.open("/why?reason=COULD_NOT_PLACE_ON_NODE")
    expect(answered(window).locator(".funnel-stage.binds")).to_contain_text("notin,rack,zk")
    window.page.get_by_role("radiogroup", name="Scheduler").get_by_text("Mesos").click()
    window.page.get_by_role("list", name="Held up").get_by_role("button", name="jenkins").click()
    expect(window.page.locator(".funnel-stage.binds")).to_contain_text("6 CPUs limit")
    expect(answered(window).locator(".fix").first).to_contain_text("Raise the limit of ci")


@pytest.mark.parametrize("size", ["small", "phone"])
def test_it_fits_a_narrow_screen(new_window, size):
    page = answered(new_window(size).open("/why"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
