"""The walk down the queue tree that finds who gets a node: `assignContainers` of parents and leaves."""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.yarn import ordering, users
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.matching import BLOCKED, FOUND, NOT_FOUND, Matcher
from dashboard.core.yarn.nodes import Node
from dashboard.core.yarn.queues import Lane
from dashboard.core.yarn.resources import NOTHING, Resource, add, is_nothing, subtract
from dashboard.core.yarn.state import State


@final
class Search:
    def __init__(self, state: State, matcher: Matcher) -> None:
        self.state: Final = state
        self.calculator: Final = state.calculator
        self.matcher: Final = matcher
        self.withheld = NOTHING  # The headroom of the queues that were just BLOCKED.

    def run(self, node: Node, borrowing: bool) -> bool:
        """Whether some app wants the node. If so, the matcher holds the proposal."""
        root = self.state.root.lanes[node.partition.index]
        limit = self.state.partitions[0].total if borrowing else node.partition.total
        return root.has_pending(borrowing) and self._visit_parent(root, limit, node, borrowing) == FOUND

    def _visit_parent(self, lane: Lane, limit: Resource, node: Node, borrowing: bool) -> i64:
        state, calculator = self.state, self.calculator
        limit_here = calculator.smaller(state.total, lane.maximum, limit)
        ceiling = lane.partition.total if borrowing else limit_here
        if calculator.compare(state.total, lane.used, ceiling) >= 0:
            reserved = lane.queue.lanes[0].reserved  # Hadoop reads metrics that leave out partitions and GPUs.
            if not self._below_without(lane, ceiling, (reserved[0], reserved[1], 0)):
                return NOT_FOUND
        if calculator.dominant:  # Of two that compare equal, Hadoop keeps the other one this time.
            limit_here = calculator.smaller(state.total, limit, lane.maximum)
        outcome: i64 = NOT_FOUND
        withheld = NOTHING
        exhausted = self._is_exhausted(lane, limit_here, borrowing)
        for child in lane.contenders:
            if exhausted and not child.may_pass_full:
                continue
            wanted = (borrowing or child.accessible) and child.has_pending(borrowing)
            if not wanted and not state.visit_idle_queues:
                continue
            child_limit = state.limit_of_child(lane, subtract(limit_here, withheld), child)
            if child.queue.is_leaf:
                state.offer_limit(child.queue, child_limit)
            if not wanted:
                continue
            if child.queue.is_leaf:
                result = self._visit_leaf(child, child_limit, node, borrowing)
            else:
                result = self._visit_parent(child, child_limit, node, borrowing)
            if result == FOUND:
                return FOUND
            if result == BLOCKED:
                outcome = BLOCKED
                withheld = add(withheld, calculator.larger(state.total, self.withheld, NOTHING))
                exhausted = self._is_exhausted(lane, subtract(limit_here, withheld), borrowing)
        self.withheld = withheld
        return outcome

    def _is_exhausted(self, lane: Lane, limit: Resource, borrowing: bool) -> bool:
        """Whether nothing is left to hand down, so that every child is full and need not be asked."""
        return not borrowing and not self.state.visit_idle_queues and self.calculator.fits(limit, lane.used)

    def _visit_leaf(self, lane: Lane, limit: Resource, node: Node, borrowing: bool) -> i64:
        state, calculator, leaf = self.state, self.calculator, lane.queue
        if leaf.to_reorder:
            ordering.reorder(leaf)
        if not leaf.active:
            return NOT_FOUND
        ceiling = lane.partition.total if borrowing else calculator.smaller(state.total, lane.maximum, limit)
        full = calculator.compare(state.total, lane.used, ceiling) >= 0
        if full and not self._below_without(lane, ceiling, leaf.active[0].usage[0].reserved):
            return NOT_FOUND
        leaf.current_limit = leaf.offered_limit
        users.consult(lane, borrowing)
        kept = lane.borrowing if borrowing else lane.respecting
        if kept.stops_everyone == leaf.version:
            return NOT_FOUND

        headroom = subtract(ceiling, lane.used)
        asked_in = 0 if borrowing else lane.partition.index
        everyone_stopped = True
        for app in leaf.active:
            if full and not self._below_without(lane, ceiling, app.usage[0].reserved):
                return NOT_FOUND
            if not app.asking or app.usage[asked_in].pending[0] == 0:
                continue
            holding = app.user.holdings[lane.partition.index]
            if not app.user.present:
                holding.barred = leaf.usage_version
            if holding.barred == leaf.usage_version:
                continue
            excess, used = NOTHING, holding.used
            user_limit = users.user_limit(lane, app.user, borrowing, calculator)
            if calculator.compare(state.total, used, user_limit) > 0:
                if not self._may_trade(app, user_limit):
                    continue
                excess = subtract(used, user_limit)
            everyone_stopped = False
            result = self.matcher.match(app, node, borrowing, headroom, excess)
            if result != NOT_FOUND:
                self.withheld = headroom
                return result
        if everyone_stopped:
            kept.stops_everyone = leaf.version
        return NOT_FOUND

    def _below_without(self, lane: Lane, ceiling: Resource, reserved: Resource) -> bool:
        """`canAssignToThisQueue`: a full queue goes on if giving up reservations would bring it under."""
        return (
            self.state.settings.trade_reservations
            and not is_nothing(reserved)
            and self.calculator.compare(self.state.total, subtract(lane.used, reserved), ceiling) < 0
        )

    def _may_trade(self, app: App, limit: Resource) -> bool:
        """The same for a user, in `canAssignToUser`, which reads the default partition whatever the node's is."""
        without = subtract(app.user.holdings[0].used, app.usage[0].reserved)
        return self.state.settings.trade_reservations and self.calculator.compare(self.state.total, without, limit) <= 0
