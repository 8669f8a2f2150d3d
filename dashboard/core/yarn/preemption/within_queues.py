"""Choosing containers for the sake of other users and apps in the same leaf: IntraQueueCandidatesSelector."""

from typing import Final, final

from dashboard.core.yarn.apps import App
from dashboard.core.yarn.java import divide, f32
from dashboard.core.yarn.preemption.app_shares import AppShares, apps_of
from dashboard.core.yarn.preemption.claims import Claim
from dashboard.core.yarn.preemption.round import Debts, Round, RoundFailedError
from dashboard.core.yarn.queues import Lane
from dashboard.core.yarn.resources import NOTHING, Resource, add, is_nothing, subtract
from dashboard.core.yarn.users import User


@final
class WithinQueues:
    def __init__(self, round_: Round) -> None:
        self.round: Final = round_
        self.shares: dict[Lane, AppShares] = {}  # Those of the last round.

    def select(self) -> None:
        """Only in leaves that wanted more when the ideal shares were worked out."""
        round_, before = self.round, self.shares
        shares: dict[Lane, AppShares] = {}
        for claim in round_.underserved:
            found = before.get(claim.lane)
            if found is not None and found.still_settled(claim):
                shares[claim.lane] = found
            elif len(apps_of(claim.lane.queue)) > 1 and _is_busy(round_, claim):
                found = shares[claim.lane] = AppShares(round_, claim)
                found.compute()
        self.shares = shares
        _credit_chosen(round_, shares)
        for lane, found in shares.items():
            if not (found.settled or lane.queue.config.intra_queue_preemption_disabled):
                _take(round_, lane, shares)


def _is_busy(round_: Round, claim: Claim) -> bool:
    """By `CSQueueUtils.updateUsedCapacity`, where a legacy leaf that was left unfunded goes by its template."""
    calculator, lane, total = round_.calculator, claim.lane, claim.lane.partition.total
    guaranteed, parent = lane.guaranteed, lane.queue.config.parent
    if claim.capacity == 0.0 and parent is not None and parent.template is not None:
        offered = parent.template.labelled.get(lane.partition.name)
        guaranteed = NOTHING if offered is None else calculator.scale(total, offered.absolute_capacity)
    yardstick = calculator.share(total, calculator.larger(total, guaranteed, calculator.minimum))
    return f32(divide(calculator.share(total, lane.used), yardstick)) >= round_.options.within_threshold


def _credit_chosen(round_: Round, shares: dict[Lane, AppShares]) -> None:
    """Hadoop credits a container that was chosen already to every app in its leaf."""
    for app, containers in round_.chosen.items():
        leaf = round_.leaf_of(app)
        for container in containers:
            round_.require_name(container)
            partition, size = container.node.partition, container.ask.size
            found = shares.get(leaf.lanes[partition.index])
            for share in found.apps if found and not found.settled else []:
                if round_.calculator.compare(partition.total, share.to_take, size) > 0:
                    share.to_take = subtract(share.to_take, size)


def _take(round_: Round, lane: Lane, shares: dict[Lane, AppShares]) -> None:
    """The apps that owe something pay the leaf's whole debt, the least deserving first."""
    debt = NOTHING
    for share in shares[lane].apps:
        debt = add(debt, share.to_take)
    debts: Debts = {lane.partition: debt}
    held: dict[User, Resource] = {}
    for share in shares[lane].apps:
        if not is_nothing(share.to_take):
            user = share.app.user
            before = held.get(user, user.holdings[lane.partition.index].used)
            held[user] = _take_from(round_, share.app, before, debts, shares)


def _take_from(round_: Round, app: App, held: Resource, debts: Debts, shares: dict[Lane, AppShares]) -> Resource:
    """`preemptFromLeastStarvedApp`. Returns what the app's user will still hold."""
    options = round_.options
    for container in reversed(app.by_urgency()):
        if not debts:
            break
        if container.ask.is_master or round_.is_chosen(container):
            continue
        if round_.shares_name(app.leaf):
            raise RoundFailedError
        rest = subtract(held, container.ask.size)
        found = shares.get(app.leaf.lanes[container.node.partition.index])
        if options.user_limits_first and found is not None:
            user = found.users[app.user]
            if round_.calculator.compare(round_.state.total, rest, add(user.limit, user.masters)) <= 0:
                break
        if round_.try_to_take(container, debts, options.within_conservative):
            held = rest
    return held
