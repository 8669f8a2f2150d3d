"""Which cycles are worth running, and why each task waits meanwhile.

A real master makes offers every second for ever. Here a periodic cycle runs, in full, only while it could change
something: while some framework could be made an offer that it would use, hoard, or see for the first time.
"""

from typing import Final, final

from dashboard.core import reasons
from dashboard.core.ledger import OPEN
from dashboard.core.mesos import capabilities
from dashboard.core.mesos.agenda import milliseconds
from dashboard.core.mesos.demand import Demand
from dashboard.core.mesos.needs import Need
from dashboard.core.mesos.rules import Seat, refusal_ms
from dashboard.core.mesos.schedulers import Ask, Scheduler
from dashboard.core.mesos.stocks import Stocks
from dashboard.core.mesos.survey import Hosts, Survey
from dashboard.scenario.mesos import Framework

ROUND: Final = 20  # Cycles between checks for starvation, and three more for each that a filter can last.
MOST_WASTED_OFFERS: Final = 1_000_000


@final
class Pace:
    def __init__(self, demand: Demand, stocks: Stocks, frameworks: tuple[Framework, ...]) -> None:
        self.demand = demand
        self.allocator = demand.allocator
        self.stocks = stocks
        self.subscribed: dict[Scheduler, None] = {}
        self.hopeful = False  # Could the next cycle serve anybody?
        self.wake = OPEN  # When a filter expires that keeps a framework from what it needs.
        self.starved = False
        self._anything = Need(self.allocator.kinds.zero())
        longest = max([0] + [refusal_ms(one.refuse_seconds) + milliseconds(one.answer_seconds) for one in frameworks])
        self._filter_cycles = longest // self.allocator.settings.interval + 1
        self._last_wake = 0
        self._fruitless = 0  # Cycles since anything happened.
        self._hoped: dict[Seat, None] = {}  # Those that any of them could have served.
        self._handicap = OPEN
        self._offers = 0

    def is_cycle_worthwhile(self) -> bool:
        if self.starved:
            return False
        survey = Survey(self.stocks, self.demand.agenda.now)
        self.hopeful = False
        self._hope_for_the_rest(survey)
        for scheduler in self.subscribed:
            for ask in scheduler.asks:
                if self.hopeful:
                    return True
                self._hope(survey, scheduler.seats[ask.role], ask.need, ask.hosts)
        return self.hopeful

    def review(self) -> None:
        """Give each waiting task its reason, and find who could be served next."""
        survey = Survey(self.stocks, self.demand.agenda.now)
        self.hopeful = False
        self.wake = OPEN
        for scheduler in self.subscribed:
            for ask in scheduler.asks:
                self.demand.wait(ask, self._reason(survey, ask))
        self._hope_for_the_rest(survey)

    def note_news(self) -> None:
        """Only a filter that is already set can be in the way now: nobody declines what it could use."""
        self._last_wake = self.demand.agenda.now + (self._filter_cycles + 1) * self.allocator.settings.interval
        self.start_afresh()

    def start_afresh(self) -> None:
        self.starved = False
        self._fruitless = 0
        self._hoped.clear()
        self._handicap = OPEN

    def note_fruitless_cycle(self) -> None:
        """Frameworks with lower shares can take and decline every offer for ever. Stop once that is the pattern."""
        self._fruitless += 1
        seats = len(self.allocator.seats)
        cycles = self._round()
        if self._fruitless % cycles:
            return
        hopeful = [seat for seat in self._hoped if seat.node in self.allocator.seats]
        handicap = sum([self.allocator.sorter.handicap(seat.node) for seat in hopeful])
        offers = sum([seat.node.count for seat in hopeful])
        catching_up = handicap < self._handicap
        # One that gets other agents' offers may only have been unlucky in the shuffle.
        unlucky = (
            offers != self._offers
            and self._fruitless < cycles * (4 + seats)
            and self._fruitless * len(self.allocator.agents) < MOST_WASTED_OFFERS
        )
        self._handicap = min(handicap, self._handicap)
        self._offers = offers
        if not catching_up and not unlucky:
            self.starved = True
            self.review()

    def _round(self) -> int:
        return ROUND + 3 * min(self._filter_cycles, len(self.allocator.seats))

    def _hope(self, survey: Survey, seat: Seat, need: Need, hosts: Hosts) -> int:
        ready = survey.ready_at(seat, need, hosts)
        if not seat.suppressed:
            if not ready:
                self.hopeful = True
                self._hoped[seat] = None
            elif ready <= self._last_wake:
                self.wake = min(self.wake, ready)
        return ready

    def _hope_for_the_rest(self, survey: Survey) -> None:
        for scheduler in self.subscribed:
            for operation in scheduler.operations:
                self._hope(survey, scheduler.seats[operation.role], operation.need, None)
            if self.hopeful:
                continue
            for seat in scheduler.seats.values():
                if not seat.suppressed and (scheduler.hoards or not seat.node.count):
                    self._hope(survey, seat, self._anything, None)

    def _reason(self, survey: Survey, ask: Ask) -> int:
        scheduler = ask.scheduler
        seat = scheduler.seats[ask.role]
        ready = self._hope(survey, seat, ask.need, ask.hosts)
        since, ask.eligible_since = min(ask.eligible_since, survey.now), OPEN
        if scheduler.answer and _is_weighing(ask, seat):
            return reasons.OFFER_UNANSWERED
        if ready == OPEN:
            obstacle = survey.obstacle(seat, ask.need, ask.hosts)
            if obstacle == reasons.NO_AGENTS and _cannot_make_volume(ask):
                return reasons.NEEDS_SHARED_RESOURCES
            return obstacle
        if seat.suppressed:
            return reasons.SUPPRESSED
        if ready:
            return reasons.OFFER_FILTERED
        ask.eligible_since = since
        passed_over = survey.now - since >= self._round() * self.allocator.settings.interval
        return reasons.OFFER_STARVED if self.starved or passed_over else reasons.NEXT_CYCLE


def _is_weighing(ask: Ask, seat: Seat) -> bool:
    return any(
        offer.seat is seat
        and (ask.hosts is None or offer.agent in ask.hosts)
        and ask.need.pick(offer.resources) is not None
        for offer in ask.scheduler.offers
    )


def _cannot_make_volume(ask: Ask) -> bool:
    scheduler = ask.scheduler
    return not scheduler.capabilities & capabilities.SHARED_RESOURCES and any(
        volume.shared and volume.name == ask.need.volume for volume in scheduler.framework.volumes
    )
