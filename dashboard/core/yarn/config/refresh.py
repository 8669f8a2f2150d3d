"""Whether a running cluster accepts a change of properties, which is stricter than starting with them."""

from typing import Final, NamedTuple

from dashboard.core.problems import ERROR, WARNING, Problem
from dashboard.core.yarn.config.calculator import describe
from dashboard.core.yarn.config.capacities import resize, set_totals
from dashboard.core.yarn.config.catalogue import RESOURCE_TYPES, default_of, key_of, locate
from dashboard.core.yarn.config.check import add_nodes, read_queues, start, totals_of
from dashboard.core.yarn.config.cluster import CALCULATOR, monitors, read_resources
from dashboard.core.yarn.config.legacy import multiply_down
from dashboard.core.yarn.config.model import Configuration, QueueConfig
from dashboard.core.yarn.config.properties import Properties
from dashboard.core.yarn.config.queues import refuse_running_child
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.config.settings.queue import V1
from dashboard.core.yarn.config.siblings import check_childless, check_children
from dashboard.core.yarn.config.units import BUILT_IN
from dashboard.core.yarn.config.written import in_partition
from dashboard.core.yarn.java import hash_order
from dashboard.scenario.yarn import Yarn

_STOP_FIRST: Final = "STOP_FIRST"


class Refresh(NamedTuple):
    problems: list[Problem]
    stop_first: list[str]  # Queues to stop, in a refresh of their own, and let drain.
    restart: list[str]  # Changed properties that take effect only when the ResourceManager, or the nodes, restart.
    configuration: Configuration  # What the running cluster would then hold.

    @property
    def accepted(self) -> bool:
        return all(problem.severity != ERROR for problem in self.problems)


def refresh(before: dict[str, str], yarn: Yarn) -> Refresh:
    """`yarn rmadmin -refreshQueues` from `before` to the scenario's properties. Matches `reinitializeQueues`.

    The cluster is taken to have the scenario's nodes, and no created queues.
    """
    restart = [key for key in before | yarn.properties if _needs_restart(key, before, yarn)]
    old = start(before, yarn.hadoop)
    totals = totals_of(yarn, old.resources)
    add_nodes(old, totals)

    # The calculator and the resource types stay as they were at start-up.
    kept = (CALCULATOR, RESOURCE_TYPES, *[f"{RESOURCE_TYPES}.{name}.units" for name in old.resources])
    new = Configuration(yarn.properties | {key: before.get(key, "") for key in kept}, yarn.hadoop)
    read_resources(new)
    new.dominant, new.minimum_allocation = old.dominant, old.minimum_allocation
    new.started_legacy = old.legacy
    # A resource that is no longer declared stays known, with a maximum allocation of 0.
    declared = [*BUILT_IN, *Properties(yarn.properties, []).words(RESOURCE_TYPES)]
    new.maximum_allocation = tuple(
        [amount if name in declared else 0 for name, amount in zip(new.resources, new.maximum_allocation, strict=True)]
    )
    new.running_monitors = monitors(old)
    set_totals(new, totals)
    read_queues(new, refreshing=True)
    _check_resources(new, declared, yarn)
    if old.accepted:
        _check_hierarchy(old, new)
        if new.accepted:
            _carry_over(new, old.root, new.root)
            _check_leaving_legacy(old, new)
    else:
        message = "Hadoop would not start with the earlier properties, so the change is checked as if it were new."
        new.problems.append(Problem(WARNING, "", message, "", "BASELINE_REFUSED"))
    resize(new, totals)
    if new.accepted:
        _compare_with_restart(new, yarn, restart)
    stop_first = [problem.queue for problem in new.problems if problem.code == _STOP_FIRST]
    return Refresh(new.problems, stop_first, restart, new)


def _needs_restart(key: str, before: dict[str, str], yarn: Yarn) -> bool:
    after = yarn.properties
    if before.get(key, "") == after.get(key, ""):
        return False
    place = locate(key)
    if place is None:
        return not key.startswith(CS)
    default = default_of(place.setting, yarn.hadoop)
    return place.setting.restart and (before.get(key) or default).strip() != (after.get(key) or default).strip()


def _check_resources(new: Configuration, declared: list[str], yarn: Yarn) -> None:
    """Hadoop reads the declarations again, and refuses faulty ones, though it keeps those of its start."""
    as_written = Configuration(yarn.properties, yarn.hadoop)
    read_resources(as_written)
    new.problems += [problem for problem in as_written.problems if problem not in new.problems]
    for name in declared:
        if name not in new.resources:
            message = f"A running cluster cannot learn of {name}. Restart the ResourceManager and the nodes."
            new.read.refuse("NEW_RESOURCE", "", RESOURCE_TYPES, message)


def _check_hierarchy(old: Configuration, new: Configuration) -> None:
    """Matches `CapacitySchedulerConfigValidator.validateQueueHierarchy`."""
    for path, was in old.queues.items():
        queue, key = new.queues.get(path), key_of("state", path)
        if queue is None:
            if not was.stopped and new.read.values.get(key) != "STOPPED":
                message = f"{path} is running, so it cannot be removed. First set {key} to STOPPED and let it drain."
                new.read.refuse(_STOP_FIRST, path, key, message)
        elif was.is_leaf and not queue.is_leaf and not was.stopped and not queue.stopped:
            message = f"{path} is running, so it cannot become a parent. First set {key} to STOPPED and let it drain."
            new.read.refuse(_STOP_FIRST, path, key, message)
        elif not was.is_leaf and (was.template is None) != (queue.template is None):
            message = f"A running cluster cannot turn legacy auto-creation on or off for {path}. Restart it."
            new.read.refuse("MANAGED_PARENT", path, key_of(V1 + "enabled", path), message)


