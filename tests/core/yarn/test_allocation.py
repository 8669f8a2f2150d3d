"""Admission, limits, ordering, reservations and partitions."""

import pytest

from dashboard.core.ledger import IGNORE_PARTITION_EXCLUSIVITY, RESPECT_PARTITION_EXCLUSIVITY
from dashboard.core.problems import RefusedError
from dashboard.core.simulation import simulate
from tests.core.yarn.scenes import DOMINANT, RM, app, apps_at, ask, event, nodes, queues, scene, used_gib

ELASTIC = {"root.a.user-limit-factor": 10, "root.b.user-limit-factor": 10}


def test_a_refused_configuration_does_not_run():
    with pytest.raises(RefusedError, match="100"):
        simulate(scene([nodes(1, 8)], [], queues(a=50, b=40)))


@pytest.mark.parametrize(("limit", "after_one_heartbeat"), [(1, 1), (3, 3)])
def test_a_node_takes_a_set_number_of_containers_a_heartbeat(limit, after_one_heartbeat):
    settings = {"per-node-heartbeat.maximum-offswitch-assignments": limit}
    job = apps_at(scene([nodes(1, 80)], [app("job", ask(5))], settings), 1)["job"]
    assert (job["running"], job["reasons"]) == (after_one_heartbeat, {"HEARTBEAT": 5 - after_one_heartbeat})


@pytest.mark.parametrize(("settings", "running"), [({}, 7), (DOMINANT, 1)])
def test_only_the_dominant_calculator_counts_vcores(settings, running):
    assert (
        apps_at(scene([nodes(1, 8, vcores=4)], [app("job", ask(9, vcores=2))], settings))["job"]["running"] == running
    )


def test_the_largest_node_caps_the_maximum_allocation():
    job = apps_at(scene([nodes(2, 3)], [app("job", ask(1, 4), ask(1, 3))]))["job"]
    assert (job["running"], job["reasons"]) == (1, {"MAXIMUM_ALLOCATION": 1})


def test_a_queue_without_capacity_takes_no_apps():
    job = apps_at(scene([nodes(1, 8)], [app("job", ask(1), queue="b")], queues(a=100, b=0)))["job"]
    assert (job["state"], job["reasons"]) == ("REJECTED", {"MAX_APPLICATIONS": 1})


def test_masters_wait_at_their_limit_until_one_ends():
    apps = [app(name, ask(1, duration=30), user=name) for name in "abcd"]
    scenario = scene([nodes(1, 8)], apps, {"maximum-am-resource-percent": 0.2})
    assert [row["reasons"] for row in apps_at(scenario, 10).values()] == [{}, {}, {"AM_LIMIT": 1}, {"AM_LIMIT": 1}]
    assert {row["state"] for row in apps_at(scenario).values()} == {"FINISHED"}


def test_parallel_apps_take_turns():
    apps = [app(name, ask(1, duration=10)) for name in "ab"]
    scenario = scene([nodes(4, 8)], apps, {"root.default.max-parallel-apps": 1})
    assert apps_at(scenario, 5)["b"]["reasons"] == {"MAX_PARALLEL_APPS": 1}
    assert apps_at(scenario, 15)["b"]["running"] == 1


@pytest.mark.parametrize(
    ("settings", "running", "reason"),
    [
        ({}, 5, "USER_LIMIT"),  # One container past the guarantee of 5, with the master.
        ({"root.a.user-limit-factor": 10, "root.a.maximum-capacity": 50}, 9, "QUEUE_MAXIMUM"),
        ({"root.a.user-limit-factor": 10}, 19, "CLUSTER_FULL"),
    ],
)
def test_each_limit_is_named_when_it_binds(settings, running, reason):
    job = apps_at(scene([nodes(2, 10)], [app("job", ask(30), queue="a")], queues(a=25, b=75) | settings))["job"]
    assert (job["running"], job["reasons"]) == (running, {reason: 30 - running})


def test_free_memory_in_pieces_is_told_from_a_full_cluster():
    scenario = scene(
        [nodes(4, 3)], [app("job", ask(9, 2), master=None)], {"yarn.scheduler.minimum-allocation-mb": 2048}
    )
    assert apps_at(scenario)["job"]["reasons"] == {"FRAGMENTED": 5}


def test_siblings_fill_in_proportion_to_their_guarantees():
    apps = [app(name, ask(50), queue=name, master=None) for name in "ab"]
    rows = apps_at(scene([nodes(4, 10)], apps, queues(a=25, b=75) | ELASTIC))
    assert (rows["a"]["running"], rows["b"]["running"]) == (10, 30)


@pytest.mark.parametrize(("policy", "shares"), [("fifo", (20, 0)), ("fair", (10, 10))])
def test_apps_share_a_leaf_by_its_policy(policy, shares):
    apps = [app(name, ask(50), master=None) for name in "ab"]
    rows = apps_at(scene([nodes(2, 10)], apps, {"root.default.ordering-policy": policy}))
    assert (rows["a"]["running"], rows["b"]["running"]) == shares


