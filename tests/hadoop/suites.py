"""The rows of the conformance table.

A suite has `generate(random, hadoop)` for a case, `ask(jvm, case)` for Hadoop's answer, `difference(case, answer)`,
`features(case, answer)` and `smaller(case)`. Cases and answers are plain JSON.
"""

from importlib import import_module
from random import Random

from tests.hadoop import generator, spread
from tests.hadoop.timed import Long, NodeQueues, Timed

FULL_SIZE = {"configurations": 5000, "timed": 1000, "long": 1, "node-queues": 300, "spread": 200}


def suite_named(name, allowed=generator.FEATURES, required=()):
    if name == "configurations":
        return import_module("tests.hadoop.configurations")
    return (
        spread
        if name == "spread"
        else {"timed": Timed, "long": Long, "node-queues": NodeQueues}[name](allowed, required)
    )


def nth_case(suite, name, seed, number, hadoop):
    """Each case has a generator of its own, so that one can be rerun alone."""
    return suite.generate(Random(f"{name}/{seed}/{number}"), hadoop)
