"""Reads one queue's settings, given its parent's. Matches `setupQueueConfigs` in each of Hadoop's queue classes."""

import re
from typing import Final

from dashboard.core.yarn.config.catalogue import LABELS
from dashboard.core.yarn.config.cluster import unknown_class
from dashboard.core.yarn.config.model import UNLIMITED, Configuration, QueueConfig
from dashboard.core.yarn.config.priorities import check_priority_acl
from dashboard.core.yarn.config.settings.kinds import CS, RM
from dashboard.core.yarn.config.settings.preemption import INTRA
from dashboard.core.yarn.config.units import MEMORY
from dashboard.core.yarn.config.unsimulated import check_queue_extras
from dashboard.core.yarn.config.vector import number_text
from dashboard.core.yarn.config.written import read_capacities
from dashboard.core.yarn.java import LONG_MAX, divide, f32, parse_whole, split, trim

_POLICY_PACKAGE: Final = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy."
_APP_ORDERS: Final = {
    _POLICY_PACKAGE + "FifoOrderingPolicy": "fifo",
    _POLICY_PACKAGE + "FairOrderingPolicy": "fair",
    _POLICY_PACKAGE + "FifoOrderingPolicyForPendingApps": "fifo-for-pending-apps",
    _POLICY_PACKAGE + "FifoOrderingPolicyWithExclusivePartitions": "fifo-with-partitions",
}
_ALLOCATION_PAIR: Final = re.compile(r"([^=]+)=([0-9]+)\s?([MmGg]?)")
_DEVICE_NAMES: Final = {"gpu": "yarn.io/gpu", "fpga": "yarn.io/fpga", "memory": MEMORY}


def read_queue(configuration: Configuration, queue: QueueConfig) -> None:
    read, path, parent = configuration.read, queue.path, queue.parent
    prefix = f"{CS}{path}."
    _read_partitions(configuration, queue, prefix)
    read_capacities(configuration, queue)
    _read_maximum_allocation(configuration, queue, prefix)
    _read_state(configuration, queue, prefix)
    check_queue_extras(configuration, queue)
    if queue.is_leaf:
        check_priority_acl(configuration, queue)
    _read_lifetimes(configuration, queue, prefix)
    queue.priority = read.integer(prefix + "priority", 0, path)
    queue.max_parallel_apps = _read_parallel_apps(configuration, path, prefix + "max-parallel-apps")

    if parent is not None:
        queue.user_weights = parent.user_weights
    own_weights = configuration.keys.user_weights.get(path)
    if own_weights:
        queue.user_weights = queue.user_weights | {
            user: read.number(key, 1.0, path) for user, key in own_weights.items()
        }

    if read.flag(RM + "scheduler.monitor.enable", False):
        queue.preemption_disabled = read.flag(
            prefix + "disable_preemption", parent is not None and parent.preemption_disabled
        )
        queue.intra_queue_preemption_disabled = queue.preemption_disabled or _is_kept_whole(configuration, queue)
    if queue.is_leaf:
        _read_leaf(configuration, queue, prefix)
    else:
        inherited = "utilization" if parent is None else parent.ordering
        queue.ordering = trim(read.values.get(prefix + "ordering-policy", inherited))
        if queue.ordering not in ("utilization", "priority-utilization"):
            wanted = f"utilization or priority-utilization, since {path} is a parent"
            unknown_class(configuration, prefix + "ordering-policy", path, queue.ordering, wanted)
            queue.ordering = "utilization"


def _is_kept_whole(configuration: Configuration, queue: QueueConfig) -> bool:
    """Whether preemption within it is off. Matches `CSQueuePreemptionSettings`."""
    if not configuration.flag(INTRA + "enabled"):
        return True
    inherited = queue.parent is not None and _is_kept_whole(configuration, queue.parent)
    return configuration.read.flag(f"{CS}{queue.path}.intra-queue-preemption.disable_preemption", inherited)


def _read_parallel_apps(configuration: Configuration, path: str, key: str) -> int:
    """Alone among a queue's numbers, it may have no spaces around it."""
    text = configuration.read.values.get(key)
    if text is None:
        return configuration.read.integer(CS + "max-parallel-apps", UNLIMITED)
    try:
        return parse_whole(text)
    except ValueError:
        configuration.read.unreadable(key, path, "a whole number, with no spaces around it")
        return UNLIMITED


def _read_partitions(configuration: Configuration, queue: QueueConfig, prefix: str) -> None:
    """Matches `QueueNodeLabelsSettings`."""
    read, parent = configuration.read, queue.parent
    default = read.values.get(prefix + "default-node-label-expression")
    queue.default_partition = None if default is None else trim(default)
    if parent is None:
        queue.accessible_partitions = {"*"}
        return
    allowed = queue.accessible_partitions = parent.accessible_partitions
    listed = read.values.get(prefix + LABELS)
    if listed is not None:
        own = {trim(name) for name in listed.split(",")} - {""}
        queue.accessible_partitions = own = {"*"} if "*" in own else own
        if "*" not in allowed and not own <= allowed:
            message = (
                f"{queue.path} may use {', '.join(sorted(own - allowed))}, but its parent may not. "
                f"Remove that here, or add it to the {LABELS} of {parent.path}."
            )
            read.refuse("PARTITION_BEYOND_PARENT", queue.path, prefix + LABELS, message)
    if default is None and queue.accessible_partitions >= allowed:
        queue.default_partition = parent.default_partition


