"""Verdicts, shares and advice in small cases. tests/hadoop compares random ones with Hadoop's own answers."""

from random import Random

import pytest

from dashboard.core.problems import ERROR, NOT_SIMULATED, WARNING
from dashboard.core.yarn.config.capacities import resize
from dashboard.core.yarn.config.catalogue import (
    CLUSTER_SETTINGS,
    SETTINGS,
    is_scheduling_key,
    key_of,
    locate,
    named_key,
)
from dashboard.core.yarn.config.check import check, partitions_of
from dashboard.core.yarn.config.placement import place
from dashboard.core.yarn.config.refresh import refresh
from dashboard.core.yarn.config.settings.kinds import CLUSTER, CS, PARTITION, QUEUE
from dashboard.scenario.yarn import NodeGroup, Partition, Yarn
from tests.core.yarn.config.drafts import DOMINANT, TWO, VECTORS, checked, codes, guarantees, yarn
from tests.hadoop.configurations import generate


def test_legacy_percentages_pass_through_32_bit_floats():
    assert guarantees(checked(TWO)) == {"a": (71_679, 13), "b": (30_720, 6)}


def test_vectors_serve_amounts_then_percentages_then_weights():
    text = "root.queues=w,p,a; root.a.capacity=[memory=2400,vcores=4]; root.p.capacity=25; root.w.capacity=3w"
    assert guarantees(checked(VECTORS + text)) == {"a": (2400, 4), "p": (25_000, 4), "w": (75_000, 12)}


def test_a_weight_just_under_a_half_rounds_down():
    text = (
        "root.queues=p; root.p.capacity=[memory=6000,vcores=3]; root.p.queues=a,b; root.p.a.capacity=1w; "
        "root.p.b.capacity=5w"
    )
    assert guarantees(checked(VECTORS + text, vcores=40))["a"] == (1000, 0)


def test_a_vector_with_no_memory_counts_only_from_3_5():
    text = VECTORS + "root.queues=a; root.a.capacity=[memory=0,vcores=4]"
    maxima = [checked(text, hadoop=version).queues["root.a"].shares[""].maximum for version in ("3.4.3", "3.5.0")]
    assert maxima == [(0, 0), (102_400, 20)]


def test_resizing_changes_the_same_shares():
    configuration = checked(TWO)
    share = configuration.queues["root.b"].shares[""]
    resize(configuration, {"": (1000, 10)})
    assert (share.guaranteed, share.maximum) == ((300, 3), (1000, 10))


def test_partitions_come_from_the_list_and_the_nodes():
    nodes = (NodeGroup(name="n", partition="ssd", resources={}),)
    found = partitions_of(Yarn(partitions=(Partition(name="gpu", exclusive=False),), nodes=nodes))
    assert list(found.items()) == [("", True), ("gpu", False), ("ssd", True)]


@pytest.mark.parametrize(
    ("change", "code", "queue", "words"),
    [
        ("root.b.capacity=29", "CAPACITY_SUM", "root", "total 99%"),
        ("root.b.capacity=30%", "UNREADABLE", "root.b", "no % sign"),
        ("root.b.capacity=1w", "MIXED_SIBLINGS", "root", "weights and percentages"),
        ("root.b.maximum-capacity=2w", "UNREADABLE", "root.b", "cannot be a weight"),
        ("root.b.maximum-allocation-mb=9000", "ALLOCATION_ABOVE_CLUSTER", "root.b", "8192"),
        ("root.state=STOPPED; root.b.state=RUNNING", "RUNNING_UNDER_STOPPED", "root.b", "Stop it too"),
        ("root.b.ordering-policy=drf", "UNREADABLE", "root.b", "fifo or fair"),
        ("root.b.user-settings.ana.weight=2", "USER_WEIGHT", "root.b", "0 to 1"),
        ("queue-mappings=u:ana:c", "MAPPING_TARGET", "", "no queue is named c"),
        ("mapping-rule-format=json; mapping-rule-json={", "MAPPING", "", "line 1"),
        ("yarn.resource-types=yarn.io/gpu", "CALCULATOR", "", "DominantResourceCalculator"),
        ("node-locality-delay=many", "UNREADABLE", "", "whole number"),
    ],
)
def test_a_refusal_names_the_queue_the_key_and_the_fix(change, code, queue, words):
    configuration = checked(TWO + change)
    first = next(problem for problem in configuration.problems if problem.severity == ERROR)
    assert (first.code, first.queue) == (code, queue)
    assert words in first.message
    assert locate(first.key) is not None
    assert list(configuration.queues) == ["root", "root.a", "root.b"]


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        ("root.c.capacity=5; root.c.state=RUNNING", "NO_SUCH_QUEUE", "Add c to yarn.scheduler.capacity.root.queues"),
        ("root.a.user-limit-facter=2", "UNKNOWN_KEY", "Did you mean yarn.scheduler.capacity.root.a.user-limit-factor?"),
        ("root.a.maximum_capacity=80", "UNKNOWN_KEY", "root.a.maximum-capacity?"),
        ("root.a.maximum.capacity=80", "UNKNOWN_KEY", "root.a.maximum-capacity?"),
        ("node-localty-delay=2", "UNKNOWN_KEY", "node-locality-delay?"),
        ("maximum-am-resource-percent=10", "AM_PERCENT", "write 0.1"),
        ("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms=0", "HEARTBEAT", "above 0"),
        ("root.a.disable_preemption=yes", "NOT_A_FLAG", "true or false"),
        ("root.a.maximum-capacity=50", "GUARANTEE_UNREACHABLE", "Raise its maximum-capacity"),
        ("root.a.capacity=[memory=9,vcores=2]; root.b.capacity=[memory=99]", "VCORES_IGNORED", "only memory"),
        ("root.auto-queue-creation-v2.enabled=true", "CANNOT_CREATE", "1w"),
        (VECTORS + "root.b.capacity=10", "BRANCH_UNDERUTILIZED", "20,480 memory-mb"),
        (VECTORS + "root.b.capacity=50", "QUEUE_OVERUTILIZED", "51,200 memory-mb"),
        ("yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval=3s", "UNREADABLE", "whole number"),
    ],
)
def test_what_hadoop_takes_in_silence_is_a_warning(change, code, words):
    configuration = checked(TWO + change)
    assert configuration.accepted
    assert [words in problem.message for problem in configuration.problems if problem.code == code] == [True]


