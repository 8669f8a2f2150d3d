"""The walk down the queue tree that finds who gets a node: `assignContainers` of parents and leaves."""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.yarn import ceilings, dormancy, ordering, users
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.matching import BLOCKED, FOUND, NOT_FOUND, Matcher
from dashboard.core.yarn.nodes import Node
from dashboard.core.yarn.queues import Lane
from dashboard.core.yarn.resources import NOTHING, Resource, add, subtract
from dashboard.core.yarn.state import State


@final
class Search:
    def __init__(self, state: State, matcher: Matcher) -> None:
        self.state: Final = state
        self.calculator: Final = state.calculator
        self.matcher: Final = matcher
        self.number: i64 = 0
        self.withheld = NOTHING  # The headroom of the queues that were just BLOCKED.

    def run(self, node: Node, borrowing: bool) -> bool:
        """Whether some app wants the node. If so, the matcher holds the proposal."""
        self.number += 1
        root = self.state.root.lanes[node.partition.index]
        limit = self.state.partitions[0].total if borrowing else node.partition.total
        return root.has_pending(borrowing) and self._visit_parent(root, limit, node, borrowing) == FOUND

    def _visit_parent(self, lane: Lane, limit: Resource, node: Node, borrowing: bool) -> i64:
        state = self.state
        reserved = lane.at_home().reserved  # Hadoop reads metrics that leave out partitions and GPUs.
        ceiling = ceilings.ceiling(state, lane, limit, borrowing)
        if not ceilings.admits(state, lane, ceiling, (reserved[0], reserved[1], 0)):
            return NOT_FOUND
        spare = subtract(ceilings.limit_within(state, lane, limit), lane.used)
        ample = not borrowing and dormancy.is_ample(state, spare)
        exhausted = not ample and self._is_exhausted(lane, spare, borrowing)
        outcome: i64 = NOT_FOUND
        withheld = NOTHING
        all_dormant = not borrowing
        passable_left = lane.passable_children
        for child in lane.contenders:
            if child.may_pass_full:
                passable_left -= 1
            elif exhausted:
                all_dormant = False
                if passable_left == 0:
                    break
                continue
            if ample and child.dormant:
                dormancy.pass_by(child, spare, self.number)
                continue
            if not ((borrowing or child.accessible) and child.has_pending(borrowing)):
                if state.visit_idle_queues and child.is_leaf:
                    ceilings.offer_limit(state, child.queue, ceilings.limit_with(state, child, spare))
                continue
            child_limit = ceilings.limit_with(state, child, spare)
            if child.is_leaf:
                result = self._visit_leaf(child, child_limit, node, borrowing)
            else:
                result = self._visit_parent(child, child_limit, node, borrowing)
            if result == FOUND:
                return FOUND
            all_dormant = all_dormant and child.dormant
            if result == BLOCKED:
                outcome = BLOCKED
                headroom = self.calculator.larger(state.total, self.withheld, NOTHING)
                withheld, spare = add(withheld, headroom), subtract(spare, headroom)
                ample = not borrowing and dormancy.is_ample(state, spare)
                exhausted = not ample and self._is_exhausted(lane, spare, borrowing)
        if all_dormant:
            dormancy.settle_down(state, lane)
        self.withheld = withheld
        return outcome

    def _is_exhausted(self, lane: Lane, spare: Resource, borrowing: bool) -> bool:
        """Whether nothing is left to hand down, so that every queue below is full and need not be asked."""
        if borrowing or self.state.visit_idle_queues:
            return False
        return self.calculator.fits(spare, NOTHING) and self.calculator.fits(lane.used, lane.partition.total)

    def _visit_leaf(self, lane: Lane, limit: Resource, node: Node, borrowing: bool) -> i64:
        state, leaf = self.state, lane.queue
        if len(leaf.to_reorder) > 0:
            ordering.reorder(leaf)
        ceiling = ceilings.ceiling(state, lane, limit, borrowing)
        if not leaf.active or not ceilings.admits(state, lane, ceiling, leaf.active[0].home.reserved):
            ceilings.offer_limit(state, leaf, limit)
            stuck = not leaf.active or ceiling == lane.maximum
        elif not users.any_known(leaf):
            ceilings.offer_limit(state, leaf, limit)
            return self._visit_apps(lane, ceiling, node, borrowing)
        else:
            ceilings.take_limit(state, leaf, limit, self.number)
            users.consult(lane, borrowing)
            kept = lane.borrowing if borrowing else lane.respecting
            kept.searched = leaf.usage_version
            if kept.stops_everyone != leaf.version:
                result = self._visit_apps(lane, ceiling, node, borrowing)
                if result != NOT_FOUND:
                    return result
            stuck = kept.stops_everyone == leaf.version
        if stuck and not borrowing:
            dormancy.settle_down(state, lane)
        return NOT_FOUND

    def _visit_apps(self, lane: Lane, ceiling: Resource, node: Node, borrowing: bool) -> i64:
        state, calculator, leaf = self.state, self.calculator, lane.queue
        full = calculator.compare(state.total, lane.used, ceiling) >= 0
        headroom = subtract(ceiling, lane.used)
        asked_in = i64(0) if borrowing else lane.partition.index
        everyone_stopped = True
        for app in leaf.active:
            if full and not ceilings.admits(state, lane, ceiling, app.home.reserved):
                return NOT_FOUND
            if not app.user.present:
                app.stake(lane.partition.index).holding.barred = leaf.usage_version
            if len(app.asking) == 0 or not (
                app.stake(asked_in).pending[0] != 0 or (asked_in == 0 and app.seems_pending)
            ):
                continue
            holding = app.stake(lane.partition.index).holding
            if holding.barred == leaf.usage_version:
                continue
            excess, used = NOTHING, holding.used
            user_limit = users.user_limit(lane, app.user, borrowing, calculator)
            if calculator.compare(state.total, used, user_limit) > 0:
                if not self._may_trade(app, user_limit):
                    continue
                excess = subtract(used, user_limit)
            if not app.wants_containers():
                continue
            everyone_stopped = False
            result = self.matcher.match(app, node, borrowing, headroom, excess)
            if result != NOT_FOUND:
                self.withheld = headroom
                return result
        if everyone_stopped:
            (lane.borrowing if borrowing else lane.respecting).stops_everyone = leaf.version
        return NOT_FOUND

    def _may_trade(self, app: App, limit: Resource) -> bool:
        """`canAssignToUser` lets a user over the limit trade too. It reads the default partition for any node."""
        without = subtract(app.home.holding.used, app.home.reserved)
        return self.state.settings.trade_reservations and self.calculator.compare(self.state.total, without, limit) <= 0
