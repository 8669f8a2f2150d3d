"""Size: the fewest nodes in a group that meet waiting-time targets, today, under growth and with a rack lost."""

import math
from statistics import fmean

from msgspec import Struct

from dashboard.edits.quantities import plain
from dashboard.edits.systems import System
from dashboard.planning.arrivals import has_work
from dashboard.planning.basis import Basis, basis_of
from dashboard.planning.knobs import GROWTH, Group, find_group, turned
from dashboard.planning.lab import Bench, Lab, require_accepted, seeds_for
from dashboard.planning.search import NodeSearch
from dashboard.planning.stress import checked_growth
from dashboard.planning.targets import Targets, missed, tightest, wait_of
from dashboard.planning.trial import WHOLE, Blame, Changes
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import NodeGroup

ABOVE = (1.12, 1.25)  # Of the answer.
BELOW = (0.92, 0.84, 0.76, 0.68)
STEEP = 3  # Times the target.
MOST_POINTS = 12


class SizeQuestion(Struct, frozen=True):
    targets: Targets
    system: System = "yarn"
    group: str = ""  # Default: the largest.
    growth: float = 0  # Percent.
    lose_rack: bool = False
    price: float | None = None  # Of one node for one hour, in place of the group's own.
    currency: str = "$"
    seeds: int = 1


class Point(Struct, frozen=True):
    nodes: int
    meets: bool
    queue: str  # The one that is furthest past its target, or nearest to it. Empty for the whole cluster.
    wait_p95: float
    target: float
    utilisation: float
    hourly_cost: float


class Case(Struct, frozen=True):
    growth: float
    rack_lost: bool
    nodes: int | None  # None: no number would do.
    checked_from: int  # Every count from this one to the answer was run. At 0, no smaller count can do.
    cause: Blame | None
    curve: list[Point]
    hourly_costs: dict[str, float]  # By queue, at the answer.

    def at(self, nodes: int | None) -> Point | None:
        return next((point for point in self.curve if point.nodes == nodes), None)


class Sizing(Struct, frozen=True):
    basis: Basis
    question: SizeQuestion
    group: str
    partition: str
    today: int
    cases: list[Case]  # Each harder than the one before. The last is the answer.
    settled: bool = True

    @property
    def nodes(self) -> int | None:
        return self.cases[-1].nodes

    @property
    def changes(self) -> Changes:
        return () if self.nodes is None else ((f"nodes:{self.group}", str(self.nodes)),)


def size(scenario: Scenario, question: SizeQuestion, lab: Lab) -> Sizing:
    system = question.system
    scenario, group = prepare(scenario, system, question.targets, question.group, question.price)
    conditions = [(0.0, False)] + [(question.growth, False)] * bool(checked_growth(question.growth))
    if question.lose_rack:
        _require_racks(group)
        conditions.append((question.growth, True))
    bench = Bench(lab, scenario, system, seeds_for(scenario, system, question.seeds))
    basis, cases, start = basis_of(scenario, system, bench.seeds), list[Case](), group.count
    known = (basis, question, group.name, group.partition if isinstance(group, NodeGroup) else "", group.count)
    for number, (growth, rack_lost) in enumerate(conditions):
        stress: Changes = ((GROWTH, plain(growth)),) * bool(growth) + ((f"rack-lost:{group.name}", ""),) * rack_lost
        lab.expect(25 * len(bench.seeds), (number + 1) / len(conditions), "Searching for the fewest nodes")
        search = NodeSearch(bench, group, question.targets, start, stress)

        def so_far(search: NodeSearch = search, number: int = number) -> Sizing:
            return Sizing(*known, [*cases[:number], case_of(search, *conditions[number])], settled=False)

        lab.partial = so_far
        if (nodes := search.find()) is not None:
            _fill_in_curve(search, nodes)
            start = search.find(thorough=False) or start  # The curve's points may have turned up a smaller count.
        cases.append(case_of(search, growth, rack_lost))
    return Sizing(*known, cases)


def prepare(
    scenario: Scenario, system: System, targets: Targets, name: str, price: float | None
) -> tuple[Scenario, Group]:
    """The scenario with the price that was given, and the group. Raises if the question cannot be asked."""
    targets.check()
    name = find_group(scenario, system, name).name
    require_accepted(scenario, system)
    if not has_work(scenario, system):
        raise InputError("This cluster has no workload, so nothing waits. Add apps or a generator first.")
    if price is not None:
        if not 0 <= price <= 10**9:
            raise InputError(f"The price is {price:g}, but must be from 0 to 1,000,000,000.")
        scenario = turned(scenario, system, ((f"price:{name}", plain(price)),))
    return scenario, find_group(scenario, system, name)


def case_of(search: NodeSearch, growth: float = 0, rack_lost: bool = False) -> Case:
    curve = []
    for nodes, runs in sorted(search.tried.items()):
        if all(run.complete for run in runs):
            queue, used = tightest(search.limits, runs), fmean(run.of(WHOLE).utilisation for run in runs)
            figures = (wait_of(runs, queue), search.limits[queue], used, runs[0].hourly_cost)
            curve.append(Point(nodes, not missed(search.limits, runs), queue, *figures))
    curve = _thinned(curve, search.best, search.group.count)
    runs = [] if search.best is None else search.tried[search.best]
    queues = dict.fromkeys(queue for run in runs for queue in run.hourly_costs)
    costs = {queue: fmean(run.hourly_costs.get(queue, 0) for run in runs) for queue in queues}
    return Case(growth, rack_lost, search.best, search.checked_from, search.cause, curve, costs)


def _thinned(curve: list[Point], answer: int | None, today: int) -> list[Point]:
    """The search may have run a hundred counts. A dozen show the curve."""
    kept = {today, *(() if answer is None else (answer - 1, answer)), *(point.nodes for point in curve[-1:])}
    every = math.ceil(len(curve) / MOST_POINTS)
    return [point for at, point in enumerate(curve) if (at % every == 0 and point.nodes) or point.nodes in kept]


def _fill_in_curve(search: NodeSearch, answer: int) -> None:
    """Today's count, and a few around the answer where the search left no full run nearby."""

    def is_new(count: int) -> bool:
        full = (other for other, runs in search.tried.items() if all(run.complete for run in runs))
        return count > 0 and all(abs(count - other) > 0.05 * answer for other in full)

    above = {round(answer * share) for share in ABOVE} | {answer + 1, answer + 2}
    search.run(sorted({search.group.count, *filter(is_new, above)}))
    # An overloaded cluster is slow to simulate, so go down only until the curve has clearly turned up.
    steep = {queue: STEEP * seconds for queue, seconds in search.limits.items()}
    for count in (round(answer * share) for share in BELOW):
        if any(missed(steep, runs) for runs in search.tried.values() if all(run.complete for run in runs)):
            return
        if is_new(count):
            search.run([count])


def _require_racks(group: Group) -> None:
    if not isinstance(group, NodeGroup):
        raise InputError("Mesos agents have no racks. Ask without losing one.")
    if len(set(group.rack_names)) == 1 or (not group.rack_names and group.racks == 1):
        raise InputError(f"All of {group.name} is in one rack, so no number of nodes outlasts it. Give it more racks.")
