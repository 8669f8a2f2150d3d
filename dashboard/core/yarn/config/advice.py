"""Warnings of what Hadoop accepts in silence, and notes of what is not simulated."""

from difflib import get_close_matches
from typing import Final

from dashboard.core.problems import NOT_SIMULATED, WARNING, Problem
from dashboard.core.yarn.config.catalogue import (
    CLUSTER_SETTINGS,
    RESOURCE_TYPES,
    SETTINGS,
    TEMPLATES,
    Place,
    is_scheduling_key,
    locate,
)
from dashboard.core.yarn.config.mixed import Notice
from dashboard.core.yarn.config.model import Configuration
from dashboard.core.yarn.config.pitfalls import find_pitfalls
from dashboard.core.yarn.config.settings.kinds import CS, FLAG, NM, PARTITION, QUEUE, RESOURCE, RM
from dashboard.core.yarn.config.tree import DEEPEST
from dashboard.core.yarn.java import trim
from dashboard.scenario.yarn import Yarn

# Real properties that are left out of the simulation, each with the value at which that makes no difference.
_UNSIMULATED: Final = {
    CS + "application.fail-fast": "false",
    CS + "lazy-preemption-enabled": "false",
    CS + "multi-node-placement-enabled": "false",
    CS + "skip-allocate-on-nodes-with-reserved-containers": "false",
    CS + "user-metrics.enable": "false",
    CS + "mapping-rule-json-file": "",
    CS + "workflow-priority-mappings": "",
    CS + "workflow-priority-mappings-override.enable": "false",
    CS + "schedule-asynchronously.maximum-threads": "1",
    CS + "schedule-asynchronously.maximum-pending-backlogs": "100",
    CS + "queue.auto.refresh.monitoring-interval": "5000",
    RM + "scheduler.class": "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler",
    RM + "am.max-attempts": "2",
    RM + "application-timeouts.monitor.interval-ms": "3000",
    NM + "opportunistic-containers-use-pause-for-preemption": "false",
    RM + "reservation-system.enable": "false",
    RM + "nodemanagers.heartbeat-interval-scaling-enable": "false",
    RM + "application-tag-based-placement.enable": "false",
    "yarn.scheduler.include-port-in-node-name": "false",
}
_UNSIMULATED_IN_QUEUES: Final = {
    "acl_administer_reservations": "*",
    "acl_list_reservations": "*",
    "acl_submit_reservations": "*",
    "reservable": "false",
    "average-capacity": "",
    "instantaneous-max-capacity": "",
    "show-reservations-as-queues": "false",
    "auto-create-child-queue.management-policy": "",
    "ordering-policy.exclusive-enforced-partitions": "",
    "multi-node-sorting.policy": "",
    **{f"reservation-{name}": "" for name in ("window", "policy", "agent", "planner", "move-on-expiry")},
    "reservation-enforcement-window": "",
}
_QUEUE_SUFFIXES: Final = [
    *dict.fromkeys([setting.key for setting in SETTINGS if setting.scope in (QUEUE, PARTITION)]),
    *_UNSIMULATED_IN_QUEUES,
]
_LABELS_START: Final = "accessible"  # Enough to know a misspelt accessible-node-labels by.
_MOST_SUGGESTIONS: Final = 50  # Each costs about a millisecond.


