"""Effective resources with legacy queue mode off. Matches `ResourceCalculationDriver` and its three calculators.

The order of the floating-point operations is Hadoop's, since rounding down exposes it.
"""

import math
from typing import Final, NamedTuple

from dashboard.core.yarn.config.legacy import derive_fractions, multiply_down
from dashboard.core.yarn.config.model import Configuration, QueueConfig, Share
from dashboard.core.yarn.config.units import UNITS
from dashboard.core.yarn.config.vector import CapacityType
from dashboard.core.yarn.java import divide, f32, to_long

SETTLED: Final = 3  # The updates that a leaf needs to take note of every partition that it may use.
_PASSES: Final = (CapacityType.ABSOLUTE, CapacityType.PERCENTAGE, CapacityType.WEIGHT)


class Notice(NamedTuple):
    """A `QueueUpdateWarning`."""

    code: str
    path: str
    partition: str
    resource: int
    amount: float


class _Split:
    """The division of one parent's share of one partition among its children."""

    def __init__(self, configuration: Configuration, parent: QueueConfig, label: str, notices: list[Notice]) -> None:
        self.configuration = configuration
        self.parent = parent
        self.label = label
        self.notices = notices
        self.above = parent.labelled[label]
        self.total = configuration.total_of(label)
        self.children = [
            child for child in parent.listed if label in child.labels and child.labelled[label].written.entries
        ]
        self.shares = [child.labelled[label] for child in self.children]
        self.repeats = len(parent.listed) > len(parent.children)
        pool = list(configuration.nothing)
        self.guaranteed = [pool if share.pooled else list(share.guaranteed) for share in self.shares]
        self.maximum = [list(share.maximum) for share in self.shares]

    def run(self) -> None:
        scales = self._scales()
        for resource in range(len(self.total)):
            self._divide(resource, scales[resource])
        for position, share in enumerate(self.shares):
            share.guaranteed, share.maximum = tuple(self.guaranteed[position]), tuple(self.maximum[position])
            if self.repeats and share in self.shares[position + 1 :]:
                self._run_below(self.children[position])

    def _run_below(self, queue: QueueConfig) -> None:
        """Each listing of a queue is a subtree of its own in Hadoop. The last one counts, and all give notices."""
        if queue.listed:
            _Split(self.configuration, queue, self.label, self.notices).run()
        for child in queue.children:
            if self.label in child.labels:
                self._run_below(child)

    def _notice(self, code: str, queue: QueueConfig, resource: int, amount: float) -> None:
        self.notices.append(Notice(code, queue.path, self.label, resource, amount))

    def _scales(self) -> list[float]:
        """What shrinks absolute children that do not fit. Matches `setNormalizedResourceRatio`."""
        scales: dict[int, float] = {}
        has_vector = self.parent.parent is None or bool(self.above.written.entries)
        for resource, held in enumerate(self.above.guaranteed if has_vector and self.parent.template is None else ()):
            wanted = 0
            for share in self.shares:
                if share.written.entries[resource].type is CapacityType.ABSOLUTE:
                    wanted = to_long(wanted + share.written.entries[resource].value)
            if held < wanted:
                self._notice("BRANCH_DOWNSCALED", self.parent, resource, wanted)
            unit = self.configuration.units[resource] if resource else ""
            converted = wanted * UNITS[""] // UNITS.get(unit, UNITS[""])
            if converted:
                scales[resource] = f32(f32(float(min(held, wanted))) / f32(float(converted)))
        return [scales.get(resource, 0.0 if scales else 1.0) for resource in range(len(self.total))]

    def _divide(self, resource: int, scale: float) -> None:
        total, held = float(self.total[resource]), float(self.above.guaranteed[resource])
        entries = [share.written.entries[resource] for share in self.shares]
        weights = 0.0
        for entry in entries:
            if entry.type is CapacityType.WEIGHT:
                weights += entry.value
        left = held
        for kind in _PASSES:
            before = left
            rest = divide(before, held)
            part = divide(held, total) * rest
            for position, entry in enumerate(entries):
                if entry.type is not kind:
                    continue
                if kind is CapacityType.ABSOLUTE:
                    amount = _floor(scale * rest * entry.value)
                elif kind is CapacityType.PERCENTAGE:
                    amount = _floor(total * (part * entry.value / 100))
                else:
                    weight = divide(entry.value, weights)
                    amount = _round(before if weight == 1 else total * (part * weight))
                left -= self._settle(position, resource, amount, left)
        if left != 0:
            self._notice("BRANCH_UNDERUTILIZED", self.parent, resource, left)

    def _settle(self, position: int, resource: int, amount: float, left: float) -> float:
        """Matches `validateCalculatedResources`: first come, first served."""
        child = self.children[position]
        ceiling = float(self.above.maximum[resource])
        limit = self._written_limit(self.shares[position], resource, ceiling)
        if resource and self.guaranteed[position][0] == 0:
            amount = 0.0
        if limit > ceiling:
            self._notice("QUEUE_MAX_RESOURCE_EXCEEDS_PARENT", child, resource, limit)
        if limit == 0 or limit > ceiling:
            limit = ceiling
        if limit < amount:
            self._notice("QUEUE_EXCEEDS_MAX_RESOURCE", child, resource, amount)
            amount = limit
        if amount > left:
            if self.parent.template is None:
                self._notice("QUEUE_OVERUTILIZED", child, resource, amount)
            amount = left if self.parent.template is None else 0.0
        if amount == 0:
            self._notice("QUEUE_ZERO_RESOURCE", child, resource, 0.0)
        self.guaranteed[position][resource], self.maximum[position][resource] = to_long(amount), to_long(limit)
        return amount

    def _written_limit(self, share: Share, resource: int, ceiling: float) -> float:
        if not share.written_maximum.entries:
            return 0.0
        entry, total = share.written_maximum.entries[resource], float(self.total[resource])
        if entry.type is CapacityType.PERCENTAGE:
            return _floor(total * (divide(ceiling, total) * entry.value / 100))
        return _floor(entry.value) if entry.type is CapacityType.ABSOLUTE else 0.0


