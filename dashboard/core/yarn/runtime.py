"""A container's life after the scheduler has placed it: queueing on the node, running, and ending."""

from typing import Final, final

from librt.vecs import append
from mypy_extensions import i64

from dashboard.core.ledger import EVICTED, FINISHED, KILLED, OPEN, OPPORTUNISTIC, Amounts, AskRow, Refusal
from dashboard.core.reasons import NO_REASON, OPPORTUNISTIC_REFUSED
from dashboard.core.yarn import accounts, users
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import FOR_EVER, NO_ROW, Ask, Batch, Container
from dashboard.core.yarn.opportunistic.node_queue import NodeQueue, node_queues
from dashboard.core.yarn.state import State
from dashboard.core.yarn.timetable import Timetable

_PATIENCE: Final = 3_600_000


@final
class Runtime:
    def __init__(self, state: State) -> None:
        self.state: Final = state
        self.node_queues: Final = node_queues(state)  # Empty if nodes start all that they are given.
        self.endings: Final[Timetable[Container]] = Timetable()
        self.last_progress: i64 = 0
        self.longest_duration: i64 = 0
        self._sizes: Final[dict[Amounts, Amounts]] = {}  # The ledger's asks share these.
        # For the masters to act on.
        self.agenda: list[App] = []
        self.finishing: list[App] = []
        self.headless: list[App] = []

    def call(self, app: App) -> None:
        """Have the app's master look at its requests at its next heartbeat."""
        if not app.on_agenda:
            app.on_agenda = True
            self.agenda.append(app)

    def want(self, ask: Ask, count: int, due: int) -> None:
        """Put containers on the ledger, for the master to ask for."""
        app, asks = ask.app, self.state.ledger.asks
        amounts = self.state.amounts(ask.size)
        size = self._sizes.setdefault(amounts, amounts)
        ask.batches = append(ask.batches, Batch(len(asks), count, ask.validated))
        asks.append(AskRow(app.index, ask.position, app.row.queue, ask.partition.name, count, size, due))

    def deliver(self, container: Container) -> None:
        """Hand a new container to its node."""
        ask = container.ask
        batch = container.batch = ask.next_batch()
        batch.unplaced -= 1
        batch.queued += 1
        ask.app.take(container)
        self.state.touch(ask)
        if not self.node_queues:
            self._start(container)
            return
        queue = self.node_queues[container.node.index]
        if not queue.admit(container):
            self.end(container, KILLED, OPPORTUNISTIC_REFUSED)
            return
        self._start_queued(queue)
        if not container.started and container.mode != OPPORTUNISTIC:
            for victim in queue.victims():
                self.end(victim, EVICTED)
            if not container.started:
                container.row = self.state.ledger.reservations.open(batch.row, container.node.index, self.state.now)

    def end(self, container: Container, ending: i64, reason: i64 = NO_REASON) -> None:
        """End a container that runs or is queued. With a reason it is refused, and is not asked for again."""
        state, ask, batch = self.state, container.ask, container.batch
        container.ended = True
        ask.app.let_go(container)
        if container.mode != OPPORTUNISTIC:
            accounts.release(state, container)
        if container.started:
            state.ledger.containers.close(container.row, state.now, ending)
        elif batch is not None:
            self._leave_queue(container)
            state.ledger.refusals.append(Refusal(state.now, batch.row, 1, reason))
        if ask.is_master:
            if ending > KILLED:
                self.headless.append(ask.app)
        elif ending != FINISHED and reason == NO_REASON and ask.app.spec.relaunch and not ask.app.ended:
            self._want_again(ask)
        else:
            self._settle(ask, 1)
        if self.node_queues:
            state.changes += 1
            queue = self.node_queues[container.node.index]
            if queue.remove(container):
                self._start_queued(queue)

    def end_all(self, containers: list[Container], ending: i64) -> None:
        """Those that are queued go first, so that none starts in the room that the others leave."""
        for started in (False, True):
            for container in containers:
                if container.started == started and not container.ended:
                    self.end(container, ending)

    def refuse(self, ask: Ask, count: int, reason: i64) -> None:
        """These many of the containers that wait for a node will never get one."""
        self.state.changes += 1
        self._settle(ask, count)
        for batch in ask.batches:
            taken = min(count, int(batch.unplaced))
            if taken > 0:
                batch.unplaced -= taken
                count -= taken
                self.state.ledger.refusals.append(Refusal(self.state.now, batch.row, taken, reason))
        self.state.touch(ask)

    def finish_due(self) -> None:
        while self.endings.next_time() <= self.state.now:
            for container in self.endings.pop():
                if not container.ended:
                    self.end(container, FINISHED)

    def next_ending(self) -> int:
        while self.endings.next_time() != OPEN:
            for container in self.endings.peek():
                if not container.ended:
                    return self.endings.next_time()
            self.endings.pop()
        return OPEN

    def hopeless_after(self) -> i64:
        """Preemption and relaunching can undo each other for ever. An hour more than any container takes shows it."""
        return self.last_progress + self.longest_duration + _PATIENCE + 3 * self.state.settings.heartbeat

    def _start_queued(self, queue: NodeQueue) -> None:
        container = queue.start_next()
        while container is not None:
            self._start(container)
            container = queue.start_next()

    def _start(self, container: Container) -> None:
        state, ask, batch = self.state, container.ask, container.batch
        assert batch is not None
        self._leave_queue(container)
        container.started = True
        container.row = state.ledger.containers.open(batch.row, container.node.index, state.now, container.mode)
        if not batch.repeated:
            self.last_progress = state.now
        if ask.duration != FOR_EVER:
            self.longest_duration = max(self.longest_duration, ask.duration)
            self.endings.add(state.now + ask.duration, container)
        if ask.is_master:
            ask.app.row.start = min(ask.app.row.start, int(state.now))
            ask.app.row.state = "RUNNING"
            ask.app.master_started = state.now
            self.call(ask.app)
            users.consult(ask.app.leaf.lanes[ask.partition.index], False)  # Fetching it takes the app's headroom.

    def _leave_queue(self, container: Container) -> None:
        if container.batch is not None:
            container.batch.queued -= 1
        if container.row != NO_ROW:
            self.state.ledger.reservations.close(container.row, self.state.now)
        self.state.touch(container.ask)

    def _want_again(self, ask: Ask) -> None:
        asks, now = self.state.ledger.asks, int(self.state.now)
        last = ask.batches[-1] if len(ask.batches) > 0 else None
        if last is not None and asks[last.row].due == now:
            asks[last.row].count += 1
            last.unplaced += 1
        else:
            self.want(ask, 1, now)
        if ask not in ask.app.unsent:
            ask.app.unsent.append(ask)
        self.call(ask.app)

    def _settle(self, ask: Ask, count: int) -> None:
        """These many containers are done with, one way or another."""
        app = ask.app
        if ask.is_master or count == 0:
            return
        self.last_progress = self.state.now
        if not ask.expect(-count):
            return
        if app.unfinished:
            self.call(app)
        else:
            self.finishing.append(app)
