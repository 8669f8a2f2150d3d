"""The placement processor: it chooses nodes for a batch of requests, then asks the scheduler to commit each.

It matches PlacementConstraintProcessor and DefaultPlacementAlgorithm, with every retry made in the same heartbeat.
"""

from itertools import takewhile
from typing import Final, final

from dashboard.core.ledger import RESPECT_PARTITION_EXCLUSIVITY
from dashboard.core.reasons import COULD_NOT_PLACE_ON_NODE, COULD_NOT_SCHEDULE_ON_NODE, UNTAGGED
from dashboard.core.yarn import accounts, users
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import Ask
from dashboard.core.yarn.config.settings.allocation import RETRY_ATTEMPTS
from dashboard.core.yarn.config.settings.kinds import RM
from dashboard.core.yarn.nodes import Node, in_hash_order
from dashboard.core.yarn.resources import Resource, add, subtract
from dashboard.core.yarn.runtime import Runtime
from dashboard.core.yarn.state import State

Blacklist = set[tuple[str, int]]  # A tag, and the node on which a commit for it failed.


@final
class Wish:
    """Containers of one request that are to be placed, and the nodes chosen for them."""

    def __init__(self, ask: Ask, count: int) -> None:
        self.ask: Final = ask
        self.unplaced = count
        self.nodes: list[Node] = []