def _check_leaving_legacy(old: Configuration, new: Configuration) -> None:
    """Legacy mode gave root a constant for a missing partition, and `RootCalculationDriver` writes to it."""
    for label in new.root.labels if old.legacy and not new.legacy else []:
        if label in old.root.labels and label not in new.totals:
            message = (
                f"Properties name the partition {label}, which the cluster lacks, so it cannot leave legacy queue mode "
                "while it runs. Remove those properties, add the partition, or restart."
            )
            new.read.refuse("MISSING_PARTITION", "root", CS + "legacy-queue-mode.enabled", message)


def _carry_over(new: Configuration, was: QueueConfig, queue: QueueConfig) -> None:
    """A queue that stays keeps some of its past. Matches `reinitialize` in parents and leaves."""
    for label, old_share in was.labelled.items():
        share = queue.labelled.setdefault(label, old_share)
        share.guaranteed, share.maximum = old_share.guaranteed, old_share.maximum
        share.normalized_weight = old_share.normalized_weight
        if share is old_share:
            share.capacity = share.maximum_capacity = share.absolute_capacity = share.absolute_maximum = 0.0
            share.weight, share.written = -1.0, new.unset
    for label, share in queue.labelled.items():
        # This sees the weights of before, so a queue whose weight is now 0 keeps its old fraction.
        above = None if queue.parent is None else queue.parent.labelled.get(label) or new.blank_share()
        multiply_down(share, above, new.legacy)
    queue.updates = was.updates + 1  # Setting it up again counts as one.
    under_stopped = queue.parent is not None and queue.parent.stopped
    if queue.state == "RUNNING" and under_stopped:
        refuse_running_child(new, queue)
    queue.stopped = queue.stopped or (was.stopped and queue.state != "RUNNING")
    if queue.is_leaf:
        if any(now < then for now, then in zip(queue.maximum_allocation, was.maximum_allocation, strict=True)):
            message = f"A running cluster cannot lower the maximum allocation of {queue.path}. Keep it, or restart."
            new.read.refuse("ALLOCATION_LOWERED", queue.path, key_of("maximum-allocation-mb", queue.path), message)
        return
    if queue.template is not None and (was.children or queue.parent is None):
        where = "beside listed children" if was.children else "on root"
        message = f"{queue.path} has legacy auto-creation {where}, so every refresh fails. Restart instead."
        new.read.refuse("MANAGED_PARENT", queue.path, key_of("queues", queue.path), message)
    elif queue.template is not None:
        if not was.is_absolute and any(share.configured_minimum[0] for share in queue.template.labelled.values()):
            message = f"A running cluster reads the template of {queue.path} before it becomes absolute. Restart it."
            new.read.refuse("TEMPLATE_KIND", queue.path, key_of("capacity", queue.template.path), message)
        _detach(new, queue.children)
        queue.children, queue.listed = [], []

    earlier = {child.path: child for child in was.children}
    children = {child.path: child for child in queue.children}
    for path, child in children.items():
        if path in earlier and earlier[path].is_leaf == child.is_leaf:
            _carry_over(new, earlier[path], child)
    # The children pass through a hash map, and keep its order.
    order = hash_order([*earlier, *[path for path in hash_order(list(children)) if path not in earlier]])
    queue.children = [children[path] for path in order if path in children]
    queue.listed = list(queue.children)
    check_children(new, queue)
    if new.legacy and not queue.listed and queue.template is None:
        check_childless(new, queue)


def _detach(new: Configuration, queues: list[QueueConfig]) -> None:
    """A refresh registers the children newly listed under a legacy creator, but never gives them resources."""
    for queue in queues:
        queue.shares = {partition: new.blank_share() for partition in new.totals}
        _detach(new, queue.children)


def _compare_with_restart(new: Configuration, yarn: Yarn, restart: list[str]) -> None:
    fresh = start(yarn.properties, yarn.hadoop)
    if not fresh.accepted:
        first = next(problem for problem in fresh.problems if problem.severity == ERROR)
        message = f"A running cluster takes this change, but would not start again. {first.message}"
        new.problems.append(first._replace(severity=WARNING, message=message))
    if restart or not fresh.accepted:
        return
    resize(fresh, new.totals)
    for path, queue in new.queues.items():
        for label, share in queue.shares.items():
            expected = fresh.queues[path].shares[label]
            if (share.guaranteed, share.maximum) != (expected.guaranteed, expected.maximum):
                message = (
                    f"After a refresh {path} is guaranteed {describe(new, share.guaranteed)}{in_partition(label)}, up "
                    f"to {describe(new, share.maximum)}. Only a restart gives it {describe(new, expected.guaranteed)}, "
                    f"up to {describe(new, expected.maximum)}."
                )
                new.problems.append(Problem(WARNING, path, message, key_of("capacity", path, label), "REFRESH_DIFFERS"))
