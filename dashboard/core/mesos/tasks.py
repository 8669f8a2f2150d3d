"""The life of tasks, and what their framework is told of it."""

from functools import partial

from dashboard.core import ledger as endings
from dashboard.core.ledger import OFFER, OPEN
from dashboard.core.mesos import capabilities, records
from dashboard.core.mesos.agenda import ARRIVAL, TASK_END, milliseconds
from dashboard.core.mesos.agents import Agent
from dashboard.core.mesos.demand import Demand
from dashboard.core.mesos.records import Resumption
from dashboard.core.mesos.resources import Resources
from dashboard.core.mesos.schedulers import Ask, Launch, Scheduler
from dashboard.core.reasons import INVALID_TASK, LAUNCH_DROPPED


class Tasks:
    def __init__(self, demand: Demand) -> None:
        self.demand = demand
        self.allocator = demand.allocator
        self.agenda = demand.agenda
        self.ledger = demand.ledger
        self.on: dict[Agent, dict[Launch, None]] = {}

    def launch(self, ask: Ask, agent: Agent, count: int, resources: Resources) -> None:
        row = self.ledger.launches.add(ask.row, agent.index, count)
        launch = Launch(row, ask, agent, count, resources, min(OPEN, self.agenda.now + ask.duration))
        scheduler = ask.scheduler
        if scheduler.first is None:
            scheduler.first = launch
            self.ledger.first_task[scheduler.app] = []
        scheduler.launches[launch] = None
        self.on.setdefault(agent, {})[launch] = None
        self.demand.take(ask, count)
        self._start(launch, ask.row)

    def refuse(self, ask: Ask) -> None:
        self.ledger.updates.add(self.ledger.launches.add(ask.row, -1, ask.left), self.agenda.now, records.TASK_ERROR)
        self.demand.refuse(ask, ask.left, INVALID_TASK)

    def drop(self, ask: Ask, agent: Agent, count: int) -> None:
        """A launch on an offer that is no longer good. Matches `Master::accept`."""
        row = self.ledger.launches.add(ask.row, agent.index, count)
        self.ledger.updates.add(row, self.agenda.now, _as_told(ask.scheduler, records.TASK_DROPPED))
        if not ask.scheduler.framework.relaunch:
            self.demand.refuse(ask, count, LAUNCH_DROPPED)

    def kill(self, scheduler: Scheduler) -> None:
        """As in the command executor, tasks hold their resources through the grace period, reported or not."""
        grace_end = self.agenda.now + milliseconds(scheduler.framework.kill_grace_seconds)
        for launch in scheduler.launches:
            launch.cancel_timer()
            if not launch.cut_off:
                if scheduler.capabilities & capabilities.TASK_KILLING_STATE:
                    self._tell(launch, records.TASK_KILLING)
                end = partial(self._end, launch, endings.KILLED, records.TASK_KILLED)
                launch.timer = self.agenda.at(min(grace_end, launch.end), TASK_END, end)

    def cut_off(self, agent: Agent) -> None:
        """The tasks leave the allocator, though they go on running. Matches `Master::__removeSlave`."""
        for launch in self.on.get(agent, {}):
            self._stop(launch, endings.LOST)
            launch.cut_off = True
            self._tell(launch, records.TASK_UNREACHABLE)
            framework = launch.ask.scheduler.framework
            if launch.state == records.TASK_LOST:
                self._replace(launch)
            elif framework.relaunch and framework.unreachable_seconds is not None:
                patience = self.agenda.now + milliseconds(framework.unreachable_seconds)
                launch.timer = self.agenda.at(patience, ARRIVAL, partial(self._replace, launch))

    def resume(self, agent: Agent) -> None:
        """Tasks survive their agent's return, with or without PARTITION_AWARE. Matches `Master::__reregisterSlave`."""
        for launch in list(self.on.get(agent, {})):
            launch.cancel_timer()
            scheduler = launch.ask.scheduler
            if not scheduler.subscribed or scheduler.killed:
                self._forget(launch)
            elif launch.revoked:
                self._preempt(launch)
            else:
                launch.cut_off = False
                row = self.demand.add_row(launch.ask, launch.count, self.agenda.now)
                self.ledger.resumptions.append(
                    Resumption(self.agenda.now, row, launch.count, launch.replaced, launch.row)
                )
                self._start(launch, row)

    def lose(self, agent: Agent) -> None:
        """Matches `Master::markGone`, which also covers an agent that is already unreachable."""
        for launch in list(self.on.get(agent, {})):
            self._end(launch, endings.LOST, records.TASK_GONE_BY_OPERATOR)
            self._replace(launch)

    def revoke(self, agent: Agent) -> None:
        """The agent kills the tasks that hold revocable resources. Matches `Slave::_qosCorrections`."""
        for launch in list(self.on.get(agent, {})):
            if any(part.kind.revocable for part in launch.resources):
                if launch.cut_off:
                    launch.revoked = True
                else:
                    self._preempt(launch)

    def reconcile(self, launch: Launch) -> None:
        """The master has forgotten its agent. Matches `Master::reconcile`."""
        self._tell(launch, records.TASK_UNKNOWN)
        self._replace(launch)

    def _start(self, launch: Launch, ask_row: int) -> None:
        now = self.agenda.now
        scheduler = launch.ask.scheduler
        self.allocator.occupy(scheduler.seats[launch.ask.role], launch.agent, launch.resources)
        containers = self.ledger.containers
        launch.containers = len(containers.ask)
        for _ in range(launch.count):
            containers.open(ask_row, launch.agent.index, now, OFFER)
        self.demand.changed[scheduler] = None
        if launch.end >= now:  # Or else it ended out of the master's sight.
            self._tell(launch, records.TASK_RUNNING)
        if launch.end != OPEN:
            end = partial(self._end, launch, endings.FINISHED, records.TASK_FINISHED)
            launch.timer = self.agenda.at(max(now, launch.end), TASK_END, end)

    def _stop(self, launch: Launch, ending: int) -> None:
        scheduler = launch.ask.scheduler
        self.demand.changed[scheduler] = None
        launch.cancel_timer()
        if not launch.cut_off:
            self.allocator.vacate(scheduler.seats[launch.ask.role], launch.agent, launch.resources)
            for row in range(launch.containers, launch.containers + launch.count):
                self.ledger.containers.close(row, self.agenda.now, ending)

    def _end(self, launch: Launch, ending: int, state: int) -> None:
        self._stop(launch, ending)
        self._tell(launch, state)
        self._forget(launch)

    def _preempt(self, launch: Launch) -> None:
        self._end(launch, endings.PREEMPTED, records.TASK_GONE)
        self._replace(launch)

    def _forget(self, launch: Launch) -> None:
        del launch.ask.scheduler.launches[launch]
        del self.on[launch.agent][launch]

    def _replace(self, launch: Launch) -> None:
        scheduler = launch.ask.scheduler
        if scheduler.framework.relaunch and scheduler.subscribed and not scheduler.killed and not launch.replaced:
            launch.replaced = True
            self.demand.ask_again(launch.ask, launch.count)

    def _tell(self, launch: Launch, state: int) -> None:
        scheduler = launch.ask.scheduler
        state = _as_told(scheduler, state)
        if scheduler.subscribed and state != launch.state:
            launch.state = state
            self.ledger.updates.add(launch.row, self.agenda.now, state)
            if launch is scheduler.first:
                self.ledger.first_task[scheduler.app].append((self.agenda.now, state))


def _as_told(scheduler: Scheduler, state: int) -> int:
    aware = scheduler.capabilities & capabilities.PARTITION_AWARE
    return state if aware else min(state, records.TASK_LOST)
