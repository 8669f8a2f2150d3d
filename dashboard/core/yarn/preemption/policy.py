"""The monitor that runs the selectors, marks what they choose, and kills it if it is still chosen after its grace."""

from typing import Final, final

from dashboard.core.ledger import PREEMPTED
from dashboard.core.yarn import accounts, ordering
from dashboard.core.yarn.asks import Container
from dashboard.core.yarn.config.cluster import monitors
from dashboard.core.yarn.config.settings.preemption import PREEMPTION_POLICY
from dashboard.core.yarn.masters import Masters
from dashboard.core.yarn.monitors import Monitor
from dashboard.core.yarn.preemption import between_queues, for_reservations
from dashboard.core.yarn.preemption.by_priority import ByPriority
from dashboard.core.yarn.preemption.options import Options
from dashboard.core.yarn.preemption.round import Round, RoundFailedError
from dashboard.core.yarn.preemption.within_queues import WithinQueues

Chosen = list[tuple[list[Container], int]]  # Each app's containers, by selector, with their grace.
ContainerId = int  # Of the attempt, and the number that a reservation passes on to its container.
_IDS_PER_ATTEMPT: Final = 99_999_999_977  # A prime, so that ids spread over a dict.


@final
class Preemption(Monitor):
    """ProportionalCapacityPreemptionPolicy."""

    def __init__(self, masters: Masters, options: Options) -> None:
        super().__init__(masters.state, options.interval)
        self.masters: Final = masters
        self.options: Final = options
        self.round: Final = Round(masters.state, options)
        self.within_queues: Final = WithinQueues(self.round)
        self.marked: Final[dict[ContainerId, int]] = {}
        # A mark lapses after twice the usual grace. So a longer one never comes to a kill.
        self.lapse: Final = max(0, 2 * options.grace // self.period + 1) * self.period
        self.futile: dict[ContainerId, int] = {}  # Marked over and over, each time for this long, and never killed.
        self.failed = False
        self.last_round = 0
        self.waiting = False  # For time alone to pass.

    def act(self) -> bool:
        state, round_ = self.state, self.round
        self._catch_up(int(state.now) - self.period)
        self.last_round, self.futile, self.waiting, self.failed = int(state.now), {}, False, False
        round_.begin()
        for leaf in round_.leaves:
            if len(leaf.to_reorder) > 0 and not leaf.config.preemption_disabled:
                if not all(app.active for app in leaf.to_reorder):
                    state.note_change(leaf)
                ordering.reorder(leaf)
        chosen: Chosen = []
        try:
            self._select(chosen)
        except RoundFailedError:
            self.failed, chosen = True, []
        if not self.options.observe_only:
            for reservation in round_.dropped:
                self._kill(reservation)
            for containers, grace in chosen:
                for container in containers:
                    self._mark_or_kill(container, grace)
            self.masters.recover()
            self._forget(int(state.now))
        return self.waiting

    def _select(self, chosen: Chosen) -> None:
        round_, options = self.round, self.options
        if options.by_priority:
            selector = ByPriority(round_)
            selector.select()
            self.waiting = selector.too_young
            self._collect(chosen, options.grace)
        if options.clear_nodes:
            for_reservations.select(round_)
            self._collect(chosen, options.grace)
        between_queues.select(round_, options.count_reserved, False)
        self._collect(chosen, options.grace)
        if options.balance:
            between_queues.select(round_, False, True)
            self._collect(chosen, options.balance_grace)
        if options.within_queues:
            self.within_queues.select()
            self._collect(chosen, options.grace)

    def _collect(self, chosen: Chosen, grace: int) -> None:
        chosen += [(containers, grace) for containers in self.round.latest.values()]
        self.round.latest.clear()

    def _mark_or_kill(self, container: Container, grace: int) -> None:
        key, now = int(container.ask.app.attempt * _IDS_PER_ATTEMPT + container.number), int(self.state.now)
        target: Container | None = container
        if self.round.immune and container in self.round.immune:
            held = container.node.reservation
            target = held if held is not None and held.ask is container.ask else None
        marked = self.marked.get(key)
        if marked is None:
            self.marked[key] = now
        elif marked + grace <= now:
            del self.marked[key]
            if target is not None:
                self._kill(target)
                if target is not container:
                    self.round.slips.note(container, target)
        if target is None or grace > self.lapse:
            self.futile[key] = min(self.lapse, max(1, -(-grace // self.period)) * self.period)
        else:
            self.waiting = True

    def _kill(self, container: Container) -> None:
        if container.node.reservation is container:
            accounts.unreserve(self.state, container)
        elif not container.ended:
            self.masters.runtime.end(container, PREEMPTED)

    def _catch_up(self, through: int) -> None:
        """Do to the marks what the rounds that were skipped, up to this time, would have done."""
        if through > self.last_round:
            for key, life in self.futile.items():
                age = (through - self.marked.pop(key, self.last_round + self.period)) % (life + self.period)
                if age < life:
                    self.marked[key] = through - age
            self._forget(through)

    def _forget(self, now: int) -> None:
        if self.marked and not self.failed:
            for key in [key for key, time in self.marked.items() if time + 2 * self.options.grace < now]:
                del self.marked[key]


def preemption_monitors(masters: Masters) -> list[Monitor]:
    configuration = masters.state.configuration
    return [Preemption(masters, Options(configuration))] if PREEMPTION_POLICY in monitors(configuration) else []
