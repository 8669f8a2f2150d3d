"""Times one scenario in Queuescope and in the real CapacityScheduler, once it is shown that they do the same.

Hadoop has a warm JIT, no logging, no token signing, no RPC, virtual time, and no heartbeats while nothing is pending.
Its start-up and the registration of its nodes are left out; ours are counted. Each side's best run is taken.
"""

import argparse
import sys
import time
from pathlib import Path

from msgspec.structs import replace

from dashboard.core.problems import RefusedError
from dashboard.core.simulation import simulate
from dashboard.formats.load import load
from dashboard.scenario import workload
from dashboard.scenario.base import InputError
from dashboard.scenario.document import from_data
from tests.hadoop.jvm import Jvm
from tests.hadoop.outcome import first_difference, ledger_outcome
from tests.hadoop.question import hadoop_outcome, question, resource_names
from tests.hadoop.shapes import SHAPES

LEAST_RUNS = 2
MOST_RUNS = 1_000
WARM_SECONDS = 20  # Hadoop repeats the scenario for this long, for the JIT compiler's sake.


def best_of(attempt, seconds):
    """The least time of several attempts, each of which gives its time and its result; and the last result."""
    times = []
    while len(times) < LEAST_RUNS or (sum(times) < seconds and len(times) < MOST_RUNS):
        taken, result = attempt()
        times.append(taken)
    return min(times), result


def race(scenario, until):
    """Prints both sides' pace, and returns Hadoop's time over ours, or None if their allocations differ."""

    def ours():
        workload._drawn.cache_clear()
        began = time.perf_counter()
        run = simulate(scenario, until)
        return time.perf_counter() - began, run

    our_seconds, run = best_of(ours, 1)
    asked = question(scenario, run.time / 1000)
    with Jvm(scenario.yarn.hadoop, optimise=True) as jvm:

        def theirs():
            answer = jvm.ask("TimedRun", asked)
            return answer.get("seconds", 0), answer

        their_seconds, answer = best_of(theirs, WARM_SECONDS)
    outcome = ledger_outcome(run.ledgers["yarn"], resource_names(scenario.yarn))
    if found := first_difference(scenario, hadoop_outcome(answer), outcome):
        print(f"{scenario.name}: the allocations differ, so there is no ratio.\n{found}")
        return None
    containers = len(outcome.containers)
    print(f"{scenario.name}: {containers:,} containers in {run.time / 1000:,.0f} simulated seconds, all identical")
    for side, seconds in ((f"Hadoop {scenario.yarn.hadoop}", their_seconds), ("Queuescope", our_seconds)):
        print(f"  {side:14}{seconds:9.3f} s {containers / seconds:12,.0f} containers a second")
    return their_seconds / our_seconds


def scenario_from(source):
    if source in SHAPES:
        return from_data(SHAPES[source](seed=1))
    scenario = load([(source, Path(source).read_bytes())]).scenario
    if scenario.yarn is None:
        raise InputError(f"{source} has no YARN cluster.")
    return replace(scenario, mesos=None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SHAPES, help=f"files, or shapes: {', '.join(SHAPES)} (default)")
    parser.add_argument("--until", type=float, help="seconds (default: until nothing more can happen)")
    settings = parser.parse_args()
    for source in settings.scenarios:
        try:
            ratio = race(scenario_from(source), settings.until)
        except (OSError, InputError, RefusedError) as error:
            parser.exit(2, f"{error}\n")
        if ratio is None:
            return 1
        print(f"ratio: {ratio:.2f}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
