"""How each queue fared over a whole run. Every figure includes the queue's descendants."""

from typing import NamedTuple

import numpy as np

from dashboard.analysis.columns import Floats, Ints, total_by
from dashboard.analysis.reasons import asks_in, reason_totals
from dashboard.analysis.timeline import Timeline, remembered
from dashboard.analysis.usage import allowances, holdings, mean_capacity, mean_used, nodes_in, partitions_in
from dashboard.analysis.waiting import WaitTimes
from dashboard.core.ledger import PREEMPTED


class QueueOutcome(NamedTuple):
    """Amounts are of one resource. Times are seconds, and a wait is infinite if that work never started."""

    queue: str
    leaf: bool
    mean_used: float
    mean_guaranteed: float
    utilisation: float  # Of the cluster's or partition's capacity.
    started: int
    never_started: int
    rejected: int
    wait_p50: float
    wait_p95: float
    below_guarantee: float  # The time for which it had work waiting while it held less than its guarantee.
    preempted: int
    preempted_work: float  # The resource-seconds that those containers had run for.


@remembered
def queue_outcomes(line: Timeline, resource: int = 0, partition: str | None = None) -> list[QueueOutcome]:
    """One for each queue, in the order of the tree."""
    columns, size = line.columns, len(line.columns.queues)
    used = columns.roll_up(mean_used(line, resource, partition))
    capacity = mean_capacity(line, resource, partition)
    spans = allowances(line)
    guarantees = spans.guaranteed[:, resource] * partitions_in(columns, partition)[spans.partition]
    guaranteed = np.bincount(spans.queue, guarantees * line.lengths(spans.start, spans.end), size)
    rejected = columns.roll_up(reason_totals(line, partition).refused.sum(axis=1)[:-1])
    rows = np.flatnonzero(columns.ending == PREEMPTED)
    counted = nodes_in(columns, partition)[columns.node[rows]]
    rows = rows[counted]
    asks = columns.ask[rows]
    victims = columns.ask_queue[asks]
    work = line.lengths(columns.start[rows], columns.end[rows]) * columns.ask_size[asks, resource]
    preempted, lost = columns.roll_up(total_by(victims, size)), columns.roll_up(np.bincount(victims, work, size))
    waits, below = queue_waits(line, partition), _below_guarantee(line, resource, partition)
    return [
        QueueOutcome(
            queue=columns.queues[queue],
            leaf=not columns.children[queue],
            mean_used=float(used[queue]),
            mean_guaranteed=float(guaranteed[queue]) * 1000 / max(line.end, 1),
            utilisation=float(used[queue]) / capacity if capacity else 0.0,
            started=len(waits[queue].started),
            never_started=waits[queue].never,
            rejected=int(rejected[queue]),
            wait_p50=waits[queue].percentile(50),
            wait_p95=waits[queue].percentile(95),
            below_guarantee=float(below[queue]),
            preempted=int(preempted[queue]),
            preempted_work=float(lost[queue]),
        )
        for queue in columns.preorder
    ]


@remembered
def queue_waits(line: Timeline, partition: str | None = None) -> list[WaitTimes]:
    """By queue. The waits are sorted into the tree's order once, and each queue's are then one slice."""
    columns, size = line.columns, len(line.columns.queues)
    asks = columns.ask_is_work & (columns.ask_due <= line.cutoff) & (columns.ask_queue >= 0) & asks_in(line, partition)
    rows = asks[columns.ask]
    ask = columns.ask[rows]
    rank = np.argsort(columns.preorder).astype(np.min_scalar_type(size))  # Small integers sort in linear time.
    order = np.argsort(rank[columns.ask_queue[ask]], kind="stable")
    waits = (columns.start[rows] - columns.ask_due[ask])[order]
    own = total_by(columns.ask_queue[ask], size)
    first = (own[columns.preorder].cumsum() - own[columns.preorder])[rank]
    started = columns.roll_up(own)
    due = columns.roll_up(total_by(columns.ask_queue[asks], size, columns.ask_count[asks]))
    return [
        WaitTimes(waits[first[queue] : first[queue] + started[queue]], max(0, int(due[queue] - started[queue])))
        for queue in range(size)
    ]


def _below_guarantee(line: Timeline, resource: int, partition: str | None) -> Floats:
    """Sweep through every change in use, guarantee and waiting, for one depth of the tree at a time."""
    columns, held, spans = line.columns, holdings(line, partition), allowances(line)
    waits = asks_in(line, partition)[columns.wait_ask] & (columns.ask_queue[columns.wait_ask] >= 0)
    guarantees = spans.guaranteed[:, resource] * partitions_in(columns, partition)[spans.partition]
    asks = np.concatenate([held.ask, columns.wait_ask[waits]])
    owner = np.concatenate([columns.ask_queue[asks], spans.queue])
    start = np.concatenate([held.start, columns.wait_start[waits], spans.start])
    end = np.concatenate([held.end, columns.wait_end[waits], spans.end])
    nothing = np.zeros(waits.sum())
    shortfall = np.concatenate([-columns.ask_size[held.ask, resource], nothing, guarantees])
    waiting = np.concatenate([np.zeros(len(held.ask)), nothing + 1, np.zeros(len(guarantees))])
    is_guarantee = np.arange(len(owner)) >= len(owner) - len(guarantees)

    times = np.minimum(np.concatenate([start, end]), line.end)
    order = np.argsort(times, kind="stable")
    times, shortfall, waiting = times[order], np.r_[shortfall, -shortfall][order], np.r_[waiting, -waiting][order]
    owner, is_guarantee = np.tile(owner, 2)[order], np.tile(is_guarantee, 2)[order]

    seconds = np.zeros(len(columns.queues))
    level = columns.children[-1]
    while level:
        group = _ancestors_in(line, level)[owner]
        rows = np.flatnonzero((group >= 0) & (~is_guarantee | (group == owner)))
        rows = rows[np.argsort(group[rows].astype(np.min_scalar_type(len(seconds))), kind="stable")]
        # Every span closes, so both running sums are back at zero where one queue's rows give way to the next's.
        starved = (shortfall[rows].cumsum() > 1e-4) & (waiting[rows].cumsum() > 0)
        seconds += np.bincount(group[rows[:-1]], np.diff(times[rows]) * starved[:-1], len(seconds)) / 1000
        level = [child for queue in level for child in columns.children[queue]]
    return seconds


def _ancestors_in(line: Timeline, level: list[int]) -> Ints:
    """For each queue, the one in `level` that it is at or below, or -1."""
    members = set(level)
    found = [-1] * (len(line.columns.queues) + 1)
    for queue, parent in enumerate(line.columns.parent.tolist()):
        found[queue] = queue if queue in members else found[parent]
    return np.array(found)
