"""The Mesos half of a scenario, in the master's vocabulary. Memory and disk are in MB."""

from typing import Annotated, Literal

from msgspec import Meta

from dashboard.scenario.base import Count, Name, Positive, Record, Seconds

Scalars = dict[str, Annotated[float, Meta(ge=0, le=10**12)]]
Megabytes = Annotated[float, Meta(gt=0, le=10**12)]
FlagValue = bool | float | str | tuple[str, ...]
AgentCapability = Literal["MULTI_ROLE", "HIERARCHICAL_ROLE", "RESERVATION_REFINEMENT"]


class Role(Record, frozen=True, kw_only=True):
    name: Name  # A path, such as eng/web. Roles that are only used, and not listed, have weight 1 and no quota.
    weight: Annotated[float, Meta(gt=0, le=10**12)] = 1
    guarantee: Scalars = {}
    limit: Scalars = {}  # A resource that is left out is unlimited.


class Reservation(Record, frozen=True, kw_only=True):
    roles: tuple[Name, ...]  # Two or more: a refinement.
    resources: Scalars
    dynamic: bool = False  # Was the first made while the agent ran? Those that refine it always are.


class Volume(Record, frozen=True, kw_only=True):
    name: Name
    role: Name
    disk: Megabytes
    shared: bool = False


class AgentGroup(Record, frozen=True, kw_only=True):
    """Identical agents."""

    name: Name
    count: Count = 1
    region: str | None = None
    resources: Scalars
    revocable: Scalars = {}  # On top of `resources`.
    reservations: tuple[Reservation, ...] = ()  # Out of `resources`.
    volumes: tuple[Volume, ...] = ()  # Out of `resources.disk`, beside the reservations. Each agent has its own.
    mounts: tuple[Megabytes, ...] = ()  # Unreserved MOUNT disks, out of `resources.disk`. Each goes whole.
    lacks: tuple[AgentCapability, ...] = ()  # The agent capabilities that an old agent does not have.
    hosts: tuple[Name, ...] = ()  # Real names for the first agents, in place of name-1, name-2, ...
    price: Annotated[float, Meta(ge=0)] | None = None  # Of one agent for one hour.

    def node_name(self, position: int) -> str:
        return self.hosts[position] if position < len(self.hosts) else f"{self.name}-{position + 1}"


class TaskRequest(Record, frozen=True, kw_only=True):
    """Identical tasks that a framework wants to launch."""

    count: Count = 1
    resources: Scalars
    duration: Seconds | None = None  # None: for ever.
    role: Name | None = None  # None: the framework's first.
    revocable: tuple[Name, ...] = ()  # The resources that it takes from the revocable pool, and only from there.
    volume: Name | None = None
    delay: Seconds = 0  # Due this long after the framework subscribes.
    hosts: tuple[Name, ...] = ()  # Launch only on these agents.
    running: bool = False  # Already running on `hosts`, dealt in turn, when the framework subscribes. For imports.


class Framework(Record, frozen=True, kw_only=True):
    name: Name
    roles: tuple[Name, ...] = ("*",)
    capabilities: tuple[Name, ...] = ()
    submit: Seconds = 0
    tasks_per_offer: Positive | None = None  # None: as many as fit.
    refuse_seconds: float = 5
    hoard: bool = False  # Keep the offers that it cannot use, and not decline them?
    suppress: bool = False  # Suppress a role's offers while it has nothing to launch there, and revive when it has?
    answer_seconds: Seconds = 0  # How long it takes to answer an offer.
    min_allocatable_resources: tuple[Scalars, ...] | None = None  # Any one suffices. None: the master's flag.
    relaunch: bool = False  # Replace tasks reported lost, gone, dropped or unknown?
    unreachable_seconds: Seconds | None = None  # With `relaunch`, replace a task after so long in TASK_UNREACHABLE.
    kill_grace_seconds: Seconds = 3  # From a kill to the task's end.
    reservations: tuple[Reservation, ...] = ()  # To make (RESERVE), each once, from the first offer that allows it.
    volumes: tuple[Volume, ...] = ()  # To make (CREATE), each once, from disk that is reserved for the role.
    requests: tuple[TaskRequest, ...] = ()  # With none, it stays subscribed for ever.


class Mesos(Record, frozen=True, kw_only=True):
    region: str | None = None
    flags: dict[str, FlagValue] = {}
    roles: tuple[Role, ...] = ()
    agents: tuple[AgentGroup, ...] = ()
    frameworks: tuple[Framework, ...] = ()
