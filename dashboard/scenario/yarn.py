"""The YARN half of a scenario, in Hadoop's vocabulary."""

from typing import Annotated, Literal

from msgspec import Meta

from dashboard.scenario.base import Count, Name, Positive, Record, Seconds

Resources = dict[str, Annotated[int, Meta(ge=0, le=2**40)]]
Execution = Literal["GUARANTEED", "OPPORTUNISTIC"]
HadoopVersion = Literal["3.4.3", "3.5.0"]


class Partition(Record, frozen=True, kw_only=True):
    name: Name
    exclusive: bool = True


class NodeGroup(Record, frozen=True, kw_only=True):
    """Identical nodes, dealt in turn to their racks."""

    name: Name
    count: Count = 1
    racks: Positive = 1
    partition: str = ""
    resources: Resources
    attributes: dict[str, str] = {}
    hosts: tuple[Name, ...] = ()  # Real names for the first nodes, in place of name-1, name-2, ...
    rack_names: tuple[Name, ...] = ()  # In place of rack-1, rack-2, ...
    price: Annotated[float, Meta(ge=0)] | None = None  # Of one node for one hour.

    def node_name(self, position: int) -> str:
        return self.hosts[position] if position < len(self.hosts) else f"{self.name}-{position + 1}"

    def rack_name(self, position: int) -> str:
        if self.rack_names:
            return self.rack_names[position % len(self.rack_names)]
        return f"rack-{position % self.racks + 1}"


class Request(Record, frozen=True, kw_only=True):
    """Identical containers that an app asks for together."""

    count: Count = 1
    resources: Resources
    duration: Seconds | None = None  # None: for ever.
    partition: str | None = None  # None: the app's, else the queue's default.
    execution: Execution = "GUARANTEED"
    tags: tuple[Name, ...] = ()
    constraint: str | None = None
    priority: Count = 1  # Lower numbers go first.
    delay: Seconds = 0  # Due this long after the app's submission.
    stage: Count = 0  # Due once every request of a lower stage has ended, as reduces follow maps.
    hosts: tuple[Name, ...] = ()
    racks: tuple[Name, ...] = ()
    relax_locality: bool = True


class App(Record, frozen=True, kw_only=True):
    name: Name
    queue: str = "default"
    user: Name = "user1"
    submit: Seconds = 0
    master: Resources | None = None  # None: unmanaged, taking no container.
    requests: tuple[Request, ...] = ()  # With none, the master runs for ever.
    partition: str | None = None
    priority: Count | None = None  # Higher numbers go first. None: the queue's default.
    lifetime: Positive | None = None
    relaunch: bool = False  # Ask again for containers, and the master, that were preempted, evicted or lost?
    recorded_wait: Seconds | None = None  # From submission to launch on the cluster it was imported from.


class Stream(Record, frozen=True, kw_only=True):
    """Apps that arrive in one queue at random, drawn from the scenario's seed."""

    name: Name
    queue: str
    apps_per_hour: Annotated[float, Meta(ge=0)]
    start: Seconds = 0
    end: Seconds = 3_600
    daily_swing: Annotated[float, Meta(ge=0, le=1)] = 0  # The rate's rise at the peak, as a share of the mean.
    peak_hour: Annotated[float, Meta(ge=0, le=24)] = 14
    users: Positive = 1
    master: Resources | None = None
    resources: Resources
    containers: Positive = 10  # The mean for one app.
    containers_spread: Annotated[float, Meta(ge=0, le=10)] = 0.5  # Standard deviation over mean.
    duration: Annotated[float, Meta(gt=0, le=10**8)] = 300
    duration_spread: Annotated[float, Meta(ge=0, le=10)] = 0.5  # At 1, durations are exponential.
    partition: str | None = None
    execution: Execution = "GUARANTEED"
    relaunch: bool = True


class Reported(Record, frozen=True, kw_only=True):
    """A queue's effective resources as a real ResourceManager gave them."""

    queue: Name
    partition: str = ""
    guaranteed: Resources
    maximum: Resources


class Baseline(Record, frozen=True, kw_only=True):
    """The configuration as it was imported, from which a change is measured."""

    properties: dict[str, str] = {}
    xml: str | None = None  # The text of capacity-scheduler.xml, for its order and comments.
    reported: tuple[Reported, ...] = ()


class Yarn(Record, frozen=True, kw_only=True):
    hadoop: HadoopVersion = "3.4.3"
    properties: dict[str, str] = {}
    partitions: tuple[Partition, ...] = ()
    nodes: tuple[NodeGroup, ...] = ()
    groups: dict[str, tuple[Name, ...]] = {}  # Each user's groups, the primary one first.
    apps: tuple[App, ...] = ()
    generator: tuple[Stream, ...] = ()
    baseline: Baseline | None = None
