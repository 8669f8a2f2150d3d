"""What holds of every run, over the random scenarios that the comparison with Hadoop uses."""

import struct
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from dashboard.core.ledger import MASTER, OPEN, OPPORTUNISTIC, RESPECT_PARTITION_EXCLUSIVITY
from dashboard.core.simulation import Run, simulate
from dashboard.core.yarn.java import f32
from dashboard.scenario.document import from_data
from tests.core.builds import fingerprint, random_scenario
from tests.hadoop.conformance import load

REGRESSIONS = sorted(Path(__file__).parents[2].glob("hadoop/regressions/*.yaml"))


@pytest.fixture(scope="module", params=[*range(60), *REGRESSIONS], ids=lambda source: getattr(source, "stem", source))
def run(request):
    source = request.param
    return simulate(from_data(load(source, 0)["scenario"]) if isinstance(source, Path) else random_scenario(source))


def test_the_same_scenario_gives_the_same_ledger_however_it_is_sliced(run):
    again = Run(run.scenario)
    seconds = 0
    while not again.done:
        seconds = seconds * 1.5 + 0.7
        again.advance(seconds)
    assert fingerprint(again) == fingerprint(run)


def test_every_container_asked_for_ends_in_exactly_one_state(run):
    ledger = run.ledgers["yarn"]
    started, given_up, waiting = Counter(ledger.containers.ask), Counter(), Counter()
    for refusal in ledger.refusals:
        given_up[refusal.ask] += refusal.containers
    for ask, count, end in zip(ledger.waits.ask, ledger.waits.count, ledger.waits.end, strict=True):
        waiting[ask] += count if end == OPEN else 0
    headless = {ask.app for row, ask in enumerate(ledger.asks) if ask.request == MASTER and waiting[row]}
    for row, ask in enumerate(ledger.asks):
        left = ask.count - started[row] - given_up[row]
        not_yet_asked = ask.request != MASTER and (ask.due == OPEN or ask.app in headless)
        assert waiting[row] == (0 if not_yet_asked else left)
        assert left >= 0
        assert left == 0 or ledger.apps[ask.app].end == OPEN


def changes(ledger):
    """Each container's start and end, with the ends of an instant first."""
    containers = ledger.containers
    rows = [row for row in range(len(containers.ask)) if containers.start[row] < containers.end[row]]
    starts = [(containers.start[row], 1, row) for row in rows]
    return sorted(starts + [(containers.end[row], -1, row) for row in rows if containers.end[row] != OPEN])


def test_no_node_holds_more_than_it_has(run):
    ledger, held = run.ledgers["yarn"], Counter()
    counted = len(ledger.resources) if run.yarn.state.calculator.dominant else 1
    for _, sign, row in changes(ledger):
        node, size = ledger.containers.node[row], ledger.asks[ledger.containers.ask[row]].size
        for resource in range(2 if ledger.containers.mode[row] == OPPORTUNISTIC else counted):
            held[node, resource] += sign * size[resource]
            assert held[node, resource] <= ledger.nodes[node].capacity[resource]


def test_no_queue_is_given_more_than_its_largest_maximum(run):
    ledger, held, most, borrowers = run.ledgers["yarn"], Counter(), Counter(), set()
    for allowance in ledger.allowances:
        key = allowance.queue, allowance.partition
        most[key] = max(most[key], allowance.maximum[0])
    for _, sign, row in changes(ledger):
        ask, mode = ledger.asks[ledger.containers.ask[row]], ledger.containers.mode[row]
        queue, partition = ask.queue, ledger.nodes[ledger.containers.node[row]].partition
        while queue and mode != OPPORTUNISTIC:
            held[queue, partition] += sign * ask.size[0]
            if mode != RESPECT_PARTITION_EXCLUSIVITY:  # Borrowing knows no maximum.
                borrowers.add((queue, partition))
            assert (queue, partition) in borrowers or held[queue, partition] <= most[queue, partition]
            queue = ledger.queues[queue]


def test_rounding_to_32_bits_is_the_hardwares():
    random = Random(1)
    ties = [float(random.randrange(2**26)) for _ in range(5_000)]
    for value in ties + [random.uniform(-1, 1) * 10 ** random.randint(-20, 20) for _ in range(5_000)]:
        assert f32(value) == struct.unpack("f", struct.pack("f", value))[0]
