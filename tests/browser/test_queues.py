"""The Queues page, used as a planner would."""

import re

from playwright.sync_api import expect

from dashboard.edits.keys import PREFIX
from tests.benchmarks.editors import wide_tree

PROPERTIES = {
    "root.queues": "etl,adhoc",
    "root.etl.capacity": "60",
    "root.adhoc.capacity": "40",
    "root.adhoc.user-limit-factor": "1",
}
SCENARIO = """
yarn:
  properties:
    yarn.scheduler.capacity.root.queues: etl,adhoc
    yarn.scheduler.capacity.root.etl.capacity: 75
    yarn.scheduler.capacity.root.adhoc.capacity: 25
  nodes:
    - {name: worker, count: 4, resources: {memory-mb: 32768, vcores: 8}}
    - {name: big, partition: gpu, resources: {memory-mb: 65536, vcores: 8}}
  apps: [{name: night, queue: etl, requests: [{resources: {memory-mb: 1024, vcores: 1}, duration: 5}]}]
  baseline:
    properties:
      yarn.scheduler.capacity.root.queues: etl,adhoc
      yarn.scheduler.capacity.root.etl.capacity: "75"
      yarn.scheduler.capacity.root.adhoc.capacity: "25"
    reported:
      - {queue: root.etl, guaranteed: {memory-mb: 98304, vcores: 24}, maximum: {memory-mb: 131072, vcores: 32}}
      - {queue: root.adhoc, guaranteed: {memory-mb: 1, vcores: 8}, maximum: {memory-mb: 131072, vcores: 32}}
"""


def xml_of(properties):
    rows = (
        f"  <property><name>{PREFIX}{key}</name><value>{value}</value></property>\n"
        for key, value in properties.items()
    )
    return f"<configuration>\n  <!-- Ours. -->\n{''.join(rows)}</configuration>\n"


def row(window, path):
    return window.page.locator(f'[role=treeitem][data-path="{path}"]')


def choose(window, path):
    row(window, path).locator(".truncate").click()
    window.painted()


def submit(window, verb):
    window.page.get_by_role("dialog").get_by_role("button", name=verb, exact=True).click()
    window.painted()


def pick(window, label, option):
    window.page.get_by_label(label, exact=True).select_option(option)
    window.painted()


def tab(window, name):
    window.page.get_by_role("navigation", name="Sections").get_by_role("button", name=name).click()
    window.painted()


def properties(window):
    return {key.removeprefix(PREFIX): value for key, value in window.scenario().yarn.properties.items()}


def test_a_refused_file_is_repaired_and_comes_back_with_only_that_changed(window):
    window.open("/queues").drop({"capacity-scheduler.xml": xml_of(PROPERTIES | {"root.adhoc.capacity": "50"})})
    submit(window, "Done")
    page = window.open("/queues").page
    expect(page.get_by_text("Hadoop would refuse this")).to_be_visible()
    expect(page.get_by_role("link", name="Assumed cluster")).to_be_visible()
    window.fill("Capacity of root.etl", "170")
    expect(page.get_by_role("alert")).to_contain_text("0 to 100")
    window.fill("Capacity of root.etl", "70").click("Rebalance to 100%")
    expect(page.get_by_text("Hadoop accepts this")).to_be_visible()
    tab(window, "Changes")
    expect(page.get_by_text("A running cluster would accept this refresh.")).to_be_visible()
    expect(page.locator("ins")).to_have_text(["70", "30"])
    expected = xml_of(PROPERTIES | {"root.etl.capacity": "70", "root.adhoc.capacity": "30"})
    assert window.export("capacity-scheduler.xml").decode() == expected


