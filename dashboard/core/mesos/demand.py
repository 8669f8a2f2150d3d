"""The work that frameworks have yet to launch, and its rows in the ledger."""

from dashboard.core.ledger import OPEN, AskRow, Refusal
from dashboard.core.mesos.agenda import Agenda
from dashboard.core.mesos.allocator import Allocator
from dashboard.core.mesos.records import MesosLedger
from dashboard.core.mesos.resources import as_amounts
from dashboard.core.mesos.rules import Seat
from dashboard.core.mesos.schedulers import Ask, Scheduler
from dashboard.core.reasons import NO_REASON


class Demand:
    def __init__(self, allocator: Allocator, agenda: Agenda, ledger: MesosLedger) -> None:
        self.allocator = allocator
        self.agenda = agenda
        self.ledger = ledger
        self.changed: dict[Scheduler, None] = {}  # Those whose work or holdings changed in this instant.
        self.wants_cycle = False  # A subscription or a revive starts a cycle at once.

    def add_row(self, ask: Ask, count: int, due: int) -> int:
        role = ask.role if ask.role in self.ledger.queues else ask.scheduler.row.queue
        self.ledger.asks.append(
            AskRow(ask.scheduler.app, ask.request, role, "", count, as_amounts(ask.need.amounts), due)
        )
        return len(self.ledger.asks) - 1

    def make_due(self, ask: Ask) -> None:
        scheduler = ask.scheduler
        self.ledger.asks[ask.row].due = self.agenda.now
        scheduler.coming.pop(ask, None)
        scheduler.asks[ask] = None
        self.changed[scheduler] = None
        seat = scheduler.seats[ask.role]
        if scheduler.framework.suppress and seat.suppressed:
            self.revive(seat)

    def ask_again(self, ask: Ask, count: int) -> None:
        row = self.add_row(ask, count, self.agenda.now)
        again = Ask(row, ask.scheduler, ask.request, ask.need, ask.hosts)
        again.left = count
        self.make_due(again)

    def take(self, ask: Ask, count: int) -> None:
        """These wait no longer."""
        ask.left -= count
        ask.eligible_since = OPEN
        self.end_wait(ask)
        self.changed[ask.scheduler] = None
        if not ask.left:
            ask.scheduler.asks.pop(ask, None)

    def refuse(self, ask: Ask, count: int, reason: int) -> None:
        self.ledger.refusals.append(Refusal(self.agenda.now, ask.row, count, reason))
        self.take(ask, count)

    def withdraw(self, scheduler: Scheduler) -> None:
        for timer in scheduler.coming.values():
            timer.cancelled = True
        for ask in [*scheduler.asks, *scheduler.coming]:
            self.refuse(ask, ask.left, NO_REASON)
        scheduler.coming.clear()
        scheduler.operations.clear()

    def wait(self, ask: Ask, reason: int) -> None:
        if reason != ask.reason:
            self.end_wait(ask)
            ask.wait = self.ledger.waits.open(ask.row, reason, ask.left, self.agenda.now)
            ask.reason = reason

    def end_wait(self, ask: Ask) -> None:
        if ask.reason != NO_REASON:
            self.ledger.waits.close(ask.wait, self.agenda.now)
            ask.reason = NO_REASON

    def revive(self, seat: Seat) -> None:
        self.allocator.revive(seat)
        self.wants_cycle = True
