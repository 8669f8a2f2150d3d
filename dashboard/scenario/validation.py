"""What a scenario's types cannot say: names are unique, references resolve, numbers are finite, limits hold.

`core.validation.validate` adds the rules that need a scheduler's vocabulary, and is the one to call.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from dashboard.scenario.base import InputError
from dashboard.scenario.limits import MAX_AMOUNT, MAX_APPS, MAX_DEPTH, MAX_NODES, MAX_QUEUES, check_containers, within
from dashboard.scenario.mesos import AgentGroup, Mesos, Scalars
from dashboard.scenario.model import Event, Scenario
from dashboard.scenario.wording import quoted, suggestion
from dashboard.scenario.workload import HOUR
from dashboard.scenario.yarn import App, NodeGroup, Resources, Stream, Yarn

_ROOT = "yarn.scheduler.capacity.root."
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SLIPS = {"memory": "memory-mb", "memory_mb": "memory-mb", "mem": "memory-mb", "cpus": "vcores", "vCores": "vcores"}


def check_meaning(scenario: Scenario) -> None:
    yarn, mesos = scenario.yarn or Yarn(), scenario.mesos or Mesos()
    _check_sizes(yarn, mesos)
    check_properties(yarn.properties)
    _check_yarn(yarn)
    _check_mesos(mesos)
    for event, noun, known in stray_events(scenario):
        fix = suggestion(event.target, known) or " Change its target, or remove it."
        raise InputError(
            f"The {event.kind} event at {event.at:g} s names {quoted(event.target)}, which is no {noun}.{fix}"
        )


def check_tree_size(properties: dict[str, str]) -> None:
    lists = {key: value for key, value in properties.items() if key.endswith(".queues") and key.startswith(_ROOT)}
    queues = sum(value.count(",") + 1 for value in lists.values())
    within(queues, MAX_QUEUES, "queues", "Keep only the branch that you are studying.")
    depth = max((key.count(".") - _ROOT.count(".") + 1 for key in lists), default=0)
    within(depth, MAX_DEPTH, "levels of queues", "Flatten the tree.")


def check_properties(properties: dict[str, str]) -> None:
    check_tree_size(properties)
    if _NOT_IN_XML.search("".join(properties) + "".join(properties.values())):
        key = next(key for key, value in properties.items() if _NOT_IN_XML.search(key + value))
        raise InputError(f"The property {key!a} holds a control character, which Hadoop's XML cannot. Remove it.")


def _check_sizes(yarn: Yarn, mesos: Mesos) -> None:
    nodes = sum(group.count for group in yarn.nodes) + sum(group.count for group in mesos.agents)
    within(nodes, MAX_NODES, "nodes", "Lower a group's count.")
    within(len(mesos.roles), MAX_QUEUES, "roles", "Keep only the roles that you are studying.")
    apps: float = len(yarn.apps) + len(mesos.frameworks)
    containers: float = sum(request.count for app in yarn.apps for request in app.requests)
    containers += sum(request.count for framework in mesos.frameworks for request in framework.requests)
    for stream in yarn.generator:
        if stream.end < stream.start:
            raise InputError(f"The generator {quoted(stream.name)} ends before it starts. Raise its end.")
        _finite(stream.apps_per_hour, f"apps_per_hour of the generator {quoted(stream.name)}")
        drawn = stream.apps_per_hour * (1 + stream.daily_swing) * (stream.end - stream.start) / HOUR
        apps += drawn
        containers += drawn * stream.containers
    drawn_too = ", with what the generator would draw at its peak rate" if yarn.generator else ""
    within(apps, MAX_APPS, f"apps{drawn_too}", "Take a shorter period.")
    check_containers(containers, drawn_too)


def _check_yarn(yarn: Yarn) -> None:
    _unique("partitions", [partition.name for partition in yarn.partitions])
    _unique("apps", [app.name for app in yarn.apps])
    _unique("generators", [stream.name for stream in yarn.generator])
    _check_groups("node", yarn.nodes)
    streams = {stream.name: stream for stream in yarn.generator}
    for app in yarn.apps if streams else ():
        if stream := _drawn_by(app.name, streams):
            raise InputError(
                f"The app {quoted(app.name)} has a name that the generator {quoted(stream.name)} gives to its own "
                "apps. Rename one of them."
            )
    _check_resource_names("app", yarn.apps, _sizes_of_apps)
    _check_resource_names("node group", yarn.nodes, lambda groups: [group.resources for group in groups])
    _check_resource_names("generator", yarn.generator, _sizes_of_streams)


def _check_resource_names[Row: (App, NodeGroup, Stream)](
    kind: str, rows: Sequence[Row], sizes: Callable[[Sequence[Row]], list[Resources]]
) -> None:
    """All the rows at once, and one by one only to name the one at fault."""

    def slip_in(some: Sequence[Row]) -> str | None:
        return min(_SLIPS.keys() & set(chain.from_iterable(sizes(some))), default=None)

    for row in rows if slip_in(rows) else ():
        if slip := slip_in([row]):
            raise InputError(
                f'The {kind} {quoted(row.name)} has the resource "{slip}", which YARN calls "{_SLIPS[slip]}".'
            )


def _sizes_of_apps(apps: Sequence[App]) -> list[Resources]:
    return [app.master for app in apps if app.master] + [request.resources for app in apps for request in app.requests]


def _sizes_of_streams(streams: Sequence[Stream]) -> list[Resources]:
    return [stream.resources | (stream.master or {}) for stream in streams]


def _check_mesos(mesos: Mesos) -> None:
    _unique("roles", [role.name for role in mesos.roles])
    _unique("frameworks", [framework.name for framework in mesos.frameworks])
    _check_groups("agent", mesos.agents)
    pools = ((scalars, each.count) for each in mesos.agents for scalars in (each.resources, each.revocable))
    _check_total("on the agents", pools)
    _check_total("guaranteed", ((role.guarantee, 1) for role in mesos.roles))
    for role in mesos.roles:
        within(role.name.count("/") + 1, MAX_DEPTH, "levels of roles", "Flatten the tree.")
    for framework in mesos.frameworks:
        _finite(framework.refuse_seconds, f"refuse_seconds of the framework {quoted(framework.name)}")
    for flag, value in mesos.flags.items():
        if isinstance(value, float):
            _finite(value, f"flag {quoted(flag)}")


def _check_total(where: str, tables: Iterable[tuple[Scalars, int]]) -> None:
    totals: dict[str, float] = {}
    for scalars, copies in tables:
        for name, amount in scalars.items():
            totals[name] = totals.get(name, 0) + amount * copies
    for name, total in totals.items():
        within(total, MAX_AMOUNT, f"of {quoted(name)} {where}", "Count it in a larger unit.")


def _check_groups(noun: str, groups: Sequence[NodeGroup | AgentGroup]) -> None:
    _unique(f"{noun} groups", [group.name for group in groups])
    if any(group.hosts for group in groups):
        _unique(f"{noun}s", list(_node_names(groups)))
    for group in groups:
        _finite(group.price or 0, f"price of the {noun} group {quoted(group.name)}")


def stray_events(scenario: Scenario) -> Iterator[tuple[Event, str, set[str]]]:
    """Each event that names nothing, with what it should name and the names that there are."""
    if not scenario.events:
        return
    yarn, mesos = scenario.yarn or Yarn(), scenario.mesos or Mesos()
    frameworks = {framework.name for framework in mesos.frameworks}
    streams = {stream.name: stream for stream in yarn.generator}
    agents = set(_node_names(mesos.agents))
    places = {*_node_names(yarn.nodes), *agents}
    for group in yarn.nodes:
        places.update(map(group.rack_name, range(min(group.count, len(group.rack_names) or group.racks))))
    targets = {
        "kill": (frameworks | {app.name for app in yarn.apps}, "app or framework"),
        **dict.fromkeys(("unreachable", "return", "gone"), (places, "node, agent or rack")),
        **dict.fromkeys(("revoke", "restore"), (agents, "agent")),
        **dict.fromkeys(("suppress", "revive", "reconcile"), (frameworks, "framework")),
    }
    for event in scenario.events:
        known, noun = targets[event.kind]
        if event.target not in known and not (event.kind == "kill" and _drawn_by(event.target, streams)):
            yield event, noun, known


def _node_names(groups: Sequence[NodeGroup | AgentGroup]) -> Iterable[str]:
    return (group.node_name(position) for group in groups for position in range(group.count))


def _drawn_by(app: str, streams: dict[str, Stream]) -> Stream | None:
    stream, _, number = app.rpartition("-")
    return streams.get(stream) if number.isdigit() else None


def _unique(what: str, names: list[str]) -> None:
    if len(set(names)) < len(names):
        name, count = Counter(names).most_common(1)[0]
        raise InputError(f"{count} {what} are named {quoted(name)}. Give each its own name.")


def _finite(number: float, what: str) -> None:
    if not math.isfinite(number):
        raise InputError(f"The {what} is {number}, but must be a finite number.")
