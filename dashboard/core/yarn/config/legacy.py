"""Effective resources in legacy queue mode: fractions multiplied down the tree as 32-bit floats."""

import math

from dashboard.core.yarn.config.calculator import added, exceeds, fraction
from dashboard.core.yarn.config.catalogue import key_of
from dashboard.core.yarn.config.model import Configuration, QueueConfig, Share, Vector
from dashboard.core.yarn.config.siblings import WEIGHTS, kinds_among
from dashboard.core.yarn.config.units import UNITS
from dashboard.core.yarn.config.written import parse
from dashboard.core.yarn.java import f32, to_long


def update(configuration: Configuration, queue: QueueConfig) -> None:
    """One queue, once its parent is done. Matches `updateClusterResourceLegacyMode` in parents and leaves."""
    parent = queue.parent
    for label, share in queue.labelled.items():
        above = None if parent is None else parent.labelled.get(label) or configuration.blank_share()
        if above is None and share.weight > 0:
            share.normalized_weight = 1.0
        multiply_down(share, above, True)
        if label not in queue.labels:
            continue
        total = configuration.total_of(label)
        if above is None:
            share.guaranteed = share.maximum = total
        elif queue.is_absolute:
            _from_amounts(configuration, total, share, above)
        else:
            share.guaranteed = times(total, share.absolute_capacity)
            share.maximum = times(total, share.absolute_maximum)
    if queue.listed:
        _normalize_weights(configuration, queue)
    if not queue.is_leaf:
        for label in queue.labels:
            _scale_children(configuration, queue, label)


def multiply_down(share: Share, above: Share | None, legacy: bool) -> None:
    """Matches `CSQueueUtils.updateAbsoluteCapacitiesByNodeLabels`, which leaves the old value in place of a zero."""
    capacity = max(share.capacity, share.normalized_weight) if legacy else share.capacity
    if capacity > 0 or not legacy:
        share.absolute_capacity = capacity if above is None else f32(capacity * above.absolute_capacity)
    if share.maximum_capacity > 0:
        limit = share.maximum_capacity
        share.absolute_maximum = limit if above is None else f32(limit * above.absolute_maximum)


def derive_fractions(configuration: Configuration, total: Vector, share: Share, above: Share) -> None:
    capacity = fraction(configuration, total, share.guaranteed, above.guaranteed)
    limit = fraction(configuration, total, share.maximum, above.maximum)
    share.capacity = 0.0 if math.isinf(capacity) else capacity
    share.maximum_capacity = 0.0 if math.isinf(limit) else limit


def times(total: Vector, factor: float) -> Vector:
    return tuple([to_long(amount * factor) for amount in total])


def _from_amounts(configuration: Configuration, total: Vector, share: Share, above: Share) -> None:
    """Matches `AbstractCSQueue.updateEffectiveResources`. The maximum is one whole vector or the other."""
    share.guaranteed = share.configured_minimum
    if above.scale:
        share.guaranteed = tuple(
            [
                amount if scale is None else to_long(f32(f32(float(amount)) * scale))
                for amount, scale in zip(share.configured_minimum, above.scale, strict=True)
            ]
        )
    ceiling = above.limit.amounts if above.limit.amounts[0] else above.maximum
    own = share.limit
    lower = own.amounts[0] != 0 and not exceeds(
        configuration, total, own.amounts, ceiling, own.units, above.limit.units
    )
    share.maximum = own.amounts if lower else ceiling
    derive_fractions(configuration, configuration.total, share, above)
    share.absolute_capacity = f32(share.capacity * above.absolute_capacity)
    share.absolute_maximum = f32(share.maximum_capacity * above.absolute_maximum)


def _normalize_weights(configuration: Configuration, parent: QueueConfig) -> None:
    for child in parent.children:
        if child.is_dynamic and parent.template is None:
            weigh_dynamic(configuration, parent, child)
    if kinds_among(configuration, parent, parent.listed)[0] != WEIGHTS:
        return
    for label in parent.labelled:
        shares = [child.labelled[label] for child in parent.listed if label in child.labelled]
        total = 0.0
        for share in shares:
            total = f32(total + max(share.weight, 0.0))
        if total > 1e-6:
            for share in shares:
                share.normalized_weight = f32(share.weight / total)


def weigh_dynamic(configuration: Configuration, parent: QueueConfig, child: QueueConfig) -> None:
    """A created queue weighs 1 wherever its parent has a share and its template gives it no weight."""
    for label in parent.labelled:
        if label not in child.labelled:
            child.labelled[label] = share = configuration.blank_share()
            text = configuration.read.values.get(key_of("capacity", child.hadoop_path, label))
            share.written = parse(configuration, text)
        if child.labelled[label].weight == -1:
            child.labelled[label].weight = 1.0


def _scale_children(configuration: Configuration, parent: QueueConfig, label: str) -> None:
    """Matches `AbstractParentQueue.recalculateEffectiveMinRatio`, whose ratios may exceed 1."""
    share = parent.labelled[label]
    share.scale = []
    shares = [child.labelled[label] for child in parent.listed if label in child.labelled]
    amounts = [child.configured_minimum for child in shares if child.configured_minimum[0]]
    if not amounts or (parent.parent is None and not any(share.guaranteed)):
        return
    wanted = added(amounts, configuration.nothing)
    units = share.written.units if parent.is_absolute and parent.parent is not None else ()
    if exceeds(configuration, configuration.total, wanted, share.guaranteed, (), units):
        for position, amount in enumerate(wanted):
            if units and configuration.units[position] in UNITS and amount < 2**40:
                amount = amount * UNITS[configuration.units[position]] // UNITS[units[position]]
            share.scale.append(f32(f32(float(share.guaranteed[position])) / f32(float(amount))) if amount else None)
