"""The queue tree at work: what each queue holds of each partition, and the order in which siblings are served."""

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from dashboard.core.yarn.apps import App, Usage
from dashboard.core.yarn.calculator import Calculator
from dashboard.core.yarn.cohorts import Cohort
from dashboard.core.yarn.config.model import QueueConfig
from dashboard.core.yarn.java import divide, f32
from dashboard.core.yarn.nodes import Partition
from dashboard.core.yarn.resources import NOTHING, from_vector, is_nothing

if TYPE_CHECKING:
    from dashboard.core.yarn.users import User

UNLISTED: Final = -1


@final
class Queue:
    def __init__(self, config: QueueConfig, parent: Queue | None) -> None:
        self.config: Final = config
        self.parent: Final = parent
        self.is_leaf: Final = config.is_leaf
        self.children: list[Queue] = []
        self.lanes = vec[Lane]()  # One for each partition.
        self.naps_seen: i64 = 0  # The state's count when it was last woken.
        self.runnable_apps = 0
        # The rest concerns leaves.
        self.fair: Final = config.ordering == "fair"
        self.maximum_allocation: Final = from_vector(config.maximum_allocation)
        self.parked: Final[list[App]] = []  # Held by max-parallel-apps.
        self.inactive: list[App] = []  # Held by the master limits, in the order of their turn.
        self.active: Final[list[App]] = []  # In the order of the queue's policy.
        self.to_reorder = vec[App]()
        self.users: Final[dict[str, User]] = {}
        self.former_users: Final[dict[str, User]] = {}
        self.asking_apps: Final[dict[str, set[App]]] = {}  # By user.
        self.asking_weight = 0.0
        self.users_without_active_apps: i64 = 0
        self.counted_users_without_active_apps: i64 = 0  # As of the last time Hadoop would have counted.
        self.usage_version: i64 = 0  # Hadoop recomputes user limits when this moves.
        self.version: i64 = 0  # Moves with any change in the leaf.
        self.changed = False
        self.cohorts = vec[Cohort]()
        # The limit that the last search brought, and the last one that reached an app. The master limit follows it.
        self.offered_limit = NOTHING
        self.current_limit = NOTHING
        self.reached_by: i64 = 0  # The search that brought the latter.

    def mark_passable(self) -> None:
        """Call this when its reservations or the order of its apps have changed."""
        for lane in self.lanes:
            lane.mark_passable()


