"""The nodes' turns at the scheduler: `CapacityScheduler.allocateContainersToNode`."""

from random import Random
from typing import Final, final

from mypy_extensions import i64

from dashboard.core.ledger import IGNORE_PARTITION_EXCLUSIVITY, RESPECT_PARTITION_EXCLUSIVITY
from dashboard.core.yarn import accounts, ceilings, locality
from dashboard.core.yarn.asks import Ask, Container
from dashboard.core.yarn.dead_end import DeadEnd
from dashboard.core.yarn.matching import Matcher
from dashboard.core.yarn.nodes import Node, in_hash_order
from dashboard.core.yarn.resources import BOUNDLESS
from dashboard.core.yarn.runtime import Runtime
from dashboard.core.yarn.search import Search
from dashboard.core.yarn.state import State


@final
class Heartbeats:
    def __init__(self, state: State, runtime: Runtime, random: Random) -> None:
        self.state: Final = state
        self.runtime: Final = runtime
        self.random: Final = random
        self.dead_end: Final = DeadEnd(state)
        self.matcher: Final = Matcher(state, self.dead_end)
        self.search: Final = Search(state, self.matcher)
        self.rota: Final = state.rota

    def follow_nodes(self) -> None:
        nodes = self.state.nodes
        asynchronous = self.state.settings.asynchronous
        self.rota.arrange(in_hash_order(nodes) if asynchronous else [node for node in nodes if node.up])

    def beat(self) -> None:
        """Give every node its heartbeat, or let the asynchronous scheduler sweep them for that long."""
        state, dead_end = self.state, self.dead_end
        dead_end.counting = False
        if not dead_end.holds():
            dead_end.starving = False
        if not state.settings.asynchronous:
            self._sweep(0, len(self.rota.nodes))
            return
        left = state.settings.sweeps
        while left > 0 and self.rota.nodes:
            changes, dead_end.counting = state.changes, False
            first = self.random.randrange(len(self.rota.nodes))
            self._sweep(first, len(self.rota.nodes))
            self._sweep(0, first + 1)
            left -= 1
            if state.changes == changes and not dead_end.counting:
                break
        self.renew_reservations(left)

    def renew_reservations(self, sweeps: i64) -> None:
        """All that these many sweeps do when they can place nothing."""
        if sweeps > 0 and self._any_reserved():
            for node in self.rota.nodes:
                reservation = node.reservation
                if reservation is not None:
                    self._stays_reserved(reservation, sweeps)

    def _any_reserved(self) -> bool:
        for lane in self.state.root.lanes:  # noqa: SIM110 (a loop compiles to C)
            if lane.reserved[0] > 0:
                return True
        return False

    def _any_pending(self) -> bool:
        for lane in self.state.root.lanes:  # noqa: SIM110
            if lane.pending[0] > 0:
                return True
        return False

    def _sweep(self, turn: i64, end: i64) -> None:
        dead_end, rota = self.dead_end, self.rota
        wanted = self._any_pending()
        if not wanted and not self._any_reserved():
            return
        hopeless_until: i64 = 0  # Up to this turn, a search would fail to no effect on nodes that lack the room.
        while True:
            if turn < hopeless_until:
                turn = rota.next_with(dead_end.room[0], turn, hopeless_until)
            if turn >= hopeless_until:
                turn = rota.next_with(0 if wanted else BOUNDLESS, turn, end)
            if turn >= end:
                return
            if rota.memory[turn] == BOUNDLESS:
                self._retry(turn)
                if not dead_end.holds():
                    hopeless_until = 0
            elif not dead_end.repeats_on(rota.nodes[turn]):
                hopeless_until = 0
                self._fill(rota.nodes[turn])
                wanted = self._any_pending()
                if not wanted and not self._any_reserved():
                    return
            elif dead_end.is_inert():
                hopeless_until = min(end, rota.alike_until[turn])
            turn += 1

    def _fill(self, node: Node) -> None:
        """Assign until the heartbeat's allowance is spent. A commit that fails counts against it too."""
        matcher, settings = self.matcher, self.state.settings
        assigned: i64 = 0
        off_switch: i64 = 0
        failed: i64 = 0
        patience: i64 = 2 * len(self.state.nodes) + 100  # With no limit, Hadoop may retry a failing commit for ever.
        while node.open:
            self.dead_end.open()
            if self.search.run(node, False):
                committed = self._commit(node, RESPECT_PARTITION_EXCLUSIVITY)
            elif node.partition.shared and self.search.run(node, True):
                committed = self._commit(node, IGNORE_PARTITION_EXCLUSIVITY)
            else:
                self.dead_end.close(node)
                return
            proposed = matcher.ask if matcher.traded is None else None
            if not committed and proposed is not None and self.dead_end.close_refused(node, proposed):
                return
            assigned += 1
            failed += int(not committed)
            off_switch += int(matcher.off_switch)
            if not matcher.has_room or off_switch >= settings.most_off_switch:
                return
            if assigned >= settings.most_assignments if settings.most_assignments != -1 else failed > patience:
                return

    def _commit(self, node: Node, mode: i64) -> bool:
        """`tryCommit`."""
        state, ask, traded = self.state, self.matcher.ask, self.matcher.traded
        if ask is None or not accounts.may_commit(state, ask, node, mode, traded is not None):
            return False
        if not self.matcher.has_room:
            accounts.reserve(state, ask, node, mode)
            return True
        accounts.satisfy(state, ask)
        if traded is not None:
            accounts.unreserve(state, traded)
        self.runtime.deliver(accounts.allocate(state, ask, node, mode))
        return True

    def _retry(self, turn: i64) -> None:
        """`allocateFromReservedContainer`: no limit applies, and the heartbeat ends even on success."""
        state, unmet = self.state, self.rota.unmet[turn]
        if unmet is not None and unmet.outstanding > 0 and not state.visit_idle_queues:
            self._renew(unmet, 1)
            return
        reservation = self.rota.nodes[turn].reservation
        assert reservation is not None
        ask = reservation.ask
        if state.visit_idle_queues:
            ceilings.offer_limit(state, ask.app.leaf, state.partitions[0].total)
            self.dead_end.forget()
        if ask.outstanding == 0:
            accounts.unreserve(state, reservation)
        elif not self._stays_reserved(reservation, 1):
            accounts.satisfy(state, ask)
            self.runtime.deliver(accounts.fulfil(state, reservation))

    def _stays_reserved(self, reservation: Container, times: i64) -> bool:
        """Try it these many times. Only a lack of room counts as a renewal."""
        state, ask, node = self.state, reservation.ask, reservation.node
        if ask.local:
            ask.opportunities += times
            self.dead_end.note_opportunity(ask)
            if locality.level_of(state, ask, node, True, True) > locality.OFF_SWITCH:
                return True
        if state.calculator.fits(ask.size, node.free):
            return ask.constraint is not None and not ask.constraint.holds(ask.app, node, state.tags)
        self._renew(ask, times)
        return True

    def _renew(self, ask: Ask, times: i64) -> None:
        ask.renewals += times
        if ask.wants_to_reserve and self.matcher.wants_more(ask):
            ask.wants_to_reserve = False
            self.state.changes += 1
