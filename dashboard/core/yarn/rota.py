"""The nodes in the order of their turns, with what a sweep needs to pass over most of them without a look."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from dashboard.core.yarn.nodes import NO_TURN, Node
from dashboard.core.yarn.resources import BOUNDLESS

_CLOSED: Final = -1


@final
class Rota:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.memory = vec[i64]()  # What each has free. A reserved node always gets its turn, and a closed one never.
        self.alike_until = vec[i64]()  # The next turn of a node of another partition or size.

    def arrange(self, nodes: list[Node]) -> None:
        for node in self.nodes:
            node.turn = NO_TURN
        self.nodes = nodes
        self.memory, self.alike_until = vec[i64]([0] * len(nodes)), vec[i64]([0] * len(nodes))
        until = len(nodes)
        for turn in reversed(range(len(nodes))):
            node, last = nodes[turn], nodes[until - 1]
            if node.partition is not last.partition or node.total != last.total:
                until = turn + 1
            node.turn, self.alike_until[turn] = turn, until
            self.update(node)

    def update(self, node: Node) -> None:
        if node.turn != NO_TURN:
            self.memory[node.turn] = (
                BOUNDLESS if node.reservation is not None else node.free[0] if node.open else _CLOSED
            )

    def next_with(self, memory: i64, turn: i64, end: i64) -> i64:
        """The first turn from this one of a node that is reserved or has this much free, or else `end`."""
        free = self.memory
        while turn < end and free[turn] < memory:
            turn += 1
        return turn
