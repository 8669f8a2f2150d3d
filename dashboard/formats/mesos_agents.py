"""Agents as a Mesos master's JSON describes them, and their folding into groups."""

from collections.abc import Iterable
from typing import Any, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dashboard.formats.hosts import UniqueNames
from dashboard.formats.source import shaped
from dashboard.scenario.mesos import AgentCapability, AgentGroup, Reservation, Scalars, Volume

Flat = dict[str, float | str]  # Ranges and sets are text.
_REVOCABLE = "_revocable"


class Scalar(Struct):
    value: float = 0


class _Reservation(Struct):
    role: str = "*"
    type: str = "STATIC"


class _Disk(Struct):
    persistence: dict[str, Any] | None = None
    source: dict[str, Any] = {}


class Resource(Struct):
    name: str
    scalar: Scalar | None = None
    reservations: list[_Reservation] = []
    reservation: dict[str, Any] | None = None  # The older mark of a dynamic one.
    disk: _Disk | None = None
    shared: dict[str, Any] | None = None
    revocable: dict[str, Any] | None = None


class _Named(Struct):
    name: str


class _FaultDomain(Struct):
    region: _Named


class Domain(Struct):
    fault_domain: _FaultDomain | None = None


class Agent(Struct):
    id: str
    resources: Flat
    hostname: str = ""
    active: bool = True
    deactivated: bool = False
    domain: Domain | None = None
    capabilities: list[str] | None = None
    reserved_resources: dict[str, Flat] = {}
    reserved_resources_full: dict[str, list[Resource]] | None = None
    unreserved_resources_full: list[Resource] = []


def region_of(domain: Domain | None) -> str | None:
    return domain.fault_domain.region.name if domain and domain.fault_domain else None


def amounts_in(flat: Flat) -> Scalars:
    numbers = {name: value for name, value in sorted(flat.items()) if not str(value).startswith(("[", "{"))}
    return shaped(numbers, Scalars)


def scalars(flat: Flat) -> tuple[Scalars, Scalars]:
    """The firm amounts and the revocable ones, without the zeros that a master always writes."""
    amounts = {name: value for name, value in amounts_in(flat).items() if value > 0}
    return (
        {name: value for name, value in amounts.items() if not name.endswith(_REVOCABLE)},
        {name.removesuffix(_REVOCABLE): value for name, value in amounts.items() if name.endswith(_REVOCABLE)},
    )


def agent_group(agent: Agent, name: str) -> AgentGroup:
    firm, revocable = scalars(agent.resources)
    reserved: dict[tuple[tuple[str, ...], bool], Scalars] = {}
    volumes = []
    if agent.reserved_resources_full is None:
        reserved = {((role,), False): scalars(flat)[0] for role, flat in agent.reserved_resources.items()}
    for role, resources in (agent.reserved_resources_full or {}).items():
        for each in resources:
            if not (each.scalar and each.scalar.value > 0) or each.revocable is not None:
                continue
            if each.disk and each.disk.persistence:
                volume = str(each.disk.persistence.get("id") or "volume")
                volumes.append(Volume(name=volume, role=role, disk=each.scalar.value, shared=each.shared is not None))
                continue
            stack = tuple(layer.role for layer in each.reservations) or (role,)
            dynamic = each.reservations[0].type == "DYNAMIC" if each.reservations else each.reservation is not None
            amounts = reserved.setdefault((stack, dynamic), {})
            amounts[each.name] = round(amounts.get(each.name, 0) + each.scalar.value, 3)
    listed = agent.capabilities
    return AgentGroup(
        name=name,
        region=region_of(agent.domain),
        resources=firm,
        revocable=revocable,
        reservations=tuple(
            Reservation(roles=roles, resources=amounts, dynamic=dynamic)
            for (roles, dynamic), amounts in sorted(reserved.items())
            if amounts
        ),
        volumes=tuple(volumes),
        mounts=tuple(
            each.scalar.value
            for each in agent.unreserved_resources_full
            if each.scalar and each.disk and each.disk.source.get("type") == "MOUNT"
        ),
        lacks=() if listed is None else tuple(each for each in get_args(AgentCapability) if each not in listed),
    )


def fold_agents(agents: Iterable[AgentGroup]) -> tuple[AgentGroup, ...]:
    """Agents that differ only in name become one group."""
    kinds: dict[bytes, list[AgentGroup]] = {}
    for agent in agents:
        kinds.setdefault(msgspec.json.encode(replace(agent, name=""), order="sorted"), []).append(agent)
    names = UniqueNames()
    groups = []
    for members in kinds.values():
        size = members[0].resources
        name = names.take(f"agent-{size.get('mem', 0) / 1024:.0f}g-{size.get('cpus', 0):g}c")
        groups.append(replace(members[0], name=name, count=len(members), hosts=tuple(each.name for each in members)))
    return tuple(groups)
