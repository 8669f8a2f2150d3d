"""Scalar resources, and their arithmetic.

As in upstream's `values.cpp`, amounts have three decimals: they are held as whole thousandths. `Resources` are
shared freely, so they are never changed in place, and they hold no zero.
"""

from typing import Final

from dashboard.core.ledger import Amounts
from dashboard.core.mesos import capabilities

PLENTY: Final = 2**61  # More than any cluster has.


class Kind:
    """Everything about a resource but its amount. `Kinds` makes each once, so they compare by identity."""

    def __init__(
        self,
        resource: int,
        stack: tuple[str, ...],
        dynamic: bool,
        revocable: bool,
        volume: str,
        shared: bool,
        unit: int,
    ) -> None:
        self.resource = resource  # Its position in `Kinds.names`.
        self.stack = stack  # The roles that reserve it, each refining the one before.
        self.dynamic = dynamic  # Is the first of those reservations dynamic?
        self.revocable = revocable
        self.volume = volume
        self.shared = shared
        self.unit = unit  # The size of a volume or a MOUNT disk, which cannot be split; else 0.
        self.owner = stack[-1] if stack else ""
        self.plain = not stack and not revocable  # Only these are subject to quota limits and headroom.
        self.needs = (  # The capabilities without which it is not offered.
            (capabilities.REVOCABLE_RESOURCES if revocable else 0)
            | (capabilities.SHARED_RESOURCES if shared else 0)
            | (capabilities.RESERVATION_REFINEMENT if len(stack) > 1 else 0)
        )


Resources = dict[Kind, int]
Quantities = list[int]  # One for each of `Kinds.names`, whatever the kind.


class Kinds:
    """The resource names of one cluster, and the kinds of them that it has."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.positions = {name: position for position, name in enumerate(names)}
        self._made: dict[tuple[object, ...], Kind] = {}

    def get(
        self,
        name: str,
        stack: tuple[str, ...] = (),
        dynamic: bool = False,
        revocable: bool = False,
        volume: str = "",
        shared: bool = False,
        unit: int = 0,
    ) -> Kind:
        key = (name, stack, dynamic, revocable, volume, shared, unit)
        if key not in self._made:
            self._made[key] = Kind(self.positions[name], stack, dynamic, revocable, volume, shared, unit)
        return self._made[key]

    def resources(
        self, scalars: dict[str, float], stack: tuple[str, ...] = (), dynamic: bool = False, revocable: bool = False
    ) -> Resources:
        return {
            self.get(name, stack, dynamic, revocable): thousandths(value)
            for name, value in scalars.items()
            if thousandths(value)
        }

    def quantities(self, scalars: dict[str, float], missing: int = 0) -> Quantities:
        return [thousandths(scalars[name]) if name in scalars else missing for name in self.names]

    def zero(self) -> Quantities:
        return [0] * len(self.names)

    def sum(self, resources: Resources) -> Quantities:
        total = self.zero()
        for kind, amount in resources.items():
            total[kind.resource] += amount
        return total


def thousandths(value: float) -> int:
    return int(value * 1000 + 0.5)


def as_amounts(quantities: Quantities) -> Amounts:
    return tuple([quantity / 1000 for quantity in quantities])


def plus(left: Resources, right: Resources) -> Resources:
    if not left:
        return right
    total = left.copy()
    for kind, amount in right.items():
        total[kind] = total.get(kind, 0) + amount
    return total


def minus(left: Resources, right: Resources) -> Resources:
    """As in `Resources::operator-`, what would be negative is left out."""
    if left is right:
        return {}
    rest = left.copy()
    for kind, amount in right.items():
        if rest.get(kind, 0) > amount:
            rest[kind] -= amount
        elif kind in rest:
            del rest[kind]
    return rest


def times(resources: Resources, count: int) -> Resources:
    """What `count` tasks hold between them. They use one and the same shared volume."""
    if count == 1:
        return resources
    return {kind: amount if kind.shared else amount * count for kind, amount in resources.items()}


def unshared(resources: Resources) -> Resources:
    for kind in resources:
        if kind.shared:
            return {kind: amount for kind, amount in resources.items() if not kind.shared}
    return resources


def contains(outer: Resources, inner: Resources) -> bool:
    return all(outer.get(kind, 0) >= amount for kind, amount in inner.items())


def covers(have: Quantities, want: Quantities) -> bool:
    for resource in range(len(want)):  # noqa: SIM110 (a generator is three times slower, and this runs for each offer)
        if have[resource] < want[resource]:
            return False
    return True


def shrink(resources: Resources, room: Quantities) -> Resources:
    """Cut the plain resources down to `room`, name by name, and keep the rest. Matches `shrinkResources`."""
    left = room.copy()
    kept: Resources = {}
    for kind, amount in resources.items():
        if kind.plain:
            amount = min(amount, left[kind.resource])
            if kind.unit:
                amount -= amount % kind.unit
            left[kind.resource] -= amount
        if amount > 0:
            kept[kind] = amount
    return kept
