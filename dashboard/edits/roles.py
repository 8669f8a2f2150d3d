"""Mesos roles, their weights and quota; framework capabilities; the master's flags."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec.structs import replace

from dashboard.core.mesos.capabilities import value_of
from dashboard.core.mesos.flags import BY_NAME as FLAGS_BY_NAME
from dashboard.core.mesos.flags import read as read_flag
from dashboard.core.mesos.roles import DEFAULT_ROLE, name_fault, role_tree
from dashboard.edits.keys import is_within
from dashboard.edits.records import change_record, checked_record, copy_name, position_of
from dashboard.edits.systems import drop_orphaned_events, mesos_of, with_mesos
from dashboard.scenario.base import InputError
from dashboard.scenario.mesos import AgentGroup, FlagValue, Framework, Mesos, Role
from dashboard.scenario.model import Scenario

Redirect = Callable[[str], str | None]
Bound = Literal["guarantee", "limit"]


def role_names(mesos: Mesos) -> list[str]:
    """Every role that is listed or used, with its ancestors, each parent before its children."""
    return list(role_tree(mesos))


def role_of(mesos: Mesos, name: str) -> Role:
    """A role's settings, which are the defaults if it is used but not listed."""
    listed = next((role for role in mesos.roles if role.name == name), None)
    if listed is None and name not in role_names(mesos):
        raise InputError(f"There is no role {name}. Give its full name, such as eng/web.")
    return listed or Role(name=name)


def add_role(scenario: Scenario, parent: str, name: str) -> Scenario:
    """Add a role under `parent`, which is empty for the top level."""
    mesos = mesos_of(scenario)
    return with_mesos(scenario, roles=(*mesos.roles, Role(name=_free_path(mesos, parent, name))))


def rename_role(scenario: Scenario, role: str, name: str) -> Scenario:
    return _relocate(scenario, role, role.rpartition("/")[0], name)


def move_role(scenario: Scenario, role: str, parent: str) -> Scenario:
    if is_within(parent, role, "/"):
        raise InputError(f"{role} cannot move into itself. Choose a parent outside it.")
    return _relocate(scenario, role, parent, role.rpartition("/")[2])


def duplicate_role(scenario: Scenario, role: str, name: str | None = None) -> Scenario:
    """Copy a role and its descendants with their weights and quota, but not their frameworks."""
    mesos = mesos_of(scenario)
    role_of(mesos, role)
    names = role_names(mesos)
    parent, _, last = role.rpartition("/")
    copy = _free_path(
        mesos, parent, copy_name(last, {each.rpartition("/")[2] for each in names}) if name is None else name
    )
    copies = [
        replace(role_of(mesos, each), name=copy + each[len(role) :]) for each in names if is_within(each, role, "/")
    ]
    return with_mesos(scenario, roles=(*mesos.roles, *copies))


def delete_role(scenario: Scenario, role: str, work_to: str | None = None) -> Scenario:
    """Delete a role, its descendants and their reservations. Their frameworks join `work_to`, or go too."""
    mesos = mesos_of(scenario)
    role_of(mesos, role)
    if work_to is not None and (is_within(work_to, role, "/") or work_to not in [*role_names(mesos), DEFAULT_ROLE]):
        raise InputError(f"{work_to} cannot take the frameworks of {role}. Choose a role outside it.")
    edited = _follow(
        scenario,
        lambda name: None if is_within(name, role, "/") else name,
        lambda name: work_to if is_within(name, role, "/") else name,
    )
    return drop_orphaned_events(scenario, edited)


def change_role(scenario: Scenario, name: str, fields: Mapping[str, object]) -> Scenario:
    """Change a role's `weight`, `guarantee` or `limit`, listing the role if it was only in use."""
    mesos = mesos_of(scenario)
    old = role_of(mesos, name)
    new = checked_record(Role, fields, old)
    roles = tuple(new if role is old else role for role in mesos.roles)
    return with_mesos(scenario, roles=roles if new in roles else (*roles, new))


def set_quota(scenario: Scenario, role: str, bound: Bound, resource: str, amount: float | None) -> Scenario:
    """Set one resource of a role's guarantee or limit; None removes it."""
    amounts = {**getattr(role_of(mesos_of(scenario), role), bound), resource: amount}
    return change_role(scenario, role, {bound: {name: each for name, each in amounts.items() if each is not None}})


