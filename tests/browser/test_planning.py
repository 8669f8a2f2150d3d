"""The Compare and Plan pages, and the report."""

from msgspec.structs import replace
from playwright.sync_api import expect

from tests.planning.samples import CS, app, busy, cluster, mesos

JOB = cluster(apps=[app("job", "root.a", 16), app("small", "root.b", 1, 1)], price=1)
PATIENT = {"timeout": 90_000}


def answered(window, words):
    expect(window.page.locator(".answer[data-final] h2")).to_contain_text(words, **PATIENT)
    return window.painted()


def ask(window, **fields):
    form = window.page.locator("#question")
    for name, text in fields.items():
        form.locator(f"[name={name}]").fill(text)
    form.locator("[type=submit]").click()


def test_compare_follows_edits_against_a_pinned_baseline(window):
    page = window.load(busy(), "/compare").page
    expect(page.get_by_text("Nothing differs from the baseline yet")).to_be_visible()
    window.click("Pin as baseline")
    window.fill("Capacity of root.a", "75")
    expect(page.get_by_role("alert").filter(has_text="would refuse")).to_be_visible(**PATIENT)
    expect(page.get_by_role("alert").get_by_role("link", name="Show problems")).to_be_visible()
    window.fill("Capacity of root.b", "25")
    answered(window, "a gains (p95 wait")
    expect(page.get_by_role("list", name="Settings that differ")).to_contain_text("a Guarantee50 → 75")
    expect(page.get_by_role("table", name="Effect on each queue")).to_contain_text("±")
    assert [trace["name"] for trace in window.figure("effects")][:2] == ["Baseline", "Now: better"]
    page.get_by_label("Figure", exact=True).select_option("Guarantee")
    expect(page.get_by_role("heading", name="Guarantee, before and after")).to_be_visible()
    assert window.painted().figure("effects")[0]["x"] == [16, 8, 8]
    window.click("Pin as baseline")
    expect(page.get_by_text("Nothing differs from the baseline yet")).to_be_visible()


def test_size_then_tune_then_the_report(window, browser, tmp_path):
    name = "</script><img src=x onerror=alert(1)>"
    page = window.load(replace(JOB, name=name), "/plan").page
    ask(window, wait="30 s", price="2")
    answered(window, "8 worker nodes meet the target: 4 more than today.")
    expect(page.locator(".answer")).to_contain_text("$11,680")
    assert 7 in window.figure("sizing")[0]["x"]
    window.click("Use 8 nodes")
    assert window.scenario().yarn.nodes[0].count == 8
    window.click("Undo")

    window.click("Retune or buy", "radio").click("Bounds of the search…")
    window.fill("Most for a: User limit factor", "2").click("Done")
    ask(window)
    answered(window, "in place of buying 4 more nodes at $5,840 a month")
    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    download.value.save_as(tmp_path / "report.html")
    window.click("Apply the settings")
    assert window.scenario().yarn.properties[CS + "root.a.user-limit-factor"] == "2"
    window.click("Size", "radio")
    expect(page.get_by_text("has been edited since")).to_be_visible()

    with browser.new_context(offline=True) as context:
        paper, asked = context.new_page(), []
        paper.on("request", lambda request: asked.append(request.url))
        paper.goto((tmp_path / "report.html").as_uri())
        paper.wait_for_selector("html[data-drawn]")
        expect(paper.locator("header b")).to_have_text(name)
        expect(paper.locator("h1")).to_contain_text("Retune: changing 1 setting")
        expect(paper.locator("pre .added").nth(2)).to_contain_text("root.a.user-limit-factor")
        for image in paper.locator("img").all():
            expect(image).to_have_js_property("naturalWidth", 720)
        assert paper.locator("img").count() == 2
        assert [url for url in asked if not url.startswith(("file:", "data:", "blob:"))] == []


def test_a_click_on_a_sweep_loads_that_point(window):
    page = window.load(JOB, "/plan").click("Sweep", "radio").page
    ask(window, xs="4,8", ys="0,50")
    answered(window, "With 8 worker nodes and 0% growth")
    box = page.locator("#sweep .nsewdrag").bounding_box()
    for across, nodes in ((0.75, 8), (0.25, 4)):  # Both in the upper row: growth must not pile up.
        page.mouse.click(box["x"] + across * box["width"], box["y"] + 0.25 * box["height"])
        expect(page.get_by_text(f"now has {nodes} worker nodes and 50% growth")).to_be_visible()
        yarn = window.painted().scenario().yarn
        assert (yarn.nodes[0].count, yarn.apps[0].requests[0].count) == (nodes, 24)

    page.locator("[name=y]").select_option("None")
    page.locator("[name=x]").select_option("a: Guarantee")
    ask(window.painted(), xs="20,80")
    answered(window, "With a’s guarantee at 80")
    page.locator("#sweep .point").last.click(force=True)
    expect(page.get_by_text("now has a’s guarantee at 80")).to_be_visible()
    assert window.painted().scenario().yarn.properties[CS + "root.b.capacity"] == "20"


def test_a_long_study_shows_progress_and_can_be_cancelled(window):
    page = window.load(busy(), "/plan").click("Sweep", "radio").page
    ask(window, xs="1..50:1", ys="0..70:10", seeds="5")
    expect(page.locator(".answer h2")).to_contain_text("So far: With", **PATIENT)
    expect(page.get_by_role("progressbar", name="Study")).to_be_visible()
    window.click("Cancel")
    expect(page.get_by_role("status").filter(has_text="Stopped.")).to_contain_text("not the final answer")
    expect(page.get_by_role("button", name="Report")).to_be_disabled()


def test_mesos_on_a_phone_with_one_click(new_window):
    window = new_window("phone", "dark").load(mesos(tasks=40), "/plan")
    window.page.locator(".invitation button").click()
    answered(window, "3 agents meet the target")
    assert window.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
