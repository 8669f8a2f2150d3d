"""Apps, and what each holds of each partition."""

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from dashboard.core.ledger import AppRow
from dashboard.core.reasons import NO_REASON
from dashboard.core.yarn.asks import Ask, Container
from dashboard.core.yarn.nodes import Node
from dashboard.core.yarn.resources import NOTHING
from dashboard.scenario import yarn as given

if TYPE_CHECKING:
    from dashboard.core.yarn.queues import Lane, Queue
    from dashboard.core.yarn.users import Holding, User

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
        self._by_urgency: list[Container] | None = None  # Kept up only once preemption has asked for it.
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

    def containers_on(self, node: Node) -> list[Container]:
        return [container for container in self._held if container is not None and container.node is node]

    def by_urgency(self) -> list[Container]:
        """`sortContainers`, reversed: the last is the newest of the request that it wants least."""
        if self._by_urgency is None:
            self._by_urgency = []
            for container in self.containers():
                self._by_urgency.insert(_place_by_urgency(self._by_urgency, container), container)
        return self._by_urgency

    def take(self, container: Container) -> None:
        if self._gaps > max(_MOST_GAPS, len(self._held) // 2):
            containers = self.containers()
            self._held, self._gaps = vec[Container | None](), 0
            for kept in containers:
                self._append(kept)
        self._append(container)
        if self._by_urgency is not None:
            self._by_urgency.insert(_place_by_urgency(self._by_urgency, container), container)

    def _append(self, container: Container) -> None:
        container.place = len(self._held)
        self._held = append(self._held, container)

    def let_go(self, container: Container) -> None:
        self._held[container.place] = None
        self._gaps += 1
        if self._by_urgency is not None:
            self._by_urgency.pop(_place_by_urgency(self._by_urgency, container))

    def has_reservations(self) -> bool:
        for stake in self.stakes:  # noqa: SIM110 (a loop compiles to C)
            if stake.reserved[0] > 0:
                return True
        return False

    def wants_containers(self) -> bool:
        """A SchedulingRequest stays among those that the scheduler tries, even once it is met."""
        for ask in self.asking:  # noqa: SIM110
            if ask.outstanding > 0:
                return True
        return False

    def asks_and_master(self) -> list[Ask]:
        return self.asks if self.master is None else [self.master, *self.asks]


def _place_by_urgency(order: list[Container], container: Container) -> i64:
    rank, number = container.ask.rank, container.number
    low: i64 = 0
    high: i64 = len(order)
    middle = high - 1  # Most come and go at the end.
    while low < high:
        other = order[middle]
        if other.number < number if other.ask.rank == rank else other.ask.rank < rank:
            low = middle + 1
        else:
            high = middle
        middle = (low + high) >> 1
    return low
