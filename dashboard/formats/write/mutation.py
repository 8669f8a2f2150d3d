"""The change as the body of PUT /ws/v1/cluster/scheduler-conf. Fields are SchedConfUpdateInfo's.

ConfigurationUpdateAssembler removes queues, adds queues, updates queues and then sets global keys, in that order.
"""

from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from dashboard.edits.keys import QueueTree
from dashboard.formats.keys import PREFIX, scheduler_part
from dashboard.scenario.yarn import Yarn


def mutation(yarn: Yarn) -> str:
    old = {
        key: value for key, value in scheduler_part(yarn.baseline.properties if yarn.baseline else {}).items() if value
    }
    new = {key: value for key, value in scheduler_part(yarn.properties).items() if value}
    before, after = QueueTree(old), QueueTree(new)
    body = Element("sched-conf")
    held = dict(old)  # What the ResourceManager's store holds after the removals and additions so far.
    children = {path: [child.rpartition(".")[2] for child in each] for path, each in before.children.items()}
    removed = [
        path for path in _below_root(before) if path not in after.children and before.parents[path] in after.children
    ]
    for path in removed:
        SubElement(body, "remove-queue").text = path
        _relist(held, children, path, add=False)
    gone = set(removed)
    held = {key: value for key, value in held.items() if gone.isdisjoint(_stems(key))}
    added = [path for path in _below_root(after) if path not in before.children]
    for path in added:
        _relist(held, children, path, add=True)
    params: dict[str | None, dict[str, str | None]] = {path: {} for path in added}
    for key in {**held, **new}:
        if held.get(key) != new.get(key):
            owner = next((stem for stem in _stems(key) if stem in after.children), None)
            params.setdefault(owner, {})[key.removeprefix(f"{PREFIX}{owner}.") if owner else key] = new.get(key)
    for path in added:
        # A list of children waits for the updates: a child that is already listed cannot be added.
        listing: dict[str, str | None] = {
            name: params[path].pop(name)
            for name in ("queues", "ordering-policy")
            if name in params[path] and after.children[path]
        }
        _queue(body, "add-queue", path, params[path])
        params[path] = listing
    for owner, entries in params.items():
        if owner and entries:
            _queue(body, "update-queue", owner, entries)
    if None in params:
        _entries(SubElement(body, "global-updates"), params[None])
    ElementTree.indent(body)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(body, "unicode") + "\n"


def _below_root(tree: QueueTree) -> list[str]:
    return [path for path in tree.children if path != "root"]


def _stems(key: str) -> Iterator[str]:
    """The paths that a key may belong to, longest first."""
    stem = key.removeprefix(PREFIX)
    while stem := stem.rpartition(".")[0]:
        yield stem


def _relist(held: dict[str, str], children: dict[str, list[str]], path: str, add: bool) -> None:
    """The ResourceManager edits the parent's list itself, and drops the ordering policy of one that changes kind."""
    parent, _, name = path.rpartition(".")
    names = children.setdefault(parent, [])
    if add:
        names.append(name)
    else:
        names.remove(name)
    held[f"{PREFIX}{parent}.queues"] = ",".join(names)
    if not names:
        del held[f"{PREFIX}{parent}.queues"]
    if len(names) == add:
        held.pop(f"{PREFIX}{parent}.ordering-policy", None)


def _queue(body: Element, tag: str, path: str, entries: dict[str, str | None]) -> None:
    queue = SubElement(body, tag)
    SubElement(queue, "queue-name").text = path
    _entries(SubElement(queue, "params"), entries)


def _entries(parent: Element, entries: dict[str, str | None]) -> None:
    """An entry with no value removes its key."""
    for key, value in entries.items():
        entry = SubElement(parent, "entry")
        SubElement(entry, "key").text = key
        if value is not None:
            SubElement(entry, "value").text = value
