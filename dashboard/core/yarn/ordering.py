"""The order of the apps in a leaf: FifoOrderingPolicy and FairOrderingPolicy."""

import math

from librt.vecs import append, pop
from mypy_extensions import i64

from dashboard.core.yarn.apps import App
from dashboard.core.yarn.queues import Queue


def enter(apps: list[App], app: App, fair: bool) -> None:
    low: i64 = 0
    high: i64 = len(apps)
    while low < high:
        middle = (low + high) >> 1
        if precedes(apps[middle], app, fair):
            low = middle + 1
        else:
            high = middle
    apps.insert(low, app)


def note_change(app: App) -> None:
    """The fair policy looks at an app's usage again only when told to, and only at its next search."""
    if app.leaf.fair and not app.to_reorder:
        app.to_reorder = True
        app.leaf.to_reorder = append(app.leaf.to_reorder, app)
        app.leaf.mark_passable()


def reorder(leaf: Queue) -> None:
    apps = leaf.active
    while len(leaf.to_reorder) > 0:
        leaf.to_reorder, app = pop(leaf.to_reorder)
        if app.to_reorder:
            app.to_reorder = False
            if not app.active:  # Hadoop sorts in an app that was never activated, which then gets containers.
                app.active = True
                apps.append(app)
            place: i64 = 0
            while apps[place] is not app:
                place += 1
            app.fair_use = _fair_use(app)
            while place > 0 and precedes(app, apps[place - 1], True):
                apps[place] = apps[place - 1]
                place -= 1
            while place + 1 < len(apps) and precedes(apps[place + 1], app, True):
                apps[place] = apps[place + 1]
                place += 1
            apps[place] = app
    leaf.mark_passable()


def precedes(a: App, b: App, fair: bool) -> bool:
    if fair:
        return a.fair_use < b.fair_use if a.fair_use != b.fair_use else a.attempt < b.attempt
    return a.priority > b.priority if a.priority != b.priority else a.index < b.index


def _fair_use(app: App) -> float:
    """Memory alone, in all partitions, under either calculator."""
    used = pending = 0.0
    for stake in app.stakes:
        used += float(stake.used[0])
        pending += float(stake.pending[0])
    if app.leaf.config.size_based_weight and used != 0.0:
        return used / (math.log1p(used + pending) / math.log(2.0))
    return used
