"""A trial is one run of a changed scenario, and a measurement is all that is kept of it."""

from msgspec import Struct

from dashboard.edits.systems import System

WHOLE = ""  # In place of a queue: the whole cluster.
Changes = tuple[tuple[str, str], ...]  # Each knob with its value.


class Hopeless(Struct, frozen=True):
    """A run may stop once more than `most` of this queue's containers have waited longer than `seconds`."""

    queue: str
    seconds: float
    most: int


class Trial(Struct, frozen=True):
    scenario: bytes  # MessagePack. Changes are made where the trial runs, so that asking for one costs next to nothing.
    system: System
    seed: int
    changes: Changes = ()
    hopeless: tuple[Hopeless, ...] = ()
    expected_seconds: float = 0  # Roughly how long the run lasts, which spaces the looks at `hopeless`.


class Figures(Struct, frozen=True, array_like=True):
    """One queue with its descendants. Amounts are MiB of memory; a wait is infinite if it falls on unstarted work."""

    leaf: bool = True
    containers: int = 0
    guarantee: float = 0
    utilisation: float = 0
    wait_p50: float = 0
    wait_p95: float = 0
    below_guarantee: float = 0
    preempted_work: float = 0  # MiB-seconds.
    rejected: int = 0
    never_started: int = 0


class Blame(Struct, frozen=True):
    """What one reason cost one queue in one partition."""

    reason: str
    queue: str
    partition: str
    seconds: float  # Its containers' waits, added up.
    never_started: int
    scale: float  # What the rule is a share of. If more nodes leave this as it is, they do not lift the rule.


class Measurement(Struct, frozen=True):
    refused: str = ""  # Why there was no run.
    gave_up: bool = False  # It was stopped as hopeless, so it has no figures.
    effort: int = 0  # Grows as the processor time does, but is the same on every machine.
    seconds: float = 0
    queues: dict[str, Figures] = {}  # WHOLE, then the tree in order.
    blames: list[Blame] = []
    peak: int = 0  # The most containers that ran at once.
    hourly_cost: float = 0  # Of the nodes that have a price.
    hourly_costs: dict[str, float] = {}  # The part of it that each queue used.

    @property
    def complete(self) -> bool:
        return not (self.refused or self.gave_up)

    def of(self, queue: str) -> Figures:
        return self.queues.get(queue, _NO_WORK)


_NO_WORK = Figures()
