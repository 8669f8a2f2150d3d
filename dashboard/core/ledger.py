"""The record of a run, the same for both schedulers.

Times are whole milliseconds, and `OPEN` stands for "not yet". A span covers start <= t < end. Rows refer to each
other by position. What grows with the number of containers is held in columns, which NumPy reads without a copy.
"""

from array import array
from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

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

    def __init__(self) -> None:
        self.ask = array("i")
        self.node = array("i")
        self.start = array("q")
        self.end = array("q")
        self.mode = array("b")
        self.ending = array("b")

    def open(self, ask: int, node: int, start: int, mode: int) -> int:
        self.ask.append(ask)
        self.node.append(node)
        self.start.append(start)
        self.end.append(OPEN)
        self.mode.append(mode)
        self.ending.append(RUNNING)
        return len(self.ask) - 1

    def close(self, row: int, end: int, ending: int) -> None:
        self.end[row] = end
        self.ending[row] = ending


class Waits:
    """Spans in which `count` containers of an ask waited for one reason.

    Until an app starts, its one wait is its master's, or its first request's if the master is unmanaged.
    """

    def __init__(self) -> None:
        self.ask = array("i")
        self.reason = array("h")
        self.count = array("i")
        self.start = array("q")
        self.end = array("q")

    def open(self, ask: int, reason: int, count: int, start: int) -> int:
        self.ask.append(ask)
        self.reason.append(reason)
        self.count.append(count)
        self.start.append(start)
        self.end.append(OPEN)
        return len(self.ask) - 1

    def close(self, row: int, end: int) -> None:
        self.end[row] = end


class Refusal(NamedTuple):
    """Containers that will never start. With NO_REASON they were not refused: their app ended, or their node left."""

    time: int
    ask: int
    containers: int
    reason: int


class Reservations:
    """Spans in which a node was held for a container. Hadoop counts these as used."""

    def __init__(self) -> None:
        self.ask = array("i")
        self.node = array("i")
        self.start = array("q")
        self.end = array("q")

    def open(self, ask: int, node: int, start: int) -> int:
        self.ask.append(ask)
        self.node.append(node)
        self.start.append(start)
        self.end.append(OPEN)
        return len(self.ask) - 1

    def close(self, row: int, end: int) -> None:
        self.end[row] = end


class Ledger:
    def __init__(self, resources: list[str]) -> None:
        self.resources = resources  # Memory first, then processors, under the scheduler's own names.
        self.time = 0  # How far the run has come.
        self.queues: dict[str, str] = {}  # Each queue or role, parents first, with its parent ("" at the top).
        self.nodes: list[NodeRow] = []
        self.outages: list[Outage] = []
        self.allowances: list[Allowance] = []
        self.apps: list[AppRow] = []
        self.asks: list[AskRow] = []
        self.containers = Containers()
        self.waits = Waits()
        self.refusals: list[Refusal] = []
        self.reservations = Reservations()
