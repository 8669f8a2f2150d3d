"""What an Add button adds: a record that is valid as it stands, and suits the scenario around it."""

from collections.abc import Callable
from itertools import count
from typing import Any

from dashboard.core.mesos.roles import DEFAULT_ROLE
from dashboard.edits.keys import QueueTree
from dashboard.edits.records import Place, add_record, change_record, value_at
from dashboard.edits.roles import role_names
from dashboard.edits.systems import System, event_targets, mesos_of, only, yarn_of
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

_CONTAINER = {"memory-mb": 2_048, "vcores": 1}
_MASTER = {"memory-mb": 1_024, "vcores": 1}
_CONTAINERS = {"count": 10, "resources": _CONTAINER, "duration": 300}
_TASKS = {"count": 10, "resources": {"cpus": 1, "mem": 2_048}, "duration": 300}


def add_starter(scenario: Scenario, place: Place, system: System = "yarn") -> Scenario:
    """Append a new record to the list at `place`. A new event is for `system`."""
    records = value_at(scenario, place)

    def named(stem: str) -> str:
        taken = {record.name for record in records}
        return next(name for number in count(len(records) + 1) if (name := f"{stem}{number}") not in taken)

    starters: dict[object, Callable[[], dict[str, Any]]] = {
        "nodes": lambda: {"name": named("nodes"), "count": 4, "resources": {"memory-mb": 65_536, "vcores": 16}},
        "agents": lambda: {
            "name": named("agents"),
            "count": 4,
            "resources": {"cpus": 16, "mem": 65_536, "disk": 2**20},
        },
        "apps": lambda: {"name": named("app"), "queue": _leaf(scenario), "master": _MASTER, "requests": [_CONTAINERS]},
        "generator": lambda: {
            "name": named("stream"),
            "queue": _leaf(scenario),
            "apps_per_hour": 12,
            "master": _MASTER,
            "resources": _CONTAINER,
        },
        "frameworks": lambda: {"name": named("framework"), "roles": [_role(scenario)], "requests": [_TASKS]},
        "requests": lambda: _CONTAINERS if place[0] == "yarn" else _TASKS,
        "reservations": lambda: {"roles": [_reserving_role(scenario)], "resources": {"cpus": 1}},
        "volumes": lambda: {"name": named("volume"), "role": _reserving_role(scenario), "disk": 100},
        "events": lambda: {"at": 300, "kind": "unreachable", "target": _target(only(scenario, system), "unreachable")},
    }
    if not place or place[-1] not in starters:
        raise InputError("Nothing can be added here. Reload the page.")
    return add_record(scenario, place, starters[place[-1]]())


def set_event_kind(scenario: Scenario, position: int, kind: str, system: System) -> Scenario:
    """Change what happens, and with it the target if the new kind cannot name the old one."""
    target = value_at(scenario, ("events", position, "target"))
    if target not in event_targets(only(scenario, system), kind):
        target = _target(only(scenario, system), kind)
    return change_record(scenario, ("events", position), {"kind": kind, "target": target})


def _leaf(scenario: Scenario) -> str:
    return QueueTree(yarn_of(scenario).properties).leaves()[0]


def _role(scenario: Scenario) -> str:
    return next((name for name in role_names(mesos_of(scenario)) if name != DEFAULT_ROLE), DEFAULT_ROLE)


def _reserving_role(scenario: Scenario) -> str:
    if (role := _role(scenario)) == DEFAULT_ROLE:
        raise InputError("Resources are reserved for a role, and there is none yet. Add one on the Queues page.")
    return role


def _target(scenario: Scenario, kind: str) -> str:
    if targets := event_targets(scenario, kind):
        return targets[0]
    raise InputError("There is nothing for such an event to happen to. Add nodes or work first.")
