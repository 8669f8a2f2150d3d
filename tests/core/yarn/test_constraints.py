"""Placement constraints under both handlers, and both values of RejectionReason."""

import pytest

from dashboard.core.yarn.constraints.parser import parse
from dashboard.scenario.base import InputError
from tests.core.yarn.scenes import RM, app, apps_at, ask, nodes, queues, scene

HANDLER = RM + "placement-constraints.handler"
PROCESSOR = {HANDLER: "placement-processor"}
SCHEDULER = {HANDLER: "scheduler"}


def tagged(count, tag, constraint=None, **more):
    return ask(count, tags=[tag], constraint=constraint, **more)


def outcome(groups, requests, settings, queue="default"):
    job = apps_at(scene(groups, [app("job", *requests, queue=queue)], settings))["job"]
    return job["running"], job["rejected"], job["reasons"]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (PROCESSOR, (4, 1, {"COULD_NOT_PLACE_ON_NODE": 1})),
        (SCHEDULER, (4, 0, {"PLACEMENT_CONSTRAINT": 1})),
        ({}, (0, 5, {"CONSTRAINTS_DISABLED": 5})),
    ],
)
def test_five_anti_affine_containers_on_four_nodes(settings, expected):
    assert outcome([nodes(4, 4)], [tagged(5, "a", "notin,node,a")], settings) == expected


@pytest.mark.parametrize(("c_and_a", "placed"), [("notin", 2), ("in", 3)])
def test_a_ring_of_rack_affinities_that_one_rack_cannot_hold(c_and_a, placed):
    """A wants B's rack, B wants C's, and A shuns C's."""
    requests = [
        tagged(1, "c"),
        tagged(1, "b", "in,rack,c", delay=5),
        tagged(1, "a", f"and(in,rack,b:{c_and_a},rack,c)", delay=10),
    ]
    refused = {"COULD_NOT_PLACE_ON_NODE": 1} if placed == 2 else {}
    assert outcome([nodes(4, 4, racks=1)], requests, PROCESSOR) == (placed, 3 - placed, refused)


def test_a_placed_container_that_the_queue_refuses():
    result = outcome([nodes(4, 4)], [tagged(4, "a", "notin,node,a")], queues(a=15, b=85) | PROCESSOR, queue="a")
    assert result == (3, 1, {"COULD_NOT_SCHEDULE_ON_NODE": 1})


def test_cardinality_counts_before_placing():
    assert outcome([nodes(2, 20)], [tagged(9, "a", "cardinality,node,a,0,2")], SCHEDULER)[0] == 6


@pytest.mark.parametrize(
    ("constraint", "running_on"),
    [("java=8", {"old": 4}), ("java!=8", {"new": 4, "bare": 4}), ("or(java=8:java=17)", {"old": 4, "new": 4})],
)
def test_node_attributes(constraint, running_on):
    groups = [nodes(1, 4, "old", attributes={"java": "8"}), nodes(1, 4, "new", attributes={"java": "17"})]
    job = app("job", tagged(20, "a", constraint), master=None)
    assert apps_at(scene([*groups, nodes(1, 4, "bare")], [job], SCHEDULER))["job"]["running_on"] == running_on


@pytest.mark.parametrize(("target", "running"), [("db", 2), ("not-self/db", 1), ("all/db", 1)])
def test_a_tag_is_the_apps_own_unless_it_has_a_namespace(target, running):
    apps = [app("db", tagged(1, "db")), app("web", tagged(2, "web", f"notin,node,web,{target}"), submit=5)]
    assert apps_at(scene([nodes(2, 20)], apps, SCHEDULER))["web"]["running"] == running


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "not a placement constraint"),
        ("notin,host,a", "node or rack"),
        ("cardinality,node,a,0,many", "whole numbers"),
        ("in,node,theirs/a", "namespace"),
        ("And(in,node,a:in,node,b)", "not a placement constraint"),
        ("and(" * 60 + "in,node,a" + ")" * 60, "nested"),
    ],
)
def test_a_bad_constraint_is_explained(text, complaint):
    with pytest.raises(InputError, match=complaint):
        parse(text)


def test_a_retry_can_succeed_after_an_attempt_that_placed_nothing():
    requests = [tagged(2, "zk", "in,rack,spark", gib=3), tagged(2, "spark", "cardinality,node,spark,zk,0,0")]
    job = apps_at(scene([nodes(7, 16, "m", racks=2)], [app("job", *requests, master=None)], PROCESSOR))["job"]
    assert (job["running"], job["rejected"]) == (2, 2)
