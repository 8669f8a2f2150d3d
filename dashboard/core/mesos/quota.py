"""Quota guarantees, limits and headroom. Matches the bookkeeping of `__generateOffers`."""

from dashboard.core.mesos.resources import PLENTY, Quantities, Resources, minus, plus, shrink


class Quota:
    """A top-level role's quota, if it has one, and what its whole subtree consumes."""

    def __init__(self, role: str, size: int) -> None:
        self.role = role
        self.guarantee = [0] * size
        self.limit = [PLENTY] * size
        self.consumed = [0] * size  # Reservations, used or not, and the plain resources in offers and tasks.
        self.reservations = 0  # How many the agents have for it.


class Budget:
    """What quota leaves to hand out, from the start of a cycle on.

    Only the quota role itself spends from it. A child role is charged to its parent from the next cycle, yet is
    neither capped by the limit nor served by the guarantee.
    """

    def __init__(self, quotas: list[Quota], spare: Quantities) -> None:
        self.spare = spare.copy()  # Available headroom: the free plain resources of the whole cluster.
        self.required = [0] * len(spare)  # Required headroom: the unmet guarantees, even of roles with no framework.
        self.unmet: dict[Quota, Quantities] = {}
        self.allowed: dict[Quota, Quantities] = {}  # What is left below each limit.
        self.unlimited = [PLENTY] * len(spare)
        for quota in quotas:
            self.allowed[quota] = _less(quota.limit, quota.consumed)
            unmet = _less(quota.guarantee, quota.consumed)
            if any(unmet):
                self.unmet[quota] = unmet
                for resource, amount in enumerate(unmet):
                    self.required[resource] += amount
        self.holds_back = any(self.required)

    def limit_of(self, quota: Quota | None) -> Quantities:
        return self.unlimited if quota is None else self.allowed.get(quota, self.unlimited)

    def surplus(self, spare: Quantities) -> Quantities:
        return _less(spare, self.required) if self.holds_back else self.unlimited

    def guaranteed(self, quota: Quota | None, resources: Resources) -> Resources:
        """The part of these that would advance the role's guarantee."""
        if quota is None or quota not in self.unmet:
            return {}
        return shrink({kind: amount for kind, amount in resources.items() if kind.plain}, self.unmet[quota])

    def trim(self, resources: Resources, guaranteed: Resources, limit: Quantities, surplus: Quantities) -> Resources:
        """The guaranteed part goes whatever the headroom; other plain resources go up to the limit and the surplus."""
        if limit is self.unlimited and surplus is self.unlimited:
            return resources
        room = limit.copy()
        for kind, amount in guaranteed.items():
            room[kind.resource] -= amount
        for resource in range(len(room)):
            room[resource] = min(room[resource], surplus[resource])
        return plus(guaranteed, shrink(minus(resources, guaranteed) if guaranteed else resources, room))

    def spend(self, quota: Quota | None, offer: Resources, guaranteed: Resources) -> None:
        if not self.allowed:
            return
        for kind, amount in guaranteed.items():
            self.required[kind.resource] -= amount
        for kind, amount in offer.items():
            if kind.plain:
                self.spare[kind.resource] -= amount
                if quota is not None and quota in self.allowed:
                    self.allowed[quota][kind.resource] -= amount
                    if quota in self.unmet:
                        self.unmet[quota][kind.resource] = max(0, self.unmet[quota][kind.resource] - amount)


def _less(left: Quantities, right: Quantities) -> Quantities:
    return [max(0, left[resource] - right[resource]) for resource in range(len(left))]
