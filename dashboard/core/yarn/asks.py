"""What apps ask for, and the containers that they get."""

from bisect import bisect, bisect_left
from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from dashboard.core.ledger import MASTER
from dashboard.core.reasons import NO_REASON
from dashboard.core.yarn.nodes import Node, Partition, buckets_for
from dashboard.core.yarn.resources import Resource
from dashboard.scenario import yarn as given

if TYPE_CHECKING:
    from dashboard.core.yarn.apps import App
    from dashboard.core.yarn.cohorts import Cohort
    from dashboard.core.yarn.constraints.rules import Constraint

FOR_EVER: Final = -1
NO_ROW: Final = -1
NEVER: Final = -1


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
        self.reserved: i64 = 0  # The length of `reservations`, which each heartbeat would otherwise fetch.
        self.renewals: i64 = 0  # Of those.
        self.impatience = 0.0  # While it has any.
        self.wants_to_reserve = False
        self.is_master: Final = position == MASTER
        self.app: Final = app
        self.partition: Final = partition
        self.size = size
        self.unfinished: i64 = 0  # Containers yet to end.
        self.reservations: Final[list[Container]] = []  # In the order of Hadoop's map, which has this many buckets:
        self.reservation_buckets = buckets_for(0)
        self._buckets: list[int] = []  # The one that each is in.
        self.batches = vec[Batch]()  # Those with containers yet to start.
        self.position: Final = position
        self.request: Final = request
        self.priority: Final[int] = request.priority
        self.rank: Final = self.priority * (len(app.spec.requests) + 1) + position  # By priority, then by position.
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
        self.reserved += 1
        buckets = buckets_for(self.reserved, self.reservation_buckets)
        if buckets != self.reservation_buckets:
            self.reservation_buckets = buckets
            self.reservations.sort(key=_bucket_of)
            self._buckets = [_bucket_of(each) for each in self.reservations]
        bucket = _bucket_of(reservation)
        place = bisect(self._buckets, bucket)
        self._buckets.insert(place, bucket)
        self.reservations.insert(place, reservation)

    def drop(self, reservation: Container) -> None:
        place = bisect_left(self._buckets, _bucket_of(reservation))
        while self.reservations[place] is not reservation:
            place += 1
        self.reserved -= 1
        self._buckets.pop(place)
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
        self.chosen_in: i64 = NEVER  # The last round of preemption to choose it.
        self.moved = False  # A reservation that preemption took to another node.
        self.started = False
        self.ended = False


def _bucket_of(reservation: Container) -> int:
    return reservation.node.bucket(reservation.ask.reservation_buckets)
