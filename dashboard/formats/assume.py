"""What a scenario lacks to be run, made up and labelled so: a queue tree, a cluster and a workload."""

import math
import re

from msgspec.structs import replace

from dashboard.core.yarn.config.check import check_without_advice
from dashboard.core.yarn.config.cluster import CALCULATOR
from dashboard.core.yarn.config.model import Configuration, QueueConfig
from dashboard.core.yarn.config.settings.cluster import DOMINANT_CALCULATOR
from dashboard.formats.keys import (
    NODE_MEMORY,
    NODE_RESOURCE,
    NODE_VCORES,
    PREFIX,
    RESOURCE_TYPES,
    scheduler_part,
    whole_number,
)
from dashboard.scenario.limits import MAX_NODES
from dashboard.scenario.mesos import AgentGroup, Framework, Mesos, TaskRequest
from dashboard.scenario.model import Assumption, Scenario
from dashboard.scenario.wording import counted, listed
from dashboard.scenario.workload import HOUR
from dashboard.scenario.yarn import NodeGroup, Resources, Stream, Yarn

NODES = 20
LABELLED_NODES = 4
MOST_STREAMS = 12
MOST_CONTAINERS = 10_000  # Keeps the first charts quick, however large the cluster.
DEMAND = (1.4, 0.5, 0.9)  # Of the guarantee, queue by queue, so that some borrow and some lend.
DURATION = 600
ASSUMED = "assumed"
_TREE, _NODES, _WORK = "No queue tree was given", "No nodes were given", "No workload was given"
_LABEL = re.compile(r"\.accessible-node-labels\.([^.]+)\.capacity$")


def complete(scenario: Scenario, workload: bool = True) -> Scenario:
    yarn, mesos, notes = scenario.yarn, scenario.mesos, []
    if yarn and not has_own_queues(yarn):
        yarn = replace(yarn, properties=_tree(yarn) | yarn.properties)
        text = f"{_TREE}, so the queues that the apps name, or just default, share the cluster equally."
        notes.append(Assumption(about="configuration", text=text))
    if yarn and not yarn.nodes:
        yarn = replace(yarn, nodes=_nodes(yarn))
        count = counted(sum(group.count for group in yarn.nodes), "node")
        notes.append(
            Assumption(about="cluster", text=f"{_NODES}, so the cluster is assumed: {count}, {size_note(yarn)}")
        )
    if workload and yarn and not (yarn.apps or yarn.generator) and (streams := _streams(yarn)):
        yarn = replace(yarn, generator=streams)
        queues = listed(dict.fromkeys(stream.queue for stream in streams), 3)
        text = f"{_WORK}, so an hour of random apps is assumed, asking 50% to 140% of the guarantee of {queues}."
        notes.append(Assumption(about="workload", text=text))
    if mesos and not mesos.agents:
        mesos = replace(mesos, agents=_agents())
        text = f"{_NODES}, so the Mesos cluster is assumed: {NODES} agents of 64 GiB and 16 CPUs."
        notes.append(Assumption(about="cluster", text=text, system="mesos"))
    if workload and mesos and not mesos.frameworks:
        mesos = replace(mesos, frameworks=_frameworks(mesos))
        text = f"{_WORK}, so each Mesos role is assumed to have a framework with more small tasks than can run."
        notes.append(Assumption(about="workload", text=text, system="mesos"))
    return replace(scenario, yarn=yarn, mesos=mesos, assumptions=(*scenario.assumptions, *notes))


def has_own_queues(yarn: Yarn) -> bool:
    """A scheduler file with no tree gets none made up: Hadoop would refuse it, and that is the answer."""
    return bool(yarn.baseline and yarn.baseline.xml) or any(key.startswith(PREFIX + "root.") for key in yarn.properties)


