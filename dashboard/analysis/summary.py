"""The state of a run at one time, as `queuescope run --json` prints it."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from dashboard.analysis.columns import Columns, Ints, Mask, ints, total_by
from dashboard.analysis.moment import running_at, used_at
from dashboard.analysis.waiting import WaitTimes, wait_times
from dashboard.core.ledger import FINISHED, IGNORE_PARTITION_EXCLUSIVITY, OPEN, AppRow, Ledger
from dashboard.core.reasons import NO_REASON, REASONS

if TYPE_CHECKING:
    from dashboard.core.simulation import Run

Row = dict[str, Any]


def state_at(run: Run, seconds: float | None = None) -> Row:
    """The state at a time that the run has reached; by default, the latest."""
    time = run.time if seconds is None else round(seconds * 1000)
    queues: list[Row] = []
    apps: list[Row] = []
    waits: list[WaitTimes] = []
    started = 0
    for system, ledger in run.ledgers.items():
        columns = Columns(ledger)
        queues += _queue_rows(system, columns, time)
        rows = _app_rows(system, ledger, columns, time)
        if system == "mesos" and run.mesos:
            for position, row in enumerate(rows):
                row["statuses"] = run.mesos.ledger.statuses(position, time)
        apps += rows
        waits.append(wait_times(columns, OPEN if run.done and time >= run.time else time))
        started += int(
            np.count_nonzero((columns.start <= time) & ~(columns.ask_is_master | columns.ask_resumes)[columns.ask])
        )
    all_waits = WaitTimes(np.concatenate([ints([]), *(w.started for w in waits)]), sum(w.never for w in waits))
    summary: Row = {"containers_started": started, "containers_never_started": all_waits.never}
    for percent in (50, 95):
        wait = all_waits.percentile(percent)
        summary[f"wait_p{percent}"] = None if math.isinf(wait) else wait
    return {"time": _plain(time / 1000), "summary": summary, "queues": queues, "apps": apps}


def app_state(app: AppRow, time: int) -> str:
    if time < app.submit:
        return "PENDING"
    if app.end <= time or (app.state == "REJECTED" and app.end == OPEN):
        return app.state
    return "RUNNING" if app.start <= time else "ACCEPTED"


def _plain(number: float) -> float:
    """Whole numbers print without a point, and Mesos keeps three decimals."""
    number = round(number, 3)
    return int(number) if number == int(number) else number


def _queue_rows(system: str, columns: Columns, time: int) -> list[Row]:
    return [
        {
            "system": system,
            "queue": queue,
            "partition": partition,
            "used": dict(zip(columns.resources, map(_plain, used), strict=True)),
        }
        for queue, by_partition in zip(columns.queues, used_at(columns, time).tolist(), strict=True)
        for partition, used in zip(columns.partitions, by_partition, strict=True)
    ]


def _app_rows(system: str, ledger: Ledger, columns: Columns, time: int) -> list[Row]:
    running = running_at(columns, time)
    is_master = columns.ask_is_master[columns.ask[running]]
    running = running[~is_master]
    counts = {name: column.tolist() for name, column in app_counts(ledger, columns, time).items()}
    rows: list[Row] = [
        {
            "system": system,
            "name": app.name,
            "queue": app.queue,
            "state": app_state(app, time),
            **{name: column[position] for name, column in counts.items()},
            "running_on": {},
            "reasons": {},
        }
        for position, app in enumerate(ledger.apps)
    ]
    for ask, node in zip(columns.ask[running].tolist(), columns.node[running].tolist(), strict=True):
        _count(rows[ledger.asks[ask].app]["running_on"], ledger.nodes[node].group, 1)
    for wait in np.flatnonzero((columns.wait_start <= time) & (time < columns.wait_end)).tolist():
        row = rows[ledger.asks[ledger.waits.ask[wait]].app]
        _count(row["reasons"], REASONS[ledger.waits.reason[wait]].code, ledger.waits.count[wait])
    for refusal in ledger.refusals:
        if refusal.time <= time and refusal.reason != NO_REASON:
            _count(rows[ledger.asks[refusal.ask].app]["reasons"], REASONS[refusal.reason].code, refusal.containers)
    for app, row in zip(ledger.apps, rows, strict=True):
        if row["state"] == "REJECTED" and app.reason != NO_REASON:
            row["reasons"] = {REASONS[app.reason].code: 1}
        elif app.start > time and row["reasons"]:  # An app that has not started counts once.
            row["reasons"] = {next(iter(row["reasons"])): 1}
    return rows


def _count(counts: dict[str, int], key: str, more: int) -> None:
    if more:
        counts[key] = counts.get(key, 0) + more


def app_counts(ledger: Ledger, columns: Columns, time: int) -> dict[str, Ints]:
    """Each app's containers by state, without its master."""
    ask_total, running = len(columns.ask_app), running_at(columns, time)

    def containers(rows: Mask | Ints) -> Ints:
        return total_by(columns.ask[rows], ask_total)

    def refusals(rows: Mask) -> Ints:
        return total_by(columns.refusal_ask[rows], ask_total, columns.refusal_count[rows])

    ended, given_up = columns.end <= time, columns.refusal_time <= time
    app_rejected = ints(app.state == "REJECTED" for app in ledger.apps) > 0
    refused = (columns.refusal_reason != NO_REASON) | app_rejected[columns.ask_app[columns.refusal_ask]]
    by_ask = {
        "running": containers(running),
        "finished": containers(ended & (columns.ending == FINISHED)),
        "rejected": refusals(given_up & refused),
        "killed": containers(ended & (columns.ending > FINISHED)) + refusals(given_up & ~refused),
    }
    by_ask["waiting"] = np.maximum(0, np.where(columns.ask_due <= time, columns.ask_count, 0) - sum(by_ask.values()))
    by_ask["killed"] -= columns.ask_count * (columns.ask_resumes & (columns.ask_due <= time))
    by_ask["borrowed"] = containers(running[columns.mode[running] == IGNORE_PARTITION_EXCLUSIVITY])
    return {
        name: total_by(columns.ask_app, columns.app_count, by_ask[name] * ~columns.ask_is_master)
        for name in ("running", "waiting", "finished", "rejected", "killed", "borrowed")
    }