def set_capability(scenario: Scenario, framework: str, capability: str, on: bool) -> Scenario:
    if on:
        value_of(capability)
    place = ("mesos", "frameworks")
    position = position_of(scenario, place, framework)
    held = mesos_of(scenario).frameworks[position].capabilities
    if (capability in held) == on:
        return scenario
    capabilities = (*held, capability) if on else tuple(each for each in held if each != capability)
    return change_record(scenario, (*place, position), {"capabilities": capabilities})


def set_flag(scenario: Scenario, flag: str, value: FlagValue | None) -> Scenario:
    """Set one of the master's flags; None returns it to its default."""
    if value is not None and flag in FLAGS_BY_NAME:
        read_flag(flag, value)
    flags = {**mesos_of(scenario).flags, flag: value}
    return change_record(
        scenario, ("mesos",), {"flags": {name: each for name, each in flags.items() if each is not None}}
    )


def _free_path(mesos: Mesos, parent: str, name: str) -> str:
    if parent == DEFAULT_ROLE:
        raise InputError("The default role * cannot have children. Choose another parent.")
    if parent:
        role_of(mesos, parent)
    path = f"{parent}/{name}" if parent else name
    if fault := "it cannot hold a slash" if "/" in name else name_fault(path):
        raise InputError(f"“{name}” cannot name a role: {fault}. Choose another name.")
    if path in role_names(mesos):
        raise InputError(f"There is already a role {path}. Choose another name.")
    return path


def _relocate(scenario: Scenario, role: str, parent: str, name: str) -> Scenario:
    mesos = mesos_of(scenario)
    role_of(mesos, role)
    if role.rpartition("/")[::2] == (parent, name):
        return scenario
    target = _free_path(mesos, parent, name)

    def moved(old: str) -> str:
        return target + old[len(role) :] if is_within(old, role, "/") else old

    return _follow(scenario, moved, moved)


def _follow(scenario: Scenario, moved: Redirect, work: Redirect) -> Scenario:
    mesos = mesos_of(scenario)
    volumes = [volume for holder in _holders(mesos) for volume in holder.volumes]
    lost = {volume.name for volume in volumes} - {volume.name for volume in volumes if moved(volume.role)}
    frameworks = (_follow_framework(_follow_holdings(each, moved), work, lost) for each in mesos.frameworks)
    return with_mesos(
        scenario,
        roles=tuple(replace(role, name=name) for role in mesos.roles if (name := moved(role.name))),
        agents=tuple(_follow_holdings(group, moved) for group in mesos.agents),
        frameworks=tuple(framework for framework in frameworks if framework),
    )


def _holders(mesos: Mesos) -> list[AgentGroup | Framework]:
    return [*mesos.agents, *mesos.frameworks]


def _follow_holdings[Holder: (AgentGroup, Framework)](holder: Holder, moved: Redirect) -> Holder:
    reservations = (replace(each, roles=_refinements(each.roles, moved)) for each in holder.reservations)
    return replace(
        holder,
        reservations=tuple(each for each in reservations if each.roles),
        volumes=tuple(replace(volume, role=role) for volume in holder.volumes if (role := moved(volume.role))),
    )


def _refinements(stack: tuple[str, ...], moved: Redirect) -> tuple[str, ...]:
    """A reservation stays with its last role, and rests only on that role's ancestors."""
    roles = [role for role in map(moved, stack) if role]
    return tuple(role for role in roles if is_within(roles[-1], role, "/"))


def _follow_framework(framework: Framework, work: Redirect, lost_volumes: set[str]) -> Framework | None:
    roles = tuple(dict.fromkeys(role for role in map(work, framework.roles) if role))
    if framework.roles and not roles:
        return None
    requests = tuple(
        replace(
            request,
            role=request.role and work(request.role),
            volume=None if request.volume in lost_volumes else request.volume,
        )
        for request in framework.requests
        if work(request.role or next(iter(framework.roles), DEFAULT_ROLE))
    )
    return replace(framework, roles=roles, requests=requests)
