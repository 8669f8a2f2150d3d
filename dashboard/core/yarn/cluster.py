"""A YARN cluster in time. Each heartbeat takes the same steps, and those that can change nothing are skipped."""

from random import Random
from typing import Final, final

from dashboard.core.ledger import OPEN
from dashboard.core.problems import ERROR, RefusedError
from dashboard.core.yarn.activation import Activation
from dashboard.core.yarn.config.check import check_without_advice
from dashboard.core.yarn.events import Events
from dashboard.core.yarn.heartbeats import Heartbeats
from dashboard.core.yarn.masters import Masters
from dashboard.core.yarn.monitors import upkeep_monitors
from dashboard.core.yarn.preemption.policy import preemption_monitors
from dashboard.core.yarn.resizing import Resizer
from dashboard.core.yarn.runtime import Runtime
from dashboard.core.yarn.state import State
from dashboard.core.yarn.submission import Submissions
from dashboard.core.yarn.waits import WaitRecorder
from dashboard.scenario.model import Event
from dashboard.scenario.workload import all_apps
from dashboard.scenario.yarn import Yarn

_LONGEST_CIRCLING: Final = 3600  # Heartbeats. Without a bound, a far-off event would take for ever to reach.


@final
class YarnCluster:
    def __init__(self, yarn: Yarn, events: tuple[Event, ...], seed: int) -> None:
        configuration = check_without_advice(yarn)
        if not configuration.accepted:
            raise RefusedError([problem for problem in configuration.problems if problem.severity == ERROR])
        random = Random(f"{seed}/yarn")
        apps = all_apps(yarn, seed)
        containers = len(apps) + sum(request.count for app in apps for request in app.requests)
        state = State(yarn, configuration, containers)
        runtime, activation = Runtime(state), Activation(state)
        resizer, masters = Resizer(state, activation), Masters(state, runtime, activation, random)
        heartbeats = Heartbeats(state, runtime, random)
        self.state: Final = state
        self.ledger: Final = state.ledger
        self.runtime: Final = runtime
        self.activation: Final = activation
        self.masters: Final = masters
        self.heartbeats: Final = heartbeats
        self.submissions: Final = Submissions(apps, yarn.groups, state, masters, resizer)
        self.events: Final = Events(events, state, masters, resizer, heartbeats)
        self.monitors: Final = preemption_monitors(masters) + upkeep_monitors(resizer, self.submissions.last_submitted)
        self.waits: Final = WaitRecorder(state)
        self.next_heartbeat = 0
        self.last_change = 0
        self.fruitless = 0  # Heartbeats in a row in which only delays counted.
        state.measure()
        resizer.take_up_shares(state.root)
        heartbeats.follow_nodes()

    def advance(self, limit: int) -> bool:
        """Run through this millisecond. Returns whether nothing more can happen."""
        while self.next_heartbeat <= limit and self.next_heartbeat != OPEN:
            self._beat(self.next_heartbeat)
        self.state.wake_all()  # So that a paused run can be read.
        done = self.next_heartbeat == OPEN
        self.ledger.time = self.last_change if done else limit
        return done

    def _beat(self, now: int) -> None:
        state, masters, heartbeats = self.state, self.masters, self.heartbeats
        interval = int(state.settings.heartbeat)
        heartbeats.renew_reservations(((now - state.now) // interval - 1) * state.settings.sweeps)
        state.now = now
        changes = state.changes

        if self._next_given() <= now:
            self.runtime.last_progress = now
        self.events.happen()
        self.runtime.finish_due()
        masters.finish_apps()
        masters.expire_apps()
        self.submissions.submit_due()
        masters.beat()
        heartbeats.beat()
        masters.opportunistic.hear_from_nodes()
        for monitor in self.monitors:
            monitor.run_if_due()

        changed = state.changes != changes or bool(self.runtime.agenda or self.runtime.finishing)
        self.fruitless = 0 if changed else self.fruitless + 1
        counting = heartbeats.dead_end.counting and self._delays_matter(interval)
        moving = changed or counting or heartbeats.dead_end.starving
        if self.waits.record(moving, now if moving else self.runtime.next_ending()) or changed:
            self.last_change = now
        self.next_heartbeat = now + interval if moving else self._next_due(interval)
        if now > self.runtime.hopeless_after() and self._next_given() == OPEN:
            self.next_heartbeat = OPEN

    def _delays_matter(self, interval: int) -> bool:
        """A delay is over within one count for each node. Past that, commits that fail keep resetting it.

        Then only where it stands at the next change matters.
        """
        if self.fruitless <= 2 * len(self.state.nodes) + 4:
            return True
        return self.fruitless <= _LONGEST_CIRCLING and self._next_due(interval) != OPEN

    def _next_given(self) -> int:
        """The time of the next thing that the scenario itself brings."""
        return min(min(self.events.timetable.next_time(), self.submissions.next_time()), self.masters.next_time())

    def _next_due(self, interval: int) -> int:
        due = min(self._next_given(), self.runtime.next_ending())
        for monitor in self.monitors:
            due = min(due, monitor.next_time())
        return OPEN if due == OPEN else max(self.state.now + interval, -(-due // interval) * interval)
