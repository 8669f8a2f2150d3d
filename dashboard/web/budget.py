"""Fair shares of one worker's processor: a budget for each visitor, and right of way for quick requests."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Lock, local

from dashboard.store.cache import Cache

BURST_SECONDS = 30.0
REFILL_RATE = 0.25  # Of one core.
ACTION_SECONDS = 0.05  # The least that an action costs, since each also writes to the disk.
COMPANY_SECONDS = 10.0  # Budgets bind only while another visitor was here this recently.
LONGEST_COURTESY = 0.1


class Budgets:
    """Each worker meters its own processor time, so nothing here needs to be shared or kept."""

    def __init__(self) -> None:
        self._balances: Cache[tuple[float, float]] = Cache(10_000)
        self._latest = ("", 0.0)
        self._latest_other = -COMPANY_SECONDS  # When a visitor other than the latest was last here.
        self._lock = Lock()

    def wait(self, visitor: str, now: float) -> float:
        """How many seconds this visitor must wait before more is done for them."""
        with self._lock:
            if self._latest[0] not in ("", visitor):
                self._latest_other = self._latest[1]
            self._latest = visitor, now
            if now - self._latest_other >= COMPANY_SECONDS:
                self._balances.put(visitor, (BURST_SECONDS, now))
            return max(0.0, -self._balance(visitor, now) / REFILL_RATE)

    def charge(self, visitor: str, seconds: float, now: float) -> None:
        with self._lock:
            self._balances.put(visitor, (self._balance(visitor, now) - seconds, now))

    def _balance(self, visitor: str, now: float) -> float:
        balance, since = self._balances.get(visitor) or (BURST_SECONDS, now)
        return min(BURST_SECONDS, balance + (now - since) * REFILL_RATE)


class RightOfWay:
    """Python runs one thread at a time, so long work stands aside while quick requests are being answered."""

    def __init__(self) -> None:
        self._quick = 0
        self._changed = Condition()
        self._thread = local()

    @contextmanager
    def quick(self) -> Iterator[None]:
        with self._changed:
            self._quick += 1
        self._thread.quick = True
        try:
            yield
        finally:
            self._leave()

    def give_way(self) -> None:
        """Call between short steps of long work. From then on, the caller no longer counts as quick."""
        self._leave()
        with self._changed:
            self._changed.wait_for(lambda: not self._quick, LONGEST_COURTESY)
        time.sleep(0)  # Lets a request that has only just arrived announce itself.

    def _leave(self) -> None:
        if getattr(self._thread, "quick", False):
            self._thread.quick = False
            with self._changed:
                self._quick -= 1
                self._changed.notify_all()


right_of_way = RightOfWay()
