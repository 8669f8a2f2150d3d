"""Handing opportunistic containers to nodes: CentralizedOpportunisticContainerAllocator and NodeQueueLoadMonitor.

They take nothing from their queue and pass none of its limits.
"""

import math
from random import Random
from typing import Final, final

from mypy_extensions import i64

from dashboard.core.chance import shuffle
from dashboard.core.ledger import KILLED, OPPORTUNISTIC
from dashboard.core.reasons import NO_NODE_QUEUE, OPPORTUNISTIC_REFUSED
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import Ask, Container
from dashboard.core.yarn.config.settings.allocation import QUEUING
from dashboard.core.yarn.config.settings.kinds import RM
from dashboard.core.yarn.java import f32
from dashboard.core.yarn.opportunistic.node_queue import NodeQueue
from dashboard.core.yarn.resources import Resource
from dashboard.core.yarn.runtime import Runtime
from dashboard.core.yarn.state import State


@final
class OpportunisticAllocator:
    def __init__(self, state: State, runtime: Runtime, random: Random) -> None:
        configuration = state.configuration
        self.state: Final = state
        self.runtime: Final = runtime
        self.random: Final = random
        self.queues: Final = runtime.node_queues
        # By length, it never sends a node more than its queue holds. By waiting time, it leaves that to the node.
        self.by_length: Final = configuration.text(QUEUING + "load-comparator") != "QUEUE_WAIT_TIME"
        self.choices: Final = configuration.integer(RM + "opportunistic-container-allocation.nodes-used")
        self.most_at_once: Final = configuration.integer(RM + "opportunistic.max.container-allocation.per.am.heartbeat")
        self.sigma: Final = configuration.number(QUEUING + "queue-limit-stdev")
        self.shortest_limit: Final = configuration.integer(QUEUING + "min-queue-length")
        self.longest_limit: Final = configuration.integer(QUEUING + "max-queue-length")
        self.in_use = False
        self.limit = self.shortest_limit
        self.candidates: list[NodeQueue] | None = None
        self.unsatisfied: list[App] = []
        self.largest: Final[dict[App, Resource]] = {}  # The maximum allocation when each master registered.

    def begin_heartbeat(self) -> None:
        """Masters that are still short ask again."""
        self.candidates = None
        while self.unsatisfied:
            self.runtime.call(self.unsatisfied.pop())
        if self.in_use and self.by_length:
            self._set_limit()

    def forget(self, app: App) -> None:
        """Its attempt is over."""
        app.opportunistic = []
        if self.largest:
            self.largest.pop(app, None)

    def ask_for(self, ask: Ask) -> None:
        self.in_use = True
        ask.stalled = NO_NODE_QUEUE
        self.state.touch(ask)
        wanted = ask.app.opportunistic
        if ask not in wanted:
            wanted.append(ask)
            wanted.sort(key=_turn)

    def hand_out(self, app: App) -> None:
        """What each of a master's calls brings it."""
        if not app.opportunistic:
            return
        allowance = self.most_at_once if self.most_at_once > 0 else -1
        for ask in app.opportunistic:
            for _ in range(ask.unplaced()):
                queue = self._choose(ask) if allowance != 0 else None
                if queue is None:
                    break
                allowance -= 1
                queue.reported += 1 if self.by_length else 0
                app.containers_made += 1
                self.state.changes += 1
                self.runtime.deliver(Container(ask, queue.node, app.containers_made, OPPORTUNISTIC))
        app.opportunistic = [ask for ask in app.opportunistic if ask.unplaced() > 0]
        if app.opportunistic:
            self.unsatisfied.append(app)

    def hear_from_nodes(self) -> None:
        """Each node reports its queue, and sheds what exceeds the cluster's limit (QueueLimitCalculator)."""
        if not self.state.settings.opportunistic:
            return
        for queue in self.queues:
            queued = len(queue.guaranteed) + len(queue.opportunistic)
            if queue.reported != queued:
                queue.reported = queued
                self.state.changes += 1
            if self.by_length and len(queue.opportunistic) > self.limit:
                for container in queue.opportunistic[self.limit :]:
                    self.runtime.end(container, KILLED, OPPORTUNISTIC_REFUSED)

    def _set_limit(self) -> None:
        count: i64 = 0
        total: i64 = 0
        squares: i64 = 0
        for queue in self.queues:
            if self._is_listed(queue):
                count += 1
                total += queue.reported
                squares += queue.reported * queue.reported
        if count > 0:
            mean = total // count
            deviation = math.sqrt(float(squares - 2 * mean * total + count * mean * mean) / float(count))
            limit = int(f32(float(mean) + f32(self.sigma * int(deviation + 0.5))))
            self.limit = min(self.longest_limit, max(self.shortest_limit, limit))

    def _is_listed(self, queue: NodeQueue) -> bool:
        return queue.node.up and (queue.length <= 0 or queue.reported < queue.length)

    def takes(self, queue: NodeQueue) -> bool:
        return queue.node.up and (not self.by_length or queue.reported < queue.length)

    def _choose(self, ask: Ask) -> NodeQueue | None:
        """A host that it names, else a node of its racks, else any of the shortest queues from a random start."""
        if self.candidates is None:
            listed = [queue for queue in self.queues if self._is_listed(queue) and self.takes(queue)]
            shuffle(listed, self.random)  # Ties go to the node that reported last, which is any.
            if self.by_length:
                listed.sort(key=_reported)
            self.candidates = listed[: self.choices] if self.choices >= 0 else listed
        if ask.hosts is not None and ask.racks is not None:
            named = [queue for queue in self.queues if queue.node.name in ask.hosts]
            for queue in named + [queue for queue in self.queues if queue.node.rack in ask.racks]:
                if self.takes(queue):
                    return queue
        count = len(self.candidates)
        start = self.random.randrange(count) if count else 0
        for step in range(count):
            if self.takes(self.candidates[(start + step) % count]):
                return self.candidates[(start + step) % count]
        return None


def _reported(queue: NodeQueue) -> int:
    return queue.reported


def _turn(ask: Ask) -> int:
    """The reverse of the scheduler's order."""
    return -ask.rank
