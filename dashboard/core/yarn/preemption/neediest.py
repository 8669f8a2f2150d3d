"""The queues that still want more, neediest first.

It moves its entries exactly as Java's PriorityQueue does, because that decides who goes first among equals, and the
first to be offered a share gets the better of the rounding.
"""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.yarn.preemption.claims import Claim


def needier(a: Claim, b: Claim) -> bool:
    """`PriorityUtilizationQueueOrderingPolicy.compare`: priority counts on the same side of the guarantee."""
    if a.priority != b.priority and (a.fullness < 1.0) == (b.fullness < 1.0):
        return a.priority > b.priority
    return a.fullness < b.fullness


@final
class Neediest:
    def __init__(self) -> None:
        self.heap: Final[list[Claim]] = []

    def push(self, claim: Claim) -> None:
        heap = self.heap
        place: i64 = len(heap)
        heap.append(claim)
        while place > 0 and needier(claim, heap[(place - 1) >> 1]):
            heap[place] = heap[(place - 1) >> 1]
            place = (place - 1) >> 1
        heap[place] = claim

    def pop(self) -> Claim:
        heap = self.heap
        first, last = heap[0], heap.pop()
        size: i64 = len(heap)
        place: i64 = 0
        while place < size >> 1:
            child = 2 * place + 1
            if child + 1 < size and needier(heap[child + 1], heap[child]):
                child += 1
            if not needier(heap[child], last):
                break
            heap[place] = heap[child]
            place = child
        if size > 0:
            heap[place] = last
        return first
