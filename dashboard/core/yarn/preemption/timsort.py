"""Java's list sort. Under a comparison that is not transitive, which pairs it compares decides the result."""

from collections.abc import Callable
from typing import Final, final

_SHORT: Final = 32
_STREAK: Final = 7  # Items in a row from one run, after which it pays to search ahead.


class InconsistentOrderError(Exception):
    """Java notices the contradiction, and throws."""


@final
class TimSort[T]:
    def __init__(self, precedes: Callable[[T, T], bool]) -> None:
        self.precedes: Final = precedes
        self.streak = _STREAK

    def sort(self, items: list[T]) -> None:
        self.streak = _STREAK
        shortest = len(items)
        odd = 0
        while shortest >= _SHORT:
            shortest, odd = shortest >> 1, odd | shortest & 1
        runs: list[list[T]] = []
        while items:
            runs.append(self._take_run(items, shortest + odd))
            while _is_unbalanced([len(run) for run in runs]):
                self._merge_last(runs)
        while len(runs) > 1:
            self._merge_last(runs)
        items += runs[0] if runs else []

    def _take_run(self, items: list[T], shortest: int) -> list[T]:
        """The leading items that rise or fall, with more inserted until there are enough."""
        precedes, length = self.precedes, min(2, len(items))
        falling = length == 2 and precedes(items[1], items[0])
        while length < len(items) and precedes(items[length], items[length - 1]) == falling:
            length += 1
        run = items[length - 1 :: -1] if falling else items[:length]
        for item in items[length:shortest]:
            run.insert(self._bisect(item, run, True, 0, len(run)), item)
        del items[: len(run)]
        return run

    def _merge_last(self, runs: list[list[T]]) -> None:
        at = len(runs) - (3 if len(runs) > 2 and len(runs[-3]) < len(runs[-1]) else 2)
        left, right = runs[at], runs.pop(at + 1)
        first = self._gallop(right[0], left, True, True)
        last = self._gallop(left[-1], right, False, False) if first < len(left) else 0
        middle = self._merge(left[first:], right[:last]) if last > 0 else left[first:]
        runs[at] = left[:first] + middle + right[last:]

    def _merge(self, left: list[T], right: list[T]) -> list[T]:
        """From the front if the left run is no longer, and from the back if it is."""
        forwards = len(left) <= len(right)
        short, long = (left, right) if forwards else (right, left)
        end = 0 if forwards else -1
        merged = [long.pop(end)]

        def take(run: list[T], count: int) -> bool:
            """Returns whether anything is left to compare."""
            for _ in range(count):
                merged.append(run.pop(end))
            return len(short) > 1 and len(long) > 0

        def ahead(run: list[T], other: list[T]) -> int:
            place = self._gallop(other[end], run, run is left, forwards)
            return place if forwards else len(run) - place

        going = take(long, 0)
        while going:
            source, in_a_row = left, 0
            while going and in_a_row < self.streak:
                winner = right if self.precedes(right[end], left[end]) == forwards else left
                source, in_a_row = winner, in_a_row + 1 if winner is source else 1
                going = take(source, 1)
            while going:
                from_left = from_right = ahead(left, right)
                going = take(left, from_left) and take(right, 1)
                if going:
                    from_right = ahead(right, left)
                    going = take(right, from_right) and take(left, 1)
                self.streak -= int(going)
                if going and max(from_left, from_right) < _STREAK:
                    self.streak = max(0, self.streak) + 2
                    break
        self.streak = max(1, self.streak)
        if not short:
            raise InconsistentOrderError
        return merged + long + short if forwards else short + long + merged[::-1]

    def _gallop(self, item: T, run: list[T], after_equals: bool, forwards: bool) -> int:
        """Where the item belongs, found by doubling steps from one end."""
        passed, step = -1, 0
        while step < len(run) and self._follows(item, run[step if forwards else ~step], after_equals) == forwards:
            passed, step = step, 2 * step + 1
        low, high = passed + 1, min(step, len(run))
        if not forwards:
            low, high = len(run) - high, len(run) - low
        return self._bisect(item, run, after_equals, low, high)

    def _bisect(self, item: T, run: list[T], after_equals: bool, low: int, high: int) -> int:
        while low < high:
            middle = (low + high) >> 1
            if self._follows(item, run[middle], after_equals):
                low = middle + 1
            else:
                high = middle
        return low

    def _follows(self, item: T, other: T, after_equals: bool) -> bool:
        return not self.precedes(item, other) if after_equals else self.precedes(other, item)


def _is_unbalanced(lengths: list[int]) -> bool:
    """Each of the last runs should be longer than the next, and than the next two together."""
    if len(lengths) > 1 and lengths[-2] <= lengths[-1]:
        return True
    return any(lengths[at] <= lengths[at + 1] + lengths[at + 2] for at in range(len(lengths) - 2)[-2:])
