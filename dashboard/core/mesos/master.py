"""The master: frameworks subscribe and leave, and agents come and go."""

from functools import partial

from dashboard.core.ledger import OPEN, AppRow, NodeRow, Outage
from dashboard.core.mesos import operations, roles
from dashboard.core.mesos.agenda import ARRIVAL, milliseconds
from dashboard.core.mesos.agents import Agent, is_refused, profile_of
from dashboard.core.mesos.needs import need_of, smallest_need, task_fault
from dashboard.core.mesos.offers import Offers
from dashboard.core.mesos.pace import Pace
from dashboard.core.mesos.records import OfferLog
from dashboard.core.mesos.resources import NOTHING, Resources, as_amounts
from dashboard.core.mesos.rule_sets import BY_CAPABILITY
from dashboard.core.mesos.rules import visible
from dashboard.core.mesos.schedulers import Ask, Scheduler
from dashboard.core.reasons import NO_REASON
from dashboard.scenario.mesos import Framework, Mesos


class Master:
    def __init__(self, offers: Offers, pace: Pace) -> None:
        self.offers = offers
        self.pace = pace
        self.tasks = offers.tasks
        self.demand = offers.demand
        self.allocator = offers.allocator
        self.agenda = offers.agenda
        self.ledger = offers.ledger
        self.agents: dict[str, Agent] = {}
        self.unreachable: dict[Agent, int] = {}  # Since when.
        self.revoked: dict[Agent, Resources] = {}
        self.joined: dict[Agent, None] = {}  # Each is offered at once, by itself.

    def add_agents(self, mesos: Mesos) -> None:
        kinds = self.allocator.kinds
        for group in mesos.agents:
            profile = profile_of(group, kinds, mesos.region, self.allocator.settings.filter_gpus)
            profile = self.allocator.shared(profile)
            capacity = as_amounts(kinds.sum(profile.total))
            for position in range(group.count):
                agent = Agent(len(self.ledger.nodes), group.node_name(position), profile)
                self.agents[agent.name] = agent
                self.ledger.nodes.append(
                    NodeRow(agent.name, group.name, group.region or mesos.region or "", "", capacity)
                )
                if is_refused(group, mesos.region):
                    self.ledger.outages.append(Outage(0, agent.index, False))
                else:
                    self.allocator.add_agent(agent)

    def add_framework(self, framework: Framework) -> Scheduler:
        role = next((role for role in roles.roles_of(framework) if role in self.ledger.queues), roles.DEFAULT_ROLE)
        self.ledger.queues.setdefault(role, "")
        row = AppRow(framework.name, role, "", milliseconds(framework.submit))
        scheduler = Scheduler(len(self.ledger.apps), framework, row, smallest_need(framework, self.allocator.kinds))
        self.ledger.apps.append(row)
        self.ledger.offers.append(OfferLog())
        self.agenda.at(row.submit, ARRIVAL, partial(self._subscribe, scheduler))
        return scheduler

    def tell_agent(self, kind: str, agent: Agent) -> None:
        if kind == "unreachable" and agent in self.allocator.agents:
            self.tasks.cut_off(agent)
            self._remove(agent)
            self.unreachable[agent] = self.agenda.now
        elif kind == "return" and agent in self.unreachable:
            del self.unreachable[agent]
            self.allocator.add_agent(agent)
            self.ledger.outages.append(Outage(self.agenda.now, agent.index, True))
            self.tasks.resume(agent)
            self.joined[agent] = None
        elif kind == "gone":
            self.unreachable.pop(agent, None)
            self.tasks.lose(agent)
            if agent in self.allocator.agents:
                self._remove(agent)
        elif kind == "revoke" and agent not in self.revoked:
            self.offers.rescind_on(agent, only_revocable=True)
            self.tasks.revoke(agent)
            self.revoked[agent] = [part for part in agent.profile.total if part.kind.revocable]
            self.allocator.convert(agent, self.revoked[agent], NOTHING)
        elif kind == "restore" and agent in self.revoked:
            self.allocator.convert(agent, NOTHING, self.revoked.pop(agent))
            self.joined[agent] = None

    def tell_framework(self, kind: str, scheduler: Scheduler) -> None:
        if kind == "kill" and scheduler.row.state == "PENDING":
            scheduler.killed = True
        if not scheduler.subscribed or scheduler.killed:
            return
        if kind == "kill":
            scheduler.killed = True
            self.demand.withdraw(scheduler)
            self._stop_offers(scheduler)
            self.tasks.kill(scheduler)
            self.demand.changed[scheduler] = None
        elif kind == "reconcile":
            forgotten = self.agenda.now - self.allocator.settings.agent_age
            for launch in scheduler.launches:
                if self.unreachable.get(launch.agent, OPEN) < forgotten:
                    self.tasks.reconcile(launch)
        for seat in scheduler.seats.values():
            if kind == "suppress":
                self.allocator.suppress(seat)
            elif kind == "revive":
                self.demand.revive(seat)

    def settle(self) -> None:
        """Let each framework act on what has changed: use its hoard, suppress offers, or leave."""
        for scheduler in list(self.demand.changed):
            if not scheduler.subscribed:
                continue
            self.offers.use_hoard(scheduler)
            if scheduler.is_done():
                self._unsubscribe(scheduler)
            elif scheduler.framework.suppress:
                for seat in scheduler.seats.values():
                    if not scheduler.has_work(seat):
                        self.allocator.suppress(seat)

    def _remove(self, agent: Agent) -> None:
        self.offers.rescind_on(agent)
        self.allocator.remove_agent(agent)
        self.ledger.outages.append(Outage(self.agenda.now, agent.index, False))

    def _subscribe(self, scheduler: Scheduler) -> None:
        framework = scheduler.framework
        row = scheduler.row
        if scheduler.killed:
            row.state, row.end = "KILLED", row.submit
            return
        asks = [self._ask(scheduler, index) for index, request in enumerate(framework.requests) if request.count]
        if scheduler.refused != NO_REASON:
            row.state, row.end, row.reason = "REJECTED", row.submit, scheduler.refused
            for ask in asks:
                self.ledger.asks[ask.row].due = row.submit
                self.demand.refuse(ask, ask.left, row.reason)
            return
        row.state, row.start = "RUNNING", row.submit
        own = framework.min_allocatable_resources
        minimums = None if own is None else self.allocator.read_minimums(list(own))
        seats = self.allocator.subscribe(scheduler.app, scheduler.roles, scheduler.capabilities, minimums)
        scheduler.seats = dict(zip(scheduler.roles, seats, strict=True))
        scheduler.subscribed = True
        scheduler.operations = operations.valid_operations(framework, self.allocator.kinds)
        self.pace.subscribed[scheduler] = None
        self.demand.changed[scheduler] = None
        self.demand.wants_cycle = True
        for ask in asks:
            request = framework.requests[ask.request]
            if task_fault(request, scheduler.roles):
                self.ledger.asks[ask.row].due = row.submit
                self.tasks.refuse(ask)
            elif request.delay and not request.running:
                due = row.submit + milliseconds(request.delay)
                scheduler.coming[ask] = self.agenda.at(due, ARRIVAL, partial(self.demand.make_due, ask))
            else:
                self.demand.make_due(ask)
                if request.running:
                    self._adopt(ask, request.hosts)

    def _ask(self, scheduler: Scheduler, index: int) -> Ask:
        request = scheduler.framework.requests[index]
        hosts = {self.agents[name]: None for name in request.hosts if name in self.agents} if request.hosts else None
        ask = Ask(len(self.ledger.asks), scheduler, index, need_of(request, self.allocator.kinds), hosts)
        ask.left = request.count
        self.demand.add_row(ask, request.count, OPEN)
        return ask

    def _adopt(self, ask: Ask, hosts: tuple[str, ...]) -> None:
        """Tasks that already run need no offer, so no capability or quota stops them. Any that do not fit wait."""
        owners = ask.scheduler.seats[ask.role].viewer.owners
        for number in range(ask.left if hosts else 0):
            agent = self.agents.get(hosts[number % len(hosts)])
            if agent is not None and agent in self.allocator.agents:
                each = ask.need.pick(visible(agent.free, BY_CAPABILITY, owners))
                if each is not None:
                    self.tasks.launch(ask, agent, 1, each)

    def _stop_offers(self, scheduler: Scheduler) -> None:
        for offer in list(scheduler.offers):
            self.offers.rescind(offer)
        for seat in scheduler.seats.values():
            self.allocator.suppress(seat)

    def _unsubscribe(self, scheduler: Scheduler) -> None:
        self._stop_offers(scheduler)
        for seat in scheduler.seats.values():
            self.allocator.unsubscribe(seat)
        scheduler.subscribed = False
        del self.pace.subscribed[scheduler]
        scheduler.row.state = "KILLED" if scheduler.killed else "FINISHED"
        scheduler.row.end = self.agenda.now
