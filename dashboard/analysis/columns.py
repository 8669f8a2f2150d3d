"""A ledger as NumPy columns, which every reduction starts from."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dashboard.core.ledger import MASTER, Ledger
from dashboard.core.mesos.records import MesosLedger

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

CHUNK = 16_384


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def chunks(rows: int) -> list[slice]:
    """Working through long columns in these keeps what is computed on the way in the processor's cache."""
    return [slice(first, first + CHUNK) for first in range(0, rows, CHUNK)]


def total_by(keys: NDArray[Any], size: int, weights: NDArray[Any] | None = None) -> Ints:
    """How many rows, or how much of a whole-numbered weight, each key has."""
    return np.bincount(keys, weights, size).astype(np.int64, copy=False)


class Columns:
    """Queues, partitions, apps, asks and nodes are positions here, and times are milliseconds.

    Rows change as they close, so pass `copy` if the run may advance while this is kept.
    """

    def __init__(self, ledger: Ledger, copy: bool = False) -> None:
        def column(values: object) -> NDArray[Any]:
            return np.array(values, copy=copy)

        self.resources = list(ledger.resources)
        self.nodes = list(ledger.nodes)
        self.queues = list(ledger.queues)
        self.queue_index = {queue: position for position, queue in enumerate(self.queues)}
        self.parent = ints(self.queue_index.get(parent, -1) for parent in ledger.queues.values())
        named = {node.partition for node in self.nodes} | {row.partition for row in ledger.allowances}
        self.partitions = sorted(named | {""})
        self.partition_index = {partition: position for position, partition in enumerate(self.partitions)}
        self.node_partition = ints(self.partition_index[node.partition] for node in self.nodes)
        self.node_capacity = self.amounts([node.capacity for node in self.nodes])

        self.app_count = len(ledger.apps)
        numbers, sizes = ledger.ask_table(self.queue_index, self.partition_index)
        table = np.asarray(numbers).reshape(-1, 6).T.copy()
        self.ask_app: Ints = table[0]
        self.ask_is_master: Mask = table[1] == MASTER
        self.ask_queue: Ints = table[2]  # -1 where the app named a queue that does not exist,
        self.ask_partition: Ints = table[3]  # or a partition.
        self.ask_count: Ints = table[4]
        self.ask_due: Ints = table[5]
        self.ask_size: Floats = np.array(sizes).reshape(len(ledger.asks), len(self.resources))
        # These only continue Mesos tasks that outlived a partition, whose first rows ended as lost.
        self.ask_resumes = np.zeros(len(ledger.asks), bool)
        if isinstance(ledger, MesosLedger):
            self.ask_resumes[[resumption.ask for resumption in ledger.resumptions]] = True

        containers, waits, reservations = ledger.containers, ledger.waits, ledger.reservations
        self.ask, self.node = column(containers.ask), column(containers.node)
        self.start, self.end = column(containers.start), column(containers.end)
        self.mode, self.ending = column(containers.mode), column(containers.ending)
        self.wait_ask, self.wait_reason, self.wait_count = column(waits.ask), column(waits.reason), column(waits.count)
        self.wait_start, self.wait_end = column(waits.start), column(waits.end)
        self.held_ask, self.held_node = column(reservations.ask), column(reservations.node)
        self.held_start, self.held_end = column(reservations.start), column(reservations.end)
        refusals = np.array(ledger.refusals, np.int64).reshape(-1, 4)
        self.refusal_time, self.refusal_ask, self.refusal_count, self.refusal_reason = refusals.T

    def amounts(self, rows: list[tuple[float, ...]]) -> Floats:
        return np.array(rows, np.float64).reshape(len(rows), len(self.resources))

    @cached_property
    def ask_is_work(self) -> Mask:
        """The asks whose waits count: every request, and the master of an app that asks for nothing else."""
        has_requests = total_by(self.ask_app[~self.ask_is_master], self.app_count) > 0
        return (~self.ask_is_master | ~has_requests[self.ask_app]) & ~self.ask_resumes

    def roll_up(self, own: NDArray[Any]) -> NDArray[Any]:
        """Add each queue's row to all its ancestors' rows."""
        totals = own.copy()
        for queue in range(len(self.queues) - 1, -1, -1):
            if (parent := self.parent[queue]) >= 0:
                totals[parent] += totals[queue]
        return totals

    @cached_property
    def children(self) -> list[list[int]]:
        """Each queue's children. The queues at the top come last, under -1."""
        children: list[list[int]] = [[] for _ in range(len(self.queues) + 1)]
        for queue, parent in enumerate(self.parent.tolist()):
            children[parent].append(queue)
        return children

    @cached_property
    def preorder(self) -> list[int]:
        """The queues as a tree lists them, so that each subtree is one stretch."""
        order, unvisited = [], self.children[-1][::-1]
        while unvisited:
            order.append(unvisited.pop())
            unvisited += reversed(self.children[order[-1]])
        return order
