"""Resources used, guaranteed and available: over time, and at one instant.

`resource` is a position in the ledger's resources. A `partition` of None stands for all of them together.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dashboard.analysis.columns import Columns, Floats, Ints, Mask, ints
from dashboard.analysis.moment import used_at
from dashboard.analysis.timeline import Timeline, remembered
from dashboard.core.ledger import OPEN, OPPORTUNISTIC


class Holdings(NamedTuple):
    """Spans in which an ask held one container's worth of a node."""

    ask: NDArray[Any]
    node: NDArray[Any]
    start: NDArray[Any]
    end: NDArray[Any]


class Allowances(NamedTuple):
    queue: Ints
    partition: Ints
    start: Ints
    end: Ints
    guaranteed: Floats  # By row and resource.
    maximum: Floats


class Standing(NamedTuple):
    """Each queue at one instant, its descendants included."""

    used: Floats
    borrowed: Floats  # The part of `used` that is above the guarantee, partition by partition.
    guaranteed: Floats
    maximum: Floats


def partitions_in(columns: Columns, partition: str | None) -> Mask:
    return np.array([partition in (None, name) for name in columns.partitions])


def nodes_in(columns: Columns, partition: str | None) -> Mask:
    return partitions_in(columns, partition)[columns.node_partition]


def _running(line: Timeline, partition: str | None, opportunistic: bool) -> Holdings:
    columns = line.columns
    rows = (columns.mode == OPPORTUNISTIC) == opportunistic
    if partition is not None:
        rows &= nodes_in(columns, partition)[columns.node]
    spans = Holdings(columns.ask, columns.node, columns.start, columns.end)
    return spans if rows.all() else Holdings(*(column[rows] for column in spans))


def _reserved(line: Timeline, partition: str | None) -> Holdings:
    columns = line.columns
    rows = nodes_in(columns, partition)[columns.held_node]
    spans = Holdings(columns.held_ask, columns.held_node, columns.held_start, columns.held_end)
    return spans if rows.all() else Holdings(*(column[rows] for column in spans))


def holdings(line: Timeline, partition: str | None) -> Holdings:
    """What is charged to queues: reservations too, and no opportunistic container."""
    return Holdings(
        *map(np.concatenate, zip(_running(line, partition, False), _reserved(line, partition), strict=True))
    )


def _over_time(line: Timeline, resource: int, spans: Holdings) -> Floats:
    columns = line.columns
    sizes = columns.ask_size[:, resource][spans.ask]
    return line.binned(columns.ask_queue[spans.ask], len(columns.queues), spans.start, spans.end, sizes)


@remembered
def running_over_time(line: Timeline, resource: int, partition: str | None, opportunistic: bool = False) -> Floats:
    """Containers of one kind, by queue and bin, without the queue's descendants."""
    return _over_time(line, resource, _running(line, partition, opportunistic))


@remembered
def used_over_time(line: Timeline, resource: int, partition: str | None) -> Floats:
    """Its `holdings`, by queue and bin, without the queue's descendants."""
    running: Floats = running_over_time(line, resource, partition)
    return running + _over_time(line, resource, _reserved(line, partition))


def mean_used(line: Timeline, resource: int, partition: str | None) -> Floats:
    """By queue over the whole run, without the queue's descendants."""
    mean: Floats = used_over_time(line, resource, partition) @ line.filled * line.step / max(line.end, 1)
    return mean


@remembered
def capacity_over_time(line: Timeline, resource: int, partition: str | None) -> Floats:
    columns, (nodes, start, end) = line.columns, line.node_spans.T
    sizes = columns.node_capacity[nodes, resource] * nodes_in(columns, partition)[nodes]
    return line.binned(np.zeros_like(nodes), 1, start, end, sizes).ravel()


def mean_capacity(line: Timeline, resource: int, partition: str | None) -> float:
    return float(capacity_over_time(line, resource, partition) @ line.filled) * line.step / max(line.end, 1)


@remembered
def allowances(line: Timeline) -> Allowances:
    """Each allowance holds until the next one for its queue and partition."""
    columns, rows = line.columns, line.allowances
    end = np.full(len(rows), OPEN)
    latest: dict[tuple[str, str], int] = {}
    for position, row in enumerate(rows):
        if (earlier := latest.get((row.queue, row.partition))) is not None:
            end[earlier] = row.time
        latest[row.queue, row.partition] = position
    return Allowances(
        ints(columns.queue_index[row.queue] for row in rows),
        ints(columns.partition_index[row.partition] for row in rows),
        ints(row.time for row in rows),
        end,
        columns.amounts([row.guaranteed for row in rows]),
        columns.amounts([row.maximum for row in rows]),
    )


def allowance_over_time(line: Timeline, resource: int, partition: str | None, queue: int) -> tuple[Floats, Floats]:
    """One queue's guarantee and maximum, by bin."""
    spans = allowances(line)
    rows = (spans.queue == queue) & partitions_in(line.columns, partition)[spans.partition]
    guaranteed, maximum = (
        line.binned(np.zeros(rows.sum()), 1, spans.start[rows], spans.end[rows], amounts[rows, resource])[0]
        for amounts in (spans.guaranteed, spans.maximum)
    )
    return guaranteed, maximum


def standing_at(line: Timeline, resource: int, partition: str | None, time: int) -> Standing:
    columns, spans = line.columns, allowances(line)
    used = used_at(columns, time)[:, :, resource]
    guaranteed, maximum = np.zeros_like(used), np.zeros_like(used)
    rows = (spans.start <= time) & (time < spans.end)
    guaranteed[spans.queue[rows], spans.partition[rows]] = spans.guaranteed[rows, resource]
    maximum[spans.queue[rows], spans.partition[rows]] = spans.maximum[rows, resource]
    chosen = partitions_in(columns, partition)
    borrowed = (used - guaranteed).clip(min=0)
    if line.system == "mesos":  # Most roles have no quota, and their share is no loan.
        borrowed *= guaranteed > 0
    return Standing(*(amounts[:, chosen].sum(axis=1) for amounts in (used, borrowed, guaranteed, maximum)))
