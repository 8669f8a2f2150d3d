"""How a property is described."""

from typing import Final, NamedTuple

CS: Final = "yarn.scheduler.capacity."
RM: Final = "yarn.resourcemanager."
NM: Final = "yarn.nodemanager."
PREEMPTION: Final = RM + "monitor.capacity.preemption."

SCHEDULER_FILE: Final = "capacity-scheduler.xml"
SITE_FILE: Final = "yarn-site.xml"
RESOURCE_TYPES_FILE: Final = "resource-types.xml"

# Kinds of value.
FLAG: Final = "flag"
INTEGER: Final = "integer"
LONG: Final = "long"
NUMBER: Final = "number"  # A 32-bit float.
DOUBLE: Final = "double"
CHOICE: Final = "choice"
TEXT: Final = "text"
LIST: Final = "list"  # Separated by commas.
CAPACITY: Final = "capacity"  # A `QueueCapacityVector`.
ACL: Final = "acl"  # Users, a space, then groups. Spaces matter.
JSON: Final = "json"

# Scopes. Outside CLUSTER, a setting's key is only the end of the property's name.
CLUSTER: Final = "cluster"
QUEUE: Final = "queue"
PARTITION: Final = "partition"  # Of one queue in one partition, the default one included.
USER: Final = "user"
QUEUE_USER: Final = "queue user"
RESOURCE: Final = "resource"

# The queues that a setting is for.
ANY: Final = "any"
LEAF: Final = "leaf"
PARENT: Final = "parent"


class Setting(NamedTuple):
    key: str
    kind: str
    default: str  # As it would be written. Empty if there is none, or it comes from a parent or the cluster.
    label: str
    help: str
    choices: tuple[str, ...] = ()
    scope: str = CLUSTER
    applies_to: str = ANY
    topic: str = ""
    restart: bool = False  # A refresh of the queues does not pick it up.

    @property
    def file(self) -> str:
        if self.scope == CLUSTER:
            return file_of(self.key)
        return RESOURCE_TYPES_FILE if self.scope == RESOURCE else SCHEDULER_FILE


def file_of(key: str) -> str:
    """The file in which a property belongs."""
    if key.startswith(CS):
        return SCHEDULER_FILE
    return RESOURCE_TYPES_FILE if key.startswith("yarn.resource-types") else SITE_FILE


def topic(name: str, settings: list[Setting], scope: str = CLUSTER, restart: bool = False) -> list[Setting]:
    return [setting._replace(topic=name, scope=scope, restart=restart or setting.restart) for setting in settings]
