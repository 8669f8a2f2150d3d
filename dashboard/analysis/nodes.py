"""How full the nodes were over time, in no more rows than a chart can show."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dashboard.analysis.columns import Floats
from dashboard.analysis.view import View
from dashboard.core.ledger import NodeRow

GROUPINGS: tuple[Callable[[NodeRow], str], ...] = (
    lambda node: node.name,
    lambda node: f"{node.rack}: {node.group}" if node.rack else node.group,
)


class NodeLoad(NamedTuple):
    labels: list[str]
    load: Floats  # By row and bin: the share in use, or NaN while no node of the row is in the cluster.


def node_load(view: View, most_rows: int = 40) -> NodeLoad:
    """What ran on the nodes that have the view's resource, opportunistic containers included."""
    line, columns = view.line, view.columns
    chosen = [
        position
        for position, node in enumerate(columns.nodes)
        if view.partition in (None, node.partition) and node.capacity[view.column] > 0
    ]
    rows = _rows(columns.nodes, chosen, most_rows)
    row_of = np.full(len(columns.nodes), len(rows))  # One spare row takes the nodes that are left out.
    for row, (_, members) in enumerate(rows):
        row_of[members] = row
    sizes = (columns.ask_size[:, view.column] * view.queues[columns.ask_queue])[columns.ask]
    used = line.binned(row_of[columns.node], len(rows) + 1, columns.start, columns.end, sizes)[:-1]
    nodes, start, end = line.node_spans.T
    capacity = line.binned(row_of[nodes], len(rows) + 1, start, end, columns.node_capacity[nodes, view.column])[:-1]
    load = np.divide(used, capacity, out=np.full_like(used, np.nan), where=capacity > 0)
    return NodeLoad([label for label, _ in rows], load)


def _rows(nodes: list[NodeRow], chosen: list[int], most: int) -> list[tuple[str, list[int]]]:
    """Single nodes if they fit, else each group's racks, else stretches of neighbours."""
    for name_of in GROUPINGS:
        rows: dict[str, list[int]] = {}
        for position in chosen:
            rows.setdefault(name_of(nodes[position]), []).append(position)
        if len(rows) == len(chosen) <= most:
            return [(nodes[position].name, [position]) for position in chosen]
        if most // 4 <= len(rows) <= most:
            return [(f"{name} ×{len(members)}", members) for name, members in rows.items()]
    width = math.ceil(len(chosen) / most)
    stretches = [chosen[first : first + width] for first in range(0, len(chosen), width)]
    return [(f"{nodes[members[0]].name} … {nodes[members[-1]].name}", members) for members in stretches]
