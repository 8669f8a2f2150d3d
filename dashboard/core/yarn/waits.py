"""Putting on the ledger why each ask waits, at the end of each heartbeat."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.reasons import NO_REASON, NODE_QUEUE
from dashboard.core.yarn.apps import NO_ROW, Ask, Span
from dashboard.core.yarn.diagnosis import Case, Diagnosis
from dashboard.core.yarn.state import State


@final
class Cohort:
    """Asks that wait for the same reason, because they are alike in all that the rules look at."""

    def __init__(self, key: tuple[object, object, object], case: Case) -> None:
        self.key: Final = key
        self.case: Final = case
        self.asks: Final[dict[Ask, None]] = {}
        self.reason: i64 = NO_REASON


@final
class WaitRecorder:
    def __init__(self, state: State) -> None:
        self.state: Final = state
        self.diagnosis: Final = Diagnosis(state)
        self.cohorts: list[Cohort] = []
        self.by_key: Final[dict[tuple[object, object, object], Cohort]] = {}

    def record(self, moving: bool) -> bool:
        """Whether any wait changed. `moving` says that the next heartbeat may differ from this one."""
        state = self.state
        for ask in state.touched:
            self._enrol(ask)
        self.diagnosis.begin(moving)
        emptied = False
        for cohort in self.cohorts:
            if not cohort.asks:
                del self.by_key[cohort.key]
                emptied = True
                continue
            reason = self.diagnosis.reason(cohort.case)
            if reason != cohort.reason:
                cohort.reason = reason
                for ask in cohort.asks:
                    state.touch(ask)
        if emptied:
            self.cohorts = [cohort for cohort in self.cohorts if cohort.asks]
        changed = False
        for ask in state.touched:
            ask.touched = False
            changed = self._write(ask) or changed
        state.touched.clear()
        return changed

    def _enrol(self, ask: Ask) -> None:
        competing = ask.outstanding > 0 and ask.app.active
        if ask.cohort is not None and not competing:
            del ask.cohort.asks[ask]
            ask.cohort = None
        elif ask.cohort is None and competing:
            particular = ask.local or ask.constraint is not None
            key = (ask.app.user, self.diagnosis.room_for(ask.partition, ask.size), ask if particular else ask.is_master)
            cohort = self.by_key.get(key)
            if cohort is None:
                cohort = self.by_key[key] = Cohort(key, Case(ask, self.diagnosis))
                self.cohorts.append(cohort)
            cohort.asks[ask] = None
            ask.cohort = cohort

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
            ask.batches = [batch for batch in ask.batches if batch.unplaced + batch.queued > 0]
        return changed

    def _extend(self, span: Span, row: int, reason: i64, count: i64) -> bool:
        if reason == NO_REASON or count == 0:
            reason, count = NO_REASON, 0
        if span.reason == reason and span.count == count:
            return False
        waits, now = self.state.ledger.waits, self.state.now
        if span.row != NO_ROW:
            waits.close(span.row, now)
        span.row = waits.open(row, reason, count, now) if count > 0 else NO_ROW
        span.reason, span.count = reason, count
        return True
