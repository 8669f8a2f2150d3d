"""Why one framework's task waits: each of the allocator's rules in order, with its arithmetic and its setting."""

from typing import NamedTuple

from dashboard.analysis.mesos import amounts_words, resource_words
from dashboard.analysis.units import counted, duration
from dashboard.core import reasons
from dashboard.core.ledger import OPEN, Amounts
from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.mesos.funnel import Step, steps_of
from dashboard.core.mesos.resources import PLENTY, Quantities, as_amounts
from dashboard.core.mesos.schedulers import Ask
from dashboard.core.mesos.survey import Survey
from dashboard.core.reasons import REASONS

# Each rule's plain name, and the capability, flag or scenario field that changes it.
RULES = {
    reasons.NO_AGENTS: ("The agents that it may run on", "agents"),
    reasons.NEEDS_GPU_RESOURCES: ("Agents with GPUs", "GPU_RESOURCES"),
    reasons.NEEDS_REGION_AWARE: ("Agents in other regions", "REGION_AWARE"),
    reasons.OLD_AGENT: ("Agents too old for its roles", "lacks"),
    reasons.RESERVED_FOR_OTHERS: ("Reservations of other roles", "reservations"),
    reasons.NEEDS_SHARED_RESOURCES: ("Shared volumes", "SHARED_RESOURCES"),
    reasons.NEEDS_REVOCABLE_RESOURCES: ("Revocable resources", "REVOCABLE_RESOURCES"),
    reasons.NEEDS_RESERVATION_REFINEMENT: ("Refined reservations", "RESERVATION_REFINEMENT"),
    reasons.QUOTA_LIMIT: ("The role’s quota limit", "limit"),
    reasons.CLUSTER_FULL: ("What tasks use", "agents"),
    reasons.OFFERS_HELD: ("What is held in offers", "offer_timeout"),
    reasons.QUOTA_HEADROOM: ("Headroom for guarantees", "guarantee"),
    reasons.MINIMUM_OFFER: ("The smallest offer", "min_allocatable_resources"),
    reasons.SUPPRESSED: ("Its own suppression", "suppress"),
    reasons.OFFER_FILTERED: ("Its own decline filters", "refuse_seconds"),
}
NO_EFFECT = "Takes nothing away."
SAME_RULE = {reasons.FRAGMENTED: reasons.CLUSTER_FULL, reasons.OFFER_UNANSWERED: reasons.OFFERS_HELD}


class Stage(NamedTuple):
    code: str  # Of the reason that this rule gives.
    rule: str
    setting: str
    agents: int  # Those with anything left after it.
    fitting: int  # Those on which the task still fits.
    amounts: Amounts  # What is left, by `ledger.resources`.
    arithmetic: str
    decisive: bool  # Is this the rule that the task waits for?


class Funnel(NamedTuple):
    request: int  # Its position among the framework's.
    role: str
    waiting: int
    size: Amounts
    reason: int
    stages: list[Stage]
    turn: str  # Where the framework stands in the order of offers.


def funnels(cluster: MesosCluster, framework: str, most: int = 20, request: int | None = None) -> list[Funnel]:
    """One for each request of that framework that waits at the time which the run has reached, oldest first."""
    survey = Survey(cluster.stocks, cluster.ledger.time)
    asks = [ask for each in cluster.schedulers if each.framework.name == framework for ask in each.asks]
    return [_funnel(survey, ask) for ask in [ask for ask in asks if request in (None, ask.request)][:most]]


def _funnel(survey: Survey, ask: Ask) -> Funnel:
    steps = steps_of(survey, ask.scheduler.seats[ask.role], ask.need, ask.hosts)
    stages = [
        Stage(
            REASONS[step.reason].code,
            *RULES[step.reason],
            step.agents,
            step.fitting,
            step.amounts,
            _arithmetic(survey, ask, before, step),
            step.reason == SAME_RULE.get(ask.reason, ask.reason),
        )
        for before, step in zip([steps[0], *steps], steps, strict=False)
    ]
    return Funnel(ask.request, ask.role, ask.left, as_amounts(ask.need.amounts), ask.reason, stages, _turn(survey, ask))


def _arithmetic(survey: Survey, ask: Ask, before: Step, step: Step) -> str:
    names, seat = survey.allocator.kinds.names, ask.scheduler.seats[ask.role]

    def words(quantities: Quantities) -> str:
        return amounts_words(as_amounts(quantities), names)

    def subtractions(whole: Quantities, part: Quantities, of_whole: str, of_part: str, resources: list[int]) -> str:
        return " ".join(
            f"{resource_words(whole[at] / 1000, names[at])} {of_whole} − {resource_words(part[at] / 1000, names[at])} "
            f"{of_part} leaves {resource_words(max(0, whole[at] - part[at]) / 1000, names[at])}."
            for at in resources
        )

    if step.reason == reasons.NO_AGENTS:
        hosts = f"{step.fitting:,} of {counted(step.agents, 'agent')}"
        return f"A task needs {words(ask.need.amounts)}. Empty, {hosts} could hold one."
    if step.reason == reasons.QUOTA_LIMIT and seat.quota and min(seat.quota.limit) < PLENTY:
        limited = [at for at, limit in enumerate(seat.quota.limit) if limit < PLENTY]
        return subtractions(seat.quota.limit, seat.quota.consumed, "limit", "consumed", limited)
    if step.reason == reasons.QUOTA_HEADROOM and survey.budget.holds_back:
        wanted = [at for at, required in enumerate(survey.budget.required) if required]
        sums = subtractions(survey.allocator.spare, survey.budget.required, "free", "of unmet guarantees", wanted)
        own = survey.budget.unmet.get(seat.quota) if seat.quota else None
        return f"{sums} Its own guarantee adds {words(own)}." if own else sums
    removed = tuple(round(old - new, 3) for old, new in zip(before.amounts, step.amounts, strict=True))
    if not any(removed):
        return NO_EFFECT
    taken = f"Takes away {amounts_words(removed, names)}, and leaves {amounts_words(step.amounts, names)}."
    if step.reason == reasons.MINIMUM_OFFER:
        return f"An offer must hold {' or '.join(map(words, seat.minimums))}. {taken}"
    if step.reason == reasons.OFFER_FILTERED and 0 < (ready := survey.ready_at(seat, ask.need, ask.hosts)) < OPEN:
        return f"{taken} The first filter that matters expires in {duration((ready - survey.now) / 1000)}."
    return taken


def _turn(survey: Survey, ask: Ask) -> str:
    sorter, node = survey.allocator.sorter, ask.scheduler.seats[ask.role].node
    order = sorter.order(sorter.root)
    if node not in order:
        return "It takes no offers while it is suppressed."
    role = sorter.role(ask.role)
    share, resource = sorter.dominant(role.held)
    holds = f"{share:.1%} of the cluster’s {survey.allocator.kinds.names[resource]}" if share else "nothing"
    place = f"{order.index(node) + 1:,} of {len(order):,}"
    return f"It is number {place} in line. Its role holds {holds}, at weight {role.weight:g}."