def test_the_tree_is_reshaped_by_mouse_and_keyboard(window):
    page = window.load(SCENARIO, "/queues").page
    window.click("Add queue").fill("Name", "a.b")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("no dots")
    window.fill("Name", "ml")
    expect(row(window, "root.ml")).to_be_focused()
    for key in ("ArrowUp", "ArrowUp", "F2"):
        page.keyboard.press(key)
    expect(window.painted().page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("load\n")
    expect(row(window, "root.load")).to_be_focused()
    row(window, "root.adhoc").locator(".tree-name").drag_to(row(window, "root.ml"))
    submit(window, "Move")
    choose(window, "root.load")
    submit(window.click("Duplicate"), "Duplicate")
    choose(window, "root.load")
    pick(window.click("Delete"), "Its 1 app", "root.load-copy")
    submit(window, "Delete")
    assert window.scenario().yarn.apps[0].queue == "load-copy"
    assert properties(window) == {
        "root.queues": "load-copy,ml",
        "root.load-copy.capacity": "75.01",  # Rounded to hundredths twice.
        "root.ml.capacity": "24.99",
        "root.ml.queues": "adhoc",
        "root.ml.adhoc.capacity": "100",
    }
    row(window, "root.ml").press("ArrowLeft")
    expect(row(window, "root.ml.adhoc")).to_have_count(0)
    tab(window, "Changes")
    expect(page.get_by_text("A running cluster would refuse this refresh.")).to_be_visible()


def test_vectors_partitions_and_settings(window):
    page = window.load(SCENARIO, "/queues").page
    choose(window, "root.adhoc")
    expect(page.get_by_text("RM: 8 vcores")).to_be_visible()
    pick(window.click("Set each resource separately"), "Type of guarantee of memory", "absolute")
    window.fill("Guarantee of Memory", "16 GiB")
    expect(page.get_by_label("Guarantee as Hadoop’s text")).to_have_value("[memory=16384,vcores=25%]")
    expect(row(window, "root.etl")).to_contain_text("84 GiB")
    window.click("gpu", "radio").fill("Guarantee of Memory", "50")
    expect(row(window, "root.adhoc")).to_contain_text("32 GiB")

    page.get_by_text("App limits and lifetimes").click()
    window.fill("Longest lifetime, s", "2 h")
    page.get_by_text("Auto-created queues").click()
    page.get_by_role("switch", name="Create queues on demand").click()
    window.click("default", "radio").click("Created leaves", "radio").fill("Guarantee", "3w")
    tab(window, "Effective resources")
    expect(page.get_by_text("1 of 2 agree")).to_be_visible()
    tab(window, "Scheduler settings")
    pick(window, "Hadoop version", "3.5.0")
    window.fill("Find a setting", "asynchronously")
    expect(page.get_by_role("switch", name="Schedule asynchronously")).to_be_checked()
    tab(window, "All properties")
    page.get_by_label("Property name").fill(PREFIX + "lazy-preemption-enabled")
    window.fill("Property value", "true")
    tab(window, "Problems")
    expect(page.get_by_text("lazy-preemption-enabled is not simulated")).to_be_visible()
    stored = properties(window)
    assert stored["root.adhoc.maximum-application-lifetime"] == "7200"
    assert stored["root.adhoc.auto-queue-creation-v2.leaf-template.capacity"] == "3w"


def test_a_large_tree_is_folded_paged_and_searched(window):
    page = window.load(wide_tree(600), "/queues").page
    rows = page.get_by_role("treeitem")
    expect(rows).to_have_count(25)
    window.click("Expand all").click("Last page")
    expect(rows.last).to_have_accessible_description("root.team23.queue23")
    window.fill("Find a queue", "team7.queue12")
    expect(rows).to_have_text([re.compile("root"), re.compile("team7"), re.compile("queue12")])


def test_roles_quota_and_flags(window):
    page = window.load(SCENARIO, "/queues").click("Add Mesos").page
    window.click("Add role").fill("Name", "web").fill("Weight of web", "3")
    expect(row(window, "web")).to_contain_text("75%")
    window.fill("Guarantee of Memory", "64 GiB").fill("Limit of Memory", "32 GiB")
    expect(page.get_by_text("Mesos would refuse this")).to_be_visible()
    window.fill("Limit of Memory", "")
    choose(window, "batch")
    pick(window.click("Move"), "Under", "web")
    submit(window, "Move")
    tab(window, "Master flags")
    page.get_by_role("switch", name="filter_gpu_resources").click()
    mesos = window.fill("Time between cycles", "1 min").scenario().mesos
    assert [(role.name, role.weight, role.guarantee) for role in mesos.roles] == [
        ("web/batch", 1, {}),
        ("web", 3, {"mem": 65_536}),
    ]
    assert mesos.frameworks[0].roles == ("web/batch",)
    assert mesos.flags == {"filter_gpu_resources": False, "allocation_interval": "60secs"}
