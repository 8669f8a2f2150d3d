"""What each app in one leaf should have, and who should pay for it: FifoIntraQueuePreemptionPlugin."""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.yarn import ordering, users
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.preemption.claims import Claim, as_hadoop_rounds
from dashboard.core.yarn.preemption.java_order import Heap, tree_order
from dashboard.core.yarn.preemption.round import Round
from dashboard.core.yarn.queues import Queue
from dashboard.core.yarn.resources import NOTHING, Resource, add, is_nothing, subtract, times
from dashboard.core.yarn.users import User


@final
class UserShare:
    """Masters are left out of `used` and `limit`."""

    def __init__(self, used: Resource, masters: Resource, limit: Resource) -> None:
        self.masters: Final = masters
        self.used: Final = subtract(used, masters)
        self.limit: Final = subtract(limit, masters)
        self.ideal = NOTHING
        self.chosen = NOTHING
        self.cut_to_limit = False


@final
class AppShare:
    def __init__(self, app: App, user: UserShare, partition: int) -> None:
        self.app: Final = app
        self.user: Final = user
        self.used: Final = app.stake(partition).used
        self.master: Final = (
            _master_of(app, partition) if app.master is None or app.master.outstanding == 0 else NOTHING
        )
        self.pending = NOTHING
        for ask in app.asking:
            if ask.partition.index == partition:
                self.pending = add(self.pending, times(ask.size, ask.outstanding))
        self.chosen = NOTHING
        self.ideal = NOTHING
        self.short = NOTHING  # What it is owed by others.
        self.spare = NOTHING  # The most that it may lose.
        self.to_take = NOTHING


@final
class Turns(Heap[AppShare]):
    """TAPriorityComparator, or TAFairOrderingComparator, which is not transitive among users who hold the same."""

    def __init__(self, round_: Round, fair: bool) -> None:
        super().__init__()
        self.round: Final = round_
        self.fair: Final = fair

    def precedes(self, a: AppShare, b: AppShare) -> bool:
        if not self.fair or a.user is b.user:
            return ordering.precedes(a.app, b.app, self.fair)
        if a.user.used == b.user.used:
            return a.app.index < b.app.index
        return self.round.calculator.compare(self.round.state.total, a.user.used, b.user.used) < 0

    def follows(self, a: AppShare, b: AppShare) -> bool:
        """No two are equal. Where users differ only in what the calculator ignores, each follows the other."""
        return not self.precedes(a, b)


