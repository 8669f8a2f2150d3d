"""Booking what apps ask for, reserve and hold, against their users, their queues and the nodes."""

from librt.vecs import append, remove, vec
from mypy_extensions import i64

from dashboard.core.ledger import IGNORE_PARTITION_EXCLUSIVITY
from dashboard.core.yarn import matching, ordering, users
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import Ask, Container
from dashboard.core.yarn.nodes import Node, buckets_for
from dashboard.core.yarn.queues import Lane
from dashboard.core.yarn.resources import NOTHING, Resource, add, subtract, times
from dashboard.core.yarn.state import State


def ask_for(state: State, ask: Ask, count: int) -> None:
    """`AppSchedulingInfo.updatePendingResources`."""
    app = ask.app
    if ask.outstanding == 0:
        if not (ask.scheduling_request and ask in app.asking):
            place = len(app.asking)
            app.asking = append(app.asking, ask)
            while place > 0 and ask.rank < app.asking[place - 1].rank:
                app.asking[place] = app.asking[place - 1]
                place -= 1
            app.asking[place] = ask
        users.start_asking(app)
    ask.outstanding += count
    _add_pending(state, ask, times(ask.size, count))
    if app.leaf.config.size_based_weight and not ask.is_master:
        ordering.note_change(app)
    state.touch(ask)


def withdraw(state: State, app: App) -> None:
    """`AppSchedulingInfo.stop`: the attempt is over."""
    state.note_change(app.leaf)
    for ask in app.asking:
        _add_pending(state, ask, times(ask.size, -ask.outstanding))
        ask.outstanding = 0
        state.touch(ask)
    app.asking = vec[Ask]()
    for stake in app.stakes:
        stake.pending = NOTHING


def satisfy(state: State, ask: Ask) -> None:
    """One container fewer is wanted. A SchedulingRequest's user goes on counting as active."""
    ask.outstanding -= 1
    if ask.outstanding == 0 and not ask.scheduling_request:
        ask.app.asking = remove(ask.app.asking, ask)
        if len(ask.app.asking) == 0:
            users.stop_asking(ask.app)
    if not (ask.scheduling_request and state.settings.pending_leaks):
        _add_pending(state, ask, subtract(NOTHING, ask.size))


def may_commit(state: State, ask: Ask, node: Node, mode: i64, traded: bool) -> bool:
    """`AbstractLeafQueue.accept`: the user limit, and the maximum of every queue above."""
    calculator, stake = state.calculator, ask.app.stake(node.partition.index)
    borrowing = mode == IGNORE_PARTITION_EXCLUSIVITY
    lane, user, used = stake.lane, stake.user, stake.holding.used
    limit = users.user_limit(lane, user, borrowing, calculator)
    if not user.present or calculator.compare(state.total, subtract(used, ask.size) if traded else used, limit) > 0:
        return False
    more = NOTHING if traded else ask.size
    above: Lane | None = lane
    while above is not None:
        if not calculator.fits(add(above.used, more), node.partition.total if borrowing else above.maximum):
            return False
        above = above.parent
    return True


def allocate(state: State, ask: Ask, node: Node, mode: i64) -> Container:
    container = _new_container(ask, node, mode)
    _charge(state, container, ask.size)
    _occupy(state, container)
    return container


def release(state: State, container: Container) -> None:
    ask, node = container.ask, container.node
    stake = ask.app.stake(node.partition.index)
    stake.used = subtract(stake.used, ask.size)
    state.set_free(node, add(node.free, ask.size))
    if ask.tags:
        state.tags.count(ask, node, -1)
    _charge(state, container, subtract(NOTHING, ask.size))


def reserve(state: State, ask: Ask, node: Node, mode: i64) -> None:
    reservation = _new_container(ask, node, mode)
    state.set_reservation(node, reservation)
    reservation.row = state.ledger.reservations.open(ask.next_batch().row, node.index, state.now)
    reservation.reserved_at = state.now
    if not ask.reservations:
        ask.impatience = matching.impatience(ask, state.calculator)
    ask.keep(reservation)
    _hold(state, reservation, ask.size)
    _charge(state, reservation, ask.size)


