"""Each YARN rule taken out of a scenario altogether, and each wait's arithmetic redone from the containers alone.

Nothing here uses the funnel, its levers or the scheduler's diagnosis.
"""

import msgspec
import numpy as np

from dashboard.core.ledger import MASTER, OPEN, OPPORTUNISTIC
from dashboard.core.yarn.config.check import check
from dashboard.scenario.document import from_data
from tests.core.yarn.scenes import CS, NM, RM

PLENTY = 1_000_000


class Document:
    """A scenario as plain data, with one request of one app in hand."""

    def __init__(self, scenario, name, request):
        self.data = msgspec.json.decode(msgspec.json.encode(scenario))
        self.yarn = self.data["yarn"]
        self.properties = self.yarn["properties"]
        self.app = next(app for app in self.yarn["apps"] if app["name"] == name)
        self.request = {} if request == MASTER else self.app["requests"][request]
        self.resources = self.request.get("resources") or self.app.get("master") or {}

    def scenario(self):
        return from_data(self.data)

    def drop(self, *words):
        for key in [key for key in self.properties if any(word in key for word in words)]:
            del self.properties[key]

    def set_everywhere(self, suffix, value):
        self.drop(suffix)
        self.properties[CS + suffix] = str(value)


def unlimited_masters(document):
    document.set_everywhere("maximum-am-resource-percent", 1000)


def no_user_limit(document):
    document.set_everywhere("user-limit-factor", -1)
    document.drop("minimum-user-limit-percent", "user-settings")


def unlimited_user_masters(document):
    unlimited_masters(document)
    no_user_limit(document)


def whole_partitions(document):
    """A queue that has no property at all for a partition has a maximum of nothing there."""
    for path, queue in check(document.scenario().yarn).queues.items():
        templates = (
            ["leaf-queue-template"] if queue.template else ["auto-queue-creation-v2.template"] * queue.creates_flexibly
        )
        own = [] if queue.is_absolute and queue.parent else [path]  # It may not be given a percentage.
        for each in [*own, *(f"{path}.{template}" for template in templates)]:
            for partition in document.yarn.get("partitions", []):
                document.properties[f"{CS}{each}.accessible-node-labels.{partition['name']}.maximum-capacity"] = "100"


def room_for_all(document):
    """Hundreds of times the cluster, in every partition."""
    groups = document.yarn["nodes"]
    names = {name for group in groups for name in group["resources"]}
    for partition in ["", *(each["name"] for each in document.yarn.get("partitions", []))]:
        resources = {name: PLENTY * (10 if name == "memory-mb" else 0.01) for name in names}
        resources = {name: int(amount) for name, amount in resources.items()}
        groups.append(
            {
                "name": f"vast{len(groups)}",
                "count": 2,
                "partition": partition,
                "resources": resources,
                "rack_names": ["vast"],
            }
        )


def alone(document):
    gone = {app["name"] for app in document.yarn["apps"]} - {document.app["name"]}
    document.yarn["apps"] = [document.app]
    document.data["events"] = [event for event in document.data.get("events", []) if event["target"] not in gone]


def first_in_its_app(document):
    for request in document.app.get("requests", []):
        if request is not document.request:
            request["count"] = 0


def anywhere(document):
    for field in ("constraint", "hosts", "racks", "relax_locality"):
        document.request.pop(field, None)


def any_size(document):
    document.drop("maximum-allocation")
    document.properties |= {f"yarn.scheduler.maximum-allocation-{unit}": str(PLENTY) for unit in ("mb", "vcores")}


def default_partition(document):
    document.app["partition"] = document.request["partition"] = ""
    document.drop("am.default-node-label-expression")


def listed_leaf(document):
    no_rules(document)
    queues = check(document.scenario().yarn).queues.values()
    document.app["queue"] = next(queue.path for queue in queues if queue.is_leaf)


def no_rules(document):
    document.drop("mapping", "queue-placement-rules")


def well_formed(document):
    document.request.pop("execution", None)
    declared = ["memory-mb", "vcores", *document.properties.get("yarn.resource-types", "").split(",")]
    for name in set(document.resources) - set(declared):
        del document.resources[name]


def any_number_of_apps(document):
    document.drop("maximum-applications", "global-queue-max-application")
    for path in check(document.scenario().yarn).queues:
        document.properties[f"{CS}{path}.maximum-applications"] = str(PLENTY)
        for parent in (path, f"{path}.*"):
            document.properties[f"{CS}{parent}.auto-queue-creation-v2.leaf-template.maximum-applications"] = str(PLENTY)


