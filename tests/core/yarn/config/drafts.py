"""Short ways to write a configuration."""

from dashboard.core.yarn.config.check import check
from dashboard.core.yarn.config.settings.cluster import DOMINANT_CALCULATOR
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.scenario.yarn import NodeGroup, Yarn

TWO = "root.queues=a,b; root.a.capacity=70; root.b.capacity=30; "
VECTORS = "legacy-queue-mode.enabled=false; "
DOMINANT = f"resource-calculator={DOMINANT_CALCULATOR}; "


def properties(text):
    """`key=value; ...`, with the scheduler's prefix left out. A later key wins."""
    pairs = [pair.split("=", 1) for pair in text.split("; ") if pair]
    return {key if key.startswith("yarn.") else CS + key: value for key, value in pairs}


def yarn(text, memory=102_400, vcores=20, **fields):
    nodes = (NodeGroup(name="worker", resources={"memory-mb": memory, "vcores": vcores}),)
    return Yarn(properties=properties(text), **{"nodes": nodes} | fields)


def checked(text, **fields):
    return check(yarn(text, **fields))


def guarantees(configuration, partition=""):
    return {queue.name: queue.shares[partition].guaranteed for queue in configuration.queues.values() if queue.is_leaf}


def codes(problems, severity):
    return [problem.code for problem in problems if problem.severity == severity]
