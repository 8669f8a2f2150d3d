"""A class edits the opening example at once, under the Procfile's command on loopback.

Every edit is one that nobody has made before, so no run comes from a cache. Each reply is checked to be that
visitor's own, and at the end each scenario is checked to hold its last edit.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import msgspec

from dashboard.components.planning import studies
from dashboard.components.shell.importing import import_files
from dashboard.components.shell.scenarios import rename
from dashboard.edits.properties import set_property
from dashboard.pages.plan import sweeping
from dashboard.web.actions import call, edit
from dashboard.web.protocol import Upload
from tests.benchmarks.shapes import production_day
from tests.server import Server, direct_session
from tests.tab import Tab

KEY = "yarn.scheduler.capacity.root.adhoc.user-limit-factor"
PAUSE = 3


def join(server, number):
    tab = Tab(direct_session(), server.url).open().finish()
    assert tab.send(call(rename, f"Visitor {number}")) == ""
    return tab.finish()


def learn(tab, number, end):
    """Returns each edit's seconds until its finished charts arrive, and what went wrong."""
    chance, times, faults, value = random.Random(number), [], [], None
    due = time.monotonic() + chance.uniform(0, PAUSE)
    while due < end:
        time.sleep(max(0, due - time.monotonic()))
        value, began = f"{chance.uniform(1, 4):.6f}", time.monotonic()
        refused = tab.send(edit(set_property, KEY, value))
        title = tab.reply.get("title", "")
        tab.finish()
        times.append(time.monotonic() - began)
        if refused != "" or f"· Visitor {number} ·" not in title or "cannot be shown" in tab.text():
            faults.append(f"Visitor {number}: {refused!r}, {title!r}")
        due += PAUSE * chance.uniform(0.8, 1.2)
    if value and tab.scenario().yarn.properties[KEY] != value:
        faults.append(f"Visitor {number} lost an edit.")
    return times, faults


def keep_running_a_large_day(server, end):
    tab, seed = Tab(direct_session(), server.url).open(), 0
    while time.monotonic() < end:
        if tab.reply.get("wait") or tab.reply.get("refresh") == 0:
            time.sleep(min(tab.reply.get("wait", 0), 1))
            tab.exchange(polling=True)
        else:
            seed += 1
            tab.send(call(import_files), [Upload("day.json", msgspec.json.encode(production_day(seed=seed)))])


def keep_running_a_large_plan(server, end):
    tab = Tab(direct_session(), server.url).open(path="/plan", view={"study": "sweep"})
    sweep = {"x": "nodes:worker", "xs": "10..59:1", "y": "growth", "ys": "0..70:10", "seeds": "10"}
    while time.monotonic() < end:
        if "refresh" not in tab.reply and "wait" not in tab.reply:
            assert tab.send(call(sweeping.run), **sweep) == ""
            assert "refresh" in tab.reply, "The page does not show the plan as running."
        time.sleep(tab.reply.get("refresh", 1))
        tab.exchange(polling=True)
    tab.send(call(studies.cancel, "sweep"))


NEIGHBOURS = {
    "none": lambda server, end: None,
    "large-plan": keep_running_a_large_plan,
    "large-run": keep_running_a_large_day,
}


def measure(neighbour, visitors, seconds):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, ThreadPoolExecutor(visitors + 1) as pool:
        tabs = [join(server, number) for number in range(visitors)]
        end = time.monotonic() + seconds
        beside = pool.submit(NEIGHBOURS[neighbour], server, end)
        results = list(pool.map(lambda number: learn(tabs[number], number, end), range(visitors)))
        beside.result()
        faults = [fault for _, faults in results for fault in faults]
        faults += [line for line in server.log.read_text().splitlines() if "[ERROR]" in line]
    times = sorted(1000 * each for times, _ in results for each in times)
    p95 = times[int(0.95 * (len(times) - 1))]
    print(
        f"{neighbour:<12}{len(times):>7}{statistics.median(times):>11.0f}{p95:>8.0f}{times[-1]:>8.0f}{len(faults):>8}"
    )
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=12, choices=range(PAUSE, 601), metavar="3..600")
    parser.add_argument("--visitors", type=int, default=30, choices=range(1, 101), metavar="1..100")
    parser.add_argument("--beside", nargs="+", default=list(NEIGHBOURS), choices=NEIGHBOURS)
    options = parser.parse_args()
    print(f"{options.visitors} visitors, each editing every {PAUSE} s for {options.seconds} s")
    print(f"{'Beside':<12}{'Edits':>7}{'Median ms':>11}{'p95 ms':>8}{'Worst':>8}{'Faults':>8}")
    faults = [fault for name in options.beside for fault in measure(name, options.visitors, options.seconds)]
    sys.exit("\n".join(faults[:10]) or 0)


if __name__ == "__main__":
    main()
