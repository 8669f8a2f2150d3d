"""Parts of the queue tree in which no app can be served, and which searches therefore pass by.

In Hadoop even a fruitless visit leaves its limit in each leaf, where the master limit follows it. So a search notes
on a dormant lane what it had to spare, and the last such visit is made up for when the lane wakes.
"""

from typing import TYPE_CHECKING

from mypy_extensions import i64

from dashboard.core.yarn import ceilings
from dashboard.core.yarn.queues import Lane, Queue
from dashboard.core.yarn.resources import NOTHING, Resource, subtract

if TYPE_CHECKING:
    from dashboard.core.yarn.state import State


def is_ample(state: State, spare: Resource) -> bool:
    """Whether no queue is full for lack of it. All such visits reach the same leaves, so only the last one matters."""
    calculator, step = state.calculator, state.calculator.minimum
    has_vcores = calculator.dominant and spare[1] >= max(1, step[1]) and state.total[1] > 0
    return (spare[0] >= max(1, step[0]) or has_vcores) and calculator.fits(NOTHING, spare)


def settle_down(state: State, lane: Lane) -> None:
    """A visit found nobody to serve here, whatever the node. An ample limit must stay so on its way through."""
    state.naps += 1
    lane.dormant = (
        not state.visit_idle_queues
        and state.calculator.round_down(lane.used) == lane.used
        and (lane.is_leaf or is_ample(state, subtract(lane.maximum, lane.used)))
    )


def pass_by(lane: Lane, spare: Resource, search: i64) -> None:
    if search > lane.passed_by:
        lane.passed_by, lane.spare = search, spare


def wake(state: State, queue: Queue) -> None:
    """Call this before anything changes in the queue, and before its limit is read."""
    if queue.naps_seen != state.naps:
        queue.naps_seen = state.naps
        for lane in queue.lanes:
            _wake(state, lane)


def _wake(state: State, lane: Lane) -> None:
    parent = lane.parent
    if parent is None:
        return
    _wake(state, parent)
    if lane.dormant:
        lane.dormant = False
        if lane.passed_by > 0:
            _make_up_visit(state, lane)
            lane.passed_by = 0


def _make_up_visit(state: State, lane: Lane) -> None:
    leaf, limit = lane.queue, ceilings.limit_with(state, lane, lane.spare)
    if not leaf.is_leaf:
        spare = subtract(ceilings.limit_within(state, lane, limit), lane.used)
        for child in lane.contenders:
            if child.dormant:
                pass_by(child, spare, lane.passed_by)
    elif lane.passed_by > leaf.reached_by and leaf.active:
        ceiling = ceilings.ceiling(state, lane, limit, False)
        if ceilings.admits(state, lane, ceiling, leaf.active[0].home.reserved):
            ceilings.take_limit(state, leaf, limit, lane.passed_by)
