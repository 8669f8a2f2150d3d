"""What a cluster holds at one instant."""

import numpy as np

from dashboard.analysis.columns import Columns, Floats, Ints
from dashboard.core.ledger import OPPORTUNISTIC


def running_at(columns: Columns, time: int) -> Ints:
    """The rows of the containers that run at this time."""
    return np.flatnonzero((columns.start <= time) & (time < columns.end))


def used_at(columns: Columns, time: int) -> Floats:
    """Used resources by queue, partition and resource, as `AbstractCSQueue.getQueueResourceUsage` counts them.

    Masters and reservations count and opportunistic containers do not. The node's partition is charged.
    """
    rows = running_at(columns, time)
    rows = rows[columns.mode[rows] != OPPORTUNISTIC]
    held = (columns.held_start <= time) & (time < columns.held_end)
    asks = np.concatenate([columns.ask[rows], columns.held_ask[held]])
    nodes = np.concatenate([columns.node[rows], columns.held_node[held]])
    own = np.zeros((len(columns.queues), len(columns.partitions), len(columns.resources)))
    np.add.at(own, (columns.ask_queue[asks], columns.node_partition[nodes]), columns.ask_size[asks])
    return columns.roll_up(own)
