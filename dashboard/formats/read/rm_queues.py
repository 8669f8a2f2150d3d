"""The queues of a /scheduler answer (CapacitySchedulerQueueInfo), and the properties that would make them."""

import math
import re
from collections.abc import Iterator

from msgspec import Struct, field

from dashboard.core.yarn.config.catalogue import LEAF_TEMPLATE, LEGACY_TEMPLATE, PARENT_TEMPLATE, TEMPLATE, key_of
from dashboard.core.yarn.config.model import UNLIMITED
from dashboard.formats.keys import PREFIX
from dashboard.formats.rest import ResourceInfo
from dashboard.formats.source import many


class _Vector(Struct, rename="camel"):
    configured_capacity_vector: str | None = None


class Share(Struct, rename="camel"):
    partition_name: str | None = None
    capacity: float = 0
    max_capacity: float = 100
    weight: float = -1
    am_percent: float = field(default=0, name="maxAMLimitPercentage")
    queue_capacity_vector_info: _Vector | None = None
    configured_min_resource: ResourceInfo | None = None
    configured_max_resource: ResourceInfo | None = None
    effective_min_resource: ResourceInfo | None = None
    effective_max_resource: ResourceInfo | None = None


class _Shares(Struct, rename="camel"):
    queue_capacities_by_partition: list[Share] | Share | None = None


class _Property(Struct):
    name: str
    value: str | None = None


class _Template(Struct):
    property: list[_Property] | _Property | None = None


class _Acl(Struct, rename="camel"):
    access_type: str
    access_control_list: str | None = None


class _Acls(Struct, rename="camel"):
    queue_acl: list[_Acl] | _Acl | None = None


class _Children(Struct):
    queue: list[Queue] | Queue | None = None


class Queue(Struct, rename="camel"):
    queue_name: str
    capacity: float = 0
    max_capacity: float = 100
    queues: _Children | str | None = None
    capacities: _Shares | None = None
    state: str = "RUNNING"
    node_labels: list[str] | str | None = None
    default_node_label_expression: str | None = None
    is_absolute_resource: bool = False
    user_limit: float = 100
    user_limit_factor: float = 1
    max_applications: int = 0
    max_parallel_apps: int = UNLIMITED
    maximum_allocation: ResourceInfo | None = None
    ordering_policy_info: str | None = None
    queue_priority: int = 0
    default_priority: int = 0
    max_application_lifetime: int = -1
    default_application_lifetime: int = -1
    preemption_disabled: bool | None = None
    queue_acls: _Acls | None = None
    is_auto_created_leaf_queue: bool = False
    auto_creation_eligibility: str = "off"
    auto_create_child_queue_enabled: bool = False
    leaf_queue_template: _Template | str | None = None
    auto_queue_template_properties: _Template | str | None = None
    auto_queue_parent_template_properties: _Template | str | None = None
    auto_queue_leaf_template_properties: _Template | str | None = None

    def children(self) -> list[Queue]:
        return many(self.queues.queue) if isinstance(self.queues, _Children) else []

    def shares(self) -> list[Share]:
        listed = many(self.capacities.queue_capacities_by_partition) if self.capacities else []
        return listed or [Share(capacity=self.capacity, max_capacity=self.max_capacity)]


class _Scheduler(Struct, rename="camel"):
    scheduler_info: Queue


class Answer(Struct):
    scheduler: _Scheduler


def walk(queue: Queue, path: str) -> Iterator[tuple[str, Queue]]:
    yield path, queue
    for child in queue.children():
        yield from walk(child, f"{path}.{child.queue_name}")


def properties_of(queues: dict[str, Queue], legacy: bool) -> dict[str, str]:
    """Only what differs from Hadoop's defaults. A queue that was created for an app is listed where one may be."""
    properties = {} if legacy else {PREFIX + "legacy-queue-mode.enabled": "false"}
    if largest := queues["root"].maximum_allocation:
        properties["yarn.scheduler.maximum-allocation-mb"] = str(largest.memory)
        properties["yarn.scheduler.maximum-allocation-vcores"] = str(largest.vcores)
    preempts = any(queue.preemption_disabled is False for queue in queues.values())
    if preempts:
        properties["yarn.resourcemanager.scheduler.monitor.enable"] = "true"
    for path, queue in queues.items():
        if queue.is_auto_created_leaf_queue:
            continue
        parent = queues.get(path.rpartition(".")[0])
        settings = _limits(queue, parent) | _creation(queue)
        if preempts and queue.preemption_disabled:
            settings["disable_preemption"] = "true"
        names = [child.queue_name for child in queue.children() if not child.is_auto_created_leaf_queue]
        if names:
            properties[key_of("queues", path)] = ",".join(names)
        for share in queue.shares():
            for suffix, value in _capacities(queue, share, legacy).items() if parent else ():
                properties[key_of(suffix, path, share.partition_name or "")] = value
        properties.update({key_of(suffix, path): value for suffix, value in settings.items()})
    return properties