def test_a_reservation_counts_as_used_and_is_met_when_room_frees():
    apps = [app("a", ask(1, 4, duration=20)), app("b", ask(1, 4))]
    scenario = scene([nodes(1, 8), nodes(4, 1, "tiny")], apps, {"maximum-am-resource-percent": 1})
    assert (apps_at(scenario, 10)["b"]["running"], used_gib(scenario, 10)) == (0, 10)
    assert apps_at(scenario, 25)["b"]["running"] == 1


def borrowing(exclusive, master=1):
    groups = [nodes(1, 10, "labelled", partition="x"), nodes(1, 10, "plain")]
    return scene(groups, [app("job", ask(50), master=master)], partitions=[{"name": "x", "exclusive": exclusive}])


@pytest.mark.parametrize(("exclusive", "borrowed"), [(True, 0), (False, 10)])
def test_only_a_shared_partition_is_borrowed(exclusive, borrowed):
    job = apps_at(borrowing(exclusive))["job"]
    assert (job["running"], job["borrowed"]) == (9 + borrowed, borrowed)


def test_each_container_records_the_mode_that_placed_it():
    ledger = simulate(borrowing(False)).ledgers["yarn"]
    placed = {
        (ledger.nodes[node].group, mode)
        for node, mode in zip(ledger.containers.node, ledger.containers.mode, strict=True)
    }
    assert placed == {("plain", RESPECT_PARTITION_EXCLUSIVITY), ("labelled", IGNORE_PARTITION_EXCLUSIVITY)}


def test_borrowing_waits_until_every_node_was_passed_over():
    groups = [nodes(1, 8, "labelled", partition="x"), nodes(10, 1, "plain")]
    apps = [app("filler", ask(10), master=None), app("job", ask(1), master=None, submit=5)]
    settings = {"maximum-am-resource-percent": 1}
    scenario = scene(groups, apps, settings, partitions=[{"name": "x", "exclusive": False}])
    assert apps_at(scenario, 14)["job"]["reasons"] == {"BORROWING_DELAY": 1}
    assert apps_at(scenario, 15)["job"]["borrowed"] == 1


@pytest.mark.parametrize(("relax", "running", "reasons"), [(True, 3, {}), (False, 2, {"LOCALITY": 1})])
def test_a_request_holds_out_for_its_host(relax, running, reasons):
    job = apps_at(scene([nodes(3, 2)], [app("job", ask(3, hosts=["n-2"], relax_locality=relax), master=None)]))["job"]
    assert (job["running"], job["reasons"]) == (running, reasons)


def test_a_stage_waits_for_the_one_before():
    scenario = scene([nodes(4, 8)], [app("job", ask(2, duration=10), ask(3, duration=10, stage=1))])
    assert [apps_at(scenario, seconds)["job"]["running"] for seconds in (5, 15, 25)] == [2, 3, 0]


@pytest.mark.parametrize(("relaunch", "finished"), [(False, 1), (True, 2)])
def test_work_on_a_lost_node_runs_again_only_if_asked_to(relaunch, finished):
    apps = [app("job", ask(2, duration=60), relaunch=relaunch)]
    job = apps_at(scene([nodes(2, 8)], apps, events=[event(10, "unreachable", "n-2")]))["job"]
    assert (job["state"], job["finished"], job["killed"]) == ("FINISHED", finished, 1)


@pytest.mark.parametrize(("relaunch", "state"), [(False, "KILLED"), (True, "FINISHED")])
def test_a_lost_master_ends_its_app_or_starts_over(relaunch, state):
    apps = [app("job", ask(2, duration=60), relaunch=relaunch)]
    assert apps_at(scene([nodes(2, 8)], apps, events=[event(10, "gone", "n-1")]))["job"]["state"] == state


def test_a_node_that_returns_takes_work_again():
    events = [event(0, "unreachable", "n-2"), event(100, "return", "n-2")]
    scenario = scene([nodes(2, 4)], [app("job", ask(9))], events=events)
    assert [apps_at(scenario, seconds)["job"]["running"] for seconds in (99, None)] == [3, 7]


@pytest.mark.parametrize(
    "ending", [{"events": [event(20, "kill", "job")]}, {"settings": {"root.default.maximum-application-lifetime": 20}}]
)
def test_a_killed_app_leaves_nothing_behind(ending):
    scenario = scene([nodes(1, 4)], [app("job", ask(9))], **ending)
    job = apps_at(scenario)["job"]
    assert (job["state"], job["killed"], job["waiting"], used_gib(scenario)) == ("KILLED", 9, 0, 0)


def test_asynchronous_sweeps_fill_a_node_within_one_heartbeat():
    scenario = scene([nodes(2, 20)], [app("job", ask(30))], hadoop="3.5.0")
    assert apps_at(scenario, 1)["job"]["running"] == 30


def test_a_run_ends_when_preemption_and_relaunching_only_undo_each_other():
    settings = (
        queues(a=50, b=50) | ELASTIC | {RM + "scheduler.monitor.enable": "true", "maximum-am-resource-percent": 1}
    )
    apps = [
        app("small", ask(8), queue="a", master=None, relaunch=True),
        app("large", ask(1, 4), queue="b", master=None, submit=9),
    ]
    run = simulate(scene([nodes(2, 4)], apps, settings))
    assert run.done
