"""Compare: what differs between a baseline and a candidate, and what that does to each queue."""

import math
from collections.abc import Iterable

from msgspec import Struct

from dashboard.edits.quantities import read_number
from dashboard.edits.systems import TITLES, System
from dashboard.planning.arrivals import has_work, with_arrivals_of
from dashboard.planning.basis import Basis, basis_of
from dashboard.planning.costs import hourly_cost
from dashboard.planning.differences import Difference, differences, patch
from dashboard.planning.intervals import Effect, paired
from dashboard.planning.knobs import groups_of
from dashboard.planning.lab import Bench, Lab, Runs, require_accepted, seeds_for
from dashboard.planning.metrics import METRICS, metric_named
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import quoted

SEEDS = 10


class CompareQuestion(Struct, frozen=True):
    baseline: Scenario
    system: System = "yarn"
    seeds: int = SEEDS


class QueueEffects(Struct, frozen=True):
    queue: str  # Empty for the whole cluster.
    leaf: bool
    only_in: str  # "baseline" or "candidate", if the other has no such queue.
    effects: dict[str, Effect]  # By metric.


class Comparison(Struct, frozen=True):
    basis: Basis
    baseline: str
    differences: list[Difference]
    patch: str
    queues: list[QueueEffects]
    hourly_cost: tuple[float, float]


def compare(candidate: Scenario, question: CompareQuestion, lab: Lab) -> Comparison:
    """Both sides get the candidate's arrivals, or the baseline's if the candidate has none."""
    system = question.system
    baseline, candidate, notes = same_arrivals(question.baseline, candidate, system)
    require_accepted(baseline, system, "The baseline: ")
    require_accepted(candidate, system)
    seeds = seeds_for(candidate, system, question.seeds)
    found, diff = differences(baseline, candidate, system), patch(baseline, candidate, system)
    costs = hourly_cost(groups_of(baseline, system)), hourly_cost(groups_of(candidate, system))
    before: Runs = []
    after: Runs = []

    def so_far() -> Comparison:
        basis = basis_of(candidate, system, seeds[: len(after)], *notes)
        return Comparison(basis, baseline.name, found, diff, effects_on_queues(before, after), costs)

    sides = [Bench(lab, side, system, seeds) for side in (baseline, candidate)]
    lab.expect(2 * len(seeds), 1, "Running both sides")
    measured = lab.each(side.trial(seed) for seed in seeds for side in sides)
    for old, new in zip(measured, measured, strict=True):
        if refused := old.refused or new.refused:
            raise InputError(refused)
        before.append(old)
        after.append(new)
        if len(after) >= min(3, len(seeds)):  # Fewer give no interval worth showing.
            lab.partial = so_far
    return so_far()


def same_arrivals(baseline: Scenario, candidate: Scenario, system: System) -> tuple[Scenario, Scenario, list[str]]:
    """The two sides as they are run, and a sentence if either was given the other's arrivals."""
    for name, side in (("baseline", baseline), ("candidate", candidate)):
        if getattr(side, system) is None:
            raise InputError(f"The {name} has no {TITLES[system]} cluster, so there is nothing to compare.")
    if has_work(baseline, system) and not has_work(candidate, system):
        return baseline, with_arrivals_of(candidate, baseline, system), ["Both sides run the baseline’s workload."]
    matched = with_arrivals_of(baseline, candidate, system)
    note = "The baseline had other arrivals. So that only settings are compared, both sides run the candidate’s."
    return matched, candidate, [] if matched == baseline else [note]


def effects_on_queues(before: Runs, after: Runs) -> list[QueueEffects]:
    olds, news = ({name: each for run in runs for name, each in run.queues.items()} for runs in (before, after))
    rows = []
    for queue, figures in (news | {name: each for name, each in olds.items() if name not in news}).items():
        sides = [[run.of(queue) for run in runs] for runs in (before, after)]
        effects = {name: paired(*([getattr(each, name) for each in side] for side in sides)) for name in METRICS}
        only_in = "candidate" if queue not in olds else "baseline" if queue not in news else ""
        rows.append(QueueEffects(queue, figures.leaf, only_in, effects))
    return rows


class Threshold(Struct, frozen=True):
    """How much worse a figure may get in any queue: an amount, or a share of the baseline's."""

    metric: str
    amount: float
    relative: bool


class Breach(Struct, frozen=True):
    queue: str
    metric: str
    effect: Effect


def read_threshold(text: str) -> Threshold:
    name, equals, limit = (part.strip() for part in text.partition("="))
    if not (equals and limit) or limit.startswith("-"):
        raise InputError(f"{quoted(text)} is not a threshold. Write one as wait_p95=60s, wait_p95=10% or rejected=0.")
    metric = metric_named(name)
    if limit.endswith("%"):
        return Threshold(metric.name, read_number(limit[:-1]) / 100, True)
    return Threshold(metric.name, metric.read(limit), False)


def breaches(comparison: Comparison, thresholds: Iterable[Threshold]) -> list[Breach]:
    """A loss counts if it is past the threshold and beyond noise. Work that newly never starts always counts."""
    found = []
    for threshold in thresholds:
        for row in comparison.queues:
            effect = row.effects[threshold.metric]
            allowed = threshold.amount * (effect.before if threshold.relative and math.isfinite(effect.before) else 1)
            worse = METRICS[threshold.metric].verdict(effect) == "worse" and abs(effect.change) > allowed
            if worse or effect.newly_never:
                found.append(Breach(row.queue, threshold.metric, effect))
    return found
