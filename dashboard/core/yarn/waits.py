"""Putting on the ledger why each ask waits, at the end of each heartbeat."""

from typing import Final, final

from librt.vecs import append, remove, vec
from mypy_extensions import i64

from dashboard.core.reasons import NO_REASON, NODE_QUEUE
from dashboard.core.yarn.asks import NO_ROW, Ask, Batch, Span
from dashboard.core.yarn.calculator import Calculator
from dashboard.core.yarn.cohorts import Cohort, Room
from dashboard.core.yarn.diagnosis import Diagnosis
from dashboard.core.yarn.queues import Lane
from dashboard.core.yarn.resources import NOTHING, add, most
from dashboard.core.yarn.state import State


@final
class Branch:
    """The cohorts below one parent queue, which its maximum may stop."""

    def __init__(self, lane: Lane) -> None:
        self.lane: Final = lane
        self.cohorts: Final[dict[Cohort, None]] = {}
        self.largest = NOTHING  # None of them wants more than this.
        self.used = lane.used

    def may_stop_or_free(self, calculator: Calculator) -> bool:
        """Whether its usage has changed since the last call, from or to the neighbourhood of its maximum."""
        lane, before = self.lane, self.used
        self.used = lane.used
        if not lane.capped or before == lane.used:
            return False
        return not calculator.fits(add(most(before, lane.used), self.largest), lane.maximum)


@final
class WaitRecorder:
    """It looks at a cohort again only if something that its reason depends on has changed."""

    def __init__(self, state: State) -> None:
        self.state: Final = state
        self.diagnosis: Final = Diagnosis(state)
        self.by_room: Final[dict[Room, dict[Cohort, None]]] = {}
        self.branches: Final[dict[Lane, Branch]] = {}
        self.watched: Final[dict[Cohort, None]] = {}
        self.resizes = state.resizes

    def record(self, moving: bool, next_change: i64) -> bool:
        """Whether any wait changed. `moving` says that the next heartbeat may differ from this one."""
        state, diagnosis = self.state, self.diagnosis
        for ask in state.touched:
            self._enrol(ask)
        diagnosis.begin(moving, next_change)
        resized, self.resizes = self.resizes != state.resizes, state.resizes
        for room, cohorts in self.by_room.items():
            if diagnosis.has_changed(room) or resized:
                for cohort in cohorts:
                    if resized:
                        self._join_branches(cohort)
                    if resized or not cohort.over_user_limit:  # That rule comes before any about room.
                        self._review(cohort)
        for branch in self.branches.values():
            if branch.may_stop_or_free(state.calculator):
                for cohort in branch.cohorts:
                    self._review(cohort)
        for cohort in self.watched:
            self._review(cohort)
        for leaf in state.changed_leaves:
            leaf.changed = False
            for cohort in leaf.cohorts:
                self._review(cohort)
        state.changed_leaves.clear()
        changed = False
        for ask in state.touched:
            ask.touched = False
            changed = self._write(ask) or changed
        state.touched.clear()
        return changed

    def _review(self, cohort: Cohort) -> None:
        reason = self.diagnosis.reason(cohort)
        if reason != cohort.reason:
            cohort.reason = reason
            for ask in cohort.asks:
                self.state.touch(ask)

    def _enrol(self, ask: Ask) -> None:
        cohort, competing = ask.cohort, ask.outstanding > 0 and ask.app.active
        if cohort is not None and not competing:
            ask.cohort = None
            del cohort.asks[ask]
            if not cohort.asks:
                self._disband(cohort)
        elif cohort is None and competing:
            cohort = ask.cohort = self._cohort_for(ask)
            cohort.asks[ask] = None

    def _cohort_for(self, ask: Ask) -> Cohort:
        leaf = ask.app.leaf
        for cohort in leaf.cohorts:
            if cohort.covers(ask):
                return cohort
        cohort = self.diagnosis.cohort_around(ask)
        leaf.cohorts = append(leaf.cohorts, cohort)
        self.by_room.setdefault(cohort.room, {})[cohort] = None
        self._join_branches(cohort)
        if cohort.depends_on_nodes():
            self.watched[cohort] = None
        if not leaf.changed:
            leaf.changed = True
            self.state.changed_leaves.append(leaf)
        return cohort

    def _join_branches(self, cohort: Cohort) -> None:
        lane = cohort.stake.lane.parent
        while lane is not None:
            if lane.capped:
                if lane not in self.branches:
                    self.branches[lane] = Branch(lane)
                branch = self.branches[lane]
                branch.cohorts[cohort] = None
                branch.largest = most(branch.largest, cohort.room.size)
            lane = lane.parent

    def _disband(self, cohort: Cohort) -> None:
        lane = cohort.stake.lane.parent
        while lane is not None:
            branch = self.branches.get(lane)
            if branch is not None:
                branch.cohorts.pop(cohort, None)
                if not branch.cohorts:
                    del self.branches[lane]
            lane = lane.parent
        leaf = cohort.ask.app.leaf
        leaf.cohorts = remove(leaf.cohorts, cohort)
        if cohort in self.watched:
            del self.watched[cohort]
        alike = self.by_room[cohort.room]
        del alike[cohort]
        if not alike:
            del self.by_room[cohort.room]

    def _write(self, ask: Ask) -> bool:
        reason = ask.stalled
        if ask.outstanding > 0:
            reason = ask.app.held if ask.cohort is None else ask.cohort.reason
        changed = False
        spent = 0
        for batch in ask.batches:
            changed = self._extend(batch.unplaced_span, batch.row, reason, batch.unplaced) or changed
            if batch.queued > 0 and batch.queued_span is None:
                batch.queued_span = Span()
            if batch.queued_span is not None:
                changed = self._extend(batch.queued_span, batch.row, NODE_QUEUE, batch.queued) or changed
            spent += int(batch.unplaced + batch.queued == 0)
        if spent > 0:
            ask.batches = vec[Batch]([batch for batch in ask.batches if batch.unplaced + batch.queued > 0])
        return changed

    def _extend(self, span: Span, row: int, reason: i64, count: i64) -> bool:
        if reason == NO_REASON or count == 0:
            reason, count = NO_REASON, 0
        if span.reason == reason and span.count == count:
            return False
        waits, now = self.state.ledger.waits, self.state.now
        if span.row != NO_ROW:
            waits.close(span.row, now)
        span.row = waits.open(row, reason, count, now) if count > 0 else i64(NO_ROW)
        span.reason, span.count = reason, count
        return True
