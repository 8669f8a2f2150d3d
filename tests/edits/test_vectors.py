"""The vector editor's edits and the one-click fixes, judged by the configuration check."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.core.yarn.config.check import check
from dashboard.edits.fixes import fix_for
from dashboard.edits.keys import PREFIX, QueueTree, is_within, name_of
from dashboard.edits.mending import rebalance_all
from dashboard.edits.queues import add_queue, delete_queue, duplicate_queue, move_and_rebalance
from dashboard.edits.settings import set_setting, set_setting_switch
from dashboard.edits.systems import with_yarn
from dashboard.edits.vectors import brief_capacity, set_amount, set_brief_capacity, set_type
from dashboard.scenario.base import InputError
from dashboard.scenario.yarn import NodeGroup
from tests.edits.test_queues import scenario_of, short

SIZE = {"memory-mb": 65_536, "vcores": 64}
NODES = (NodeGroup(name="worker", count=4, resources=SIZE), NodeGroup(name="big", partition="gpu", resources=SIZE))
TREE = {
    "root.queues": "a,b",
    "root.a.capacity": "75",
    "root.a.queues": "x,y",
    "root.a.x.capacity": "50",
    "root.a.y.capacity": "50",
    "root.a.y.maximum-capacity": "50",
    "root.b.capacity": "25",
    "root.b.accessible-node-labels.gpu.capacity": "100",
}
MIXED = {"legacy-queue-mode.enabled": "false"}
KINDS = ["percentage", "weight", "absolute"]


def cluster(more=None):
    return scenario_of(TREE | (more or {}), nodes=NODES)


def guarantees(scenario):
    configuration = check(scenario.yarn)
    assert configuration.accepted, configuration.problems
    queues = configuration.queues.items()
    return {(path, label): share.guaranteed for path, queue in queues for label, share in queue.shares.items()}


@pytest.mark.parametrize("mode", [{}, MIXED])
@pytest.mark.parametrize("path", ["root.b", "root.a.x"])
@pytest.mark.parametrize(("first", "second"), [(one, other) for one in KINDS for other in KINDS if one != other])
def test_a_change_of_type_keeps_the_size(mode, path, first, second):
    scenario = cluster(mode)
    for kind in (first, second):
        scenario = set_type(scenario, path, "", "capacity", "memory-mb", kind)
        # With mixed types, the siblings' percentages are of what an amount leaves, so only its own size stays.
        assert guarantees(scenario)[path, ""] == guarantees(cluster(mode))[path, ""]
        assert mode or guarantees(scenario) == guarantees(cluster())
        assert brief_capacity(short(scenario)[f"{path}.capacity"])[-1] == "%wB"[KINDS.index(kind)]


@pytest.mark.parametrize("kind", KINDS[:2])
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(data=st.data())
def test_a_tree_stays_accepted_through_any_mended_reshaping(kind, data):
    scenario = set_type(cluster(), "root.b", "", "capacity", "vcores", kind)
    for step in range(5):
        tree = QueueTree(scenario.yarn.properties)
        path, other = (data.draw(st.sampled_from(list(tree.children)[first:])) for first in (1, 0))
        verb = data.draw(st.sampled_from(["add", "move", "duplicate", "delete"]))
        if verb == "add":
            scenario = add_queue(scenario, other, f"new{step}")
        elif verb == "duplicate":
            scenario = rebalance_all(duplicate_queue(scenario, path), tree.parents[path])
        elif verb == "delete" and tree.children["root"] != [path]:
            scenario = rebalance_all(delete_queue(scenario, path), tree.parents[path])
        elif verb == "move" and not is_within(other, path) and f"{other}.{name_of(path)}" not in tree.children:
            scenario = move_and_rebalance(scenario, path, other)
        assert [each.message for each in check(scenario.yarn).problems if each.severity == "error"] == []


@pytest.mark.parametrize(
    ("sibling", "kind", "text"), [("3w", "weight", "1w"), ("[memory=196608]", "percentage", "100%")]
)
def test_a_new_type_is_sized_against_the_siblings(sibling, kind, text):
    scenario = cluster(MIXED | {"root.a.capacity": sibling, "root.b.capacity": "[memory=65536,vcores=1]"})
    changed = set_type(scenario, "root.b", "", "capacity", "memory-mb", kind)
    assert short(changed)["root.b.capacity"] == f"[memory={text},vcores=1]"


def test_one_value_is_for_every_resource_only_in_legacy_mode():
    assert short(set_amount(cluster(), "root.b", "", "capacity", "vcores", "20"))["root.b.capacity"] == "20"
    mixed = set_amount(cluster(MIXED), "root.b", "", "capacity", "vcores", "20")
    assert short(mixed)["root.b.capacity"] == "[memory=25%,vcores=20%]"


def test_the_tree_edits_a_vector_by_its_memory():
    scenario = cluster(MIXED | {"root.b.capacity": "[memory=4Gi,vcores=2]"})
    assert brief_capacity("[memory=4Gi,vcores=2]") == "4 GiB"
    assert short(set_brief_capacity(scenario, "root.b", "", "8 GiB"))["root.b.capacity"] == "[memory=8192,vcores=2]"
    assert short(set_brief_capacity(scenario, "root.b", "", "10%"))["root.b.capacity"] == "[memory=10%,vcores=2]"
    with pytest.raises(InputError, match="Add a unit"):
        set_brief_capacity(scenario, "root.b", "", "8")


@pytest.mark.parametrize(
    ("code", "faults"),
    [
        ("CAPACITY_SUM", {"root.b.capacity": "30"}),
        ("CAPACITY_SUM", {"root.b.accessible-node-labels.gpu.capacity": "30"}),
        ("BRANCH_UNDERUTILIZED", MIXED | {"root.b.capacity": "5"}),
        ("MIXED_SIBLINGS", {"root.b.capacity": "1w"}),
        ("ZERO_PARENT", {"root.a.capacity": "0", "root.b.capacity": "100"}),
        ("UNREADABLE", {"root.b.capacity": "25%"}),
        ("UNREADABLE", {"root.b.user-limit-factor": "two"}),
        ("AM_PERCENT", {"maximum-am-resource-percent": "10"}),
        ("UNKNOWN_KEY", {"root.b.maximum-capacty": "50"}),
        ("NO_SUCH_QUEUE", {"root.old.capacity": "5", "root.old.state": "STOPPED"}),
        ("NO_QUEUES", {"root.queues": "", "root.a.queues": ""}),
        ("DUPLICATE_QUEUE", MIXED | {"root.queues": "a,b,b"}),
        ("GUARANTEE_UNREACHABLE", {"root.b.maximum-capacity": "10"}),
        ("PARTITION_UNREACHABLE", {"root.b.accessible-node-labels": " "}),
        ("ALLOCATION_ABOVE_CLUSTER", {"root.b.maximum-allocation-mb": "99999"}),
        ("MISREAD_CAPACITY", MIXED | {"root.b.capacity": "[memory=25%,vcores=25%,gpu=1]"}),
        ("UNDECLARED_RESOURCE", {}),
    ],
)
def test_a_fix_removes_its_problem(code, faults):
    scenario = cluster(faults)
    if not faults:
        scenario = with_yarn(scenario, nodes=(NodeGroup(name="big", resources=SIZE | {"yarn.io/gpu": 2}),))
    fix = fix_for(scenario, next(each for each in check(scenario.yarn).problems if each.code == code))
    after = check(fix.edit(scenario, *fix.arguments).yarn)
    assert after.accepted and code not in [problem.code for problem in after.problems]


@pytest.mark.parametrize(
    ("key", "typed", "stored"),
    [
        ("yarn.scheduler.maximum-allocation-mb", "16 GiB", "16384"),
        ("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "3 s", "3000"),
        (PREFIX + "root.b.maximum-application-lifetime", "2 h", "7200"),
        (PREFIX + "root.b.maximum-am-resource-percent", "25%", "0.25"),
        (PREFIX + "root.b.minimum-user-limit-percent", "25%", "25"),
        (PREFIX + "root.b.acl_submit_applications", " ops", " ops"),
        (PREFIX + "root.a.y.maximum-capacity", "", None),
    ],
)
def test_settings_take_human_units(key, typed, stored):
    assert set_setting(cluster(), key, typed).yarn.properties.get(key) == stored


def test_a_switch_flipped_twice_leaves_nothing():
    key = PREFIX + "root.b.disable_preemption"
    assert set_setting_switch(set_setting_switch(cluster(), key, False, True), key, False, False) == cluster()
