"""Reads what holds for the whole cluster: resource types, container sizes, the calculator and the monitors."""

import re
from typing import Final

from dashboard.core.problems import NOT_SIMULATED, WARNING, Problem
from dashboard.core.yarn.config.catalogue import CLUSTER_SETTINGS, RESOURCE_TYPES
from dashboard.core.yarn.config.model import Configuration, Written
from dashboard.core.yarn.config.settings.allocation import RETRY_ATTEMPTS
from dashboard.core.yarn.config.settings.cluster import DOMINANT_CALCULATOR, HIGHEST_PRIORITY, MEMORY_CALCULATOR
from dashboard.core.yarn.config.settings.kinds import CS, DOUBLE, INTEGER, LONG, NM, NUMBER, PREEMPTION, RM
from dashboard.core.yarn.config.settings.preemption import (
    DELETION_POLICY,
    INTRA,
    MANAGEMENT_POLICY,
    PREEMPTION_POLICY,
    PRIORITY,
)
from dashboard.core.yarn.config.units import BUILT_IN
from dashboard.core.yarn.java import LONG_MAX

CALCULATOR: Final = CS + "resource-calculator"
POLICIES: Final = RM + "scheduler.monitor.policies"
_RESOURCE_NAME: Final = re.compile(r"(?:[a-zA-Z0-9](?:[a-zA-Z0-9.-]*[a-zA-Z0-9])?/)?[a-zA-Z][\w.-]*", re.ASCII)
_HEARTBEAT: Final = RM + "nodemanagers.heartbeat-interval-ms"
_DEVICES: Final = ("yarn.io/gpu", "yarn.io/fpga")
_READ_BY_LEAVES: Final = (
    CS + "node-locality-delay",
    CS + "rack-locality-additional-delay",
    CS + "minimum-user-limit-percent",
    CS + "user-limit-factor",
    CS + "maximum-applications",
    CS + "global-queue-max-application",
    HIGHEST_PRIORITY,
)
_REFRESH_POLICY: Final = MANAGEMENT_POLICY.rpartition(".")[0] + ".QueueConfigurationAutoRefreshPolicy"


def read_resources(configuration: Configuration) -> None:
    """Matches `ResourceUtils` and `CapacitySchedulerConfigValidator`."""
    read = configuration.read
    custom = [name for name in dict.fromkeys(read.words(RESOURCE_TYPES)) if _is_valid_resource(configuration, name)]
    if len(set(read.words(RESOURCE_TYPES))) < len(read.words(RESOURCE_TYPES)):
        read.refuse("RESOURCE_TYPE", "", RESOURCE_TYPES, f"{RESOURCE_TYPES} lists a resource twice. List it once.")
    configuration.resources = [*BUILT_IN, *custom]
    configuration.units = ("Mi", "", *[read.values.get(f"{RESOURCE_TYPES}.{name}.units", "") for name in custom])
    configuration.total = configuration.nothing = (0,) * len(configuration.resources)
    configuration.unset = Written(configuration.nothing)

    smallest: list[int] = []
    largest: list[int] = []
    for name in configuration.resources:
        low, high = _built_in_range(configuration, name) if name in BUILT_IN else (0, LONG_MAX)
        own_low = read.long(f"{RESOURCE_TYPES}.{name}.minimum-allocation", low)
        own_high = read.long(f"{RESOURCE_TYPES}.{name}.maximum-allocation", high)
        smallest.append(low if own_low == -1 and name in BUILT_IN else own_low)
        largest.append(high if own_high == -1 and name in BUILT_IN else own_high)
    configuration.minimum_allocation = tuple(smallest)
    configuration.maximum_allocation = tuple(largest)


def _is_valid_resource(configuration: Configuration, name: str) -> bool:
    read, prefix = configuration.read, f"{RESOURCE_TYPES}.{name}."
    if name == "memory" or name in BUILT_IN:
        read.refuse("RESOURCE_TYPE", "", RESOURCE_TYPES, f"{name} is built in. Remove it from {RESOURCE_TYPES}.")
        return False
    if _RESOURCE_NAME.fullmatch(name) is None:
        message = f'"{name}" in {RESOURCE_TYPES} is not a resource name. Start it with a letter, as in yarn.io/gpu.'
        read.refuse("RESOURCE_TYPE", "", RESOURCE_TYPES, message)
    if read.values.get(prefix + "type", "COUNTABLE") != "COUNTABLE":
        read.unreadable(prefix + "type", "", "COUNTABLE")
    if name in _DEVICES and prefix + "units" in read.values:
        read.refuse("RESOURCE_TYPE", "", prefix + "units", f"{name} has no unit. Remove {prefix}units.")
    return True


def _built_in_range(configuration: Configuration, name: str) -> tuple[int, int]:
    ending = "vcores" if name == "vcores" else "mb"
    low_key, high_key = f"yarn.scheduler.minimum-allocation-{ending}", f"yarn.scheduler.maximum-allocation-{ending}"
    low, high = configuration.integer(low_key), configuration.integer(high_key)
    if not 0 < low <= high:
        message = f"{low_key} is {low}. Make it at least 1, and at most {high_key}, which is {high}."
        configuration.read.refuse("ALLOCATION_RANGE", "", low_key, message)
    return low, high


