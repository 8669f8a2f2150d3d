"""What application masters do: ask as their work falls due, finish, and start over when their container is lost."""

from random import Random
from typing import Final, final

from librt.vecs import append, remove
from mypy_extensions import i64

from dashboard.core.ledger import FINISHED, KILLED, OPEN
from dashboard.core.reasons import NO_REASON
from dashboard.core.yarn import accounts, requests, users
from dashboard.core.yarn.activation import Activation
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import Ask
from dashboard.core.yarn.config.model import QueueConfig
from dashboard.core.yarn.constraints.processor import Processor
from dashboard.core.yarn.opportunistic.allocator import OpportunisticAllocator
from dashboard.core.yarn.resources import Resource
from dashboard.core.yarn.runtime import Runtime
from dashboard.core.yarn.state import State
from dashboard.core.yarn.timetable import Timetable


@final
class Masters:
    def __init__(self, state: State, runtime: Runtime, activation: Activation, random: Random) -> None:
        self.state: Final = state
        self.runtime: Final = runtime
        self.activation: Final = activation
        self.processor: Final = Processor(state, runtime)
        self.opportunistic: Final = OpportunisticAllocator(state, runtime, random)
        self.alarms: Final[Timetable[App]] = Timetable()  # For requests with a delay.
        self.deadlines: Final[Timetable[App]] = Timetable()  # For lifetimes.
        self.astray: Final[set[int]] = set()  # Apps that keep a shortened path, under which Hadoop finds no queue.

    def queue_of(self, app: App) -> QueueConfig | None:
        """The queue against which its requests are checked."""
        if self.astray and app.index in self.astray:
            return None
        return self.state.configuration.known.get(app.leaf.config.hadoop_path)

    def begin_attempt(self, app: App) -> None:
        self.activation.enter(app)
        app.containers_made = 0
        app.seems_pending = False
        if app.master is None:
            self._register(app)
            app.row.start = self.state.now
            app.row.state = "RUNNING"
            self.runtime.call(app)
        else:
            app.master.validated = True
            accounts.ask_for(self.state, app.master, 1)

    def beat(self) -> None:
        """The heartbeats of the masters that have something to say, in order of submission."""
        runtime = self.runtime
        while self.alarms.next_time() <= self.state.now:
            for app in self.alarms.pop():
                runtime.call(app)
        self.opportunistic.begin_heartbeat()
        if not runtime.agenda:
            return
        agenda, runtime.agenda = runtime.agenda, []
        for app in sorted(agenda, key=_index_of) if len(agenda) > 1 else agenda:
            app.on_agenda = False
            if app.master_started == self.state.now:
                runtime.call(app)
            elif app.master_started >= 0 and not app.registered:
                self._register(app)
            if app.registered:
                self._send(app, self._take_due(app))
                if not app.unfinished and app.spec.requests:
                    runtime.finishing.append(app)

    def finish_apps(self) -> None:
        if self.runtime.finishing:
            finishing, self.runtime.finishing = self.runtime.finishing, []
            for app in sorted(finishing, key=_index_of):
                if app.registered:
                    self.end(app, FINISHED)

    def expire_apps(self) -> None:
        """In order of submission, since one look of Hadoop's monitor finds all that are overdue."""
        overdue: list[App] = []
        while self.deadlines.next_time() <= self.state.now:
            overdue += self.deadlines.pop()
        for app in sorted(overdue, key=_index_of) if len(overdue) > 1 else overdue:
            self.end(app, KILLED)

    def recover(self) -> None:
        """An app whose master was lost or preempted gets a new attempt, or ends once the others have theirs."""
        headless = [app for app in self.runtime.headless if not app.ended]
        self.runtime.headless = []
        for app in headless:
            app.ended = not app.spec.relaunch
            self._end_attempt(app, KILLED)
        for app in headless:
            if app.master is not None and not app.ended:
                app.unsent = [ask for ask in app.asks if ask.unplaced() > 0]
                requests.renew_master(self.state, app, app.master)
                self.runtime.want(app.master, 1, self.state.now)
                self.begin_attempt(app)
        for app in headless:
            if app.ended:
                self._remove(app, KILLED)

    def end(self, app: App, ending: i64) -> None:
        if not app.ended:
            app.ended = True
            self._end_attempt(app, ending)
            self._remove(app, ending)

    def _remove(self, app: App, ending: i64) -> None:
        """`doneApplication`. Until then its user counts as asking."""
        users.stop_asking(app)
        self.state.note_change(app.leaf)
        for ask in app.asks_and_master():
            if ask.unplaced() > 0:
                self.runtime.refuse(ask, ask.unplaced(), NO_REASON)
        app.row.end = self.state.now
        app.row.state = "FINISHED" if ending == FINISHED else "KILLED"
        del self.state.apps[app.index]
        # Its asks point back at it; letting go of them frees all at once, with no search for garbage.
        app.asks.clear()
        app.unsent, app.master = [], None

    def next_time(self) -> int:
        for timetable in (self.alarms, self.deadlines):
            while timetable.next_time() != OPEN and all(app.ended for app in timetable.peek()):
                timetable.pop()
        return min(self.alarms.next_time(), self.deadlines.next_time())

    def _register(self, app: App) -> None:
        app.registered = True
        if self.state.settings.opportunistic:
            self.opportunistic.largest[app] = self.state.maximum_allocation

    def _end_attempt(self, app: App, ending: i64) -> None:
        """`doneApplicationAttempt`."""
        app.registered = False
        app.master_started = -1
        self.opportunistic.forget(app)
        self.runtime.end_all(app.containers(), ending)
        for ask in app.asks_and_master():
            while ask.reservations:
                accounts.unreserve(self.state, ask.reservations[0])
            ask.missed = ask.opportunities = 0
            if ask.stalled != NO_REASON:
                ask.stalled = NO_REASON
                self.state.touch(ask)
        accounts.withdraw(self.state, app)
        self.activation.leave(app)

    def _take_due(self, app: App) -> list[Ask]:
        """The requests of the lowest stage that has not ended, once their delay is over."""
        now, rows = int(self.state.now), self.state.ledger.asks
        stage = min(app.unfinished) if app.unfinished else 0
        due: list[Ask] = []
        later: list[Ask] = []
        alarm = OPEN
        for ask in app.unsent:
            row = rows[ask.batches[0].row]
            if ask.stage <= stage and row.due == OPEN:
                row.due = max(now, app.row.submit + round(ask.request.delay * 1000))
            if row.due <= now:
                due.append(ask)
            else:
                later.append(ask)
                alarm = min(alarm, row.due)
        app.unsent = later
        if alarm != OPEN:
            self.alarms.add(alarm, app)
        return sorted(due, key=_position_of) if len(due) > 1 else due

    def _send(self, app: App, asks: list[Ask]) -> None:
        state = self.state
        batch: list[Ask] = []
        for sent in asks:
            size = requests.rounded(state, sent, self.opportunistic.largest[app] if sent.opportunistic else None)
            fault = requests.check(state, sent, size, self.queue_of(app))
            ask = sent if fault != NO_REASON and sent.validated else self._in_size(sent, size)
            count = ask.unplaced() - ask.outstanding
            if fault != NO_REASON:
                self.runtime.refuse(ask, count, fault)
                continue
            ask.validated = True
            if ask.by_processor:
                batch += [] if ask in batch else [ask]
                continue
            if ask.opportunistic:
                self.opportunistic.ask_for(ask)
            elif count > 0:
                accounts.ask_for(state, ask, count)
            self._hear_headroom(app)
            self.opportunistic.hand_out(app)
        if batch:
            self.processor.place(batch)
        if batch or app.opportunistic:
            self._hear_headroom(app)
        self.opportunistic.hand_out(app)

    def _hear_headroom(self, app: App) -> None:
        """Once the scheduler has served an app, each answer takes its user's limit in the partitions asked for."""
        if app.containers_made == 0:
            return
        lanes = app.leaf.lanes
        asked = app.master is not None
        if app.master is not None:
            users.consult(lanes[app.master.partition.index], False)
        for ask in app.asks:
            if ask.validated and not (ask.scheduling_request or ask.opportunistic):
                asked = True
                users.consult(lanes[ask.partition.index], False)
        if not asked:
            users.consult(lanes[0], False)

    def _in_size(self, ask: Ask, size: Resource) -> Ask:
        """Containers keep their size, so a request that is sent again and rounds otherwise goes on as another ask."""
        state, app = self.state, ask.app
        if not ask.validated:
            if ask.size != size:
                ask.size = size
                for batch in ask.batches:
                    state.ledger.asks[batch.row].size = state.amounts(size)
            return ask
        kin = [other for other in app.asks if other.position == ask.position]
        alike = [other for other in kin if other.size == size]
        heir = alike[0] if alike else requests.task_ask(state, app, ask.position, self.queue_of(app))
        if not alike:
            heir.size, heir.validated = size, True
            app.asks.append(heir)
        for other in kin:
            if other is not heir:
                self._hand_over(other, heir)
        return heir

    def _hand_over(self, ask: Ask, heir: Ask) -> None:
        heir.missed, ask.missed = heir.missed + ask.missed, 0
        heir.opportunities, ask.opportunities = heir.opportunities + ask.opportunities, 0
        while ask.outstanding > 0:
            accounts.satisfy(self.state, ask)
        for batch in list(ask.batches):
            row, count = self.state.ledger.asks[batch.row], int(batch.unplaced)
            heir.expect(count)
            ask.expect(-count)
            if count == row.count:
                row.size = self.state.amounts(heir.size)
                ask.batches = remove(ask.batches, batch)
                heir.batches = append(heir.batches, batch)
            elif count > 0:
                row.count -= count
                batch.unplaced = 0
                self.runtime.want(heir, count, row.due)
        self.state.touch(ask)


def _index_of(app: App) -> int:
    return app.index


def _position_of(ask: Ask) -> int:
    return ask.position
