"""A Mesos cluster on the simulation's clock."""

from functools import partial
from typing import Final

from dashboard.core.ledger import OPEN, Allowance
from dashboard.core.mesos.agenda import EVENT, Agenda, milliseconds
from dashboard.core.mesos.agents import resource_names
from dashboard.core.mesos.allocator import Allocator
from dashboard.core.mesos.check import check
from dashboard.core.mesos.cycle import run_cycle
from dashboard.core.mesos.demand import Demand
from dashboard.core.mesos.flags import Settings
from dashboard.core.mesos.master import Master
from dashboard.core.mesos.offers import Offers
from dashboard.core.mesos.pace import Pace
from dashboard.core.mesos.records import Layout, MesosLedger
from dashboard.core.mesos.resources import Kinds, as_amounts
from dashboard.core.mesos.roles import role_tree
from dashboard.core.mesos.schedulers import Scheduler
from dashboard.core.mesos.stocks import Stocks
from dashboard.core.mesos.tasks import Tasks
from dashboard.core.problems import ERROR, RefusedError
from dashboard.scenario.mesos import Mesos
from dashboard.scenario.model import Event

AGENT_EVENTS: Final = ("unreachable", "return", "gone", "revoke", "restore")


class MesosCluster:
    """Raises `RefusedError` if the master or an agent would not start. Events for other targets are ignored."""

    def __init__(self, mesos: Mesos, events: tuple[Event, ...], seed: int) -> None:
        errors = [problem for problem in check(mesos) if problem.severity == ERROR]
        if errors:
            raise RefusedError(errors)
        self.mesos = mesos
        self.kinds = Kinds(resource_names(mesos))
        self.ledger = MesosLedger(self.kinds.names)
        self.ledger.queues = role_tree(mesos)
        self.agenda = Agenda()
        self.allocator = Allocator(self.kinds, Settings(mesos.flags), seed)
        self.stocks = Stocks(self.allocator)
        self.schedulers: list[Scheduler] = []
        self.demand = Demand(self.allocator, self.agenda, self.ledger)
        self.offers = Offers(Tasks(self.demand), self.schedulers)
        self.pace = Pace(self.demand, self.stocks, mesos.frameworks)
        self.master = Master(self.offers, self.pace)
        self.cycles = 0  # Those that were run.
        self._layout = -1
        self._total: list[int] = []
        self._started = False

        for role in mesos.roles:
            self.allocator.sorter.role(role.name).weight = role.weight
            if any(role.guarantee.values()) or role.limit:
                self.allocator.set_quota(role.name, role.guarantee, role.limit)
        self.master.add_agents(mesos)
        self.schedulers.extend([self.master.add_framework(framework) for framework in mesos.frameworks])
        self._schedule(events)

    def advance(self, limit: int) -> bool:
        """Run through the millisecond `limit`. True once nothing more can happen."""
        while (time := self._next_instant()) <= limit and time != OPEN:
            self._run_instant(time)
        self.ledger.time = self.agenda.now if limit == OPEN else max(limit, self.agenda.now)
        return time == OPEN

    def _schedule(self, events: tuple[Event, ...]) -> None:
        frameworks = {scheduler.framework.name: scheduler for scheduler in self.schedulers}
        for event in events:
            time = milliseconds(event.at)
            if event.kind in AGENT_EVENTS:
                if event.target in self.master.agents:
                    agent = self.master.agents[event.target]
                    self.agenda.at(time, EVENT, partial(self.master.tell_agent, event.kind, agent))
            elif event.target in frameworks:
                self.agenda.at(time, EVENT, partial(self.master.tell_framework, event.kind, frameworks[event.target]))

    def _next_instant(self) -> int:
        if not self._started:
            return 0
        time = min(self.agenda.next_time(), self.pace.wake)
        if self.pace.starved:  # Offers that only go round and round stay where they are.
            return time
        interval = self.allocator.settings.interval
        tick = (self.agenda.now // interval + 1) * interval if self.pace.hopeful else OPEN
        return min(time, tick, self.offers.next_expiry())

    def _run_instant(self, now: int) -> None:
        self._started = True
        self.agenda.now = now
        accepted = self.offers.accepted
        news = self.agenda.run_due()
        if news or self.pace.wake <= now:
            self.pace.start_afresh()
        if not self.pace.starved:
            self.offers.expire()
        self.master.settle()
        ran = self._allocate(now)
        self.agenda.run_due()  # Tasks that take no time.
        self.master.settle()
        news = news or self.offers.accepted != accepted
        if news:
            self.pace.note_news()
        self.pace.review()
        if ran and not news:
            self.pace.note_fruitless_cycle()
        self._record(now)

    def _allocate(self, now: int) -> bool:
        """As upstream, a subscription or a revive starts a cycle, and an agent that joins starts one for itself."""
        everywhere = self.demand.wants_cycle or (
            now % self.allocator.settings.interval == 0 and self.pace.is_cycle_worthwhile()
        )
        joined = [agent for agent in self.master.joined if agent in self.allocator.agents]
        self.demand.wants_cycle = False
        self.master.joined.clear()
        if not everywhere and not joined:
            return False
        self.cycles += 1
        for offer in run_cycle(self.allocator, now, None if everywhere else joined):
            self.offers.deliver(offer)
        return True

    def _record(self, now: int) -> None:
        changed = self.demand.changed
        if self._layout != self.allocator.layout:
            self._layout = self.allocator.layout
            self.ledger.layouts.append(Layout(now, self.stocks.profiles.copy()))
            if self._total != list(self.allocator.total):
                self._total = list(self.allocator.total)
                self._record_allowances(now)
                changed.update(self.pace.subscribed)
        for scheduler in changed:
            self._record_share(scheduler, now)
        changed.clear()

    def _record_allowances(self, now: int) -> None:
        nothing = as_amounts(self.kinds.zero())
        everything = as_amounts(self.allocator.total)
        for role in self.ledger.queues:
            quota = self.allocator.accounts.get(role)
            guaranteed = nothing if quota is None else as_amounts(quota.guarantee)
            limit = everything if quota is None else as_amounts(quota.limit)
            maximum = tuple([min(pair) for pair in zip(limit, everything, strict=True)])
            self.ledger.allowances.append(Allowance(now, role, "", guaranteed, maximum))

    def _record_share(self, scheduler: Scheduler, now: int) -> None:
        held = self.kinds.zero()
        for seat in scheduler.seats.values():
            for resource in range(len(held)):
                held[resource] += seat.node.held[resource]
        share, dominant = self.allocator.sorter.dominant(held)
        if share != scheduler.share or dominant != scheduler.dominant:
            scheduler.share = share
            scheduler.dominant = dominant
            self.ledger.shares.add(scheduler.app, now, share, dominant)
