"""What each queue should have, and so what it should give back: PreemptableResourceCalculator."""

import math
from typing import Final, final

from dashboard.core.yarn.calculator import Calculator
from dashboard.core.yarn.java import divide, f32
from dashboard.core.yarn.preemption.claims import Claim, as_hadoop_rounds
from dashboard.core.yarn.preemption.java_order import Heap
from dashboard.core.yarn.preemption.round import Round
from dashboard.core.yarn.preemption.split import Split
from dashboard.core.yarn.resources import NOTHING, Resource, add, least, most, subtract

_UNFUNDED: Final = 2147483647.0  # The fullness of a queue with no guarantee.


@final
class Neediest(Heap[Claim]):
    """The queues that still want more. Among equals, the first to be offered a share gains by the rounding."""

    def precedes(self, a: Claim, b: Claim) -> bool:
        """`PriorityUtilizationQueueOrderingPolicy.compare`: priority counts on the same side of the guarantee."""
        if a.priority != b.priority and (a.fullness < 1.0) == (b.fullness < 1.0):
            return a.priority > b.priority
        return a.fullness < b.fullness


@final
class IdealShares:
    """`count_reserved` takes what is reserved as still wanted. `balance` lets a leaf claim beyond its guarantee."""

    def __init__(self, round_: Round, count_reserved: bool, balance: bool) -> None:
        self.round: Final = round_
        self.calculator: Final = round_.calculator
        self.count_reserved: Final = count_reserved
        self.balance: Final = balance
        self.split: Final = Split(round_.calculator)
        self.neediest: Final[list[Claim]] = []
        self.total = NOTHING  # What the present siblings share.

    def compute(self) -> None:
        """Sets `to_take` in every leaf that may lose something."""
        round_, calculator = self.round, self.calculator
        for root in round_.roots:
            root.ideal = root.guaranteed
            self._share_out(root)
        whole_units = Calculator(calculator.dominant, (1, 1, 0))
        for claim in round_.exposed:
            claim.to_take = claim.excess
            if not self.count_reserved and round_.is_positive(claim.excess):
                claim.to_take = as_hadoop_rounds(whole_units.scale_up(claim.excess, round_.options.pace), calculator)

    def _share_out(self, parent: Claim) -> None:
        if not parent.children or not (parent.exposed or self.round.options.within_queues):
            return
        calculator = self.calculator
        total = self.total = parent.ideal
        funded: list[Claim] = []
        unfunded: list[Claim] = []
        for claim in parent.children:
            (funded if calculator.compare(total, claim.guaranteed, NOTHING) > 0 else unfunded).append(claim)
        left = self._fill(funded, total, False)
        if unfunded and calculator.compare(total, left, NOTHING) > 0:
            self._fill(unfunded, left, True)
        self._scale_excess(parent.children)
        for claim in parent.children:
            self._share_out(claim)

    def _fill(self, claims: list[Claim], spare: Resource, evenly: bool) -> Resource:
        """`computeFixpointAllocation`. Returns what Hadoop takes to be left, which misses all but the first offer."""
        calculator, total, wanting = self.calculator, self.total, Neediest()
        for claim in claims:
            used = claim.lane.used
            over = calculator.compare(total, used, claim.guaranteed) > 0
            claim.ideal = add(least(claim.guaranteed, used), claim.untouchable) if over else used
            spare = subtract(spare, claim.ideal)
            if calculator.compare(total, claim.ideal, add(used, claim.pending)) < 0:
                self._line_up(claim, wanting, evenly)
        left, first = spare, True
        while wanting.heap and calculator.compare(total, spare, NOTHING) > 0:
            self.split.prepare(spare, wanting.heap, evenly)
            for claim in self._take_neediest(wanting):
                if not calculator.any_positive(spare):
                    break
                accepted = self._accepted(claim, least(self.split.part_for(claim), spare))
                claim.ideal = add(claim.ideal, accepted)
                if calculator.compare(total, accepted, NOTHING) > 0:
                    self._line_up(claim, wanting, evenly)
                spare = subtract(spare, accepted)
                if first:
                    left, first = spare, False
                spare = most(spare, NOTHING)
        while wanting.heap:
            self.round.note_underserved(wanting.pop())
        return left

    def _line_up(self, claim: Claim, wanting: Neediest, unfunded: bool) -> None:
        claim.fullness = _UNFUNDED if unfunded else self._quotient(claim.ideal, claim.guaranteed)
        wanting.push(claim)

    def _quotient(self, a: Resource, b: Resource) -> float:
        """`Resources.divide`. What is not a number sorts last in Java."""
        quotient = f32(divide(self.calculator.share(self.total, a), self.calculator.share(self.total, b)))
        return quotient if quotient == quotient else math.inf

    def _take_neediest(self, wanting: Neediest) -> list[Claim]:
        """`getMostUnderservedQueues`: the first, and all that tie with it."""
        neediest = self.neediest
        neediest.clear()
        while wanting.heap:
            neediest.append(wanting.pop())
            self.round.note_underserved(neediest[-1])
            if wanting.heap and wanting.precedes(neediest[-1], wanting.heap[0]):
                self.round.note_underserved(wanting.heap[0])
                break
        return neediest

    def _accepted(self, claim: Claim, offer: Resource) -> Resource:
        """`TempQueuePerPartition.offer`."""
        calculator, total, used = self.calculator, self.total, claim.lane.used
        wanted = add(used, claim.pending if self.count_reserved else claim.unreserved_pending)
        room = most(subtract(claim.maximum, claim.ideal), NOTHING)
        accepted = least(room, calculator.smaller(total, offer, subtract(wanted, claim.ideal)))
        if not self.balance and not claim.children:
            due = subtract(calculator.larger(total, used, claim.guaranteed), claim.ideal)
            accepted = calculator.smaller(total, accepted, calculator.larger(total, due, NOTHING))
        return least(most(accepted, NOTHING), offer)

    def _scale_excess(self, siblings: list[Claim]) -> None:
        """`assignPreemption`: together they give back no more than the round allows."""
        calculator, total, allowance = self.calculator, self.total, self.round.allowance
        over = NOTHING
        for claim in siblings:
            if calculator.compare(total, claim.lane.used, claim.ideal) > 0:
                over = add(over, subtract(claim.lane.used, claim.ideal))
        factor = self._quotient(allowance, over) if calculator.compare(total, over, allowance) > 0 else 1.0
        for claim in siblings:
            if claim.exposed:
                used = claim.lane.used
                entitled = calculator.smaller(total, add(used, claim.pending), claim.guaranteed)
                keeps = calculator.larger(total, entitled, claim.ideal)
                loses = calculator.compare(total, used, keeps) > 0 and factor != math.inf
                claim.excess = calculator.scale(subtract(used, keeps), factor) if loses else NOTHING
