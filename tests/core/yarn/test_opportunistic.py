"""Both queue policies, the ResourceManager's throttle, and eviction."""

import pytest

from dashboard.core.ledger import EVICTED
from dashboard.core.simulation import simulate
from tests.core.yarn.scenes import NM, RM, app, apps_at, ask, nodes, scene, used_gib


def settings(policy="BY_QUEUE_LEN", length=0, comparator="QUEUE_WAIT_TIME"):
    return {
        RM + "opportunistic-container-allocation.enabled": "true",
        RM + "nm-container-queuing.load-comparator": comparator,
        NM + "opportunistic-containers-queue-policy": policy,
        NM + "opportunistic-containers-max-queue-length": length,
        "maximum-am-resource-percent": 1,
    }


def spare(count, **more):
    return app("spare", ask(count, execution="OPPORTUNISTIC", **more), master=None)


@pytest.mark.parametrize(
    ("chosen", "running", "reasons"),
    [
        (settings(length=0), 0, {"OPPORTUNISTIC_REFUSED": 8}),
        (settings(length=2), 4, {"NODE_QUEUE": 2, "OPPORTUNISTIC_REFUSED": 2}),
        (settings("BY_RESOURCES", length=2), 4, {"OPPORTUNISTIC_REFUSED": 4}),
        (settings(length=2, comparator="QUEUE_LENGTH"), 4, {"NODE_QUEUE": 2, "NO_NODE_QUEUE": 2}),
        (settings("BY_RESOURCES", comparator="QUEUE_LENGTH"), 0, {"NO_NODE_QUEUE": 8}),
    ],
)
def test_eight_containers_for_a_node_that_holds_four(chosen, running, reasons):
    row = apps_at(scene([nodes(1, 4)], [spare(8)], chosen))["spare"]
    assert (row["running"], row["reasons"]) == (running, reasons)


def test_they_take_nothing_from_their_queue():
    assert used_gib(scene([nodes(1, 4)], [spare(4)], settings(length=2))) == 0


def test_with_the_feature_off_they_are_guaranteed():
    assert used_gib(scene([nodes(1, 4)], [spare(4)])) == 4


def test_guaranteed_containers_evict_the_latest_and_no_more():
    apps = [spare(4), app("sure", ask(2), master=None, submit=10)]
    ledger = simulate(scene([nodes(1, 4)], apps, settings(length=10))).ledgers["yarn"]
    assert [ending == EVICTED for ending in ledger.containers.ending] == [False, False, True, True, False, False]


def test_a_node_counts_vcores_that_the_scheduler_ignores():
    job = apps_at(scene([nodes(1, 8, vcores=2)], [app("job", ask(4), master=None)], settings(length=1)))["job"]
    assert (job["running"], job["reasons"]) == (2, {"NODE_QUEUE": 2})


def test_a_queue_past_the_clusters_limit_is_shed():
    row = apps_at(scene([nodes(1, 1)], [spare(30)], settings(length=40, comparator="QUEUE_LENGTH")))["spare"]
    assert (row["running"], row["reasons"]) == (1, {"NODE_QUEUE": 5, "OPPORTUNISTIC_REFUSED": 24})
