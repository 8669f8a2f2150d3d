"""Nodes and the partitions that they form."""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from dashboard.core.yarn.java import bucket_of, string_hash
from dashboard.core.yarn.resources import NOTHING, Resource, add, most, within

if TYPE_CHECKING:
    from dashboard.core.yarn.asks import Container

NO_TURN: Final = -1
NODE_MANAGER_PORT: Final = 8041  # Part of a NodeId, so of the order in which Hadoop's maps hold nodes.


@final
class Partition:
    def __init__(self, index: int, name: str, exclusive: bool) -> None:
        self.index: Final[i64] = index  # The default partition's is 0.
        self.name: Final = name
        self.shared: Final = index > 0 and not exclusive
        self.nodes: Final[list[Node]] = []
        self.total = NOTHING
        self.node_sizes: list[Resource] = []  # Those that no other node's exceeds.
        self.last_allocation: i64 = -1

    def measure(self) -> None:
        """Follow the nodes that are up."""
        total = NOTHING
        sizes: list[Resource] = []
        for node in self.nodes:
            if node.up:
                total = add(total, node.total)
                if not _any_holds(sizes, node.total):
                    sizes = [size for size in sizes if not within(size, node.total)] + [node.total]
        self.total, self.node_sizes = total, sizes


@final
class Node:
    def __init__(
        self, index: int, name: str, rack: str, partition: Partition, total: Resource, attributes: dict[str, str]
    ) -> None:
        self.index: Final[i64] = index
        self.name: Final = name
        self.rack: Final = rack
        self.partition: Final = partition
        self.total: Final = total
        self.attributes: Final = attributes
        self.free = total
        self.open = False  # Is at least the minimum allocation free?
        self.reservation: Container | None = None
        self.up = True
        self.turn: i64 = NO_TURN  # Its place in the rota.
        self.gone = False
        self.joined = index  # Its turn among all registrations.
        self._hash = -1

    def bucket(self, buckets: int) -> int:
        """Where a `HashMap` of this many buckets holds its NodeId."""
        if self._hash < 0:
            self._hash = ((8501 * 493_217 + string_hash(self.name)) * 493_217 + NODE_MANAGER_PORT) & 0xFFFFFFFF
        return bucket_of(self._hash, buckets)


def buckets_for(size: int, buckets: int = 16) -> int:
    """A `HashMap` doubles when three quarters full, and never shrinks."""
    while size * 4 > buckets * 3:
        buckets *= 2
    return buckets


def in_hash_order(nodes: list[Node]) -> list[Node]:
    """The nodes that are up, as ClusterNodeTracker lists them."""
    buckets = buckets_for(len(nodes))
    return sorted([node for node in nodes if node.up], key=lambda node: (node.bucket(buckets), node.joined))


def largest_node(partitions: list[Partition]) -> Resource:
    """The most of each resource that any one node has."""
    largest = NOTHING
    for partition in partitions:
        for size in partition.node_sizes:
            largest = most(largest, size)
    return largest


def _any_holds(sizes: list[Resource], wanted: Resource) -> bool:
    for size in sizes:  # noqa: SIM110 (a loop compiles to C)
        if within(wanted, size):
            return True
    return False
