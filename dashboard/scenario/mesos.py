"""The Mesos half of a scenario, in the master's vocabulary."""

from typing import Annotated

from msgspec import Meta

from dashboard.scenario.base import Count, Name, Positive, Record, Seconds

Scalars = dict[str, Annotated[float, Meta(ge=0, le=10**12)]]


class Role(Record, kw_only=True):
    name: Name
    weight: Annotated[float, Meta(gt=0)] = 1
    guarantee: Scalars = {}
    limit: Scalars = {}


class Reservation(Record, kw_only=True):
    roles: tuple[Name, ...]  # Two or more: a refinement.
    resources: Scalars


class Volume(Record, kw_only=True):
    name: Name
    role: Name
    disk: Annotated[float, Meta(gt=0)]
    shared: bool = False


class AgentGroup(Record, kw_only=True):
    name: Name
    count: Count = 1
    region: str | None = None
    resources: Scalars
    revocable: Scalars = {}
    reservations: tuple[Reservation, ...] = ()
    volumes: tuple[Volume, ...] = ()
    price: Annotated[float, Meta(ge=0)] | None = None  # Of one agent for one hour.

    def node_name(self, position: int) -> str:
        return f"{self.name}-{position + 1}"


class TaskRequest(Record, kw_only=True):
    count: Count = 1
    resources: Scalars
    duration: Seconds | None = None
    role: Name | None = None
    revocable: tuple[Name, ...] = ()
    volume: Name | None = None


class Framework(Record, kw_only=True):
    name: Name
    roles: tuple[Name, ...] = ("*",)
    capabilities: tuple[Name, ...] = ()
    submit: Seconds = 0
    tasks_per_offer: Positive | None = None
    refuse_seconds: float = 5
    relaunch: bool = False
    requests: tuple[TaskRequest, ...] = ()


class Mesos(Record, kw_only=True):
    region: str | None = None
    flags: dict[str, bool | float | str | tuple[str, ...]] = {}
    roles: tuple[Role, ...] = ()
    agents: tuple[AgentGroup, ...] = ()
    frameworks: tuple[Framework, ...] = ()
