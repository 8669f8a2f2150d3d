"""From an action in Chromium to painted charts, on the opening example and on a production cluster's day.

Every edit gives a scenario that the server has not run before. Times are taken in the page, by its own clock.
"""

import json
import sys
import tempfile
from statistics import median

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks.shapes import production_day
from tests.browser.window import SIZES, Window, launch_chromium
from tests.server import Server

# Does one thing to a control, then notes each paint until the page is idle or `enough` holds.
TIMED = """async ([selector, value, enough]) => {
    const control = document.querySelector(selector), paints = [];
    const charted = () => !document.querySelector(".stale") && document.querySelector(".js-plotly-plot");
    performance.clearResourceTimings();
    const began = performance.now();
    await new Promise((resolve) => {
        document.addEventListener("queuescope:painted", function note() {
            paints.push(performance.now() - began);
            if (enough === "charted" && !charted()) return;
            document.removeEventListener("queuescope:painted", note);
            resolve();
        });
        if (value === null) return control.click();
        control.value = value;
        control.dispatchEvent(new Event("input", {bubbles: true}));
        if (control.type !== "range") control.dispatchEvent(new Event("change", {bubbles: true}));
    });
    const [request] = performance.getEntriesByType("resource").filter((entry) => entry.name.includes("_dash-update"));
    return {first: paints[0], last: paints.at(-1), server: request.responseStart - request.requestStart};
}"""

CAPACITY = ".tree-row input"
SHARE = ".switches .stacked input"
CAPABILITY = ".capabilities input"


def timed(window, selector, value=None, enough="painted"):
    return window.page.evaluate(TIMED, [selector, value, enough])


def row(name, times, target):
    print(f"{name:<58}{median(times):>8.0f}{np.percentile(times, 95):>8.0f}{len(times):>5}   {target}", flush=True)


def opening_example(window, rounds=15):
    window.open()
    yarn, mesos = [], []
    for turn in range(rounds):
        yarn.append(timed(window, "[aria-label='Capacity of root.etl.ingest']", f"{1 + turn * 7 % 15 / 4 + 0.1}w"))
        yarn.append(timed(window, SHARE))
    window.click("Mesos", "radio")
    for turn in range(rounds):
        mesos.append(timed(window, CAPACITY, f"{1.5 + turn}"))
        mesos.append(timed(window, CAPABILITY))
    for system, edits in (("YARN", yarn), ("Mesos", mesos)):
        row(f"Opening example, {system}: edit to painted charts", [edit["last"] for edit in edits], "200, 300")
        row("  of which the server", [edit["server"] for edit in edits], "50")


def large_day(window, containers=1_000_000, rounds=5):
    window.page.set_default_timeout(300_000)
    window.load(json.dumps(production_day(containers=containers)))
    scrubs = [timed(window, ".scrubber .slider", str(5_000 + 4_000 * turn))["last"] for turn in range(3 * rounds)]
    row("600 queues, finished run: scrubbing", scrubs, "300")
    filters = []
    for turn in range(rounds):
        filters.append(timed(window, f".chart-legend > button:nth-child({turn + 1})")["last"])
        filters.append(timed(window, ".toolbar .filter")["last"])
    row("600 queues, finished run: filtering", filters, "300")
    pages = [
        timed(window, f"nav a[href$='{path}']")["last"]
        for _ in range(2)
        for path in ("/queues", "/cluster", "/workload", "/")
    ]
    row("600 queues, finished run: changing page", pages, "300")
    # Each edit lands while the run before it is under way. They are small enough for Hadoop to accept the sum.
    capacity = float(window.page.locator(CAPACITY).first.input_value().removesuffix("%"))
    edits = [timed(window, CAPACITY, f"{capacity + 0.008 * (turn + 1):.3f}", "charted") for turn in range(rounds)]
    row("600 queues, an edit: capacities and problems repainted", [edit["first"] for edit in edits], "300")
    row("600 queues, an edit: first stretch of the timeline", [edit["last"] for edit in edits], "1000")


def main(names):
    print(f"{'Milliseconds':<58}{'median':>8}{'p95':>8}{'n':>5}   target")
    width, height = SIZES["desktop"]
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        for name, measure in {"opening": opening_example, "day": large_day}.items():
            if name in names or not names:
                with browser.new_context(viewport={"width": width, "height": height}) as context:
                    measure(Window(context.new_page(), server))


if __name__ == "__main__":
    main(sys.argv[1:])
