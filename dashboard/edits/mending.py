"""Keep siblings acceptable to Hadoop when a queue comes or goes."""

from dashboard.edits.capacities import Kind, child_kinds, is_funded, kinds_in, rebalance
from dashboard.edits.keys import LEGACY_MODE, ROOT, child_names, parent_of, queue_key
from dashboard.edits.partitions import configured_partitions, partition_names
from dashboard.edits.properties import set_property
from dashboard.edits.quantities import plain
from dashboard.edits.systems import yarn_of
from dashboard.scenario.model import Scenario

_ZERO: dict[Kind, str] = {"percentage": "0", "weight": "1w", "absolute": "[memory=0,vcores=0]"}


def starting_capacities(scenario: Scenario, path: str) -> dict[str, str]:
    """The keys that a new queue needs for its parent's children to stay acceptable."""
    yarn, parent = yarn_of(scenario), parent_of(path)
    if child_names(yarn.properties, parent):
        kinds = child_kinds(yarn.properties, parent, "")
        return {queue_key(path, "capacity"): _ZERO[kinds.pop()] if len(kinds) == 1 else "1w" if kinds else "0"}
    keys = {queue_key(path, "capacity"): "0"}
    for partition in ["", *partition_names(yarn)]:
        text = yarn.properties.get(queue_key(parent, "capacity", partition), "0")
        if kinds_in(text) == {"absolute"}:
            keys[queue_key(path, "capacity", partition)] = text
        elif is_funded(yarn.properties, parent, partition):
            keys[queue_key(path, "capacity", partition)] = "100"
    return keys


def rebalance_all(scenario: Scenario, parent: str) -> Scenario:
    """Make `parent`'s children total 100 in each partition where it has a share and they have percentages."""
    properties = yarn_of(scenario).properties
    if not child_names(properties, parent):
        return scenario
    for partition in ["", *configured_partitions(properties)]:
        kinds = child_kinds(properties, parent, partition) or child_kinds(properties, parent, "")
        if kinds <= {"percentage"} and is_funded(properties, parent, partition):
            scenario = rebalance(scenario, parent, partition)
            # A child that had nothing has nothing split among its own children either.
            for child in (f"{parent}.{name}" for name in child_names(properties, parent)):
                if is_funded(yarn_of(scenario).properties, child, partition) > is_funded(properties, child, partition):
                    scenario = rebalance_all(scenario, child)
    return scenario


def settle(scenario: Scenario, path: str) -> Scenario:
    """Fit a queue that has just moved among its siblings. An ancestor with no share gets one, to pass down."""
    shares = {
        partition: text
        for partition in ["", *configured_partitions(yarn_of(scenario).properties)]
        if (text := yarn_of(scenario).properties.get(queue_key(path, "capacity", partition)))
    }
    funded = [partition for partition in shares if is_funded(yarn_of(scenario).properties, path, partition)]
    mended = [parent_of(path)]
    while shares and path != ROOT:
        for partition, text in shares.items():
            scenario = set_property(
                scenario,
                queue_key(path, "capacity", partition),
                _like_siblings(scenario, path, text, partition in funded),
            )
        path = parent_of(path)
        properties = yarn_of(scenario).properties
        shares = {each: shares[each] for each in funded if each in shares and not is_funded(properties, path, each)}
        mended.append(path)
    for parent in dict.fromkeys(mended):
        scenario = rebalance_all(scenario, parent)
    return scenario


def _like_siblings(scenario: Scenario, path: str, text: str, funded: bool) -> str:
    """Legacy queue mode allows siblings one kind, in all partitions. An amount has no like, so the check reports it."""
    properties, parent = yarn_of(scenario).properties, parent_of(path)
    kinds = child_kinds(properties, parent, "", without=path) or child_kinds(properties, parent, "")
    if properties.get(LEGACY_MODE, "").strip().lower() == "false" or kinds == kinds_in(text):
        return text
    if kinds == {"weight"}:
        return "1w" if funded else "0w"
    if kinds == {"percentage"}:
        return plain(round(100 / max(len(child_names(properties, parent)) - 1, 1), 2)) if funded else "0"
    return text
