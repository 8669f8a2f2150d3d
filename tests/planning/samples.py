"""Small scenarios for studies, and their waits by way of `queuescope run`, which shares no code with a study."""

import math

from dashboard.analysis.summary import state_at
from dashboard.core.simulation import simulate
from dashboard.scenario.document import from_data

CS = "yarn.scheduler.capacity."
GIB = {"memory-mb": 1024, "vcores": 1}
HALVES = {"root.queues": "a,b", "root.a.capacity": "50", "root.b.capacity": "50"}


def app(name, queue, count, duration=100, submit=0, **more):
    request = {"count": count, "resources": GIB, "duration": duration}
    return {"name": name, "queue": queue, "submit": submit, "requests": [request], **more}


def stream(queue, rate, **more):
    fields = {"resources": GIB, "containers": 3, "duration": 200, "end": 1800}
    return {"name": queue, "queue": queue, "apps_per_hour": rate, **fields, **more}


def cluster(properties=HALVES, apps=(), generator=(), count=4, gib=4, racks=2, price=None, nodes=(), **more):
    workers = {"name": "worker", "count": count, "racks": racks, "price": price}
    yarn = {
        "properties": {key if key.startswith("yarn.") else CS + key: value for key, value in properties.items()},
        "nodes": [{**workers, "resources": {"memory-mb": 1024 * gib, "vcores": 64}}, *nodes],
        "apps": list(apps),
        "generator": list(generator),
    }
    return from_data({"version": 1, "name": "Sample", "yarn": yarn, **more})


def busy(**properties):
    """Queue a has far more work than b, and is held to its half by the user limit."""
    return cluster(HALVES | properties, generator=[stream("a", 60), stream("b", 12)], price=0.5)


def mesos(count=2, roles=(), tasks=12):
    request = {"count": tasks, "resources": {"cpus": 1, "mem": 512}, "duration": 100}
    half = {
        "roles": list(roles),
        "agents": [{"name": "agent", "count": count, "price": 1, "resources": {"cpus": 4, "mem": 4096}}],
        "frameworks": [{"name": "spark", "roles": ["eng"], "requests": [request]}],
    }
    return from_data({"version": 1, "mesos": half})


def p95(scenario):
    wait = state_at(simulate(scenario))["summary"]["wait_p95"]
    return math.inf if wait is None else wait