def unreserve(state: State, reservation: Container) -> None:
    _lift(state, reservation)
    _charge(state, reservation, subtract(NOTHING, reservation.ask.size))


def fulfil(state: State, reservation: Container) -> Container:
    """The reservation becomes its container. The queues were charged for it already."""
    _lift(state, reservation)
    container = Container(reservation.ask, reservation.node, reservation.number, reservation.mode)
    container.reserved_at = reservation.reserved_at
    _occupy(state, container)
    return container


def move(state: State, reservation: Container, node: Node) -> None:
    """`moveReservation`, within a partition."""
    ask, rows = reservation.ask, state.ledger.reservations
    moved = Container(ask, node, reservation.number, reservation.mode)
    moved.reserved_at, moved.moved = reservation.reserved_at, True
    moved.row = rows.open(i64(rows.ask[reservation.row]), node.index, state.now)
    rows.close(reservation.row, state.now)
    state.set_reservation(reservation.node, None)
    state.set_reservation(node, moved)
    ask.drop(reservation)
    ask.keep(moved)
    state.changes += 1


def _new_container(ask: Ask, node: Node, mode: i64) -> Container:
    ask.app.containers_made += 1
    return Container(ask, node, ask.app.containers_made, mode)


def _occupy(state: State, container: Container) -> None:
    ask, node = container.ask, container.node
    stake = ask.app.stake(node.partition.index)
    stake.used = add(stake.used, ask.size)
    state.set_free(node, subtract(node.free, ask.size))
    node.partition.last_allocation = state.now
    if ask.tags:
        state.tags.count(ask, node, 1)


def _lift(state: State, reservation: Container) -> None:
    ask = reservation.ask
    state.set_reservation(reservation.node, None)
    reservation.ended = True
    state.ledger.reservations.close(reservation.row, state.now)
    ask.drop(reservation)
    if not ask.reservations:
        ask.reservation_buckets = buckets_for(0)
    _hold(state, reservation, subtract(NOTHING, ask.size))


def _hold(state: State, reservation: Container, change: Resource) -> None:
    app = reservation.ask.app
    state.note_change(app.leaf)
    reservation.ask.renewals = 0
    stake = app.stake(reservation.node.partition.index)
    stake.reserved = add(stake.reserved, change)
    stake.holding.reserved = add(stake.holding.reserved, change)
    lane: Lane | None = stake.lane
    while lane is not None:
        had_none = lane.reserved[0] == 0
        lane.reserved = add(lane.reserved, change)
        if had_none or lane.reserved[0] == 0 or lane.is_leaf:
            lane.queue.mark_passable()
        lane = lane.parent


def _charge(state: State, container: Container, change: Resource) -> None:
    """Usage goes to the node's partition, whatever was asked for."""
    app = container.ask.app
    state.note_change(app.leaf)
    stake = app.stake(container.node.partition.index)
    users.charge(stake, change, state.calculator)
    lane: Lane | None = stake.lane
    while lane is not None:
        lane.used = add(lane.used, change)
        lane.settle(state.calculator)
        lane = lane.parent
    ordering.note_change(app)


def _add_pending(state: State, ask: Ask, change: Resource) -> None:
    app, index = ask.app, ask.partition.index
    state.note_change(app.leaf)
    change = NOTHING if ask.nowhere else change
    stake = app.stake(index)
    stake.pending = add(stake.pending, change)
    lane: Lane | None = stake.lane
    while lane is not None:
        was_idle = lane.pending[0] == 0
        lane.pending = add(lane.pending, change)
        if was_idle or lane.pending[0] == 0:
            state.update_contender(lane)
            if index == 0:
                for partition in state.shared:
                    state.update_contender(lane.queue.lanes[partition.index])
        lane = lane.parent
