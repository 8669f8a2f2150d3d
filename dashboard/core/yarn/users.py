"""The users of a leaf and their limits, as UsersManager keeps them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from dashboard.core.yarn.apps import App, Stake, Usage
from dashboard.core.yarn.calculator import Calculator
from dashboard.core.yarn.java import f32, hash_order
from dashboard.core.yarn.queues import Lane, Queue
from dashboard.core.yarn.resources import NOTHING, Resource, add, subtract


@final
class Holding(Usage):
    """What a user has of one partition."""

    def __init__(self) -> None:
        super().__init__()
        self.ratio = 0.0
        self.barred: i64 = -1  # The usage version for which Hadoop remembers refusing a user that it forgot.
        self.masters = NOTHING
        self.unreserved_pending = NOTHING  # This and `pending` are only summed while preemption counts them.


@final
class User:
    def __init__(self, name: str, leaf: Queue) -> None:
        self.name: Final = name
        self.weight: Final = leaf.config.user_weights.get(name, 1.0)
        self.holdings: Final = vec[Holding]([Holding() for _ in leaf.lanes])
        self.active_apps = 0
        self.inactive_apps = 0
        self.asking = False  # Hadoop's "active user".
        self.present = False  # Among the leaf's users.


def user_of(leaf: Queue, name: str) -> User:
    user = leaf.users.get(name)
    if user is None:
        user = leaf.users[name] = leaf.former_users.pop(name) if name in leaf.former_users else User(name, leaf)
        user.present = True
    return user


def count_apps(leaf: Queue, user: User, inactive: int, active: int) -> None:
    leaf.users_without_active_apps -= int(user.inactive_apps > 0 and user.active_apps <= 0)
    user.inactive_apps += inactive
    user.active_apps += active
    leaf.users_without_active_apps += int(user.inactive_apps > 0 and user.active_apps <= 0)


def forget_if_idle(leaf: Queue, user: User, calculator: Calculator, trading: bool) -> None:
    """Hadoop miscounts when a parked app ends, and may forget a user whose other apps then get nothing."""
    if user.active_apps + user.inactive_apps == 0:
        count_apps(leaf, user, -user.inactive_apps, -user.active_apps)
        leaf.former_users[user.name] = leaf.users.pop(user.name)
        user.present = user.asking = False
        at_home = user.holdings[0].used
        for lane, holding in zip(leaf.lanes, user.holdings, strict=True):
            keep_consulted_limits(lane, calculator)
            if lane.respecting.searched == leaf.usage_version:
                limit, total = user_limit(lane, user, False, calculator), lane.partition.total
                over = calculator.compare(total, holding.used, limit) > 0
                excused = trading and calculator.compare(total, at_home, limit) <= 0
                if over and not excused:
                    holding.barred = leaf.usage_version
            holding.used = holding.masters = NOTHING
            holding.ratio = 0.0
        _weigh(leaf)


def any_known(leaf: Queue) -> bool:
    """Hadoop takes no limit, and computes none, for an app whose user it has forgotten."""
    for app in leaf.active:  # noqa: SIM110 (a loop compiles to C)
        if app.user.present:
            return True
    return False


def start_asking(app: App) -> None:
    """`activateApplication`. A user whose apps all wait to be activated does not count."""
    leaf, name = app.leaf, app.user.name
    user = leaf.users.get(name)
    if user is not None and user.active_apps <= 0:
        return
    apps = leaf.asking_apps.get(name)
    if apps is None:
        apps = leaf.asking_apps[name] = set()
        _set_asking(leaf, user_of(leaf, name), True)
    apps.add(app)


def stop_asking(app: App) -> None:
    """`deactivateApplication`."""
    leaf, name = app.leaf, app.user.name
    apps = leaf.asking_apps.get(name)
    if apps is not None:
        apps.discard(app)
        if not apps:
            del leaf.asking_apps[name]
            _set_asking(leaf, leaf.users.get(name), False)


def _set_asking(leaf: Queue, user: User | None, asking: bool) -> None:
    leaf.usage_version += 1
    if user is None or user.asking == asking:
        return
    user.asking = asking
    _weigh(leaf)
    for lane in leaf.lanes:
        used = user.holdings[lane.partition.index].used
        lane.used_by_asking_users = (
            add(lane.used_by_asking_users, used) if asking else subtract(lane.used_by_asking_users, used)
        )


def _weigh(leaf: Queue) -> None:
    leaf.asking_weight = _weight_of(leaf, True)


def _weight_of(leaf: Queue, only_asking: bool) -> float:
    weight = 0.0
    if leaf.config.user_weights:  # Their 32-bit sum depends on the order.
        for name in hash_order([user.name for user in leaf.users.values() if user.asking or not only_asking]):
            weight = f32(weight + leaf.users[name].weight)
    else:
        for user in leaf.users.values():
            weight += 1.0 if user.asking or not only_asking else 0.0
    return weight


def charge(stake: Stake, change: Resource, calculator: Calculator) -> None:
    """`updateUserResourceUsage`. The ratio drifts as 32-bit sums do, and limits follow the drift."""
    lane, user, holding = stake.lane, stake.user, stake.holding
    if not user.present:
        user_of(lane.queue, user.name)
    holding.used = add(holding.used, change)
    if user.asking:
        lane.used_by_asking_users = add(lane.used_by_asking_users, change)
    ratio = calculator.ratio(holding.used, lane.partition.total)
    lane.usage_ratio = f32(lane.usage_ratio + f32(ratio - holding.ratio))
    holding.ratio = ratio
    lane.queue.usage_version += 1


def remeasure(leaf: Queue, calculator: Calculator) -> None:
    """`updateUsageRatio`, when the cluster's size changes."""
    names = hash_order(list(leaf.users))
    for lane in leaf.lanes:
        lane.usage_ratio = 0.0
        for name in names:
            holding = leaf.users[name].holdings[lane.partition.index]
            holding.ratio = calculator.ratio(holding.used, lane.partition.total)
            lane.usage_ratio = f32(lane.usage_ratio + holding.ratio)
    leaf.usage_version += 1


