"""Which leaf an app lands in. Matches `RMAppManager` and `CapacityScheduler.addApplication`."""

from collections.abc import Callable
from typing import Final, NamedTuple

from dashboard.core.reasons import ACCESS_DENIED, MAX_APPLICATIONS, NO_REASON, PLACEMENT_RULE, UNKNOWN_QUEUE
from dashboard.core.yarn.config.catalogue import key_of
from dashboard.core.yarn.config.creation import create_flexibly, missing_parents, template_for
from dashboard.core.yarn.config.managed import create_managed
from dashboard.core.yarn.config.mapping import Mapper, RejectedError, tidy
from dashboard.core.yarn.config.model import Configuration, QueueConfig
from dashboard.core.yarn.config.priorities import allows, priority_in
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.config.settings.queue import V1

_ACLS: Final = ("acl_submit_applications", "acl_administer_queue")


class Placement(NamedTuple):
    queue: QueueConfig | None
    reason: int = NO_REASON
    created: bool = False  # Queues were added, even if the app was then refused, and their siblings' shares changed.
    astray: bool = False  # The app keeps the name that it gave, and that does not find the queue that it created.
    priority: int = 0


def place(
    configuration: Configuration,
    queue: str,
    user: str,
    groups: tuple[str, ...],
    app_name: str,
    vet_master: Callable[[QueueConfig | None], int] | None = None,
    crowded: bool = False,
    priority: int | None = None,
) -> Placement:
    """`vet_master` gives a reason to refuse the master in a queue; `crowded`, that the cluster has all the apps it may.

    The engine goes on to check that the leaf is running and has room for another app.
    """
    mapped: str | None = None
    if configuration.rules and (queue == "default" or configuration.flag(CS + "queue-mappings-override.enable")):
        try:
            mapped = Mapper(configuration, queue, user, groups, app_name).target()
        except RejectedError:
            return Placement(None, PLACEMENT_RULE)
    name = queue if mapped is None else mapped
    found = configuration.find(name)
    # An app keeps the name that it gave if that is also its leaf's short name, even where the name is ambiguous.
    named = configuration.find(queue) if queue.lower() == name.rpartition(".")[2].lower() else found
    if vet_master is not None and (fault := vet_master(named)) != NO_REASON:
        return Placement(None, fault)
    granted = priority_in(configuration, named, user, groups, priority)
    if granted is None:
        return Placement(None, ACCESS_DENIED)
    if configuration.flag("yarn.acl.enable") and not _may_submit(configuration, found, name, user, groups):
        return Placement(None, ACCESS_DENIED)

    known = len(configuration.queues)
    if found is None and configuration.hadoop != "3.4.3":  # Later releases create it early, to read its lifetimes.
        if _create(configuration, name) is None:
            return Placement(None, UNKNOWN_QUEUE, len(configuration.queues) > known)
        found = configuration.find(name)
    if found is None and not crowded:
        found = _create(configuration, name)
    created = len(configuration.queues) > known
    if crowded:
        return Placement(None, MAX_APPLICATIONS, created)
    if found is None or not found.is_leaf:
        return Placement(None, UNKNOWN_QUEUE, created)
    if mapped is None and found.is_dynamic and found.parent is not None and found.parent.template is not None:
        return Placement(None, UNKNOWN_QUEUE, created)  # Only a rule may place an app in such a leaf.
    return Placement(found, NO_REASON, created, configuration.find(name) is None, granted)


def _create(configuration: Configuration, name: str) -> QueueConfig | None:
    path = tidy(name)
    above, _, leaf = path.rpartition(".")
    if configuration.is_ambiguous(name) or not above or not all(path.split(".")):
        return None
    parent = configuration.find(above)
    with configuration.read.trial():
        if parent is not None and parent.template is not None:
            return create_managed(configuration, parent, parent.template, leaf)
        if parent is not None and configuration.read.flag(key_of(V1 + "enabled", parent.hadoop_path), False):
            return None  # Hadoop takes this created queue for a legacy parent, and throws.
        return create_flexibly(configuration, path)


def _may_submit(
    configuration: Configuration, queue: QueueConfig | None, name: str, user: str, groups: tuple[str, ...]
) -> bool:
    """Matches `ConfiguredYarnAuthorizer`: an ACL anywhere above will do.

    A template's ACLs count only for the app that creates the queue. Hadoop does not register them afterwards.
    """
    acls: list[str] = []
    if queue is None:
        templates = _templates_towards(configuration, tidy(name))
        if not templates:
            return True  # It is about to be refused as unknown.
        acls = [template[acl] for template in templates for acl in _ACLS if acl in template]
    path = name if queue is None else queue.hadoop_path
    while path:
        listed = configuration.queues.get(path)
        if listed is not None and not listed.is_dynamic:
            acls += [configuration.read.values.get(key_of(acl, path), "*" if path == "root" else " ") for acl in _ACLS]
        path = path.rpartition(".")[0]
    return any(allows(acl, user, groups) for acl in acls)


def _templates_towards(configuration: Configuration, path: str) -> list[dict[str, str]]:
    """Matches `CapacitySchedulerQueueManager.getPermissionsForDynamicQueue`."""
    above = path.rpartition(".")[0]
    parent = configuration.known.get(above)
    if parent is not None and parent.template is not None:
        return [configuration.keys.legacy_template(above)]
    missing = missing_parents(configuration, path) if parent is None else []
    if missing is None:
        return []
    parents = [template_for(configuration, name.rpartition(".")[0], False) for name in missing]
    return [*parents, template_for(configuration, above, True)]
