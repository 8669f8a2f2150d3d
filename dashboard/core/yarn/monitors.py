"""Policies that look at the scheduler at intervals, after the nodes' heartbeats: SchedulingMonitor."""

import math
from typing import Final, final

from dashboard.core.ledger import OPEN
from dashboard.core.yarn.config.upkeep import Upkeep
from dashboard.core.yarn.resizing import Resizer
from dashboard.core.yarn.state import State


class Monitor:
    def __init__(self, state: State, interval: int) -> None:
        self.state: Final = state
        self.period: Final = math.lcm(interval, int(state.settings.heartbeat))
        self.seen = -1  # The state's count of changes after a round that left nothing to do.

    def act(self) -> bool:
        """One round. Returns whether another could do something even if nothing else changes meanwhile."""
        raise NotImplementedError

    def run_if_due(self) -> None:
        state = self.state
        if self.seen != state.changes and state.now > 0 and state.now % self.period == 0:
            changes = state.changes
            self.seen = -1 if self.act() else changes

    def next_time(self) -> int:
        return OPEN if self.seen == self.state.changes else (self.state.now // self.period + 1) * self.period


@final
class QueueRemoval(Monitor):
    """AutoCreatedQueueDeletionPolicy."""

    def __init__(self, resizer: Resizer, upkeep: Upkeep, last_submitted: dict[str, int]) -> None:
        super().__init__(resizer.state, upkeep.removal_interval)
        self.resizer: Final = resizer
        self.upkeep: Final = upkeep
        self.last_submitted: Final = last_submitted

    def act(self) -> bool:
        state, marked = self.state, bool(self.upkeep.marked)
        busy = {app.row.queue for app in state.apps.values()}
        for removed in self.upkeep.remove_idle(state.now, busy, self.last_submitted):
            if removed.parent is not None:
                self.resizer.follow_children(state.queues[removed.parent.path])
        state.configuration.note_names(state.now + 1)  # This tick's containers came before.
        return marked or bool(self.upkeep.marked)


@final
class QueueManagement(Monitor):
    """QueueManagementDynamicEditPolicy."""

    def __init__(self, resizer: Resizer, upkeep: Upkeep) -> None:
        super().__init__(resizer.state, upkeep.entitlement_interval)
        self.resizer: Final = resizer
        self.upkeep: Final = upkeep

    def act(self) -> bool:
        state = self.state
        busy = {app.row.queue for app in state.apps.values()}
        first_submitted = {app.row.queue: app.row.submit for app in reversed(state.apps.values()) if app.runnable}
        if self.upkeep.move_entitlements(busy, first_submitted):
            for queue in list(state.queues.values()):
                if queue.config.template is not None:
                    self.resizer.take_up_entitlements(queue)
        return False


def upkeep_monitors(resizer: Resizer, last_submitted: dict[str, int]) -> list[Monitor]:
    upkeep = Upkeep(resizer.state.configuration)
    monitors: list[Monitor] = []
    if upkeep.removal_interval > 0:
        monitors.append(QueueRemoval(resizer, upkeep, last_submitted))
    if upkeep.entitlement_interval > 0:
        monitors.append(QueueManagement(resizer, upkeep))
    return monitors
