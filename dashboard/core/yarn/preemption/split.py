"""Splitting what is spare among the queues that want more: `resetCapacity`."""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.yarn.calculator import Calculator, ceiling
from dashboard.core.yarn.java import f32
from dashboard.core.yarn.preemption.claims import Claim, as_hadoop_rounds
from dashboard.core.yarn.resources import NOTHING, Resource, add, custom_at, custom_count, packed


@final
class Split:
    """Each resource goes by guarantee; by capacity if a guarantee rounded down to nothing; evenly if there is none."""

    def __init__(self, calculator: Calculator) -> None:
        self.calculator: Final = calculator
        self.spare = NOTHING
        self.width: i64 = 1
        self.count: i64 = 0
        self.guarantees = NOTHING
        self.capacities = 0.0
        self.by_capacity = 0  # One bit for each resource.

    def prepare(self, spare: Resource, claims: list[Claim], evenly: bool) -> None:
        self.spare, self.count = spare, len(claims)
        self.width = 2 + custom_count(spare) if self.calculator.dominant else 1
        self.guarantees, self.capacities, self.by_capacity = NOTHING, 0.0, 0
        if evenly:
            return
        for claim in claims:
            self.guarantees = add(self.guarantees, claim.guaranteed)
            self.capacities = f32(self.capacities + claim.capacity)
            if claim.capacity != 0.0 and (self.width > 2 or claim.guaranteed[0] == 0 or claim.guaranteed[1] == 0):
                for at in range(self.width):
                    self.by_capacity |= int(_amount(claim.guaranteed, at) == 0) << int(at)

    def part_for(self, claim: Claim) -> Resource:
        if not self.calculator.dominant:
            return as_hadoop_rounds((int(self._part(claim, 0) + 0.5), 0, 0), self.calculator)
        custom = packed([int(ceiling(self._part(claim, at))) for at in range(2, self.width)]) if self.width > 2 else 0
        return (ceiling(self._part(claim, 0)), ceiling(self._part(claim, 1)), custom)

    def _part(self, claim: Claim, at: i64) -> float:
        guaranteed = _amount(self.guarantees, at)
        if guaranteed == 0 or self.capacities == 0.0:
            weight = 1.0 / float(self.count)
        elif self.by_capacity != 0 and self.by_capacity >> int(at) & 1:
            weight = claim.capacity / self.capacities
        else:
            weight = f32(float(_amount(claim.guaranteed, at))) / f32(float(guaranteed))
        return float(_amount(self.spare, at)) * f32(weight)


def _amount(resource: Resource, at: i64) -> i64:
    return resource[0] if at == 0 else resource[1] if at == 1 else i64(custom_at(resource, at - 2))
