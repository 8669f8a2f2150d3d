"""An amount of every resource, as a value that mypyc keeps in registers."""

from typing import Final

from mypy_extensions import i64

# Memory, vcores, and the custom resources as the signed digits of one integer. So they add, subtract and scale
# together, and a cluster with one of them, as most with GPUs have, never needs more than a machine word.
Resource = tuple[i64, i64, int]

NOTHING: Final[Resource] = (0, 0, 0)
BOUNDLESS: Final = 2**52  # Stands for any larger amount, such as Hadoop's Long.MAX_VALUE.

_DIGIT_BITS: Final = 61
_HALF_DIGIT: Final = 2**60


def from_vector(vector: tuple[int, ...]) -> Resource:
    amounts = [min(amount, BOUNDLESS) for amount in vector]
    return (amounts[0], amounts[1], packed(amounts[2:]))


def from_names(amounts: dict[str, int], names: list[str]) -> Resource:
    custom = packed([amounts.get(name, 0) for name in names[2:]]) if len(names) > 2 else 0
    return (amounts.get(names[0], 0), amounts.get(names[1], 0), custom)


def to_vector(resource: Resource, width: int) -> tuple[int, ...]:
    amounts = [int(resource[0]), int(resource[1])]
    for position in range(width - 2):
        amounts.append(custom_at(resource, position))
    return tuple(amounts)


def packed(amounts: list[int]) -> int:
    custom = 0
    for amount in reversed(amounts):
        custom = (custom << _DIGIT_BITS) + amount
    return custom


def is_single(custom: int) -> bool:
    """Whether only the first custom resource can be other than zero, so that the integer is its amount."""
    return -_HALF_DIGIT <= custom < _HALF_DIGIT


def custom_at(resource: Resource, position: int) -> int:
    custom = resource[2]
    if is_single(custom):
        return custom if position == 0 else 0
    for _ in range(position):
        custom = (custom + _HALF_DIGIT) >> _DIGIT_BITS
    return (custom + _HALF_DIGIT) % (2 * _HALF_DIGIT) - _HALF_DIGIT


def custom_count(resource: Resource) -> int:
    """How many custom resources there are up to the last that is not zero."""
    custom, count = resource[2], 0
    while custom != 0:
        custom = 0 if is_single(custom) else (custom + _HALF_DIGIT) >> _DIGIT_BITS
        count += 1
    return count


def customs(resource: Resource) -> list[int]:
    return [custom_at(resource, position) for position in range(custom_count(resource))]


def add(a: Resource, b: Resource) -> Resource:
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


def subtract(a: Resource, b: Resource) -> Resource:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def times(a: Resource, factor: i64) -> Resource:
    return (a[0] * factor, a[1] * factor, a[2] * int(factor))


def least(a: Resource, b: Resource) -> Resource:
    """The smaller amount of each resource."""
    if a[2] == b[2]:
        return (min(a[0], b[0]), min(a[1], b[1]), a[2])
    gap = subtract(b, a)
    short = min(0, gap[2]) if is_single(gap[2]) else packed([min(0, amount) for amount in customs(gap)])
    return (min(a[0], b[0]), min(a[1], b[1]), a[2] + short)


def most(a: Resource, b: Resource) -> Resource:
    """The larger amount of each resource."""
    if a[2] == b[2]:
        return (max(a[0], b[0]), max(a[1], b[1]), a[2])
    return subtract(add(a, b), least(a, b))


def within(a: Resource, b: Resource) -> bool:
    """Whether `a` fits `b` in every resource, whatever the calculator."""
    return a[0] <= b[0] and a[1] <= b[1] and (a[2] == b[2] or _none_negative(b[2] - a[2]))


def is_nothing(a: Resource) -> bool:
    return a[0] == 0 and a[1] == 0 and a[2] == 0


def _none_negative(custom: int) -> bool:
    return custom >= 0 if is_single(custom) else min(customs((0, 0, custom))) >= 0
