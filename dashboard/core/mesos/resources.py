"""Scalar resources, and their arithmetic.

As in upstream's `values.cpp`, amounts have three decimals: they are held as whole thousandths. `Resources` are
shared freely, so they are never changed in place, and they hold no zero.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from dashboard.core.ledger import Amounts
from dashboard.core.mesos import capabilities

PLENTY: Final = 2**61  # More than any cluster has: see `MAX_AMOUNT`.


@final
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


@final
@mypyc_attr(acyclic=True)
class Part:
    def __init__(self, kind: Kind, amount: int) -> None:
        self.kind = kind
        self.amount = amount


Resources = list[Part]  # At most one of each kind. An agent has few, and a short list is searched faster than a dict.
# One for each of `Kinds.names`, whatever the kind.
type Quantities = vec[i64]
NOTHING: Final[Resources] = []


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
        return [
            Part(self.get(name, stack, dynamic, revocable), thousandths(value))
            for name, value in scalars.items()
            if thousandths(value)
        ]

    def quantities(self, scalars: dict[str, float], missing: int = 0) -> Quantities:
        return vec[i64]([thousandths(scalars[name]) if name in scalars else missing for name in self.names])

    def zero(self) -> Quantities:
        return filled(len(self.names), 0)

    def sum(self, resources: Resources) -> Quantities:
        total = self.zero()
        for part in resources:
            total[part.kind.resource] += part.amount
        return total


def thousandths(value: float) -> int:
    return int(value * 1000 + 0.5)


def as_amounts(quantities: Quantities) -> Amounts:
    return tuple([quantity / 1000 for quantity in quantities])


def filled(size: int, amount: int) -> Quantities:
    return vec[i64]([amount] * size)


def as_resources(amounts: dict[Kind, int]) -> Resources:
    return [Part(kind, amount) for kind, amount in amounts.items()]


def as_key(resources: Resources) -> object:
    return frozenset([(part.kind, part.amount) for part in resources])


def amount_of(resources: Resources, kind: Kind) -> int:
    for part in resources:
        if part.kind is kind:
            return part.amount
    return 0


def plus(left: Resources, right: Resources) -> Resources:
    if not left:
        return right
    total = left.copy()
    for part in right:
        for at in range(len(left)):
            if left[at].kind is part.kind:
                total[at] = Part(part.kind, left[at].amount + part.amount)
                break
        else:
            total.append(part)
    return total


def minus(left: Resources, right: Resources) -> Resources:
    """As in `Resources::operator-`, what would be negative is left out."""
    if left is right:
        return NOTHING
    rest: Resources = []
    for part in left:
        taken = amount_of(right, part.kind)
        if part.amount > taken:
            rest.append(Part(part.kind, part.amount - taken) if taken else part)
    return rest


def times(resources: Resources, count: int) -> Resources:
    """What `count` tasks hold between them. They use one and the same shared volume."""
    if count == 1:
        return resources
    return [part if part.kind.shared else Part(part.kind, part.amount * count) for part in resources]


def unshared(resources: Resources) -> Resources:
    for part in resources:
        if part.kind.shared:
            return [each for each in resources if not each.kind.shared]
    return resources


def contains(outer: Resources, inner: Resources) -> bool:
    return outer is inner or all(amount_of(outer, part.kind) >= part.amount for part in inner)


def same(left: Resources, right: Resources) -> bool:
    return contains(left, right) and contains(right, left)


def covers(have: Quantities, want: Quantities) -> bool:
    return all(have[resource] >= want[resource] for resource in range(len(want)))


def holds(resources: Resources, want: Quantities) -> bool:
    """Whether there is so much of each name, in whatever kinds."""
    for resource in range(len(want)):
        short = int(want[resource])
        if short:
            for part in resources:
                if part.kind.resource == resource:
                    short -= part.amount
            if short > 0:
                return False
    return True


def add_plain(quantities: Quantities, resources: Resources, sign: int) -> None:
    for part in resources:
        if part.kind.plain:
            quantities[part.kind.resource] += sign * part.amount


def shrink(resources: Resources, room: Quantities) -> Resources:
    """Cut the plain resources down to `room`, which is used up, and keep the rest. Matches `shrinkResources`."""
    kept: Resources = []
    is_whole = True
    for part in resources:
        kind = part.kind
        amount = part.amount
        if kind.plain:
            amount = min(amount, int(room[kind.resource]))
            if kind.unit:
                amount -= amount % kind.unit
            room[kind.resource] -= amount
        is_whole = is_whole and amount == part.amount
        if amount > 0:
            kept.append(part if amount == part.amount else Part(kind, amount))
    return resources if is_whole else kept
