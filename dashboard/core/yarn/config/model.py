"""A configuration as the scheduler holds it once the properties are read."""

from bisect import bisect_right
from typing import Final

from dashboard.core.problems import ERROR, Problem
from dashboard.core.yarn.config.catalogue import CLUSTER_SETTINGS, default_of
from dashboard.core.yarn.config.keys import KeyIndex
from dashboard.core.yarn.config.properties import Properties
from dashboard.core.yarn.config.rules import Rule
from dashboard.core.yarn.config.settings.kinds import CS, DOUBLE, LONG
from dashboard.core.yarn.config.vector import CapacityType, Entry
from dashboard.core.yarn.java import f32, trim

Vector = tuple[int, ...]  # One amount for each of `Configuration.resources`.
UNLIMITED: Final = 2**31 - 1


class Written:
    """A `capacity` or `maximum-capacity` value, as each of Hadoop's two parsers reads it. Queues share these."""

    def __init__(self, nothing: Vector) -> None:
        self.is_absolute = False  # In brackets, with no percent sign.
        self.amounts = nothing  # The older parser's reading of an absolute value.
        self.units: tuple[str, ...] = ()  # Of those amounts, where one is not its resource's own.
        self.entries: list[Entry] = []  # The vector parser's reading, by resource; empty if it made nothing of it.
        self.types: set[CapacityType] = set()
        self.unknown: list[str] = []  # Resources that the vector names and the cluster lacks.
        self.percent: float | None = None
        self.weight: float | None = None  # Written as `2w`.
        self.vector_weight: float | None = None  # The same weight for every resource, in either form.
        self.unreadable: set[str] = set()  # Those of Hadoop's readings that fail: vector, amounts, weight, percent.


class Share:
    """What a queue may have of one partition, at the cluster's present size. Fractions are 32-bit floats."""

    def __init__(self, nothing: Vector, unset: Written) -> None:
        self.guaranteed = nothing
        self.maximum = nothing
        self.configured_minimum = nothing  # An absolute capacity as it was written.
        self.capacity = 0.0  # Of the parent.
        self.absolute_capacity = 0.0  # Of the partition.
        self.absolute_maximum = 0.0
        self.am_percent = 0.0
        # The rest is for working those out.
        self.written = unset
        self.written_maximum = unset
        self.limit = unset  # The absolute maximum in force: its own, or its parent's.
        self.maximum_capacity = 0.0  # Of the parent's maximum.
        self.weight = -1.0
        self.normalized_weight = 0.0
        self.pooled = False  # Hadoop holds one guarantee for all the active leaves of an absolute legacy template.
        self.scale: list[float | None] = []  # For absolute children that do not fit, by resource. None: as written.


class QueueConfig:
    def __init__(self, path: str, parent: QueueConfig | None) -> None:
        self.path = path
        self.hadoop_path = path  # The same, unless Hadoop has created this path more than once.
        self.name = path.rpartition(".")[2]
        self.parent = parent
        self.children: list[QueueConfig] = []
        self.is_leaf = True
        self.is_dynamic = False  # Created for an app, not listed in the properties.
        self.stopped = False
        self.accessible_partitions: set[str] = set()  # May hold "*".
        self.default_partition: str | None = None
        self.maximum_allocation: Vector = ()
        self.ordering = "fifo"  # A leaf's policy for its apps, or a parent's for its children, as Hadoop names it.
        self.size_based_weight = False
        self.priority = 0
        self.default_app_priority = 0
        self.user_limit_percent = 100.0
        self.user_limit_factor = 1.0
        self.user_weights: dict[str, float] = {}
        self.max_parallel_apps = UNLIMITED
        self.maximum_lifetime = -1
        self.default_lifetime = -1
        self.preemption_disabled = True
        self.intra_queue_preemption_disabled = True
        # These follow the cluster's size.
        self.shares: dict[str, Share] = {}  # For every partition of the cluster.
        self.max_applications = 0
        self.max_applications_per_user = 0
        # The rest is for this package.
        self.listed: list[QueueConfig] = []  # The children, each as often as it is listed.
        self.labels = [""]  # The partitions for which it has properties.
        self.labelled: dict[str, Share] = {}  # Its shares of those, whether or not the cluster has them.
        self.updates = 0
        self.is_absolute = False
        self.state = ""  # As written, in capitals.
        self.own_max_applications = -1
        self.has_default_lifetime = False
        self.creates_flexibly = False
        self.template: QueueConfig | None = None  # Of a parent that creates leaves the legacy way.
        self.activated: dict[str, float] = {}  # By partition: what a template has handed out, or a leaf holds.

    def adopt(self, child: QueueConfig) -> None:
        self.children.append(child)
        self.listed.append(child)


