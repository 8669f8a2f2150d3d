"""Tune: capacities and limits that meet the targets on today's nodes, checked on fresh seeds. Retune, or buy?"""

import math
from itertools import islice
from random import Random
from statistics import fmean
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from dashboard.edits.systems import System
from dashboard.planning.basis import Basis, basis_of
from dashboard.planning.compare import QueueEffects, effects_on_queues
from dashboard.planning.dials import Dial, Position, changes_at, dials_of, settled, starting_position
from dashboard.planning.differences import Difference, differences, patch
from dashboard.planning.intervals import paired
from dashboard.planning.knobs import turned
from dashboard.planning.lab import Bench, Lab, Runs, seeds_for
from dashboard.planning.moves import moves
from dashboard.planning.search import NodeSearch
from dashboard.planning.size import Case, case_of, prepare
from dashboard.planning.targets import Limits, Targets, missed, wait_of
from dashboard.planning.trial import Changes
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

BATCH = 4
TRIES = 32
SEEDS = 3
MOST_TRIES = 2_000
SAFETY = 0.5  # The search aims this far inside each target, since fresh seeds will differ.
LEAST_GAIN = 0.15  # In shortfall: a wait about 5% shorter.
NEVER = 10**7  # Seconds that stand for an infinite wait in a score.


class TuneQuestion(Struct, frozen=True):
    targets: Targets
    system: System = "yarn"
    bounds: dict[str, tuple[float | None, float | None]] = {}
    tries: int = TRIES
    seeds: int = SEEDS
    fresh_seeds: int = 10
    group: str = ""  # Whose nodes would be bought. Default: the largest.
    price: float | None = None
    currency: str = "$"
    consider_buying: bool = True


class Tuning(Struct, frozen=True):
    basis: Basis  # Its seeds are those of the figures: the fresh ones, once the search is over.
    question: TuneQuestion
    group: str
    today: int
    hourly_cost: float
    search_seeds: list[int]
    tried: int
    limits: Limits
    changes: Changes  # Empty unless they are better than today's settings.
    differences: list[Difference]
    patch: str
    queues: list[QueueEffects]  # Today against tuned.
    today_meets: bool
    tuned_meets: bool
    seeds_met: int  # On how many single seeds the tuned settings met every target.
    buy: Case | None = None  # Sizing with today's settings.
    both: Case | None = None  # Sizing with the tuned ones, if they are not enough alone.
    settled: bool = False

    @property
    def verdict(self) -> Literal["keep", "retune", "both", "buy", "neither"]:
        if self.today_meets or self.tuned_meets:
            return "keep" if self.today_meets else "retune"
        buy, both = (math.inf if case is None or case.nodes is None else case.nodes for case in (self.buy, self.both))
        return "both" if both < buy else "buy" if buy < math.inf else "neither"


class _Climb:
    """Takes the best of a few moves at a time, and then undoes the changes that the result does not need."""

    def __init__(self, bench: Bench, dials: list[Dial], targets: Targets) -> None:
        self.bench = bench
        self.dials = dials
        self.position = starting_position(dials)
        self.today, self.runs = bench.run([(), changes_at(dials, self.position)])
        if self.runs[0].refused:
            raise InputError(f"The scheduler refuses the settings that these bounds force: {self.runs[0].refused}")
        self.limits = targets.limits(self.today)
        self.seen = {self.position}
        self._random = Random(bench.scenario.seed)

    def shortfall(self, runs: Runs, aim: float = SAFETY) -> float:
        """0 once every target is met. A target that is missed counts for more than one that is only near."""
        if not all(run.complete for run in runs):
            return math.inf
        total = 0.0
        for queue, seconds in self.limits.items():
            wait = fmean(min(run.of(queue).wait_p95, NEVER) for run in runs)
            total += math.log(max(1, (wait + 1) / (aim * seconds + 1))) + 2 * math.log(
                max(1, (wait + 1) / (seconds + 1))
            )
        return total

    def score(self, runs: Runs) -> float:
        """Among equals, what is kinder to all the queues wins. That also leads across stretches where no p95 moves."""
        if not all(run.complete for run in runs):
            return math.inf
        waited = fmean(
            math.log1p(sum(each.seconds + NEVER * each.never_started for each in run.blames)) for run in runs
        )
        return self.shortfall(runs) + 0.05 * waited

    def is_gain(self, today: Runs, tuned: Runs) -> bool:
        """Do the new settings meet targets that today's miss, or at least come nearer by more than noise?"""
        if not missed(self.limits, today) or not missed(self.limits, tuned):
            return bool(missed(self.limits, today))
        effect = paired(*([self.shortfall([run], aim=1) for run in runs] for runs in (today, tuned)))
        return effect.direction == "down" and effect.change < -LEAST_GAIN

    def climb(self, tries: int) -> None:
        while len(self.seen) <= tries and self.shortfall(self.runs) > 0:
            late = [queue for queue, seconds in self.limits.items() if wait_of(self.runs, queue) > SAFETY * seconds]
            ideas = islice(moves(self.dials, self.position, self.runs, late, self.bench.system, self._random), 200)
            fresh = (self._if_new(settled(self.dials, move, self.position)) for move in ideas)
            batch = list(islice(filter(None, fresh), min(BATCH, tries + 1 - len(self.seen))))
            if not batch:
                return
            found = zip(batch, self.bench.run([changes_at(self.dials, each) for each in batch]), strict=True)
            position, runs = min(found, key=lambda pair: self.score(pair[1]))
            if self.score(runs) < self.score(self.runs) - 1e-3 or not self.shortfall(runs):
                self.position, self.runs = position, runs

    def simplify(self, tries: int) -> None:
        start, allowed = starting_position(self.dials), 1.02 * self.shortfall(self.runs)
        groups = _halves([at for at, value in enumerate(self.position) if value != start[at]])
        for _ in range(tries):
            if not groups:
                return
            group = groups.pop(0)
            position = settled(self.dials, {at: start[at] for at in group}, self.position) or self.position
            self.seen.add(position)
            (runs,) = self.bench.run([changes_at(self.dials, position)])
            if self.shortfall(runs) <= allowed:
                self.position, self.runs = position, runs
            elif len(group) > 1:
                groups += _halves(group)

    def _if_new(self, position: Position | None) -> Position | None:
        if position is None or position in self.seen:
            return None
        self.seen.add(position)
        return position


