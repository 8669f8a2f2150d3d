"""Quota guarantees, limits and headroom. Matches the bookkeeping of `__generateOffers`."""

from typing import final

from dashboard.core.mesos.resources import NOTHING, PLENTY, Quantities, Resources, covers, filled, minus, plus, shrink


@final
class Quota:
    """A top-level role's quota, if it has one, and what its whole subtree consumes."""

    def __init__(self, role: str, size: int) -> None:
        self.role = role
        self.is_set = False
        self.guarantee = filled(size, 0)
        self.limit = filled(size, PLENTY)
        self.consumed = filled(size, 0)  # Reservations, used or not, and the plain resources in offers and tasks.
        self.reservations = 0  # How many the agents have for it.


@final
class Budget:
    """What quota leaves to hand out, from the start of a cycle on.

    Only the quota role itself spends from it. A child role is charged to its parent from the next cycle, yet is
    neither capped by the limit nor served by the guarantee.
    """

    def __init__(self, quotas: list[Quota], spare: Quantities) -> None:
        self.spare = spare[:]  # Available headroom: the free plain resources of the whole cluster.
        self.required = filled(len(spare), 0)  # Required headroom: unmet guarantees, even of roles with no framework.
        self.unmet: dict[Quota, Quantities] = {}
        self.allowed: dict[Quota, Quantities] = {}  # What is left below each limit.
        self.unlimited = filled(len(spare), PLENTY)
        for quota in quotas:
            self.allowed[quota] = _less(quota.limit, quota.consumed)
            if not covers(quota.consumed, quota.guarantee):
                unmet = self.unmet[quota] = _less(quota.guarantee, quota.consumed)
                for resource in range(len(unmet)):
                    self.required[resource] += unmet[resource]
        self.holds_back = bool(self.unmet)

    def bears_on(self, quota: Quota | None) -> bool:
        return self.holds_back or in_force(quota)

    def limit_of(self, quota: Quota | None) -> Quantities:
        return self.allowed[quota] if quota is not None and quota.is_set else self.unlimited

    def guaranteed(self, quota: Quota | None, resources: Resources) -> Resources:
        """The part of these that would advance the role's guarantee."""
        if quota is None or quota not in self.unmet:
            return NOTHING
        return shrink([part for part in resources if part.kind.plain], self.unmet[quota][:])

    def trim(self, resources: Resources, guaranteed: Resources, quota: Quota | None, spare: Quantities) -> Resources:
        """The guaranteed part goes whatever the headroom; other plain resources go up to the limit and the surplus."""
        if not self.bears_on(quota):
            return resources
        room = self.limit_of(quota)[:]
        for part in guaranteed:
            room[part.kind.resource] -= part.amount
        if self.holds_back:
            for resource in range(len(room)):
                room[resource] = min(room[resource], max(0, spare[resource] - self.required[resource]))
        return plus(guaranteed, shrink(minus(resources, guaranteed) if guaranteed else resources, room))

    def spend(self, quota: Quota | None, offer: Resources, guaranteed: Resources) -> None:
        if not self.allowed:
            return
        for part in guaranteed:
            self.required[part.kind.resource] -= part.amount
        _take(self.spare, offer)
        if quota is not None and quota.is_set:
            _take(self.allowed[quota], offer)
            if quota in self.unmet:
                _take(self.unmet[quota], offer)


def in_force(quota: Quota | None) -> bool:
    return quota is not None and quota.is_set


def _take(quantities: Quantities, offer: Resources) -> None:
    for part in offer:
        if part.kind.plain:
            quantities[part.kind.resource] = max(0, quantities[part.kind.resource] - part.amount)


def _less(left: Quantities, right: Quantities) -> Quantities:
    rest = left[:]
    for resource in range(len(rest)):
        rest[resource] = max(0, left[resource] - right[resource])
    return rest