@final
class AppShares:
    def __init__(self, round_: Round, claim: Claim) -> None:
        self.round: Final = round_
        self.calculator: Final = round_.calculator
        self.total: Final = round_.state.total
        self.claim: Final = claim
        self.users: Final[dict[User, UserShare]] = {}
        self.apps: list[AppShare] = []  # The least deserving first. Empty if none is liable.
        self.settled = False  # Nobody owes anything. That rests on the following.
        self._version: i64 = -1
        self._owed: Final = claim.to_take
        self._most: Final = self._most_to_take()

    def still_settled(self, claim: Claim) -> bool:
        """Whether working it out again would give the same."""
        if not self.settled or claim is not self.claim or self._version != claim.lane.queue.version:
            return False
        if not self.apps:
            return True
        return self._owed == claim.to_take and self._most == self._most_to_take() and not self._any_chosen()

    def compute(self) -> None:
        leaf = self.claim.lane.queue
        self.round.recall_users(leaf.inactive)
        apps = apps_of(leaf)
        self._find_users(apps)
        if self._any_liable(apps):
            self._settle_accounts(apps)
        self.settled = all(is_nothing(share.to_take) for share in self.apps)
        if len(leaf.to_reorder) == 0 and not self._any_chosen():
            self._version = leaf.version

    def _find_users(self, apps: list[App]) -> None:
        lane, index = self.claim.lane, self.claim.lane.partition.index
        masters: dict[User, Resource] = {}
        for app in lane.queue.active:
            masters[app.user] = add(masters.get(app.user, NOTHING), _master_of(app, index))
        for app in apps:
            user = app.user
            if user not in self.users:
                limit = as_hadoop_rounds(users.limit_among_all(lane, user, self.calculator), self.calculator)
                self.users[user] = UserShare(user.holdings[index].used, masters.get(user, NOTHING), limit)

    def _any_liable(self, apps: list[App]) -> bool:
        """Whether `_pay` could make any app pay another, whatever each is due."""
        if any(app.priority != apps[0].priority for app in apps):
            return True
        return len(self.users) > 1 and any(self._answers_to_others(user) for user in self.users.values())

    def _answers_to_others(self, user: UserShare) -> bool:
        return self._is_over_limit(user) or not self.round.options.user_limits_first

    def _is_over_limit(self, user: UserShare) -> bool:
        return self.calculator.compare(self.total, user.used, user.limit) > 0

    def _settle_accounts(self, apps: list[App]) -> None:
        lane, index = self.claim.lane, self.claim.lane.partition.index
        shareable = subtract(lane.used, self.claim.to_take)
        for user in self.users.values():
            shareable = subtract(shareable, user.masters)
        turns = Turns(self.round, lane.queue.fair and self.round.options.user_limits_first)
        for app in apps:
            turns.push(AppShare(app, self.users[app.user], index))
        while turns.heap:
            self.apps.append(turns.pop())
        self._share_out(shareable)
        self.apps = tree_order(self.apps, lambda new, old: turns.precedes(old, new)) if turns.fair else self.apps[::-1]
        self._find_spare()
        for needy in reversed(self.apps):
            for holder in self.apps if self.round.is_positive(needy.short) else []:
                self._pay(needy, holder)

    def _any_chosen(self) -> bool:
        return bool(self.round.chosen) and any(share.app in self.round.chosen for share in self.apps)

    def _most_to_take(self) -> Resource:
        calculator, total, owed = self.calculator, self.total, self.claim.to_take
        most = calculator.scale(self.claim.guaranteed, self.round.options.within_most)
        most = subtract(most, owed) if calculator.compare(total, most, owed) > 0 else NOTHING
        return calculator.smaller(total, most, self.round.allowance)

    def _share_out(self, shareable: Resource) -> None:
        """`calculateIdealAssignedResourcePerApp`: each in turn gets all it wants, up to its user's limit."""
        round_, calculator, total = self.round, self.calculator, self.total
        for share in self.apps:
            if not round_.is_positive(shareable):
                return
            if round_.options.within_conservative and not round_.all_positive(shareable):
                return
            user = share.user
            for container in round_.chosen.get(share.app, []):
                if round_.label_of(container.ask) == self.claim.lane.partition.index:
                    share.chosen = add(share.chosen, container.ask.size)
            user.chosen = add(user.chosen, share.chosen)
            if calculator.compare(total, user.ideal, user.limit) >= 0:
                continue
            keeps = subtract(subtract(share.used, share.master), share.chosen)
            allowed = calculator.smaller(total, add(keeps, share.pending), subtract(user.limit, user.ideal))
            share.ideal = calculator.smaller(total, shareable, allowed)
            user.ideal = add(user.ideal, share.ideal)
            if calculator.compare(total, share.ideal, keeps) > 0:
                share.short = subtract(share.ideal, keeps)
            shareable = _less(shareable, share.ideal)

    def _find_spare(self) -> None:
        """`calculateToBePreemptedResourcePerApp`."""
        round_, calculator, total, most = self.round, self.calculator, self.total, self._most
        for share in self.apps:
            if round_.is_positive(most) and round_.is_positive(share.used):
                spare = _less(_less(subtract(share.used, share.ideal), share.chosen), share.master)
                if round_.options.user_limits_first:
                    spare = _less(spare, calculator.minimum)
                share.spare = calculator.smaller(total, calculator.larger(total, spare, NOTHING), most)
                most = _less(most, share.spare)

    def _pay(self, needy: AppShare, holder: AppShare) -> None:
        """`validateOutSameAppPriorityFromDemand`."""
        round_, calculator, total, user = self.round, self.calculator, self.total, holder.user
        if not round_.is_positive(holder.spare) or calculator.compare(total, holder.spare, holder.to_take) <= 0:
            return
        liable = holder.app.priority < needy.app.priority if user is needy.user else self._answers_to_others(user)
        if not liable or is_nothing(needy.short):
            return
        offered = subtract(holder.spare, holder.to_take)
        if user is not needy.user and holder.app.priority == needy.app.priority and self._is_over_limit(user):
            beyond = NOTHING if user.cut_to_limit else subtract(subtract(user.used, user.chosen), user.limit)
            if calculator.compare(total, beyond, offered) < 0:
                user.cut_to_limit, offered = True, beyond
        if round_.is_positive(offered):
            paid = calculator.smaller(total, needy.short, offered)
            needy.short = subtract(needy.short, paid)
            holder.to_take = add(holder.to_take, paid)


def apps_of(leaf: Queue) -> list[App]:
    """The fair policy may have sorted in an app that is still inactive."""
    return list(dict.fromkeys(leaf.inactive + leaf.active)) if leaf.inactive else leaf.active


def _master_of(app: App, partition: int) -> Resource:
    return app.master_size if app.master_partition == partition else NOTHING


def _less(a: Resource, b: Resource) -> Resource:
    """`subtractFromNonNegative`, which lets custom resources go below zero."""
    rest = subtract(a, b)
    return (max(rest[0], 0), max(rest[1], 0), rest[2])
