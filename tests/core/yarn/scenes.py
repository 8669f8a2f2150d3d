"""Small YARN scenarios, written briefly, and what became of them."""

from dashboard.analysis.summary import state_at
from dashboard.core.simulation import simulate
from dashboard.scenario.document import from_data

CS = "yarn.scheduler.capacity."
RM = "yarn.resourcemanager."
NM = "yarn.nodemanager."
DOMINANT = {"resource-calculator": "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"}


def size(gib, vcores=1):
    return {"memory-mb": int(gib * 1024), "vcores": vcores}


def nodes(count, gib, name="n", vcores=100, **more):
    return {"name": name, "count": count, "resources": size(gib, vcores), **more}


def ask(count, gib=1, vcores=1, **more):
    return {"count": count, "resources": size(gib, vcores), **more}


def app(name, *requests, queue="default", master=1, **more):
    return {"name": name, "queue": queue, "requests": requests, "master": master and size(master), **more}


def queues(**capacities):
    return {"root.queues": ",".join(capacities)} | {f"root.{name}.capacity": part for name, part in capacities.items()}


def scene(groups, apps, settings=(), events=(), **yarn):
    """Keys that do not start with "yarn." are the scheduler's."""
    settings = dict(settings)
    settings = settings if "root.queues" in settings else queues(default=100) | settings
    properties = {key if key.startswith("yarn.") else CS + key: str(value) for key, value in settings.items()}
    return from_data({"yarn": {"properties": properties, "nodes": groups, "apps": apps, **yarn}, "events": events})


def apps_at(scenario, seconds=None):
    return {row["name"]: row for row in state_at(simulate(scenario, seconds))["apps"]}


def used_gib(scenario, seconds=None, queue="root", partition=""):
    rows = state_at(simulate(scenario, seconds))["queues"]
    return (
        next(row for row in rows if (row["queue"], row["partition"]) == (queue, partition))["used"]["memory-mb"] / 1024
    )


def event(at, kind, target):
    return {"at": at, "kind": kind, "target": target}
