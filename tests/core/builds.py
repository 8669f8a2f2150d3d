"""Shows that the compiled and the interpreted core give identical ledgers. Run it with the compiled one installed."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from random import Random

from dashboard.core import ledger as ledger_module
from dashboard.core.problems import RefusedError
from dashboard.core.simulation import simulate
from dashboard.scenario.document import from_data
from dashboard.scenario.examples import examples
from tests.hadoop import generator
from tests.hadoop.timed import NodeQueues

CASES = 150


def random_scenario(number):
    random, hadoop = Random(f"builds/{number}"), ("3.4.3", "3.5.0")[number % 2]
    case = NodeQueues().generate(random, hadoop) if number % 5 == 0 else generator.draft(random, hadoop).case()
    return from_data(case["scenario"])


def fingerprint(run):
    digest = hashlib.sha256()
    for ledger in run.ledgers.values():
        containers, waits, held = ledger.containers, ledger.waits, ledger.reservations
        for table in (containers, waits, held):
            digest.update(b"".join(map(memoryview, (table.ask, table.start, table.end))))
        for column in (containers.node, containers.mode, containers.ending, waits.reason, waits.count, held.node):
            digest.update(column)
        apps = [(app.queue, app.start, app.end, app.state, app.reason) for app in ledger.apps]
        asks = [(ask.app, ask.count, [float(amount) for amount in ask.size], ask.due) for ask in ledger.asks]
        digest.update(repr((ledger.time, apps, asks, ledger.refusals, ledger.outages)).encode())
    return digest.hexdigest()


def outcome(scenario):
    """The generator draws a few configurations that Hadoop refuses."""
    try:
        return fingerprint(simulate(scenario))
    except RefusedError as error:
        return ",".join(problem.code for problem in error.problems)


def fingerprints():
    scenarios = [*examples().values(), *map(random_scenario, range(CASES))]
    return [outcome(scenario) for scenario in scenarios]


def main():
    interpreted = ledger_module.__file__.endswith(".py")
    if "--print" in sys.argv:
        return print(*fingerprints()) if interpreted else "The checkout's core is compiled."
    if interpreted:
        return "The installed core is not compiled. Is there a C compiler?"
    checkout = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-m", "tests.core.builds", "--print"]
    with subprocess.Popen(command, env=checkout, stdout=subprocess.PIPE, text=True) as other:
        same = [ours == theirs for ours, theirs in zip(fingerprints(), other.stdout.read().split(), strict=True)]
    print(f"compiled against interpreted:\n{sum(same)} passed, {len(same) - sum(same)} failed")
    return 0 if all(same) else 1


if __name__ == "__main__":
    sys.exit(main())
