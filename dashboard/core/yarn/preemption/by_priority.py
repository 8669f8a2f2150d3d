"""Clearing a node for the reservation of a queue with a higher priority: QueuePriorityContainerCandidateSelector."""

from typing import Final, final

from dashboard.core.yarn import accounts
from dashboard.core.yarn.asks import Container
from dashboard.core.yarn.nodes import Node, in_hash_order
from dashboard.core.yarn.preemption.round import Round, RoundFailedError
from dashboard.core.yarn.preemption.timsort import InconsistentOrderError, TimSort
from dashboard.core.yarn.queues import Lane, Queue
from dashboard.core.yarn.resources import NOTHING, Resource, add, subtract


@final
class ByPriority:
    def __init__(self, round_: Round) -> None:
        self.round: Final = round_
        self.state: Final = round_.state
        self.settled: Final[set[Node]] = set()  # Cleared, or given a reservation, in this round.
        self.promised: Final[dict[Lane, Resource]] = {}
        self.too_young = False  # Was a reservation left for a later round?

    def select(self) -> None:
        round_, state = self.round, self.state
        if not any(lane.reserved[0] > 0 for lane in state.root.lanes):
            return
        nodes = in_hash_order(state.nodes)
        reservations = [node.reservation for node in nodes if node.reservation and self._has_prey(node.reservation)]
        self._sort(reservations)
        for reservation in reservations:
            size, lane = reservation.ask.size, round_.claim_of(reservation).lane
            if state.now - reservation.reserved_at < round_.options.reservation_age:
                self.too_young = True
                continue
            held = add(subtract(lane.used, lane.reserved), self.promised.get(lane, NOTHING))
            if state.calculator.compare(state.total, held, round_.claims[lane].guaranteed) >= 0:
                continue
            victims = self._victims(reservation, reservation.node)
            if victims is not None:
                self.settled.add(reservation.node)
                self.promised[lane] = add(self.promised.get(lane, NOTHING), size)
                for victim in victims:
                    round_.choose(victim)
                    round_.allowance = subtract(round_.allowance, victim.ask.size)
            elif round_.options.move_reservations:
                self._move(reservation, nodes)

    def _move(self, reservation: Container, nodes: list[Node]) -> None:
        """`tryToMakeBetterReservationPlacement`, where Hadoop can move a reservation only once."""
        ask = reservation.ask
        if reservation.moved or (ask.local and not ask.request.relax_locality and ask.outstanding > 0):
            return
        for node in nodes:
            suits = node.partition is reservation.node.partition and node.partition is ask.partition
            if suits and node.reservation is None and self._victims(reservation, node) is not None:
                accounts.move(self.state, reservation, node)
                self.settled.add(node)
                return

    def _victims(self, reservation: Container, node: Node) -> list[Container] | None:
        """`canPreemptEnoughResourceForAsked`: None if the node cannot be cleared."""
        if node in self.settled:
            return None
        round_, calculator = self.round, self.state.calculator
        running = round_.containers_on(node)
        self._sort(running)
        lacking, allowance = subtract(reservation.ask.size, node.free), round_.allowance
        for container in running:
            if round_.is_chosen(container):
                lacking = subtract(lacking, container.ask.size)
        victims: list[Container] = []
        for container in running:
            if calculator.fits(lacking, NOTHING):
                break
            size = container.ask.size
            spared = (
                container.ask.is_master or round_.is_chosen(container) or not self._outranks(reservation, container)
            )
            if not spared and calculator.compare(self.state.total, allowance, size) >= 0:
                allowance, lacking = subtract(allowance, size), subtract(lacking, size)
                victims.append(container)
        return victims if calculator.fits(lacking, NOTHING) else None

    def _has_prey(self, reservation: Container) -> bool:
        leaf = self.round.leaf_of(reservation.ask.app)
        return not self.round.is_nameless(reservation) and any(_is_above(leaf, other) for other in self.round.leaves)

    def _outranks(self, a: Container, b: Container) -> bool:
        above, below = self.round.leaf_of(a.ask.app), self.round.leaf_of(b.ask.app)
        return _is_above(above, below) and not (self.round.is_nameless(a) or self.round.is_nameless(b))

    def _precedes(self, a: Container, b: Container) -> bool:
        created = self.round.created
        return self._outranks(a, b) or (not self._outranks(b, a) and created(a) < created(b))

    def _sort(self, containers: list[Container]) -> None:
        try:
            TimSort(self._precedes).sort(containers)
        except InconsistentOrderError as error:
            raise RoundFailedError from error


def _is_above(a: Queue, b: Queue) -> bool:
    """Two leaves rank as their ancestors do, where their paths part."""
    while a.parent is not b.parent:
        if a.parent is None or b.parent is None:
            return False
        if a.config.path.count(".") >= b.config.path.count("."):
            a = a.parent
        else:
            b = b.parent
    ranked = a.parent is not None and a.parent.config.ordering == "priority-utilization"
    return ranked and a.config.priority > b.config.priority
