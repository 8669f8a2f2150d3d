"""Each capability's effect on a whole run, with it and without it."""

import pytest

from dashboard.core.mesos import capabilities
from dashboard.core.mesos.check import check
from dashboard.core.mesos.roles import subscription_fault
from dashboard.scenario.base import InputError
from tests.core.mesos.runs import Played, agents, framework, tasks

AWARE = "PARTITION_AWARE"
PARTITION = [(30, "unreachable", "a-1"), (300, "return", "a-1")]


def test_names_and_numbers_are_upstreams():
    names = "UNKNOWN REVOCABLE_RESOURCES TASK_KILLING_STATE GPU_RESOURCES SHARED_RESOURCES PARTITION_AWARE MULTI_ROLE"
    expected = [*names.split(), "RESERVATION_REFINEMENT", "REGION_AWARE"]
    assert [(each.number, each.name) for each in capabilities.CAPABILITIES] == list(enumerate(expected))
    assert all(getattr(capabilities, each.name) == 1 << each.number for each in capabilities.EFFECTIVE)


@pytest.mark.parametrize("slip", ["GPU_RESOURCE", "gpu_resources", "gpu", " GPU_RESOURCES", "GUP_RESOURCES"])
def test_a_misspelt_name_suggests_the_right_one(slip):
    with pytest.raises(InputError, match=r"Did you mean GPU_RESOURCES\?"):
        capabilities.value_of(slip)


def test_an_unrecognised_value_from_a_master_is_unknown():
    """ParseJSONUnrecognizedEnum"""
    assert [capabilities.from_wire(value).number for value in ("XXX", "", None, 99, 3, "MULTI_ROLE")] == [
        0,
        0,
        0,
        0,
        3,
        6,
    ]


def test_unknown_changes_nothing():
    plain, unknown = (
        Played(agents(), framework("f", tasks(3, duration=5), can=can)) for can in ("", "UNKNOWN UNKNOWN")
    )
    assert plain.spans("f") == unknown.spans("f") == [(0, 5), (0, 5), (5, 10)]


def test_gpu_resources():
    groups = [agents("gpu", more={"gpus": 1}), agents("cpu")]
    hidden = Played(groups, framework("f", tasks(4)))
    assert (hidden.hosts("f"), hidden.reasons("f")) == ({"cpu-1": 2}, {"NEEDS_GPU_RESOURCES": 2})
    assert Played(groups, framework("f", tasks(4), can="GPU_RESOURCES")).running("f") == 4
    assert (
        Played(groups, framework("f", tasks(more={"gpus": 1})), flags={"filter_gpu_resources": "false"}).running("f")
        == 1
    )


def test_region_aware():
    """AgentDomainDifferentRegion and AgentDomainSameRegion"""
    groups = [agents("far", region="xyz"), agents("near", region="abc"), agents("nowhere")]
    local = Played(groups, framework("f", tasks(6)), region="abc")
    assert (local.hosts("f"), local.reasons("f")) == ({"near-1": 2, "nowhere-1": 2}, {"NEEDS_REGION_AWARE": 2})
    assert Played(groups, framework("f", tasks(6), can="REGION_AWARE"), region="abc").running("f") == 6


def test_a_master_without_a_region_refuses_agents_with_one():
    run = Played([agents("far", region="xyz"), agents()], framework("f", tasks(4), can="REGION_AWARE"))
    assert run.hosts("f") == {"a-1": 2}
    assert [problem.code for problem in check(run.scenario.mesos)] == ["MASTER_WITHOUT_REGION"]


def test_revocable_resources():
    group, work = agents(revocable={"cpus": 3}), tasks(4, revocable=["cpus"])
    assert Played(group, framework("f", work)).reasons("f") == {"NEEDS_REVOCABLE_RESOURCES": 4}
    able = Played(group, framework("f", work, tasks(3), can="REVOCABLE_RESOURCES"))
    assert (able.running("f"), able.reasons("f")) == (5, {"CLUSTER_FULL": 2})


@pytest.mark.parametrize(("can", "state"), [("", "LOST"), (AWARE, "GONE")])
def test_revoking_kills_only_the_tasks_on_revocable_resources(can, state):
    work = framework("f", tasks(revocable=["cpus"]), tasks(), can=f"REVOCABLE_RESOURCES {can}", relaunch=True)
    run = Played(agents(revocable={"cpus": 1}), work, events=[(10, "revoke", "a-1"), (20.5, "restore", "a-1")])
    assert run.statuses("f") == f"RUNNING {state}"
    assert run.spans("f") == [(0, 10), (0, None), (20.5, None)]


