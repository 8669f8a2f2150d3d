"""Java's PriorityQueue and TreeSet, move for move. That decides among equals, and where an order is not transitive."""

from collections.abc import Callable
from typing import final

from mypy_extensions import i64


class Heap[T]:
    def __init__(self) -> None:
        self.heap: list[T] = []

    def precedes(self, a: T, b: T) -> bool:
        raise NotImplementedError

    def follows(self, a: T, b: T) -> bool:
        return self.precedes(b, a)

    def push(self, item: T) -> None:
        heap = self.heap
        place: i64 = len(heap)
        heap.append(item)
        while place > 0 and self.precedes(item, heap[(place - 1) >> 1]):
            heap[place] = heap[(place - 1) >> 1]
            place = (place - 1) >> 1
        heap[place] = item

    def pop(self) -> T:
        heap = self.heap
        first, last = heap[0], heap.pop()
        size: i64 = len(heap)
        place: i64 = 0
        while place < size >> 1:
            child = 2 * place + 1
            if child + 1 < size and self.follows(heap[child], heap[child + 1]):
                child += 1
            if not self.follows(last, heap[child]):
                break
            heap[place] = heap[child]
            place = child
        if size > 0:
            heap[place] = last
        return first


def tree_order[T](items: list[T], goes_left: Callable[[T, T], bool]) -> list[T]:
    """The items from left to right, once each has gone in turn into a red-black tree."""
    top = _Branch(-1)  # The root hangs on its left.
    top.red = False
    for position, item in enumerate(items):
        path, sides, branch = [top], [0], top.below[0]
        while branch is not None:
            path.append(branch)
            sides.append(0 if goes_left(item, items[branch.position]) else 1)
            branch = branch.below[sides[-1]]
        _attach(_Branch(position), path, sides)
    return [items[position] for position in _in_order(top.below[0])]


@final
class _Branch:
    def __init__(self, position: int) -> None:
        self.position = position
        self.red = True
        self.below: list[_Branch | None] = [None, None]


def _attach(branch: _Branch, path: list[_Branch], sides: list[int]) -> None:
    path[-1].below[sides[-1]] = branch
    while path[-1].red:
        parent, inner = path.pop(), sides.pop()
        grandparent, side = path.pop(), sides.pop()
        uncle, grandparent.red = grandparent.below[1 - side], True
        if uncle is not None and uncle.red:
            parent.red = uncle.red = False
            branch = grandparent
            continue
        if inner != side:
            parent.below[inner], branch.below[side] = branch.below[side], parent
            parent = branch
        grandparent.below[side], parent.below[1 - side] = parent.below[1 - side], grandparent
        path[-1].below[sides[-1]], parent.red = parent, False
        return
    if len(path) == 1:
        branch.red = False


def _in_order(branch: _Branch | None) -> list[int]:
    return [] if branch is None else [*_in_order(branch.below[0]), branch.position, *_in_order(branch.below[1])]
