"""Comparing and rounding resources, as DefaultResourceCalculator and DominantResourceCalculator do.

The default calculator looks at memory alone, so what it leaves in the other resources means nothing.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from dashboard.core.yarn.java import divide, f32
from dashboard.core.yarn.resources import (
    NOTHING,
    Resource,
    custom_at,
    custom_count,
    customs,
    is_nothing,
    is_single,
    least,
    most,
    packed,
    to_vector,
    within,
)

_BOUNDLESS: Final = 2.0**52

# What `Calculator._each` does to an amount.
_SCALE_UP: Final = 0
_SCALE_DOWN: Final = 1
_DIVIDE_UP: Final = 2
_PERCENT_UP: Final = 3


@final
class Calculator:
    def __init__(self, dominant: bool, minimum: Resource) -> None:
        self.dominant: Final = dominant
        self.minimum: Final = minimum

    def fits(self, a: Resource, b: Resource) -> bool:
        return a[0] <= b[0] and (not self.dominant or (a[1] <= b[1] and (a[2] == b[2] or within(a, b))))

    def compare(self, total: Resource, a: Resource, b: Resource) -> i64:
        """Negative, zero or positive, by the largest share of `total` and then by the next."""
        if not self.dominant:
            return a[0] - b[0]
        memory, vcores = a[0] - b[0], a[1] - b[1]
        if total[0] > 0 and total[1] > 0 and (memory != 0 or vcores != 0):  # Preemption's totals can be negative.
            agree = (memory >= 0 and vcores >= 0) or (memory <= 0 and vcores <= 0)
            if agree and (a[2] == b[2] or (within(NOTHING, total) and (within(b, a) or within(a, b)))):
                return memory + vcores
            if total[2] == 0:
                return _compare_two(total, a, b)
        return _compare_any(total, a, b)

    def smaller(self, total: Resource, a: Resource, b: Resource) -> Resource:
        return a if self.compare(total, a, b) <= 0 else b

    def larger(self, total: Resource, a: Resource, b: Resource) -> Resource:
        return a if self.compare(total, a, b) >= 0 else b

    def any_positive(self, a: Resource) -> bool:
        return a[0] > 0 or (self.dominant and not within(a, NOTHING))

    def ratio(self, a: Resource, b: Resource) -> float:
        """The largest of a over b, in 32 bits."""
        ratio = _ratio(a[0], b[0])
        if self.dominant:
            ratio = max(0.0, max(ratio, _ratio(a[1], b[1])))
            for position in range(custom_count(a)):
                ratio = max(ratio, _ratio(custom_at(a, position), custom_at(b, position)))
        return ratio

    def share(self, total: Resource, a: Resource) -> float:
        """The measure of `a` that `ResourceCalculator.divide` divides by another's."""
        if not self.dominant:
            return f32(float(a[0]))
        share = max(_share(a[0], total[0]), _share(a[1], total[1]))
        for position in range(custom_count(a)):
            share = max(share, _share(custom_at(a, position), custom_at(total, position)))
        return share

    def normalize(self, asked: Resource, maximum: Resource) -> Resource:
        """The container that a request gets: whole minimum allocations, up to the maximum."""
        size = least(self.round_up(most(asked, self.minimum)), maximum)
        return size if self.dominant else (size[0], i64(1), 0)

    def round_down(self, a: Resource) -> Resource:
        step = self.minimum
        if not self.dominant:
            return (_round_down(a[0], step[0]), a[1], a[2])
        custom = a[2]
        if custom != 0 and step[2] != 0:
            custom = packed([_round_down(custom_at(a, at), custom_at(step, at)) for at in range(custom_count(a))])
        return (_round_down(a[0], step[0]), _round_down(a[1], step[1]), custom)

    def round_up(self, a: Resource) -> Resource:
        step = self.minimum
        custom = a[2]
        if custom != 0 and step[2] != 0:
            custom = packed([_round_up(custom_at(a, at), custom_at(step, at)) for at in range(custom_count(a))])
        return (_round_up(a[0], step[0]), _round_up(a[1], step[1]), custom)

    def scale_up(self, a: Resource, factor: float) -> Resource:
        """`multiplyAndNormalizeUp`."""
        return self.round_up(self._each(_SCALE_UP, a, factor))

    def scale(self, a: Resource, factor: float) -> Resource:
        """`Resources.multiply`, which truncates."""
        return self._each(_SCALE_DOWN, a, factor)

    def divide_up(self, a: Resource, divisor: float) -> Resource:
        return self._each(_DIVIDE_UP, a, divisor)

    def percent_up(self, a: Resource, percent: float) -> Resource:
        return self._each(_PERCENT_UP, a, percent)

    def _each(self, operation: i64, a: Resource, number: float) -> Resource:
        custom = a[2]
        if not is_single(custom):
            custom = packed([self._one(operation, amount, number) for amount in customs(a)])
        elif custom != 0:
            custom = self._one(operation, custom, number)
        return (self._one(operation, a[0], number), self._one(operation, a[1], number), custom)

    def _one(self, operation: i64, amount: i64, number: float) -> i64:
        if operation == _DIVIDE_UP:
            return ceiling(f32(f32(float(amount)) / number) if number != 0.0 else 0.0)
        product = float(amount) * number
        if operation == _SCALE_UP:
            return ceiling(f32(product)) if self.dominant else _whole(product + 0.5)
        return _whole(product) if operation == _SCALE_DOWN else _round_up(_whole(product), 100) // 100


