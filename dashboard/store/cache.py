"""A bounded cache that threads can share."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock


class Cache[Value]:
    """Drops the least recently used once the values weigh more than `capacity`. The newest always stays."""

    def __init__(self, capacity: int, weigh: Callable[[Value], int] = lambda _: 1) -> None:
        self._capacity = capacity
        self._weigh = weigh
        self._entries: OrderedDict[str, tuple[Value, int]] = OrderedDict()
        self._weight = 0
        self._lock = Lock()

    def get(self, key: str) -> Value | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: str, value: Value) -> Value:
        """Put a value in again once it has grown."""
        weight = self._weigh(value)
        with self._lock:
            if key in self._entries:
                self._weight -= self._entries.pop(key)[1]
            self._entries[key] = value, weight
            self._weight += weight
            while self._weight > self._capacity and len(self._entries) > 1:
                self._weight -= self._entries.popitem(last=False)[1][1]
        return value

    def drop(self, key: str) -> None:
        with self._lock:
            self._weight -= self._entries.pop(key, (None, 0))[1]

    def fetch(self, key: str, make: Callable[[], Value]) -> Value:
        found = self.get(key)
        return self.put(key, make()) if found is None else found
