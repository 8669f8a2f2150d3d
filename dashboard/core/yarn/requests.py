"""Turning a scenario's request into an ask: its partition, its size, and whether Hadoop takes it."""

from typing import Final

from mypy_extensions import i64

from dashboard.core.ledger import MASTER
from dashboard.core.reasons import (
    CONSTRAINTS_DISABLED,
    INVALID_PARTITION,
    INVALID_REQUEST,
    MAXIMUM_ALLOCATION,
    NO_REASON,
)
from dashboard.core.yarn import locality
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import Ask
from dashboard.core.yarn.calculator import Calculator
from dashboard.core.yarn.config.model import QueueConfig
from dashboard.core.yarn.constraints.parser import parse
from dashboard.core.yarn.constraints.rules import Conjunction, Constraint, InPartition
from dashboard.core.yarn.java import hash_order
from dashboard.core.yarn.resources import Resource, from_names, from_vector, least, within
from dashboard.core.yarn.settings import PROCESSOR, SCHEDULER
from dashboard.core.yarn.state import State
from dashboard.scenario import yarn as given

_MASTER_PRIORITY: Final = 0


def maximum_allocation(state: State, queue: QueueConfig | None) -> Resource:
    """`getMaximumResourceCapability`: the queue's, and no more than the largest node."""
    if queue is None or not queue.is_leaf:
        return state.maximum_allocation
    return least(from_vector(queue.maximum_allocation), state.maximum_allocation)


def master_label(state: State, spec: given.App, queue: QueueConfig | None) -> str:
    return _label(state.settings.master_partition or spec.partition, queue)


def fault_of(state: State, resources: dict[str, int], label: str, queue: QueueConfig | None) -> i64:
    """`SchedulerUtils.validateResourceRequest`. An oversized request is refused on any resource, not trimmed."""
    names = state.ledger.resources
    for name, amount in resources.items():
        if amount > 0 and name not in names:
            return INVALID_REQUEST
    if not within(from_names(resources, names), maximum_allocation(state, queue)):
        return MAXIMUM_ALLOCATION
    if label and queue is not None:
        access = queue.accessible_partitions
        if label not in state.partition_named or not (label in access or "*" in access):
            return INVALID_PARTITION
    return NO_REASON


def master_size(state: State, resources: dict[str, int], named: QueueConfig | None) -> Resource:
    """`named` is the app's queue, unless that was created only after the master was sized."""
    return state.calculator.normalize(from_names(resources, state.ledger.resources), maximum_allocation(state, named))


def master_ask(state: State, app: App, resources: dict[str, int]) -> Ask:
    """The scheduler rounds it once more, this time without the queue's maximum."""
    size = state.calculator.normalize(app.master_size, state.maximum_allocation)
    label = master_label(state, app.spec, app.leaf.config)
    partition = state.partition_named.get(label, state.partitions[0])
    ask = Ask(app, MASTER, given.Request(resources=resources, priority=_MASTER_PRIORITY), partition, size)
    if label not in state.partition_named:  # Nothing checks the partition of the app that creates its queue.
        ask.nowhere, ask.constraint = True, InPartition(label)
    return ask


def renew_master(state: State, app: App, master: Ask) -> None:
    """A new attempt starts from the request as the last one left it, and the scheduler rounds that once more."""
    app.master_size, app.master_partition = master.size, master.partition.index
    master.size = state.calculator.normalize(master.size, state.maximum_allocation)


def task_ask(state: State, app: App, position: int, queue: QueueConfig | None) -> Ask:
    """`queue` is the one that the app's name for its leaf finds."""
    request = app.spec.requests[position]
    wanted = _wanted_partition(app, request)
    scheduling_request = bool(request.tags) or request.constraint is not None
    constraint = parse(request.constraint) if request.constraint is not None else None
    label = _label(wanted, app.leaf.config if scheduling_request else queue)
    if scheduling_request and wanted is not None:
        if isinstance(constraint, Conjunction):  # The scheduler finds no partition inside one.
            label = _label(None, app.leaf.config)
        parts: list[Constraint] = [InPartition(wanted)]
        constraint = Conjunction(parts + ([constraint] if constraint else []), True)

    ask = Ask(app, position, request, state.partition_named.get(label, state.partitions[0]), state.calculator.minimum)
    ask.scheduling_request = scheduling_request
    ask.by_processor = scheduling_request and state.settings.handler == PROCESSOR
    ask.opportunistic = state.settings.opportunistic and request.execution != "GUARANTEED" and not scheduling_request
    ask.size = rounded(state, ask)
    ask.nowhere = label not in state.partition_named and (scheduling_request or queue is None)
    if scheduling_request:
        ask.constraint = constraint
        ask.tags = tuple(hash_order(list(dict.fromkeys(request.tags))))
    else:
        ask.constraint = InPartition(label) if ask.nowhere else None
        locality.locate(state, ask)
    if request.duration is not None:
        heartbeat = int(state.settings.heartbeat)
        ask.duration = max(1, -(-round(request.duration * 1000) // heartbeat)) * heartbeat
    return ask


def check(state: State, ask: Ask, size: Resource, queue: QueueConfig | None) -> i64:
    """Why the master's call is refused, if it is. `size` is what the request now rounds to."""
    request = ask.request
    if ask.scheduling_request:
        if state.settings.handler == SCHEDULER and (request.execution != "GUARANTEED" or _is_altered(ask, size)):
            return INVALID_REQUEST
        return NO_REASON if state.settings.handler in (SCHEDULER, PROCESSOR) else CONSTRAINTS_DISABLED
    if ask.opportunistic:
        return NO_REASON
    return fault_of(state, request.resources, _label(_wanted_partition(ask.app, request), queue), queue)


def _is_altered(ask: Ask, size: Resource) -> bool:
    """Within an attempt, the scheduler lets nothing of a SchedulingRequest change but its count."""
    return size != ask.size and ask in ask.app.asking


def _wanted_partition(app: App, request: given.Request) -> str | None:
    return app.spec.partition if request.partition is None else request.partition


def _label(wanted: str | None, queue: QueueConfig | None) -> str:
    if wanted is None and queue is not None:
        wanted = queue.default_partition
    return wanted or ""


def rounded(state: State, ask: Ask, largest: Resource | None = None) -> Resource:
    """The size of its containers. Unless `largest` is given, the largest node that is up limits that."""
    asked = from_names(ask.request.resources, state.ledger.resources)
    calculator = Calculator(True, state.calculator.minimum) if ask.opportunistic else state.calculator
    # The processor looks the queue up by its short name, and finds none if two share it.
    queue = state.configuration.find(ask.app.leaf.config.name) if ask.by_processor else None
    return calculator.normalize(asked, largest or maximum_allocation(state, queue))
