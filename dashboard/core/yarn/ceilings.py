"""The limit that a search brings to each queue on its way down, and whether it stops there: ResourceLimits."""

from typing import TYPE_CHECKING

from mypy_extensions import i64

from dashboard.core.yarn.queues import Lane, Queue
from dashboard.core.yarn.resources import Resource, add, is_nothing, subtract

if TYPE_CHECKING:
    from dashboard.core.yarn.state import State


def limit_with(state: State, child: Lane, spare: Resource) -> Resource:
    """`getResourceLimitsOfChild`: what it holds, and all that its parent has to spare."""
    return state.calculator.round_down(add(spare, child.used))


def limit_within(state: State, parent: Lane, limit: Resource) -> Resource:
    """The limit that a parent shares out. Of two that compare equal, Hadoop keeps this one and not the maximum."""
    return state.calculator.smaller(state.total, limit, parent.maximum)


def ceiling(state: State, lane: Lane, limit: Resource, borrowing: bool) -> Resource:
    """`getCurrentLimitResource`."""
    return lane.partition.total if borrowing else state.calculator.smaller(state.total, lane.maximum, limit)


def admits(state: State, lane: Lane, most: Resource, reserved: Resource) -> bool:
    """`canAssignToThisQueue`: a full queue goes on if giving up these reservations would bring it under."""
    calculator = state.calculator
    if calculator.compare(state.total, lane.used, most) < 0:
        return True
    return (
        state.settings.trade_reservations
        and not is_nothing(reserved)
        and calculator.compare(state.total, subtract(lane.used, reserved), most) < 0
    )


def offer_limit(state: State, leaf: Queue, limit: Resource) -> None:
    """`updateCurrentResourceLimits`, which takes the default partition's maximum whatever the search is for."""
    leaf.offered_limit = state.calculator.smaller(state.total, leaf.lanes[0].rounded_maximum, limit)


def take_limit(state: State, leaf: Queue, limit: Resource, search: i64) -> None:
    """This search has reached the leaf's apps, so the master limit follows what it brought."""
    offer_limit(state, leaf, limit)
    leaf.current_limit, leaf.reached_by = leaf.offered_limit, search
