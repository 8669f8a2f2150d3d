"""A framework's own side of things: what it has yet to launch, and the tasks and offers that it holds."""

from typing import final

from dashboard.core.ledger import OPEN, AppRow
from dashboard.core.mesos import capabilities, roles
from dashboard.core.mesos.agenda import Timer, milliseconds
from dashboard.core.mesos.agents import Agent
from dashboard.core.mesos.cycle import Offer
from dashboard.core.mesos.needs import Need
from dashboard.core.mesos.operations import Operation
from dashboard.core.mesos.resources import PLENTY, Quantities, Resources
from dashboard.core.mesos.rules import Seat, refusal_ms
from dashboard.core.reasons import INVALID_ROLES, NEEDS_MULTI_ROLE, NO_REASON
from dashboard.scenario.mesos import Framework


@final
class Scheduler:
    def __init__(self, app: int, framework: Framework, row: AppRow, smallest: Quantities) -> None:
        self.app = app
        self.framework = framework
        self.row = row
        self.smallest = smallest  # Each of its tasks needs at least so much.
        self.roles = roles.roles_of(framework)
        self.capabilities = capabilities.mask_of(framework.capabilities)
        self.refused = NO_REASON  # Why the master turns its subscription down.
        if roles.refusal_of(framework):
            several = len(framework.roles) > 1 and not roles.is_multi_role(framework)
            self.refused = NEEDS_MULTI_ROLE if several else INVALID_ROLES
        # A hoarder wants an accepted offer's remainder back, so it sets no filter.
        self.refusal = 0 if framework.hoard else refusal_ms(framework.refuse_seconds)
        self.hoards = framework.hoard
        self.answer = milliseconds(framework.answer_seconds)
        self.tasks_per_offer = framework.tasks_per_offer or PLENTY
        self.seats: dict[str, Seat] = {}
        self.asks: dict[Ask, None] = {}  # Those that are due and have tasks left to launch, oldest first.
        self.coming: dict[Ask, Timer] = {}  # Those that are not due yet.
        self.operations: list[Operation] = []
        self.launches: dict[Launch, None] = {}  # Those that run, and those that may yet come back.
        self.offers: dict[Offer, None] = {}  # Those that outlast their cycle: being weighed, or hoarded.
        self.hoarded: dict[tuple[Seat, Agent], Offer] = {}
        self.stays = not any(request.count for request in framework.requests)
        self.subscribed = False
        self.killed = False
        self.share = 0.0
        self.dominant = -1
        self.first: Launch | None = None

    def has_work(self, seat: Seat) -> bool:
        role = seat.viewer.role
        return any(ask.role == role for ask in self.asks) or any(step.role == role for step in self.operations)

    def is_done(self) -> bool:
        if self.asks or self.coming or (self.stays and not self.killed):
            return False
        return all(launch.cut_off and (launch.replaced or self.killed) for launch in self.launches)


@final
class Ask:
    """Identical tasks that became due together."""

    def __init__(
        self, row: int, scheduler: Scheduler, request: int, need: Need, hosts: dict[Agent, None] | None
    ) -> None:
        asked = scheduler.framework.requests[request]
        self.row = row
        self.scheduler = scheduler
        self.request = request
        self.role = asked.role or next(iter(scheduler.roles), "")
        self.need = need
        self.hosts = hosts  # None: anywhere.
        self.duration = OPEN if asked.duration is None else milliseconds(asked.duration)
        self.left = 0
        self.wait = -1  # Its open row in the ledger's waits.
        self.reason = NO_REASON
        self.eligible_since = OPEN  # Since when every cycle could have served it, and none has.


@final
class Launch:
    """Identical tasks that started together on one agent."""

    def __init__(self, row: int, ask: Ask, agent: Agent, count: int, resources: Resources, end: int) -> None:
        self.row = row
        self.ask = ask
        self.agent = agent
        self.count = count
        self.resources = resources  # Of them all.
        self.end = end
        self.containers = 0  # The first of its rows in the ledger.
        self.state = -1  # What the framework was last told.
        self.timer: Timer | None = None
        self.cut_off = False  # Is its agent unreachable?
        self.revoked = False  # Was it killed there, which nobody hears until the agent returns?
        self.replaced = False

    def cancel_timer(self) -> None:
        if self.timer is not None:
            self.timer.cancelled = True
            self.timer = None
