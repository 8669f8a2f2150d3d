"""The cluster as the scheduler sees it: nodes, the queue tree, and the books that every rule reads."""

from typing import Final, final

from librt.vecs import append
from mypy_extensions import i64

from dashboard.core.ledger import Ledger, NodeRow
from dashboard.core.yarn import dormancy
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import Ask, Container
from dashboard.core.yarn.calculator import Calculator
from dashboard.core.yarn.config.check import partitions_of
from dashboard.core.yarn.config.model import Configuration, QueueConfig
from dashboard.core.yarn.constraints.tags import Tags
from dashboard.core.yarn.nodes import Node, Partition, largest_node
from dashboard.core.yarn.queues import Lane, Queue
from dashboard.core.yarn.resources import NOTHING, Resource, add, from_names, from_vector, least, to_vector
from dashboard.core.yarn.rota import Rota
from dashboard.core.yarn.settings import PROCESSOR, Settings
from dashboard.scenario.yarn import Yarn


@final
class State:
    def __init__(self, yarn: Yarn, configuration: Configuration, containers: int) -> None:
        self.configuration: Final = configuration
        self.settings: Final = Settings(configuration)
        self.calculator: Final = Calculator(configuration.dominant, from_vector(configuration.minimum_allocation))
        self.ledger: Final = Ledger(configuration.resources, containers)
        self.tags: Final = Tags()
        self.now: i64 = 0
        self.changes: i64 = 0  # Moves with anything that could make a failed search succeed.
        self.resizes: i64 = 0  # Moves when queues or their shares change.
        self.naps: i64 = 0  # Moves when a lane may have gone dormant.
        self.touched: list[Ask] = []  # Asks whose wait may have changed in this heartbeat.
        self.changed_leaves: Final[list[Queue]] = []  # In this heartbeat.
        self.apps: Final[dict[int, App]] = {}  # Accepted and not ended, in order of submission.

        modes = partitions_of(yarn)
        self.partitions: Final = [Partition(index, name, modes[name]) for index, name in enumerate(modes)]
        self.partition_named: Final = {partition.name: partition for partition in self.partitions}
        self.shared: Final = [partition for partition in self.partitions if partition.shared]
        self.nodes: Final = _make_nodes(yarn, self.partition_named, self.ledger)
        self.node_named: Final = {node.name: node for node in self.nodes}
        self.rota: Final = Rota(self.calculator)
        self.nodes_up: i64 = len(self.nodes)
        self.total = NOTHING
        self.maximum_allocation = NOTHING

        self.root: Final = _make_queue(configuration.root, None, self.partitions)
        self.queues: Final = {"root": self.root}  # By path, parents first.
        # The processor commits with the limit that the last search left in a leaf, so searches must visit all.
        self.visit_idle_queues: Final = self.settings.handler == PROCESSOR
        for node in self.nodes:
            self.set_free(node, node.total)

    def measure(self) -> None:
        """Follow the nodes that are up (ClusterNodeTracker)."""
        self.wake_all()
        self.total = NOTHING
        for partition in self.partitions:
            partition.measure()
            self.total = add(self.total, partition.total)
        self.maximum_allocation = from_vector(self.configuration.maximum_allocation)
        if self.nodes_up > 0:
            self.maximum_allocation = least(self.maximum_allocation, largest_node(self.partitions))

    def follow_tree(self, queue: Queue) -> None:
        """Give each configured queue below this one a working twin, and drop those that are gone."""
        self.ledger.queues[queue.config.path] = queue.parent.config.path if queue.parent else ""
        for child in queue.children:
            if child.config.path not in self.configuration.queues:
                del self.queues[child.config.path]
        for config in queue.config.children:
            if config.path not in self.queues:
                self.queues[config.path] = _make_queue(config, queue, self.partitions)
        queue.children = [self.queues[config.path] for config in queue.config.children]
        for child in queue.children:
            self.follow_tree(child)

    def update_contender(self, lane: Lane) -> None:
        wanted = lane.has_pending(False) or (lane.partition.shared and lane.has_pending(True))
        lane.contend(wanted or self.visit_idle_queues, self.calculator)

    def set_free(self, node: Node, free: Resource) -> None:
        node.free = free
        node.open = self.calculator.fits(self.calculator.minimum, free)
        self.rota.update(node)

    def set_reservation(self, node: Node, reservation: Container | None) -> None:
        node.reservation = reservation
        self.rota.update(node)

    def note_change(self, leaf: Queue) -> None:
        """Call this before the change is made."""
        dormancy.wake(self, leaf)
        self.changes += 1
        leaf.version += 1
        if not leaf.changed:
            leaf.changed = True
            self.changed_leaves.append(leaf)

    def wake_all(self) -> None:
        for queue in self.queues.values():
            dormancy.wake(self, queue)

    def touch(self, ask: Ask) -> None:
        if not ask.touched:
            ask.touched = True
            self.touched.append(ask)

    def amounts(self, resource: Resource) -> tuple[int, ...]:
        return to_vector(resource, len(self.ledger.resources))


def _make_nodes(yarn: Yarn, partitions: dict[str, Partition], ledger: Ledger) -> list[Node]:
    nodes: list[Node] = []
    for group in yarn.nodes:
        total, partition = from_names(group.resources, ledger.resources), partitions[group.partition]
        capacity = to_vector(total, len(ledger.resources))
        for position in range(group.count):
            name, rack = group.node_name(position), group.rack_name(position)
            nodes.append(Node(len(nodes), name, rack, partition, total, group.attributes))
            partition.nodes.append(nodes[-1])
            ledger.nodes.append(NodeRow(name, group.name, rack, partition.name, capacity))
    return nodes


def _make_queue(config: QueueConfig, parent: Queue | None, partitions: list[Partition]) -> Queue:
    queue = Queue(config, parent)
    for partition in partitions:
        above = parent.lanes[partition.index] if parent else None
        home = queue.lanes[0] if partition.index > 0 else None
        queue.lanes = append(queue.lanes, Lane(queue, partition, above, home))
    return queue
