import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dashboard.scenario.examples import example

ALLOCATION, STANDING, REASONS = "allocation-chart", "standing-chart", "reasons-chart"
OVERFLOW = (
    "() => [document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]"
)
POINT = """([id, x, y]) => {
    const node = document.getElementById(id), box = node.querySelector(".nsewdrag").getBoundingClientRect();
    const share = (value, [low, high]) => (value - low) / (high - low);
    return [box.left + share(x, node.layout.xaxis.range) * box.width,
            box.bottom - share(y, node.layout.yaxis.range) * box.height];
}"""


def flip(window, constant, role="switch"):
    window.page.get_by_role(role, name=re.compile(constant)).click()
    return window.painted()


def click_at(window, chart, x, y):
    """Click the place in a chart that has these values on its axes."""
    left, top = window.page.evaluate(POINT, [chart, x, y])
    window.page.mouse.move(left, top)
    expect(window.page.locator(f"#{chart} .hoverlayer > *").first).to_be_attached()
    window.page.mouse.click(left, top)
    return window.painted()


def names(window, chart):
    return [trace.get("name") for trace in window.figure(chart)]


def reasons(window):
    bars = window.figure(REASONS)[0]
    return dict(zip(bars["customdata"], bars["x"], strict=True))


def figure_text(window, name):
    return window.page.locator(f"[data-figure={name}]")


@pytest.mark.parametrize("size", ["desktop", "small", "phone"])
def test_it_fits_the_window(new_window, size):
    window = new_window(size).open()
    wider, taller = window.page.evaluate(OVERFLOW)
    assert wider <= 0
    assert taller <= 0 or size == "phone"
    if size == "desktop":
        for control in window.page.get_by_role("switch").all():
            expect(control).to_be_in_viewport(ratio=1)


def test_each_yarn_switch_has_its_effect(window):
    before = reasons(window.open())
    assert {"COULD_NOT_PLACE_ON_NODE", "COULD_NOT_SCHEDULE_ON_NODE"} <= set(before)

    assert reasons(flip(window, "BY_RESOURCES", "radio"))["OPPORTUNISTIC_REFUSED"] > before["OPPORTUNISTIC_REFUSED"]
    expect(figure_text(window, "rejected")).to_contain_text("+")
    assert reasons(flip(window, "BY_QUEUE_LEN", "radio")) == before
    window.page.get_by_label("Node queue length").fill("9")
    expect(figure_text(window, "rejected").locator(".stat-value")).to_have_text("2")
    assert "Opportunistic" not in names(flip(window, "opportunistic-container-allocation"), ALLOCATION)

    assert "PLACEMENT_CONSTRAINT" in reasons(flip(window, "Scheduler", "radio"))
    assert "QUEUE_MAXIMUM" not in reasons(flip(window, "legacy-queue-mode"))

    flip(window, "IGNORE_PARTITION_EXCLUSIVITY")
    expect(figure_text(window, "wait_p95").locator(".tone-good")).to_contain_text("−")
    flip(window, "DominantResourceCalculator", "radio")
    expect(figure_text(window, "wait_p95").locator(".tone-bad")).to_contain_text("+")


def test_a_switch_brings_its_own_system_into_view(window):
    assert "data/batch" in names(flip(window.open(), "GPU_RESOURCES"), ALLOCATION)
    expect(figure_text(window, "wait_p95").locator(".tone-good")).to_be_visible()
    assert "ingest" in names(flip(window, "IGNORE_PARTITION_EXCLUSIVITY"), ALLOCATION)


def test_a_click_on_a_queue_or_a_reason_filters_to_it(window):
    page = window.open().page
    click_at(window, ALLOCATION, 120, 20)
    assert names(window, ALLOCATION)[:2] == ["ingest", "Guaranteed"]
    assert "COULD_NOT_PLACE_ON_NODE" not in reasons(window)
    window.click("Clear the filter root.etl.ingest")

    click_at(window, STANDING, 10, 2)
    expect(page.get_by_role("treeitem", selected=True)).to_have_accessible_description("root.adhoc")
    window.click("Clear the filter root.adhoc")

    click_at(window, REASONS, 0.5, list(reasons(window)).index("COULD_NOT_PLACE_ON_NODE"))
    assert names(window, ALLOCATION)[0] == "serving"
    expect(page.locator(".headline-sentence")).to_contain_text("serving had 1 container rejected")


def test_the_scrubber_and_playback_move_the_moment(window):
    page = window.open().page
    slider = page.get_by_role("slider", name="Time")
    slider.fill("0")
    expect(page.get_by_role("heading", name="Used and guaranteed at 0:00")).to_be_visible()
    at_first = window.painted().figure(STANDING)
    page.get_by_role("button", name="Play").click()
    expect(slider).to_have_value(re.compile(r"\d{3}"))
    window.click("Pause")
    assert window.figure(STANDING) != at_first


def test_every_tab_draws_and_charts_download(window):
    page = window.open().page
    for tab, chart, kind in [
        ("Tree", STANDING, "icicle"),
        ("Nodes", STANDING, "heatmap"),
        ("By queue", REASONS, "bar"),
    ]:
        assert window.click(tab, "radio").figure(chart)[0]["type"] == kind
    assert "User limit" in names(window.click("Over time", "radio"), REASONS)
    for kind, mark in (("PNG", b"\x89PNG"), ("SVG", b">ingest<")):
        page.get_by_role("button", name="Download chart").first.click()
        with page.expect_download() as download:
            page.get_by_role("button", name=f"{kind} image").click()
        assert download.value.suggested_filename == f"memory-allocated-over-time.{kind.lower()}"
        assert mark in Path(download.value.path()).read_bytes()


def test_an_invalid_edit_keeps_the_last_charts_until_it_is_mended(window):
    before = flip(window.open(), "legacy-queue-mode").figure(ALLOCATION)
    window.fill("Capacity of root.adhoc", "40")
    expect(window.page.get_by_role("alert")).to_contain_text("Stale")
    assert window.figure(ALLOCATION) == before
    window.click("Rebalance")
    expect(window.page.locator(".stale")).to_have_count(0)
    assert window.figure(ALLOCATION) != before


def test_one_system_shows_only_a_way_to_add_the_other(window):
    main = window.load(example("stuck-in-accepted")).page.get_by_role("main")
    expect(main.get_by_text("Mesos")).to_have_text(["Add Mesos"])
    main.get_by_role("button", name="Generated workload").click()
    expect(main.get_by_text("drawn at random")).to_be_visible()
    window.click("Add Mesos")
    assert names(window, ALLOCATION)[0] == "batch"
    expect(main.get_by_role("radio", name="Mesos")).to_be_checked()
    expect(window.load(example("fair-shares")).page.get_by_role("main").get_by_text("YARN")).to_have_text(["Add YARN"])


def test_the_dark_theme_changes_the_charts_inks(new_window):
    label = new_window(theme="dark").open().page.locator(f"#{STANDING} .ytick text").first
    expect(label).to_have_css("fill", "rgb(227, 233, 242)")