def _whole(value: float) -> i64:
    if -_BOUNDLESS < value < _BOUNDLESS:
        return int(value)
    return 0 if math.isnan(value) else int(math.copysign(_BOUNDLESS, value))


def ceiling(value: float) -> i64:
    whole = _whole(value)
    return whole + 1 if float(whole) < value else whole


def _round_down(amount: i64, step: i64) -> i64:
    """Towards zero, as Java divides."""
    if step <= 1:
        return amount
    return amount - amount % step if amount >= 0 else amount + -amount % step


def _round_up(amount: i64, step: i64) -> i64:
    return amount if step <= 1 else _round_down(amount + step - 1, step)


def _ratio(a: i64, b: i64) -> float:
    return 0.0 if a == 0 else f32(divide(f32(float(a)), f32(float(b))))


def _share(a: i64, total: i64) -> float:
    return float(a) / float(total) if (a > 0 and total > 0) or (a < 0 and total < 0) else 0.0


def _sign(gap: float) -> i64:
    return 1 if gap > 0.0 else -1 if gap < 0.0 else 0


def _compare_two(total: Resource, a: Resource, b: Resource) -> i64:
    a_memory, a_vcores = float(a[0]) / float(total[0]), float(a[1]) / float(total[1])
    b_memory, b_vcores = float(b[0]) / float(total[0]), float(b[1]) / float(total[1])
    gap = max(a_memory, a_vcores) - max(b_memory, b_vcores)
    if gap == 0.0:
        gap = min(a_memory, a_vcores) - min(b_memory, b_vcores)
    return _sign(gap)


def _compare_any(total: Resource, a: Resource, b: Resource) -> i64:
    """The general case of `Calculator.compare`. A resource that the cluster lacks does not count."""
    if a == b:
        return 0
    if is_nothing(total):
        return int(within(b, a)) - int(within(a, b))
    gap = _largest_share(total, a) - _largest_share(total, b)
    if gap != 0.0:
        return _sign(gap)
    a_shares, b_shares = _shares(total, a), _shares(total, b)
    return 1 if a_shares > b_shares else -1 if a_shares < b_shares else 0


def _largest_share(total: Resource, a: Resource) -> float:
    largest = float(a[0]) / float(total[0]) if total[0] else -math.inf
    if total[1]:
        largest = max(largest, float(a[1]) / float(total[1]))
    for position in range(custom_count(total)):
        if custom_at(total, position) != 0:
            largest = max(largest, float(custom_at(a, position)) / float(custom_at(total, position)))
    return largest


def _shares(total: Resource, a: Resource) -> list[float]:
    width = 2 + custom_count(total)
    amounts, totals = to_vector(a, width), to_vector(total, width)
    return sorted([amounts[at] / totals[at] for at in range(width) if totals[at]], reverse=True)
