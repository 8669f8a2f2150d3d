"""The vector editor's edits. They keep to what the queue mode allows, and a change of type keeps the size."""

from dashboard.core.yarn.config.check import check, start
from dashboard.core.yarn.config.model import Configuration
from dashboard.edits.capacities import (
    Kind,
    Setting,
    kind_of,
    rebalance_all,
    set_vector,
    short_name,
    vector_entries,
    vector_text,
)
from dashboard.edits.keys import ROOT, QueueTree, queue_key
from dashboard.edits.quantities import plain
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
    tree = QueueTree(configuration.properties)
    tree.require(path)
    if path == ROOT:
        raise InputError("The root queue always has the whole partition. Choose a queue under it.")
    was = kind_of(_entry(configuration, path, partition, setting, resource))
    converter = _Converter(scenario, configuration)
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
        if kind == "weight" and kind_of(entry) == "percentage":
            return entry[:-1] + "w"
        own, above = (self._effective(each, partition, setting, resource) for each in (path, path.rpartition(".")[0]))
        if kind == "absolute":
            return str(own)
        return plain(min(round(100 * own / above, 2), 100) if above else 0) + ("w" if kind == "weight" else "%")

    def _effective(self, path: str, partition: str, setting: Setting, resource: str) -> int:
        queue = self.configuration.queues.get(path)
        share = queue.shares.get(partition) if queue else None
        if share is None:
            return 0
        return (share.guaranteed if setting == "capacity" else share.maximum)[
            self.configuration.resources.index(resource)
        ]
