"""For each rule that holds a Mesos framework up, the changes that would move it. `push` is as for YARN."""

import math
from collections.abc import Iterator, Sequence

from dashboard.analysis.mesos import resource_words
from dashboard.analysis.units import counted, duration
from dashboard.analysis.why.episodes import Episode
from dashboard.analysis.why.model import Lever
from dashboard.core.ledger import MASTER
from dashboard.core.mesos.resources import as_amounts
from dashboard.core.mesos.roles import DEFAULT_ROLE, name_fault
from dashboard.core.simulation import Run
from dashboard.edits.changes import Change
from dashboard.edits.records import copy_name
from dashboard.scenario.mesos import AgentGroup, Framework, TaskRequest
from dashboard.scenario.wording import listed

Levers = Iterator[Lever]
CROWDED = ("CLUSTER_FULL", "FRAGMENTED", "QUOTA_HEADROOM", "RESERVED_FOR_OTHERS", "OFFERS_HELD", "NO_AGENTS")


class Case:
    def __init__(self, run: Run, episode: Episode) -> None:
        assert run.mesos
        self.scenario, self.cluster, self.mesos, self.episode = run.scenario, run.mesos, run.mesos.mesos, episode
        self.scheduler = run.mesos.schedulers[episode.app]
        self.framework = self.scheduler.framework
        self.place = ("mesos", "frameworks", self.mesos.frameworks.index(self.framework))
        is_whole = episode.request == MASTER
        self.request = TaskRequest(resources={}) if is_whole else self.framework.requests[episode.request]
        self.role = self.request.role or next(iter(self.scheduler.roles), DEFAULT_ROLE)

    def own(self, title: str, field: str, value: object) -> Lever:
        return Lever(
            f"{field} {title}" if field == "capabilities" else field, title, [Change((*self.place, field), value)]
        )

    def rewrite(self, title: str, field: str, value: object) -> Lever:
        return Lever(field, title, [Change((*self.place, "requests", self.episode.request, field), value)])

    def flag(self, title: str, name: str, value: object) -> Lever:
        return Lever(name, title, [Change(("mesos", "flags"), {**self.mesos.flags, name: value})])


def levers(case: Case, push: int) -> Levers:
    code, framework = case.episode.code, case.framework
    if code.startswith("NEEDS_"):
        capability = code.removeprefix("NEEDS_")
        yield case.own(f"Give {framework.name} {capability}", "capabilities", (*framework.capabilities, capability))
    if code == "NEEDS_GPU_RESOURCES":
        yield case.flag("Offer GPU agents to every framework", "filter_gpu_resources", False)
    if code in LEVERS:
        yield from LEVERS[code](case, push)
    if code in CROWDED:
        yield from _more_agents(case, push)


def _roles(case: Case, push: int) -> Levers:
    roles = tuple(dict.fromkeys(role for role in case.framework.roles if not name_fault(role))) or (DEFAULT_ROLE,)
    yield case.own(f"Subscribe as {listed(roles)}", "roles", roles)


def _task(case: Case, push: int) -> Levers:
    request, roles = case.request, case.scheduler.roles
    if not roles:
        yield from _roles(case, push)
    elif request.role not in (None, *roles):
        yield case.rewrite(f"Launch it as {roles[0]}", "role", None)
    elif (gpus := request.resources.get("gpus", 0)) % 1:
        yield case.rewrite(
            f"Ask for {counted(math.ceil(gpus), 'whole GPU')}",
            "resources",
            request.resources | {"gpus": math.ceil(gpus)},
        )
    elif request.revocable:
        yield case.rewrite("Use no revocable resources", "revocable", ())
    else:
        yield case.rewrite("Ask for the smallest amount that is offered", "resources", {"cpus": 0.01, "mem": 32})


def _relaunch(case: Case, push: int) -> Levers:
    yield case.own(f"Have {case.framework.name} launch dropped tasks again", "relaunch", True)
    yield from _answer(case, push)


def _answer(case: Case, push: int) -> Levers:
    yield case.own(f"Have {case.framework.name} answer offers at once", "answer_seconds", 0)