class _Adviser:
    def __init__(self, configuration: Configuration) -> None:
        self.configuration = configuration
        self.missing: dict[str, list[str]] = {}  # Keys, by the queue that they name.
        self.suggestions = 0

    def add(self, severity: str, code: str, path: str, key: str, message: str) -> None:
        self.configuration.problems.append(Problem(severity, path, message, key, code))

    def consider(self, key: str, value: str) -> None:
        place = locate(key)
        if place is None:
            if is_scheduling_key(key):
                self._unknown(key, value)
            return
        if place.queue and place.queue not in self.configuration.queues and not self._is_for_created(place.queue):
            rest = self._nearest(place.queue)[1]
            dot_for_dash = f"{rest}.{place.setting.key}".replace(".", "-") in _QUEUE_SUFFIXES
            if dot_for_dash or rest.startswith(("auto-queue-creation", "leaf-queue", _LABELS_START)):
                self._unknown(key, value)
            else:
                self.missing.setdefault(place.queue, []).append(key)
            return
        self._consider_value(key, value, place)

    def _consider_value(self, key: str, value: str, place: Place) -> None:
        setting, path = place.setting, self._nearest(place.queue)[0] if place.queue else ""
        if setting.kind == FLAG and trim(value).lower() not in ("true", "false", ""):
            self.add(
                WARNING, "NOT_A_FLAG", path, key, f'{key} is "{value[:80]}", which Hadoop ignores. Write true or false.'
            )
        elif setting.key.endswith("maximum-am-resource-percent"):
            with self.configuration.read.trial():
                share = self.configuration.read.number(key, 0.0)
            if share > 1:
                message = f"{key} is a fraction, so this is no limit. For {share:g}%, write {share / 100:g}."
                self.add(WARNING, "AM_PERCENT", path, key, message)
        elif setting.scope == RESOURCE and place.name not in self.configuration.resources:
            message = f"Hadoop ignores {key}, since {RESOURCE_TYPES} does not list {place.name}. List it there."
            self.add(WARNING, "UNDECLARED_RESOURCE", "", key, message)
        elif setting.key == "ordering-policy" and trim(value) == "fifo-with-partitions":
            self.add(
                NOT_SIMULATED, "NOT_SIMULATED", path, key, f"{key} is fifo-with-partitions, which is simulated as fifo."
            )

    def _nearest(self, dotted: str) -> tuple[str, str]:
        """The deepest queue with which it starts, and the rest."""
        path = ".".join(dotted.split(".", DEEPEST + 1)[: DEEPEST + 1])
        while path and path not in self.configuration.queues:
            path = path.rpartition(".")[0]
        return path, dotted[len(path) + 1 :]

    def _is_for_created(self, dotted: str) -> bool:
        """Whether it names a template, or a queue that may be created later."""
        for template in TEMPLATES:
            if dotted.endswith("." + template):
                dotted = dotted[: -len(template) - 1]
                if "*" in dotted or dotted in self.configuration.queues:
                    return True
        path, rest = self._nearest(dotted)
        queue = self.configuration.queues.get(path)
        creates = queue is not None and (queue.creates_flexibly or queue.template is not None)
        return creates and "template" not in rest and _LABELS_START not in rest

    def _unknown(self, key: str, value: str) -> None:
        path, rest = self._nearest(key[len(CS) :]) if key.startswith(CS + "root.") else ("", key)
        harmless = _UNSIMULATED.get(key)
        for suffix, usual in _UNSIMULATED_IN_QUEUES.items():
            if path and key.endswith("." + suffix):
                harmless = usual
        if key.startswith(RESOURCE_TYPES) and key.endswith((".type", ".tags")):
            harmless = "" if "system:csi-volume" in value else trim(value)
        if harmless is not None or key.startswith(CS + "multi-node-sorting."):
            if trim(value).lower() != (harmless or "").lower():
                self.add(NOT_SIMULATED, "NOT_SIMULATED", path, key, f"{key} is not simulated.")
            return
        meant = self._suggest(key, path, rest)
        if key.startswith(CS) or meant:
            fix = f"Did you mean {meant}?" if meant else "Correct it or remove it."
            self.add(WARNING, "UNKNOWN_KEY", path, key, f"Hadoop ignores {key}: it has no such property. {fix}")
        else:
            self.add(NOT_SIMULATED, "NOT_SIMULATED", path, key, f"{key} is not simulated.")

    def _suggest(self, key: str, path: str, rest: str) -> str:
        self.suggestions += 1
        if self.suggestions > _MOST_SUGGESTIONS or len(rest) > 200:
            return ""
        if not path:
            # Long shared prefixes make all of these alike, so only the last part is compared.
            start, _, last = key.rpartition(".")
            known = [name[len(start) + 1 :] for name in CLUSTER_SETTINGS if name.startswith(start + ".")]
            close = get_close_matches(last, known, 1, 0.75 if key.startswith(CS) else 0.93)
            return f"{start}.{close[0]}" if close else ""
        parts = rest.split(".")
        for kept in range(len(parts)):
            close = get_close_matches(".".join(parts[kept:]), _QUEUE_SUFFIXES, 1, 0.75)
            meant = ".".join([CS + path, *parts[:kept], *close])
            if close and meant != key:
                return meant
        return ""

    def report_missing(self) -> None:
        for path, keys in self.missing.items():
            parent, rest = self._nearest(path)
            name = rest.partition(".")[0]
            others = f" and {len(keys) - 1} more for that queue" if len(keys) > 1 else ""
            fix = f"Add {name} to {CS}{parent}.queues, or remove {'them' if others else 'it'}."
            if path == "" or not parent:
                fix = "Start the path with root."
            self.add(
                WARNING,
                "NO_SUCH_QUEUE",
                parent,
                keys[0],
                f"Hadoop ignores {keys[0]}{others}: there is no {path}. {fix}",
            )


def advise(configuration: Configuration, yarn: Yarn, notices: list[Notice]) -> None:
    adviser = _Adviser(configuration)
    faulty = {problem.key for problem in configuration.problems}
    for key, value in configuration.read.values.items():
        if key not in faulty:
            adviser.consider(key, value)
    adviser.report_missing()
    find_pitfalls(configuration, yarn, notices)
