"""A scenario spelled out for the Java driver's TimedRun, and its answer as an `Outcome`."""

from collections import Counter

from dashboard.scenario.workload import all_apps
from tests.hadoop.outcome import NEVER, Container, Outcome

# Known differences: Hadoop fails on an error of its own, and Queuescope rejects the app. The report counts these.
FAULTS = {
    "AppPriorityACLsManager": "ACCESS_DENIED",
    "Creating the queue threw": "UNKNOWN_QUEUE",
    "cannot be cast to class": "UNKNOWN_QUEUE",
    "Fatal issue during scheduling": "UNKNOWN_QUEUE",
}
# Hadoop gives its reasons as sentences. The first phrase that is found names the code.
PHRASES = {
    "COULD_NOT_PLACE_ON_NODE": "COULD_NOT_PLACE_ON_NODE",
    "COULD_NOT_SCHEDULE_ON_NODE": "COULD_NOT_SCHEDULE_ON_NODE",
    "OPPORTUNISTIC_REFUSED": "OPPORTUNISTIC_REFUSED",
    "mapping rule": "PLACEMENT_RULE",
    "does not have permission to submit": "ACCESS_DENIED",
    "is STOPPED": "QUEUE_STOPPED",
    "already has": "MAX_APPLICATIONS",
    "Maximum system application limit": "MAX_APPLICATIONS",
    "unknown queue": "UNKNOWN_QUEUE",
    "Could not find queue": "UNKNOWN_QUEUE",
    "ambiguous queue": "UNKNOWN_QUEUE",
    "non-leaf queue": "UNKNOWN_QUEUE",
    "submission by user": "UNKNOWN_QUEUE",
    "already exists under queue": "UNKNOWN_QUEUE",
    "greater than maximum allowed allocation": "MAXIMUM_ALLOCATION",
    "InvalidLabelResourceRequestException": "INVALID_PARTITION",
    "cannot handle placement constraints": "CONSTRAINTS_DISABLED",
    "SchedulerInvalidResoureRequestException": "INVALID_REQUEST",
    "PlacementConstraintParseException": "INVALID_REQUEST",
} | FAULTS
ENDED = {"FINISHED": "FINISHED", "KILLED": "KILLED", "FAILED": "KILLED"}
ACTIONS = {"unreachable": "remove", "gone": "remove", "return": "add"}


def milliseconds(seconds):
    return round(seconds * 1000)


def resource_names(yarn):
    return list(dict.fromkeys(["memory-mb", "vcores", *(name for group in yarn.nodes for name in group.resources)]))


def question(scenario, until):
    yarn = scenario.yarn
    nodes = [
        {
            "name": group.node_name(position),
            "rack": "/" + group.rack_name(position),
            "partition": group.partition,
            "size": group.resources,
            "attributes": group.attributes,
        }
        for group in yarn.nodes
        for position in range(group.count)
    ]
    racks = {node["name"]: node["rack"] for node in nodes}
    apps = all_apps(yarn, scenario.seed)
    partitions = {group.partition: True for group in yarn.nodes if group.partition}
    partitions |= {partition.name: partition.exclusive for partition in yarn.partitions}
    properties = {key: value for key, value in yarn.properties.items() if value}  # As Hadoop's XML reader does.
    if partitions:
        properties["yarn.node-labels.enabled"] = "true"
    if yarn.groups:
        members = (f"{user}={','.join(groups)}" for user, groups in yarn.groups.items())
        properties["hadoop.user.group.static.mapping.overrides"] = ";".join(members)
    return {
        "properties": properties,
        "partitions": partitions,
        "resources": resource_names(yarn),
        "nodes": nodes,
        "apps": [_app(app, racks) for app in apps],
        "events": list(_events(scenario.events, nodes, apps)),
        "until": milliseconds(until),
    }


def _app(app, racks):
    fields = {name: getattr(app, name) for name in ("name", "queue", "user", "master", "partition", "priority")}
    return fields | {
        "submit": milliseconds(app.submit),
        "lifetime": app.lifetime,
        "relaunch": app.relaunch,
        "requests": [
            {name: getattr(request, name) for name in ("count", "partition", "execution", "tags", "constraint")}
            | {
                "size": request.resources,
                "duration": NEVER if request.duration is None else max(1, milliseconds(request.duration)),
                "priority": request.priority,
                "due": milliseconds(app.submit) + milliseconds(request.delay),
                "stage": request.stage,
                "places": _places(request, racks),
            }
            for request in app.requests
        ],
    }


def _places(request, racks):
    """As `AMRMClientImpl.addContainerRequest`: a host implies its rack, and only what was named stays open."""
    relax = request.relax_locality or not (request.hosts or request.racks)
    implied = {racks.get(host, "/default-rack"): relax for host in request.hosts}
    named = ["/" + rack for rack in request.racks]
    return dict.fromkeys(request.hosts, True) | implied | dict.fromkeys(named, True) | {"*": relax}


def _events(events, nodes, apps):
    gone = set()
    for event in sorted(events, key=lambda event: event.at):
        at = milliseconds(event.at)
        if event.kind == "kill":
            targets = [position for position, app in enumerate(apps) if app.name == event.target]
            yield from ({"at": at, "kind": "kill", "target": target} for target in targets)
        elif event.kind in ACTIONS:
            for position, node in enumerate(nodes):
                if event.target in (node["name"], node["rack"][1:]) and position not in gone:
                    gone |= {position} if event.kind == "gone" else set()
                    yield {"at": at, "kind": ACTIONS[event.kind], "target": position}


def reason_code(message):
    return next((code for phrase, code in PHRASES.items() if phrase in message), message)


def hadoop_outcome(answer):
    if "refused" in answer:
        return Outcome(refused=answer["refused"])
    refusals = Counter()
    for time, app, request, count, message in answer["refusals"]:
        refusals[time, app, request, reason_code(message)] += count
    return Outcome(
        containers=[
            Container(start, node, app, request, end, ending, tuple(size))
            for app, request, node, start, end, ending, size in answer["containers"]
        ],
        refusals=refusals,
        apps=[_app_outcome(*app) for app in answer["apps"]],
        reservations=[(start, node, app, request, end) for app, request, node, start, end in answer["reservations"]],
    )


def _app_outcome(state, queue, end, message):
    if state == "REJECTED":
        return state, reason_code(message)
    if state == "PENDING":
        return (state,)
    return (ENDED[state], queue, end) if state in ENDED else ("ALIVE", queue)
