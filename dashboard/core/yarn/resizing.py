"""Bringing the queues up to date when nodes or queues come and go: `updateClusterResource`."""

from typing import Final, final

from dashboard.core.ledger import Allowance
from dashboard.core.yarn import ceilings, dormancy, users
from dashboard.core.yarn.activation import Activation
from dashboard.core.yarn.config import capacities
from dashboard.core.yarn.queues import Lane, Queue, rank_children
from dashboard.core.yarn.resources import Resource, subtract
from dashboard.core.yarn.state import State


@final
class Resizer:
    def __init__(self, state: State, activation: Activation) -> None:
        self.state: Final = state
        self.activation: Final = activation
        self._recorded: Final[dict[Lane, tuple[Resource, Resource]]] = {}

    def follow_nodes(self) -> None:
        state = self.state
        state.measure()
        totals = {partition.name: state.amounts(partition.total) for partition in state.partitions}
        capacities.resize(state.configuration, totals)
        self.take_up_shares(state.root)

    def follow_children(self, parent: Queue) -> None:
        """A child has come or gone. Out of legacy mode, Hadoop starts over one level higher."""
        self.take_up_shares(parent if self.state.configuration.legacy else parent.parent or parent)

    def take_up_shares(self, top: Queue) -> None:
        """Wherever Hadoop starts, it takes the whole cluster for the limit there."""
        self.state.follow_tree(top)
        self._resize_lanes(top)
        self._refresh(top, self.state.total)
        self.state.changes += 1
        self.state.resizes += 1

    def take_up_entitlements(self, parent: Queue) -> None:
        """`reinitializeFromTemplate` activates no app, and leaves each user limit that Hadoop has computed."""
        for leaf in parent.children:
            for lane in leaf.lanes:
                users.keep_consulted_limits(lane, self.state.calculator)
        self._resize_lanes(parent)
        self.state.resizes += 1
        for leaf in parent.children:
            self.state.note_change(leaf)

    def _resize_lanes(self, queue: Queue) -> None:
        state = self.state
        dormancy.wake(state, queue)
        for child in queue.children:
            self._resize_lanes(child)
        for lane in queue.lanes:
            lane.resize(state.calculator)
            self._record(lane)
            if queue.children:
                rank_children(queue, lane.partition)
                for child in queue.children:
                    state.update_contender(child.lanes[lane.partition.index])

    def _record(self, lane: Lane) -> None:
        allowed, state = (lane.guaranteed, lane.maximum), self.state
        if lane not in self._recorded or self._recorded[lane] != allowed:
            self._recorded[lane] = allowed
            guaranteed, maximum = state.amounts(lane.guaranteed), state.amounts(lane.maximum)
            path = lane.queue.config.path
            state.ledger.allowances.append(Allowance(state.now, path, lane.partition.name, guaranteed, maximum))

    def _refresh(self, queue: Queue, limit: Resource) -> None:
        state, lane = self.state, queue.lanes[0]
        if queue.is_leaf:
            ceilings.offer_limit(state, queue, limit)
            queue.current_limit = queue.offered_limit
            users.remeasure(queue, state.calculator)
            self.activation.activate(queue)
            if queue.active:
                users.consult(lane, False)
        spare = subtract(ceilings.limit_within(state, lane, limit), lane.used)
        for child in queue.children:
            self._refresh(child, ceilings.limit_with(state, child.lanes[0], spare))
