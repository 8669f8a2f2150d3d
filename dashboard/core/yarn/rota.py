"""The nodes in the order of their turns, with what a sweep needs to pass over most of them without a look."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from dashboard.core.yarn.asks import Ask
from dashboard.core.yarn.calculator import Calculator
from dashboard.core.yarn.nodes import NO_TURN, Node
from dashboard.core.yarn.resources import BOUNDLESS

_CLOSED: Final[i64] = -1


@final
class Rota:
    def __init__(self, calculator: Calculator) -> None:
        self.calculator: Final = calculator
        self.nodes: list[Node] = []
        self.memory = vec[i64]()  # What each has free. A reserved node always gets its turn, and a closed one never.
        self.alike_until = vec[i64]()  # The next turn of a node of another partition or size.
        self.unmet = vec[Ask | None]()  # Who has reserved it, if only room is lacking.

    def arrange(self, nodes: list[Node]) -> None:
        for node in self.nodes:
            node.turn = NO_TURN
        self.nodes = nodes
        self.memory, self.alike_until = vec[i64]([0] * len(nodes)), vec[i64]([0] * len(nodes))
        self.unmet = vec[Ask | None]([None] * len(nodes))
        until = len(nodes)
        for turn in reversed(range(len(nodes))):
            node, last = nodes[turn], nodes[until - 1]
            if node.partition is not last.partition or node.total != last.total:
                until = turn + 1
            node.turn, self.alike_until[turn] = turn, until
            self.update(node)

    def update(self, node: Node) -> None:
        turn, reservation = node.turn, node.reservation
        if turn == NO_TURN:
            return
        if reservation is None:
            if self.memory[turn] == BOUNDLESS:
                self.unmet[turn] = None
            self.memory[turn] = min(node.free[0], BOUNDLESS - 1) if node.open else _CLOSED
        else:
            ask = reservation.ask
            self.memory[turn] = BOUNDLESS
            self.unmet[turn] = None if ask.local or self.calculator.fits(ask.size, node.free) else ask

    def next_with(self, memory: i64, turn: i64, end: i64) -> i64:
        """The first turn from this one of a node that is reserved or has this much free, or else `end`."""
        free = self.memory
        while turn < end and free[turn] < memory:
            turn += 1
        return turn
