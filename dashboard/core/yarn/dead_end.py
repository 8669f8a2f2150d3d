"""What the last failed search depended on, so that it is not repeated for a node on which it would fail alike."""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.yarn.apps import Ask
from dashboard.core.yarn.nodes import Node
from dashboard.core.yarn.resources import BOUNDLESS, Resource, least
from dashboard.core.yarn.state import State

_BEYOND_ANY_NODE: Final[Resource] = (BOUNDLESS, BOUNDLESS, BOUNDLESS)


@final
class DeadEnd:
    def __init__(self, state: State) -> None:
        self.state: Final = state
        self.changes: i64 = -1  # It holds while the state's count stands here,
        self.partition: i64 = -1  # for nodes of this partition
        self.room = _BEYOND_ANY_NODE  # that have less than this free
        self.size = _BEYOND_ANY_NODE  # and less than this in all.
        self.particular = False  # It turned on which node it was.
        self.passed_over: Final[list[Ask]] = []
        self.delayed: Final[list[Ask]] = []
        # Time alone may let a search succeed: by a delay that is counting, or by reservations that go unmet.
        self.counting = False
        self.starving = False

    def open(self) -> None:
        """A search begins."""
        self.changes = -1
        self.room = self.size = _BEYOND_ANY_NODE
        self.particular = False
        if self.passed_over:
            self.passed_over.clear()
            self.delayed.clear()

    def close(self, node: Node) -> None:
        """It failed."""
        if not self.particular:
            self.changes = self.state.changes
            self.partition = node.partition.index

    def forget(self) -> None:
        self.changes = -1

    def holds(self) -> bool:
        return self.changes == self.state.changes

    def repeats_on(self, node: Node) -> bool:
        """Whether a search for this node would fail too. If so, its side effects are applied."""
        state = self.state
        if not self.holds() or self.partition != node.partition.index:
            return False
        if state.calculator.fits(self.room, node.free) or state.calculator.fits(self.size, node.total):
            return False
        for ask in self.delayed:
            if ask.missed + 1 >= state.nodes_up:
                return False
        counting = False
        for ask in self.passed_over:
            counting = self._count_miss(ask) or counting
        if self.passed_over and not counting:
            self.passed_over.clear()
        return True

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

    def note_opportunity(self, ask: Ask) -> None:
        if ask.opportunities <= len(self.state.nodes) + 1:
            self.counting = True

    def note_starving(self, ask: Ask) -> None:
        ask.wants_to_reserve = self.starving = True

    def note_no_room(self, size: Resource) -> None:
        self.room = least(self.room, size)

    def note_too_large(self, size: Resource) -> None:
        self.size = least(self.size, size)

    def note_particular(self) -> None:
        self.particular = True
