"""Finding the fewest nodes that meet some targets.

Waits need not fall with each node, because limits and rounding follow the cluster's size. So the search narrows down
to a count that meets the targets where one fewer does not, and then tries every smaller count that it can afford.
"""

import math
from collections.abc import Iterable

from dashboard.core.yarn.config.check import check_without_advice
from dashboard.core.yarn.config.cluster import monitors
from dashboard.edits.systems import System
from dashboard.planning.blame import FIXED, PERMANENT, SHARES
from dashboard.planning.knobs import Group
from dashboard.planning.lab import Bench, Runs
from dashboard.planning.targets import Limits, Targets, allowed_late, covers, missed, tightest, wait_of
from dashboard.planning.trial import Blame, Changes, Hopeless
from dashboard.scenario.base import InputError
from dashboard.scenario.limits import MAX_NODES
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import Request, Stream

SCAN_EFFORT = 150_000  # For the smaller counts: about this many containers.
SCAN_BATCH = 4
MOST_SCANNED = 128
RELAUNCH_ALLOWANCE = 3


class NodeSearch:
    def __init__(self, bench: Bench, group: Group, targets: Targets, start: int, stress: Changes = ()) -> None:
        """`stress` is applied at every count."""
        self.bench = bench
        self.group = group
        self.tried: dict[int, Runs] = {}
        self.cause: Blame | None = None  # What still holds work up at the largest count, if none is enough.
        self._stress = stress
        # With none of the group's nodes up, apps may be refused before they reach the queues that have the targets.
        self._start = max(start, 2)
        (first,) = self.run([self._start])
        if first[0].refused:
            raise InputError(first[0].refused)
        self.limits: Limits = targets.limits(first)
        self._seconds = max(run.seconds for run in first)
        # How much work there is does not depend on the nodes, unless some is asked for again.
        allowance = RELAUNCH_ALLOWANCE if _may_relaunch(bench.scenario, bench.system) else 1
        self._hopeless = [
            [
                Hopeless(queue, seconds * len(first), allowed_late(allowance * run.of(queue).containers))
                for queue, seconds in self.limits.items()
            ]
            for run in first
        ]

    def run(self, counts: Iterable[int], may_give_up: bool = False) -> list[Runs]:
        counts = list(counts)
        resized = (((f"nodes:{self.group.name}", str(count)),) * (count != self.group.count) for count in counts)
        candidates = [nodes + self._stress for nodes in resized]
        found = self.bench.run(candidates, self._hopeless, self._seconds) if may_give_up else self.bench.run(candidates)
        self.tried.update(zip(counts, found, strict=True))
        return found

    @property
    def best(self) -> int | None:
        return min((count for count, runs in self.tried.items() if not missed(self.limits, runs)), default=None)

    @property
    def checked_from(self) -> int:
        """Every count from this one up to the best was run."""
        count = self.best or 0
        while count - 1 in self.tried:
            count -= 1
        return count

    def find(self, thorough: bool = True) -> int | None:
        if self.best is None:
            self._grow()
        self._narrow()
        if thorough and not (self.cause and self.cause.reason in PERMANENT):
            self._scan()
            self._narrow()
        if self.best is not None:
            self.cause = None
        return self.best

    def _grow(self) -> None:
        """In ever larger steps, until the targets are met or more nodes would change nothing."""
        scenario = self.bench.scenario
        groups: list[Group] = [
            *(scenario.yarn.nodes if scenario.yarn else ()),
            *(scenario.mesos.agents if scenario.mesos else ()),
        ]
        most = MAX_NODES - sum(group.count for group in groups) + self.group.count
        count, factor = self._start, 1.5
        while self.best is None:
            earlier, count = self.tried[count], min(most, max(count + 4, math.ceil(count * factor)))
            factor = min(factor * 1.5, 4)
            (runs,) = self.run([count])
            if self.best is None and (count == most or self._is_beyond_nodes(earlier, runs, count)):
                self.cause = self._cause(runs)
                return

    def _narrow(self) -> None:
        probes = 2 if len(self.bench.seeds) == 1 else 1  # Not the number of workers, on which no answer may depend.
        while high := self.best:
            low = max((count for count in self.tried if count < high), default=-1)
            if high - low > 1:
                steps = {round(low + (high - low) * part / (probes + 1)) for part in range(1, probes + 1)}
                self.run(sorted(steps - {low, high}), may_give_up=high - low > probes + 1)
            elif any(run.gave_up for run in self.tried[low]):
                self.run([low])  # "One fewer does not" comes with its figure.
            else:
                return

    def _scan(self) -> None:
        top = min(max(self.tried), MOST_SCANNED // 4) if self.best is None else self.best
        counts = [count for count in range(top - 1, -1, -1) if count not in self.tried][:MOST_SCANNED]
        cost = sum(run.effort for run in self.tried[self._start])
        spent = 0
        while counts and spent + SCAN_BATCH * cost <= SCAN_EFFORT:
            batch, counts = counts[:SCAN_BATCH], counts[SCAN_BATCH:]
            spent += sum(run.effort for runs in self.run(batch, may_give_up=True) for run in runs)

    def _is_beyond_nodes(self, earlier: Runs, runs: Runs, count: int) -> bool:
        if not all(run.complete for run in (*earlier, *runs)):
            return False
        over = missed(self.limits, runs)
        for run in runs:
            for queue in over:
                doomed = (blame.never_started for blame in self._blames([run], queue) if blame.reason in PERMANENT)
                if sum(doomed) > allowed_late(run.of(queue).containers):
                    return True
        if all(wait_of(runs, queue) < 0.98 * wait_of(earlier, queue) for queue in over):
            return False
        for old, new in zip(earlier, runs, strict=True):
            scales = {(blame.reason, blame.queue, blame.partition): blame.scale for blame in old.blames}
            for blame in new.blames:
                unmoved = scales.get((blame.reason, blame.queue, blame.partition)) == blame.scale
                has_room = blame.reason not in SHARES and count > 2 * new.peak
                if not (blame.reason in FIXED or unmoved or has_room or _is_incidental(blame, new.blames[0])):
                    return False
        return True

    def _blames(self, runs: Runs, queue: str) -> list[Blame]:
        return [blame for run in runs for blame in run.blames if covers(queue, blame.queue, self.bench.system)]

    def _cause(self, runs: Runs) -> Blame | None:
        queue = tightest(self.limits, runs)
        never = math.isinf(wait_of(runs, queue))
        return max(self._blames(runs, queue), key=lambda each: (never * each.never_started, each.seconds), default=None)


def _is_incidental(blame: Blame, costliest: Blame) -> bool:
    """Taking turns. More agents can end starvation, so that counts only beside a costlier, fixed rule."""
    if blame.reason == "OFFER_STARVED":
        return costliest.reason in FIXED and not blame.never_started
    return blame.reason in ("HEARTBEAT", "NEXT_CYCLE")


def _may_relaunch(scenario: Scenario, system: System) -> bool:
    if system == "mesos" or scenario.yarn is None or scenario.events:
        return bool(scenario.events)
    requests: list[Stream | Request] = [
        *scenario.yarn.generator,
        *(request for app in scenario.yarn.apps for request in app.requests),
    ]
    return bool(monitors(check_without_advice(scenario.yarn))) or any(
        each.execution == "OPPORTUNISTIC" for each in requests
    )
