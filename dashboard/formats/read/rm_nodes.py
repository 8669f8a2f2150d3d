"""The ResourceManager's /nodes. Fields are those of its NodeInfo."""

from collections import Counter

from msgspec import Struct, field

from dashboard.formats.draft import Draft
from dashboard.formats.hosts import DEFAULT_RACK, Host
from dashboard.formats.rest import ResourceInfo
from dashboard.formats.source import Source, many
from dashboard.scenario.limits import MAX_NODES, within
from dashboard.scenario.wording import counted
from dashboard.scenario.yarn import Resources


class _Attribute(Struct):
    name: str
    value: str | None = None


class _Attributes(Struct, rename="camel"):
    node_attribute_info: list[_Attribute] | _Attribute | None = None


class _Node(Struct, rename="camel"):
    id: str
    node_host_name: str | None = None
    rack: str | None = None
    state: str = "RUNNING"
    node_labels: list[str] | str | None = None
    node_attributes_info: _Attributes | str | None = None
    total_resource: ResourceInfo | None = None
    used_resource: ResourceInfo | None = None
    available_resource: ResourceInfo | None = None
    used_memory: int = field(default=0, name="usedMemoryMB")
    free_memory: int = field(default=0, name="availMemoryMB")
    used_virtual_cores: int = 0
    available_virtual_cores: int = 0
    used_gpus: int = field(default=0, name="usedGPUs")  # In forks from before Hadoop had resource types.
    free_gpus: int = field(default=0, name="availableGPUs")


class _Nodes(Struct):
    node: list[_Node] | _Node | None = None


class _Answer(Struct):
    nodes: _Nodes | None


def recognises(source: Source) -> bool:
    return source.keys == {"nodes"}


def read(source: Source, draft: Draft) -> None:
    within(source.text.count("RUNNING"), MAX_NODES, "running nodes", "Keep one partition's.")
    listed = source.shaped(_Answer).nodes
    nodes = many(listed.node) if listed else []
    running = [node for node in nodes if node.state == "RUNNING"]
    sharing = Counter(node.node_host_name for node in running)
    for node in running:
        name = node.node_host_name if node.node_host_name and sharing[node.node_host_name] == 1 else node.id
        info = node.node_attributes_info
        attributes = many(info.node_attribute_info) if isinstance(info, _Attributes) else []
        draft.hosts[name] = Host(
            name,
            _total(node),
            node.rack or DEFAULT_RACK,
            next(iter(many(node.node_labels)), ""),
            tuple(sorted((each.name, each.value or "") for each in attributes)),
        )
    draft.say(f"the ResourceManager's /nodes, with {counted(len(running), 'running node')}.")
    for state, count in Counter(node.state for node in nodes if node.state != "RUNNING").items():
        draft.leave_out(f"{counted(count, 'node')} in the state {state}, where nothing new is scheduled.")


def _total(node: _Node) -> Resources | None:
    if node.total_resource:
        return node.total_resource.amounts()
    total = Counter({"yarn.io/gpu": node.used_gpus + node.free_gpus})
    for part in (node.used_resource, node.available_resource):
        total.update(part.amounts() if part else {})
    # Free vcores are negative where the memory-only calculator has overcommitted them.
    memory = node.used_memory + node.free_memory or total["memory-mb"]
    vcores = node.used_virtual_cores + node.available_virtual_cores or total["vcores"]
    custom = {name: amount for name, amount in total.items() if amount and name not in ("memory-mb", "vcores")}
    return {"memory-mb": memory, "vcores": vcores, **custom} if memory else None
