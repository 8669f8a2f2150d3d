"""Hierarchical weighted DRF. Matches `DRFSorter`.

Upstream keeps one sorter for the roles and one for each role's frameworks, all against the cluster's totals. That
makes one tree: under each role a node named "." competes with the child roles, and under that are its frameworks.
"""

from typing import final

from mypy_extensions import mypyc_attr

from dashboard.core.mesos.resources import Kind, Quantities, Resources, filled


@final
class Node:
    """A role with everything beneath it, a role's own frameworks together, or one framework in one role."""

    def __init__(self, path: str, parent: Node | None, held: Quantities) -> None:
        self.path = path
        self.parent = parent
        self.chain: list[Node] = [] if parent is None else [self, *parent.chain]  # Up to, but without, the root.
        self.weight = 1.0
        self.held = held  # Offered or in use.
        self.count = 0  # Allocations ever made. It never falls, so declined offers count.
        self.volumes: dict[tuple[int, Kind], int] = {}  # Copies of each agent's shared volumes that it holds.
        self.members = 0  # The frameworks beneath it.
        self.active: dict[Node, None] = {}  # The children beneath which a framework takes offers.
        self.only: Node | None = None  # That child, if there is just one.
        self.visit = 0  # When a cycle last came by.


@final
@mypyc_attr(acyclic=True)
class Rank:
    """How a node stood when it was ranked. Siblings are served from the lowest up. Matches `compareDRF`."""

    def __init__(self, node: Node, share: float) -> None:
        self.node = node
        self.share = share  # Over its weight.
        self.count = node.count

    def __lt__(self, other: Rank) -> bool:
        if self.share != other.share:
            return self.share < other.share
        return self.node.path < other.node.path if self.count == other.count else self.count < other.count


@final
class Sorter:
    def __init__(self, total: Quantities, excluded: list[int]) -> None:
        self.total = total  # The allocator keeps this up to date.
        self.counted = [resource for resource in range(len(total)) if resource not in excluded]
        self.root = Node("", None, filled(len(total), 0))
        self.roles: dict[str, Node] = {"": self.root}

    def role(self, path: str) -> Node:
        if path not in self.roles:
            self.roles[path] = Node(path, self.role(path.rpartition("/")[0]), filled(len(self.total), 0))
        return self.roles[path]

    def add(self, role: str, framework_id: str) -> Node:
        """A new framework in this role, not yet active."""
        leaf = Node(framework_id, self.role(role + "/."), filled(len(self.total), 0))
        for node in leaf.chain:
            node.members += 1
        return leaf

    def remove(self, leaf: Node) -> None:
        """Drop a framework that holds nothing. A role's count goes with its last framework."""
        self.deactivate(leaf)
        for node in leaf.chain[1:]:
            node.members -= 1
            if not node.members:
                node.count = 0

    def activate(self, node: Node) -> None:
        while node.parent is not None:
            node.parent.active[node] = None
            node = node.parent
            _note_active(node)

    def deactivate(self, node: Node) -> None:
        while node.parent is not None and not node.active:
            node.parent.active.pop(node, None)
            node = node.parent
            _note_active(node)

    def charge(self, leaf: Node, agent: int, resources: Resources, sign: int, allocations: int = 0) -> None:
        """Add to, or take from, what a framework holds. A shared volume counts once for each holder, in full."""
        for node in leaf.chain:
            node.count += allocations
            for part in resources:
                if not part.kind.shared or _first_or_last_copy(node, agent, part.kind, sign):
                    node.held[part.kind.resource] += sign * part.amount

    def dominant(self, held: Quantities) -> tuple[float, int]:
        """The largest share of any resource, and which (-1: none). Matches `calculateShare`, to the last bit."""
        largest = 0.0
        dominant = -1
        total = self.total
        for resource in self.counted:
            if held[resource] and total[resource]:
                share = (float(held[resource]) / 1000.0) / (float(total[resource]) / 1000.0)
                if share > largest:
                    largest = share
                    dominant = resource
        return largest, dominant

    def rank(self, node: Node) -> Rank:
        return Rank(node, self.dominant(node.held)[0] / node.weight)

    def order(self, node: Node) -> list[Node]:
        """The active frameworks beneath a node, in the order in which they would be offered the next agent."""
        leaves: list[Node] = []
        for rank in sorted([self.rank(child) for child in node.active]):
            leaves.extend(self.order(rank.node) if rank.node.active else [rank.node])
        return leaves

    def handicap(self, node: Node) -> int:
        """How many more allocations go to those who tie with it, at any level, before its turn comes."""
        behind = 0
        while node.parent is not None:
            share = self.rank(node).share
            for sibling in node.parent.active:
                if sibling.count < node.count and self.rank(sibling).share == share:
                    behind += node.count - sibling.count
            node = node.parent
        return behind


def _note_active(node: Node) -> None:
    node.only = next(iter(node.active)) if len(node.active) == 1 else None


def _first_or_last_copy(node: Node, agent: int, kind: Kind, sign: int) -> bool:
    before = node.volumes.get((agent, kind), 0)
    node.volumes[agent, kind] = before + sign
    return before == 0 or before + sign == 0
