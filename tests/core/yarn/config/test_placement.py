import json

import pytest

from dashboard.core.reasons import ACCESS_DENIED, PLACEMENT_RULE, UNKNOWN_QUEUE
from dashboard.core.yarn.config.placement import place
from dashboard.core.yarn.config.settings.preemption import DELETION_POLICY, MANAGEMENT_POLICY
from dashboard.core.yarn.config.upkeep import Upkeep
from tests.core.yarn.config.drafts import TWO, checked, guarantees

NESTED = TWO + "root.a.queues=x,y; root.a.x.capacity=100; root.b.queues=x; root.b.x.capacity=100; "
FLEXIBLE = TWO + "root.a.auto-queue-creation-v2.enabled=true; "
MANAGED = TWO + (
    "root.a.auto-create-child-queue.enabled=true; root.a.leaf-queue-template.capacity=60; "
    "queue-mappings=u:%user:a.%user; "
)
MONITOR = "yarn.resourcemanager.scheduler.monitor.enable=true; yarn.resourcemanager.scheduler.monitor.policies="


def landing(configuration, queue="default", user="ana", groups=()):
    placed = place(configuration, queue, user, groups, "app")
    return placed.queue.path if placed.queue else placed.reason


@pytest.mark.parametrize(
    ("queue", "expected"),
    [("y", "root.a.y"), ("root.b.x", "root.b.x"), ("x", UNKNOWN_QUEUE), ("a", UNKNOWN_QUEUE), ("a.y", UNKNOWN_QUEUE)],
)
def test_a_name_is_a_path_or_the_short_name_of_one_leaf(queue, expected):
    assert landing(checked(NESTED), queue) == expected


def test_a_mapping_yields_to_a_named_queue_unless_it_overrides():
    text = TWO + "queue-mappings=g:eng:b; "
    assert [landing(checked(text), queue, groups=("eng",)) for queue in ("default", "a")] == ["root.b", "root.a"]
    assert landing(checked(text + "queue-mappings-override.enable=true"), "a", groups=("eng",)) == "root.b"


def test_json_rules_fall_through_to_a_rejection():
    rules = [{"type": "user", "matches": "*", "policy": policy} for policy in ("secondaryGroup", "reject")]
    configuration = checked(TWO + "mapping-rule-format=json; mapping-rule-json=" + json.dumps({"rules": rules}))
    assert [landing(configuration, groups=("a", other)) for other in ("b", "c")] == ["root.b", PLACEMENT_RULE]


def test_acls_count_only_once_root_is_closed():
    text = TWO + "yarn.acl.enable=true; root.a.acl_submit_applications=bo eng; "
    assert landing(checked(text), "a") == "root.a"
    closed = checked(text + "root.acl_submit_applications= ; root.acl_administer_queue= ")
    assert [landing(closed, "a", groups=groups) for groups in ((), ("eng",))] == [ACCESS_DENIED, "root.a"]


def test_flexible_creation_follows_templates_and_depth():
    configuration = checked(FLEXIBLE + "root.a.auto-queue-creation-v2.leaf-template.capacity=3w")
    paths = ["root.a.one", "root.a.team.two", "root.a.too.very.deep", "root.b.no"]
    assert [landing(configuration, path) for path in paths] == [*paths[:2], UNKNOWN_QUEUE, UNKNOWN_QUEUE]
    leaves = [configuration.queues[path] for path in paths[:2]]
    assert [leaf.shares[""].capacity or leaf.shares[""].normalized_weight for leaf in leaves] == [0.75, 1]
    assert [(leaf.user_limit_factor, leaf.shares[""].am_percent) for leaf in leaves] == [(-1, 1)] * 2


def test_a_shortened_path_creates_its_queue_anew_each_time():
    configuration = checked(FLEXIBLE)
    assert [landing(configuration, "a.ana") for _ in range(2)] == ["root.a.ana", "root.a.ana#2"]
    assert landing(configuration, "root.a.ana") == "root.a.ana#2"


def test_a_created_queue_goes_after_two_idle_rounds():
    configuration = checked(FLEXIBLE + MONITOR + DELETION_POLICY)
    for path in ("root.a.idle", "root.a.busy"):
        landing(configuration, path)
    upkeep = Upkeep(configuration)
    rounds = [upkeep.remove_idle(turn * upkeep.removal_interval, {"root.a.busy"}, {}) for turn in (1, 2)]
    assert [[queue.name for queue in removed] for removed in rounds] == [[], ["idle"]]
    assert guarantees(configuration)["busy"] == (71_679, 13)


def test_a_legacy_leaf_gets_nothing_until_another_empties():
    configuration = checked(MANAGED + MONITOR + MANAGEMENT_POLICY)
    assert [landing(configuration, user=user) for user in ("ana", "b.o")] == ["root.a.ana", "root.a.b_dot_o"]
    first = guarantees(configuration)
    assert first["b_dot_o"] == (0, 0) != first["ana"]
    assert Upkeep(configuration).move_entitlements({"root.a.b_dot_o"}, {"root.a.b_dot_o": 0})
    assert guarantees(configuration) == first | {"ana": (0, 0), "b_dot_o": first["ana"]}


@pytest.mark.parametrize(
    ("user", "asked", "expected"), [("ana", None, 2), ("ana", 4, 4), ("ana", 5, None), ("bo", 1, 1), ("cy", 0, None)]
)
def test_a_priority_acl_gives_defaults_and_ceilings(user, asked, expected):
    configuration = checked(
        TWO + "yarn.acl.enable=true; yarn.cluster.max-application-priority=9; root.a.acl_application_max_priority="
        "[user=ana max_priority=4 default_priority=2][user=bo max_priority=1 default_priority=0]"
    )
    placement = place(configuration, "a", user, (), "app", priority=asked)
    assert (placement.priority if placement.queue else None) == expected