def _read_maximum_allocation(configuration: Configuration, queue: QueueConfig, prefix: str) -> None:
    """Matches `QueueAllocationSettings`."""
    read, path, cluster = configuration.read, queue.path, configuration.maximum_allocation
    queue.maximum_allocation = cluster if queue.parent is None else queue.parent.maximum_allocation
    key = prefix + "maximum-allocation"
    if key in read.values:
        amounts = _listed_allocation(configuration, read.values[key])
        if amounts is None:
            read.unreadable(key, path, "declared resources with whole amounts, such as memory-mb=4096,vcores=2")
            return
        own = [(position, amount, key) for position, amount in enumerate(amounts)]
    else:
        own = [(0, read.integer(key + "-mb", -1, path), key + "-mb")]
        own.append((1, read.integer(key + "-vcores", -1, path), key + "-vcores"))
    for position, amount, source in own:
        if amount == -1:
            continue
        queue.maximum_allocation = (
            *queue.maximum_allocation[:position],
            amount,
            *queue.maximum_allocation[position + 1 :],
        )
        if amount > cluster[position]:
            message = (
                f"{path} allows containers of {amount} {configuration.resources[position]}, above the cluster's "
                f"{cluster[position]}. Lower it, or raise the cluster's maximum allocation."
            )
            read.refuse("ALLOCATION_ABOVE_CLUSTER", path, source, message)


def _listed_allocation(configuration: Configuration, text: str) -> list[int] | None:
    """Matches `ResourceUtils.createResourceFromString`, to which a plain `memory=` is in bytes."""
    amounts = list(configuration.nothing)
    for pair in split(trim(text), ","):
        found = _ALLOCATION_PAIR.fullmatch(trim(pair))
        if found is None or len(found.group(2)) > 19 or int(found.group(2)) > LONG_MAX:
            return None
        name, amount, unit = _DEVICE_NAMES.get(found.group(1), found.group(1)), int(found.group(2)), found.group(3)
        if name not in configuration.resources:
            return None
        if name == MEMORY and unit in ("G", "g"):
            amount *= 1024
        elif found.group(1) == "memory" and not unit:
            amount //= 1024 * 1024
        amounts[configuration.resources.index(name)] = amount
    return amounts


def _read_state(configuration: Configuration, queue: QueueConfig, prefix: str) -> None:
    """Matches `QueueStateHelper`."""
    read, key = configuration.read, prefix + "state"
    queue.state = read.values.get(key, "").upper()
    under_stopped = queue.parent is not None and queue.parent.stopped
    queue.stopped = queue.state == "STOPPED" or under_stopped
    if queue.state not in ("", "RUNNING", "STOPPED"):
        read.unreadable(key, queue.path, "RUNNING or STOPPED, with no spaces around it")
    elif queue.state == "RUNNING" and under_stopped:
        refuse_running_child(configuration, queue)


def refuse_running_child(configuration: Configuration, queue: QueueConfig) -> None:
    message = f"{queue.path} is RUNNING under a stopped parent. Stop it too, or set the parent's state to RUNNING."
    configuration.read.refuse("RUNNING_UNDER_STOPPED", queue.path, f"{CS}{queue.path}.state", message)


def _read_lifetimes(configuration: Configuration, queue: QueueConfig, prefix: str) -> None:
    """Matches `QueueAppLifetimeAndLimitSettings`."""
    read, parent, key = configuration.read, queue.parent, prefix + "default-application-lifetime"
    longest = read.long(prefix + "maximum-application-lifetime", -1, queue.path)
    default = read.long(key, -1, queue.path)
    queue.has_default_lifetime = default >= 0 or (parent is not None and parent.has_default_lifetime)
    if parent is not None:
        if longest < 0:
            longest = parent.maximum_lifetime
        if default < 0:
            default = min(parent.default_lifetime, longest) if queue.has_default_lifetime else longest
        if 0 < longest < default:
            message = f"{queue.path} has a default lifetime of {default} s, above its maximum of {longest} s. Lower it."
            read.refuse("LIFETIME", queue.path, key, message)
        if default <= 0:
            default = longest
    queue.maximum_lifetime, queue.default_lifetime = longest, default


def _read_leaf(configuration: Configuration, queue: QueueConfig, prefix: str) -> None:
    read, path = configuration.read, queue.path
    policy = read.values.get(prefix + "ordering-policy", "fifo")
    queue.ordering = _APP_ORDERS.get(policy, trim(policy))
    if queue.ordering not in _APP_ORDERS.values():
        unknown_class(configuration, prefix + "ordering-policy", path, policy, f"fifo or fair, since {path} is a leaf")
        queue.ordering = "fifo"
    weighted = read.values.get(prefix + "ordering-policy.fair.enable-size-based-weight", "")
    queue.size_based_weight = weighted.lower() == "true"

    percent, factor = "minimum-user-limit-percent", "user-limit-factor"
    queue.user_limit_percent = read.number(prefix + percent, read.number(CS + percent, 100.0), path)
    queue.user_limit_factor = read.number(prefix + factor, read.number(CS + factor, 1.0), path)
    queue.own_max_applications = read.integer(prefix + "maximum-applications", -1, path)
    queue.default_app_priority = read.integer(prefix + "default-application-priority", 0, path)

    for user, weight in queue.user_weights.items():
        heaviest = f32(divide(100.0, min(queue.user_limit_percent, 100.0)))
        if weight < 0 or weight > heaviest:
            message = (
                f"{user} has a weight of {number_text(weight)} in {path}. Give 0 to {number_text(heaviest)}, "
                f"or lower the queue's {percent}."
            )
            read.refuse("USER_WEIGHT", path, f"{prefix}user-settings.{user}.weight", message)

    if queue.default_partition and "*" not in queue.accessible_partitions:
        for name in [trim(name) for name in queue.default_partition.split("&&")]:
            if name and name not in queue.accessible_partitions:
                message = f"{path} defaults to partition {name}, which it may not use. Add {name} to its {LABELS}."
                read.refuse("DEFAULT_PARTITION", path, prefix + "default-node-label-expression", message)