def endless_node_queues(document):
    document.properties[RM + "nm-container-queuing.load-comparator"] = "QUEUE_WAIT_TIME"
    document.properties[NM + "opportunistic-containers-queue-policy"] = "BY_QUEUE_LEN"
    document.properties[NM + "opportunistic-containers-max-queue-length"] = str(PLENTY)


def no_node_queues(document):
    document.drop("opportunistic")


def by_the_scheduler(document):
    document.properties[RM + "placement-constraints.handler"] = "scheduler"


def dropping(*words):
    return lambda document: document.drop(*words)


# Where a setting cannot switch a rule off, as when a limit is a share of nothing, the next lift is added to it.
LIFTS = {
    "UNKNOWN_QUEUE": [listed_leaf],
    "PLACEMENT_RULE": [no_rules],
    "ACCESS_DENIED": [dropping("yarn.acl.enable")],
    "QUEUE_STOPPED": [dropping(".state")],
    "MAX_APPLICATIONS": [any_number_of_apps],
    "MAXIMUM_ALLOCATION": [any_size, room_for_all],
    "INVALID_PARTITION": [default_partition],
    "INVALID_REQUEST": [well_formed],
    "CONSTRAINTS_DISABLED": [by_the_scheduler],
    "COULD_NOT_PLACE_ON_NODE": [by_the_scheduler],
    "COULD_NOT_SCHEDULE_ON_NODE": [by_the_scheduler],
    "UNTAGGED": [by_the_scheduler],
    "OPPORTUNISTIC_REFUSED": [endless_node_queues],
    "NO_NODE_QUEUE": [endless_node_queues],
    "NODE_QUEUE": [no_node_queues],
    "MAX_PARALLEL_APPS": [dropping("max-parallel-apps")],
    "AM_LIMIT": [unlimited_masters, alone],
    "USER_AM_LIMIT": [unlimited_user_masters, alone],
    "NO_NODES": [room_for_all],
    "QUEUE_MAXIMUM": [dropping("maximum-capacity"), whole_partitions, default_partition],
    "USER_LIMIT": [no_user_limit, dropping("maximum-capacity", "max-parallel-apps"), whole_partitions],
    "CLUSTER_FULL": [room_for_all],
    "FRAGMENTED": [room_for_all],
    "NODE_RESERVED": [room_for_all],
    "PLACEMENT_CONSTRAINT": [anywhere],
    "LOCALITY": [anywhere],
    "BLOCKED_BY_OTHERS": [alone, first_in_its_app],
}


def adds_up(scenario, ledger, ask, code):
    """Whether the containers that run at the end bear a reason out. None for a reason that they cannot speak to."""
    configuration = check(scenario.yarn)
    width = None if configuration.dominant else 1
    size, table = np.array(ask.size)[:width], ledger.containers
    up = dict.fromkeys(range(len(ledger.nodes)), True) | {outage.node: outage.up for outage in ledger.outages}
    nodes = [node for node, row in enumerate(ledger.nodes) if up[node] and row.partition == ask.partition]
    running = [
        (ledger.asks[table.ask[row]], table.node[row])
        for row in range(len(table.ask))
        if table.end[row] == OPEN and table.mode[row] != OPPORTUNISTIC and table.node[row] in nodes
    ]
    spans = ledger.reservations
    reserved = [
        (ledger.asks[spans.ask[row]], spans.node[row]) for row in range(len(spans.ask)) if spans.end[row] == OPEN
    ]
    reserved = [(each, node) for each, node in reserved if node in nodes]

    def total(rows):
        return sum((np.array(each.size)[:width] for each, _ in rows), size * 0)

    capacity = {node: np.array(ledger.nodes[node].capacity)[:width] for node in nodes}
    free = {node: capacity[node] - total(row for row in running if row[1] == node) for node in nodes}
    roomy = {node for node in nodes if (size <= free[node]).all()}
    allowed = {row.queue: row for row in ledger.allowances if row.partition == ask.partition}
    if code == "NO_NODES":
        return not any((size <= each).all() for each in capacity.values())
    if code in ("CLUSTER_FULL", "FRAGMENTED", "NODE_RESERVED"):
        enough = (size <= sum(free.values())).all()
        return roomy <= {node for _, node in reserved} and (code == "CLUSTER_FULL" or enough)
    if code == "QUEUE_MAXIMUM":
        return any(
            (
                total(row for row in running + reserved if f"{row[0].queue}.".startswith(f"{path}.")) + size
                > each.maximum[:width]
            ).any()
            for path, each in allowed.items()
            if f"{ask.queue}.".startswith(f"{path}.")
        )
    return None
