"""What a Mesos master and its agents would say of a scenario."""

from collections.abc import Iterator
from difflib import get_close_matches

from dashboard.core.mesos import capabilities, flags, operations, roles
from dashboard.core.mesos.agents import is_refused
from dashboard.core.mesos.needs import task_fault
from dashboard.core.mesos.resources import thousandths
from dashboard.core.problems import ERROR, NOT_SIMULATED, WARNING, Problem
from dashboard.scenario.base import InputError
from dashboard.scenario.mesos import AgentGroup, Framework, Mesos, Role


def check(mesos: Mesos) -> list[Problem]:
    """Errors are what the master or an agent refuses outright; a framework that is turned away is only a warning."""
    problems = list(_flag_problems(mesos))
    for role in mesos.roles:
        problems.extend(_role_problems(role))
    problems.extend(_overcommitment(mesos))
    for group in mesos.agents:
        problems.extend(_agent_problems(group, mesos.region))
    volumes = {volume.name for group in mesos.agents for volume in group.volumes}
    volumes.update([volume.name for framework in mesos.frameworks for volume in framework.volumes])
    for framework in mesos.frameworks:
        problems.extend(_framework_problems(framework, volumes))
    return problems


def _flag_problems(mesos: Mesos) -> Iterator[Problem]:
    for name, value in mesos.flags.items():
        if name not in flags.BY_NAME:
            close = get_close_matches(name, list(flags.BY_NAME), 1, 0.8)
            hint = f" Did you mean {close[0]}?" if close else ""
            yield Problem(
                NOT_SIMULATED, "", f"The master flag {name} is not simulated.{hint}", name, "FLAG_NOT_SIMULATED"
            )
            continue
        try:
            flags.read(name, value)
        except InputError as error:
            yield Problem(ERROR, "", str(error), name, "FLAG_VALUE")


def _role_problems(role: Role) -> Iterator[Problem]:
    """Matches `quota::validate` and `QuotaHandler::update`."""
    name = role.name
    if fault := roles.name_fault(name):
        yield Problem(ERROR, name, f"{name!r} is no role name: {fault}. Rename it.", "name", "ROLE_NAME")
    elif "/" in name and (any(role.guarantee.values()) or role.limit):
        message = f"Only a top-level role can have quota. Move the quota of {name} to {roles.top_of(name)}."
        yield Problem(ERROR, name, message, "limit" if role.limit else "guarantee", "NESTED_QUOTA")
    for resource, limit in role.limit.items():
        guarantee = role.guarantee.get(resource, 0.0)
        if thousandths(guarantee) > thousandths(limit):
            message = (
                f"The role {name} is guaranteed {guarantee:.15g} {resource}, above its limit of {limit:.15g}. "
                "Raise the limit or lower the guarantee."
            )
            yield Problem(ERROR, name, message, "guarantee", "GUARANTEE_ABOVE_LIMIT")


def _overcommitment(mesos: Mesos) -> Iterator[Problem]:
    """Matches `QuotaHandler::overcommitCheck`."""
    for resource in dict.fromkeys([name for role in mesos.roles for name in role.guarantee]):
        wanted = sum([thousandths(role.guarantee.get(resource, 0.0)) for role in mesos.roles])
        there = sum([thousandths(group.resources.get(resource, 0.0)) * group.count for group in mesos.agents])
        if wanted > there:
            message = (
                f"The guarantees come to {wanted / 1000:.15g} {resource}, and the agents have {there / 1000:.15g}. "
                "The master takes such a quota only with force. Lower the guarantees or add agents."
            )
            yield Problem(WARNING, "", message, "guarantee", "GUARANTEES_ABOVE_CAPACITY")


def _agent_problems(group: AgentGroup, master_region: str | None) -> Iterator[Problem]:
    where = f"The agents {group.name}"
    if is_refused(group, master_region):
        message = f"{where} have a region and the master has none, so it refuses them. Give the master a region."
        yield Problem(WARNING, "", message, "region", "MASTER_WITHOUT_REGION")
    if thousandths(group.resources.get("gpus", 0.0)) % 1000:
        yield Problem(
            ERROR, "", f"{where} have a fraction of a GPU. Make it a whole number.", "resources", "GPU_FRACTION"
        )
    taken = {"disk": sum([thousandths(size) for size in group.mounts])}
    for reservation in group.reservations:
        if fault := operations.stack_fault(reservation.roles):
            yield Problem(ERROR, "", f"{where} have an invalid reservation: {fault}.", "reservations", "RESERVATION")
        for resource, amount in reservation.resources.items():
            taken[resource] = taken.get(resource, 0) + thousandths(amount)
    named: set[str] = set()
    for volume in group.volumes:
        fault = "there are two of that name" if volume.name in named else operations.stack_fault((volume.role,))
        if fault:
            yield Problem(ERROR, "", f"{where} have an invalid volume, {volume.name}: {fault}.", "volumes", "VOLUME")
        named.add(volume.name)
        taken["disk"] += thousandths(volume.disk)
    for resource, wanted in taken.items():
        there = group.resources.get(resource, 0.0)
        if wanted > thousandths(there):
            message = (
                f"{where} have {there:.15g} {resource}, but their reservations, volumes and MOUNT disks take "
                f"{wanted / 1000:.15g}. Give them more {resource}, or set less aside."
            )
            yield Problem(ERROR, "", message, "reservations", "RESERVED_ABOVE_TOTAL")


def _framework_problems(framework: Framework, volumes: set[str]) -> Iterator[Problem]:
    own = roles.roles_of(framework)
    role = own[0] if own else ""
    who = f"the framework {framework.name}"
    try:
        mask = capabilities.mask_of(framework.capabilities)
    except InputError as error:
        yield Problem(ERROR, role, f"In {who}, {error}", "capabilities", "CAPABILITY")
        return
    if fault := roles.refusal_of(framework):
        yield Problem(WARNING, role, f"The master refuses {who}: {fault}.", "roles", "SUBSCRIPTION")
        return
    for reservation in framework.reservations:
        if fault := operations.reserve_fault(reservation, own, mask):
            yield Problem(WARNING, role, f"A reservation of {who} is never made: {fault}.", "reservations", "RESERVE")
    for volume in framework.volumes:
        if fault := operations.create_fault(volume, own, mask):
            yield Problem(
                WARNING, role, f"The volume {volume.name} of {who} is never made: {fault}.", "volumes", "CREATE"
            )
    for number, request in enumerate(framework.requests, 1):
        if request.count and (fault := task_fault(request, own)):
            yield Problem(WARNING, role, f"The master refuses request {number} of {who}: {fault}.", "requests", "TASK")
        elif request.volume and request.volume not in volumes:
            message = (
                f"Request {number} of {who} waits for the volume {request.volume}, which no agent has. Add it to one."
            )
            yield Problem(WARNING, role, message, "requests", "NO_SUCH_VOLUME")