def read_calculator(configuration: Configuration) -> None:
    name = configuration.text(CALCULATOR)
    configuration.dominant = name != MEMORY_CALCULATOR
    if name not in (MEMORY_CALCULATOR, DOMINANT_CALCULATOR):
        unknown_class(configuration, CALCULATOR, "", name, f"{MEMORY_CALCULATOR} or {DOMINANT_CALCULATOR}")
    elif not configuration.dominant and len(configuration.resources) > 2:
        message = (
            f"{RESOURCE_TYPES} declares {', '.join(configuration.resources[2:])}, but the calculator counts only "
            f"memory. Set {CALCULATOR} to {DOMINANT_CALCULATOR}."
        )
        configuration.read.refuse("CALCULATOR", "", CALCULATOR, message)


def unknown_class(configuration: Configuration, key: str, path: str, name: str, wanted: str) -> None:
    """Hadoop refuses a class that it lacks, but a cluster may have added one of its own."""
    if "." in name and not name.strip().startswith("org.apache.hadoop."):
        message = f"{key} names {name}, which is not part of Hadoop. It is not simulated, and must be installed."
        configuration.read.problems.append(Problem(NOT_SIMULATED, path, message, key, "PLUG_IN"))
    else:
        configuration.read.unreadable(key, path, wanted)


def monitors(configuration: Configuration) -> list[str]:
    """The policies that `SchedulingMonitorManager` would run."""
    if not configuration.flag(RM + "scheduler.monitor.enable"):
        return []
    return configuration.read.words(POLICIES) if POLICIES in configuration.read.values else [PREEMPTION_POLICY]


def check_values(configuration: Configuration, refreshing: bool) -> None:
    """Read every cluster setting. One that Hadoop reads only later, or never, does not stop it starting."""
    running = [name for name in monitors(configuration) if name not in configuration.running_monitors]
    for name in running:
        if name not in (PREEMPTION_POLICY, MANAGEMENT_POLICY, DELETION_POLICY, _REFRESH_POLICY):
            unknown_class(configuration, POLICIES, "", name, f"the full names of policies, such as {PREEMPTION_POLICY}")
    problems = configuration.problems
    for key in [
        key for key in CLUSTER_SETTINGS if key in configuration.read.values and not key.startswith(CS + "user.")
    ]:
        before = len(problems)
        _check_value(configuration, key)
        if len(problems) > before and not _is_read_now(configuration, key, running, refreshing):
            found = problems[-1]
            problems[-1] = _fatal_later(found, "an app") if key == RETRY_ATTEMPTS else found._replace(severity=WARNING)
    if configuration.integer(_HEARTBEAT) <= 0:
        del configuration.read.values[_HEARTBEAT]
        message = f"Hadoop ignores {_HEARTBEAT} unless it is above 0. Raise it, or remove it."
        problems.append(Problem(WARNING, "", message, _HEARTBEAT, "HEARTBEAT"))
    for key in configuration.read.values:
        if key.startswith(CS + "user.") and key.endswith(".max-parallel-apps"):
            before = len(problems)
            configuration.read.integer(key, 0)
            if len(problems) > before:
                problems[-1] = _fatal_later(problems[-1], "that user's app")


def _fatal_later(problem: Problem, app: str) -> Problem:
    message = f"{problem.message} The ResourceManager starts, but fails when it takes {app}."
    return problem._replace(severity=WARNING, message=message, code="FAILS_ON_SUBMISSION")


def check_leaf_values(configuration: Configuration) -> None:
    """The cluster settings that each leaf reads as it is set up."""
    for key in _READ_BY_LEAVES:
        _check_value(configuration, key)


def _check_value(configuration: Configuration, key: str) -> None:
    setting = CLUSTER_SETTINGS[key]
    if setting.kind in (INTEGER, LONG):
        configuration.integer(key)
    elif setting.kind in (NUMBER, DOUBLE):
        configuration.number(key)
    elif setting.choices and key not in (CALCULATOR, CS + "mapping-rule-format"):
        text = configuration.text(key)
        if (text.lower() if key.startswith(INTRA) else text) not in setting.choices:
            configuration.read.unreadable(key, "", " or ".join(setting.choices))


def _is_read_now(configuration: Configuration, key: str, running: list[str], refreshing: bool) -> bool:
    if key.startswith((PREEMPTION, PRIORITY)):
        return PREEMPTION_POLICY in running and (key.startswith(PREEMPTION) or configuration.flag(PRIORITY + "enabled"))
    if key == CS + "max-parallel-apps":  # A queue with no limit of its own has read it already.
        return False
    if key == HIGHEST_PRIORITY and not refreshing:
        return True
    if key in _READ_BY_LEAVES:
        return any(queue.is_leaf for queue in configuration.queues.values())
    if key.endswith("queue-expiration-time"):
        return DELETION_POLICY in running
    if key.endswith("queue-management.monitoring-interval"):
        return MANAGEMENT_POLICY in running
    if refreshing and CLUSTER_SETTINGS[key].restart:
        return False
    if key.endswith("scheduling-interval-ms"):
        return configuration.flag(CS + "schedule-asynchronously.enable")
    if key.startswith((RM + "opportunistic", RM + "nm-container-queuing.")):
        return configuration.flag(RM + "opportunistic-container-allocation.enabled")
    if key.startswith(RM + "placement-constraints."):
        handler = configuration.text(RM + "placement-constraints.handler")
        return key == RETRY_ATTEMPTS and handler == "placement-processor"
    return key != NM + "opportunistic-containers-queue-policy"
