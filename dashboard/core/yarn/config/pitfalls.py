"""Warnings of queues that get other than what their properties seem to say."""

from typing import Final

from dashboard.core.problems import WARNING, Problem
from dashboard.core.yarn.config.catalogue import RESOURCE_TYPES, TEMPLATE, key_of
from dashboard.core.yarn.config.cluster import CALCULATOR
from dashboard.core.yarn.config.creation import template_for
from dashboard.core.yarn.config.mixed import Notice
from dashboard.core.yarn.config.model import Configuration, QueueConfig, Written
from dashboard.core.yarn.config.siblings import WEIGHTS, kinds_among
from dashboard.core.yarn.config.vector import CapacityType
from dashboard.core.yarn.config.written import in_partition, parse
from dashboard.scenario.yarn import Yarn

_NOTICES: Final = {
    "BRANCH_DOWNSCALED": "The children of {path} ask for {amount}{where}, more than it has, so each is scaled down. "
    "Lower their amounts, or add nodes.",
    "BRANCH_UNDERUTILIZED": "{path} guarantees {amount}{where} to none of its children. "
    "Raise their capacities, or give one a weight.",
    "QUEUE_MAX_RESOURCE_EXCEEDS_PARENT": "{path} has a maximum of {amount}{where}, which is cut to its parent's. "
    "Lower it, or raise the parent's.",
    "QUEUE_EXCEEDS_MAX_RESOURCE": "{path} would be guaranteed {amount}{where}, which is cut to its maximum. "
    "Lower the guarantee, or raise the maximum.",
    "QUEUE_OVERUTILIZED": "{path} would be guaranteed {amount}{where}, but its siblings have left less. "
    "Lower their capacities, or its own.",
    "QUEUE_ZERO_RESOURCE": "{path} is guaranteed no {resource}{where}. Raise its capacity if it needs some.",
}


def find_pitfalls(configuration: Configuration, yarn: Yarn, notices: list[Notice]) -> None:
    for group in yarn.nodes:
        for name in group.resources:
            if name not in configuration.resources:
                message = f"Hadoop ignores the {name} of the {group.name} nodes. Add {name} to {RESOURCE_TYPES}."
                _warn(configuration, "UNDECLARED_RESOURCE", "", RESOURCE_TYPES, message)
    if configuration.accepted:
        _report_notices(configuration, notices)
        for queue in configuration.queues.values():
            _inspect(configuration, queue)
    if not configuration.dominant and _counts_on_vcores(configuration, yarn):
        message = (
            "The resource calculator counts only memory, so vcores in capacities and requests limit nothing. "
            "Choose DominantResourceCalculator if they should."
        )
        _warn(configuration, "VCORES_IGNORED", "", CALCULATOR, message)


def _warn(configuration: Configuration, code: str, path: str, key: str, message: str) -> None:
    configuration.problems.append(Problem(WARNING, path, message, key, code))


def _report_notices(configuration: Configuration, notices: list[Notice]) -> None:
    """Hadoop's own warnings, once each, less those of a resource that is absent or of what rounding leaves over."""
    seen: set[tuple[str, str, str]] = set()
    for code, path, partition, resource, amount in notices:
        queue = configuration.queues[path]
        rounding = code == "BRANCH_UNDERUTILIZED" and not amount >= len(queue.children)
        rounding = rounding or (
            code == "QUEUE_OVERUTILIZED" and amount - queue.labelled[partition].guaranteed[resource] <= 1
        )
        if rounding or not configuration.total_of(partition)[resource] or (code, path, partition) in seen:
            continue
        if code == "QUEUE_ZERO_RESOURCE" and queue.labelled[partition].written.entries[resource].value == 0:
            continue
        seen.add((code, path, partition))
        name = configuration.resources[resource]
        text = _NOTICES[code].format(
            path=path, amount=f"{amount:,.0f} {name}", resource=name, where=in_partition(partition)
        )
        suffix = "maximum-capacity" if code == "QUEUE_MAX_RESOURCE_EXCEEDS_PARENT" else "capacity"
        _warn(configuration, code, path, key_of(suffix, path, partition), text)