def _suitable(case: Case, push: int) -> Levers:
    request = case.request
    if request.hosts:
        yield case.rewrite("Let it run on any agent", "hosts", ())
    if request.revocable:
        yield case.rewrite("Use no revocable resources", "revocable", ())
    if request.volume:
        yield case.rewrite(f"Do without the volume {request.volume}", "volume", None)
    if case.mesos.agents and not any(_tasks_on(group, request) for group in case.mesos.agents):
        largest = {name: max(each.resources.get(name, 0) for each in case.mesos.agents) for name in request.resources}
        cut = {name: most for name, most in largest.items() if most < request.resources[name]}
        if cut and all(cut.values()):
            words = " and ".join(resource_words(most, name) for name, most in cut.items())
            yield case.rewrite(f"Ask for {words} a task", "resources", request.resources | cut)


def _upgrade(case: Case, push: int) -> Levers:
    for position, group in enumerate(case.mesos.agents):
        if group.lacks:
            yield Lever(
                f"upgrade {group.name}",
                f"Upgrade the {group.name} agents",
                [Change(("mesos", "agents", position, "lacks"), ())],
            )


def _unreserve(case: Case, push: int) -> Levers:
    lists: dict[str, Sequence[AgentGroup | Framework]] = {
        "agents": case.mesos.agents,
        "frameworks": case.mesos.frameworks,
    }
    for kind, holders in lists.items():
        for position, holder in enumerate(holders):
            kept = tuple(each for each in holder.reservations if f"{case.role}/".startswith(f"{each.roles[-1]}/"))
            if kept != holder.reservations:
                title = f"Drop the reservations of {holder.name} for other roles"
                yield Lever(title, title, [Change(("mesos", kind, position, "reservations"), kept)])
    yield from _suitable(case, push)


def _limit(case: Case, push: int) -> Levers:
    seat = case.scheduler.seats[case.role]
    consumed = dict(zip(case.cluster.ledger.resources, as_amounts(seat.account.consumed), strict=True))
    for position, role in enumerate(case.mesos.roles):
        if role.name == seat.account.role:
            wanted = case.episode.containers * push
            needed = {
                name: round(consumed.get(name, 0) + wanted * case.request.resources.get(name, 0), 3)
                for name in role.limit
            }
            larger = {name: amount for name, amount in needed.items() if amount > role.limit[name]}
            words = " and ".join(resource_words(amount, name) for name, amount in larger.items())
            change = Change(("mesos", "roles", position, "limit"), role.limit | larger)
            yield Lever("limit", f"Raise the limit of {role.name} to {words}", [change])


def _headroom(case: Case, push: int) -> Levers:
    """Take what the tasks need off the largest guarantee that others have of it."""
    wanted = {name: amount * case.episode.containers * push for name, amount in case.request.resources.items()}
    others = [
        (at, role)
        for at, role in enumerate(case.mesos.roles)
        if role.name != case.role and wanted.keys() & role.guarantee.keys()
    ]
    for position, role in sorted(others, key=lambda each: -sum(each[1].guarantee.values()))[:2]:
        smaller = {name: round(max(0, amount - wanted.get(name, 0)), 3) for name, amount in role.guarantee.items()}
        words = " and ".join(resource_words(amount, name) for name, amount in smaller.items())
        change = Change(("mesos", "roles", position, "guarantee"), smaller)
        yield Lever(f"guarantee {role.name}", f"Lower the guarantee of {role.name} to {words}", [change])


def _others(case: Case, title: str, field: str, value: object, chosen: list[int]) -> Levers:
    if chosen:
        changes = [Change(("mesos", "frameworks", position, field), value) for position in chosen]
        yield Lever(field, title.format(listed((case.mesos.frameworks[at].name for at in chosen), 3)), changes)


