"""Apps, what they ask for, and the containers that they get."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from dashboard.core.ledger import MASTER, AppRow
from dashboard.core.reasons import NO_REASON
from dashboard.core.yarn.nodes import Node, Partition, buckets_for
from dashboard.core.yarn.resources import NOTHING, Resource
from dashboard.scenario import yarn as given

if TYPE_CHECKING:
    from dashboard.core.yarn.cohorts import Cohort
    from dashboard.core.yarn.constraints.rules import Constraint
    from dashboard.core.yarn.queues import Lane, Queue
    from dashboard.core.yarn.users import Holding, User

FOR_EVER: Final = -1
NO_ROW: Final = -1
NEVER: Final = -1
_MOST_GAPS: Final = 64


class Usage:
    """What an app, a user or a queue has of one partition. Only a user's and a queue's `used` count reservations."""

    def __init__(self) -> None:
        self.used = NOTHING
        self.reserved = NOTHING
        self.pending = NOTHING


@final
class Stake(Usage):
    """What an app has of one partition, and the other books that this goes into."""

    def __init__(self, lane: Lane, user: User) -> None:
        super().__init__()
        self.lane: Final = lane
        self.user: Final = user
        self.holding: Final[Holding] = user.holdings[lane.partition.index]


@final
class App:
    def __init__(self, index: int, spec: given.App, row: AppRow, leaf: Queue, user: User) -> None:
        stakes = vec[Stake]([Stake(lane, user) for lane in leaf.lanes])
        self.asking = vec[Ask]()  # What the scheduler tries, in its order.
        self.leaf: Final = leaf
        self.user: Final = user
        self.home: Final = stakes[0]  # In the default partition.
        self.to_reorder = False
        self._held = vec[Container | None]()  # In order of allocation, with gaps for those that have ended.
        self._gaps: i64 = 0
        self.stakes: Final = stakes
        self.index: Final = index  # Its place in the order of submission.
        self.spec: Final = spec
        self.row: Final = row
        self.priority: i64 = 0
        self.attempt: i64 = 0  # The present attempt's place among those of all apps.
        self.master: Ask | None = None
        self.master_size = NOTHING  # What counts against the master limit, even for an unmanaged one.
        self.master_partition = 0
        self.held: i64 = NO_REASON  # Why it is not activated.
        self.runnable = False
        self.active = False
        self.registered = False  # Its master runs, and may ask.
        self.master_started: i64 = -1
        self.ended = False
        self.asks: Final[list[Ask]] = []
        self.unsent: list[Ask] = []  # With containers that the scheduler has not been told of.
        self.opportunistic: list[Ask] = []  # What the opportunistic allocator has yet to hand out.
        self.unfinished: Final[dict[int, int]] = {}  # How many asks of each stage have containers yet to end.
        self.containers_made: i64 = 0
        self.fair_use = 0.0  # What the fair policy last sorted it by.
        self.seems_pending = False  # In the default partition, whatever it asks for.
        self.on_agenda = False

    def stake(self, partition: i64) -> Stake:
        return self.home if partition == 0 else self.stakes[partition]

    def containers(self) -> list[Container]:
        """In order of allocation."""
        return [container for container in self._held if container is not None]

    def take(self, container: Container) -> None:
        if self._gaps > max(_MOST_GAPS, len(self._held) // 2):
            containers = self.containers()
            self._held, self._gaps = vec[Container | None](), 0
            for kept in containers:
                self.take(kept)
        container.place = len(self._held)
        self._held = append(self._held, container)

    def let_go(self, container: Container) -> None:
        self._held[container.place] = None
        self._gaps += 1

    def wants_containers(self) -> bool:
        """A SchedulingRequest stays among those that the scheduler tries, even once it is met."""
        for ask in self.asking:  # noqa: SIM110 (a loop compiles to C)
            if ask.outstanding > 0:
                return True
        return False

    def asks_and_master(self) -> list[Ask]:
        return self.asks if self.master is None else [self.master, *self.asks]


@final
@mypyc_attr(acyclic=True)
class Batch:
    """The containers of one ledger row that have not started."""

    def __init__(self, row: int, count: int, repeated: bool) -> None:
        self.row: Final = row
        self.repeated: Final = repeated  # They replace containers that were killed.
        self.unplaced: i64 = count
        self.queued: i64 = 0  # On a node.
        self.unplaced_span = Span()
        self.queued_span: Span | None = None


@final
@mypyc_attr(acyclic=True)
class Span:
    """A row of the ledger's waits that is still open."""

    def __init__(self) -> None:
        self.row: i64 = NO_ROW
        self.reason: i64 = NO_REASON
        self.count: i64 = 0