def withdrawn(scenario: Scenario, system: str = "yarn") -> Scenario:
    """The scenario without what `complete` made up for one system and nobody has edited, ready for real data."""
    yarn, mesos, gone = scenario.yarn, scenario.mesos, []
    made_up = {
        each.about: each
        for each in scenario.assumptions
        if each.system == system and each.text.startswith((_TREE, _NODES, _WORK))
    }
    if system == "yarn" and yarn:
        if "workload" in made_up and not yarn.apps and yarn.generator == _streams(yarn):
            yarn = replace(yarn, generator=())
            gone.append(made_up["workload"])
        if "cluster" in made_up and not scenario.events and yarn.nodes == _nodes(yarn):
            yarn = replace(yarn, nodes=())
            gone.append(made_up["cluster"])
        if "configuration" in made_up and scheduler_part(tree := _tree(yarn)).items() <= yarn.properties.items():
            given = {key: value for key, value in yarn.properties.items() if tree.get(key) != value}
            yarn = replace(yarn, properties=given)
            gone.append(made_up["configuration"])
    if system == "mesos" and mesos and "workload" in made_up and mesos.frameworks == _frameworks(mesos):
        mesos = replace(mesos, frameworks=())
        gone.append(made_up["workload"])
    assumptions = tuple(each for each in scenario.assumptions if each not in gone)
    return replace(scenario, yarn=yarn, mesos=mesos, assumptions=assumptions)


def node_size(properties: dict[str, str]) -> Resources:
    """What the NodeManagers' own settings say, or a common machine."""
    size = {
        "memory-mb": whole_number(properties, NODE_MEMORY, 65_536),
        "vcores": whole_number(properties, NODE_VCORES, 16),
    }
    for name in re.findall(r"[^,\s]+", properties.get(RESOURCE_TYPES, "")):
        size.setdefault(name, whole_number(properties, NODE_RESOURCE + name, 4))
    size.pop("memory", None)
    return size


def size_note(yarn: Yarn) -> str:
    size = node_size(yarn.properties)
    source = f", as {NODE_MEMORY} says" if NODE_MEMORY in yarn.properties else ""
    return f"each with {size['memory-mb'] / 1024:,.4g} GiB and {counted(size['vcores'], 'vcore')}{source}."


