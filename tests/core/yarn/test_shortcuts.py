"""The searches that are left out for speed would have changed nothing."""

from random import Random

import pytest

from dashboard.core.reasons import BLOCKED_BY_OTHERS, CLUSTER_FULL
from dashboard.core.simulation import Run, simulate
from dashboard.core.yarn import dormancy
from dashboard.core.yarn.cohorts import Cohort
from dashboard.core.yarn.dead_end import DeadEnd
from dashboard.core.yarn.preemption.app_shares import AppShares
from dashboard.core.yarn.preemption.round import Round
from dashboard.core.yarn.search import Search
from dashboard.scenario.document import from_data
from tests.benchmarks.shapes import production_day
from tests.hadoop import generator
from tests.hadoop.generator.preemption import POLICY

COMPILED = not dormancy.__file__.endswith(".py")


def small_day(seed, queues=30, **options):
    """Deep and overloaded, with small queues that sit at their user limits and maximums."""
    random = Random(seed)
    document = production_day(nodes=2, queues=queues, containers=500, seed=seed, dominant=seed % 3 > 0, **options)
    properties = document["yarn"]["properties"]
    properties["yarn.resourcemanager.nodemanagers.heartbeat-interval-ms"] = "300000"
    for key, capacity in [each for each in properties.items() if each[0].endswith(".capacity")]:
        if random.random() < 0.2:
            properties[key.replace(".capacity", ".maximum-capacity")] = str(min(100, round(float(capacity)) + 20))
    return {"scenario": document, "until": 100_000}


def drawn(number):
    feature = ("locality", "constraints", "borrowing", "reservations", "maximums")[number % 5]
    hadoop = ("3.4.3", "3.5.0")[number % 2]
    return generator.draft(Random(f"shortcuts/{number}"), hadoop, generator.FEATURES, [feature]).case()


def history(case):
    """What was placed, and from time to time the limit that each leaf's master limit follows."""
    run, limits = Run(from_data(case["scenario"])), []
    for step in range(1, 11):
        run.advance(case["until"] * step / 10)
        limits.append([queue.current_limit for queue in run.yarn.state.queues.values()])
    ledger = run.ledgers["yarn"]
    tables = (ledger.containers, ledger.reservations)
    return [list(column) for table in tables for column in (table.ask, table.node, table.start, table.end)], limits


@pytest.mark.skipif(COMPILED, reason="compiled functions cannot be replaced")
@pytest.mark.parametrize(("make", "number"), [(small_day, n) for n in range(20)] + [(drawn, n) for n in range(40)])
def test_every_search_in_full_gives_the_same(make, number, monkeypatch):
    quick = history(make(number))
    monkeypatch.setattr(dormancy, "settle_down", lambda *_: None)
    monkeypatch.setattr(DeadEnd, "repeats_on", lambda *_: False)
    monkeypatch.setattr(DeadEnd, "close_refused", lambda *_: False)
    monkeypatch.setattr(Search, "_is_exhausted", lambda *_: False)
    assert history(make(number)) == quick


@pytest.mark.skipif(COMPILED, reason="compiled functions cannot be replaced")
@pytest.mark.parametrize("seed", range(12))
def test_every_round_of_preemption_from_scratch_gives_the_same(seed, monkeypatch):
    def begin_afresh(round_, begin=Round.begin):
        round_.resizes = -1
        begin(round_)

    case = small_day(seed, queues=12, unique_names=True)
    case["scenario"]["yarn"]["properties"] |= {
        "yarn.resourcemanager.scheduler.monitor.enable": "true",
        POLICY + "intra-queue-preemption.enabled": "true",
        POLICY + "max_wait_before_kill": "300000",
    }
    quick = history(case)
    monkeypatch.setattr(Round, "begin", begin_afresh)
    monkeypatch.setattr(AppShares, "_any_liable", lambda *_: True)
    assert history(case) == quick


@pytest.mark.skipif(COMPILED, reason="compiled functions cannot be replaced")
@pytest.mark.parametrize("seed", range(10))
def test_looking_at_every_wait_at_every_heartbeat_gives_the_same_reasons(seed, monkeypatch):
    def waits():
        rows = simulate(from_data(small_day(seed)["scenario"])).ledgers["yarn"].waits
        return sorted(zip(rows.ask, rows.start, rows.end, rows.reason, rows.count, strict=True))

    quick = waits()
    monkeypatch.setattr(Cohort, "depends_on_nodes", lambda _: True)
    assert waits() == quick


def test_a_reason_does_not_flicker_between_the_endings_of_a_busy_cluster():
    day = production_day(nodes=20, queues=12, containers=40_000)
    reasons = list(simulate(from_data(day), 60_000).ledgers["yarn"].waits.reason)
    assert reasons.count(CLUSTER_FULL) > 10 * reasons.count(BLOCKED_BY_OTHERS)