def _halves(group: list[int]) -> list[list[int]]:
    return [half for half in (group[: len(group) // 2], group[len(group) // 2 :]) if half]


def _meets(targets: Targets, runs: Runs) -> bool:
    return not missed(targets.limits(runs), runs)


def tune(scenario: Scenario, question: TuneQuestion, lab: Lab) -> Tuning:
    system, targets = question.system, question.targets
    if not 1 <= question.tries <= MOST_TRIES:
        raise InputError(f"The number of tries is {question.tries:,}, but must be from 1 to {MOST_TRIES:,}.")
    scenario, group = prepare(scenario, system, targets, question.group, question.price)
    dials = dials_of(scenario, system, question.bounds)
    seeds = seeds_for(scenario, system, question.seeds)
    fresh = Bench(lab, scenario, system, seeds_for(scenario, system, question.fresh_seeds, after=len(seeds)))
    lab.expect(question.tries * len(seeds), 0.5, "Trying other settings")
    climb = _Climb(Bench(lab, scenario, system, seeds), dials, targets)
    forced = any(not dial.low <= dial.start <= dial.high for dial in dials)

    def outcome(figure_seeds: list[int], today: Runs, tuned: Runs) -> Tuning:
        changes = changes_at(dials, climb.position)
        if not (forced or climb.is_gain(today, tuned)):
            changes, tuned = (), today
        winner, limits = turned(scenario, system, changes), targets.limits(today)
        return Tuning(
            basis=basis_of(scenario, system, figure_seeds),
            question=question,
            group=group.name,
            today=group.count,
            hourly_cost=today[0].hourly_cost,
            search_seeds=seeds,
            tried=len(climb.seen) - 1,
            limits=limits,
            changes=changes,
            differences=differences(scenario, winner, system),
            patch=patch(scenario, winner, system) if changes else "",
            queues=effects_on_queues(today, tuned),
            today_meets=not missed(limits, today) and not forced,
            tuned_meets=not missed(limits, tuned),
            seeds_met=sum(not missed(limits, [run]) for run in tuned),
        )

    lab.partial = lambda: outcome(seeds, climb.today, climb.runs)
    # The fresh seeds decide. If today's settings pass on them, nothing that the search could find would be offered.
    if forced or missed(climb.limits, climb.today) or not _meets(targets, *fresh.run([()])):
        climb.climb(question.tries)
        climb.simplify(question.tries)
    lab.expect(2 * len(fresh.seeds), 0.6, "Checking the winner on fresh seeds")
    today, tuned = fresh.run([(), changes_at(dials, climb.position)])
    result = outcome(fresh.seeds, today, tuned)
    lab.partial = lambda: result

    def sized(changes: Changes, progress: float) -> Case:
        lab.expect(9 * len(fresh.seeds), progress, "Counting the nodes that it would take")
        search = NodeSearch(fresh, group, targets, group.count, changes)
        search.find(thorough=False)
        return case_of(search)

    if question.consider_buying and missed(result.limits, today):
        result = replace(result, buy=sized((), 1 if result.tuned_meets or not result.changes else 0.8))
        if result.changes and not result.tuned_meets:
            result = replace(result, both=sized(result.changes, 1))
    return replace(result, settled=True)