def test_a_sound_configuration_has_no_problems():
    text = (
        "root.queues=a; root.a.capacity=1w; root.auto-queue-creation-v2.enabled=true; "
        "root.*.auto-queue-creation-v2.template.capacity=2w; root.later.priority=1; "
        "root.a.acl_application_max_priority=*"
    )
    assert checked(text).problems == []


def test_other_scheduling_properties_are_listed_as_not_simulated():
    configuration = checked(
        TWO + "multi-node-placement-enabled=true; root.a.reservable=true; root.b.ordering-policy=com.example.Mine"
    )
    assert configuration.accepted
    assert len(codes(configuration.problems, NOT_SIMULATED)) == 3


def test_an_undeclared_resource_is_ignored_with_a_warning():
    nodes = (NodeGroup(name="n", resources={"memory-mb": 8192, "vcores": 4, "yarn.io/gpu": 2}),)
    configuration = checked(TWO + DOMINANT, nodes=nodes)
    assert (configuration.total, codes(configuration.problems, WARNING)) == ((8192, 4), ["UNDECLARED_RESOURCE"])


def test_getters_parse_as_hadoop_does_and_know_each_versions_defaults():
    configuration = checked(
        TWO
        + (
            "node-locality-delay= 0x10 ; maximum-applications=${yarn.n}; yarn.n=7; user.ana.max-parallel-apps=2; "
            "user-limit-factor="
        )
    )
    assert [configuration.integer(CS + name) for name in ("node-locality-delay", "maximum-applications")] == [16, 7]
    assert configuration.number(CS + "user-limit-factor") == 1
    assert [configuration.max_parallel_apps_of(user) for user in ("ana", "bo")] == [2, 2**31 - 1]
    key = CS + "schedule-asynchronously.enable"
    assert (configuration.flag(key), checked(TWO, hadoop="3.5.0").flag(key)) == (False, True)


def test_every_setting_is_found_by_its_key_and_kept_by_importers():
    for setting in SETTINGS:
        if setting.scope in (QUEUE, PARTITION):
            key = key_of(setting.key, "root.a", "gpu" if setting.scope == PARTITION else "")
        else:
            key = setting.key if setting.scope == CLUSTER else named_key(setting, "x.y", "root.a")
        assert (locate(key).setting.key, locate(key).setting.scope) == (setting.key, setting.scope)
        assert is_scheduling_key(key)
    assert not any(map(is_scheduling_key, ["yarn.resourcemanager.keytab", "fs.s3a.secret.key", CS + "zk.password"]))


def test_a_tree_of_any_depth_gets_a_verdict():
    properties = {key_of("queues", "root" + ".a" * depth): "a,a" for depth in range(1100)}
    assert "TOO_DEEP" in codes(check(Yarn(properties=properties)).problems, ERROR)


def test_no_value_makes_it_raise():
    values = [
        "NaN",
        "-Infinity",
        "1e39",
        "9" * 400,
        "-0",
        "1e-50",
        "[memory=" + "9" * 30 + "Pi]",
        "[memory=1,vcores=-1]",
        "\ud800",
        "${a}",
        ".",
        "%user",
        "Infinityw",
    ]
    for seed in range(100):
        random = Random(seed)
        properties = generate(random, "3.4.3")["scenario"]["yarn"]["properties"]
        odd = properties | {
            key: random.choice(values) for key in random.choices([*properties] * 9 + [*CLUSTER_SETTINGS], k=3)
        }
        scenario = Yarn(properties=odd, nodes=yarn("").nodes)
        configuration = check(scenario)
        assert all(set(queue.shares) == {""} for queue in configuration.queues.values())
        refresh(properties, scenario)
        for path in list(configuration.queues) if configuration.accepted else []:
            place(configuration, path + ".new", "ana", (), "app")
            assert configuration.accepted