def test_shared_resources():
    def group(shared):
        return agents(cpus=8, more={"disk": 100}, volumes=[{"name": "v", "role": "r", "disk": 5, "shared": shared}])

    work = tasks(3, volume="v", duration=10)
    assert Played(group(True), framework("f", work)).reasons("f") == {"NEEDS_SHARED_RESOURCES": 3}
    assert Played(group(True), framework("f", work, can="SHARED_RESOURCES")).spans("f") == [(0, 10)] * 3
    assert Played(group(False), framework("f", work)).spans("f") == [(0, 10), (10, 20), (20, 30)]
    both = Played(group(True), *(framework(name, tasks(volume="v"), can="SHARED_RESOURCES") for name in "fg"))
    assert (both.running("f"), both.running("g")) == (1, 1)


@pytest.mark.parametrize("can", ["", "SHARED_RESOURCES"])
def test_creating_a_shared_volume_needs_the_capability(can):
    """SharedVolumeBasedOnCapability"""
    maker = framework(
        "f",
        tasks(2, volume="v"),
        can=can,
        reservations=[{"roles": ["r"], "resources": {"disk": 128}}],
        volumes=[{"name": "v", "role": "r", "disk": 128, "shared": True}],
    )
    run = Played(agents(more={"disk": 200}), maker)
    assert [made.operation for made in run.ledger.operations] == ["RESERVE", "CREATE"][: 2 if can else 1]
    assert (run.running("f"), run.reasons("f")) == ((2, {}) if can else (0, {"NEEDS_SHARED_RESOURCES": 2}))
    assert [problem.code for problem in check(run.scenario.mesos)] == ([] if can else ["CREATE"])


def test_being_offered_a_refinement():
    def run(stack, can=""):
        group = agents(reservations=[{"roles": stack, "resources": {"cpus": 2}}])
        return Played(group, framework("f", tasks(), roles="eng/web", can=can))

    assert run(["eng", "eng/web"]).reasons("f") == {"NEEDS_RESERVATION_REFINEMENT": 1}
    assert run(["eng", "eng/web"], "RESERVATION_REFINEMENT").running("f") == 1
    assert run(["eng/web"]).running("f") == 1


@pytest.mark.parametrize(
    ("can", "lacks", "made"),
    [
        ("", [], False),
        ("RESERVATION_REFINEMENT", [], True),
        ("RESERVATION_REFINEMENT", ["RESERVATION_REFINEMENT"], False),
    ],
)
def test_making_a_refinement_takes_it_from_the_siblings(can, lacks, made):
    group = agents(reservations=[{"roles": ["eng"], "resources": {"cpus": 2}}], lacks=lacks)
    maker = framework(
        "f", roles="eng/web", can=can, reservations=[{"roles": ["eng", "eng/web"], "resources": {"cpus": 1}}]
    )
    run = Played(group, maker, framework("g", tasks(2), roles="eng/db", submit=10))
    assert run.reasons("g") == ({"RESERVED_FOR_OTHERS": 1} if made else {})
    assert run.cluster.cycles < 5


def test_multi_role():
    work = (tasks(role="bar"), tasks(role="qux"))
    refused = Played(agents(), framework("f", *work, roles="bar qux"))
    assert (refused.state("f"), refused.reasons("f")) == ("REJECTED", {"NEEDS_MULTI_ROLE": 2})
    able = Played(agents(), framework("f", *work, roles="bar qux", can="MULTI_ROLE"))
    assert (able.running("f"), [ask.queue for ask in able.ledger.asks]) == (2, ["bar", "qux"])
    assert Played(agents(), framework("f", tasks(), roles="a a", can="MULTI_ROLE")).reasons("f") == {"INVALID_ROLES": 1}
    assert Played(agents(), framework("f", tasks(), roles="")).running("f") == 1
    assert Played(agents(), framework("f", tasks(), roles="", can="MULTI_ROLE")).running("f") == 0


