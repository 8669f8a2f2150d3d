"""What Hadoop demands of a parent and its children together."""

from typing import Final

from dashboard.core.yarn.config.calculator import added, describe, exceeds
from dashboard.core.yarn.config.catalogue import RESOURCE_TYPES, key_of
from dashboard.core.yarn.config.model import Configuration, QueueConfig, Share
from dashboard.core.yarn.config.vector import CapacityType
from dashboard.core.yarn.config.written import in_partition
from dashboard.core.yarn.java import f32, hash_order

PERCENTAGES: Final = "percentages"
WEIGHTS: Final = "weights"
AMOUNTS: Final = "absolute amounts"
_TOLERANCE: Final = f32(0.0005)
_OR_NEW_MODE: Final = "or turn legacy queue mode off"


def kinds_among(configuration: Configuration, parent: QueueConfig, queues: list[QueueConfig]) -> list[str]:
    """The one that counts comes first. Matches `AbstractParentQueue.getCapacityConfigurationTypeForQueues`."""
    percentages, weights, amounts = False, not queues, False
    labels = hash_order(list(parent.labelled)) if len(parent.labelled) > 1 else [""]
    for queue in queues:
        for label in labels:
            share = queue.labelled.get(label)
            if share is None:
                continue
            percentages = percentages or share.capacity > 0
            weights = weights or share.weight >= 0
            absolute = (
                share.configured_minimum[0] != 0 if configuration.hadoop == "3.4.3" else share.written.is_absolute
            )
            if absolute:
                amounts, percentages = True, False  # Hadoop forgets the percentages that came before.
    found = [kind for kind, used in ((WEIGHTS, weights), (AMOUNTS, amounts), (PERCENTAGES, percentages)) if used]
    return found or [PERCENTAGES]


def check_children(configuration: Configuration, parent: QueueConfig) -> None:
    if not parent.listed:
        return
    if configuration.legacy:
        _check_legacy(configuration, parent)
    else:
        _check_vectors(configuration, parent)


def check_childless(configuration: Configuration, parent: QueueConfig) -> None:
    """Start-up skips a parent with no children. A refresh takes it that they have weights."""
    own = kinds_among(configuration, parent, [parent])
    if parent.parent is not None and (len(own) > 1 or own[0] == AMOUNTS):
        message = f"{parent.path} has {' and '.join(own)} and no children, so every refresh fails. Restart instead."
        configuration.read.refuse("MIXED_LEVELS", parent.path, key_of("capacity", parent.path), message)


def _check_legacy(configuration: Configuration, parent: QueueConfig) -> None:
    """Matches `AbstractParentQueue.setChildQueues`."""
    read, path = configuration.read, parent.path
    key = key_of("capacity", parent.listed[-1].path)
    below, own = kinds_among(configuration, parent, parent.listed), kinds_among(configuration, parent, [parent])
    if len(below) > 1:
        message = f"The children of {path} mix {' and '.join(below)}. Use one kind for all, {_OR_NEW_MODE}."
        read.refuse("MIXED_SIBLINGS", path, key, message)
        return
    if len(own) > 1 and parent.parent is not None:
        message = f"{path} mixes {' and '.join(own)} across partitions. Use one kind for all, {_OR_NEW_MODE}."
        read.refuse("MIXED_PARTITIONS", path, key_of("capacity", path), message)
    if AMOUNTS in (below[0], own[0]) and below[0] != own[0] and parent.parent is not None:
        message = f"{path} has {own[0]} and its children have {below[0]}. Use amounts on both levels, {_OR_NEW_MODE}."
        read.refuse("MIXED_LEVELS", path, key_of("capacity", path), message)
        return
    for label, share in parent.labelled.items():
        shares = [child.labelled[label] for child in parent.listed if label in child.labelled]
        if AMOUNTS in (below[0], own[0]) and share.configured_minimum[0]:
            _check_amounts(configuration, path, label, share, shares)
        if below[0] == PERCENTAGES:
            _check_sum(configuration, parent, label, shares, own[0] == PERCENTAGES)
    for child in parent.children:
        for label in child.labels:
            if child.is_absolute and label not in parent.labelled:
                message = f"{child.path} has an amount{in_partition(label)}, but {path} has none there. Give it one."
                read.refuse("PARENT_LACKS_PARTITION", path, key_of("capacity", path, label), message)


def _check_amounts(configuration: Configuration, path: str, label: str, share: Share, shares: list[Share]) -> None:
    total = added([child.configured_minimum for child in shares], configuration.nothing)
    if exceeds(configuration, configuration.total_of(label), total, share.configured_minimum, (), share.written.units):
        message = (
            f"The children of {path} are guaranteed {describe(configuration, total)}{in_partition(label)}, above its "
            f"own {describe(configuration, share.configured_minimum)}. Lower theirs, or raise its guarantee."
        )
        configuration.read.refuse("CHILDREN_ABOVE_PARENT", path, key_of("capacity", path, label), message)


def _check_sum(
    configuration: Configuration, parent: QueueConfig, label: str, shares: list[Share], strict: bool
) -> None:
    read, path, own = configuration.read, parent.path, parent.labelled[label].capacity
    total = 0.0
    for share in shares:
        total = f32(total + share.capacity)
    key = key_of("capacity", parent.listed[-1].path, label)
    strict = strict and not read.flag(key_of("allow-zero-capacity-sum", path), False)
    found = f"The children of {path} total {round(total * 100, 3):g}%{in_partition(label)}"
    if not abs(f32(1 - total)) > _TOLERANCE:
        if strict and own == 0:
            message = f"{found}, but it has 0% itself. Give it a capacity, or set its allow-zero-capacity-sum."
            read.refuse("ZERO_PARENT", path, key_of("capacity", path, label), message)
    elif total > _TOLERANCE:
        read.refuse("CAPACITY_SUM", path, key, f"{found}. Make them total 100%.")
    elif strict and own > _TOLERANCE:
        read.refuse("CAPACITY_SUM", path, key, f"{found}. Make them total 100%, or set its allow-zero-capacity-sum.")


def undeclared_in(parent: QueueConfig, label: str) -> list[str]:
    """The resources on which Hadoop throws, out of legacy mode, once it divides this parent among children."""
    return parent.labelled[label].written.unknown if parent.parent is not None and parent.template is None else []


def _check_vectors(configuration: Configuration, parent: QueueConfig) -> None:
    """What `ResourceCalculationDriver` cannot work out."""
    read = configuration.read
    for label in parent.labels:
        if unknown := undeclared_in(parent, label):
            message = (
                f"{parent.path} names {unknown[0]}, which is no resource. Correct it, or add it to {RESOURCE_TYPES}."
            )
            read.refuse("UNKNOWN_RESOURCE", parent.path, key_of("capacity", parent.path, label), message)
        for child in parent.children:
            if label in child.labels and has_weight_as_maximum(child.labelled[label]):
                message = (
                    f"{child.path} has a weight as its maximum{in_partition(label)}. Use a percentage or an amount."
                )
                read.refuse("WEIGHT_AS_MAXIMUM", child.path, key_of("maximum-capacity", child.path, label), message)


def has_weight_as_maximum(share: Share) -> bool:
    entries = share.written_maximum.entries
    return bool(share.written.entries) and any(entry.type is CapacityType.WEIGHT for entry in entries)
