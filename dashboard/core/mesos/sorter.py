"""Hierarchical weighted DRF. Matches `DRFSorter`.

Upstream keeps one sorter for the roles and one for each role's frameworks, all against the cluster's totals. That
makes one tree: under each role a node named "." competes with the child roles, and under that are its frameworks.
"""

from dashboard.core.mesos.resources import Kind, Quantities, Resources


class Node:
    """A role with everything beneath it, a role's own frameworks together, or one framework in one role."""

    def __init__(self, path: str, parent: "Node | None", held: Quantities) -> None:
        self.path = path
        self.parent = parent
        self.chain: list[Node] = [] if parent is None else [self, *parent.chain]  # Up to, but without, the root.
        self.weight = 1.0
        self.held = held  # Offered or in use.
        self.count = 0  # Allocations ever made. It never falls, so declined offers count.
        self.volumes: dict[tuple[int, Kind], int] = {}  # Copies of each agent's shared volumes that it holds.
        self.members = 0  # The frameworks beneath it.
        self.active: dict[Node, None] = {}  # The children beneath which a framework takes offers.
        self.visit = 0  # When a cycle last came by.


Rank = tuple[float, int, str, Node]


class Sorter:
    def __init__(self, total: Quantities, excluded: list[int]) -> None:
        self.total = total  # The allocator keeps this up to date.
        self.counted = [resource for resource in range(len(total)) if resource not in excluded]
        self.root = Node("", None, [0] * len(total))
        self.roles: dict[str, Node] = {"": self.root}

    def role(self, path: str) -> Node:
        if path not in self.roles:
            self.roles[path] = Node(path, self.role(path.rpartition("/")[0]), [0] * len(self.total))
        return self.roles[path]

    def add(self, role: str, framework_id: str) -> Node:
        """A new framework in this role, not yet active."""
        leaf = Node(framework_id, self.role(role + "/."), [0] * len(self.total))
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

    def deactivate(self, node: Node) -> None:
        while node.parent is not None and not node.active:
            node.parent.active.pop(node, None)
            node = node.parent

    def charge(self, leaf: Node, agent: int, resources: Resources, sign: int, allocations: int = 0) -> None:
        """Add to, or take from, what a framework holds. A shared volume counts once for each holder, in full."""
        for kind, amount in resources.items():
            resource = kind.resource
            change = sign * amount
            for node in leaf.chain:
                if not kind.shared or _first_or_last_copy(node, agent, kind, sign):
                    node.held[resource] += change
        if allocations:
            for node in leaf.chain:
                node.count += allocations

    def dominant(self, held: Quantities) -> tuple[float, int]:
        """The largest share of any resource, and which (-1: none). Matches `calculateShare`, to the last bit."""
        largest = 0.0
        dominant = -1
        total = self.total
        for resource in self.counted:
            if held[resource] and total[resource]:
                share = (held[resource] / 1000) / (total[resource] / 1000)
                if share > largest:
                    largest = share
                    dominant = resource
        return largest, dominant

    def rank(self, node: Node) -> Rank:
        """Siblings are served from the lowest up. Matches `compareDRF`."""
        return self.dominant(node.held)[0] / node.weight, node.count, node.path, node

    def order(self, node: Node) -> list[Node]:
        """The active frameworks beneath a node, in the order in which they would be offered the next agent."""
        leaves: list[Node] = []
        for rank in sorted([self.rank(child) for child in node.active]):
            leaves.extend(self.order(rank[3]) if rank[3].active else [rank[3]])
        return leaves

    def handicap(self, node: Node) -> int:
        """How many more allocations go to those who tie with it, at any level, before its turn comes."""
        behind = 0
        while node.parent is not None:
            share = self.rank(node)[0]
            for sibling in node.parent.active:
                if sibling.count < node.count and self.rank(sibling)[0] == share:
                    behind += node.count - sibling.count
            node = node.parent
        return behind


def _first_or_last_copy(node: Node, agent: int, kind: Kind, sign: int) -> bool:
    before = node.volumes.get((agent, kind), 0)
    node.volumes[agent, kind] = before + sign
    return before == 0 or before + sign == 0
