"""Every property that is simulated, and how a property's name is made and taken apart."""

from typing import Final, NamedTuple

from dashboard.core.yarn.config.settings import allocation, cluster, preemption, queue
from dashboard.core.yarn.config.settings.kinds import (
    ANY,
    CLUSTER,
    CS,
    LEAF,
    NM,
    PARENT,
    PARTITION,
    QUEUE,
    QUEUE_USER,
    RESOURCE,
    RM,
    USER,
    Setting,
)

SETTINGS: Final[list[Setting]] = [*cluster.SETTINGS, *allocation.SETTINGS, *preemption.SETTINGS, *queue.SETTINGS]
CLUSTER_SETTINGS: Final = {setting.key: setting for setting in SETTINGS if setting.scope == CLUSTER}
_BY_SCOPE: Final = {(setting.scope, setting.key): setting for setting in reversed(SETTINGS)}

LABELS: Final = "accessible-node-labels"
RESOURCE_TYPES: Final = "yarn.resource-types"
LEGACY_TEMPLATE: Final = "leaf-queue-template"
TEMPLATE: Final = "auto-queue-creation-v2.template"
LEAF_TEMPLATE: Final = "auto-queue-creation-v2.leaf-template"
PARENT_TEMPLATE: Final = "auto-queue-creation-v2.parent-template"
# A template takes any queue setting, as if it were a child of that name: `key_of("capacity", f"{path}.{TEMPLATE}")`.
TEMPLATES: Final = {
    TEMPLATE: "Every created queue",
    LEAF_TEMPLATE: "Created leaves",
    PARENT_TEMPLATE: "Created parents",
    LEGACY_TEMPLATE: "Created leaves (legacy)",
}

_DEFAULTS_OF: Final = {"3.5.0": {CS + "schedule-asynchronously.enable": "true"}}
_SCHEDULING: Final = (
    CS,
    RESOURCE_TYPES,
    "yarn.scheduler.minimum-allocation",
    "yarn.scheduler.maximum-allocation",
    "yarn.scheduler.queue-placement-rules",
    "yarn.scheduler.app-placement-allocator.",
    "yarn.scheduler.include-port-in-node-name",
    "yarn.node-labels.exclusive-enforced-partitions",
    RM + "am.max-attempts",
    RM + "application-timeouts.",
    RM + "scheduler.class",
    RM + "scheduler.monitor.",
    RM + "monitor.capacity.",
    RM + "placement-constraints.",
    RM + "opportunistic",
    RM + "nm-container-queuing.",
    RM + "nodemanagers.heartbeat-interval",
    RM + "node-labels.am.",
    RM + "reservation-system.enable",
    RM + "application-tag-based-placement.",
    NM + "opportunistic-containers-",
)
_SECRETS: Final = ("password", "secret", "keytab", "credential")


class Place(NamedTuple):
    """What a property's name says."""

    setting: Setting
    queue: str = ""  # May end in a template's name.
    name: str = ""  # The partition, user or resource.


def is_scheduling_key(key: str) -> bool:
    """Whether a property bears on scheduling, simulated or not. Importers keep no others."""
    if key in CLUSTER_SETTINGS:
        return True
    last = key.rpartition(".")[2].lower()
    return key.startswith(_SCHEDULING) and not any(word in last for word in _SECRETS)


def default_of(setting: Setting, hadoop: str) -> str:
    return _DEFAULTS_OF.get(hadoop, {}).get(setting.key, setting.default)


def queue_settings(is_leaf: bool) -> list[Setting]:
    """Those of scope QUEUE or PARTITION that suit a leaf, or a parent."""
    suited = (ANY, LEAF if is_leaf else PARENT)
    return [setting for setting in SETTINGS if setting.scope in (QUEUE, PARTITION) and setting.applies_to in suited]


def key_of(suffix: str, path: str, partition: str = "") -> str:
    """The property for a queue's setting, in one partition if its scope is PARTITION."""
    return f"{CS}{path}.{LABELS}.{partition}.{suffix}" if partition else f"{CS}{path}.{suffix}"


def named_key(setting: Setting, name: str, path: str = "") -> str:
    """The property for a setting of one user, one user in a queue, or one resource."""
    if setting.scope == QUEUE_USER:
        return f"{CS}{path}.user-settings.{name}.{setting.key}"
    return f"{CS}user.{name}.{setting.key}" if setting.scope == USER else f"{RESOURCE_TYPES}.{name}.{setting.key}"


def locate(key: str) -> Place | None:
    """The simulated setting that a property sets, if any."""
    if key in CLUSTER_SETTINGS:
        return Place(CLUSTER_SETTINGS[key])
    if key.startswith(RESOURCE_TYPES + "."):
        return _named(RESOURCE, "", key[len(RESOURCE_TYPES) + 1 :])
    if key.startswith(CS + "user."):
        return _named(USER, "", key[len(CS) + 5 :])
    if not key.startswith(CS + "root."):
        return None
    rest = key[len(CS) :]
    for scope, marker in ((PARTITION, f".{LABELS}."), (QUEUE_USER, ".user-settings.")):
        path, found, tail = rest.partition(marker)
        if found:
            return _named(scope, path, tail)
    parts = rest.split(".")
    for length in (3, 2, 1):
        suffix = ".".join(parts[-length:])
        setting = _BY_SCOPE.get((QUEUE, suffix)) or _BY_SCOPE.get((PARTITION, suffix))
        if setting is not None:
            return Place(setting, ".".join(parts[:-length]))
    return None


def _named(scope: str, path: str, tail: str) -> Place | None:
    name, _, suffix = tail.rpartition(".")
    setting = _BY_SCOPE.get((scope, suffix))
    return Place(setting, path, name) if setting is not None and name else None
