"""One held-up request within the scheduler's live state, and the words for its numbers and properties."""

from functools import cached_property
from typing import NamedTuple

from dashboard.analysis.units import MEBIBYTE_RESOURCES, amount, partition_label
from dashboard.analysis.why.episodes import Episode
from dashboard.analysis.why.model import Setting
from dashboard.core.ledger import MASTER
from dashboard.core.simulation import Run
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import Ask
from dashboard.core.yarn.config.catalogue import (
    CLUSTER_SETTINGS,
    LEAF_TEMPLATE,
    LEGACY_TEMPLATE,
    PARENT_TEMPLATE,
    default_of,
    key_of,
)
from dashboard.core.yarn.config.model import QueueConfig
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.diagnosis import Diagnosis
from dashboard.core.yarn.nodes import Node
from dashboard.core.yarn.queues import Lane
from dashboard.core.yarn.resources import Resource, from_names
from dashboard.edits.systems import yarn_of
from dashboard.scenario.yarn import Request


class Check(NamedTuple):
    """What one rule makes of the request, whatever the other rules do."""

    code: str
    rule: str
    stops: bool
    arithmetic: str
    settings: tuple[Setting, ...] = ()
    room: Resource | None = None  # None: it limits no amount.
    nodes: list[Node] | None = None  # None: it does not tell nodes apart.
    resource: int = 0  # The one that the arithmetic is about.
    variant: str = ""  # Where Hadoop has several phrases for the reason.


class Case:
    def __init__(self, run: Run, episode: Episode) -> None:
        assert run.yarn
        self.run = run
        self.scenario = run.scenario
        self.yarn = yarn_of(run.scenario)
        self.cluster = run.yarn
        self.state = run.yarn.state
        self.calculator = self.state.calculator
        self.configuration = self.state.configuration
        self.rules = Diagnosis(self.state)
        self.episode = episode
        self.spec = run.yarn.submissions.specs[episode.app]
        self.row = self.state.ledger.apps[episode.app]
        self.queue = self.configuration.queues.get(self.row.queue)
        self.resources = self.state.ledger.resources
        self.is_master = episode.request == MASTER
        master = Request(resources=self.spec.master or {})
        self.request = master if self.is_master else self.spec.requests[episode.request]

    @property
    def is_alive(self) -> bool:
        """Only then is there an `app`, an `ask` and a `lane`."""
        return self.episode.app in self.state.apps

    @cached_property
    def app(self) -> App:
        return self.state.apps[self.episode.app]

    @cached_property
    def ask(self) -> Ask:
        """A request has several if it was sent again and rounded otherwise. This is the one that waits."""
        kin = [ask for ask in self.app.asks_and_master() if ask.position == self.episode.request]
        return max(kin, key=lambda ask: sum(batch.unplaced + batch.queued for batch in ask.batches))

    @cached_property
    def lane(self) -> Lane:
        return self.app.leaf.lanes[self.ask.partition.index]

    @cached_property
    def asked(self) -> Resource:
        """Before rounding."""
        return from_names(self.request.resources, self.resources)

    @cached_property
    def nodes(self) -> list[Node]:
        """Those that are up in its partition."""
        return [node for node in self.ask.partition.nodes if node.up]

    @property
    def partition(self) -> str:
        return f"the {partition_label(self.ask.partition.name)} partition" if self.yarn.partitions else "the cluster"

    def name_of(self, queue: QueueConfig) -> str:
        """Its short name, unless another queue has that too."""
        namesakes = sum(each.name == queue.name for each in self.configuration.queues.values())
        return queue.name if namesakes <= 1 else queue.path.removeprefix("root.")

    def counted(self, resource: Resource) -> tuple[int, ...]:
        """The amounts that the calculator looks at."""
        return self.state.amounts(resource)[: None if self.calculator.dominant else 1]

    def tightest(self, room: Resource, size: Resource) -> int:
        """The resource of which `room` holds the fewest containers."""
        pairs = zip(self.counted(room), self.counted(size), strict=True)
        return min(((have / need, at) for at, (have, need) in enumerate(pairs) if need > 0), default=(0, 0))[1]

    def ratio(self, part: Resource, whole: Resource) -> float:
        """The largest over the resources that count; 0 where the whole has none."""
        pairs = zip(self.counted(part), self.counted(whole), strict=True)
        return max((some / everything for some, everything in pairs if everything > 0), default=0)

    def words(self, resource: Resource, at: int) -> str:
        """With more digits than a chart has, since a limit can turn on them."""
        value, name = max(0, self.state.amounts(resource)[at]), self.resources[at]
        if name in MEBIBYTE_RESOURCES and value >= 1024:
            return f"{value / 1024:,.2f}".rstrip("0").rstrip(".") + " GiB"
        return amount(value, name).removesuffix("s" if value == 1 else "")

    def size_words(self, size: Resource) -> str:
        *first, last = [self.words(size, at) for at, value in enumerate(self.counted(size)) if value] or ["nothing"]
        return f"{', '.join(first)} and {last}" if first else last

    def setting(self, suffix: str, queue: QueueConfig, value: object, partition: str = "") -> Setting:
        """The property that gives a queue this value: its own, else the cluster's, else the one to set."""
        own, properties = queue_key(suffix, queue, partition), self.yarn.properties
        keys = (own, queue_key(suffix, queue), CS + suffix) if "capacity" not in suffix else (own,)
        key = next((key for key in keys if properties.get(key)), None)
        return Setting(key, properties[key].strip()) if key else Setting(own, str(value), True)

    def cluster_setting(self, key: str) -> Setting:
        given = self.yarn.properties.get(key)
        return Setting(key, given or default_of(CLUSTER_SETTINGS[key], self.yarn.hadoop), not given)


def queue_key(suffix: str, queue: QueueConfig, partition: str = "") -> str:
    """A queue that was created for an app takes its settings from a template."""
    if not queue.is_dynamic or queue.parent is None:
        return key_of(suffix, queue.path, partition)
    listed = next(each for each in lineage(queue) if not each.is_dynamic)
    between = ".*" * (queue.parent.path.count(".") - listed.path.count("."))
    template = LEGACY_TEMPLATE if queue.parent.template else LEAF_TEMPLATE if queue.is_leaf else PARENT_TEMPLATE
    return key_of(suffix, f"{listed.path}{between}.{template}", partition)


def lineage(queue: QueueConfig) -> list[QueueConfig]:
    """The queue, then each above it."""
    return [queue, *(lineage(queue.parent) if queue.parent else ())]


def lanes_above(lane: Lane) -> list[Lane]:
    """The lane, then each above it."""
    return [lane, *(lanes_above(lane.parent) if lane.parent else ())]
