"""Properties whose effect is not simulated, but whose values can stop Hadoop starting."""

from typing import Final

from dashboard.core.yarn.config.catalogue import key_of
from dashboard.core.yarn.config.cluster import unknown_class
from dashboard.core.yarn.config.model import Configuration, QueueConfig
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.config.settings.queue import V1
from dashboard.core.yarn.java import parse_whole, trim

_SORTING: Final = "multi-node-sorting.policy"
_WORKFLOWS: Final = CS + "workflow-priority-mappings"
_MANAGEMENT: Final = (
    "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.queuemanagement."
    "GuaranteedOrZeroCapacityOverTimePolicy"
)


def check_workflows(configuration: Configuration) -> None:
    """Matches `WorkflowPriorityMappingsManager`."""
    for mapping in configuration.read.words(_WORKFLOWS):
        parts = [trim(part) for part in mapping.split(":") if trim(part)]
        if len(parts) != 3 or not _is_whole(parts[2]):
            configuration.read.unreadable(_WORKFLOWS, "", "WORKFLOW:QUEUE:PRIORITY for each")


def check_queue_extras(configuration: Configuration, queue: QueueConfig) -> None:
    read, path = configuration.read, queue.path
    key = key_of(_SORTING, path)
    if key not in read.values:
        key = CS + _SORTING
    if key in read.values and f"{CS}{_SORTING}.{trim(read.values[key])}.class" not in read.values:
        read.unreadable(key, path, f"a name for which {CS}{_SORTING}.NAME.class is set")


def check_management_policy(configuration: Configuration, parent: QueueConfig) -> None:
    key = key_of(V1 + "management-policy", parent.path)
    name = configuration.read.values.get(key, _MANAGEMENT)
    if name != _MANAGEMENT:
        unknown_class(configuration, key, parent.path, name, _MANAGEMENT)


def _is_whole(text: str) -> bool:
    try:
        parse_whole(text)
    except ValueError:
        return False
    return True