@final
class Processor:
    def __init__(self, state: State, runtime: Runtime) -> None:
        self.state: Final = state
        self.runtime: Final = runtime
        self.attempts: Final = max(1, state.configuration.integer(RETRY_ATTEMPTS))
        iterator = state.configuration.text(RM + "placement-constraints.algorithm.iterator")
        self.popular_first: Final = iterator == "POPULAR_TAGS"
        self.nodes: list[Node] = []
        self.outages = -1  # How many nodes had left or returned when those were listed.
        self.abandoned: Final[dict[App, list[Wish]]] = {}
        self.room: Final[dict[Node, Resource]] = {}

    def place(self, asks: list[Ask]) -> None:
        if self.outages != len(self.state.ledger.outages):
            self.outages = len(self.state.ledger.outages)
            self.nodes = in_hash_order(self.state.nodes)
        batch = [Wish(ask, ask.unplaced()) for ask in asks]
        if self.nodes and not all(ask.tags for ask in asks):
            self._abandon(batch)
            return
        blacklist: Blacklist = set()
        for _ in range(self.attempts):
            tried = [(wish.ask, wish.unplaced) for wish in batch]
            hindered = bool(blacklist) or asks[0].app in self.abandoned  # Either lasts for one attempt.
            placed, unplaced = self._choose_nodes(batch, blacklist)
            blacklist = set()
            failed = []
            for wish in placed:
                for node in wish.nodes:
                    if not self._commit(wish.ask, node):
                        failed.append(Wish(wish.ask, 1))
                        blacklist.add((wish.ask.tags[0], node.index))
            batch = unplaced + failed
            if not batch or (not placed and not hindered and tried == [(wish.ask, wish.unplaced) for wish in batch]):
                break  # Every further attempt would be this one again.
        for wish in failed:
            self.runtime.refuse(wish.ask, 1, COULD_NOT_SCHEDULE_ON_NODE)
        for wish in unplaced:
            self.runtime.refuse(wish.ask, wish.unplaced, COULD_NOT_PLACE_ON_NODE)

    def _abandon(self, batch: list[Wish]) -> None:
        """Hadoop's algorithm dies at a request without a tag. It never answers, and its choices so far stay counted."""
        self.room.clear()
        reached = list(takewhile(lambda wish: wish.ask.tags, self._in_order(batch)))
        self._circle(reached, set())
        self.abandoned.setdefault(batch[0].ask.app, []).extend(reached)
        for wish in batch:
            wish.ask.stalled = UNTAGGED
            self.state.touch(wish.ask)

    def _choose_nodes(self, batch: list[Wish], blacklist: Blacklist) -> tuple[list[Wish], list[Wish]]:
        """Two rounds, the second without the blacklist. Tags count for the choices made until the end."""
        self.room.clear()
        placed: list[Wish] = []
        app = batch[0].ask.app
        for avoided in (blacklist, set[tuple[str, int]]()):
            in_order = self._in_order(batch)
            self._circle(in_order, avoided)
            placed += in_order
            batch = [Wish(wish.ask, wish.unplaced) for wish in batch if wish.unplaced > 0] + self._recheck(placed)
            if not batch:
                break
        for wish in placed + self.abandoned.pop(app, []):
            for node in wish.nodes:
                self.state.tags.count(wish.ask, node, -1)
        return [wish for wish in placed if wish.nodes], batch

    def _in_order(self, batch: list[Wish]) -> list[Wish]:
        if not self.popular_first:
            return batch
        carriers: dict[str, int] = {}
        for wish in batch:
            for tag in wish.ask.tags:
                carriers[tag] = carriers.get(tag, 0) + 1
        return sorted(batch, key=lambda wish: -max([carriers[tag] for tag in wish.ask.tags], default=0))

    def _circle(self, batch: list[Wish], avoided: Blacklist) -> None:
        """Each wish tries the last node that was chosen, then makes one lap from where the one before stopped."""
        nodes = self.nodes
        cursor = 0
        last: Node | None = None
        for wish in batch:
            start = cursor if cursor < len(nodes) else 0
            if last is not None:
                self._try(wish, last, avoided)
            visited = 0
            while wish.unplaced > 0 and visited < len(nodes):
                node = nodes[(start + visited) % len(nodes)]
                visited += 1
                if self._try(wish, node, avoided):
                    last = node
            cursor += visited + 1  # Hadoop's iterator has looked one node ahead.

    def _try(self, wish: Wish, node: Node, avoided: Blacklist) -> bool:
        ask, room = wish.ask, self.room.get(node, node.free)
        if (ask.tags[0], node.index) in avoided or not self.state.calculator.fits(ask.size, room):
            return False
        if not self._holds(ask, node):
            return False
        self.room[node] = add(room, ask.size)  # Hadoop adds where it means to subtract; the commit catches it.
        self.state.tags.count(ask, node, 1)
        wish.unplaced -= 1
        wish.nodes.append(node)
        return True

    def _recheck(self, placed: list[Wish]) -> list[Wish]:
        """Take back each choice that a later one has spoilt."""
        undone = []
        for wish in placed:
            ask, kept = wish.ask, []
            for node in wish.nodes:
                self.state.tags.count(ask, node, -1)
                if self._holds(ask, node):
                    self.state.tags.count(ask, node, 1)
                    kept.append(node)
                else:
                    self.room[node] = subtract(self.room[node], ask.size)
            if len(kept) < len(wish.nodes):
                undone.append(Wish(ask, len(wish.nodes) - len(kept)))
            wish.nodes = kept
        return undone

    def _holds(self, ask: Ask, node: Node) -> bool:
        return ask.constraint is None or ask.constraint.holds(ask.app, node, self.state.tags)

    def _commit(self, ask: Ask, node: Node) -> bool:
        """`attemptAllocationOnNode`."""
        state, leaf = self.state, ask.app.leaf
        if not self._holds(ask, node):
            return False
        if not ask.app.seems_pending:  # Hadoop takes off an unconfirmed allocation that it never added.
            state.note_change(leaf)
            ask.app.seems_pending = True
        if node.reservation is not None or not state.calculator.fits(ask.size, node.free):
            return False
        if not ask.app.user.present:
            return False
        leaf.current_limit = leaf.offered_limit
        users.consult(leaf.lanes[node.partition.index], False)
        if not accounts.may_commit(state, ask, node, RESPECT_PARTITION_EXCLUSIVITY, False):
            return False
        self.runtime.deliver(accounts.allocate(state, ask, node, RESPECT_PARTITION_EXCLUSIVITY))
        return True
