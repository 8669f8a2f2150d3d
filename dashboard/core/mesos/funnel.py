"""One framework's path through the allocator's rules: how many agents, and how much of them, survive each."""

from typing import NamedTuple

from dashboard.core import reasons
from dashboard.core.ledger import Amounts
from dashboard.core.mesos.agents import Profile
from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.mesos.needs import Need
from dashboard.core.mesos.resources import Kind, Kinds, Quantities, as_amounts, as_resources
from dashboard.core.mesos.rule_sets import MINIMUM, RULES, SIGHT_RULES, pool, seen
from dashboard.core.mesos.rules import Seat, Viewer, meets_minimum
from dashboard.core.mesos.survey import Hosts, Survey, add_up


class Step(NamedTuple):
    reason: int  # What a task waits for when this rule stops it.
    agents: int  # Those with anything left to offer after it.
    fitting: int  # Those of them on which the task fits.
    amounts: Amounts  # What is left of them all.


class Sight(NamedTuple):
    visible: Amounts
    hidden: dict[int, Amounts]  # By the reason of the first rule that hides it.


def steps_of(survey: Survey, seat: Seat, need: Need, hosts: Hosts) -> list[Step]:
    """The whole cluster, then each rule in order, then the framework's own suppression and filters."""
    steps = [_step(survey, seat, need, hosts, 0, reasons.NO_AGENTS)]
    rules = 0
    for rule, reason in RULES.items():
        rules |= rule
        steps.append(_step(survey, seat, need, hosts, rules, reason))
    if seat.suppressed:
        nothing = as_amounts(survey.allocator.kinds.zero())
        return [*steps, Step(reasons.SUPPRESSED, 0, 0, nothing), Step(reasons.OFFER_FILTERED, 0, 0, nothing)]
    last = steps[-1]
    unsuppressed = Step(reasons.SUPPRESSED, last.agents, last.fitting, last.amounts)
    return [*steps, unsuppressed, _step(survey, seat, need, hosts, rules, reasons.OFFER_FILTERED)]


def _step(survey: Survey, seat: Seat, need: Need, hosts: Hosts, rules: int, reason: int) -> Step:
    agents = 0
    fitting = 0
    together: dict[Kind, int] = {}
    for stock in survey.stocks_of(hosts):
        resources = seen(seat.viewer, stock.profile, pool(stock, rules), rules)
        offer = survey.trim(seat, resources, rules)
        if not offer or (rules & MINIMUM and not meets_minimum(offer, seat.minimums)):
            continue
        chosen = [agent for agent in stock.agents if hosts is None or agent in hosts]
        if reason == reasons.OFFER_FILTERED:
            chosen = [agent for agent in chosen if not seat.filtered_until(agent, offer, survey.now)]
        agents += len(chosen)
        fitting += 0 if need.pick(offer) is None else len(chosen)
        add_up(together, resources, len(chosen))
    # A limit and the headroom hold for the sum, not for each agent.
    left = survey.trim(seat, as_resources(together), rules)
    return Step(reason, agents, fitting, as_amounts(survey.allocator.kinds.sum(left)))


def sight_of(cluster: MesosCluster, app: int, time: int) -> Sight:
    """What a framework could be offered of the cluster, in any of its roles, if all of it were idle."""
    scheduler = cluster.schedulers[app]
    profiles = next((layout.profiles for layout in reversed(cluster.ledger.layouts) if layout.time <= time), {})
    viewers = [Viewer(role, scheduler.capabilities) for role in scheduler.roles]
    left = _seen_by(viewers, profiles, 0, cluster.kinds)
    hidden: dict[int, Amounts] = {}
    rules = 0
    for rule, reason in SIGHT_RULES.items():
        rules |= rule
        lost, left = left, _seen_by(viewers, profiles, rules, cluster.kinds)
        for resource in range(len(lost)):
            lost[resource] -= left[resource]
        if any(lost):
            hidden[reason] = as_amounts(lost)
    if scheduler.refused != reasons.NO_REASON:
        hidden[scheduler.refused] = as_amounts(left)
        left = cluster.kinds.zero()
    return Sight(as_amounts(left), hidden)


def _seen_by(viewers: list[Viewer], profiles: dict[Profile, int], rules: int, kinds: Kinds) -> Quantities:
    together = kinds.zero()
    for profile, agents in profiles.items():
        for part in {part for viewer in viewers for part in seen(viewer, profile, profile.total, rules)}:
            together[part.kind.resource] += part.amount * agents
    return together
