"""Taking or refusing a new app: RMAppManager, then `CapacityScheduler.addApplication`."""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.ledger import OPEN, AppRow, AskRow, Refusal
from dashboard.core.reasons import MAX_APPLICATIONS, NO_REASON, QUEUE_STOPPED, UNKNOWN_QUEUE
from dashboard.core.yarn import requests, users
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.config.model import QueueConfig
from dashboard.core.yarn.config.placement import place
from dashboard.core.yarn.masters import Masters
from dashboard.core.yarn.queues import Queue
from dashboard.core.yarn.resizing import Resizer
from dashboard.core.yarn.resources import NOTHING, from_names
from dashboard.core.yarn.state import State
from dashboard.scenario import yarn as given


@final
class Submissions:
    def __init__(
        self,
        specs: list[given.App],
        groups: dict[str, tuple[str, ...]],
        state: State,
        masters: Masters,
        resizer: Resizer,
    ) -> None:
        self.specs: Final = specs
        self.groups: Final = groups
        self.state: Final = state
        self.masters: Final = masters
        self.resizer: Final = resizer
        self.submitted = 0
        self.last_submitted: Final[dict[str, int]] = {}  # By queue.
        self._named: QueueConfig | None = None  # The queue of the app in hand, if it was there already.
        state.configuration.note_names(0)
        for spec in specs:
            state.ledger.apps.append(AppRow(spec.name, spec.queue, spec.user, round(spec.submit * 1000)))

    def next_time(self) -> int:
        return self.state.ledger.apps[self.submitted].submit if self.submitted < len(self.specs) else OPEN

    def submit_due(self) -> None:
        while self.next_time() <= self.state.now:
            self._submit(self.submitted)
            self.submitted += 1
            self._named = None
            self.state.changes += 1

    def _submit(self, index: int) -> None:
        state, spec, row = self.state, self.specs[index], self.state.ledger.apps[index]
        crowded = len(state.apps) >= state.settings.most_apps
        groups = self.groups.get(spec.user, ())
        placement = place(
            state.configuration, spec.queue, spec.user, groups, spec.name, self._vet_master, crowded, spec.priority
        )
        if placement.created:
            self._follow_created()
        config = placement.queue or self._named
        if config is not None:
            row.queue = config.path
        if placement.queue is None:
            self._reject(index, placement.reason)
            return
        leaf = state.queues[placement.queue.path]
        objection = _objection(leaf, spec.user)
        if objection != NO_REASON:
            self._reject(index, objection)
            return
        self.last_submitted[row.queue] = state.now
        app = App(index, spec, row, leaf, users.user_of(leaf, spec.user))
        app.priority = placement.priority
        if (
            placement.astray
            and spec.master is not None
            and not state.settings.master_partition
            and spec.partition is None
        ):
            self._fail_attempts(app)
            return
        if placement.astray:
            self.masters.astray.add(index)
        self._accept(app, placement.created)

    def _fail_attempts(self, app: App) -> None:
        """`ScheduleTransition` looks for the queue's default partition, and finds no queue."""
        for _ in range(2 if app.spec.relaunch else 1):
            self.masters.activation.enter(app)
            self.masters.activation.leave(app)
        app.row.queue = app.spec.queue
        self._reject(app.index, UNKNOWN_QUEUE)

    def _vet_master(self, queue: QueueConfig | None) -> int:
        self._named = queue
        spec = self.specs[self.submitted]
        if spec.master is None:
            return NO_REASON
        return requests.fault_of(self.state, spec.master, requests.master_label(self.state, spec, queue), queue)

    def _follow_created(self) -> None:
        state = self.state
        created = [config for path, config in state.configuration.queues.items() if path not in state.queues]
        state.configuration.note_names(state.now)
        for config in created:
            if config.parent is not None:
                self.last_submitted[config.parent.path] = state.now
                self.resizer.follow_children(state.queues[config.parent.path])

    def _accept(self, app: App, is_new: bool) -> None:
        state, spec, config, runtime = self.state, app.spec, app.leaf.config, self.masters.runtime
        state.apps[app.index] = app
        app.row.state = "ACCEPTED"
        app.master_size = state.calculator.minimum
        if spec.master is not None:
            app.master_size = requests.master_size(state, spec.master, self._named)
            app.master = requests.master_ask(state, app, spec.master)
            app.master_size = NOTHING if app.master.nowhere else app.master_size
            label = requests.master_label(state, spec, self._named)
            app.master_partition = state.partition_named.get(label, state.partitions[0]).index
            runtime.want(app.master, 1, app.row.submit)
        first_stage = _first_stage(spec)
        for position, request in enumerate(spec.requests):
            if request.count > 0:
                ask = requests.task_ask(state, app, position, self.masters.queue_of(app))
                runtime.want(ask, request.count, _due(app.row, request, first_stage))
                app.asks.append(ask)
                ask.expect(request.count)
        app.unsent = list(app.asks)
        lifetime = _lifetime(None if is_new and state.configuration.hadoop == "3.4.3" else config, spec.lifetime)
        if lifetime > 0:
            self.masters.deadlines.add(state.now + lifetime * 1000, app)
        self.masters.begin_attempt(app)

    def _reject(self, index: int, reason: i64) -> None:
        state, spec, row = self.state, self.specs[index], self.state.ledger.apps[index]
        row.state, row.reason, row.end = "REJECTED", reason, state.now
        ledger = state.ledger
        for position, request in enumerate(spec.requests):
            if request.count > 0:
                size = state.amounts(from_names(request.resources, ledger.resources))
                ledger.refusals.append(Refusal(state.now, len(ledger.asks), request.count, reason))
                ledger.asks.append(AskRow(index, position, row.queue, "", request.count, size, row.submit))


def _first_stage(spec: given.App) -> int:
    stages = [request.stage for request in spec.requests if request.count > 0]
    return min(stages) if stages else 0


def _due(row: AppRow, request: given.Request, first_stage: int) -> int:
    return row.submit + round(request.delay * 1000) if request.stage == first_stage else OPEN


def _objection(leaf: Queue, user: str) -> i64:
    """`validateSubmitApplication`. A leaf made by legacy auto-creation takes any number of apps."""
    config = leaf.config
    if config.stopped:
        return QUEUE_STOPPED
    if not (config.is_dynamic and config.parent is not None and config.parent.template is not None):
        if len(leaf.active) + len(leaf.inactive) + len(leaf.parked) >= config.max_applications:
            return MAX_APPLICATIONS
        known = users.user_of(leaf, user)
        if known.active_apps + known.inactive_apps >= config.max_applications_per_user:
            return MAX_APPLICATIONS
    above = config.parent
    while above is not None:
        if above.stopped:
            return QUEUE_STOPPED
        above = above.parent
    return NO_REASON


def _lifetime(config: QueueConfig | None, asked: int | None) -> int:
    """`checkAndGetApplicationLifetime`, in seconds. Before 3.5, the app that creates its queue escapes its limits."""
    if config is None:
        return asked or 0
    if asked is None:
        return config.default_lifetime
    return min(asked, config.maximum_lifetime) if config.maximum_lifetime > 0 else asked
