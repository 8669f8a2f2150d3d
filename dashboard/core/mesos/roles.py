"""Role names, their tree, and the roles with which a framework may subscribe."""

from collections.abc import Iterator
from typing import Final

from dashboard.scenario.limits import MAX_DEPTH
from dashboard.scenario.mesos import Framework, Mesos

DEFAULT_ROLE: Final = "*"


def lineage(role: str) -> list[str]:
    """The role's ancestors from the top, then the role."""
    parts = role.split("/")
    return ["/".join(parts[: depth + 1]) for depth in range(len(parts))]


def top_of(role: str) -> str:
    return role.partition("/")[0]


def name_fault(role: str) -> str:
    """Why this is no role name, or nothing. Matches `roles::validate`."""
    if role == DEFAULT_ROLE:
        return ""
    parts = role.split("/")
    for part in parts:
        if not part:
            return "it cannot be empty, start or end with a slash, or have two slashes together"
        if part in (".", "..", "*"):
            return f"no part of it can be {part!r}"
        if part.startswith("-"):
            return "no part of it can start with a dash"
        if any(character in "\t\n\v\f\r \x7f" for character in part):
            return "it cannot hold white space"
    return f"Queuescope simulates at most {MAX_DEPTH} levels" if len(parts) > MAX_DEPTH else ""


def subscription_fault(role: str | None, roles: tuple[str, ...], multi_role: bool) -> str:
    """Why a `FrameworkInfo` with these two fields is refused, or nothing. Matches `validateRoles`."""
    if multi_role and role is not None:
        return "with MULTI_ROLE it must use roles, not role"
    if roles and not multi_role:
        return "several roles need MULTI_ROLE"
    seen: set[str] = set()
    for name in roles if role is None else (role,):
        if name in seen:
            return f"it names the role {name!r} twice"
        if fault := name_fault(name):
            return f"{name!r} is no role name: {fault}"
        seen.add(name)
    return ""


def is_multi_role(framework: Framework) -> bool:
    return "MULTI_ROLE" in framework.capabilities


def refusal_of(framework: Framework) -> str:
    """A scenario has only `roles`: a framework without MULTI_ROLE sends a single one as `role`."""
    if len(framework.roles) == 1 and not is_multi_role(framework):
        return subscription_fault(framework.roles[0], (), False)
    return subscription_fault(None, framework.roles, is_multi_role(framework))


def roles_of(framework: Framework) -> tuple[str, ...]:
    return framework.roles if framework.roles or is_multi_role(framework) else (DEFAULT_ROLE,)


def role_tree(mesos: Mesos) -> dict[str, str]:
    """Every valid role that is listed or used, with its parent ("" at the top). Each subtree follows its root."""
    children: dict[str, dict[str, None]] = {}
    for role in dict.fromkeys(_mentions(mesos)):
        if not name_fault(role):
            for name in lineage(role):
                children.setdefault(name.rpartition("/")[0], {})[name] = None
    tree: dict[str, str] = {}
    pending = list(children.get("", {}))[::-1]
    while pending:
        role = pending.pop()
        tree[role] = role.rpartition("/")[0]
        pending.extend(list(children.get(role, {}))[::-1])
    return tree


def _mentions(mesos: Mesos) -> Iterator[str]:
    for role in mesos.roles:
        yield role.name
    for framework in mesos.frameworks:
        yield from roles_of(framework)
    for group in mesos.agents:
        for reservation in group.reservations:
            yield from reservation.roles
        for volume in group.volumes:
            yield volume.role
