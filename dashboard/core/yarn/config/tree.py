"""Builds the queue tree from the properties. Matches `CapacitySchedulerQueueManager.parseQueue`."""

from typing import Final

from dashboard.core.yarn.config.catalogue import LEGACY_TEMPLATE, key_of
from dashboard.core.yarn.config.model import Configuration, QueueConfig
from dashboard.core.yarn.config.queues import read_queue
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.config.settings.queue import V1, V2
from dashboard.core.yarn.config.siblings import check_children
from dashboard.core.yarn.config.unsimulated import check_management_policy
from dashboard.core.yarn.config.written import in_partition, read_share
from dashboard.core.yarn.java import trim

DEEPEST: Final = 200  # Far past any real tree, and short of Python's recursion limit.


def build_tree(configuration: Configuration) -> None:
    configuration.root.labels = configuration.keys.all_labels
    _build(configuration, configuration.root, 0)


def _build(configuration: Configuration, queue: QueueConfig, depth: int) -> None:
    read, path = configuration.read, queue.path
    prefix = f"{CS}{path}."
    names = [trim(name) for name in read.values.get(prefix + "queues", "").split(",") if name]
    managed = read.flag(prefix + V1 + "enabled", False)
    queue.creates_flexibly = read.flag(prefix + V2 + "enabled", False)
    queue.is_leaf = not (names or managed or queue.creates_flexibly)
    if queue.is_leaf and queue.parent is None:
        read.refuse("NO_QUEUES", path, prefix + "queues", f"root has no queues. List at least one in {prefix}queues.")
        queue.is_leaf = False
    if not queue.is_leaf:
        read.integer(prefix + V2 + "maximum-queue-depth", 0, path)
        if read.flag(prefix + "reservable", False):
            message = f"{path} is a parent, and only a leaf can be reservable. Remove {prefix}reservable."
            read.refuse("RESERVABLE_PARENT", path, prefix + "reservable", message)
    if depth >= DEEPEST and names:
        read.refuse("TOO_DEEP", path, prefix + "queues", f"The tree is over {DEEPEST} levels deep. Flatten it.")
        names = []
    read_queue(configuration, queue)
    if managed:
        _read_template(configuration, queue)
        check_management_policy(configuration, queue)
    for name in names:
        child = configuration.queues.get(f"{path}.{name}")
        if child is not None:
            queue.listed.append(child)
            continue
        child = QueueConfig(f"{path}.{name}", queue)
        child.name = name
        child.labels = configuration.keys.labels.get(child.path, child.labels)
        queue.adopt(child)
        configuration.register(child)
        _build(configuration, child, depth + 1)
    check_children(configuration, queue)


def _read_template(configuration: Configuration, parent: QueueConfig) -> None:
    """Matches `ManagedParentQueue.initializeLeafQueueConfigs`."""
    read = configuration.read
    parent.template = template = QueueConfig(f"{parent.path}.{LEGACY_TEMPLATE}", parent)
    template.labels = configuration.keys.labels.get(template.path, template.labels)
    usable = parent.labelled if "*" in parent.accessible_partitions else {"", *parent.accessible_partitions}
    for label in template.labels:
        template.labelled[label] = share = read_share(configuration, template.path, label, parent)
        key = key_of("capacity", template.path, label)
        if share.configured_minimum[0] and not parent.is_absolute:
            message = f"{parent.path} is not absolute, but its leaf template is. Give the template a percentage."
            read.refuse("TEMPLATE_KIND", parent.path, key, message)
        if label not in usable:
            message = f"{parent.path} has no share{in_partition(label)}, but its leaf template has. Give it one."
            read.refuse("TEMPLATE_PARTITION", parent.path, key, message)
