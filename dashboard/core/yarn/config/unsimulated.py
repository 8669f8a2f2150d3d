"""Properties whose effect is not simulated, but whose values can stop Hadoop starting."""

import re
from typing import Final

from dashboard.core.yarn.config.catalogue import key_of
from dashboard.core.yarn.config.cluster import unknown_class
from dashboard.core.yarn.config.model import Configuration, QueueConfig
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.config.settings.queue import V1
from dashboard.core.yarn.java import parse_whole, split, trim

_SORTING: Final = "multi-node-sorting.policy"
_WORKFLOWS: Final = CS + "workflow-priority-mappings"
_PRIORITY_ACL: Final = re.compile(r"\[([^\]]+)")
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

    key = key_of("acl_application_max_priority", path)
    if queue.is_leaf and not all(_is_priority_acl(group) for group in _PRIORITY_ACL.findall(read.values.get(key, ""))):
        read.unreadable(key, path, "groups such as [user=ana group=eng max_priority=2 default_priority=1]")


def check_management_policy(configuration: Configuration, parent: QueueConfig) -> None:
    key = key_of(V1 + "management-policy", parent.path)
    name = configuration.read.values.get(key, _MANAGEMENT)
    if name != _MANAGEMENT:
        unknown_class(configuration, key, parent.path, name, _MANAGEMENT)


def _is_priority_acl(text: str) -> bool:
    """Matches `AppPriorityACLConfigurationParser`."""
    pairs = [split(pair, "=") for pair in trim(text).split(" ")]
    fields = {trim(pair[0]).lower(): pair[1] for pair in pairs if len(pair) > 1}
    numbers = [value for name, value in fields.items() if name not in ("user", "group")]
    known = set(fields) <= {"user", "group", "max_priority", "default_priority"}
    complete = "max_priority" in fields and len(numbers) < len(fields)
    return not trim(text) or (known and complete and all(_is_whole(number) for number in numbers))


def _is_whole(text: str) -> bool:
    try:
        parse_whole(text)
    except ValueError:
        return False
    return True
