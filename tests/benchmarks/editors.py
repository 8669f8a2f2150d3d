"""The server's processor time for a click or an edit on the editing pages, from small scenarios to very large ones."""

import tempfile
import time
from statistics import median

from sqlalchemy import make_url

from dashboard.app import create_app
from dashboard.edits.keys import PREFIX
from dashboard.edits.typed import set_field
from dashboard.edits.vectors import set_brief_capacity
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import App, Baseline, NodeGroup, Request, Yarn
from dashboard.store.database import Database
from dashboard.web.actions import edit, view
from dashboard.web.settings import Settings
from tests.tab import Tab

CONTAINER = {"memory-mb": 1_024, "vcores": 1}
NODES = (NodeGroup(name="worker", count=20, resources={"memory-mb": 65_536, "vcores": 16}),)
REPEATS = 3


def wide_tree(queues):
    """About this many, on two levels."""
    side = range(int(queues**0.5))
    properties = {"root.queues": ",".join(f"team{team}" for team in side)}
    for team in side:
        properties |= {
            f"root.team{team}.capacity": "1w",
            f"root.team{team}.queues": ",".join(f"queue{n}" for n in side),
        }
        properties |= {f"root.team{team}.queue{n}.capacity": "1w" for n in side}
    properties = {PREFIX + key: value for key, value in properties.items()}
    app = App(name="job", queue="root.team0.queue0", requests=(Request(resources=CONTAINER, duration=5),))
    return Scenario(
        yarn=Yarn(properties=properties, nodes=NODES, apps=(app,), baseline=Baseline(properties=properties))
    )


def many_apps(count):
    requests = (Request(resources=CONTAINER, duration=5),)
    apps = (
        App(name=f"job-{n}", queue=f"root.team0.queue{n % 2}", submit=n, requests=requests, recorded_wait=n % 7)
        for n in range(count)
    )
    return Scenario(yarn=Yarn(properties=wide_tree(4).yarn.properties, nodes=NODES, apps=tuple(apps)))


def open_tab(folder, scenario, **state):
    database = Database(make_url(f"sqlite:///{folder}/store.db"))
    database.prepare()
    return Tab(create_app(database, Settings(), scenario).test_client()).open(**state)


def milliseconds(tab, action):
    times = []
    for turn in range(1, REPEATS + 1):
        began = time.thread_time()
        assert tab.send(action(turn)) == ""
        times.append(1000 * (time.thread_time() - began))
    return median(times)


def main():
    tree = {
        "choose a queue": lambda turn: view(queue=f"root.team{turn}.queue1", folds="+"),
        "search": lambda turn: view(find=f"queue{turn}"),
        "edit a capacity": lambda turn: edit(set_brief_capacity, "root.team1", "", f"{turn + 1}w").then(find=None),
    }
    apps = {
        "turn a page": lambda turn: view(apps_from=20 * turn),
        "search": lambda turn: view(apps_find=f"job-7{turn}"),
        "edit an app": lambda turn: edit(set_field, ("yarn", "apps", 0), "user", f"user{turn + 1}"),
    }
    cases = [(f"{size:,} queues", wide_tree(size), "/queues", tree) for size in (20, 600, 5_000)]
    cases += [(f"{size:,} apps", many_apps(size), "/workload", apps) for size in (100, 100_000)]
    for name, scenario, path, actions in cases:
        with tempfile.TemporaryDirectory() as folder:
            tab = open_tab(folder, scenario, path=path)
            for label, action in actions.items():
                print(f"{name:<14}{label:<18}{milliseconds(tab, action):>7.0f} ms")


if __name__ == "__main__":
    main()
