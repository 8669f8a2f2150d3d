"""Apps, what they ask for, and the containers that they get."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from dashboard.core.ledger import MASTER, AppRow
from dashboard.core.reasons import NO_REASON
from dashboard.core.yarn.resources import NOTHING, Resource
from dashboard.scenario import yarn as given

if TYPE_CHECKING:
    from dashboard.core.yarn.constraints.rules import Constraint
    from dashboard.core.yarn.nodes import Node, Partition
    from dashboard.core.yarn.queues import Queue
    from dashboard.core.yarn.users import User
    from dashboard.core.yarn.waits import Cohort

FOR_EVER: Final = -1
NO_ROW: Final = -1
NEVER: Final = -1


class Usage:
    """What an app, a user or a queue has of one partition. Only a user's and a queue's `used` count reservations."""

    def __init__(self) -> None:
        self.used = NOTHING
        self.reserved = NOTHING
        self.pending = NOTHING


@final
class App:
    def __init__(self, index: int, spec: given.App, row: AppRow, leaf: Queue, user: User, partitions: int) -> None:
        self.index: Final = index  # Its place in the order of submission.
        self.spec: Final = spec
        self.row: Final = row
        self.leaf: Final = leaf
        self.user: Final = user
        self.usage: Final = vec[Usage]([Usage() for _ in range(partitions)])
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
        self.asking: list[Ask] = []  # What the scheduler tries, in its order.
        self.opportunistic: list[Ask] = []  # What the opportunistic allocator has yet to hand out.
        self.unfinished: Final[dict[int, int]] = {}  # Containers yet to end, by stage.
        self.containers: Final[dict[Container, None]] = {}  # In order of allocation.
        self.containers_made: i64 = 0
        self.fair_use = 0.0  # What the fair policy last sorted it by.
        self.seems_pending = False  # In the default partition, whatever it asks for.
        self.on_agenda = False
        self.to_reorder = False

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
        self.app: Final = app
        self.position: Final = position
        self.request: Final = request
        self.is_master: Final = position == MASTER
        self.priority: Final[int] = request.priority
        self.stage: Final[int] = request.stage
        self.partition: Final = partition
        self.size = size
        self.duration: i64 = FOR_EVER  # In milliseconds, rounded up to whole heartbeats.
        self.batches: list[Batch] = []  # Those with containers yet to start.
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
        # Reservations.
        self.reservations: Final[list[Container]] = []
        self.reservation_buckets = 16
        # Waiting.
        self.stalled: i64 = NO_REASON  # Why it waits, where that is not the scheduler's doing.
        self.cohort: Cohort | None = None
        self.touched = False

    def names(self, node: Node) -> bool:
        """Whether it asked for this host, or for any on its rack."""
        hosts, racks = self.hosts, self.racks
        return hosts is not None and racks is not None and (node.name in hosts or racks.get(node.rack, False))

    def drop(self, reservation: Container) -> None:
        place: i64 = 0
        while self.reservations[place] is not reservation:  # `list.remove` would try `==` on each.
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
        self.reserved_at: i64 = NEVER
        self.moved = False  # A reservation that preemption took to another node.
        self.started = False
        self.ended = False
