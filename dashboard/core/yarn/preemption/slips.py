"""Where Hadoop's list of a leaf's borrowers has parted from what the leaf holds."""

from typing import Final, final

from dashboard.core.yarn.asks import Container
from dashboard.core.yarn.queues import Queue


@final
class Slips:
    def __init__(self) -> None:
        self._struck_off: Final[set[Container]] = set()
        self._left_on: Final[dict[Queue, list[Container]]] = {}

    def note(self, named: Container, ended: Container) -> None:
        """Hadoop has ended one reservation under an earlier one's id, and takes that id off the list."""
        self._struck_off.add(named)
        self._left_on.setdefault(ended.ask.app.leaf, []).append(ended)

    def listed(self, leaf: Queue, held: list[Container]) -> list[Container]:
        if leaf not in self._left_on:
            return held
        return [container for container in held + self._left_on[leaf] if container not in self._struck_off]
