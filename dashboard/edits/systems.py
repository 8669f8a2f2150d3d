"""Reach, add and remove the two halves of a scenario."""

from typing import Any, Literal

from msgspec.structs import replace

from dashboard.scenario.base import InputError
from dashboard.scenario.mesos import AgentGroup, Framework, Mesos, Role, TaskRequest
from dashboard.scenario.model import Event, Scenario
from dashboard.scenario.workload import all_apps
from dashboard.scenario.yarn import Baseline, NodeGroup, Stream, Yarn

System = Literal["yarn", "mesos"]
TITLES = {"yarn": "YARN", "mesos": "Mesos"}
WORK_EVENTS = ("kill", "suppress", "revive", "reconcile")  # These name an app or a framework; the rest, a node.
MESOS_EVENTS = ("revoke", "restore", "suppress", "revive", "reconcile")


def yarn_of(scenario: Scenario) -> Yarn:
    if scenario.yarn is None:
        raise InputError("This scenario has no YARN cluster. Add one first.")
    return scenario.yarn


def mesos_of(scenario: Scenario) -> Mesos:
    if scenario.mesos is None:
        raise InputError("This scenario has no Mesos cluster. Add one first.")
    return scenario.mesos


def with_yarn(scenario: Scenario, **fields: Any) -> Scenario:
    return replace(scenario, yarn=replace(yarn_of(scenario), **fields))


def with_mesos(scenario: Scenario, **fields: Any) -> Scenario:
    return replace(scenario, mesos=replace(mesos_of(scenario), **fields))


def only(scenario: Scenario, system: System) -> Scenario:
    return replace(scenario, mesos=None) if system == "yarn" else replace(scenario, yarn=None)


def add_system(scenario: Scenario, system: System) -> Scenario:
    """Add a small cluster with some work on it, so that the charts have something to show."""
    if getattr(scenario, system) is not None:
        raise InputError(f"This scenario already has a {TITLES[system]} cluster.")
    return replace(scenario, yarn=_small_yarn()) if system == "yarn" else replace(scenario, mesos=_small_mesos())


def remove_system(scenario: Scenario, system: System) -> Scenario:
    """Remove a cluster with its work and its events."""
    if scenario.yarn is None or scenario.mesos is None:
        raise InputError("A scenario needs one cluster. Add the other system before removing this one.")
    assumptions = tuple(each for each in scenario.assumptions if each.system != system)
    return drop_orphaned_events(scenario, replace(scenario, assumptions=assumptions, **{system: None}))


def confirm_assumption(scenario: Scenario, text: str) -> Scenario:
    """Drop the label from something assumed, once it has been made to match the real cluster."""
    return replace(scenario, assumptions=tuple(each for each in scenario.assumptions if each.text != text))


def start_baseline(scenario: Scenario) -> Scenario:
    """Measure changes from the configuration as it stands."""
    return with_yarn(scenario, baseline=Baseline(properties=yarn_of(scenario).properties))


def node_names(group: NodeGroup | AgentGroup) -> list[str]:
    return [group.node_name(position) for position in range(group.count)]


def event_targets(scenario: Scenario, kind: str) -> list[str]:
    """What an event of this kind can name."""
    yarn = scenario.yarn if scenario.yarn and kind not in MESOS_EVENTS else Yarn()
    mesos = scenario.mesos or Mesos()
    if kind in WORK_EVENTS:
        return [app.name for app in all_apps(yarn, scenario.seed)] + [each.name for each in mesos.frameworks]
    groups: list[NodeGroup | AgentGroup] = [*yarn.nodes, *mesos.agents]
    racks = [group.rack_name(position) for group in yarn.nodes for position in range(group.count)]
    return list(dict.fromkeys([name for group in groups for name in node_names(group)] + racks))


def drop_orphaned_events(before: Scenario, after: Scenario) -> Scenario:
    """Remove the events whose target an edit took away."""
    orphans = set(_orphans(after.events, before, after))
    return replace(after, events=tuple(event for event in after.events if event not in orphans))


def dropped_events(before: Scenario, after: Scenario) -> list[Event]:
    """Those that an edit removed along with their target."""
    return _orphans(before.events, before, after) if len(after.events) < len(before.events) else []


def _orphans(events: tuple[Event, ...], before: Scenario, after: Scenario) -> list[Event]:
    kinds = {event.kind for event in events}
    lost = {kind: set(event_targets(before, kind)).difference(event_targets(after, kind)) for kind in kinds}
    return [event for event in events if event.target in lost[event.kind]]


def _small_yarn() -> Yarn:
    return Yarn(
        properties={
            "yarn.scheduler.capacity.root.queues": "default",
            "yarn.scheduler.capacity.root.default.capacity": "100",
        },
        nodes=(NodeGroup(name="worker", count=4, resources={"memory-mb": 32_768, "vcores": 8}),),
        generator=(
            Stream(name="jobs", queue="root.default", apps_per_hour=30, resources={"memory-mb": 2_048, "vcores": 1}),
        ),
    )


def _small_mesos() -> Mesos:
    tasks = TaskRequest(count=60, resources={"cpus": 1, "mem": 2_048}, duration=300)
    return Mesos(
        roles=(Role(name="batch"),),
        agents=(AgentGroup(name="agent", count=4, resources={"cpus": 8, "mem": 32_768, "disk": 102_400}),),
        frameworks=(Framework(name="spark", roles=("batch",), requests=(tasks,)),),
    )
