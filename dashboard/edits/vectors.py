"""The vector editor's edits. They keep to what the queue mode allows, and a change of type keeps the size."""

import re
from contextlib import suppress

from dashboard.core.yarn.config.check import check, start
from dashboard.core.yarn.config.model import Configuration
from dashboard.edits.capacities import (
    MAX_WEIGHT,
    Kind,
    Setting,
    kind_of,
    set_capacity,
    set_vector,
    short_name,
    vector_entries,
    vector_text,
)
from dashboard.edits.keys import ROOT, QueueTree, queue_key
from dashboard.edits.mending import rebalance_all
from dashboard.edits.quantities import plain, read_amount, write_amount
from dashboard.edits.systems import with_yarn, yarn_of
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario


def written_entries(configuration: Configuration, path: str, partition: str, setting: Setting) -> dict[str, str]:
    """An entry for each of the cluster's resources. One that a vector leaves out is an absolute 0."""
    text = configuration.properties.get(queue_key(path, setting, partition), "").strip()
    if setting == "maximum-capacity" and text in ("", "-1"):
        text = "100"
    entries = vector_entries(text, tuple(configuration.resources))
    return {name: entries.get(short_name(name), "0") for name in configuration.resources}


def brief_capacity(text: str) -> str:
    """A capacity in a few characters: 60%, 2w or 64 GiB. A vector is known by its memory."""
    return entry_text(vector_entries(text).get("memory", "0"), "memory") if text.strip() else ""


def entry_text(entry: str, resource: str) -> str:
    """With a size in the unit that people use."""
    if size := re.fullmatch(r"\d{1,9}([MGT]i)?", entry):
        with suppress(InputError):
            return write_amount(read_amount(size[0], resource), resource)
    return entry


def set_brief_capacity(scenario: Scenario, path: str, partition: str, text: str) -> Scenario:
    """Take back what `brief_capacity` shows: in a vector, only the memory changes."""
    properties, text = yarn_of(scenario).properties, text.strip()
    written = properties.get(queue_key(path, "capacity", partition), "").strip()
    if not (written.startswith("[") and text) or text.startswith("["):
        return set_capacity(scenario, path, text, partition)
    was = kind_of(vector_entries(written).get("memory", "0"))
    if text[-1].isdigit() and was == "absolute":
        raise InputError(f"Add a unit: {text} GiB, or {text}%.")
    kind = was if text[-1].isdigit() else kind_of(text.lower())
    if kind != "absolute" and start(properties, yarn_of(scenario).hadoop).legacy:
        return set_capacity(scenario, path, text, partition)
    return set_vector(scenario, path, {"memory": (text, kind)}, partition)


def set_amount(scenario: Scenario, path: str, partition: str, setting: Setting, resource: str, text: str) -> Scenario:
    """Set one resource's value. In legacy queue mode a percentage or a weight holds for every resource."""
    configuration = start(yarn_of(scenario).properties, yarn_of(scenario).hadoop)
    kind = kind_of(_entry(configuration, path, partition, setting, resource))
    changed = configuration.resources if configuration.legacy and kind != "absolute" else [resource]
    amounts = dict.fromkeys(changed, (text.strip() or "0", kind))
    return set_vector(scenario, path, amounts, partition, setting, tuple(configuration.resources))


