"""Simulated waits beside those that the real cluster recorded. A wait runs from an app's submission to its launch."""

import math
from typing import TYPE_CHECKING, NamedTuple

from dashboard.core.ledger import OPEN

if TYPE_CHECKING:
    from dashboard.core.simulation import Run

ALL = "All apps"


class AppWait(NamedTuple):
    app: str
    queue: str
    recorded: float
    simulated: float  # inf: it never started.


class QueueWaits(NamedTuple):
    queue: str
    apps: int
    recorded_p50: float
    simulated_p50: float
    recorded_p95: float
    simulated_p95: float


def app_waits(run: Run) -> list[AppWait]:
    """One for each app that has a recorded wait and has been submitted by the time that the run has reached."""
    if not run.scenario.yarn:
        return []
    recorded = {app.name: app.recorded_wait for app in run.scenario.yarn.apps if app.recorded_wait is not None}
    return [
        AppWait(
            app.name, app.queue, recorded[app.name], math.inf if app.start == OPEN else (app.start - app.submit) / 1000
        )
        for app in (run.ledgers["yarn"].apps if recorded else ())
        if app.name in recorded and app.submit <= run.time
    ]


def queue_waits(run: Run) -> list[QueueWaits]:
    """All apps together, then each queue. Empty if no wait was recorded."""
    groups: dict[str, list[AppWait]] = {}
    for wait in sorted(app_waits(run), key=lambda wait: wait.queue):
        groups.setdefault(ALL, []).append(wait)
        groups.setdefault(wait.queue, []).append(wait)
    rows = []
    for queue, waits in groups.items():
        sides = (sorted(wait.recorded for wait in waits), sorted(wait.simulated for wait in waits))
        ranks = (math.ceil(len(waits) * percent / 100) - 1 for percent in (50, 95))
        rows.append(QueueWaits(queue, len(waits), *(side[rank] for rank in ranks for side in sides)))
    return rows
