"""What is wrong with a whole scenario, the worst first.

Work that waits for ever comes first. Then comes all that has a measurable cost, by the share at stake: of the work's
time for waits, of its containers for rejections, and of the cluster for memory lost to rounding. Last come faults of
the configuration that cost this workload nothing.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dashboard.analysis.columns import Floats, Ints, ints, total_by
from dashboard.analysis.reasons import ROUTINE, asks_in, waiting_over_time
from dashboard.analysis.timeline import Timeline, remembered
from dashboard.analysis.units import amount, counted, duration, percent
from dashboard.analysis.usage import (
    allowances,
    capacity_over_time,
    mean_capacity,
    mean_used,
    partitions_in,
    running_over_time,
)
from dashboard.analysis.view import View
from dashboard.core.ledger import MASTER, AppRow, Ledger
from dashboard.core.reasons import NO_REASON, REASONS
from dashboard.core.simulation import Run
from dashboard.core.yarn.cluster import YarnCluster
from dashboard.core.yarn.queues import Queue
from dashboard.scenario.wording import listed

Kind = Literal["stuck", "idle", "waiting", "fragmentation", "rejected", "rounding", "unusable", "unused", "none"]
STUCK, COSTLY, UNUSABLE, UNUSED = range(4)
LEAST_IDLE = 0.1
LEAST_ROUNDING = 0.01
LONGEST_ROUTINE = 60  # Seconds. A longer mean wait for the scheduler's turn is a finding like any other.

PHRASES = {
    "AM_LIMIT": "on its master limit",
    "BLOCKED_BY_OTHERS": "behind a request that does not fit",
    "CLUSTER_FULL": "for room in a full cluster",
    "FRAGMENTED": "for one node with enough room",
    "HEARTBEAT": "only for the next heartbeat",
    "MAX_PARALLEL_APPS": "on a limit of parallel apps",
    "NEEDS_GPU_RESOURCES": "with GPU agents hidden",
    "NEEDS_REGION_AWARE": "with remote agents hidden",
    "NEXT_CYCLE": "only for the next offer",
    "NO_NODES": "for a node that is large enough",
    "NODE_QUEUE": "in the nodes’ own queues",
    "PLACEMENT_CONSTRAINT": "on a placement constraint",
    "QUEUE_MAXIMUM": "at its maximum capacity",
    "QUOTA_HEADROOM": "on others’ guarantees",
    "QUOTA_LIMIT": "at its quota limit",
    "USER_AM_LIMIT": "on one user’s master limit",
    "USER_LIMIT": "on its user limit",
}


class Finding(NamedTuple):
    kind: Kind
    sentence: str
    detail: str = ""
    queue: str = ""  # The one that it costs most.
    reason: str = ""  # If it is about a wait or a rejection.


class _Lead(NamedTuple):
    """Enough to rank a finding. Only those that are shown are put into words."""

    tier: int
    share: float
    write: Callable[[], Finding]


def findings(view: View, run: Run | None = None, most: int = 20) -> list[Finding]:
    """Those within the view. Those that need more than its columns are found only with the `run`."""
    cluster = run.yarn if run and view.line.system == "yarn" else None
    memory_only = view.line.system == "yarn" and not (cluster and cluster.state.calculator.dominant)
    leads = [*_held_up(view, memory_only), *(_turned_away(view, run.ledgers[view.line.system]) if run else ())]
    if view.reason is None:
        leads += _rounding(view, cluster) if cluster else ()
        if len(leads) < most and view.line.done:
            leads += (*(_unusable(view, cluster) if cluster else ()), *_unused(view))
    return [lead.write() for lead in sorted(leads, key=lambda lead: (lead.tier, -lead.share))[:most]]


def waiting_phrase(code: str) -> str:
    return PHRASES.get(code) or f"on “{next(reason.label for reason in REASONS if reason.code == code)}”"


@remembered
def _running_seconds(line: Timeline) -> float:
    return float(line.lengths(line.columns.start, line.columns.end).sum())


def _held_up(view: View, memory_only: bool) -> Iterator[_Lead]:
    waited, seconds, refused, stuck = (each[view.queues].sum(axis=0) for each in view.totals)
    containers = max(1, int(view.columns.ask_count.sum()))
    time = max(1.0, float(view.totals.seconds.sum()) + _running_seconds(view.line))
    for reason in np.flatnonzero(stuck + seconds + refused).tolist():
        harmless = REASONS[reason].code in ROUTINE and seconds[reason] <= LONGEST_ROUTINE * waited[reason]
        if view.reason != reason and (view.reason is not None or harmless):
            continue
        if stuck[reason]:
            yield _Lead(STUCK, stuck[reason] / containers, partial(_stuck, view, reason))
        elif seconds[reason]:
            yield _Lead(COSTLY, seconds[reason] / time, partial(_waiting, view, reason, memory_only))
        if refused[reason]:
            yield _Lead(COSTLY, refused[reason] / containers, partial(_rejected, view, reason))


def _turned_away(view: View, ledger: Ledger) -> Iterator[_Lead]:
    """Apps that were rejected, where they had no containers by which to count them."""
    apps: dict[int, list[AppRow]] = {}
    for app in ledger.apps:
        if app.reason != NO_REASON and view.subtree[view.columns.queue_index.get(app.queue, -1)]:
            apps.setdefault(app.reason, []).append(app)
    for reason, (first, *others) in apps.items():
        if view.reason in (None, reason) and not view.totals.refused[view.subtree, reason].any():
            code, label, meaning = REASONS[reason]
            who = f"{first.name} and {len(others):,} more were" if others else f"{first.name} was"
            finding = partial(Finding, "rejected", f"{who} rejected: “{label}”.", meaning, "", code)
            yield _Lead(COSTLY, (len(others) + 1) / len(ledger.apps), finding)


class _Worst:
    """The queue that a reason costs most."""

    def __init__(self, view: View, costs: NDArray[Any]) -> None:
        costs = costs * view.queues
        self.queue = int(costs.argmax())
        self.cost = float(costs[self.queue])
        self.path = view.columns.queues[self.queue] if self.queue < len(view.columns.queues) else ""
        kind, self.work = ("Queue", "container") if view.line.system == "yarn" else ("Role", "task")
        self.name = f"{kind} {view.label(self.queue)}" if self.path else "Work without a queue"
        others = int(np.count_nonzero(costs)) - 1
        self.others = f" It is the worst of {counted(others + 1, kind.lower())}." if others else ""


def _stuck(view: View, reason: int) -> Finding:
    worst, (code, _, meaning) = _Worst(view, view.totals.stuck[:, reason]), REASONS[reason]
    sentence = f"{worst.name} has {counted(worst.cost, worst.work)} waiting for ever {waiting_phrase(code)}."
    return Finding("stuck", sentence, meaning + worst.others, worst.path, code)


def _rejected(view: View, reason: int) -> Finding:
    worst, (code, label, meaning) = _Worst(view, view.totals.refused[:, reason]), REASONS[reason]
    sentence = f"{worst.name} had {counted(worst.cost, worst.work)} rejected: “{label}”."
    return Finding("rejected", sentence, meaning + worst.others, worst.path, code)


def _waiting(view: View, reason: int, memory_only: bool) -> Finding:
    worst, code = _Worst(view, view.totals.seconds[:, reason]), REASONS[reason].code
    waited = max(1, view.totals.waited[worst.queue, reason])
    detail = f"{counted(waited, worst.work)} waited {duration(worst.cost / waited)} each.{worst.others}"
    # Idle memory is of no use to work that also needs a GPU: the scarcest of its resources decides.
    columns = view.columns
    asks = columns.wait_ask[(columns.wait_reason == reason) & (columns.ask_queue[columns.wait_ask] == worst.queue)]
    needed = [] if memory_only else np.flatnonzero(columns.ask_size[asks].any(axis=0)).tolist()
    share, idle, resource = min(
        _idle_while_waiting(view, worst.queue, reason, each) for each in needed or [view.column]
    )
    sentence = f"{worst.name} waits {waiting_phrase(code)}"
    if code == "FRAGMENTED":
        stranded = f", with {amount(idle, columns.resources[resource])} free in pieces." if idle > 0 else "."
        return Finding("fragmentation", sentence + stranded, detail, worst.path, code)
    if share >= LEAST_IDLE and code != "CLUSTER_FULL":
        return Finding("idle", f"{sentence} while {percent(share)} of the cluster is idle.", detail, worst.path, code)
    return Finding("waiting", f"{sentence}.", detail, worst.path, code)


def _idle_while_waiting(view: View, queue: int, reason: int, resource: int) -> tuple[float, float, int]:
    """What runs nothing, as a share and as an amount, each moment weighted by how much waits in it."""
    line, series = view.line, waiting_over_time(view.line, view.partition)
    waiting = series.waiting[(series.queue == queue) & (series.reason == reason)].sum(axis=0)
    capacity = float(capacity_over_time(line, resource, view.partition) @ waiting)
    used = float(running_over_time(line, resource, view.partition).sum(axis=0) @ waiting)
    return (1 - used / capacity, (capacity - used) / waiting.sum(), resource) if capacity else (0.0, 0.0, resource)


@remembered
def _rounded_up(line: Timeline, cluster: YarnCluster) -> tuple[Ints, Floats]:
    """By ask: the memory that it asked for, and what its containers held beyond that, as a mean over the run."""
    columns, specs = line.columns, cluster.submissions.specs
    asked = ints(
        (
            (specs[row.app].master or {}) if row.request == MASTER else specs[row.app].requests[row.request].resources
        ).get("memory-mb", 0)
        for row in cluster.ledger.asks[: len(columns.ask_app)]
    )
    seconds = np.bincount(columns.ask, line.lengths(columns.start, columns.end), len(asked))
    return asked, (columns.ask_size[:, 0] - asked).clip(min=0) * seconds * 1000 / max(line.end, 1)


def _rounding(view: View, cluster: YarnCluster) -> Iterator[_Lead]:
    columns, (asked, excess) = view.columns, _rounded_up(view.line, cluster)
    excess = excess * view.asks
    share = float(excess.sum()) / (mean_capacity(view.line, 0, view.partition) or np.inf)

    def write() -> Finding:
        ask, step = int(excess.argmax()), cluster.state.calculator.minimum[0]
        sentence = f"Rounding strands {amount(excess.sum(), 'memory-mb')}, {percent(share)} of the cluster’s memory."
        detail = (
            f"{cluster.ledger.apps[columns.ask_app[ask]].name} asks for {asked[ask]:,.0f} MiB and holds "
            f"{columns.ask_size[ask, 0]:,.0f}, because yarn.scheduler.minimum-allocation-mb is {step}."
        )
        return Finding("rounding", sentence, detail, columns.queues[columns.ask_queue[ask]])

    if share >= LEAST_ROUNDING:
        yield _Lead(COSTLY, share, write)


def _why_unusable(queue: Queue, cluster: YarnCluster) -> str:
    config, calculator = queue.config, cluster.state.calculator
    if config.stopped:
        return "it is stopped"
    if not config.is_dynamic and min(config.max_applications, config.max_applications_per_user) <= 0:
        return "its maximum-applications, or one user’s part of it, comes to 0"
    above: Queue | None = queue
    while above:
        if above.config.max_parallel_apps <= 0:
            return f"max-parallel-apps is 0 for {above.config.path}"
        above = above.parent
    usable = any(lane.accessible and calculator.fits(calculator.minimum, lane.maximum) for lane in queue.lanes)
    return (
        ""
        if usable or cluster.state.shared or not cluster.state.nodes_up
        else "its maximum is below the smallest container"
    )


def _unusable(view: View, cluster: YarnCluster) -> Iterator[_Lead]:
    columns = view.columns
    leaves = [(columns.queue_index[path], queue) for path, queue in cluster.state.queues.items() if queue.is_leaf]
    faults = [(at, fault) for at, queue in leaves if view.subtree[at] and (fault := _why_unusable(queue, cluster))]
    if faults:
        (first, fault), rest = faults[0], [view.label(at) for at, _ in faults[1:4]] + [""] * max(0, len(faults) - 4)
        detail = f"{fault[0].upper()}{fault[1:]}." + (f" Nor can {listed(rest, 3)}." if rest else "")
        sentence = f"Queue {view.label(first)} can never run an app."
        yield _Lead(UNUSABLE, 0, partial(Finding, "unusable", sentence, detail, columns.queues[first]))


def _unused(view: View) -> Iterator[_Lead]:
    """Guarantees of queues in which nothing ran or waited."""
    line, columns, spans = view.line, view.columns, allowances(view.line)
    size = len(columns.queues)
    amounts = spans.guaranteed[:, view.column] * partitions_in(columns, view.partition)[spans.partition]
    guaranteed = (
        np.bincount(spans.queue, amounts * line.lengths(spans.start, spans.end), size) * 1000 / max(line.end, 1)
    )
    asking = total_by(columns.ask_queue[asks_in(line, view.partition) & (columns.ask_queue >= 0)], size)
    busy = columns.roll_up(asking + mean_used(line, view.column, view.partition)) > 0
    own = np.array([line.system == "mesos" or not children for children in columns.children[:-1]], bool)
    unused = guaranteed * (own & ~busy & view.subtree[:-1])
    if columns.app_count and unused.any():
        worst = _Worst(view, np.append(unused, 0))
        sentence = f"{worst.name} never uses its guarantee of {amount(worst.cost, view.resource)}."
        share = float(unused.sum()) / (mean_capacity(line, view.column, view.partition) or np.inf)
        detail = f"No work is submitted to it.{worst.others} Unused guarantees come to {percent(share)} of the cluster."
        yield _Lead(UNUSED, share, partial(Finding, "unused", sentence, detail, worst.path))
