"""Add, rename, move, duplicate and delete YARN queues.

After a copy or a deletion, `mending.rebalance_all` mends the sums of the siblings.
"""

import re

from dashboard.edits.keys import PREFIX, RESERVED_NAMES, ROOT, QueueTree, child_names, is_within, name_of, queue_key
from dashboard.edits.mending import rebalance_all, settle, starting_capacities
from dashboard.edits.properties import rename_keys
from dashboard.edits.records import copy_name
from dashboard.edits.references import follow
from dashboard.edits.systems import yarn_of
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

_APP_ORDERINGS = ("fifo", "fair", "fifo-with-partitions", "fifo-for-pending-apps")


def add_queue(scenario: Scenario, parent: str, name: str) -> Scenario:
    """Add a queue that leaves its siblings' sums intact. A leaf's first child takes over its capacity and its work."""
    properties = dict(yarn_of(scenario).properties)
    tree = QueueTree(properties)
    path = _free_path(tree, parent, name)
    properties |= starting_capacities(scenario, path)
    _list_children(properties, parent, [*child_names(properties, parent), name])
    if tree.children[parent]:
        return follow(scenario, properties, _unmoved)
    # Hadoop refuses a parent with a leaf's ordering policy.
    ordering = queue_key(parent, "ordering-policy")
    if properties.get(ordering, "").strip() in _APP_ORDERINGS:
        properties = rename_keys(properties, {ordering: queue_key(path, "ordering-policy")})
    return follow(scenario, properties, _unmoved, leaf=lambda old: path if old == parent else old)


def rename_queue(scenario: Scenario, path: str, name: str) -> Scenario:
    tree = _tree_with(scenario, path, "renamed")
    return (
        scenario
        if path == f"{tree.parents[path]}.{name}"
        else _relocate(scenario, tree, path, tree.parents[path], name)
    )


def move_queue(scenario: Scenario, path: str, parent: str) -> Scenario:
    tree = _tree_with(scenario, path, "moved")
    if is_within(parent, path):
        raise InputError(f"{path} cannot move into itself. Choose a parent outside it.")
    if parent == tree.parents[path]:
        return scenario
    if not tree.children.get(parent, True) and any(work_in(scenario, parent, exactly=True)):
        raise InputError(f"{parent} has apps, and only a leaf runs apps. Add a child to it first, which takes them.")
    return _relocate(scenario, tree, path, parent, name_of(path))


def move_and_rebalance(scenario: Scenario, path: str, parent: str) -> Scenario:
    moved, source = move_queue(scenario, path, parent), QueueTree(yarn_of(scenario).properties).parents[path]
    return scenario if source == parent else rebalance_all(settle(moved, f"{parent}.{name_of(path)}"), source)


def duplicate_queue(scenario: Scenario, path: str, name: str | None = None) -> Scenario:
    """Copy a queue and its descendants, without their work, to just after it."""
    tree = _tree_with(scenario, path, "duplicated")
    parent = tree.parents[path]
    name = copy_name(name_of(path), {name_of(each) for each in tree.children[parent]}) if name is None else name
    copy = _free_path(tree, parent, name)
    properties = _without_leftovers(scenario, copy)
    properties |= {new: properties[old] for old, new in _carried_keys(properties, tree, path, copy).items()}
    siblings = child_names(properties, parent)
    siblings.insert(tree.children[parent].index(path) + 1, name)
    _list_children(properties, parent, siblings)
    return follow(scenario, properties, _unmoved)


def delete_queue(scenario: Scenario, path: str, work_to: str | None = None) -> Scenario:
    """Delete a queue and its descendants. Their apps, streams and mappings go to the leaf `work_to`, or go too."""
    tree = _tree_with(scenario, path, "deleted")
    parent = tree.parents[path]
    if work_to is not None and (is_within(work_to, path) or not set(tree.children.get(work_to, [""])) <= {path}):
        raise InputError(f"{work_to} cannot take the work of {path}. Choose a leaf queue outside it.")
    properties = {key: value for key, value in yarn_of(scenario).properties.items() if not _carries(tree, path, key)}
    _list_children(properties, parent, [each[len(parent) + 1 :] for each in tree.children[parent] if each != path])
    return follow(
        scenario,
        properties,
        lambda old: None if is_within(old, path) else old,
        leaf=lambda old: work_to if is_within(old, path) else old,
    )


def work_in(scenario: Scenario, path: str, *, exactly: bool = False) -> tuple[int, int]:
    """How many apps and how many streams name this queue or, unless `exactly`, one under it."""
    yarn = yarn_of(scenario)
    tree = QueueTree(yarn.properties)

    def counted(references: list[str]) -> int:
        paths = (tree.resolve(reference) or "" for reference in references)
        return sum(each == path if exactly else is_within(each, path) for each in paths)

    return counted([app.queue for app in yarn.apps]), counted([stream.queue for stream in yarn.generator])


def _relocate(scenario: Scenario, tree: QueueTree, path: str, parent: str, name: str) -> Scenario:
    target = _free_path(tree, parent, name)
    properties = _without_leftovers(scenario, target)
    properties = rename_keys(properties, _carried_keys(properties, tree, path, target))
    source = tree.parents[path]
    siblings = child_names(properties, source)
    position = tree.children[source].index(path)
    siblings[position : position + 1] = [name] if parent == source else []
    _list_children(properties, source, siblings)
    if parent != source:
        _list_children(properties, parent, [*child_names(properties, parent), name])
    return follow(scenario, properties, lambda old: target + old[len(path) :] if is_within(old, path) else old)


def _tree_with(scenario: Scenario, path: str, verb: str) -> QueueTree:
    tree = QueueTree(yarn_of(scenario).properties)
    tree.require(path)
    if path == ROOT:
        raise InputError(f"The root queue cannot be {verb}. Choose a queue under it.")
    return tree


def _free_path(tree: QueueTree, parent: str, name: str) -> str:
    tree.require(parent)
    if not re.fullmatch(r"[\w-]{1,255}", name):
        raise InputError(f"“{name}” cannot name a queue. Use letters, digits, - and _, with no dots or spaces.")
    if name in RESERVED_NAMES or name == ROOT:
        raise InputError(f"Hadoop uses “{name}” in its own keys. Choose another name.")
    if f"{parent}.{name}" in tree.children:
        raise InputError(f"{parent} already has a queue named {name}. Choose another name.")
    return f"{parent}.{name}"


def _carries(tree: QueueTree, path: str, key: str) -> bool:
    return key.startswith(f"{PREFIX}{path}.") and is_within(tree.owner(key) or "", path)


def _carried_keys(properties: dict[str, str], tree: QueueTree, path: str, target: str) -> dict[str, str]:
    return {key: PREFIX + target + key[len(PREFIX + path) :] for key in properties if _carries(tree, path, key)}


def _without_leftovers(scenario: Scenario, target: str) -> dict[str, str]:
    """Keys left behind by an earlier queue at `target` would otherwise come back to life."""
    return {
        key: value for key, value in yarn_of(scenario).properties.items() if not key.startswith(f"{PREFIX}{target}.")
    }


def _list_children(properties: dict[str, str], parent: str, names: list[str]) -> None:
    key = queue_key(parent, "queues")
    if names:
        properties[key] = (", " if ", " in properties.get(key, "") else ",").join(names)
    else:
        del properties[key]


def _unmoved(path: str) -> str:
    return path
