"""The few figures, and the one sentence, that sum up a view."""

from typing import NamedTuple

import numpy as np

from dashboard.analysis.findings import Finding, findings
from dashboard.analysis.reasons import ROUTINE, waiting_over_time
from dashboard.analysis.usage import mean_capacity, mean_used, used_over_time
from dashboard.analysis.view import View
from dashboard.analysis.waiting import wait_times
from dashboard.core.ledger import FINISHED
from dashboard.core.reasons import REASONS
from dashboard.core.simulation import Run


class Headline(NamedTuple):
    used: float  # The mean share of capacity.
    wait_p95: float  # Seconds; infinite if more than one container in twenty never started.
    rejected: int
    killed: int  # Preempted, evicted, lost, or killed with their app.


def headline(view: View) -> Headline:
    line, columns = view.line, view.columns
    capacity = mean_capacity(line, view.column, view.partition)
    used = float(mean_used(line, view.column, view.partition) @ view.queues[:-1])
    refused = view.totals.refused[view.queues]
    cut_short = columns.ask[columns.ending > FINISHED]
    killed = (view.asks & ~columns.ask_is_master)[cut_short]
    survived = columns.ask_count[view.asks & columns.ask_resumes]
    return Headline(
        used=used / capacity if capacity else 0.0,
        wait_p95=wait_times(columns, line.cutoff, view.asks, settled=line.done).percentile(95),
        rejected=int(refused.sum() if view.reason is None else refused[:, view.reason].sum()),
        killed=int(killed.sum() - survived.sum()),
    )


def lead(view: View, run: Run | None = None) -> Finding:
    """The top finding, or that there is none."""
    if not view.columns.app_count:
        return Finding("none", "No work is submitted to this cluster yet.")
    calm = Finding("none", "Nothing is held up: all work starts as soon as the scheduler gets to it.")
    return next(iter(findings(view, run, most=1)), calm)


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