def _inspect(configuration: Configuration, queue: QueueConfig) -> None:
    path = queue.path
    if len(queue.listed) > len(queue.children):
        message = f"{path} lists a child twice, and Hadoop counts its capacity twice. List it once."
        _warn(configuration, "DUPLICATE_QUEUE", path, key_of("queues", path), message)
    if any(not child.name or "." in child.name for child in queue.children):
        message = f"{path} lists a child whose name is blank or has a dot. Remove the stray comma, or rename it."
        _warn(configuration, "QUEUE_NAME", path, key_of("queues", path), message)
    if queue.creates_flexibly and configuration.legacy and kinds_among(configuration, queue, queue.listed) != [WEIGHTS]:
        message = f"{path} can create no queue, since its children have no weights. Give each a weight, such as 1w."
        _warn(configuration, "CANNOT_CREATE", path, key_of("auto-queue-creation-v2.enabled", path), message)
    if queue.creates_flexibly and configuration.legacy:
        written = parse(configuration, template_for(configuration, path, True).get("capacity"))
        if written.percent or written.amounts[0]:
            message = (
                f"Hadoop fails on creating a queue under {path}: its template has no weight. Write one, such as 1w."
            )
            _warn(configuration, "CANNOT_CREATE", path, key_of("capacity", f"{path}.{TEMPLATE}"), message)
    if queue.parent is None:
        return
    for label in queue.labels:
        share, key = queue.labelled[label], key_of("capacity", path, label)
        for suffix, written in (("capacity", share.written), ("maximum-capacity", share.written_maximum)):
            fault = _misreading(configuration, written, suffix == "capacity", queue.is_absolute)
            if fault and key_of(suffix, path, label) in configuration.read.values:
                message = f"The {suffix} of {path}{in_partition(label)} {fault}."
                _warn(configuration, "MISREAD_CAPACITY", path, key_of(suffix, path, label), message)
        if configuration.total_of(label)[0] and share.guaranteed[0] > share.maximum[0]:
            message = f"{path} is guaranteed more than its maximum{in_partition(label)}. Raise its maximum-capacity."
            _warn(configuration, "GUARANTEE_UNREACHABLE", path, key_of("maximum-capacity", path, label), message)
        if label and share.guaranteed[0] and not {label, "*"} & queue.accessible_partitions:
            message = (
                f"{path} has a share of partition {label}, but may not use it. Add it to its accessible-node-labels."
            )
            _warn(configuration, "PARTITION_UNREACHABLE", path, key, message)
    if queue.is_leaf and queue.max_applications == 0 and queue.own_max_applications < 0 and any(configuration.total):
        message = (
            f"{path} rejects every app: its share of maximum-applications is 0. Raise its capacity, or set its own."
        )
        _warn(configuration, "NO_APPLICATIONS", path, key_of("maximum-applications", path), message)


def _misreading(configuration: Configuration, written: Written, is_guarantee: bool, is_absolute: bool) -> str:
    if written is configuration.unset:
        return ""
    if written.unknown:
        return f"names {written.unknown[0]}, which Hadoop ignores. Correct it, or add it to {RESOURCE_TYPES}"
    if not configuration.legacy:
        return "is ignored. Write plain digits, or a vector with memory" if is_guarantee and not written.entries else ""
    if written.percent is not None:
        return (
            "is ignored, since the queue is absolute. Write amounts"
            if is_absolute and 0 <= written.percent < 100
            else ""
        )
    if not is_guarantee and not is_absolute:
        return "is ignored, since the guarantee is not absolute. Write a percentage, or turn legacy queue mode off"
    if written.vector_weight is None and any(entry.type is not CapacityType.ABSOLUTE for entry in written.entries):
        return "has percentages or weights in a vector, which legacy queue mode ignores. Turn that mode off"
    if written.is_absolute and not written.amounts[0] and any(entry.value for entry in written.entries):
        return "is ignored, since Hadoop reads no memory in it. Write memory in Mi or Gi, such as memory=4Gi"
    return ""


def _counts_on_vcores(configuration: Configuration, yarn: Yarn) -> bool:
    if any(written.amounts[1] for written in configuration.parsed.values()):
        return True
    if any(stream.resources.get("vcores", 1) > 1 for stream in yarn.generator):
        return True
    return any(request.resources.get("vcores", 1) > 1 for app in yarn.apps for request in app.requests)
