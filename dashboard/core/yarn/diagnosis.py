"""Why an ask that the scheduler knows of has no container: the earliest rule that stops it.

It changes nothing. An ask's own queue's reservations are left out of the limits, since they are work that waits too,
unless nothing else stops it.
"""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.reasons import (
    BLOCKED_BY_OTHERS,
    BORROWING_DELAY,
    CLUSTER_FULL,
    FRAGMENTED,
    HEARTBEAT,
    INVALID_PARTITION,
    LOCALITY,
    NO_NODES,
    NO_REASON,
    NODE_RESERVED,
    PLACEMENT_CONSTRAINT,
    QUEUE_MAXIMUM,
    USER_LIMIT,
)
from dashboard.core.yarn import locality, users
from dashboard.core.yarn.apps import Stake
from dashboard.core.yarn.asks import Ask
from dashboard.core.yarn.cohorts import Cohort, Room
from dashboard.core.yarn.nodes import Node, Partition
from dashboard.core.yarn.queues import Lane
from dashboard.core.yarn.resources import NOTHING, Resource, add, subtract, times
from dashboard.core.yarn.state import State

_SLACK: Final = 10  # A partition that is wanted for more than it has free is full once under a tenth is free.
_LULL: Final = 60_000  # A cluster is still busy if a container ends within this many milliseconds.


@final
class Diagnosis:
    def __init__(self, state: State) -> None:
        self.state: Final = state
        self.calculator: Final = state.calculator
        self.rooms: Final[dict[tuple[int, Resource], Room]] = {}
        self.heartbeat: i64 = 0
        self.moving = False
        self.busy = False

    def begin(self, moving: bool, next_change: i64) -> None:
        self.heartbeat += 1
        self.moving = moving
        self.busy = next_change - self.state.now <= _LULL

    def room_for(self, partition: Partition, size: Resource) -> Room:
        key = (partition.index, size)
        room = self.rooms.get(key)
        if room is None:
            room = self.rooms[key] = Room(partition, size)
        return room

    def cohort_around(self, ask: Ask) -> Cohort:
        may_borrow = ask.partition.index == 0 and (self.state.settings.masters_borrow or not ask.is_master)
        elsewhere = [self.room_for(shared, ask.size) for shared in self.state.shared if may_borrow]
        return Cohort(ask, self.room_for(ask.partition, ask.size), elsewhere)

    def reason(self, cohort: Cohort) -> i64:
        reason = self._reason_at_home(cohort)
        if self.moving and reason != HEARTBEAT:
            for room in cohort.elsewhere:
                if self._may_borrow(cohort, room):
                    return HEARTBEAT if room.partition.last_allocation == self.state.now else BORROWING_DELAY
        return reason

    def has_changed(self, room: Room) -> bool:
        before, room.verdict = room.verdict, self._verdict(self._survey(room))
        return room.verdict != before

    def full_queue(self, leaf: Lane, size: Resource) -> Lane | None:
        """The lowest queue whose maximum leaves no room for it."""
        lane: Lane | None = leaf
        while lane is not None:
            if lane.capped and not self.calculator.fits(add(subtract(lane.used, leaf.reserved), size), lane.maximum):
                return lane
            lane = lane.parent
        return None

    def is_over_user_limit(self, stake: Stake, borrowing: bool, reserved: bool = False) -> bool:
        lane, user, holding = stake.lane, stake.user, stake.holding
        limit = users.user_limit(lane, user, borrowing, self.calculator)
        used = holding.used if reserved else subtract(holding.used, holding.reserved)
        forgotten = not user.present or holding.barred == lane.queue.usage_version
        return forgotten or self.calculator.compare(self.state.total, used, limit) > 0

    def has_room(self, node: Node, size: Resource) -> bool:
        return node.up and node.reservation is None and self.calculator.fits(size, node.free)

    def suits(self, ask: Ask, node: Node) -> bool:
        constraint = ask.constraint
        return locality.accepts(ask, node) and (constraint is None or constraint.holds(ask.app, node, self.state.tags))

    def _reason_at_home(self, cohort: Cohort) -> i64:
        room, lane = self._survey(cohort.room), cohort.stake.lane
        if not lane.accessible:  # Hadoop takes a SchedulingRequest without that check, and never serves it.
            return INVALID_PARTITION
        if not room.ever:
            return NO_NODES
        if self.full_queue(lane, room.size) is not None:
            return QUEUE_MAXIMUM
        if cohort.version != lane.queue.version:
            cohort.version = lane.queue.version
            cohort.over_user_limit = self.is_over_user_limit(cohort.stake, False)
        if cohort.over_user_limit:
            return USER_LIMIT
        objection = self._objection(cohort.ask, room) if room.lack == NO_REASON else i64(NO_REASON)
        if objection != NO_REASON:
            return objection
        if room.lack == NO_REASON and lane.reserved[0] > 0:  # A node would take it, so those reservations do count.
            if self.full_queue(lane, add(room.size, lane.reserved)) is not None:
                return QUEUE_MAXIMUM
            if self.is_over_user_limit(cohort.stake, False, True):
                return USER_LIMIT
        return self._verdict(room)

    def _verdict(self, room: Room) -> i64:
        if room.lack != NO_REASON:
            return room.lack
        return HEARTBEAT if room.partition.last_allocation == self.state.now else BLOCKED_BY_OTHERS

    def _may_borrow(self, cohort: Cohort, room: Room) -> bool:
        if self._survey(room).lack != NO_REASON or not room.ever:
            return False
        stake = cohort.ask.app.stake(room.partition.index)
        return not self.is_over_user_limit(stake, True) and self._objection(cohort.ask, room) == NO_REASON

    def _objection(self, ask: Ask, room: Room) -> i64:
        """What the ask has against every node with room."""
        if ask.constraint is None and not ask.local:
            return NO_REASON
        for node in room.partition.nodes:
            if self.has_room(node, room.size) and self.suits(ask, node):
                return NO_REASON
        return LOCALITY if ask.local else PLACEMENT_CONSTRAINT

    def _survey(self, room: Room) -> Room:
        if room.heartbeat != self.heartbeat:
            room.heartbeat = self.heartbeat
            room.ever = False
            for size in room.partition.node_sizes:
                room.ever = room.ever or self.calculator.fits(room.size, size)
            room.lack = self._lack(room) if room.ever else i64(NO_NODES)
        return room

    def _lack(self, room: Room) -> i64:
        partition, calculator = room.partition, self.calculator
        root = self.state.root.lanes[partition.index]
        free = add(subtract(partition.total, root.used), root.reserved)
        if not calculator.fits(room.size, free):
            return CLUSTER_FULL
        # What frees up in a busy partition is taken within a heartbeat or two; that is no reason of its own.
        unclaimed = subtract(partition.total, root.used)
        crowded = not calculator.fits(root.pending, unclaimed) and self._is_sliver(unclaimed, partition.total)
        if crowded and self.busy:
            return CLUSTER_FULL
        nodes = partition.nodes
        reserved = False
        for step in range(len(nodes)):
            place = room.last_found + step
            node = nodes[place if place < len(nodes) else place - len(nodes)]
            if node.up and calculator.fits(room.size, node.free):
                if node.reservation is None:
                    room.last_found = place % len(nodes)
                    return NO_REASON
                reserved = True
        return NODE_RESERVED if reserved else CLUSTER_FULL if crowded else FRAGMENTED

    def _is_sliver(self, free: Resource, total: Resource) -> bool:
        spare = subtract(times(free, _SLACK), total)
        return not self.calculator.fits(NOTHING, (spare[0], spare[1], 0))
