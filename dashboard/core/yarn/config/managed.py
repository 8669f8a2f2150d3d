"""Legacy auto-creation: each leaf gets the template's capacity or none.

Matches `ManagedParentQueue` and `GuaranteedOrZeroCapacityOverTimePolicy`.
"""

from typing import Final

from dashboard.core.yarn.config.calculator import exceeds, fraction
from dashboard.core.yarn.config.capacities import update_children
from dashboard.core.yarn.config.catalogue import key_of
from dashboard.core.yarn.config.creation import read_created
from dashboard.core.yarn.config.legacy import multiply_down, times
from dashboard.core.yarn.config.model import Configuration, QueueConfig, Share
from dashboard.core.yarn.config.settings.queue import V1
from dashboard.core.yarn.config.siblings import has_weight_as_maximum, kinds_among
from dashboard.core.yarn.config.vector import number_text
from dashboard.core.yarn.config.written import parse
from dashboard.core.yarn.java import f32

SLACK: Final = f32(0.001)


def refuses_when_full(configuration: Configuration, parent: QueueConfig) -> bool:
    return configuration.read.flag(key_of(V1 + "fail-on-exceeding-parent-capacity", parent.path), False)


def create_managed(
    configuration: Configuration, parent: QueueConfig, template: QueueConfig, name: str
) -> QueueConfig | None:
    read, queue = configuration.read, QueueConfig(f"{parent.path}.{name}", parent)
    queue.is_dynamic = True
    for suffix, value in configuration.keys.legacy_template(parent.path).items():
        read.values[key_of(suffix, queue.path)] = value
    if not read_created(configuration, queue, template.path) or not _has_room(configuration, parent, template):
        return None
    for label in parent.labelled:
        limit = template.labelled[label].maximum_capacity if label in template.labelled else 0.0
        if limit < 0 or limit > 1:
            return None
        share = queue.labelled.setdefault(label, configuration.blank_share())
        share.capacity, share.absolute_capacity = 0.0, 0.0 * parent.labelled[label].absolute_capacity  # Or NaN.
        # Root has every partition, but passes on the template's values only in those that its own keys name.
        values = read.values if label in configuration.keys.labels.get(parent.path, [""]) else {}
        unnamed = "100" if values else number_text(f32(share.maximum_capacity * 100))
        share.written = parse(configuration, values.get(key_of("capacity", template.path, label), "0"))
        share.written_maximum = parse(
            configuration, values.get(key_of("maximum-capacity", template.path, label), unnamed)
        )
        if not configuration.legacy and label in queue.labels and _is_unworkable(share):
            return None
    update_template(configuration, parent, template)
    if parent.is_absolute:
        derive_template(configuration, parent, template)
    if queue.path in configuration.known:  # The policy keeps one record for each path.
        queue.activated = configuration.known[queue.path].activated
    for label, offered in template.labelled.items():
        fits = spare(parent, template, label, 0.0) >= offered.absolute_capacity
        entitle(configuration, queue, template, label, fits)
        if fits:
            book(queue, template, label, True)
    if configuration.legacy and len(kinds_among(configuration, parent, [*parent.listed, queue])) > 1:
        return None
    configuration.add_created(parent, queue)
    update_children(configuration, parent)
    return queue


def _is_unworkable(share: Share) -> bool:
    """Unlike a listed queue's, a template's maximum has no fallback where the vector parser makes nothing of it."""
    return has_weight_as_maximum(share) or (bool(share.written.entries) and not share.written_maximum.entries)


def _has_room(configuration: Configuration, parent: QueueConfig, template: QueueConfig) -> bool:
    if len(parent.listed) >= configuration.read.integer(key_of(V1 + "max-queues", parent.path), 1000, parent.path):
        return False
    if not refuses_when_full(configuration, parent):
        return True
    taken = 0.0
    for child in parent.listed:
        taken = f32(taken + child.labelled[""].absolute_capacity)
    return not f32(template.labelled[""].absolute_capacity + taken) > parent.labelled[""].absolute_capacity


def spare(parent: QueueConfig, template: QueueConfig, label: str, freed: float) -> float:
    held = parent.labelled[label].absolute_capacity if label in parent.labelled else 0.0
    return f32(f32(f32(held - template.activated.get(label, 0.0)) + freed) + SLACK)


def update_template(configuration: Configuration, parent: QueueConfig, template: QueueConfig) -> None:
    for label, share in template.labelled.items():
        multiply_down(share, _share_of(configuration, parent, label), configuration.legacy)


def derive_template(configuration: Configuration, parent: QueueConfig, template: QueueConfig) -> None:
    """An absolute template's fractions. Matches `ManagedParentQueue.updateQueueCapacities`."""
    total = configuration.total
    for label, share in template.labelled.items():
        above = _share_of(configuration, parent, label)
        own, ceiling = share.written_maximum.amounts, above.limit.amounts
        limit = own if own[0] and not exceeds(configuration, total, own, ceiling) else ceiling
        share.capacity = fraction(configuration, total, share.configured_minimum, above.configured_minimum)
        share.maximum_capacity = fraction(configuration, total, limit, ceiling)
        share.absolute_capacity = f32(share.capacity * above.absolute_capacity)
        share.absolute_maximum = f32(share.maximum_capacity * above.absolute_maximum)


def entitle(configuration: Configuration, queue: QueueConfig, template: QueueConfig, label: str, active: bool) -> None:
    """Give a leaf the template's capacity in one partition, or take it away."""
    share, offered = queue.labelled.setdefault(label, configuration.blank_share()), template.labelled[label]
    share.maximum_capacity = offered.maximum_capacity
    share.capacity = offered.capacity if active else 0.0
    share.absolute_capacity = offered.absolute_capacity if active else 0.0
    share.absolute_maximum = offered.absolute_maximum if active else 0.0
    total = configuration.total_of(label)
    share.guaranteed = times(total, share.absolute_capacity)
    share.pooled = queue.is_absolute and share.absolute_capacity > 0
    if share.pooled:
        share.guaranteed = offered.configured_minimum
    share.maximum = times(total, share.absolute_maximum)
    if not active:
        share.configured_minimum = configuration.nothing


def book(queue: QueueConfig, template: QueueConfig, label: str, active: bool) -> None:
    """Count the template's capacity as handed out to this leaf, or as given back."""
    offered = template.labelled[label].absolute_capacity
    template.activated[label] = f32(template.activated.get(label, 0.0) + (offered if active else -offered))
    if active:
        queue.activated[label] = offered
    else:
        del queue.activated[label]


def _share_of(configuration: Configuration, queue: QueueConfig, label: str) -> Share:
    return queue.labelled.get(label) or configuration.blank_share()
