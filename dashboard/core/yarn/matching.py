"""Matching one app's requests with one node, as RegularContainerAllocator does."""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.yarn import locality
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import Ask, Container
from dashboard.core.yarn.calculator import Calculator
from dashboard.core.yarn.dead_end import DeadEnd
from dashboard.core.yarn.java import f32
from dashboard.core.yarn.nodes import Node
from dashboard.core.yarn.resources import NOTHING, Resource, add, is_nothing, subtract
from dashboard.core.yarn.state import State

FOUND: Final = 0
NOT_FOUND: Final = 1
BLOCKED: Final = 2  # The request exceeds the queue's headroom, and nothing behind it in the leaf is tried.
_NEXT_REQUEST: Final = 3


@final
class Matcher:
    def __init__(self, state: State, dead_end: DeadEnd) -> None:
        self.state: Final = state
        self.calculator: Final = state.calculator
        self.settings: Final = state.settings
        self.dead_end: Final = dead_end
        # The proposal, after FOUND.
        self.ask: Ask | None = None
        self.has_room = False  # If not, it is a reservation.
        self.traded: Container | None = None  # The reservation given up for it.
        self.off_switch = True

    def match(self, app: App, node: Node, borrowing: bool, headroom: Resource, excess: Resource) -> i64:
        """`excess` is how far the user is over the limit, which a traded reservation must make up."""
        for ask in app.asking:
            result = self._admit(ask, node, borrowing, headroom)
            if result == FOUND:
                result = self._place(ask, node, headroom, excess)
            if result != _NEXT_REQUEST:
                return result
        return NOT_FOUND

    def _admit(self, ask: Ask, node: Node, borrowing: bool, headroom: Resource) -> i64:
        """`preCheckForNodeCandidateSet`."""
        settings = self.settings
        if ask.outstanding == 0:
            return _NEXT_REQUEST
        if borrowing and ask.is_master and not settings.masters_borrow:
            return NOT_FOUND
        if settings.node_checked_first and not self._suits(ask, node, borrowing):
            return _NEXT_REQUEST
        if settings.trade_reservations:
            headroom = add(headroom, ask.app.stake(node.partition.index).reserved)
        elif not self.wants_more(ask):
            self.dead_end.note_starving(ask)
            return _NEXT_REQUEST
        if not self.calculator.fits(ask.size, headroom):
            return BLOCKED
        unlabelled = ask.partition.index == 0 and not ask.nowhere
        if unlabelled and self.state.shared:
            self.dead_end.pass_over(ask, borrowing)
        if borrowing and (not unlabelled or ask.missed < self.state.nodes_up):
            return NOT_FOUND
        return FOUND if settings.node_checked_first or self._suits(ask, node, borrowing) else _NEXT_REQUEST

    def _suits(self, ask: Ask, node: Node, borrowing: bool) -> bool:
        if ask.partition.index != (i64(0) if borrowing else node.partition.index):
            return False
        return ask.constraint is None or self.dead_end.consider(ask, node)

    def _place(self, ask: Ask, node: Node, headroom: Resource, excess: Resource) -> i64:
        """`tryAllocateOnNode` and `doAllocation`."""
        if ask.local and not ask.request.relax_locality and not self.dead_end.consider(ask, node):
            return _NEXT_REQUEST
        possible = self._propose(ask, node, headroom, excess)
        level: i64 = locality.OFF_SWITCH if possible else locality.NOT_YET
        if ask.local:
            if possible or not ask.request.relax_locality:
                self.dead_end.note_particular()
            else:
                self.dead_end.holding_out.append(ask)
            ask.opportunities += 1
            level = locality.level_of(self.state, ask, node, possible, False)
            if level == locality.NOT_HERE:
                ask.opportunities -= 1
                return _NEXT_REQUEST
            self.dead_end.note_opportunity(ask)
            if level == locality.NODE_LOCAL or (level == locality.RACK_LOCAL and self.settings.rack_resets_delay):
                ask.opportunities = 0
        if level == locality.NOT_YET:
            return NOT_FOUND
        if node.partition.index == 0:
            ask.missed = 0
        self.ask = ask
        self.off_switch = level == locality.OFF_SWITCH
        return FOUND

    def _propose(self, ask: Ask, node: Node, headroom: Resource, excess: Resource) -> bool:
        """`assignContainer`: allocate, allocate in exchange for a reservation, or reserve."""
        calculator, size = self.calculator, ask.size
        if not calculator.fits(size, node.total):
            self.dead_end.note_too_large(size)
            return False
        shortfall = NOTHING
        if self.settings.trade_reservations and not (is_nothing(excess) and calculator.fits(size, headroom)):
            shortfall = calculator.larger(self.state.total, subtract(size, headroom), excess)
        must_trade = calculator.any_positive(shortfall)
        self.has_room = calculator.fits(size, node.free)
        self.traded = None
        if self.has_room:
            if must_trade or not self.wants_more(ask):
                if ask.reserved > 0 and calculator.fits(shortfall, size):
                    self.traded = ask.reservations[0]
                return self.traded is not None
            return True
        if not must_trade and self.wants_more(ask):
            return True
        if not must_trade:
            self.dead_end.note_starving(ask)
        self.dead_end.note_no_room(size)
        return False

    def wants_more(self, ask: Ask) -> bool:
        """`shouldAllocOrReserveNewContainer`: the longer reservations go unmet, the more it may make."""
        reserved = ask.reserved
        if ask.outstanding > reserved or reserved == 0:
            return ask.outstanding > 0
        starvation = f32(f32(f32(float(ask.renewals)) / float(reserved)) * ask.impatience)
        return starvation >= float(reserved - ask.outstanding + 1)


def impatience(ask: Ask, calculator: Calculator) -> float:
    """How much each renewal of a reservation counts towards another: the smaller the container, the more."""
    largest = ask.app.leaf.maximum_allocation
    size_factor = min(
        calculator.ratio(ask.size, largest), calculator.ratio(subtract(largest, calculator.minimum), largest)
    )
    return f32(1.0 - size_factor)
