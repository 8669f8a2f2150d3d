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
    "AM_LIMIT": "on its limit for application masters",
    "BLOCKED_BY_OTHERS": "behind a request that does not fit",
    "CLUSTER_FULL": "for other work to end",
    "FRAGMENTED": "for one node with enough room",
    "NEEDS_GPU_RESOURCES": "because it cannot see the GPU agents",
    "NEEDS_REGION_AWARE": "because it cannot see the remote agents",
    "NODE_QUEUE": "in the nodes’ own queues",
    "PLACEMENT_CONSTRAINT": "on a placement constraint",
    "QUEUE_MAXIMUM": "at its maximum capacity",
    "QUOTA_HEADROOM": "on room kept for others’ guarantees",
    "QUOTA_LIMIT": "at its quota limit",
    "USER_LIMIT": "on its user limit",
}


class Headline(NamedTuple):
    used: float  # The mean share of capacity.
    wait_p95: float  # Seconds; infinite if more than one container in twenty never started.
    rejected: int
    killed: int  # Preempted, evicted, lost, or killed with their app.


class Lead(NamedTuple):
    """The reason that cost the most waiting, or else the most refusals, and the queue that it cost most."""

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
    seconds, refused = view.totals.seconds * cells, view.totals.refused * cells
    cost = seconds if seconds.any() else refused
    if not cost.any():
        return Lead("Nothing is held up: all work starts as soon as the scheduler gets to it.")
    reason = int(cost.sum(axis=0).argmax())
    queue = int(cost[:, reason].argmax())
    path = view.columns.queues[queue] if queue < len(view.columns.queues) else ""
    noun = "Queue" if view.line.system == "yarn" else "Role"
    name = f"{noun} {view.label(queue)}" if path else "Work without a queue"
    label = REASONS[reason].label
    if not seconds.any():
        sentence = f"{name} had {counted(refused[queue, reason], 'container')} rejected: “{label}”."
    else:
        idle = _idle_while_waiting(view, queue, reason)
        context = f" while {percent(idle)} of the cluster is idle" if idle >= 0.1 else ""
        sentence = f"{name} waits {PHRASES.get(REASONS[reason].code, f'on “{label}”')}{context}."
    return Lead(sentence, path, REASONS[reason].code)


def _idle_while_waiting(view: View, queue: int, reason: int) -> float:
    series = waiting_over_time(view.line, view.partition)
    waiting = series.waiting[(series.queue == queue) & (series.reason == reason)].sum(axis=0)
    capacity = float(capacity_over_time(view.line, view.column, view.partition) @ waiting)
    used = float(used_over_time(view.line, view.column, view.partition).sum(axis=0) @ waiting)
    return 1 - used / capacity if capacity else 0.0


def busiest_second(view: View) -> float:
    """The middle of the bins in which the most work was held up; if none ever was, in which the most ran."""
    series = waiting_over_time(view.line, view.partition)
    held_up = np.array([reason.code not in ROUTINE for reason in REASONS])[series.reason]
    pressure = series.waiting[held_up].sum(axis=0)
    if not pressure.any():
        pressure = used_over_time(view.line, view.column, view.partition).sum(axis=0)
    if not pressure.any():
        return 0
    worst = np.flatnonzero(pressure >= 0.98 * pressure.max())
    return int(worst[len(worst) // 2]) * view.line.step // 1000
