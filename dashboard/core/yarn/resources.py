"""An amount of every resource, as a value that mypyc keeps in registers."""

from typing import Final

from mypy_extensions import i64

# Memory, vcores, and the custom resources in order. The last part is empty when they are all zero.
Resource = tuple[i64, i64, tuple[int, ...]]

NOTHING: Final[Resource] = (0, 0, ())


def from_vector(vector: tuple[int, ...]) -> Resource:
    return (vector[0], vector[1], packed(list(vector[2:])))


def from_names(amounts: dict[str, int], names: list[str]) -> Resource:
    return (amounts.get(names[0], 0), amounts.get(names[1], 0), packed([amounts.get(name, 0) for name in names[2:]]))


def to_vector(resource: Resource, width: int) -> tuple[int, ...]:
    return (int(resource[0]), int(resource[1]), *(resource[2] or (0,) * (width - 2)))


def packed(custom: list[int]) -> tuple[int, ...]:
    for amount in custom:
        if amount != 0:
            return tuple(custom)
    return ()


def custom_at(resource: Resource, position: int) -> int:
    return resource[2][position] if resource[2] else 0


def custom_count(a: Resource, b: Resource) -> int:
    return len(a[2]) or len(b[2])


def add(a: Resource, b: Resource) -> Resource:
    return (a[0] + b[0], a[1] + b[1], _add_custom(a, b, 1) if b[2] else a[2])


def subtract(a: Resource, b: Resource) -> Resource:
    return (a[0] - b[0], a[1] - b[1], _add_custom(a, b, -1) if b[2] else a[2])


def times(a: Resource, factor: i64) -> Resource:
    return (a[0] * factor, a[1] * factor, _add_custom(NOTHING, a, factor) if a[2] else a[2])


def least(a: Resource, b: Resource) -> Resource:
    """The smaller amount of each resource."""
    custom = a[2]
    if custom or b[2]:
        custom = packed([min(custom_at(a, at), custom_at(b, at)) for at in range(custom_count(a, b))])
    return (min(a[0], b[0]), min(a[1], b[1]), custom)


def most(a: Resource, b: Resource) -> Resource:
    """The larger amount of each resource."""
    return subtract(add(a, b), least(a, b))


def within(a: Resource, b: Resource) -> bool:
    """Whether `a` fits `b` in every resource, whatever the calculator."""
    if a[0] > b[0] or a[1] > b[1]:
        return False
    for position in range(custom_count(a, b)):  # noqa: SIM110 (a loop compiles to C)
        if custom_at(a, position) > custom_at(b, position):
            return False
    return True


def is_nothing(a: Resource) -> bool:
    return a[0] == 0 and a[1] == 0 and not a[2]


def _add_custom(a: Resource, b: Resource, factor: int) -> tuple[int, ...]:
    return packed([custom_at(a, position) + factor * b[2][position] for position in range(len(b[2]))])
