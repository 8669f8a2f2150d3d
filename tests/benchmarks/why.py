"""Time Why: `python -m tests.benchmarks.why [--containers N]`. An example's whole answer should take under 1 s."""

import argparse
import sys
import time
from itertools import pairwise

from dashboard.analysis.findings import findings
from dashboard.analysis.timeline import timeline
from dashboard.analysis.view import View
from dashboard.analysis.why.episodes import episodes_of
from dashboard.analysis.why.inquiry import Inquiry, Notebook, subject_of
from dashboard.core.simulation import simulate
from dashboard.scenario.document import from_data
from dashboard.scenario.examples import examples
from tests.benchmarks.shapes import production_day

TARGET_SECONDS = 1
COLUMNS = ("Run", "Headline", "Choice", "Funnel", "Fixes", "In all", "Longest step")


def measure(scenario, system):
    """Processor seconds for each of COLUMNS, the trial runs, and the fixes."""
    marks, longest = [time.process_time()], 0

    def mark(result=None):
        marks.append(time.process_time())
        return result

    run = mark(simulate(scenario))
    view = View(timeline(run, system))
    mark(findings(view, run, most=1))
    subject = subject_of(episodes_of(view.line, run.ledgers[system]), view, findings(view, run), None, None, None)
    inquiry, notebook = mark(subject and Inquiry(run, system, subject)), Notebook()
    for steps in (inquiry.explain(notebook), inquiry.fix(notebook)) if inquiry else ((), ()):
        last = marks[-1]
        for _ in steps:
            longest, last = max(longest, time.process_time() - last), time.process_time()
        mark()
    parts = [later - earlier for earlier, later in pairwise(marks)]
    return [*parts, marks[-1] - marks[0], longest], notebook.runs, len(notebook.fixes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--containers", type=int, default=1_000_000, help="In the 600-queue day; 0 leaves it out.")
    containers = parser.parse_args().containers
    cases = [
        (name, each, system)
        for name, each in examples().items()
        for system in ("yarn", "mesos")
        if getattr(each, system)
    ]
    if containers:
        cases.append(("600-queue day", from_data(production_day(containers=containers)), "yarn"))
    print(f"{'Processor ms':<26}", *(f"{column:>12}" for column in (*COLUMNS, "Trials", "Offered")), sep="")
    slow = []
    for name, scenario, system in cases:
        seconds, runs, fixes = measure(scenario, system)
        print(
            f"{f'{name} ({system})':<26}",
            *(f"{each:>12,.0f}" for each in (*(1000 * s for s in seconds), runs, fixes)),
            sep="",
            flush=True,
        )
        slow += [name] if name in examples() and seconds[COLUMNS.index("In all")] > TARGET_SECONDS else []
    sys.exit(f"Over {TARGET_SECONDS} s: {', '.join(slow)}" if slow else 0)


if __name__ == "__main__":
    main()
