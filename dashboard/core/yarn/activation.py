"""Which accepted apps the scheduler serves: max-parallel-apps and the limits on masters."""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.reasons import AM_LIMIT, MAX_PARALLEL_APPS, NO_NODES, NO_REASON, USER_AM_LIMIT
from dashboard.core.yarn import ordering, users
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.calculator import Calculator
from dashboard.core.yarn.java import f32
from dashboard.core.yarn.queues import Lane, Queue
from dashboard.core.yarn.resources import NOTHING, Resource, add, subtract
from dashboard.core.yarn.state import State
from dashboard.core.yarn.users import User


def master_base(lane: Lane, calculator: Calculator) -> Resource:
    """What maximum-am-resource-percent is a percentage of: the guarantee, or the current limit if that is more."""
    limit = lane.queue.current_limit if lane.partition.index == 0 else NOTHING
    return limit if calculator.fits(lane.guaranteed, limit) else lane.guaranteed


def master_limit(lane: Lane, calculator: Calculator) -> Resource:
    """`calculateAndGetAMResourceLimitPerPartition`."""
    return calculator.scale_up(master_base(lane, calculator), lane.master_percent)


def user_master_limit(state: State, lane: Lane, user: User) -> Resource:
    """`getUserAMResourceLimitPerPartition`."""
    leaf, calculator = lane.queue, state.calculator
    factor = lane.master_percent
    if leaf.config.user_limit_factor != -1.0:
        sharers = max(1, len(leaf.asking_apps) + int(leaf.counted_users_without_active_apps))
        part = max(f32(leaf.config.user_limit_percent / 100.0), f32(1.0 / float(sharers)))
        factor = f32(f32(factor * min(f32(part * user.weight), 1.0)) * leaf.config.user_limit_factor)
    limit = calculator.scale_up(lane.guaranteed, factor)
    return calculator.smaller(state.total, limit, master_limit(lane, calculator))


