"""One-click repairs for the problems that `core.yarn.config.check` finds."""

import re
from collections.abc import Callable
from typing import NamedTuple

from dashboard.core.problems import Problem
from dashboard.core.yarn.config.catalogue import LABELS, RESOURCE_TYPES, locate
from dashboard.core.yarn.config.cluster import CALCULATOR
from dashboard.core.yarn.config.settings.cluster import DOMINANT_CALCULATOR
from dashboard.core.yarn.config.units import BUILT_IN
from dashboard.edits.capacities import percent_total, rebalance
from dashboard.edits.keys import LEGACY_MODE, ROOT, QueueTree, child_names, parent_of, queue_key
from dashboard.edits.properties import rename_keys, set_properties, set_property
from dashboard.edits.quantities import plain
from dashboard.edits.queues import add_queue
from dashboard.edits.systems import with_yarn, yarn_of
from dashboard.edits.typed import read_list
from dashboard.scenario.model import Scenario

_NUMBER = r"\s*(\d+\.?\d*|\.\d+)\s*"
# Problems that go away with their property, and what its removal means.
_REMOVALS = {
    "ALLOCATION_ABOVE_CLUSTER": "Use the cluster’s",
    "DEFAULT_PARTITION": "Remove the default",
    "GUARANTEE_UNREACHABLE": "Remove the maximum",
    "LABEL_KEY": "Remove it",
    "MAXIMUM_ABOVE_PARENT": "Use the parent’s",
    "NOT_A_FLAG": "Use the default",
    "PARTITION_BEYOND_PARENT": "Use the parent’s",
    "PERCENT_RANGE": "Use the default",
    "QUEUE_MAX_RESOURCE_EXCEEDS_PARENT": "Use the parent’s",
    "RESERVABLE_PARENT": "Remove it",
    "UNKNOWN_KEY": "Remove it",
    "UNREADABLE": "Use the default",
    "USER_WEIGHT": "Remove the weight",
    "WEIGHT_AS_MAXIMUM": "Remove the maximum",
}


class Fix(NamedTuple):
    label: str
    edit: Callable[..., Scenario]
    arguments: tuple[object, ...]  # After the scenario.


def fix_for(scenario: Scenario, problem: Problem, keep: str | None = None) -> Fix | None:
    """The repair, if there is an obvious one. A rebalance leaves the queue `keep` as it is."""
    properties = scenario.yarn.properties if scenario.yarn else {}
    code, path, key = problem.code, problem.queue, problem.key
    value, place = properties.get(key, ""), locate(key)
    partition = place.name if place else ""
    if code in ("CAPACITY_SUM", "BRANCH_UNDERUTILIZED", "QUEUE_OVERUTILIZED"):
        parent = parent_of(path) if code == "QUEUE_OVERUTILIZED" else path
        if code == "CAPACITY_SUM" or percent_total(properties, parent, partition) not in (None, 100):
            return Fix("Rebalance to 100%", rebalance, (parent, partition, keep))
    if code.startswith("MIXED_") or (code == "MISREAD_CAPACITY" and "legacy queue mode" in problem.message):
        return Fix("Turn legacy mode off", set_property, (LEGACY_MODE, "false"))
    if code in ("MISREAD_CAPACITY", "UNKNOWN_RESOURCE") and (named := re.search(r" names (\S+), ", problem.message)):
        return Fix(f"Declare {named[1]}", declare_resources, (named[1],))
    if code == "NO_QUEUES" and _unlisted(properties):
        return Fix("List those with a capacity", list_queues, ())
    if code == "AM_PERCENT" and re.fullmatch(_NUMBER, value):
        fraction = plain(round(float(value) / 100, 12))
        return Fix(f"Make it {fraction}", set_property, (key, fraction))
    if code == "UNREADABLE" and key.endswith("capacity") and (number := re.fullmatch(_NUMBER + r"%\s*", value)):
        return Fix("Drop the % sign", set_property, (key, number[1]))
    if (
        code == "UNKNOWN_KEY"
        and (meant := re.search(r"Did you mean (\S+)\?", problem.message))
        and meant[1] not in properties
    ):
        return Fix("Correct the name", rename_property, (key, meant[1]))
    if code == "NO_SUCH_QUEUE" and place:
        return Fix("Remove its keys", remove_leftovers, (place.queue,))
    if code in _REMOVALS and key in properties:
        return Fix(_REMOVALS[code], set_property, (key, None))
    dominant = Fix("Count every resource", set_property, (CALCULATOR, DOMINANT_CALCULATOR))
    return {
        "CALCULATOR": dominant,
        "VCORES_IGNORED": dominant,
        "UNDECLARED_RESOURCE": Fix("Declare and count it", declare_resources, (partition,)),
        "ZERO_PARENT": Fix("Allow it", set_property, (queue_key(path, "allow-zero-capacity-sum"), "true")),
        "PARTITION_UNREACHABLE": Fix("Give it access", grant_partition, (path, partition)),
        "DUPLICATE_QUEUE": Fix("List it once", set_property, (key, ",".join(child_names(properties, path)))),
        "NO_QUEUES": Fix("Add a queue", add_queue, (ROOT, "default")),
    }.get(code)


def rename_property(scenario: Scenario, key: str, name: str) -> Scenario:
    return with_yarn(scenario, properties=rename_keys(yarn_of(scenario).properties, {key: name}))


def remove_leftovers(scenario: Scenario, path: str) -> Scenario:
    """Remove the settings of a queue that is not listed."""
    keys = (key for key in yarn_of(scenario).properties if (place := locate(key)) and place.queue == path)
    return set_properties(scenario, dict.fromkeys(keys))


def list_queues(scenario: Scenario) -> Scenario:
    """List each queue that has a capacity under its parent."""
    properties = yarn_of(scenario).properties
    children: dict[str, list[str]] = {}
    for path in _unlisted(properties):
        while "." in path:
            path, _, name = path.rpartition(".")
            children.setdefault(path, child_names(properties, path)).append(name)
    lists = {queue_key(path, "queues"): ",".join(dict.fromkeys(names)) for path, names in children.items()}
    return set_properties(scenario, lists)


def _unlisted(properties: dict[str, str]) -> list[str]:
    places = (locate(key) for key in properties if key.endswith(".capacity") and "template." not in key)
    listed = QueueTree(properties).children
    return [place.queue for place in places if place and place.queue and place.queue not in listed]


def declare_resources(scenario: Scenario, also: str = "") -> Scenario:
    """Declare every resource that a node has. Hadoop then insists on the calculator that counts them."""
    yarn = yarn_of(scenario)
    names = [
        *read_list(yarn.properties.get(RESOURCE_TYPES, "")),
        *(name for group in yarn.nodes for name in group.resources),
        also,
    ]
    custom = ",".join(name for name in dict.fromkeys(names) if name and name not in BUILT_IN)
    return set_properties(scenario, {RESOURCE_TYPES: custom, CALCULATOR: DOMINANT_CALCULATOR})


def grant_partition(scenario: Scenario, path: str, partition: str) -> Scenario:
    """Add a partition to each list of accessible ones that lacks it, from the queue up."""
    properties, changes = yarn_of(scenario).properties, {}
    while path and path != ROOT:
        listed = properties.get(key := queue_key(path, LABELS))
        if listed and not {partition, "*"} & set(read_list(listed)):
            changes[key] = ",".join([*read_list(listed), partition])
        path = parent_of(path)
    return set_properties(scenario, changes)
