"""Tune's next steps from a position: lift the rules that held the late work up, and move guarantees towards it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from random import Random
from statistics import fmean

from dashboard.edits.systems import System
from dashboard.planning.blame import SETTINGS
from dashboard.planning.dials import Dial, Position
from dashboard.planning.lab import Runs
from dashboard.planning.targets import covers

Move = dict[int, float]  # New values, by the dial's position.
MOST_CAUSES = 4


def moves(
    dials: list[Dial], at: Position, runs: Runs, late: list[str], system: System, random: Random
) -> Iterator[Move]:
    """The likeliest first, and then random ones without end. `late` holds the queues whose targets are in danger."""
    causes: Counter[tuple[str, str, str]] = Counter()
    for blame in (blame for run in runs for blame in run.blames):
        if any(covers(scope, blame.queue, system) for scope in late):
            causes[blame.queue, blame.partition, blame.reason] += int(blame.seconds) + 3_600 * blame.never_started

    separator = "." if system == "yarn" else "/"
    by_queue: dict[str, list[int]] = defaultdict(list)
    for n, dial in enumerate(dials):
        by_queue[dial.queue].append(n)

    def of(queue: str, partition: str, *settings: str) -> list[int]:
        """The queue's own dials of these kinds, and its ancestors'."""
        lineage = accumulate(queue.split(separator), lambda path, name: path + separator + name)
        own = (n for path in lineage for n in by_queue[path] if dials[n].setting in settings)
        return [n for n in own if dials[n].partition in (partition, None)]

    def towards(n: int, end: float, share: float) -> float:
        value = dials[n].near(at[n] + share * (end - at[n]))
        return value if value != at[n] else end

    def raised(chosen: list[int], share: float) -> Move:
        move = {n: towards(n, dials[n].high, share) for n in chosen if at[n] < dials[n].high}
        for n in [n for n in move if dials[n].family]:
            siblings = [m for m, dial in enumerate(dials) if dial.family == dials[n].family and at[m] > dial.low]
            if donors := [m for m in siblings if m not in move]:
                donor = min(donors, key=lambda m: _pressure(runs, dials[m].queue) * random.uniform(0.5, 2))
                given = min(move[n] - at[n], at[donor] - dials[donor].low)
                move |= {n: round(at[n] + given, 6), donor: round(at[donor] - given, 6)}
        return move

    top = [cause for cause, _ in causes.most_common(MOST_CAUSES)]
    lifts = [of(queue, partition, SETTINGS.get(reason, "")) for queue, partition, reason in top]
    every = [n for queue, partition, reason in causes for n in of(queue, partition, SETTINGS.get(reason, ""))]
    yield raised(every, 1)
    yield raised(every, 0.5)
    for (queue, partition, _), lift in zip(top, lifts, strict=True):
        yield raised(lift, 1)
        yield raised(of(queue, partition, "capacity", "weight", "guarantee"), 0.5)
    useful = [n for n, dial in enumerate(dials) if dial.low < dial.high and runs[0].of(dial.queue).containers]
    while useful:
        n = random.choice(useful)
        helps = any(covers(dials[n].queue, queue, system) for queue, _, _ in top)
        share = random.choice((0.25, 0.5, 1))
        yield (
            raised([n], share) if random.random() < (0.75 if helps else 0.25) else {n: towards(n, dials[n].low, share)}
        )


def _pressure(runs: Runs, queue: str) -> float:
    """How badly a queue needs the guarantee that it has."""
    return fmean(min(run.of(queue).wait_p95, 10**6) + run.of(queue).utilisation for run in runs)