@pytest.mark.parametrize(
    ("role", "roles", "valid_without", "valid_with"),
    [
        (None, (), True, True),
        ("foo", (), True, False),
        (None, ("bar", "qux"), False, True),
        ("foo", ("bar", "qux"), False, False),
        (None, ("bar", "qux", "bar"), False, False),
        (None, ("bar", "/x"), False, False),
    ],
)
def test_which_subscriptions_are_valid(role, roles, valid_without, valid_with):
    """ValidateRoles"""
    assert [not subscription_fault(role, roles, multi) for multi in (False, True)] == [valid_without, valid_with]


@pytest.mark.parametrize(("can", "told"), [("", []), ("TASK_KILLING_STATE", [(30, "KILLING")])])
def test_a_killed_task_holds_its_resources_through_the_grace_period(can, told):
    """TaskKillingCapability and NoTaskKillingCapability"""
    victim = framework("f", tasks(2, cpus=2), can=can, kill_grace_seconds=20)
    run = Played(agents(), victim, framework("g", tasks(), submit=5), events=[(30, "kill", "f")])
    assert run.told("f") == [(0, "RUNNING"), *told, (50, "KILLED")]
    assert (run.state("f"), run.spans("g")) == ("KILLED", [(50, None)])


@pytest.mark.parametrize(("can", "state"), [("", "LOST"), (AWARE, "UNREACHABLE")])
def test_tasks_survive_a_partition_either_way(can, state):
    """ReregisterSlavePartitionAware and ReregisterSlaveNotPartitionAware"""
    run = Played(agents(), framework("f", tasks(duration=500), can=can), events=PARTITION)
    assert run.told("f") == [(0, "RUNNING"), (30, state), (300, "RUNNING"), (500, "FINISHED")]
    assert run.spans("f") == [(0, 30), (300, 500)]
    unseen = Played(agents(), framework("f", tasks(duration=100), can=can), events=PARTITION)
    assert unseen.told("f")[1:] == [(30, state), (300, "FINISHED")]


@pytest.mark.parametrize(
    ("can", "patience", "copies"), [("", None, 2), (AWARE, None, 1), (AWARE, 60, 2), (AWARE, 600, 1)]
)
def test_a_framework_that_relaunched_does_the_work_twice(can, patience, copies):
    work = framework("f", tasks(), can=can, relaunch=True, unreachable_seconds=patience)
    events = [(0, "unreachable", "a-2"), (1, "return", "a-2"), *PARTITION]
    run = Played(agents(count=2), work, events=events)
    assert run.running("f") == copies
    assert [resumed.duplicate for resumed in run.ledger.resumptions] == [copies == 2]


@pytest.mark.parametrize(
    ("events", "states"),
    [
        ([(30, "gone", "a-1"), (40, "return", "a-1")], "GONE_BY_OPERATOR"),  # TaskUpdatesUponAgentGone
        ([(30, "unreachable", "a-1"), (40, "gone", "a-1")], "UNREACHABLE GONE_BY_OPERATOR"),
        ([(30, "unreachable", "a-1"), (40, "reconcile", "f")], "UNREACHABLE"),
        ([(30, "unreachable", "a-1"), (15 * 86_400, "reconcile", "f")], "UNREACHABLE UNKNOWN"),
        ([(30, "unreachable", "a-1"), (40, "kill", "f"), (50, "return", "a-1")], "UNREACHABLE"),
    ],
)
def test_the_finer_states_are_all_lost_to_others(events, states):
    assert Played(agents(), framework("f", tasks(), can=AWARE), events=events).statuses("f") == f"RUNNING {states}"
    assert Played(agents(), framework("f", tasks()), events=events).statuses("f") == "RUNNING LOST"


@pytest.mark.parametrize(("can", "state"), [("", "LOST"), (AWARE, "DROPPED")])
def test_a_launch_on_a_rescinded_offer_is_dropped(can, state):
    events = [(2, "unreachable", "a-1"), (10, "return", "a-1")]
    run = Played(agents(), framework("f", tasks(), can=can, answer_seconds=5), events=events)
    assert (run.told("f"), run.reasons("f")) == ([(5, state)], {"LAUNCH_DROPPED": 1})
    again = Played(agents(), framework("f", tasks(), can=can, answer_seconds=5, relaunch=True), events=events)
    assert again.told("f") == [(5, state), (15, "RUNNING")]