def nodes_totalling(totals: dict[str, Resources]) -> tuple[NodeGroup, ...]:
    """Nodes of about 64 GiB that add up to each partition's total exactly: equal ones, and one with the remainder."""
    groups = []
    for partition, total in totals.items():
        count = max(1, min(total.get("memory-mb", 0) // 65_536, total.get("vcores", 1), MAX_NODES // 10))
        each = {name: amount // count for name, amount in total.items()}
        last = {name: amount - each[name] * (count - 1) for name, amount in total.items()}
        name = _named(partition)
        if last == each or count == 1:
            groups.append(NodeGroup(name=name, count=count, partition=partition, resources=each))
        else:
            groups.append(NodeGroup(name=name, count=count - 1, partition=partition, resources=each))
            groups.append(NodeGroup(name=f"{name}-rest", partition=partition, resources=last))
    return tuple(groups)


def _named(partition: str) -> str:
    return f"{ASSUMED}-{partition}" if partition else ASSUMED


def _tree(yarn: Yarn) -> dict[str, str]:
    children: dict[str, dict[str, None]] = {}
    for queue in dict.fromkeys(app.queue for app in yarn.apps) or ["default"]:
        parent = "root"
        for name in queue.removeprefix("root.").split("."):
            children.setdefault(parent, {})[name] = None
            parent += f".{name}"
    labels = dict.fromkeys(
        group.partition for group in yarn.nodes if group.partition and group.name != _named(group.partition)
    )
    properties = {CALCULATOR: DOMINANT_CALCULATOR} if yarn.properties.get(RESOURCE_TYPES) else {}
    sizes = [request.resources for app in yarn.apps for request in app.requests] + [
        app.master or {} for app in yarn.apps
    ]
    for resource, unit, usual in (("memory-mb", "mb", 8192), ("vcores", "vcores", 4)):
        if (largest := max((size.get(resource, 0) for size in sizes), default=0)) > usual:
            properties[f"yarn.scheduler.maximum-allocation-{unit}"] = str(largest)
    for parent, names in children.items():
        properties[f"{PREFIX}{parent}.queues"] = ",".join(names)
        for name in names:
            for label in ("", *(f"accessible-node-labels.{label}." for label in labels)):
                properties[f"{PREFIX}{parent}.{name}.{label}capacity"] = "1w"
            if f"{parent}.{name}" not in children:
                properties[f"{PREFIX}{parent}.{name}.user-limit-factor"] = "-1"
    return properties


def _nodes(yarn: Yarn) -> tuple[NodeGroup, ...]:
    labels = [found[1] for key in yarn.properties if (found := _LABEL.search(key))]
    labels += [app.partition for app in yarn.apps if app.partition]
    size = node_size(yarn.properties)
    groups = tuple(
        NodeGroup(
            name=_named(label), count=LABELLED_NODES if label else NODES, racks=2, partition=label, resources=size
        )
        for label in dict.fromkeys(["", *labels, *(partition.name for partition in yarn.partitions)])
    )
    if not any("[" in value for value in yarn.properties.values()):
        return groups
    # Absolute capacities would be scaled down on a cluster that is smaller than they were written for.
    configuration = check_without_advice(replace(yarn, nodes=groups))
    return tuple(replace(group, count=_enough(group, configuration, len(groups))) for group in groups)


def _enough(group: NodeGroup, configuration: Configuration, groups: int) -> int:
    shares = [share for child in configuration.root.children if (share := child.shares.get(group.partition))]
    needed = group.count
    for name, *amounts in zip(configuration.resources, *(share.configured_minimum for share in shares), strict=False):
        needed = max(needed, math.ceil(sum(amounts) / group.resources.get(name, math.inf)))
    return min(needed, MAX_NODES // (2 * groups))


def _streams(yarn: Yarn) -> tuple[Stream, ...]:
    configuration = check_without_advice(yarn)
    leaves = [queue for queue in configuration.queues.values() if queue.is_leaf and queue.parent and not queue.stopped]
    cluster = sum(group.count * group.resources.get("memory-mb", 0) for group in yarn.nodes)
    places = [
        (queue, partition, share.guaranteed[0])
        for queue in leaves
        for partition, share in queue.shares.items()
        if share.guaranteed and share.guaranteed[0] > 0
    ]
    # A refused configuration has no shares, and still needs work for when it has been repaired.
    places = places or [(queue, "", cluster // len(leaves)) for queue in leaves]
    places = sorted(places, key=lambda place: -place[2])[:MOST_STREAMS]
    return tuple(_stream(yarn, *place, DEMAND[rank % len(DEMAND)], cluster) for rank, place in enumerate(places))


def _stream(yarn: Yarn, queue: QueueConfig, partition: str, guarantee: int, demand: float, cluster: int) -> Stream:
    step = whole_number(yarn.properties, "yarn.scheduler.minimum-allocation-mb", 1024)
    node = min(group.resources.get("memory-mb", step) for group in yarn.nodes)
    largest = min(8192, node // 4, guarantee // 4, *queue.maximum_allocation[:1])
    size = max(step, largest // max(step, 1024) * max(step, 1024) or largest)
    duration = max(DURATION, round(cluster / 8192 * HOUR / MOST_CONTAINERS))
    slots = max(1, guarantee * demand / size)
    containers = max(2, round(slots / 4))
    return Stream(
        name=f"{ASSUMED}-{queue.path.removeprefix('root.')[-800:]}" + (f"-{partition}" if partition else ""),
        queue=queue.path,
        apps_per_hour=max(4, round(slots / containers * HOUR / duration)),
        users=3,
        master={"memory-mb": min(size, max(step, 1024)), "vcores": 1},
        resources={"memory-mb": size, "vcores": 1},
        containers=containers,
        duration=duration,
        partition=None if partition == (queue.default_partition or "") else partition,
    )


def _agents() -> tuple[AgentGroup, ...]:
    return (AgentGroup(name=ASSUMED, count=NODES, resources={"cpus": 16, "mem": 65_536, "disk": 1_048_576}),)


def _frameworks(mesos: Mesos) -> tuple[Framework, ...]:
    reserved = [reservation.roles[-1] for group in mesos.agents for reservation in group.reservations]
    roles = list(dict.fromkeys([*(role.name for role in mesos.roles), *reserved]))[:MOST_STREAMS] or ["*"]
    cpus = sum(group.count * group.resources.get("cpus", 0) for group in mesos.agents)
    count = min(MOST_CONTAINERS, max(4, round(2 * cpus))) // len(roles) + 1
    tasks = TaskRequest(count=count, resources={"cpus": 1, "mem": 2048}, duration=DURATION)
    return tuple(Framework(name=f"{ASSUMED}-{role}", roles=(role,), requests=(tasks,)) for role in roles)
