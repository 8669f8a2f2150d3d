"""The queue tree as Hadoop's properties spell it, and which queue each key belongs to."""

import re
from collections.abc import Mapping

from dashboard.scenario.base import InputError

PREFIX = "yarn.scheduler.capacity."
ROOT = "root"
LEGACY_MODE = f"{PREFIX}legacy-queue-mode.enabled"

# Settings whose first word could be mistaken for a child queue's name.
_DOTTED_SETTING = re.compile(
    r"accessible-node-labels\.[^.]+\.(capacity|maximum-capacity|maximum-am-resource-percent)"
    r"|user-settings\..+\.weight"
    r"|auto-queue-creation-v2\.(enabled|max-queues|maximum-queue-depth|queue-auto-removal\.enable|[a-z-]*template\..+)"
    r"|auto-create-child-queue\.(enabled|max-queues|management-policy|fail-on-exceeding-parent-capacity)"
)
# A queue with one of these names would share keys with its parent.
RESERVED_NAMES = frozenset(
    {
        "accessible-node-labels",
        "auto-create-child-queue",
        "auto-queue-creation-v2",
        "intra-queue-preemption",
        "leaf-queue-template",
        "ordering-policy",
        "user-settings",
    }
)


def queue_key(path: str, setting: str, partition: str = "") -> str:
    """The property that holds one setting of a queue, in a partition if one is named."""
    return f"{PREFIX}{path}.accessible-node-labels.{partition}.{setting}" if partition else f"{PREFIX}{path}.{setting}"


def parent_of(path: str) -> str:
    return path.rpartition(".")[0]


def name_of(path: str) -> str:
    return path.rpartition(".")[2]


def is_within(path: str, ancestor: str, separator: str = ".") -> bool:
    return path == ancestor or path.startswith(ancestor + separator)


def child_names(properties: Mapping[str, str], path: str) -> list[str]:
    listed = (name.strip() for name in properties.get(queue_key(path, "queues"), "").split(","))
    return list(dict.fromkeys(name for name in listed if name))


class QueueTree:
    """The listed queues, whether or not Hadoop would accept them."""

    def __init__(self, properties: Mapping[str, str]) -> None:
        self.children: dict[str, list[str]] = {}  # By path, in depth-first order.
        self.parents: dict[str, str] = {}  # Not always the path's stem: a broken file may list a dotted name.
        self._by_name: dict[str, list[str]] = {}
        pending = [ROOT]
        while pending:
            path = pending.pop()
            if path not in self.children:
                self.children[path] = [f"{path}.{name}" for name in child_names(properties, path)]
                self.parents.update(dict.fromkeys(self.children[path], path))
                self._by_name.setdefault(name_of(path), []).append(path)
                pending.extend(reversed(self.children[path]))

    def require(self, path: str) -> None:
        if path not in self.children:
            raise InputError(f"There is no queue {path}. Give the full path of a listed queue, such as root.default.")

    def leaves(self) -> list[str]:
        return [path for path, children in self.children.items() if not children]

    def owner(self, key: str) -> str | None:
        """The queue that a property configures; None for a cluster-wide one."""
        if not key.startswith(f"{PREFIX}{ROOT}."):
            return None
        rest = key[len(PREFIX) :]
        path = parent_of(rest)
        while path not in self.children:
            path = parent_of(path)
        if name_of(path) in RESERVED_NAMES and _DOTTED_SETTING.fullmatch(rest[len(parent_of(path)) + 1 :]):
            return self.parents[path]
        return path

    def resolve(self, reference: str) -> str | None:
        """The full path that an app or a mapping means, as `CSQueueStore` reads short names.

        The path need not be listed: its tail may be an auto-created queue or a variable such as %user.
        """
        first, dot, rest = reference.partition(".")
        if first == ROOT:
            return reference
        named = self._by_name.get(first, [])
        return named[0] + dot + rest if len(named) == 1 else None
