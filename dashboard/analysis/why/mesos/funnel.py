"""A framework's path through the master's checks and the allocator's rules."""

from dashboard.analysis import mesos_funnel
from dashboard.analysis.mesos import amounts_words
from dashboard.analysis.units import counted
from dashboard.analysis.why.episodes import Episode
from dashboard.analysis.why.model import REASON_NAMED, Funnel, Phrase, Setting, Stage, Verdict
from dashboard.analysis.why.phrases import MESOS
from dashboard.core.ledger import MASTER
from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.mesos.flags import BY_NAME
from dashboard.core.mesos.needs import task_fault
from dashboard.core.mesos.resources import as_amounts
from dashboard.core.mesos.roles import refusal_of
from dashboard.scenario.mesos import Framework


def explain(cluster: MesosCluster, episode: Episode) -> tuple[Funnel, Phrase | None]:
    framework = cluster.schedulers[episode.app].framework
    waiting = [] if episode.refused else mesos_funnel.funnels(cluster, framework.name, request=episode.request)
    path = next((each for each in waiting if each.reason == episode.reason), None)
    funnel = _waiting(cluster, framework, path, episode.code) if path else _refused(cluster, episode)
    return funnel, MESOS.get(episode.code)


def _refused(cluster: MesosCluster, episode: Episode) -> Funnel:
    scheduler, names = cluster.schedulers[episode.app], cluster.ledger.resources
    framework, total, agents = scheduler.framework, as_amounts(cluster.allocator.total), len(cluster.allocator.agents)
    settings: tuple[Setting, ...]
    if episode.request == MASTER:
        rule, text, needs = "Subscription", f"The master refuses it: {refusal_of(framework)}.", 0.0
        settings = (Setting("roles", ", ".join(framework.roles)), _capability(framework, "MULTI_ROLE"))
    else:
        request = framework.requests[episode.request]
        fault, needs = task_fault(request, scheduler.roles), request.resources.get(names[0], 0)
        rule, text = "Launch", f"The master refuses it: {fault}." if fault else REASON_NAMED[episode.code].meaning
        answer = Setting("answer_seconds", f"{framework.answer_seconds:g}")
        settings = (
            (Setting("roles", ", ".join(scheduler.roles)),) if fault else (answer, _flag(cluster, "offer_timeout"))
        )
    whole = f"{counted(agents, 'agent')} with {amounts_words(total, names)}."
    first = Stage("The cluster", "", "passes", agents, total[0], total[0], whole)
    return Funnel(names[0], needs, [first, Stage(rule, episode.code, "binds", 0, 0, 0, text, settings)])


def _waiting(cluster: MesosCluster, framework: Framework, path: mesos_funnel.Funnel, code: str) -> Funnel:
    decisive = next((stage for stage in path.stages if stage.decisive), path.stages[-1])
    at = min(((decisive.amounts[at] / need, at) for at, need in enumerate(path.size) if need), default=(0, 0))[1]
    stages = []
    for stage in path.stages:
        verdict: Verdict = "binds" if stage.decisive else "passes"
        text = "" if stage.arithmetic == mesos_funnel.NO_EFFECT else stage.arithmetic
        if stage.decisive:
            text = f"{REASON_NAMED[code].meaning} {text}".strip()
        settings = () if not text else _settings(cluster, framework, path.role, stage.setting)
        left = stage.amounts[at]
        stages.append(Stage(stage.rule, stage.code, verdict, stage.fitting, left, left, text, settings))
    if not decisive.decisive:
        last = stages[-1]
        text = f"{path.turn} {REASON_NAMED[code].meaning}"
        stages.append(
            Stage(
                "Its turn",
                code,
                "binds",
                last.nodes,
                last.left,
                last.left,
                text,
                (_flag(cluster, "allocation_interval"),),
            )
        )
    return Funnel(cluster.ledger.resources[at], path.size[at], stages)


def _settings(cluster: MesosCluster, framework: Framework, role: str, name: str) -> tuple[Setting, ...]:
    if name.isupper():
        return (_capability(framework, name),)
    if name == "min_allocatable_resources" and framework.min_allocatable_resources is not None:
        return (Setting(name, " or ".join(map(_scalars, framework.min_allocatable_resources))),)
    if name in BY_NAME:
        return (_flag(cluster, name),)
    if name in ("limit", "guarantee"):
        roles = [each for each in cluster.mesos.roles if getattr(each, name) and (name != "limit" or each.name == role)]
        return tuple(Setting(f"{each.name}: {name}", _scalars(getattr(each, name))) for each in roles[:3])
    if name == "refuse_seconds":
        return (Setting(name, f"{framework.refuse_seconds:g}"),)
    if name == "lacks":
        return tuple(
            Setting(f"{each.name}: lacks", ", ".join(each.lacks)) for each in cluster.mesos.agents if each.lacks
        )[:3]
    if name == "reservations":
        held = [(group.name, each) for group in cluster.mesos.agents for each in group.reservations][:3]
        return tuple(
            Setting(f"{group}: reserved for {each.roles[-1]}", _scalars(each.resources)) for group, each in held
        )
    return ()


def _scalars(amounts: dict[str, float]) -> str:
    return ";".join(f"{name}:{amount:g}" for name, amount in amounts.items())


def _capability(framework: Framework, name: str) -> Setting:
    return Setting(name, "on" if name in framework.capabilities else "off")


def _flag(cluster: MesosCluster, name: str) -> Setting:
    given = cluster.mesos.flags.get(name)
    return Setting(f"--{name}", str(BY_NAME[name].default if given is None else given) or "none", given is None)
