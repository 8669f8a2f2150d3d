"""Random cases through Queuescope and real Hadoop. Fails on any mismatch, and shrinks it to a small scenario file."""

import argparse
import json
import math
import re
import sys
import traceback
from collections import Counter
from itertools import pairwise
from pathlib import Path

import yaml

from dashboard.scenario.base import InputError
from dashboard.scenario.document import from_data
from tests.hadoop import generator
from tests.hadoop.answers import RememberingJvm
from tests.hadoop.jvm import REFERENCE, VERSIONS, DriverError
from tests.hadoop.outcome import history, our_outcome
from tests.hadoop.question import hadoop_outcome, resource_names
from tests.hadoop.shrink import shrink
from tests.hadoop.suites import FULL_SIZE, nth_case, suite_named
from tests.hadoop.timed import Timed

SHRINK_BUDGET = 800


def options():
    def names(choices):
        def parse(text):
            if unknown := set(text.split(",")) - {*choices, ""}:
                raise argparse.ArgumentTypeError(f"{', '.join(unknown)}: choose from {', '.join(choices)}")
            return [name for name in text.split(",") if name]

        return parse

    features = names(generator.FEATURES)
    parser = argparse.ArgumentParser(description=__doc__, epilog="Features: " + ", ".join(generator.FEATURES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, help="for each suite, at most its full size (default: the full table)")
    parser.add_argument("--case", type=int, help="run only the case with this number")
    parser.add_argument("--suites", type=names(FULL_SIZE), default=list(FULL_SIZE), help=", ".join(FULL_SIZE))
    parser.add_argument("--hadoop", choices=VERSIONS, default=REFERENCE)
    parser.add_argument("--features", type=features, default=generator.FEATURES, help="those that cases may have")
    parser.add_argument(
        "--without", type=features, default=[], help="features that no case may have, by how their names end"
    )
    parser.add_argument("--require", type=features, default=[], help="features that every timed case has")
    parser.add_argument("--shrink", type=int, default=3, help="how many mismatches to shrink in each suite")
    parser.add_argument("--output", type=Path, default=Path("build/conformance"), help="folder for the mismatches")
    parser.add_argument("--brief", action="store_true", help="leave out the counts by feature")
    parser.add_argument(
        "--file", type=Path, nargs="+", help="compare these files instead, as timed or as the one suite"
    )
    parser.add_argument("--until", type=float, default=300, help="seconds, for a --file that gives none")
    parser.add_argument("--history", action="store_true", help="with --file, print all that each side did")
    return parser.parse_args()


def difference(suite, jvm, case):
    answer = suite.ask(jvm, case)
    try:
        return answer, suite.difference(case, answer)
    except Exception as error:
        return answer, f"{type(error).__name__} in ours:\n{traceback.format_exc(limit=-3)}"


def run_suite(name, jvm, settings):
    allowed = [feature for feature in settings.features if not feature.endswith(tuple(settings.without))]
    suite = suite_named(name, allowed, settings.require)
    numbers = (
        range(min(settings.cases or FULL_SIZE[name], FULL_SIZE[name])) if settings.case is None else [settings.case]
    )
    exercised, in_failures, failed = Counter(), Counter(), 0
    for number in numbers:
        case = nth_case(suite, name, settings.seed, number, settings.hadoop)
        path = settings.output / f"{name}-{settings.seed}-{number}.yaml"
        try:
            answer, found = difference(suite, jvm, case)
        except DriverError as error:
            failed += 1
            print(f"NO ANSWER {save(case, path)}: {str(error)[:600]}", flush=True)
            continue
        features = set(suite.features(case, answer))
        exercised.update(features)
        if found:
            failed += 1
            in_failures.update(features)
            if failed <= settings.shrink:
                case, found = shrunk(suite, jvm, case, found)
            save(case, path)
            print(f"MISMATCH {path}: {found if failed <= settings.shrink else found.splitlines()[0]}", flush=True)
    print(f"{name}: {len(numbers) - failed} of {len(numbers)} agree with Hadoop {settings.hadoop}", flush=True)
    for feature in [] if settings.brief else sorted(exercised, key=lambda feature: (":" in feature, feature)):
        print(
            f"  {exercised[feature]:5}  {feature}" + (f"  ({in_failures[feature]} failed)" * (feature in in_failures))
        )
    return len(numbers) - failed, failed


def shrunk(suite, jvm, case, found):
    def still_fails(candidate):
        try:
            again = difference(suite, jvm, candidate)[1]
        except DriverError, InputError:
            return False
        # The first word is the kind of difference. A cut that brings out another kind would hide this one.
        return again is not None and again.split()[0] == found.split()[0]

    if parted := re.match(r"containers at ([\d.]+) s", found):
        case = case | {"until": math.ceil(float(parted[1]))}
    case = shrink(case, suite.smaller, still_fails, SHRINK_BUDGET)
    return case, difference(suite, jvm, case)[1]


def save(case, path):
    """A timed case is written as a scenario that the product opens, with its length in the description."""
    if "until" in case:
        case = case["scenario"] | {"description": f"until {case['until']}"}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(json.loads(json.dumps(case)), sort_keys=False, default_flow_style=None, width=200))
    return path


def load(path, until):
    """A scenario file, or an acceptance case that holds one beside its command line."""
    document = yaml.safe_load(path.read_text())
    words = document.get("command") or document.get("description", "").split()
    stated = [after for word, after in pairwise(words) if word.lstrip("-") == "until"]
    if stated and stated[0].replace(".", "").isdigit():
        until = float(stated[0])
    return {"scenario": document.get("scenario", document), "until": until}


def compare_files(settings):
    name = settings.suites[0] if len(settings.suites) == 1 else "timed"
    suite, failed = suite_named(name), 0
    jvms = {version: RememberingJvm(version) for version in VERSIONS}
    try:
        for path in settings.file:
            case = yaml.safe_load(path.read_text()) if name == "configurations" else load(path, settings.until)
            scenario = from_data(case["scenario"])
            answer, found = difference(suite, jvms[scenario.yarn.hadoop], case)
            if settings.history and isinstance(suite, Timed):
                print("Hadoop", *history(scenario, hadoop_outcome(answer)), answer.get("failedRounds") or "", sep="\n")
                ours = our_outcome(scenario, case["until"], resource_names(scenario.yarn))
                print("Ours", *history(scenario, ours), sep="\n")
            hang = f", until Hadoop hangs at {answer['stuck'] / 1000:g} s" if "stuck" in answer else ""
            print(f"{path}: {found or 'identical'}{hang}")
            failed += found is not None
    finally:
        for jvm in jvms.values():
            jvm.close()
    return len(settings.file) - failed, failed


def main():
    settings = options()
    if settings.file:
        totals = [compare_files(settings)]
    else:
        with RememberingJvm(settings.hadoop) as jvm:
            totals = [run_suite(name, jvm, settings) for name in settings.suites]
    passed, failed = map(sum, zip(*totals, strict=True))
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
