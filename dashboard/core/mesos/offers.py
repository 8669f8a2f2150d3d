"""How frameworks answer offers: they take what they can use, and decline or hoard the rest."""

from collections import deque
from functools import partial
from typing import Final, NamedTuple, final

from dashboard.core.ledger import OPEN
from dashboard.core.mesos.agenda import ANSWER
from dashboard.core.mesos.agents import Agent
from dashboard.core.mesos.cycle import Offer
from dashboard.core.mesos.needs import copies
from dashboard.core.mesos.records import Applied
from dashboard.core.mesos.resources import Resources, amount_of, holds, minus, plus, times, unshared
from dashboard.core.mesos.schedulers import Ask, Scheduler
from dashboard.core.mesos.tasks import Tasks

ACCEPTED: Final = "accepted"
DECLINED: Final = "declined"
RESCINDED: Final = "rescinded"
MERGED: Final = "merged"  # Hoarded, and then put together with a later offer of the same agent.


class Choice(NamedTuple):
    ask: Ask
    tasks: int
    resources: Resources  # Of them all.


@final
class Offers:
    def __init__(self, tasks: Tasks, schedulers: list[Scheduler]) -> None:
        self.tasks = tasks
        self.demand = tasks.demand
        self.allocator = tasks.allocator
        self.agenda = tasks.agenda
        self.ledger = tasks.ledger
        self.schedulers = schedulers
        self.accepted = 0
        self.open_on: dict[Agent, dict[Offer, None]] = {}  # Those that outlast their cycle.
        self._expiring: deque[Offer] = deque()

    def deliver(self, offer: Offer) -> None:
        scheduler = self.schedulers[offer.seat.app]
        self.ledger.offers[scheduler.app].add(offer)
        if scheduler.answer:
            self._keep(scheduler, offer)
            self.agenda.at(self.agenda.now + scheduler.answer, ANSWER, partial(self._answer_late, scheduler, offer))
        else:
            self._answer(scheduler, offer)

    def use_hoard(self, scheduler: Scheduler) -> None:
        for offer in list(scheduler.hoarded.values()):
            if scheduler.asks:
                self._answer(scheduler, offer)

    def rescind(self, offer: Offer) -> None:
        self._close(self.schedulers[offer.seat.app], offer, RESCINDED)
        self.allocator.recover(offer.seat, offer.agent, offer.resources)

    def rescind_on(self, agent: Agent, only_revocable: bool = False) -> None:
        for offer in list(self.open_on.get(agent, {})):
            if not only_revocable or any(part.kind.revocable for part in offer.resources):
                self.rescind(offer)

    def next_expiry(self) -> int:
        while self._expiring and self._expiring[0].outcome:
            self._expiring.popleft()
        return self._expiring[0].time + self.allocator.settings.offer_timeout if self._expiring else OPEN

    def expire(self) -> None:
        """Matches `Master::offerTimeout`, which sets no filter."""
        while self.next_expiry() <= self.agenda.now:
            self.rescind(self._expiring.popleft())

    def _answer_late(self, scheduler: Scheduler, offer: Offer) -> None:
        if not offer.outcome and 0 < self.allocator.settings.offer_timeout < scheduler.answer:
            self.rescind(offer)
        if offer.outcome:
            for choice in _choose(scheduler, offer, offer.resources):
                self.tasks.drop(choice.ask, offer.agent, choice.tasks)
        else:
            self._answer(scheduler, offer)

    def _answer(self, scheduler: Scheduler, offer: Offer) -> None:
        seat = offer.seat
        agent = offer.agent
        earlier = scheduler.hoarded.get((seat, agent), offer) if scheduler.hoarded else offer
        held = offer.resources if earlier is offer else self._merge(scheduler, earlier, offer)
        left = self._operate(scheduler, offer, held) if scheduler.operations else held
        choices = _choose(scheduler, offer, left)
        used = bool(choices) or left is not held
        if not used and scheduler.hoards:
            self._keep(scheduler, offer)
            scheduler.hoarded[seat, agent] = offer
            return
        self._close(scheduler, offer, ACCEPTED if used else DECLINED)
        self.allocator.recover(seat, agent, left)
        for choice in choices:
            self.tasks.launch(choice.ask, agent, choice.tasks, choice.resources)
            offer.launched += choice.tasks
            left = minus(left, choice.resources)
        self.accepted += int(used)
        # What an accepted offer leaves over is filtered too. Matches `Master::_accept`.
        self.allocator.refuse(seat, agent, left, self.agenda.now, scheduler.refusal)

    def _merge(self, scheduler: Scheduler, earlier: Offer, offer: Offer) -> Resources:
        """One ACCEPT may name several offers of an agent, so a hoarder's count as one."""
        self._close(scheduler, earlier, MERGED)
        twice = [part for part in earlier.resources if part.kind.shared and amount_of(offer.resources, part.kind)]
        self.allocator.recover(earlier.seat, earlier.agent, twice)
        offer.resources = plus(minus(earlier.resources, twice), offer.resources)
        return offer.resources

    def _operate(self, scheduler: Scheduler, offer: Offer, held: Resources) -> Resources:
        """Make the reservations and volumes that the offer allows, and return what it holds then."""
        seat = offer.seat
        agent = offer.agent
        for operation in list(scheduler.operations):
            allowed = operation.role == seat.viewer.role and operation.need.allows(agent.profile)
            picked = operation.need.pick(held) if allowed else None
            if picked is not None:
                made = operation.result(picked, self.allocator.kinds)
                self.allocator.recover(seat, agent, picked)
                self.allocator.convert(agent, picked, made)
                self.allocator.offer(seat, agent, made, 0)
                held = plus(minus(held, picked), made)
                scheduler.operations.remove(operation)
                self.demand.changed[scheduler] = None
                self.ledger.operations.append(Applied(self.agenda.now, seat.app, agent.index, operation.name, made))
        return held

    def _keep(self, scheduler: Scheduler, offer: Offer) -> None:
        if offer not in scheduler.offers:
            scheduler.offers[offer] = None
            self.open_on.setdefault(offer.agent, {})[offer] = None
            self.demand.changed[scheduler] = None
            if self.allocator.settings.offer_timeout:
                self._expiring.append(offer)

    def _close(self, scheduler: Scheduler, offer: Offer, outcome: str) -> None:
        offer.outcome = outcome
        offer.closed = self.agenda.now
        if scheduler.offers and offer in scheduler.offers:
            del scheduler.offers[offer]
            del self.open_on[offer.agent][offer]
            if scheduler.hoarded.get((offer.seat, offer.agent)) is offer:
                del scheduler.hoarded[offer.seat, offer.agent]
            self.demand.changed[scheduler] = None


def _choose(scheduler: Scheduler, offer: Offer, left: Resources) -> list[Choice]:
    """The tasks to launch on an offer: the oldest that fit."""
    choices: list[Choice] = []
    allowed = scheduler.tasks_per_offer
    for ask in scheduler.asks:
        if not allowed or not holds(left, scheduler.smallest):
            break
        if ask.role != offer.seat.viewer.role or (ask.hosts is not None and offer.agent not in ask.hosts):
            continue
        wanted = ask.left
        while wanted and allowed and (each := ask.need.pick(left)) is not None:
            tasks = min(wanted, allowed, copies(each, left))
            taken = times(each, tasks)
            choices.append(Choice(ask, tasks, taken))
            left = minus(left, unshared(taken))
            wanted -= tasks
            allowed -= tasks
    return choices