def set_type(scenario: Scenario, path: str, partition: str, setting: Setting, resource: str, kind: Kind) -> Scenario:
    """Change one resource's type. Legacy queue mode wants one type among siblings, and amounts in a whole tree."""
    configuration = check(yarn_of(scenario))
    converter = _Converter(scenario, configuration)
    tree = converter.tree
    tree.require(path)
    if path == ROOT:
        raise InputError("The root queue always has the whole partition. Choose a queue under it.")
    was = kind_of(_entry(configuration, path, partition, setting, resource))
    if not configuration.legacy or setting != "capacity":
        converter.convert(
            path, partition, setting, configuration.resources if configuration.legacy else [resource], kind
        )
        return converter.result()
    whole_tree = "absolute" in (was, kind)
    parents = [each for each, below in tree.children.items() if below] if whole_tree else [tree.parents[path]]
    for queue in (child for parent in parents for child in tree.children[parent]):
        for label in configuration.root.shares:
            if not label or queue_key(queue, "capacity", label) in configuration.properties:
                converter.convert(queue, label, "capacity", configuration.resources, kind)
            if whole_tree and queue_key(queue, "maximum-capacity", label) in configuration.properties:
                bound: Kind = "absolute" if kind == "absolute" else "percentage"
                converter.convert(queue, label, "maximum-capacity", configuration.resources, bound)
    scenario = converter.result()
    for parent in parents if kind == "percentage" else ():
        scenario = rebalance_all(scenario, parent)
    return scenario


def _entry(configuration: Configuration, path: str, partition: str, setting: Setting, resource: str) -> str:
    if resource not in configuration.resources:
        raise InputError(f"There is no resource {resource}. Add it to yarn.resource-types.")
    return written_entries(configuration, path, partition, setting)[resource]


class _Converter:
    def __init__(self, scenario: Scenario, configuration: Configuration) -> None:
        self.scenario = scenario
        self.configuration = configuration
        self.tree = QueueTree(configuration.properties)
        self.properties = dict(configuration.properties)

    def convert(self, path: str, partition: str, setting: Setting, resources: list[str], kind: Kind) -> None:
        entries = written_entries(self.configuration, path, partition, setting)
        for name in resources:
            # Legacy fractions are one number for all resources, and memory gives it with the least rounding.
            measured = resources[0] if kind != "absolute" else name
            entries[name] = self._converted(path, partition, setting, measured, kind)
        text = vector_text({short_name(name): entry for name, entry in entries.items()}, tuple(entries))
        self.properties[queue_key(path, setting, partition)] = text

    def result(self) -> Scenario:
        return with_yarn(self.scenario, properties=self.properties)

    def _converted(self, path: str, partition: str, setting: Setting, resource: str, kind: Kind) -> str:
        entry = written_entries(self.configuration, path, partition, setting)[resource]
        if kind_of(entry) == kind:
            return entry
        if kind == "weight" and setting != "capacity":
            raise InputError("A maximum cannot be a weight. Choose a percentage or an amount.")
        own, pool = (self._effective(each, partition, setting, resource) for each in (path, self.tree.parents[path]))
        if kind == "absolute":
            return str(own)
        if self.configuration.legacy and (kind_of(entry), kind) == ("percentage", "weight"):
            return entry[:-1] + "w"
        if not self.configuration.legacy and setting == "capacity":
            # Percentages are of what the amounts leave, and weights count only against each other.
            if kind == "percentage":
                pool -= self._siblings(path, partition, resource, "absolute")[1]
            elif all(weighted := self._siblings(path, partition, resource, "weight")):
                return f"{plain(min(round(own * weighted[0] / weighted[1], 3), MAX_WEIGHT))}w"
        return plain(min(round(100 * own / pool, 2), 100) if pool > 0 else 0) + ("w" if kind == "weight" else "%")

    def _siblings(self, path: str, partition: str, resource: str, kind: Kind) -> tuple[float, int]:
        """The total weight and the total size of the other children of this kind."""
        weight, size = 0.0, 0
        for sibling in self.tree.children[self.tree.parents[path]]:
            entry = written_entries(self.configuration, sibling, partition, "capacity")[resource]
            if sibling != path and kind_of(entry) == kind:
                weight += float(entry[:-1]) if re.fullmatch(r"\d+\.?\d*w", entry) else 0
                size += self._effective(sibling, partition, "capacity", resource)
        return weight, size

    def _effective(self, path: str, partition: str, setting: Setting, resource: str) -> int:
        queue = self.configuration.queues.get(path)
        share = queue.shares.get(partition) if queue else None
        if share is None:
            return 0
        return (share.guaranteed if setting == "capacity" else share.maximum)[
            self.configuration.resources.index(resource)
        ]