@final
class Activation:
    def __init__(self, state: State) -> None:
        self.state: Final = state
        self.attempts: i64 = 0
        self.runnable_by_user: Final[dict[str, int]] = {}
        self.parked_by_user: Final[dict[str, list[App]]] = {}
        self._most_by_user: Final[dict[str, int]] = {}

    def enter(self, app: App) -> None:
        """`addApplicationAttempt`."""
        self.attempts += 1
        app.attempt = self.attempts
        app.fair_use = 0.0
        users.user_of(app.leaf, app.user.name)
        if self._may_run(app):
            self._run(app)
        else:
            app.leaf.parked.append(app)
            self.parked_by_user.setdefault(app.user.name, []).append(app)
            self._hold(app, MAX_PARALLEL_APPS)

    def leave(self, app: App) -> None:
        """`removeApplicationAttempt`."""
        leaf, was_runnable = app.leaf, app.runnable
        user = users.user_of(leaf, app.user.name)
        app.to_reorder = False
        if not was_runnable:
            self._unpark(app)
        if app.active:
            app.active = False
            leaf.active.remove(app)
            self._charge_master(app, subtract(NOTHING, app.master_size))
            users.count_apps(leaf, user, 0, -1)
        else:
            if was_runnable:
                leaf.inactive.remove(app)
            users.count_apps(leaf, user, -1, 0)  # Hadoop does so even for a parked app, which it never counted.
        users.forget_if_idle(leaf, user, self.state.calculator, self.state.settings.trade_reservations)
        self.activate(leaf)
        if was_runnable:
            self._count_runnable(app, -1)
            self._unpark_after(app)

    def activate(self, leaf: Queue) -> None:
        """`activateApplications`. An app that does not fit does not stop those behind it."""
        state, calculator = self.state, self.state.calculator
        state.note_change(leaf)
        if not leaf.inactive:
            leaf.mark_passable()
            return
        limits = [master_limit(lane, calculator) for lane in leaf.lanes]
        user_limits: dict[int, Resource] = {}  # Hadoop applies the first user's limit to all the others.
        still_inactive: list[App] = []
        for app in leaf.inactive:
            index = app.master_partition
            lane = leaf.lanes[index]
            first = not leaf.active or lane.masters[0] <= 0
            reason: i64 = NO_REASON
            if not first and not calculator.fits(add(lane.masters, app.master_size), limits[index]):
                reason = AM_LIMIT
            else:
                users.user_of(leaf, app.user.name)
                if index not in user_limits:
                    user_limits[index] = user_master_limit(state, lane, app.user)
                wanted = add(app.user.holdings[index].masters, app.master_size)
                if not first and not calculator.fits(wanted, user_limits[index]):
                    reason = USER_AM_LIMIT
            self._hold(app, reason)
            if reason == NO_REASON:
                users.count_apps(leaf, app.user, -1, 1)
                if not app.active:
                    app.active = True
                    ordering.enter(leaf.active, app, leaf.fair)
                self._charge_master(app, app.master_size)
            else:
                still_inactive.append(app)
        leaf.inactive = still_inactive
        leaf.mark_passable()

    def most_for_user(self, name: str) -> int:
        if name not in self._most_by_user:
            self._most_by_user[name] = self.state.configuration.max_parallel_apps_of(name)
        return self._most_by_user[name]

    def _hold(self, app: App, reason: i64) -> None:
        if app.held != reason:
            app.held = reason
            for ask in app.asking:
                self.state.touch(ask)

    def _charge_master(self, app: App, change: Resource) -> None:
        lane, holding = app.leaf.lanes[app.master_partition], app.user.holdings[app.master_partition]
        lane.masters = add(lane.masters, change)
        holding.masters = add(holding.masters, change)

    def _may_run(self, app: App) -> bool:
        """CSMaxRunningAppsEnforcer."""
        queue: Queue | None = app.leaf
        while queue is not None:
            if queue.runnable_apps >= queue.config.max_parallel_apps:
                return False
            queue = queue.parent
        return self.runnable_by_user.get(app.user.name, 0) < self.most_for_user(app.user.name)

    def _run(self, app: App) -> None:
        self._count_runnable(app, 1)
        users.user_of(app.leaf, app.user.name)
        users.count_apps(app.leaf, app.user, 1, 0)
        ordering.enter(app.leaf.inactive, app, False)
        if self.state.total[0] > 0:
            self.activate(app.leaf)
        else:
            self._hold(app, NO_NODES)

    def _count_runnable(self, app: App, change: int) -> None:
        app.runnable = change > 0
        self.runnable_by_user[app.user.name] = self.runnable_by_user.get(app.user.name, 0) + change
        queue: Queue | None = app.leaf
        while queue is not None:
            queue.runnable_apps += change
            queue = queue.parent

    def _unpark(self, app: App) -> None:
        app.leaf.parked.remove(app)
        self.parked_by_user[app.user.name].remove(app)

    def _unpark_after(self, ended: App) -> None:
        """`updateRunnabilityOnAppRemoval`: the oldest apps go first, at most one for each list that is looked at."""
        freed: Queue | None = None
        queue: Queue | None = ended.leaf
        while queue is not None:
            if queue.runnable_apps == queue.config.max_parallel_apps - 1:
                freed = queue
            queue = queue.parent
        lists = _parked_below(freed) if freed else []
        name = ended.user.name
        if self.runnable_by_user[name] == self.most_for_user(name) - 1:
            lists.append(self.parked_by_user.get(name, []))
        left = len(lists)
        for app in sorted({app for parked in lists for app in parked}, key=_attempt_of):
            if left > 0 and self._may_run(app):
                self._unpark(app)
                self._run(app)
                left -= 1


def _attempt_of(app: App) -> int:
    return app.attempt


def _parked_below(queue: Queue) -> list[list[App]]:
    if queue.runnable_apps >= queue.config.max_parallel_apps:
        return []
    return [queue.parked] if queue.is_leaf else [parked for child in queue.children for parked in _parked_below(child)]
