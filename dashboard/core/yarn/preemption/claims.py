"""What each queue holds and wants of a partition, as a round of preemption sees it: TempQueuePerPartition."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from dashboard.core.yarn import users
from dashboard.core.yarn.apps import Stake
from dashboard.core.yarn.calculator import Calculator
from dashboard.core.yarn.queues import Lane, Queue
from dashboard.core.yarn.resources import NOTHING, Resource, add, is_nothing, least, most, subtract


@final
class Claim:
    def __init__(self, lane: Lane, priority: i64) -> None:
        self.lane: Final = lane
        self.priority: Final = priority  # Among its siblings, if their parent orders by it.
        self.protected: Final = lane.queue.config.preemption_disabled
        self.children: Final[list[Claim]] = []
        self.guaranteed = NOTHING
        self.maximum = NOTHING
        self.capacity = 0.0
        self.by_path: Claim | None = None  # The leaf that Hadoop finds under its path.
        self.may_lose = False  # If it has no children.
        self.tolerated = NOTHING  # It loses nothing while it holds no more than this.
        self.exposed = False  # Is it, or a leaf below it, past that?
        # What its users' limits let it ask for, with and without what is reserved already.
        self.pending = NOTHING
        self.unreserved_pending = NOTHING
        self.pending_version: i64 = -1
        self.looked_at: i64 = -1  # The leaf's version when a round last took up its users.
        self.underserved_in: i64 = -1  # The last round in which it wanted more.
        # What it holds beyond its guarantee.
        self.preemptable = NOTHING
        self.untouchable = NOTHING
        self.ideal = NOTHING
        self.fullness = 0.0  # The ideal over the guarantee, while it wants more.
        self.excess = NOTHING  # Beyond the ideal, scaled to the round's allowance.
        self.to_take = NOTHING

    def take_up_share(self, dead_zone: float, calculator: Calculator) -> None:
        lane, total = self.lane, self.lane.partition.total
        share = lane.queue.config.shares[lane.partition.name]
        self.capacity = share.absolute_capacity
        self.guaranteed = calculator.scale(total, self.capacity) if is_nothing(lane.guaranteed) else lane.guaranteed
        self.maximum = lane.maximum
        if is_nothing(lane.maximum):
            self.maximum = total if lane.partition.shared else calculator.scale(total, share.absolute_maximum)
        self.tolerated = calculator.scale(self.guaranteed, 1.0 + dead_zone)

    def survey(self, calculator: Calculator) -> None:
        """Bring this claim and those below it up to date, for a new round."""
        lane, total = self.lane, self.lane.partition.total
        self.ideal = self.excess = self.to_take = NOTHING
        extra = calculator.larger(total, subtract(lane.used, self.guaranteed), NOTHING)
        if not self.children:
            self.untouchable = extra if self.protected else NOTHING
            self.preemptable = NOTHING if self.protected else extra
            if self.pending_version != lane.queue.version:
                self.pending_version = lane.queue.version
                self._count_pending(calculator)
            return
        below = self.pending = self.unreserved_pending = NOTHING
        for child in self.children:
            child.survey(calculator)
            below = add(below, child.preemptable)
            self.pending = add(self.pending, child.pending)
            self.unreserved_pending = add(self.unreserved_pending, child.unreserved_pending)
        self.untouchable = NOTHING if calculator.compare(total, below, extra) >= 0 else subtract(extra, below)
        self.preemptable = calculator.smaller(total, below, extra)

    def _count_pending(self, calculator: Calculator) -> None:
        """`getTotalPendingResourcesConsideringUserLimit`."""
        lane, index = self.lane, self.lane.partition.index
        self.pending = self.unreserved_pending = NOTHING
        if is_nothing(lane.pending):
            return
        wanting = vec[Stake]()
        for app in lane.queue.active:
            stake = app.stake(index)
            if not is_nothing(stake.pending):
                holding, unreserved = stake.holding, subtract(stake.pending, stake.reserved)
                holding.pending = add(holding.pending, most(stake.pending, NOTHING))
                holding.unreserved_pending = add(holding.unreserved_pending, most(unreserved, NOTHING))
                wanting = append(wanting, stake)
        for stake in wanting:
            holding = stake.holding
            limit = as_hadoop_rounds(users.user_limit(lane, stake.user, False, calculator), calculator)
            room = most(subtract(limit, holding.used), NOTHING)
            self.pending = add(self.pending, least(holding.pending, room))
            self.unreserved_pending = add(self.unreserved_pending, least(holding.unreserved_pending, room))
            holding.pending = holding.unreserved_pending = NOTHING  # So each user counts once.


def claim_tree(queue: Queue, partition: int, priority: i64, by_lane: dict[Lane, Claim]) -> Claim:
    claim = by_lane[queue.lanes[partition]] = Claim(queue.lanes[partition], priority)
    ranked = queue.config.ordering == "priority-utilization"
    for child in queue.children:
        claim.children.append(claim_tree(child, partition, child.config.priority if ranked else 0, by_lane))
    return claim


def as_hadoop_rounds(amount: Resource, calculator: Calculator) -> Resource:
    """The default calculator's rounding leaves one vcore. Preemption within a queue can tell the difference."""
    return amount if calculator.dominant else (amount[0], i64(amount[0] > 0), 0)