def _held(case: Case, push: int) -> Levers:
    holders = [(at, each) for at, each in enumerate(case.mesos.frameworks) if case.cluster.schedulers[at].offers]
    if "offer_timeout" not in case.mesos.flags:
        yield case.flag("Take back offers that have no answer after 30 s", "offer_timeout", "30secs")
    yield from _others(
        case, "Have {} decline unused offers", "hoard", False, [at for at, each in holders if each.hoard]
    )
    slow = [at for at, each in holders if each.answer_seconds]
    yield from _others(case, "Have {} answer offers at once", "answer_seconds", 0, slow)


def _minimum(case: Case, push: int) -> Levers:
    title = f"Let {case.framework.name} be offered as little as one task needs"
    yield case.own(
        title, "min_allocatable_resources", (*(case.framework.min_allocatable_resources or ()), case.request.resources)
    )


def _revive(case: Case, push: int) -> Levers:
    event = {"at": case.episode.start / 1000, "kind": "revive", "target": case.framework.name}
    title = f"Have {case.framework.name} revive its offers when it has work"
    yield Lever("revive", title, [Change(("events", len(case.scenario.events)), event)])


def _filters(case: Case, push: int) -> Levers:
    seconds = 5 if case.framework.refuse_seconds > 5 else 1
    yield case.own(f"Have {case.framework.name} refuse offers for only {duration(seconds)}", "refuse_seconds", seconds)
    yield case.own(
        f"Have {case.framework.name} suppress and revive offers as its work comes and goes", "suppress", True
    )


def _starved(case: Case, push: int) -> Levers:
    rivals = [at for at, each in enumerate(case.mesos.frameworks) if each is not case.framework and not each.suppress]
    yield from _others(case, "Have {} suppress offers while idle", "suppress", True, rivals)
    yield from _others(case, "Have {} refuse offers for an hour", "refuse_seconds", 3600, rivals)


def _tasks_on(group: AgentGroup, request: TaskRequest) -> int:
    shares = [group.resources.get(name, 0) // amount for name, amount in request.resources.items() if amount]
    return int(min(shares, default=1))


def _more_agents(case: Case, push: int) -> Levers:
    request, agents = case.request, case.mesos.agents
    if request.hosts:
        yield case.rewrite("Let it run on any agent", "hosts", ())
        return
    groups = [(position, group) for position, group in enumerate(agents) if _tasks_on(group, request)]
    if not groups:
        taken = {group.name for group in agents}
        resources = (agents[0].resources if agents else {}) | {
            name: max([amount, *(each.resources.get(name, 0) for each in agents)])
            for name, amount in request.resources.items()
        }
        added = {"name": copy_name("extra", taken) if "extra" in taken else "extra", "resources": resources}
        yield Lever("agent", "Add an agent that is large enough", [Change(("mesos", "agents", len(agents)), added)])
        return

    def plainness(each: tuple[int, AgentGroup]) -> tuple[bool, bool, int]:
        group = each[1]
        special = (
            group.lacks
            or group.reservations
            or group.region not in (None, case.mesos.region)
            or "gpus" in group.resources
        )
        has_volume = request.volume in [volume.name for volume in group.volumes]
        return has_volume or bool(request.revocable and group.revocable), not special, group.count

    position, group = max(groups, key=plainness)
    count = group.count + min(
        math.ceil(case.episode.containers / _tasks_on(group, request)) * push, 2 * max(group.count, 2)
    )
    yield Lever(
        "nodes",
        f"Grow {group.name} to {counted(count, 'agent')}",
        [Change(("mesos", "agents", position, "count"), count)],
    )


LEVERS = {
    "INVALID_ROLES": _roles,
    "INVALID_TASK": _task,
    "LAUNCH_DROPPED": _relaunch,
    "NO_AGENTS": _suitable,
    "OLD_AGENT": _upgrade,
    "RESERVED_FOR_OTHERS": _unreserve,
    "QUOTA_LIMIT": _limit,
    "OFFERS_HELD": _held,
    "QUOTA_HEADROOM": _headroom,
    "MINIMUM_OFFER": _minimum,
    "SUPPRESSED": _revive,
    "OFFER_FILTERED": _filters,
    "OFFER_STARVED": _starved,
    "OFFER_UNANSWERED": _answer,
}