@final
class Lane(Usage):
    """One queue in one partition."""

    def __init__(self, queue: Queue, partition: Partition, parent: Lane | None, home: Lane | None) -> None:
        super().__init__()
        self.queue: Final = queue
        self.is_leaf: Final = queue.is_leaf
        self.partition: Final = partition
        self.parent: Final = parent
        self.home: Final = home  # The same queue in the default partition, if this is another.
        access = queue.config.accessible_partitions
        self.accessible: Final = partition.index == 0 or "*" in access or partition.name in access
        # What lets a search leave it out.
        self.may_pass_full = False  # False: a search that finds it full has nothing to do here.
        self.passable_children: i64 = 0
        self.dormant = False
        self.passed_by: i64 = 0  # The last search to do so while it was dormant,
        self.spare = NOTHING  # and what its parent had to spare then.
        # Its share.
        self.guaranteed = NOTHING
        self.maximum = NOTHING
        self.rounded_maximum = NOTHING
        self.capped = False  # Is its maximum less than the partition?
        self.master_percent = 0.0
        self.masters = NOTHING
        # The order of siblings.
        self.contenders = vec[Lane]()  # The children that a search must visit, in order.
        self.place: i64 = UNLISTED
        self.tier: i64 = 0
        self.priority: i64 = 0
        self.rank: i64 = 0
        self.yardstick = 0.0
        self.utilization = 0.0
        # User limits.
        self.least_capacity = NOTHING  # The guarantee, or one container.
        self.user_cap = NOTHING  # That times user-limit-factor.
        self.user_percent = 0.0
        self.usage_ratio = 0.0
        self.used_by_asking_users = NOTHING
        self.respecting: Final = UserLimit()
        self.borrowing: Final = UserLimit()
        self.among_all: Final = UserLimit()

    def resize(self, calculator: Calculator) -> None:
        """Take up the queue's present share."""
        share, total = self.queue.config.shares[self.partition.name], self.partition.total
        self.guaranteed = from_vector(share.guaranteed)
        self.maximum = from_vector(share.maximum)
        self.rounded_maximum = calculator.round_down(self.maximum)
        self.capped = not calculator.fits(total, self.maximum)
        self.master_percent = share.am_percent
        funded = share.absolute_capacity > 0
        self.tier = (0 if self.accessible else 2) + (0 if funded else 1)
        self.least_capacity = calculator.larger(total, self.guaranteed, calculator.minimum)
        self.yardstick = calculator.share(total, self.least_capacity if funded else total)
        self.user_percent, factor = self.queue.config.user_limit_percent, self.queue.config.user_limit_factor
        unbounded = factor == -1.0 or is_nothing(self.guaranteed)
        self.user_cap = self.rounded_maximum if unbounded else calculator.scale(self.least_capacity, factor)
        self.measure(calculator)
        self.mark_passable()

    def measure(self, calculator: Calculator) -> None:
        """`CSQueueUtils.updateUsedCapacity`."""
        share = calculator.share(self.partition.total, self.used)
        self.utilization = f32(divide(share, self.yardstick)) if share > 0.0 else 0.0

    def precedes(self, other: Lane) -> bool:
        """PriorityUtilizationQueueOrderingPolicy."""
        if self.tier != other.tier:
            return self.tier < other.tier
        if self.priority != other.priority and (self.utilization < 1.0) == (other.utilization < 1.0):
            return self.priority > other.priority
        if self.utilization != other.utilization:
            return self.utilization < other.utilization
        return self.rank < other.rank

    def settle(self, calculator: Calculator) -> None:
        """Move to its place among the contenders, after its usage changed."""
        parent = self.parent
        if parent is None or self.place == UNLISTED:
            return
        self.measure(calculator)
        order, place = parent.contenders, self.place
        while place > 0 and self.precedes(order[place - 1]):
            _put(order, place, order[place - 1])
            place -= 1
        while place + 1 < len(order) and order[place + 1].precedes(self):
            _put(order, place, order[place + 1])
            place += 1
        if place != self.place:
            _put(order, place, self)

    def contend(self, wanted: bool, calculator: Calculator) -> None:
        """Join or leave the contenders."""
        parent = self.parent
        if parent is None or wanted == (self.place != UNLISTED):
            return
        order = parent.contenders
        if wanted:
            self.place = len(order)
            parent.contenders = append(order, self)
            self.settle(calculator)
        else:
            for place in range(self.place, len(order) - 1):
                _put(order, place, order[place + 1])
            parent.contenders, _ = pop(order)
            self.place = UNLISTED
        self.mark_passable()

    def mark_passable(self) -> None:
        """Only reservations get a search past a full queue: in a leaf, its first app's. It may also have to re-sort."""
        queue, parent = self.queue, self.parent
        if parent is None:
            return
        if self.place == UNLISTED:
            passable = False
        elif self.is_leaf:
            passable = len(queue.to_reorder) > 0 or (len(queue.active) > 0 and queue.active[0].home.reserved[0] > 0)
        else:  # Its own maximum may leave something to spare.
            passable = (self.capped or self.passable_children > 0) and self.at_home().reserved[0] > 0
        if passable != self.may_pass_full:
            self.may_pass_full = passable
            parent.passable_children += 1 if passable else -1
            parent.mark_passable()

    def at_home(self) -> Lane:
        home = self.home
        return self if home is None else home

    def has_pending(self, borrowing: bool) -> bool:
        return (self.at_home().pending[0] if borrowing else self.pending[0]) > 0


@final
class UserLimit:
    """What a leaf remembers of one partition in one scheduling mode, each with the version that it holds for."""

    def __init__(self) -> None:
        self.limit = NOTHING
        self.computed: i64 = -1
        self.consulted: i64 = -1
        self.searched: i64 = -1
        self.stops_everyone: i64 = -1


def rank_children(parent: Queue, partition: Partition) -> None:
    """Settle what breaks ties: the larger absolute capacity as written, the larger share, the order of the list."""

    def tie_break(child: Queue) -> tuple[list[int], float]:
        share = child.config.shares[partition.name]
        written = share.configured_minimum
        return [-amount for amount in written], 0.0 if any(written) else -share.absolute_capacity

    by_priority = parent.config.ordering == "priority-utilization"
    for rank, child in enumerate(sorted(parent.children, key=tie_break)):
        lane = child.lanes[partition.index]
        lane.rank = rank
        lane.priority = child.config.priority if by_priority else 0
        lane.place = UNLISTED
        lane.mark_passable()
    parent.lanes[partition.index].contenders = vec[Lane]()


def _put(order: vec[Lane], place: i64, lane: Lane) -> None:
    order[place] = lane
    lane.place = place
