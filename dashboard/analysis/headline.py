"""The few figures, and the one sentence, that sum up a view."""

from typing import NamedTuple

import numpy as np

from dashboard.analysis.reasons import ROUTINE, waiting_over_time
from dashboard.analysis.units import counted, percent
from dashboard.analysis.usage import capacity_over_time, mean_capacity, mean_used, used_over_time
from dashboard.analysis.view import View
from dashboard.analysis.waiting import wait_times
from dashboard.core.ledger import FINISHED
from dashboard.core.reasons import REASONS

PHRASES = {
    "AM_LIMIT": "on its master limit",
    "BLOCKED_BY_OTHERS": "behind a request that does not fit",
    "CLUSTER_FULL": "for room in a full cluster",
    "FRAGMENTED": "for one node with enough room",
    "NEEDS_GPU_RESOURCES": "with GPU agents hidden",
    "NEEDS_REGION_AWARE": "with remote agents hidden",
    "NODE_QUEUE": "in the nodes’ own queues",
    "PLACEMENT_CONSTRAINT": "on a placement constraint",
    "QUEUE_MAXIMUM": "at its maximum capacity",
    "QUOTA_HEADROOM": "on others’ guarantees",
    "QUOTA_LIMIT": "at its quota limit",
    "USER_LIMIT": "on its user limit",
}


class Headline(NamedTuple):
    used: float  # The mean share of capacity.
    wait_p95: float  # Seconds; infinite if more than one container in twenty never started.
    rejected: int
    killed: int  # Preempted, evicted, lost, or killed with their app.


class Lead(NamedTuple):
    """The worst reason, by work left stuck, then by waiting time, then by refusals; and the queue it cost most."""

    sentence: str
    queue: str = ""
    reason: str = ""


def headline(view: View) -> Headline:
    line, columns = view.line, view.columns
    capacity = mean_capacity(line, view.column, view.partition)
    used = float(mean_used(line, view.column, view.partition) @ view.queues[:-1])
    refused = view.totals.refused[view.queues]
    killed = (view.asks & ~columns.ask_is_master)[columns.ask[columns.ending > FINISHED]]
    survived = columns.ask_count[view.asks & columns.ask_resumes]
    return Headline(
        used=used / capacity if capacity else 0.0,
        wait_p95=wait_times(columns, line.cutoff, view.asks, settled=line.done).percentile(95),
        rejected=int(refused.sum() if view.reason is None else refused[:, view.reason].sum()),
        killed=int(killed.sum() - survived.sum()),
    )


def lead(view: View) -> Lead:
    if not view.columns.app_count:
        return Lead("No work is submitted to this cluster yet.")
    wanted = [
        reason.code not in ROUTINE if view.reason is None else n == view.reason for n, reason in enumerate(REASONS)
    ]
    cells = np.outer(view.queues, wanted)
    stuck, seconds, refused = (each * cells for each in (view.totals.stuck, view.totals.seconds, view.totals.refused))
    cost = next((each for each in (stuck, seconds, refused) if each.any()), None)
    if cost is None:
        return Lead("Nothing is held up: all work starts as soon as the scheduler gets to it.")
    reason = int(cost.sum(axis=0).argmax())
    queue = int(cost[:, reason].argmax())
    path = view.columns.queues[queue] if queue < len(view.columns.queues) else ""
    kind, work = ("Queue", "container") if view.line.system == "yarn" else ("Role", "task")
    name = f"{kind} {view.label(queue)}" if path else "Work without a queue"
    code, label, _ = REASONS[reason]
    if cost is refused:
        return Lead(f"{name} had {counted(refused[queue, reason], work)} rejected: “{label}”.", path, code)
    phrase = PHRASES.get(code, f"on “{label}”")
    if cost is stuck:
        return Lead(f"{name} has {counted(stuck[queue, reason], work)} waiting for ever {phrase}.", path, code)
    idle = _idle_while_waiting(view, queue, reason)
    context = f" while {percent(idle)} of the cluster is idle" if idle >= 0.1 and code != "CLUSTER_FULL" else ""
    return Lead(f"{name} waits {phrase}{context}.", path, code)


def _idle_while_waiting(view: View, queue: int, reason: int) -> float:
    series = waiting_over_time(view.line, view.partition)
    waiting = series.waiting[(series.queue == queue) & (series.reason == reason)].sum(axis=0)
    capacity = float(capacity_over_time(view.line, view.column, view.partition) @ waiting)
    used = float(used_over_time(view.line, view.column, view.partition).sum(axis=0) @ waiting)
    return 1 - used / capacity if capacity else 0.0


def busiest_second(view: View) -> float:
    """A telling moment: the cluster is full, and many queues are held up."""
    series = waiting_over_time(view.line, view.partition)
    held_up = np.array([reason.code not in ROUTINE for reason in REASONS])[series.reason]
    waiting = np.zeros((len(view.queues), view.line.bins))
    np.add.at(waiting, series.queue[held_up], series.waiting[held_up])
    pressure = (1 + waiting.clip(max=1).sum(axis=0)) * used_over_time(view.line, view.column, view.partition).sum(
        axis=0
    )
    if not pressure.any():
        return 0
    worst = np.flatnonzero(pressure >= 0.98 * pressure.max())
    return int(worst[len(worst) // 2]) * view.line.step // 1000
