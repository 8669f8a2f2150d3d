"""Hadoop's recorded answers to a compact set of generated cases, so that the comparison runs without Java.

`python -m tests.hadoop.recorded` records them anew. They are the first small cases of one seed, whether or not
Queuescope agrees with them, and the shrunk cases in regressions/, on which it once did not.
"""

import json
import lzma
from functools import cache
from itertools import count, islice

import yaml

from tests.hadoop.answers import RememberingJvm
from tests.hadoop.conformance import load
from tests.hadoop.jvm import HERE, REFERENCE, VERSIONS
from tests.hadoop.suites import nth_case, suite_named

FILE = HERE / "recorded.json.xz"
SEED = 0
SIZES = {"timed": 200, "node-queues": 40, "configurations": 200}  # For the reference version; a quarter for others.
LARGEST_CASE = 9_000  # Characters of JSON.


@cache
def recordings():
    """By suite, a list of cases, each with its answer."""
    return json.loads(lzma.decompress(FILE.read_bytes()))


def differences(name):
    suite = suite_named(name)
    for number, (case, answer) in enumerate(recordings()[name]):
        if found := suite.difference(case, answer):
            yield f"recording {number}: {found}"


def regressions(name):
    if name == "configurations":
        return [yaml.safe_load(path.read_text()) for path in sorted(HERE.glob("regressions/configurations/*.yaml"))]
    return [load(path, 0) for path in sorted(HERE.glob("regressions/*.yaml"))] if name == "timed" else []


def record():
    rows = {name: [] for name in SIZES}
    for version in VERSIONS:
        with RememberingJvm(version) as jvm:
            for name, size in SIZES.items():
                suite = suite_named(name)
                cases = (nth_case(suite, name, SEED, number, version) for number in count())
                small = (case for case in cases if len(json.dumps(case)) <= LARGEST_CASE)
                chosen = list(islice(small, size if version == REFERENCE else size // 4))
                chosen += [case for case in regressions(name) if case["scenario"]["yarn"]["hadoop"] == version]
                for case in chosen:
                    answer = suite.ask(jvm, case)
                    rows[name].append([case, {key: value for key, value in answer.items() if key != "seconds"}])
    FILE.write_bytes(lzma.compress(json.dumps(rows).encode()))


if __name__ == "__main__":
    record()
