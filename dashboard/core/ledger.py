"""The record of a run, the same for both schedulers.

Times are whole milliseconds, and `OPEN` stands for "not yet". A span covers start <= t < end. Rows refer to each
other by position. What grows with the number of containers is held in columns, which NumPy reads without a copy.
"""

from typing import Final, NamedTuple

from librt.vecs import append, vec
from mypy_extensions import i16, i32, i64, mypyc_attr, u8

from dashboard.core.reasons import NO_REASON

OPEN: Final = 2**62
MASTER: Final = -1  # In place of a request's position.

# How a container was placed.
RESPECT_PARTITION_EXCLUSIVITY: Final = 0
IGNORE_PARTITION_EXCLUSIVITY: Final = 1
OPPORTUNISTIC: Final = 2  # Takes nothing from its queue.
OFFER: Final = 3
MODES: Final = ("RESPECT_PARTITION_EXCLUSIVITY", "IGNORE_PARTITION_EXCLUSIVITY", "OPPORTUNISTIC", "OFFER")

# How it ended. All that follow FINISHED count as killed.
RUNNING: Final = 0
FINISHED: Final = 1
KILLED: Final = 2
PREEMPTED: Final = 3
EVICTED: Final = 4
LOST: Final = 5
ENDINGS: Final = ("RUNNING", "FINISHED", "KILLED", "PREEMPTED", "EVICTED", "LOST")

Amounts = tuple[float, ...]  # One for each of `Ledger.resources`.

_NO_ROWS: Final[list[int]] = []  # A vec that starts from a list leaves its spare capacity untouched; others zero it.


class NodeRow(NamedTuple):
    name: str
    group: str
    rack: str  # In Mesos, the region.
    partition: str
    capacity: Amounts


class Outage(NamedTuple):
    """A node leaves the cluster, or returns to it."""

    time: int
    node: int
    up: bool


class Allowance(NamedTuple):
    """A queue's guarantee and maximum from this time on. In Mesos, a role's quota."""

    time: int
    queue: str
    partition: str
    guaranteed: Amounts
    maximum: Amounts


@mypyc_attr(acyclic=True)
class AppRow:
    """A YARN app or a Mesos framework. Every one in the scenario has a row, submitted yet or not."""

    def __init__(self, name: str, queue: str, user: str, submit: int) -> None:
        self.name = name
        self.queue = queue  # The full path once it is placed. In Mesos, the first role.
        self.user = user
        self.submit = submit
        self.start = OPEN
        self.end = OPEN
        self.state = "PENDING"  # Then ACCEPTED, RUNNING, FINISHED, KILLED or REJECTED.
        self.reason = NO_REASON  # Why it was REJECTED.


@mypyc_attr(acyclic=True)
class AskRow:
    """Identical containers that became due together. Work that is asked for again gets a new row.

    Each of the `count` is in one state: it has a row in `Containers`, is counted in `Refusals`, or still waits.
    """

    def __init__(self, app: int, request: int, queue: str, partition: str, count: int, size: Amounts, due: int) -> None:
        self.app = app
        self.request = request  # Its position in the app's requests, or MASTER.
        self.queue = queue
        self.partition = partition
        self.count = count
        self.size = size  # As granted, after rounding.
        self.due = due  # Waiting time counts from here. OPEN while an earlier stage or its own delay holds it back.


class Containers:
    """Every container or task that started, in order."""

    def __init__(self, room: i64) -> None:
        self.ask = vec[i32](_NO_ROWS, capacity=room)
        self.node = vec[i32](_NO_ROWS, capacity=room)
        self.start = vec[i64](_NO_ROWS, capacity=room)
        self.end = vec[i64](_NO_ROWS, capacity=room)
        self.mode = vec[u8](_NO_ROWS, capacity=room)
        self.ending = vec[u8](_NO_ROWS, capacity=room)

    def open(self, ask: i64, node: i64, start: i64, mode: i64) -> i64:
        self.ask = append(self.ask, i32(ask))
        self.node = append(self.node, i32(node))
        self.start = append(self.start, start)
        self.end = append(self.end, OPEN)
        self.mode = append(self.mode, u8(mode))
        self.ending = append(self.ending, RUNNING)
        return len(self.ask) - 1

    def close(self, row: i64, end: i64, ending: i64) -> None:
        self.end[row] = end
        self.ending[row] = u8(ending)


class Waits:
    """Spans in which `count` containers of an ask waited for one reason.

    Until an app starts, its one wait is its master's, or its first request's if the master is unmanaged.
    """

    def __init__(self) -> None:
        self.ask = vec[i32]()
        self.reason = vec[i16]()
        self.count = vec[i32]()
        self.start = vec[i64]()
        self.end = vec[i64]()

    def open(self, ask: i64, reason: i64, count: i64, start: i64) -> i64:
        self.ask = append(self.ask, i32(ask))
        self.reason = append(self.reason, i16(reason))
        self.count = append(self.count, i32(count))
        self.start = append(self.start, start)
        self.end = append(self.end, OPEN)
        return len(self.ask) - 1

    def close(self, row: i64, end: i64) -> None:
        self.end[row] = end


class Refusal(NamedTuple):
    """Containers that will never start. With NO_REASON they were not refused: their app ended, or their node left."""

    time: int
    ask: int
    containers: int
    reason: int


class Reservations:
    """Spans in which a node was held for a container. Hadoop counts these as used."""

    def __init__(self, room: i64) -> None:
        self.ask = vec[i32](_NO_ROWS, capacity=room)
        self.node = vec[i32](_NO_ROWS, capacity=room)
        self.start = vec[i64](_NO_ROWS, capacity=room)
        self.end = vec[i64](_NO_ROWS, capacity=room)

    def open(self, ask: i64, node: i64, start: i64) -> i64:
        self.ask = append(self.ask, i32(ask))
        self.node = append(self.node, i32(node))
        self.start = append(self.start, start)
        self.end = append(self.end, OPEN)
        return len(self.ask) - 1

    def close(self, row: i64, end: i64) -> None:
        self.end[row] = end


class Ledger:
    def __init__(self, resources: list[str], expected: int = 0) -> None:
        """Room for the `expected` containers costs no memory until it is used, while growing copies each column."""
        self.resources = resources  # Memory first, then processors, under the scheduler's own names.
        self.time = 0  # How far the run has come.
        self.queues: dict[str, str] = {}  # Each queue or role, parents first, with its parent ("" at the top).
        self.nodes: list[NodeRow] = []
        self.outages: list[Outage] = []
        self.allowances: list[Allowance] = []
        self.apps: list[AppRow] = []
        self.asks: list[AskRow] = []
        self.containers = Containers(expected)
        self.waits = Waits()
        self.refusals: list[Refusal] = []
        self.reservations = Reservations(expected)

    def ask_table(self, queues: dict[str, int], partitions: dict[str, int]) -> tuple[vec[i64], vec[float]]:
        """The asks laid flat for NumPy: the app, request, queue, partition, count and due time; and the sizes."""
        numbers, sizes = vec[i64](), vec[float]()
        for ask in self.asks:
            queue, partition = queues.get(ask.queue, -1), partitions.get(ask.partition, -1)
            for number in (ask.app, ask.request, queue, partition, ask.count, ask.due):
                numbers = append(numbers, number)
            for amount in ask.size:
                sizes = append(sizes, amount)
        return numbers, sizes
