"""Agents, as the allocator sees them."""

from typing import Final, final

from dashboard.core.mesos import capabilities
from dashboard.core.mesos.resources import Kinds, Part, Resources, as_key, minus, plus, thousandths
from dashboard.core.mesos.roles import top_of
from dashboard.scenario.mesos import AgentGroup, Mesos

# The agent capabilities that an old agent can lack.
MULTI_ROLE: Final = 1
HIERARCHICAL_ROLE: Final = 2
RESERVATION_REFINEMENT: Final = 4
FEATURES: Final = {
    "MULTI_ROLE": MULTI_ROLE,
    "HIERARCHICAL_ROLE": HIERARCHICAL_ROLE,
    "RESERVATION_REFINEMENT": RESERVATION_REFINEMENT,
}


@final
class Profile:
    """What an agent has, whoever uses it. Agents that are alike share one, and it never changes."""

    def __init__(self, total: Resources, needs: int = 0, lacks: int = 0) -> None:
        self.total = total
        self.needs = needs  # The framework capabilities without which the whole agent is hidden.
        self.lacks = lacks
        self.traits = needs << len(FEATURES) | lacks
        self.favours = needs  # Those without which any of it is.
        for part in total:
            self.favours |= part.kind.needs
        self.owners = list({top_of(part.kind.owner): None for part in total if part.kind.owner})  # Top-level roles.
        self.key: object = (self.traits, as_key(total))


@final
class Agent:
    def __init__(self, index: int, name: str, profile: Profile) -> None:
        self.index = index  # Its row in the ledger.
        self.name = name
        self.profile = profile
        self.idle = profile.total  # What no task uses. A shared volume is always idle, and always free.
        self.free = profile.total  # What is idle, and in no offer.
        self.touched = False  # Is it in the allocator's list of those that may have changed?


def resource_names(mesos: Mesos) -> list[str]:
    """Memory, processors, and every other name that the scenario gives an amount."""
    tables: list[dict[str, float]] = []
    for group in mesos.agents:
        tables += [group.resources, group.revocable]
    for role in mesos.roles:
        tables += [role.guarantee, role.limit]
    for framework in mesos.frameworks:
        tables += [request.resources for request in framework.requests]
        tables += [reservation.resources for reservation in framework.reservations]
        tables += [{"disk": volume.disk} for volume in framework.volumes]
    return list(dict.fromkeys(["mem", "cpus"] + [name for table in tables for name in table if table[name] > 0]))


def is_refused(group: AgentGroup, master_region: str | None) -> bool:
    """A master without a domain refuses agents that have one. Matches `Master::_registerSlave`."""
    return bool(group.region) and not master_region


def profile_of(group: AgentGroup, kinds: Kinds, master_region: str | None, filter_gpus: bool) -> Profile:
    """The capabilities that hide it match `isCapableOfReceivingAgent`: any GPU counts, even a busy or reserved one."""
    set_aside: Resources = []
    for size in group.mounts:
        set_aside = plus(set_aside, _disk(kinds, size, (), "", False))
    for reservation in group.reservations:
        set_aside = plus(set_aside, kinds.resources(reservation.resources, reservation.roles, reservation.dynamic))
    for volume in group.volumes:
        set_aside = plus(set_aside, _disk(kinds, volume.disk, (volume.role,), volume.name, volume.shared))
    taken = [Part(kinds.get(name), amount) for name, amount in zip(kinds.names, kinds.sum(set_aside), strict=True)]
    total = plus(set_aside, minus(kinds.resources(group.resources), taken))
    total = plus(total, kinds.resources(group.revocable, revocable=True))

    has_gpus = any(kinds.names[part.kind.resource] == "gpus" for part in total)
    remote = bool(group.region) and group.region != master_region
    needs = (capabilities.GPU_RESOURCES if has_gpus and filter_gpus else 0) | (
        capabilities.REGION_AWARE if remote else 0
    )
    return Profile(total, needs, sum([FEATURES[name] for name in set(group.lacks)]))


def _disk(kinds: Kinds, size: float, stack: tuple[str, ...], volume: str, shared: bool) -> Resources:
    unit = thousandths(size)
    return [Part(kinds.get("disk", stack, volume=volume, shared=shared, unit=unit), unit)] if unit else []
