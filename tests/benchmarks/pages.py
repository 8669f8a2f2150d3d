"""Every page, an import and an export in Chromium, on a small scenario and on large ones of either scheduler.

Give a folder to have a screenshot of each step saved there.
"""

import json
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import TimeoutError as NotInTime
from playwright.sync_api import sync_playwright

from dashboard.scenario.document import to_data
from dashboard.scenario.examples import example
from tests.benchmarks.edit_to_paint import CAPACITY, timed
from tests.benchmarks.features.scenarios import mesos
from tests.benchmarks.shapes import production_day
from tests.browser.window import SIZES, Window, launch_chromium
from tests.server import Server

PATIENCE = 12  # Seconds. Work that takes longer is left to go on behind its progress bar.
SCENARIOS = {
    "small": lambda: to_data(example()),
    "day": production_day,
    "mesos": lambda: {"name": "500 agents, 100 frameworks", **mesos(100_000)},
}
SETTLED = "html[data-phase=idle]:not(:has([role=progressbar], [aria-busy=true]))"
# Notes the longest time for which the tab could not respond.
WATCH = """new PerformanceObserver((tasks) => {
    window.frozen = Math.max(window.frozen ?? 0, ...tasks.getEntries().map((task) => task.duration));
}).observe({type: "longtask"})"""
SEND = """async (action) => {
    const began = performance.now(), refused = await queuescope.send(action);
    if (refused) throw new Error(refused);
    return performance.now() - began;
}"""


def steps(window, document):
    """Each does one thing, and returns the milliseconds to its first paint."""
    page = window.page

    def send(**action):
        return lambda: page.evaluate(SEND, {"kind": "view", **action})

    def export(command, name):
        return send(kind="call", name=f"dashboard.components.shell.exporting.{command}", args=[name])

    def load():
        began = time.monotonic()
        page.set_input_files("#import-files", {"name": "s.json", "mimeType": "text/plain", "buffer": document})
        page.get_by_role("dialog", name="Import report").wait_for()
        return 1000 * (time.monotonic() - began)

    def edit():
        typed = page.locator(CAPACITY).first.input_value()
        size = typed.rstrip("%w")
        return timed(window, CAPACITY, f"{float(size) + 0.02:g}{typed.removeprefix(size)}")["first"]

    yield "Import, and the whole run", load, 300
    for path in ("queues", "cluster", "workload", "present", "learn", ""):
        yield path.title() or "Workbench", send(path=f"/{path}"), PATIENCE
    yield "Export: the dialog", send(view={"dialog": "export"}), PATIENCE
    yield "Export: YAML", export("export", "yaml"), PATIENCE
    yield "Export: apps.csv", export("export_table", "apps"), PATIENCE
    yield "Why, with its fixes", send(path="/why"), PATIENCE
    yield "Compare", send(path="/compare"), PATIENCE
    yield "Compare: an edit", edit, PATIENCE
    yield "Plan", send(path="/plan"), PATIENCE
    yield "Plan: size", lambda: timed(window, "#question [type=submit]")["first"], PATIENCE


def measure(window, name, screenshots):
    page = window.page
    page.add_init_script(WATCH)
    window.open()
    for position, (step, act, patience) in enumerate(steps(window, json.dumps(SCENARIOS[name]()).encode())):
        page.evaluate("window.frozen = 0")
        began, settled = time.monotonic(), f"> {patience}"
        painted = act()
        with suppress(NotInTime):
            page.wait_for_selector(SETTLED, state="attached", timeout=1000 * patience)
            settled = f"{time.monotonic() - began:.1f}"
        print(f"{name:<7}{step:<28}{painted:>12.0f}{settled:>12}{page.evaluate('frozen'):>16.0f}", flush=True)
        if screenshots:
            page.screenshot(path=Path(screenshots, f"{name}-{position:02}.png"))
    assert not window.errors, window.errors


def main(screenshots=None, *names):
    print(f"{'':<35}{'Painted, ms':>12}{'Settled, s':>12}{'Tab frozen, ms':>16}")
    width, height = SIZES["desktop"]
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        for name in names or SCENARIOS:
            with (
                tempfile.TemporaryDirectory() as folder,
                Server(folder) as server,
                browser.new_context(viewport={"width": width, "height": height}) as context,
            ):
                measure(Window(context.new_page(), server), name, screenshots)


if __name__ == "__main__":
    main(*sys.argv[1:])
