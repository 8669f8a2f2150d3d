"""Flexible auto-creation of queues (`auto-queue-creation-v2`), with its templates."""

from dashboard.core.problems import ERROR
from dashboard.core.yarn.config.capacities import update_children
from dashboard.core.yarn.config.catalogue import LEAF_TEMPLATE, PARENT_TEMPLATE, TEMPLATE, key_of
from dashboard.core.yarn.config.cluster import check_leaf_values
from dashboard.core.yarn.config.legacy import weigh_dynamic
from dashboard.core.yarn.config.model import Configuration, QueueConfig
from dashboard.core.yarn.config.queues import read_queue
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.config.settings.queue import V2
from dashboard.core.yarn.config.siblings import WEIGHTS, has_weight_as_maximum, kinds_among, undeclared_in
from dashboard.core.yarn.config.tree import DEEPEST
from dashboard.core.yarn.config.written import parse
from dashboard.core.yarn.java import split


def template_for(configuration: Configuration, parent: str, is_leaf: bool) -> dict[str, str]:
    """Matches `AutoCreatedQueueTemplate`: the parent's own entries beat wildcards, and a kind's beat the common."""
    parts = split(parent, ".")
    if len(parts) <= 1 and parent != "root":
        return {}
    paths = [".".join(parts) if configuration.hadoop == "3.4.3" else parent]  # They differ by a trailing dot.
    for level in range(1, min(len(parts) - 1, _depth_below(configuration, parent)) + 1):
        paths.append(".".join(parts[:-level] + ["*"] * level))
    entries: dict[str, str] = {}
    for kind in (TEMPLATE, LEAF_TEMPLATE if is_leaf else PARENT_TEMPLATE):
        for path in reversed(paths):
            entries.update(configuration.keys.templates.get(f"{path}.{kind}", {}))
    return entries


def _depth_below(configuration: Configuration, path: str) -> int:
    suffix = V2 + "maximum-queue-depth"
    return configuration.read.integer(key_of(suffix, path), configuration.integer(CS + suffix), path)


def missing_parents(configuration: Configuration, path: str) -> list[str] | None:
    """The parents to create first, or None if the leaf cannot be. Matches `determineMissingParents`."""
    above = path.rpartition(".")[0]
    if configuration.is_ambiguous(above) or path.count(".") > DEEPEST:
        return None
    missing: list[str] = []
    nearest = listed = configuration.find(above)
    distance = 1
    while above and (listed is None or (listed.is_dynamic and not listed.is_leaf)):
        distance += 1
        if nearest is None:
            missing.insert(0, above)
        above = above.rpartition(".")[0]
        listed = configuration.find(above)
        nearest = nearest or listed
    if nearest is None or listed is None or not nearest.creates_flexibly:
        return None
    return missing if distance <= _depth_below(configuration, listed.hadoop_path) else None


def create_flexibly(configuration: Configuration, path: str) -> QueueConfig | None:
    """Matches `CapacitySchedulerQueueManager.createAutoQueue`. Parents that it made stay if the leaf then fails."""
    missing = missing_parents(configuration, path)
    if missing is None or path in configuration.known:
        return None if missing is None else configuration.known[path]
    paths = [*missing, path]
    queue = configuration.find(paths[0].rpartition(".")[0])
    for wanted in paths:
        if queue is None or queue.template is not None:
            return None
        queue = _add_child(configuration, queue, wanted.rpartition(".")[2], wanted == path)
    return queue


def _add_child(configuration: Configuration, parent: QueueConfig, name: str, is_leaf: bool) -> QueueConfig | None:
    """Matches `ParentQueue.addDynamicChildQueue`."""
    read, queue = configuration.read, QueueConfig(f"{parent.hadoop_path}.{name}", parent)
    if len(parent.listed) >= read.integer(key_of(V2 + "max-queues", parent.hadoop_path), 1000, parent.path):
        return None
    if configuration.legacy and kinds_among(configuration, parent, parent.listed) != [WEIGHTS]:
        return None
    if not configuration.legacy and any(undeclared_in(parent, label) for label in parent.labels):
        return None
    queue.is_dynamic, queue.is_leaf, queue.creates_flexibly = True, is_leaf, not is_leaf
    if is_leaf:
        read.values[key_of("user-limit-factor", queue.path)] = "-1"
        read.values[key_of("maximum-am-resource-percent", queue.path)] = "1"
    for suffix, value in template_for(configuration, parent.hadoop_path, is_leaf).items():
        if not configuration.properties.get(key_of(suffix, queue.path)):
            read.values[key_of(suffix, queue.path)] = value
    if not read_created(configuration, queue, f"{parent.hadoop_path}.{TEMPLATE}"):
        return None
    unset = [share for share in queue.labelled.values() if not share.written.entries]
    for share in unset:
        share.weight = 1.0
    if configuration.legacy:
        weigh_dynamic(configuration, parent, queue)
        if len(kinds_among(configuration, parent, [*parent.listed, queue])) > 1:  # By what the template wrote.
            return None
    for share in unset:
        share.written, share.written_maximum = parse(configuration, "1w"), parse(configuration, "100")
    shared = [queue.labelled[label] for label in queue.labels if label in parent.labels]
    if not configuration.legacy and any(has_weight_as_maximum(share) for share in shared):
        return None
    configuration.add_created(parent, queue)
    update_children(configuration, parent)
    return queue


def read_created(configuration: Configuration, queue: QueueConfig, template: str) -> bool:
    """Whether its settings are sound. Their faults cost the app its place, and leave the start-up verdict alone."""
    labels = configuration.keys.labels
    queue.labels = labels.get(template) or labels.get(queue.path, queue.labels)
    with configuration.read.trial() as found:
        read_queue(configuration, queue)
        if queue.is_leaf:
            check_leaf_values(configuration)
    return all(problem.severity != ERROR for problem in found)
