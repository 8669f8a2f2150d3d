"""What is due to happen, totally ordered by time, priority and order of arrival."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Final

from dashboard.core.ledger import OPEN

# Within one instant, in this order; all before the allocator runs.
TASK_END: Final = 0
ARRIVAL: Final = 1
EVENT: Final = 2
ANSWER: Final = 3


class Timer:
    def __init__(self, action: Callable[[], None]) -> None:
        self.action = action
        self.cancelled = False


class Agenda:
    def __init__(self) -> None:
        self.now = 0
        self._timers: list[tuple[int, int, int, Timer]] = []
        self._arrivals = 0

    def at(self, time: int, priority: int, action: Callable[[], None]) -> Timer:
        timer = Timer(action)
        self._arrivals += 1
        heappush(self._timers, (time, priority, self._arrivals, timer))
        return timer

    def next_time(self) -> int:
        while self._timers and self._timers[0][3].cancelled:
            heappop(self._timers)
        return self._timers[0][0] if self._timers else OPEN

    def run_due(self) -> bool:
        """Do all that is due now. Was any of it more than an answer to an offer?"""
        news = False
        while self.next_time() <= self.now:
            _, priority, _, timer = heappop(self._timers)
            news = news or priority != ANSWER
            timer.action()
        return news


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)
