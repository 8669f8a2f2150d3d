"""A node's own scheduler, which queues, starts and evicts containers: the NodeManager's ContainerScheduler."""

from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from dashboard.core.ledger import OPPORTUNISTIC
from dashboard.core.yarn.asks import Container
from dashboard.core.yarn.config.settings.kinds import NM
from dashboard.core.yarn.nodes import Node
from dashboard.core.yarn.resources import Resource, add, subtract
from dashboard.core.yarn.state import State


class OpportunisticContainersQueuePolicy(Enum):
    BY_QUEUE_LEN = "BY_QUEUE_LEN"  # Queue while fewer than the maximum length are queued. The default.
    BY_RESOURCES = "BY_RESOURCES"  # Queue while all that runs and all that is queued fit the node.


@final
class NodeQueue:
    def __init__(self, node: Node, by_resources: bool, length: int) -> None:
        self.node: Final = node
        self.by_resources: Final = by_resources
        self.length: Final = 0 if by_resources else length
        self.checks_room: Final = by_resources or length > 0  # Before it starts a guaranteed container.
        self.free = node.total
        self.guaranteed: Final[list[Container]] = []
        self.opportunistic: Final[list[Container]] = []
        self.evictable: Final[list[Container]] = []  # Running, in order of starting.
        self.reported: i64 = 0  # Its queue as the ResourceManager believes it to be.

    def admit(self, container: Container) -> bool:
        """Everything passes through the queue, so a length of 0 refuses even on an idle node."""
        if container.mode != OPPORTUNISTIC:
            self.guaranteed.append(container)
            return True
        admitted = self.admits(container.ask.size)
        if admitted:
            self.opportunistic.append(container)
        return admitted

    def admits(self, size: Resource) -> bool:
        """Whether its policy takes one more opportunistic container."""
        if self.by_resources:
            return _fits(size, _less(_less(self.free, self.guaranteed), self.opportunistic))
        return len(self.opportunistic) < self.length

    def start_next(self) -> Container | None:
        """Guaranteed containers first, and strictly in turn: one that does not fit holds up all behind it."""
        waiting = self.guaranteed or self.opportunistic
        if not waiting or (self.checks_room and not _fits(waiting[0].ask.size, self.free)):
            return None
        container = waiting.pop(0)
        self.free = subtract(self.free, container.ask.size)
        if container.mode == OPPORTUNISTIC:
            self.evictable.append(container)
        return container

    def victims(self) -> list[Container]:
        """The latest to start go first, until the guaranteed containers that are queued would fit."""
        room = _less(self.free, self.guaranteed)
        victims = []
        for container in reversed(self.evictable):
            if room[0] >= 0 and room[1] >= 0:
                break
            victims.append(container)
            room = add(room, container.ask.size)
        return victims

    def remove(self, container: Container) -> bool:
        """Whether that made room."""
        opportunistic = container.mode == OPPORTUNISTIC
        if container.started:
            self.free = add(self.free, container.ask.size)
            if opportunistic:
                self.evictable.remove(container)
            return True
        waiting = self.opportunistic if opportunistic else self.guaranteed
        if container in waiting:
            waiting.remove(container)
        return False


def node_queues(state: State) -> list[NodeQueue]:
    """One for each node, or none if they would only ever start what they are given."""
    policy = OpportunisticContainersQueuePolicy(state.configuration.text(NM + "opportunistic-containers-queue-policy"))
    by_resources = policy is OpportunisticContainersQueuePolicy.BY_RESOURCES
    length = state.configuration.integer(NM + "opportunistic-containers-max-queue-length")
    if by_resources or length > 0 or state.settings.opportunistic:
        return [NodeQueue(node, by_resources, length) for node in state.nodes]
    return []


def _fits(size: Resource, room: Resource) -> bool:
    """A node counts memory and vcores, whatever the scheduler's calculator."""
    return size[0] <= room[0] and size[1] <= room[1]


def _less(room: Resource, containers: list[Container]) -> Resource:
    for container in containers:
        room = subtract(room, container.ask.size)
    return room