class Configuration:
    def __init__(self, properties: dict[str, str], hadoop: str) -> None:
        self.properties = properties
        self.hadoop = hadoop
        self.resources = ["memory-mb", "vcores"]
        self.dominant = False  # DominantResourceCalculator?
        self.legacy = True
        self.running_monitors: list[str] = []  # In a refresh: those that are not set up again.
        self.started_legacy = False  # After a refresh: the mode at start-up, which one step still follows.
        self.entitlements_moved = False  # By the management policy, at any time.
        self.minimum_allocation: Vector = ()
        self.maximum_allocation: Vector = ()
        self.root = QueueConfig("root", None)
        self.queues = {"root": self.root}  # By path, parents first.
        self.known = {"root": self.root}  # By Hadoop's path: the latest to take each.
        self.problems: list[Problem] = []
        self.read = Properties(properties, self.problems)
        self.keys = KeyIndex(self.read)
        self.units: tuple[str, ...] = ("Mi", "")
        self.nothing: Vector = (0, 0)
        self.unset = Written(self.nothing)
        self.parsed: dict[str, Written] = {}
        self.totals: dict[str, Vector] = {}  # By partition. Empty while the scheduler starts.
        self.total: Vector = (0, 0)
        self.short_names: dict[str, list[QueueConfig]] = {}
        self.unresolved: dict[str, list[int]] = {}  # By short name: when it stopped naming one queue, and resumed.
        self.rules: list[Rule] = []
        self._defaults: dict[str, str] = {}

    @property
    def accepted(self) -> bool:
        return all(problem.severity != ERROR for problem in self.problems)

    def find(self, name: str) -> QueueConfig | None:
        """By path, or by a short name that only one queue has. Matches `CSQueueStore.get`."""
        namesakes = self.short_names.get(name)
        if namesakes:
            return namesakes[0] if len(namesakes) == 1 else None
        return self.known.get(name)

    def is_ambiguous(self, name: str) -> bool:
        return len(self.short_names.get(name, [])) > 1

    def note_names(self, time: int) -> None:
        """The short names stand as they do now from this time on."""
        for name, namesakes in self.short_names.items():
            if (len(namesakes) != 1) != self.was_unresolved(name, time):
                self.unresolved.setdefault(name, []).append(time)

    def was_unresolved(self, name: str, time: int) -> bool:
        return name in self.unresolved and bisect_right(self.unresolved[name], time) % 2 == 1

    def register(self, queue: QueueConfig) -> None:
        self.queues[queue.path] = self.known[queue.hadoop_path] = queue
        if queue.name != "root":
            self.short_names.setdefault(queue.name, []).append(queue)

    def add_created(self, parent: QueueConfig, queue: QueueConfig) -> None:
        """Hadoop creates a queue anew for each app that shortens its path. The earlier ones work on, unknown to it."""
        if queue.hadoop_path in self.known:
            self._forget(self.known[queue.hadoop_path])
        queue.path, copies = f"{parent.path}.{queue.name}", 1
        while queue.path in self.queues:
            copies += 1
            queue.path = f"{parent.path}.{queue.name}#{copies}"
        parent.adopt(queue)
        self.register(queue)

    def remove_created(self, parent: QueueConfig, queue: QueueConfig) -> None:
        del self.queues[queue.path]
        self._forget(queue)
        parent.children.remove(queue)
        parent.listed.remove(queue)

    def _forget(self, queue: QueueConfig) -> None:
        del self.known[queue.hadoop_path]
        namesakes = self.short_names.get(queue.name, [])
        namesakes[:] = [other for other in namesakes if other.hadoop_path != queue.hadoop_path]

    def blank_share(self) -> Share:
        return Share(self.nothing, self.unset)

    def total_of(self, partition: str) -> Vector:
        return self.totals.get(partition, self.nothing)

    def flag(self, key: str) -> bool:
        """This and the next three take the full name of a cluster setting in the catalogue."""
        if key not in self.read.values:
            return self._default(key) == "true"
        return self.read.flag(key, self._default(key) == "true")

    def integer(self, key: str) -> int:
        default = int(self._default(key))
        if key not in self.read.values:
            return default
        return self.read.long(key, default) if CLUSTER_SETTINGS[key].kind == LONG else self.read.integer(key, default)

    def number(self, key: str) -> float:
        default = float(self._default(key))
        double = CLUSTER_SETTINGS[key].kind == DOUBLE
        return self.read.number(key, default if double else f32(default), double=double)

    def text(self, key: str) -> str:
        return trim(self.read.values.get(key, self._default(key)))

    def max_parallel_apps_of(self, user: str) -> int:
        return self.read.integer(f"{CS}user.{user}.max-parallel-apps", self.integer(CS + "user.max-parallel-apps"))

    def _default(self, key: str) -> str:
        if key not in self._defaults:
            self._defaults[key] = default_of(CLUSTER_SETTINGS[key], self.hadoop)
        return self._defaults[key]
