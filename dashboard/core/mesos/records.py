"""What a Mesos run records beyond the shared ledger."""

from array import array
from collections import deque
from typing import Final, NamedTuple

from dashboard.core.ledger import Ledger
from dashboard.core.mesos.agents import Profile
from dashboard.core.mesos.cycle import Offer
from dashboard.core.mesos.resources import Resources

TASK_RUNNING: Final = 0
TASK_FINISHED: Final = 1
TASK_KILLING: Final = 2
TASK_KILLED: Final = 3
TASK_ERROR: Final = 4
TASK_LOST: Final = 5
# Only a framework with PARTITION_AWARE hears these. Any other is told TASK_LOST.
TASK_UNREACHABLE: Final = 6
TASK_DROPPED: Final = 7
TASK_GONE: Final = 8
TASK_GONE_BY_OPERATOR: Final = 9
TASK_UNKNOWN: Final = 10
STATES: Final = (
    "TASK_RUNNING",
    "TASK_FINISHED",
    "TASK_KILLING",
    "TASK_KILLED",
    "TASK_ERROR",
    "TASK_LOST",
    "TASK_UNREACHABLE",
    "TASK_DROPPED",
    "TASK_GONE",
    "TASK_GONE_BY_OPERATOR",
    "TASK_UNKNOWN",
)

OFFERS_KEPT: Final = 30  # Of each framework's first offers, and again of its latest.


class Launches:
    """Identical tasks that were launched together on one agent, and so share their fate."""

    def __init__(self) -> None:
        self.ask = array("i")
        self.node = array("i")  # -1: the master refused them.
        self.count = array("i")

    def add(self, ask: int, node: int, count: int) -> int:
        self.ask.append(ask)
        self.node.append(node)
        self.count.append(count)
        return len(self.ask) - 1


class Updates:
    """Each change of state that a framework was told of, in order."""

    def __init__(self) -> None:
        self.launch = array("i")
        self.time = array("q")
        self.state = array("b")

    def add(self, launch: int, time: int, state: int) -> None:
        self.launch.append(launch)
        self.time.append(time)
        self.state.append(state)


class Shares:
    """A framework's dominant share from this time on: of its tasks and its unanswered offers, in all its roles."""

    def __init__(self) -> None:
        self.app = array("i")
        self.time = array("q")
        self.share = array("d")
        self.resource = array("h")  # -1: it holds nothing that counts.

    def add(self, app: int, time: int, share: float, resource: int) -> None:
        self.app.append(app)
        self.time.append(time)
        self.share.append(share)
        self.resource.append(resource)


class OfferLog:
    """One framework's first and latest offers."""

    def __init__(self) -> None:
        self.made = 0
        self._first: list[Offer] = []
        self._latest: deque[Offer] = deque(maxlen=OFFERS_KEPT)

    def add(self, offer: Offer) -> None:
        self.made += 1
        if self.made <= OFFERS_KEPT:
            self._first.append(offer)
        else:
            self._latest.append(offer)

    def kept(self) -> list[Offer]:
        return [*self._first, *self._latest]


class Layout(NamedTuple):
    """How many agents of each profile are registered, from this time on."""

    time: int
    profiles: dict[Profile, int]


class Applied(NamedTuple):
    """A RESERVE or a CREATE, and what it made."""

    time: int
    app: int
    node: int
    operation: str
    resources: Resources


class Resumption(NamedTuple):
    """Tasks that outlived a partition. Their first containers ended as LOST; this ask holds the rest of their run."""

    time: int
    ask: int
    tasks: int
    duplicate: bool  # Had the framework already asked for others in their place?
    launch: int


class MesosLedger(Ledger):
    def __init__(self, resources: list[str]) -> None:
        super().__init__(resources)
        self.launches = Launches()
        self.updates = Updates()
        self.shares = Shares()
        self.offers: list[OfferLog] = []  # One for each app.
        self.layouts: list[Layout] = []
        self.operations: list[Applied] = []
        self.resumptions: list[Resumption] = []
        self.first_task: dict[int, list[tuple[int, int]]] = {}  # By app: the times and states of its first to run.

    def statuses(self, app: int, time: int) -> list[str]:
        """What a framework had been told of its first task by then, from TASK_RUNNING on."""
        return [STATES[state] for at, state in self.first_task.get(app, []) if at <= time]
