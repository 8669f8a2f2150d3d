"""The suite for paths that are random or threaded in Hadoop itself, where only counts can be compared.

For each outcome (started, each ending, each reason for refusal), the median of our runs under several seeds must lie
between the least and the most that Hadoop's own repeated runs give.
"""

import json
from collections import Counter
from functools import lru_cache
from statistics import median_low

from msgspec.structs import replace

from dashboard.scenario.document import from_data
from tests.hadoop import generator
from tests.hadoop.generator.draft import CS, RM
from tests.hadoop.generator.placement import opportunistic
from tests.hadoop.outcome import our_outcome
from tests.hadoop.question import hadoop_outcome, question, resource_names
from tests.hadoop.shrink import smaller_scenarios

HADOOP_RUNS = 30
FEWEST_HADOOP_RUNS = 4
OUR_RUNS = 15
FEATURES = ("dominant", "elastic", "maximums", "user-limits", "fair", "stages", "kills", "partitions", "borrowing")

smaller = smaller_scenarios


def generate(random, hadoop):
    path = random.choice(["asynchronous", "opportunistic", "threaded-processor"])
    required = ["processor"] if path == "threaded-processor" else []
    draft = generator.draft(random, hadoop, FEATURES, required, nodes=random.randint(2, 8))
    if path == "asynchronous":
        draft.set(CS + "schedule-asynchronously.enable", True)
    elif path == "opportunistic":
        opportunistic(draft)
    else:
        draft.set(RM + "placement-constraints.scheduler.pool-size", draft.pick(1, 1, 4))
    return draft.case() | {"features": [path]}


def ask(jvm, case):
    """More runs could only widen the range, so they stop once it holds our counts."""
    asked = question(from_data(case["scenario"]), case["until"]) | {"threaded": True}
    runs = []
    while len(runs) < FEWEST_HADOOP_RUNS or (len(runs) < HADOOP_RUNS and difference(case, runs)):
        runs.append(_counts(hadoop_outcome(jvm.ask("TimedRun", asked | {"repeat": len(runs) + 1}))))
    return runs


def difference(case, answer):
    ours = _our_runs(json.dumps(case))
    outside = []
    for outcome in sorted({outcome for run in [*answer, *ours] for outcome in run}):
        theirs = [run.get(outcome, 0) for run in answer]
        mine = median_low(run[outcome] for run in ours)
        if not min(theirs) <= mine <= max(theirs):
            outside.append(f"{outcome} {mine}, where Hadoop has {min(theirs)} to {max(theirs)}")
    return "counts: " + "; ".join(outside) if outside else None


@lru_cache(maxsize=1)
def _our_runs(text):
    case = json.loads(text)
    scenario = from_data(case["scenario"])
    resources = resource_names(scenario.yarn)
    return [_counts(our_outcome(replace(scenario, seed=seed), case["until"], resources)) for seed in range(OUR_RUNS)]


def features(case, answer):
    return [*case["features"], *(["seen: Hadoop's runs differ"] if any(run != answer[0] for run in answer) else [])]


def _counts(outcome):
    counts = Counter(container.ending for container in outcome.containers)
    counts["STARTED"] = len(outcome.containers)
    for (*_, reason), count in outcome.refusals.items():
        counts[reason] += count
    return counts + Counter(["START-UP REFUSED"] if outcome.refused else [])
