"""What a placement constraint demands of a node, as PlacementConstraintsUtil decides it."""

from typing import Final

from dashboard.core.yarn.apps import App
from dashboard.core.yarn.constraints.tags import Tags
from dashboard.core.yarn.nodes import Node

CENTRAL_PREFIX: Final = "rm.yarn.io/"


class Constraint:
    def holds(self, app: App, node: Node, tags: Tags) -> bool:
        raise NotImplementedError


class Cardinality(Constraint):
    """Each target's count, taken before placing, is within bounds. Affinity and anti-affinity are cases of it."""

    def __init__(self, by_rack: bool, targets: list[tuple[str, str]], lowest: int, highest: int) -> None:
        self.by_rack = by_rack
        self.targets = targets  # Namespace and tag.
        self.lowest = lowest
        self.highest = highest

    def holds(self, app: App, node: Node, tags: Tags) -> bool:
        for namespace, tag in self.targets:
            if not self.lowest <= tags.cardinality(app, namespace, tag, self.by_rack, node) <= self.highest:
                return False
        return True


class Attribute(Constraint):
    def __init__(self, name: str, value: str, equal: bool) -> None:
        self.name = name.removeprefix(CENTRAL_PREFIX)
        self.value = value
        self.equal = equal

    def holds(self, app: App, node: Node, tags: Tags) -> bool:
        found = node.attributes.get(self.name, node.attributes.get(CENTRAL_PREFIX + self.name))
        return (found == self.value) == self.equal


class InPartition(Constraint):
    def __init__(self, name: str) -> None:
        self.name = name

    def holds(self, app: App, node: Node, tags: Tags) -> bool:
        return node.partition.name == self.name


class Conjunction(Constraint):
    def __init__(self, parts: list[Constraint], needs_all: bool) -> None:
        self.parts = parts
        self.needs_all = needs_all

    def holds(self, app: App, node: Node, tags: Tags) -> bool:
        for part in self.parts:
            if part.holds(app, node, tags) != self.needs_all:
                return not self.needs_all
        return self.needs_all