def user_limit(lane: Lane, user: User, borrowing: bool, calculator: Calculator) -> Resource:
    """The most that this user may hold and still be given another container."""
    return _weighted(_unweighted_limit(lane, borrowing, calculator), user, calculator)


def _unweighted_limit(lane: Lane, borrowing: bool, calculator: Calculator) -> Resource:
    kept = lane.borrowing if borrowing else lane.respecting
    if kept.computed != lane.queue.usage_version:
        kept.computed = lane.queue.usage_version
        share, cap = user_share(lane, calculator), lane.partition.total if borrowing else lane.user_cap
        kept.limit = calculator.round_up(calculator.smaller(lane.partition.total, share, cap))
    return kept.limit


def keep_consulted_limits(lane: Lane, calculator: Calculator) -> None:
    """Call before a change that Hadoop's cache misses. A limit that it has computed stays; one only we have, goes."""
    for kept in (lane.respecting, lane.borrowing):
        if kept.consulted == lane.queue.usage_version:
            _unweighted_limit(lane, kept is lane.borrowing, calculator)
        else:
            kept.computed = -1


def limit_among_all(lane: Lane, user: User, calculator: Calculator) -> Resource:
    """The limit that preemption within a queue goes by, which counts the users that ask for nothing too."""
    kept, leaf = lane.among_all, lane.queue
    if kept.computed != leaf.usage_version:
        kept.computed = leaf.usage_version
        leaf.counted_users_without_active_apps = leaf.users_without_active_apps
        share, cap = user_share(lane, calculator, True), lane.user_cap
        kept.limit = calculator.round_up(calculator.smaller(lane.partition.total, share, cap))
    return _weighted(kept.limit, user, calculator)


def _weighted(limit: Resource, user: User, calculator: Calculator) -> Resource:
    return limit if user.weight == 1.0 else calculator.round_down(calculator.scale(limit, user.weight))


def consult(lane: Lane, borrowing: bool) -> None:
    """Hadoop recounts the users without an active app whenever it has to recompute a user limit."""
    kept, leaf = lane.borrowing if borrowing else lane.respecting, lane.queue
    if kept.consulted != leaf.usage_version:
        kept.consulted = leaf.usage_version
        leaf.counted_users_without_active_apps = leaf.users_without_active_apps


def user_share(lane: Lane, calculator: Calculator, among_all: bool = False) -> Resource:
    """`computeUserLimit`, short of its cap: an equal part of what is in use, or minimum-user-limit-percent."""
    total, minimum = lane.partition.total, calculator.minimum
    capacity = lane.least_capacity
    consumed = calculator.scale_up(total, lane.usage_ratio)
    if calculator.compare(total, consumed, capacity) >= 0:
        capacity = add(consumed, minimum)
    if among_all:
        part = calculator.divide_up(capacity, _weight_of(lane.queue, False))
    else:
        part = calculator.divide_up(add(lane.used_by_asking_users, minimum), lane.queue.asking_weight)
    return calculator.larger(total, part, calculator.percent_up(capacity, lane.user_percent))