@final
class Ask:
    """One request of an app, or its master: a SchedulerRequestKey and all that the scheduler keeps under it."""

    def __init__(self, app: App, position: int, request: given.Request, partition: Partition, size: Resource) -> None:
        self.outstanding: i64 = 0  # As far as the scheduler knows.
        self.renewals: i64 = 0  # Of its reservations.
        self.wants_to_reserve = False
        self.is_master: Final = position == MASTER
        self.app: Final = app
        self.partition: Final = partition
        self.size = size
        self.unfinished: i64 = 0  # Containers yet to end.
        self.reservations: list[Container] = []  # In the order of Hadoop's map, which has this many buckets:
        self.reservation_buckets = buckets_for(0)
        self.batches = vec[Batch]()  # Those with containers yet to start.
        self.position: Final = position
        self.request: Final = request
        self.priority: Final[int] = request.priority
        self.stage: Final[int] = request.stage
        self.duration: i64 = FOR_EVER  # In milliseconds, rounded up to whole heartbeats.
        self.validated = False
        self.opportunistic = False
        # A SchedulingRequest.
        self.tags: tuple[str, ...] = ()
        self.constraint: Constraint | None = None
        self.scheduling_request = False
        self.by_processor = False
        self.nowhere = False  # Its partition does not exist. Hadoop takes it, and no node ever sees it pending.
        # Locality.
        self.local = False
        self.hosts: set[str] | None = None
        self.racks: dict[str, bool] | None = None  # With whether any node of the rack will do.
        self.opportunities: i64 = 0
        # Borrowing.
        self.missed: i64 = 0
        # Waiting.
        self.stalled: i64 = NO_REASON  # Why it waits, where that is not the scheduler's doing.
        self.cohort: Cohort | None = None
        self.touched = False

    def names(self, node: Node) -> bool:
        """Whether it asked for this host, or for any on its rack."""
        hosts, racks = self.hosts, self.racks
        return hosts is not None and racks is not None and (node.name in hosts or racks.get(node.rack, False))

    def expect(self, more: i64) -> bool:
        """Count containers that are yet to end, or take some off. Returns whether that ends the app's stage."""
        had_none = self.unfinished == 0
        self.unfinished += more
        if had_none == (self.unfinished == 0):
            return False
        stages = self.app.unfinished
        stages[self.stage] = stages.get(self.stage, 0) + (1 if had_none else -1)
        if stages[self.stage] == 0:
            del stages[self.stage]
        return self.stage not in stages

    def keep(self, reservation: Container) -> None:
        buckets = buckets_for(len(self.reservations) + 1, self.reservation_buckets)
        if buckets != self.reservation_buckets:
            before, self.reservations, self.reservation_buckets = self.reservations, [], buckets
            for kept in before:
                self.keep(kept)
        bucket = reservation.node.bucket(buckets)
        low: i64 = 0
        high: i64 = len(self.reservations)
        while low < high:
            middle = (low + high) >> 1
            if self.reservations[middle].node.bucket(buckets) <= bucket:
                low = middle + 1
            else:
                high = middle
        self.reservations.insert(low, reservation)

    def drop(self, reservation: Container) -> None:
        place: i64 = 0
        while self.reservations[place] is not reservation:  # `remove` would try `==` on each.
            place += 1
        self.reservations.pop(place)

    def unplaced(self) -> int:
        count: i64 = 0
        for batch in self.batches:
            count += batch.unplaced
        return count

    def next_batch(self) -> Batch:
        """The longest wait ends first."""
        for batch in self.batches:
            if batch.unplaced > 0:
                return batch
        raise LookupError("nothing is left to place")


@final
@mypyc_attr(free_list_len=1)
class Container:
    """A container from its allocation on, or the reservation that stands for one."""

    def __init__(self, ask: Ask, node: Node, number: i64, mode: i64) -> None:
        self.ask: Final = ask
        self.node: Final = node
        self.number: Final = number  # Its id within the app. A reservation passes its own on.
        self.mode: Final = mode
        self.batch: Batch | None = None
        self.row: i64 = NO_ROW  # Among the ledger's containers once it starts; until then, among its reservations.
        self.place: i64 = 0  # Among its app's.
        self.reserved_at: i64 = NEVER
        self.moved = False  # A reservation that preemption took to another node.
        self.started = False
        self.ended = False