def take_written_maximums(queue: QueueConfig) -> None:
    """The fractions that Hadoop sets a queue up with. They stay for as long as its maximum works out to nothing."""
    for label, share in queue.labelled.items():
        above = 1.0
        if queue.parent is not None:
            above = queue.parent.labelled[label].absolute_maximum if label in queue.parent.labelled else 0.0
        share.absolute_maximum = f32(max(0.0, share.maximum_capacity) * above)


def update(configuration: Configuration, queue: QueueConfig, notices: list[Notice]) -> None:
    """One queue, once its parent is done. Matches `CapacitySchedulerQueueCapacityHandler`."""
    for label in queue.labels:
        share, total = queue.labelled[label], configuration.total_of(label)
        if queue.parent is None:
            share.guaranteed = share.maximum = total
            multiply_down(share, None, False)
        else:
            above = queue.parent.labelled.get(label) or configuration.blank_share()
            if not configuration.started_legacy or CapacityType.ABSOLUTE in share.written.types:
                derive_fractions(configuration, total, share, above)
            if not configuration.started_legacy or share.written.types:  # Then each kind of capacity updates its own.
                multiply_down(share, above, False)
        if queue.listed:
            _Split(configuration, queue, label, notices).run()
    queue.updates += 1
    if queue.parent is not None:
        _inherit_nan(configuration, queue, queue.parent)


def _inherit_nan(configuration: Configuration, queue: QueueConfig, parent: QueueConfig) -> None:
    """A queue with no share of a partition still takes on its parent's NaN there, which queue ordering sees."""
    for label, above in parent.labelled.items():
        if label in queue.labels:
            continue
        if label in queue.labelled:
            multiply_down(queue.labelled[label], above, False)
        elif queue.is_leaf and label in queue.accessible_partitions and queue.updates >= SETTLED:
            queue.labelled[label] = queue.shares.get(label) or configuration.blank_share()
            multiply_down(queue.labelled[label], above, False)


def _round(value: float) -> float:
    """`Math.round`. Adding a half and rounding down would differ just under 0.5."""
    whole = _floor(value)
    return float(to_long(whole + 1 if value - whole >= 0.5 else whole))


def _floor(value: float) -> float:
    return float(math.floor(value)) if -1e18 < value < 1e18 else value
