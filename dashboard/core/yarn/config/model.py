"""A configuration as the scheduler holds it once the properties are read."""

from typing import Final

from dashboard.core.problems import ERROR, Problem
from dashboard.core.yarn.config.catalogue import CLUSTER_SETTINGS, default_of
from dashboard.core.yarn.config.properties import Properties
from dashboard.core.yarn.config.settings.kinds import CS, DOUBLE, LONG
from dashboard.core.yarn.java import f32, trim

Vector = tuple[int, ...]  # One amount for each of `Configuration.resources`.
UNLIMITED: Final = 2**31 - 1


class Share:
    """What a queue may have of one partition, at the cluster's present size. Fractions are 32-bit floats."""

    def __init__(self, nothing: Vector) -> None:
        self.guaranteed = nothing
        self.maximum = nothing
        self.configured_minimum = nothing  # An absolute capacity as it was written.
        self.capacity = 0.0  # Of the parent.
        self.absolute_capacity = 0.0  # Of the partition.
        self.absolute_maximum = 0.0
        self.am_percent = 0.0


class QueueConfig:
    def __init__(self, path: str, parent: "QueueConfig | None") -> None:
        self.path = path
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


class Configuration:
    def __init__(self, properties: dict[str, str], hadoop: str) -> None:
        self.properties = properties
        self.hadoop = hadoop
        self.resources = ["memory-mb", "vcores"]
        self.dominant = False  # DominantResourceCalculator?
        self.legacy = True
        self.minimum_allocation: Vector = ()
        self.maximum_allocation: Vector = ()
        self.root = QueueConfig("root", None)
        self.queues = {"root": self.root}  # By path, parents first.
        self.problems: list[Problem] = []
        self.read = Properties(properties, self.problems)

    @property
    def accepted(self) -> bool:
        return all(problem.severity != ERROR for problem in self.problems)

    def flag(self, key: str) -> bool:
        """This and the next three take the full name of a cluster setting in the catalogue."""
        return self.read.flag(key, self._default(key) == "true")

    def integer(self, key: str) -> int:
        default = int(self._default(key))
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
        return default_of(CLUSTER_SETTINGS[key], self.hadoop)
