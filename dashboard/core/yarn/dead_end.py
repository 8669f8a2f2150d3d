"""What the last failed search depended on, so that it is not repeated for a node on which it would fail alike."""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.yarn.asks import Ask
from dashboard.core.yarn.nodes import Node
from dashboard.core.yarn.resources import BOUNDLESS, NOTHING, Resource, least
from dashboard.core.yarn.state import State

_BEYOND_ANY_NODE: Final[Resource] = (BOUNDLESS, BOUNDLESS, BOUNDLESS)


@final
class DeadEnd:
    def __init__(self, state: State) -> None:
        self.state: Final = state
        self.changes: i64 = -1  # It holds while the state's count stands here,
        self.partition: i64 = -1  # for nodes of this partition
        self.room = _BEYOND_ANY_NODE  # that have less than this free
        self.size = _BEYOND_ANY_NODE  # and less than this in all,
        self.least_size = NOTHING  # but at least this,
        self.willing: Final[list[Ask]] = []  # and that suit these
        self.unwilling: Final[list[Ask]] = []  # but not these.
        self.particular = False  # It turned on which node it was in some other way.
        # Those for which each further node counts: towards borrowing, or towards giving up on their hosts.
        self.passed_over: Final[list[Ask]] = []
        self.delayed: Final[list[Ask]] = []
        self.holding_out: Final[list[Ask]] = []
        # Time alone may let a search succeed: by a delay that is counting, or by reservations that go unmet.
        self.counting = False
        self.starving = False

    def open(self) -> None:
        """A search begins."""
        self.changes = -1
        self.room = self.size = _BEYOND_ANY_NODE
        self.least_size = NOTHING
        self.particular = False
        if self.delayed or not self.is_inert():
            for asks in (self.willing, self.unwilling, self.passed_over, self.delayed, self.holding_out):
                asks.clear()

    def close(self, node: Node) -> None:
        """It failed."""
        if not self.particular:
            self.changes = self.state.changes
            self.partition = node.partition.index

    def close_refused(self, node: Node, ask: Ask) -> bool:
        """Its proposal, which traded nothing, was refused. So it would be on any node that is large enough."""
        if not (self.passed_over or self.holding_out):
            self.least_size = ask.size
            self.close(node)
        return self.holds()

    def forget(self) -> None:
        self.changes = -1

    def holds(self) -> bool:
        return self.changes == self.state.changes

    def is_inert(self) -> bool:
        """Whether it looks only at a node's room, and repeating it changes nothing."""
        return not (self.passed_over or self.holding_out or self.willing or self.unwilling)

    def repeats_on(self, node: Node) -> bool:
        """Whether a search for this node would fail too. If so, its side effects are applied."""
        state = self.state
        if not self.holds() or self.partition != node.partition.index:
            return False
        if state.calculator.fits(self.room, node.free) or state.calculator.fits(self.size, node.total):
            return False
        if not state.calculator.fits(self.least_size, node.total):
            return False
        counts = 1 if state.settings.node_checked_first else 2  # From 3.5 on, both of a node's searches may count.
        for ask in self.delayed:
            if ask.missed + counts >= state.nodes_up:
                return False
        for ask in self.unwilling:
            if self._suits(ask, node):
                return False
        for ask in self.willing:
            if not self._suits(ask, node):
                return False
        self._count_node()
        return True

    def _count_node(self) -> None:
        counting = False
        for ask in self.passed_over:
            counting = self._count_miss(ask) or counting
        for ask in self.holding_out:
            ask.opportunities += 1
            counting = self.note_opportunity(ask) or counting
        if not counting and (self.passed_over or self.holding_out):
            self.passed_over.clear()
            self.holding_out.clear()

    def consider(self, ask: Ask, node: Node) -> bool:
        """Whether the node is one that its constraint, or its strict list of hosts and racks, allows."""
        suits = self._suits(ask, node)
        (self.willing if suits else self.unwilling).append(ask)
        return suits

    def _suits(self, ask: Ask, node: Node) -> bool:
        constraint = ask.constraint
        return ask.names(node) if constraint is None else constraint.holds(ask.app, node, self.state.tags)

    def pass_over(self, ask: Ask, borrowing: bool) -> None:
        """Count one more node that an unlabelled request has seen. It may borrow once it has seen them all."""
        if self._count_miss(ask):
            self.passed_over.append(ask)
            if borrowing and ask.missed < self.state.nodes_up:
                self.delayed.append(ask)

    def _count_miss(self, ask: Ask) -> bool:
        if ask.missed >= len(self.state.nodes):
            return False
        ask.missed += 1
        self.counting = True
        return True

    def note_opportunity(self, ask: Ask) -> bool:
        """Whether a delay may still be counting. None is longer than the cluster has nodes."""
        counting = ask.opportunities <= len(self.state.nodes) + 1
        self.counting = self.counting or counting
        return counting

    def note_starving(self, ask: Ask) -> None:
        ask.wants_to_reserve = self.starving = True

    def note_no_room(self, size: Resource) -> None:
        self.room = least(self.room, size)

    def note_too_large(self, size: Resource) -> None:
        self.size = least(self.size, size)

    def note_particular(self) -> None:
        self.particular = True
