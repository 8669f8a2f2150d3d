"""How many containers carry each tag on each node and rack, as AllocationTagsManager counts them."""

from typing import Final, final

from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import Ask
from dashboard.core.yarn.nodes import Node

SELF: Final = "self"
NOT_SELF: Final = "not-self"
ALL: Final = "all"

_EVERY_APP: Final = -1


@final
class Tags:
    def __init__(self) -> None:
        self._counts: Final[dict[tuple[int, str, bool, str], int]] = {}  # By app, tag, whether a rack, and name.
        self._on_nodes: Final[dict[int, int]] = {}  # By app: its tagged containers, if it has any.
        self._bereft: Final[set[int]] = set()  # Apps that lost a tagged container with its node.

    def count(self, ask: Ask, node: Node, change: int) -> None:
        """Hadoop no longer knows the rack of a node that is lost, so the rack keeps its containers' tags."""
        places = [(False, node.name), (True, node.rack)] if node.up else [(False, node.name)]
        index = ask.app.index
        held = self._on_nodes.pop(index, 0) + change
        if held != 0:
            self._on_nodes[index] = held
        if not node.up:
            self._bereft.add(index)
        for tag in ask.tags:
            for owner in (index, _EVERY_APP):
                for by_rack, place in places:
                    key = (owner, tag, by_rack, place)
                    self._counts[key] = self._counts.get(key, 0) + change
                    if self._counts[key] == 0:
                        del self._counts[key]

    def cardinality(self, app: App, namespace: str, tag: str, by_rack: bool, node: Node) -> int:
        place = node.rack if by_rack else node.name
        own = 0 if namespace == ALL else self._counts.get((app.index, tag, by_rack, place), 0)
        if namespace == SELF:
            return own
        others = self._counts.get((_EVERY_APP, tag, by_rack, place), 0) - own
        if by_rack and namespace == NOT_SELF:  # Hadoop adds up only the apps that still have a tag on some node.
            for index in self._bereft:
                if index != app.index and index not in self._on_nodes:
                    others -= self._counts.get((index, tag, True, place), 0)
        return others
