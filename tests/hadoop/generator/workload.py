"""Features of the work itself, and what befalls it."""

from tests.hadoop.generator.draft import CS
from tests.hadoop.generator.limits import elastic


def reservations(draft):
    """Containers near a node's size, among small ones that keep the nodes part full."""
    smallest = min(8192, *(group["resources"]["memory-mb"] for group in draft.nodes))
    for request in draft.some(draft.requests, 0.4):
        request["resources"]["memory-mb"] = smallest - draft.pick(0, 1024, smallest // 3)
        request["count"] = max(1, request["count"] // 3)
    draft.maybe(CS + "reservations-continue-look-all-nodes", False, probability=0.25)
    if draft.chance(0.6):
        elastic(draft)


def stages(draft):
    for app in draft.apps:
        if app["requests"] and draft.chance(0.5):
            app["requests"].append(draft.request(app["queue"]))
    for request in draft.requests:
        request |= {"stage": draft.pick(0, 0, 1, 2), "priority": draft.pick(0, 1, 1, 5, 20)}
        if draft.chance(0.3):
            request["delay"] = draft.pick(0.5, 3, 12)
        if draft.chance(0.1):
            request[draft.pick("count", "duration")] = 0


def node_loss(draft):
    for _ in range(draft.pick(1, 2, 4)):
        target = "rack-1" if draft.chance(0.15) else draft.pick(*draft.hosts)
        at = draft.random.randint(0, draft.until * 2 // 3)
        draft.events.append({"at": at, "kind": draft.pick("unreachable", "unreachable", "gone"), "target": target})
        if draft.events[-1]["kind"] == "unreachable" and draft.chance(0.8):
            draft.events.append({"at": at + draft.pick(0, 1.5, 5, 20), "kind": "return", "target": target})


def kills(draft):
    for app in draft.some(draft.apps, 0.35):
        draft.events.append({"at": app["submit"] + draft.pick(0, 1, 2, 7.5, 20), "kind": "kill", "target": app["name"]})


def lifetimes(draft):
    for queue in draft.some(draft.queues):
        draft.set(draft.queue_key(queue, "maximum-application-lifetime"), draft.pick(-1, 20, 30))
        draft.vary([queue], "default-application-lifetime", 5, 15)
    for app in draft.some(draft.apps, 0.4):
        app["lifetime"] = draft.pick(1, 8, 25, 60)


FEATURES = (reservations, stages, node_loss, kills, lifetimes)
