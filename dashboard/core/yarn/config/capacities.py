"""Brings every queue's shares and application limits in line with the cluster's size."""

from dashboard.core.yarn.config import legacy, mixed
from dashboard.core.yarn.config.calculator import added
from dashboard.core.yarn.config.mixed import Notice
from dashboard.core.yarn.config.model import Configuration, QueueConfig, Vector
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.java import f32, to_int


def resize(configuration: Configuration, totals: dict[str, Vector]) -> list[Notice]:
    """Matches `updateClusterResource` on the root. Each `Share` object stays, with new values."""
    set_totals(configuration, totals)
    return _update_below(configuration, configuration.root)


def set_totals(configuration: Configuration, totals: dict[str, Vector]) -> None:
    configuration.totals = dict(totals)
    configuration.total = added(list(totals.values()), configuration.nothing)


def update_children(configuration: Configuration, parent: QueueConfig) -> None:
    """After a queue was created or removed.

    With legacy mode off Hadoop starts a level higher. That spreads NaN across partitions, and undoes what the
    management policy has moved. It changes nothing else.
    """
    spreads = configuration.dominant and len(configuration.keys.all_labels) > 1
    higher = not configuration.legacy and (spreads or configuration.entitlements_moved)
    _update_below(configuration, parent.parent if higher and parent.parent is not None else parent)


def _update_below(configuration: Configuration, top: QueueConfig) -> list[Notice]:
    notices: list[Notice] = []
    system = configuration.integer(CS + "maximum-applications")
    per_queue = configuration.integer(CS + "global-queue-max-application")
    queues = [top]
    for queue in queues:
        queues.extend(queue.children)
        if configuration.legacy:
            legacy.update(configuration, queue)
        else:
            mixed.update(configuration, queue, notices)
        for partition in configuration.totals:
            if partition not in queue.shares:
                queue.shares[partition] = queue.labelled.get(partition) or configuration.blank_share()
        if queue.is_leaf:
            _limit_applications(configuration, queue, system, per_queue)
    return notices


def _limit_applications(configuration: Configuration, queue: QueueConfig, system: int, per_queue: int) -> None:
    """Matches `AbstractLeafQueue.updateMaximumApplications`."""
    limit = queue.own_max_applications
    if limit < 0:
        base = min(per_queue, system) if per_queue > 0 else system
        if (per_queue > 0 and not queue.is_absolute) or not (configuration.legacy or any(configuration.total)):
            limit = base
        else:
            for label in queue.labels:
                limit = max(limit, to_int(f32(f32(float(base)) * queue.labelled[label].absolute_capacity)))
    queue.max_applications = queue.max_applications_per_user = limit
    if queue.user_limit_factor != -1:
        share = f32(f32(float(limit)) * f32(queue.user_limit_percent / 100))
        queue.max_applications_per_user = min(limit, to_int(f32(share * queue.user_limit_factor)))
