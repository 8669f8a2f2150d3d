"""The settings that a study turns, each named by one string.

`nodes:GROUP`, `price:GROUP`, `growth`, `rack-lost:GROUP`; for Mesos `weight:ROLE`, `guarantee:RESOURCE:ROLE`,
`limit:RESOURCE:ROLE` and `flag:NAME`; and any YARN property. A capacity's siblings make room for it, unless its name
follows `exactly:`.
"""

from collections import defaultdict
from collections.abc import Sequence

from dashboard.core.mesos import flags
from dashboard.core.yarn.config.catalogue import locate
from dashboard.edits.capacities import percent_total, rebalance, set_capacity
from dashboard.edits.keys import PREFIX, QueueTree, parent_of
from dashboard.edits.properties import set_property
from dashboard.edits.quantities import plain, read_number
from dashboard.edits.records import change_record
from dashboard.edits.settings import set_setting, type_flag, type_quota, type_weight
from dashboard.edits.systems import System, mesos_of, yarn_of
from dashboard.planning.stress import grown, without_a_rack
from dashboard.planning.trial import Changes
from dashboard.scenario.base import InputError
from dashboard.scenario.mesos import AgentGroup
from dashboard.scenario.model import Scenario
from dashboard.scenario.validation import check_meaning
from dashboard.scenario.wording import listed, quoted, suggestion
from dashboard.scenario.yarn import NodeGroup

Group = NodeGroup | AgentGroup
GROWTH = "growth"


def groups_of(scenario: Scenario, system: System) -> Sequence[Group]:
    return yarn_of(scenario).nodes if system == "yarn" else mesos_of(scenario).agents


def find_group(scenario: Scenario, system: System, name: str = "") -> Group:
    """With no name, the group with the most nodes."""
    groups = groups_of(scenario, system)
    if not groups:
        raise InputError("This cluster has no nodes. Add a node group first.")
    if not name:
        return max(groups, key=lambda group: group.count)
    for group in groups:
        if group.name == name:
            return group
    names = [group.name for group in groups]
    raise InputError(f"There is no group {quoted(name)}.{suggestion(name, names)} The groups are {listed(names)}.")


def system_of(scenario: Scenario, wanted: str | None = None, group: str | None = None) -> System:
    """The cluster that a question is about: the one named, else the one that has the group, else YARN."""
    if wanted not in (None, "yarn", "mesos"):
        raise InputError(f"There is no system {quoted(wanted)}. Choose yarn or mesos.")
    agents = [each.name for each in scenario.mesos.agents] if scenario.mesos else []
    nodes = [each.name for each in scenario.yarn.nodes] if scenario.yarn else []
    in_mesos = scenario.mesos and (scenario.yarn is None or (group in agents and group not in nodes))
    return "mesos" if wanted == "mesos" or (wanted is None and in_mesos) else "yarn"


def full_key(key: str) -> str:
    """People may leave out yarn.scheduler.capacity."""
    return PREFIX + key if ":" not in key and key != GROWTH and not key.startswith("yarn.") else key


def turned(scenario: Scenario, system: System, changes: Changes) -> Scenario:
    capacities: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for key, value in changes:
        place = locate(key)
        if place and place.setting.key == "capacity":
            capacities[parent_of(place.queue), place.name][place.queue] = value
        else:
            scenario = _turned(scenario, system, key, value)
    for (parent, partition), values in capacities.items():
        scenario = _with_capacities(scenario, parent, partition, values)
    if changes:
        check_meaning(scenario)
    return scenario


def _turned(scenario: Scenario, system: System, key: str, value: str) -> Scenario:
    kind, _, name = key.partition(":")
    match kind:
        case "growth":
            return grown(scenario, system, read_number(value.removesuffix("%")))
        case "nodes" | "price":
            position = groups_of(scenario, system).index(find_group(scenario, system, name))
            fields = {"count": read_number(value, whole=True)} if kind == "nodes" else {"price": read_number(value)}
            return change_record(scenario, (system, "nodes" if system == "yarn" else "agents", position), fields)
        case "rack-lost":
            return without_a_rack(scenario, name)
        case "weight":
            return type_weight(scenario, name, value)
        case "guarantee" | "limit":
            resource, _, role = name.partition(":")
            return type_quota(scenario, role, "limit" if kind == "limit" else "guarantee", resource, value)
        case "flag":
            if name in flags.BY_NAME:
                return type_flag(scenario, name, value)
        case "exactly":
            return set_property(scenario, name, value)
    if (place := locate(key)) is None:
        raise InputError(
            f"{quoted(key)} is no setting that is simulated. Name one such as root.etl.capacity, nodes:GROUP, "
            "growth or weight:ROLE."
        )
    if place.setting.key == "maximum-capacity":
        return set_capacity(scenario, place.queue, value, place.name, "maximum-capacity")
    if place.queue:
        QueueTree(yarn_of(scenario).properties).require(place.queue)
    return set_setting(scenario, key, value)


def _with_capacities(scenario: Scenario, parent: str, partition: str, values: dict[str, str]) -> Scenario:
    def with_all(scenario: Scenario, values: dict[str, str]) -> Scenario:
        for queue, value in values.items():
            scenario = set_capacity(scenario, queue, value, partition)
        return scenario

    scenario = with_all(scenario, values)
    if percent_total(yarn_of(scenario).properties, parent, partition) is None:
        return scenario
    kept, *others = values
    if others:  # One stands in for them all while the rest make room.
        total = round(sum(read_number(value.removesuffix("%")) for value in values.values()), 6)
        if total > 100:
            raise InputError(f"{listed(values)} add up to {total:g}%.")
        scenario = with_all(scenario, {kept: plain(total), **dict.fromkeys(others, "0")})
    return with_all(rebalance(scenario, parent, partition, keep=kept), values)
