"""Times sizing a 200-node, 50,000-container day, and the other studies on the example that is shipped for them."""

import argparse
import os
import time
from contextlib import closing

from dashboard.planning.compare import CompareQuestion, compare
from dashboard.planning.knobs import turned
from dashboard.planning.lab import Lab
from dashboard.planning.size import SizeQuestion, size
from dashboard.planning.sweep import SweepQuestion, axis_of, sweep
from dashboard.planning.targets import Targets
from dashboard.planning.tune import TuneQuestion, tune
from dashboard.planning.workers import open_workers
from dashboard.scenario.document import from_data
from dashboard.scenario.examples import example
from tests.benchmarks.shapes import production_day

TARGET = Targets(overall=300)


def size_a_day(lab):
    day = from_data(production_day(nodes=200, queues=30, containers=50_000))
    return f"{size(day, SizeQuestion(TARGET), lab).nodes} nodes"


def compare_the_example(lab):
    today = example("retune-or-buy")
    changed = turned(today, "yarn", (("yarn.scheduler.capacity.root.analysts.maximum-capacity", "60"),))
    return f"{len(compare(changed, CompareQuestion(today), lab).basis.seeds)} seeds"


def sweep_the_example(lab):
    today = example("retune-or-buy")
    axes = [axis_of(today, "yarn", key) for key in ("nodes:worker", "growth")]
    return f"{len(sweep(today, SweepQuestion(axes), lab).points)} points"


def tune_the_example(lab):
    return tune(example("retune-or-buy"), TuneQuestion(TARGET), lab).verdict


STUDIES = {"size": size_a_day, "compare": compare_the_example, "sweep": sweep_the_example, "tune": tune_the_example}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="*", metavar="STUDY", help=f"Any of {', '.join(STUDIES)}. Default: all.")
    print(f"{'Study':<10}{'Seconds':>9}{'CPU s':>9}{'Runs':>7}  Result (each starts its own processes)")
    for name in parser.parse_args().studies or STUDIES:
        began, before = time.perf_counter(), sum(os.times()[:4])
        with closing(open_workers()) as workers:
            lab = Lab(workers)
            result = STUDIES[name](lab)
        took, worked = time.perf_counter() - began, sum(os.times()[:4]) - before
        print(f"{name:<10}{took:>9.1f}{worked:>9.1f}{lab.runs:>7}  {result}", flush=True)


if __name__ == "__main__":
    main()