def _capacities(queue: Queue, share: Share, legacy: bool) -> dict[str, str]:
    vector = share.queue_capacity_vector_info and share.queue_capacity_vector_info.configured_capacity_vector
    least, most = share.configured_min_resource, share.configured_max_resource
    if not legacy and vector and vector != "[]":
        # It is printed with fractions, which Hadoop does not read back in an amount.
        capacity = re.sub(r"\.0(?=[w%,\]])", "", re.sub(r"\d\.\d+E\d+", lambda found: f"{float(found[0]):.0f}", vector))
    elif least and least.memory and queue.is_absolute_resource:
        capacity = _vector(least)
    else:
        capacity = _number(share.weight) + "w" if share.weight > 0 else _number(share.capacity)
    if share.partition_name and capacity == "0":
        return {}
    settings = {"capacity": capacity}
    if most and most.memory:
        settings["maximum-capacity"] = _vector(most)
    elif share.max_capacity != 100:
        settings["maximum-capacity"] = _number(share.max_capacity)
    if share.am_percent and _number(share.am_percent) != "10":
        settings["maximum-am-resource-percent"] = _number(share.am_percent / 100)
    return settings


def _limits(queue: Queue, parent: Queue | None) -> dict[str, str]:
    given_and_default: dict[str, tuple[object, object]] = {
        "state": ("STOPPED" if queue.state != "RUNNING" else "", ""),
        "minimum-user-limit-percent": (_number(queue.user_limit), "100"),
        "user-limit-factor": (_number(queue.user_limit_factor), "1"),
        "max-parallel-apps": (queue.max_parallel_apps, UNLIMITED),
        "priority": (queue.queue_priority, 0),
        "default-application-priority": (queue.default_priority, 0),
        "maximum-application-lifetime": (queue.max_application_lifetime, -1),
        "default-application-lifetime": (queue.default_application_lifetime, -1),
        "default-node-label-expression": (queue.default_node_label_expression or "", ""),
    }
    if queue.ordering_policy_info in ("fair", "priority-utilization", "fifo-with-partitions"):
        given_and_default["ordering-policy"] = (queue.ordering_policy_info, "")
    if parent and queue.node_labels is not None:
        inherited = ",".join(many(parent.node_labels)) or "*"
        given_and_default["accessible-node-labels"] = (",".join(many(queue.node_labels)) or " ", inherited)
    if parent and queue.maximum_allocation and parent.maximum_allocation:
        own, above = (_vector(each)[1:-1] for each in (queue.maximum_allocation, parent.maximum_allocation))
        given_and_default["maximum-allocation"] = (
            own.replace("memory=", "memory-mb="),
            above.replace("memory=", "memory-mb="),
        )
    for acl in many(queue.queue_acls.queue_acl) if queue.queue_acls else ():
        if suffix := {"SUBMIT_APP": "acl_submit_applications", "ADMINISTER_QUEUE": "acl_administer_queue"}.get(
            acl.access_type
        ):
            given_and_default[suffix] = (acl.access_control_list or " ", " " if parent else "*")
    return {suffix: str(given) for suffix, (given, default) in given_and_default.items() if given != default}


def _creation(queue: Queue) -> dict[str, str]:
    settings = {}
    if queue.auto_create_child_queue_enabled:
        settings["auto-create-child-queue.enabled"] = "true"
    if queue.auto_creation_eligibility == "flexible":
        settings["auto-queue-creation-v2.enabled"] = "true"
    for name, template in (
        (LEGACY_TEMPLATE, queue.leaf_queue_template),
        (TEMPLATE, queue.auto_queue_template_properties),
        (PARENT_TEMPLATE, queue.auto_queue_parent_template_properties),
        (LEAF_TEMPLATE, queue.auto_queue_leaf_template_properties),
    ):
        for each in many(template.property) if isinstance(template, _Template) else ():
            settings[f"{name}.{each.name.removeprefix(name + '.')}"] = each.value or ""
    return settings


def _vector(resource: ResourceInfo) -> str:
    return "[" + ",".join(f"{name.removesuffix('-mb')}={amount}" for name, amount in resource.amounts().items()) + "]"


def _number(value: float) -> str:
    """What was configured, without the noise of the 32-bit arithmetic that reports 30 as 30.000002."""
    texts = [f"{value:.{decimals}f}" for decimals in range(9)]
    return next((text for text in texts if math.isclose(float(text), value, rel_tol=2.5e-7)), texts[-1])
