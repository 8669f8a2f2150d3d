"""Hadoop's start-up verdict on a scenario's properties, and each queue's shares of its cluster."""

from dashboard.core.yarn.config.advice import advise
from dashboard.core.yarn.config.capacities import resize
from dashboard.core.yarn.config.cluster import check_values, read_calculator, read_resources
from dashboard.core.yarn.config.managed import derive_template
from dashboard.core.yarn.config.mapping import load_rules
from dashboard.core.yarn.config.mixed import SETTLED, Notice, take_written_maximums
from dashboard.core.yarn.config.model import Configuration, Vector
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.config.tree import build_tree
from dashboard.core.yarn.config.unsimulated import check_workflows
from dashboard.scenario.yarn import Yarn


def check(yarn: Yarn) -> Configuration:
    """Never raises. A refused configuration still has its tree, with the nearest shares that can be worked out."""
    configuration = start(yarn.properties, yarn.hadoop)
    advise(configuration, yarn, add_nodes(configuration, totals_of(yarn, configuration.resources)))
    return configuration


def check_without_advice(yarn: Yarn) -> Configuration:
    """The same verdict and shares. Looking for what to warn of takes a third of the time."""
    configuration = start(yarn.properties, yarn.hadoop)
    add_nodes(configuration, totals_of(yarn, configuration.resources))
    return configuration


def start(properties: dict[str, str], hadoop: str) -> Configuration:
    """The scheduler before any node has joined. Matches `CapacityScheduler.initScheduler`."""
    configuration = Configuration(properties, hadoop)
    read_resources(configuration)
    read_calculator(configuration)
    read_queues(configuration)
    return configuration


def add_nodes(configuration: Configuration, totals: dict[str, Vector]) -> list[Notice]:
    if any(any(total) for total in totals.values()):
        for queue in configuration.queues.values():
            queue.updates = SETTLED
    return resize(configuration, totals)


def read_queues(configuration: Configuration, refreshing: bool = False) -> None:
    configuration.legacy = configuration.flag(CS + "legacy-queue-mode.enabled")
    build_tree(configuration)
    for queue in configuration.queues.values():
        if not configuration.legacy:
            take_written_maximums(queue)
        if queue.template is not None and queue.is_absolute:
            derive_template(configuration, queue, queue.template)
    load_rules(configuration)
    check_values(configuration, refreshing)
    check_workflows(configuration)


def partitions_of(yarn: Yarn) -> dict[str, bool]:
    """Whether each is exclusive, the default partition first. One that only a node names is exclusive."""
    partitions = {"": True} | {partition.name: partition.exclusive for partition in yarn.partitions}
    for group in yarn.nodes:
        partitions.setdefault(group.partition, True)
    return partitions


def totals_of(yarn: Yarn, resources: list[str]) -> dict[str, Vector]:
    """Like Hadoop, it ignores a node's resource that `yarn.resource-types` does not declare."""
    totals = {partition: [0] * len(resources) for partition in partitions_of(yarn)}
    for group in yarn.nodes:
        for position, name in enumerate(resources):
            totals[group.partition][position] += group.count * group.resources.get(name, 0)
    return {partition: tuple(amounts) for partition, amounts in totals.items()}
