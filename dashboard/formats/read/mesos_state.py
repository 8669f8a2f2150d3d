"""A Mesos master's /state, /state-summary, /slaves and /frameworks."""

import re
from collections import Counter
from typing import Any

from msgspec import Struct

from dashboard.core.mesos import flags
from dashboard.core.mesos.capabilities import from_wire
from dashboard.formats.draft import Draft
from dashboard.formats.hosts import UniqueNames
from dashboard.formats.mesos_agents import Agent, Domain, Flat, agent_group, region_of, scalars
from dashboard.formats.source import Source
from dashboard.scenario.document import flag_value
from dashboard.scenario.mesos import Framework, TaskRequest
from dashboard.scenario.wording import counted

_HOLDING = ("TASK_STAGING", "TASK_STARTING", "TASK_RUNNING", "TASK_KILLING")


class _Task(Struct):
    """Or an executor, which holds resources in the same way."""

    slave_id: str = ""
    resources: Flat = {}
    state: str = "TASK_RUNNING"
    role: str | None = None


class _Framework(Struct):
    id: str
    name: str = ""
    role: str | None = None
    roles: list[str] | None = None
    capabilities: list[str | int] = []
    tasks: list[_Task] | None = None
    executors: list[_Task] = []


class _State(Struct):
    cluster: str | None = None
    domain: Domain | None = None
    flags: dict[str, Any] = {}
    slaves: list[Agent] = []
    frameworks: list[_Framework] = []


def recognises(source: Source) -> bool:
    return bool(source.keys & {"slaves", "frameworks"})


def read(source: Source, draft: Draft) -> None:
    state, mesos = source.shaped(_State), draft.mesos
    mesos.seen = True
    draft.name = draft.name or state.cluster
    mesos.region = region_of(state.domain) or mesos.region
    # The other flags name files and hold credentials.
    mesos.flags.update({name: flag_value(str(value)) for name, value in state.flags.items() if name in flags.BY_NAME})
    for role, weight in re.findall(r"([^,=\s]+)=(\d+\.?\d*)", str(state.flags.get("weights", ""))):
        mesos.roles.setdefault(role, {}).setdefault("weight", float(weight))
    _read_agents(state.slaves, draft)
    detailed = [framework for framework in state.frameworks if framework.tasks is not None]
    names = UniqueNames()
    for framework in detailed:
        mesos.frameworks[framework.id] = _framework(framework, names.take(framework.name or framework.id), draft)
    frameworks = f" and {counted(len(detailed), 'framework')}" if detailed else ""
    draft.say(f"a Mesos master's state, with {counted(len(state.slaves), 'agent')}{frameworks}.")
    if len(detailed) < len(state.frameworks):
        draft.leave_out(
            f"{counted(len(state.frameworks) - len(detailed), 'framework')}: this is /state-summary, which has no "
            "roles or tasks. Give /state."
        )
    if detailed:
        text = "Mesos records no demand or durations, so each framework keeps its tasks and asks for no more."
        draft.assume("workload", text, "mesos")


def _read_agents(agents: list[Agent], draft: Draft) -> None:
    known = draft.mesos.agents
    names = UniqueNames()
    names.uses = {group.name: 1 for group in known.values()}
    active = [agent for agent in agents if agent.active and not agent.deactivated]
    for agent in active:
        if agent.id not in known:
            known[agent.id] = agent_group(agent, names.take(agent.hostname or agent.id))
        elif agent.reserved_resources_full is not None:  # /slaves knows more than /state, whichever comes first.
            known[agent.id] = agent_group(agent, known[agent.id].name)
    if len(active) < len(agents):
        draft.leave_out(f"{counted(len(agents) - len(active), 'inactive agent')}, with any tasks there.")
    if any(isinstance(value, str) for agent in active for value in agent.resources.values()):
        draft.leave_out("ports, and other resources that are not amounts.")


def _framework(framework: _Framework, name: str, draft: Draft) -> Framework:
    roles = tuple(framework.roles if framework.roles is not None else [framework.role or "*"])
    alike: dict[tuple[Any, ...], list[str]] = {}
    for task in (*(framework.tasks or ()), *framework.executors):
        firm, revocable = scalars(task.resources)
        size = Counter(firm) + Counter(revocable)
        if size and task.state in _HOLDING and (agent := draft.mesos.agents.get(task.slave_id)):
            role = task.role if len(roles) > 1 and task.role in roles else None
            alike.setdefault((tuple(sorted(size.items())), tuple(sorted(revocable)), role), []).append(agent.name)
    return Framework(
        name=name,
        roles=roles,
        capabilities=tuple(dict.fromkeys(from_wire(each).name for each in framework.capabilities)),
        requests=tuple(
            TaskRequest(
                count=len(hosts), resources=dict(size), role=role, revocable=revocable, hosts=tuple(hosts), running=True
            )
            for (size, revocable, role), hosts in alike.items()
        ),
    )
