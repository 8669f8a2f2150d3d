"""Preemption, one behaviour at a time. tests/hadoop compares it with Hadoop container for container."""

import pytest

from dashboard.core.ledger import PREEMPTED
from dashboard.core.simulation import simulate
from tests.core.yarn.scenes import RM, app, apps_at, ask, nodes, queues, scene

POLICY = RM + "monitor.capacity.preemption."
BALANCE = POLICY + "preemption-to-balance-queue-after-satisfied."
BRISK = {
    RM + "scheduler.monitor.enable": "true",
    POLICY + "natural_termination_factor": 1,
    POLICY + "total_preemption_per_round": 1,
    "user-limit-factor": 100,
}


def contest(settings=(), capacities=None):
    """One app fills 20 GiB for ever, and at 30 s another wants as much in the next queue."""
    apps = [
        app("early", ask(20), queue="a", master=None),
        app("late", ask(20), queue="b", master=None, submit=30),
    ]
    return scene([nodes(4, 5)], apps, queues(**capacities or {"a": 50, "b": 50}) | BRISK | dict(settings))


def running(scenario, seconds=None):
    return [row["running"] for row in apps_at(scenario, seconds).values()]


def kill_times(scenario):
    rows = simulate(scenario).ledgers["yarn"].containers
    return {end / 1000 for end, ending in zip(rows.end, rows.ending, strict=True) if ending == PREEMPTED}


def test_a_queue_gets_its_guarantee_back_after_the_grace():
    assert running(contest()) == [10, 10]
    assert kill_times(contest()) == {45}


@pytest.mark.parametrize(
    "setting",
    [
        {"root.a.disable_preemption": "true"},
        {POLICY + "observe_only": "true"},
        {POLICY + "max_ignored_over_capacity": 1},
    ],
)
def test_settings_that_spare_a_queue(setting):
    assert running(contest(setting)) == [20, 0]


def test_balancing_shares_out_an_idle_queues_capacity():
    capacities = {"a": 25, "b": 25, "idle": 50}
    balanced = {BALANCE + "enabled": "true", BALANCE + "max-wait-before-kill": 20_000}
    assert running(contest({}, capacities)) == [15, 5]
    assert running(contest(balanced, capacities)) == [10, 10]


def test_a_run_ends_though_marks_lapse_and_return_for_ever():
    assert running(contest({BALANCE + "enabled": "true"}, {"a": 25, "b": 25, "idle": 50})) == [15, 5]


def test_a_borrowed_partition_is_taken_back():
    labelled = {"root.accessible-node-labels.x.capacity": 100, "root.b.accessible-node-labels.x.capacity": 100}
    apps = [
        app("borrower", ask(10), queue="a", master=None),
        app("owner", ask(5, partition="x"), queue="b", master=None, submit=30),
    ]
    groups = [nodes(1, 5), nodes(1, 5, name="labelled", partition="x")]
    shared = [{"name": "x", "exclusive": False}]
    scenario = scene(groups, apps, queues(a=100, b=0) | labelled | BRISK, partitions=shared)
    assert running(scenario, 29) == [10, 0]
    assert running(scenario) == [5, 5]


def test_an_urgent_app_preempts_within_its_queue():
    within = {
        POLICY + "intra-queue-preemption.enabled": "true",
        POLICY + "intra-queue-preemption.preemption-order-policy": "priority_first",
        "yarn.cluster.max-application-priority": 5,
        "maximum-am-resource-percent": 1,
    }
    apps = [app("routine", ask(20), master=None), app("urgent", ask(8), master=None, submit=30, priority=5)]
    assert running(scene([nodes(4, 5)], apps, BRISK | {"maximum-am-resource-percent": 1})) == [20, 0]
    assert running(scene([nodes(4, 5)], apps, BRISK | within))[1] >= 7
