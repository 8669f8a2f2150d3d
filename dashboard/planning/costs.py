"""What a cluster costs at its owner's prices, and how much of that each queue uses."""

from collections.abc import Sequence

import numpy as np

from dashboard.analysis.timeline import Timeline
from dashboard.planning.knobs import Group

HOURS_IN_MONTH = 730


def hourly_cost(groups: Sequence[Group]) -> float:
    return sum(group.count * (group.price or 0) for group in groups)


def hourly_costs(line: Timeline, groups: Sequence[Group]) -> dict[str, float]:
    """A container pays for its largest share of its node, while it runs. What no queue pays for stood idle."""
    if not hourly_cost(groups):
        return {}
    columns, costs = line.columns, np.zeros(len(line.columns.queues))
    lengths = line.lengths(columns.start, columns.end) * 1000 / max(line.end, 1)
    positions = {group.name: position for position, group in enumerate(groups)}
    group_of = np.array([positions[node.group] for node in columns.nodes], int)[columns.node]
    order = np.argsort(group_of, kind="stable")
    by_group = np.split(order, np.searchsorted(group_of[order], range(1, len(groups))))
    for group, rows in zip(groups, by_group, strict=True):
        if not (group.price and len(rows)):
            continue
        node, asks = columns.node[rows[0]], columns.ask[rows]
        capacity = columns.node_capacity[node]
        shares = (columns.ask_size[asks] / np.where(capacity > 0, capacity, np.inf)).max(axis=1, initial=0)
        nodes = np.bincount(columns.ask_queue[asks], shares * lengths[rows], len(costs))
        # Largest shares of different resources can add up to more than the nodes.
        costs += group.price * nodes / max(1, nodes.sum() / group.count)
    return {queue: cost for queue, cost in zip(columns.queues, costs.tolist(), strict=True) if cost}


def money(amount: float, currency: str) -> str:
    digits = f"{abs(amount):,.{0 if abs(amount) >= 100 or not amount else 2}f}"
    return ("−" if amount < 0 else "") + (f"{digits} {currency}" if currency.isalpha() else f"{currency}{digits}")


def monthly(hourly: float, currency: str) -> str:
    return money(hourly * HOURS_IN_MONTH, currency)
