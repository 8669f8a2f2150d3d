"""Learn and Present in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_accessibility import OVERFLOW, serious_violations
from tests.lessons.sample import SAMPLE


def tab_to(window, words):
    """Press Tab until the focus is on something with these words."""
    for _ in range(60):
        window.page.keyboard.press("Tab")
        if words in window.page.evaluate("(document.activeElement.labels?.[0] ?? document.activeElement).innerText"):
            return window
    raise AssertionError(f"Tab never reaches {words}")


def press(window, *keys):
    for key in keys:
        window.page.keyboard.press(key)
    return window.painted()


def save_step(window, caption):
    window.click("Save as step").fill("Caption", caption)


def test_a_lesson_by_keyboard_alone(new_window):
    window = new_window(theme="dark").open("/learn")
    page = window.page
    press(tab_to(window, "Agents that are never offered"), "Enter")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    expect(page.locator(".chart")).to_have_count(0)
    press(window, "Tab", "Tab", "Enter")
    expect(page.get_by_text("Mesos hides the whole GPU agent")).to_be_focused()
    press(tab_to(window, "Show a hint"), "Enter")
    before = window.figure("allocation-chart")
    press(tab_to(window, "GPU_RESOURCES"), "Space")
    expect(page.locator(".lesson-checks")).to_contain_text("8 at")
    assert window.figure("allocation-chart") != before
    press(window, "Tab", "Space")
    expect(page.get_by_text("Goal met.")).to_be_visible()
    assert serious_violations(window) == []
    page.set_viewport_size({"width": 390, "height": 844})
    assert page.evaluate(OVERFLOW) <= 0
    press(tab_to(window, "Next lesson"), "Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Resources with strings attached")
    window.click("Back to Morning rush")
    expect(page.locator("#scenario-name")).to_have_text("Morning rush")


def test_a_trainer_hands_a_file_to_a_class(new_window):
    def load(text):
        file = {"name": "mine.yaml", "mimeType": "text/yaml", "buffer": text.encode()}
        trainer.page.get_by_label("Load a lesson").set_input_files(file)

    trainer = new_window().open("/learn")
    load(SAMPLE.replace("{factor: 4}", "{factor: 2}"))
    expect(trainer.page.get_by_text("mine.yaml: The solution fails the check")).to_be_visible()
    load(SAMPLE.replace("One user, one queue", "<b>Ours</b>"))
    trainer.click("Share with a class")
    learner = new_window().open(trainer.page.get_by_label("Link to Lesson").input_value())
    expect(learner.page.get_by_role("heading", level=1)).to_have_text("<b>Ours</b>")
    learner.click("Yes").fill("User limit factor", "5")
    expect(learner.page.get_by_text("Goal met.")).to_be_visible()
    assert serious_violations(learner) == []


def test_a_presenter_saves_steps_and_walks_them(window):
    page = window.open().click("Present", "link").page
    caption, switch = page.get_by_role("heading", level=1), page.get_by_role("switch", name="Share the gpu")
    exclusive = window.figure("allocation-chart")
    save_step(window, "Today")
    switch.click()
    shared = window.painted().figure("allocation-chart")
    save_step(window, "Shared")

    assert press(window, "ArrowRight").figure("allocation-chart") == exclusive != shared
    switch.click()
    assert window.painted().figure("allocation-chart") == shared
    expect(caption).to_have_text("Today")
    page.get_by_role("radio", name="Dominant").click()  # A clicked control must not swallow the next key.
    press(window.painted(), "ArrowRight")
    expect(caption).to_have_text("Shared")
    assert press(window, "PageUp").figure("allocation-chart") == exclusive
    press(window, "PageDown").open(page.url)
    expect(caption).to_have_text("Shared")

    window.click("Steps (2)").click("Move step 2 up").fill("Caption of step 1", "Tomorrow")
    assert serious_violations(window, "[role=dialog]") == []
    window.click("Delete step 2").click("Delete for good")
    press(window, "Escape")
    expect(caption).to_have_text("Tomorrow")
    expect(page.get_by_text("1 / 1")).to_be_visible()

    for kind, opening in (("PNG", b"\x89PNG"), ("SVG", b"<svg")):
        with page.expect_download() as download:
            window.click("Download chart").page.get_by_text(f"{kind} image").click()
        assert Path(download.value.path()).read_bytes().startswith(opening)

    press(window, "f")
    page.wait_for_selector(":fullscreen")
    window.click("Exit")
    page.wait_for_selector("html:not(:fullscreen)")
    expect(switch).to_be_checked()
    expect(page.get_by_role("radio", name="Dominant")).not_to_be_checked()


def test_a_click_finds_its_layer_in_the_enlarged_chart(window):
    page = window.open("/present").page
    box = page.locator("#allocation-chart .nsewdrag").bounding_box()
    page.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + 0.37 * box["height"])
    page.wait_for_selector(".hoverlayer *", state="attached")
    page.mouse.down()
    page.mouse.up()
    page.wait_for_url("**queue=*serving*")
