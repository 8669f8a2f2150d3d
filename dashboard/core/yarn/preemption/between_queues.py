"""Choosing containers in the queues that hold more than their ideal share: FifoCandidatesSelector."""

from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import NEVER, Ask, Container
from dashboard.core.yarn.java import bucket_of
from dashboard.core.yarn.preemption.app_shares import apps_of
from dashboard.core.yarn.preemption.ideal import IdealShares
from dashboard.core.yarn.preemption.round import Debts, Round, RoundFailedError, newest_first
from dashboard.core.yarn.queues import Queue
from dashboard.core.yarn.resources import NOTHING, add, subtract


def select(round_: Round, count_reserved: bool, balance: bool) -> None:
    surveyed = bool(round_.exposed) or round_.options.within_queues
    if surveyed:
        IdealShares(round_, count_reserved, balance).compute()
    elif not round_.chosen:
        return
    round_.credit_chosen()
    owing = {claim.lane.queue for claim in round_.exposed if round_.is_positive(claim.to_take)}
    for leaf in round_.leaves:
        if not leaf.is_leaf and not leaf.config.preemption_disabled:
            raise RoundFailedError
        if leaf in owing:
            debts = round_.debts_of(leaf)
            _take_borrowed(round_, leaf, debts)
            _take_masters(round_, leaf, _take_from_apps(round_, leaf, debts), debts)


def _take_borrowed(round_: Round, leaf: Queue, debts: Debts) -> None:
    """Containers that borrowed a partition go first, masters among them."""
    partitions = list(debts)
    for partition in partitions:
        if partition.index == 0:
            continue
        apps = apps_of(leaf) + leaf.parked  # The placement processor serves those that are not active too.
        held = [container for app in apps for container in [*app.containers(), *_reservations_of(app)]]
        borrowed = [
            container
            for container in round_.slips.listed(leaf, held)
            if container.node.partition is partition
            and round_.label_of(container.ask) == 0
            and not container.ask.opportunistic
        ]
        for container in newest_first(borrowed):
            taken = round_.try_to_take(container, debts, round_.options.conservative)
            # Hadoop's list of borrowers still holds the reservation that a container came from, and it kills that.
            if taken and container.reserved_at != NEVER and container.node.reservation is not container:
                round_.immune.add(container)
        if partition not in debts and partition is not partitions[-1]:
            raise RoundFailedError  # It has changed the map that it is going through.


def _take_from_apps(round_: Round, leaf: Queue, debts: Debts) -> list[Container]:
    """The last app in the queue's order goes first. Returns the masters that were passed over."""
    masters: list[Container] = []
    for app in reversed(leaf.active):
        if app.has_reservations():
            _take_reservations(round_, app, debts)
        if not debts:
            return []
        if not round_.calculator.fits(round_.calculator.minimum, round_.allowance):
            continue
        for container in reversed(app.by_urgency()):
            if not debts:
                return []
            if not container.ask.is_master:
                round_.try_to_take(container, debts, round_.options.conservative)
            elif not round_.is_chosen(container):
                masters.append(container)
    return masters


def _take_reservations(round_: Round, app: App, debts: Debts) -> None:
    for reservation in _reservations_of(app):
        if debts and not round_.is_chosen(reservation):
            round_.try_to_take(reservation, debts, round_.options.conservative)
            round_.dropped.append(reservation)  # Even in a partition where the queue owes nothing.


def _take_masters(round_: Round, leaf: Queue, masters: list[Container], debts: Debts) -> None:
    """`preemptAMContainers`: only down to the share of its guarantee that a queue may spend on masters."""
    held = NOTHING
    for master in masters:
        held = add(held, master.ask.size)
    kept = round_.calculator.scale(leaf.lanes[0].guaranteed, leaf.lanes[0].master_percent)
    for master in masters:
        if round_.calculator.compare(round_.state.total, held, kept) <= 0:
            return
        if round_.try_to_take(master, debts, round_.options.conservative):
            held = subtract(held, master.ask.size)


def _reservations_of(app: App) -> list[Container]:
    """In the order of Hadoop's maps: by request, then by node."""
    reservations: list[Container] = []
    asks = [ask for ask in app.asks_and_master() if ask.reservations]
    for ask in sorted(asks, key=_key_bucket) if len(asks) > 1 else asks:
        reservations += ask.reservations
    return reservations


def _key_bucket(ask: Ask) -> int:
    """`SchedulerRequestKey.hashCode`."""
    return bucket_of((31 * (31 * (517_861 * 9511 + ask.priority) + ask.position + 1)) & 0xFFFFFFFF, 16)
