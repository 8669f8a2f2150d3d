"""Things that fall due at later heartbeats."""

from heapq import heappop, heappush
from typing import Final, final

from mypy_extensions import i64

from dashboard.core.ledger import OPEN


@final
class Timetable[T]:
    def __init__(self) -> None:
        self._times: Final[list[int]] = []
        self._entries: Final[dict[int, list[T]]] = {}

    def add(self, time: i64, entry: T) -> None:
        entries = self._entries.get(_key(time))
        if entries is None:
            self._entries[_key(time)] = [entry]
            heappush(self._times, time)
        else:
            entries.append(entry)

    def next_time(self) -> i64:
        return self._times[0] if self._times else OPEN

    def peek(self) -> list[T]:
        return self._entries[_key(self._times[0])]

    def pop(self) -> list[T]:
        """All that is due at `next_time`, in the order of adding."""
        return self._entries.pop(_key(heappop(self._times)))


def _key(time: i64) -> i64:
    """Whole seconds all end in the same bits, so as keys they would collide."""
    return time ^ (time >> 3)
