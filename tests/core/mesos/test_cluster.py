"""Whole runs: how frameworks answer offers, why tasks wait, and which cycles run."""

import pytest

from dashboard.core.mesos.check import check
from dashboard.core.problems import RefusedError
from tests.core.mesos.runs import Played, agents, framework, scenario, tasks

YEAR = 365 * 86_400


def test_the_drf_papers_example():
    """Ghodsi et al., NSDI 2011."""
    one_by_one = {"tasks_per_offer": 1, "refuse_seconds": 0}
    run = Played(
        agents(cpus=9, mem=18_432),
        framework("A", tasks(20, 1, 4096), roles="a", **one_by_one),
        framework("B", tasks(20, 3, 1024), roles="b", **one_by_one),
    )
    assert (run.running("A"), run.running("B")) == (3, 2)
    shares = [(each.share, run.ledger.resources[each.dominant]) for each in run.cluster.schedulers]
    assert shares == [(pytest.approx(2 / 3), "mem"), (pytest.approx(2 / 3), "cpus")]


def test_the_first_framework_takes_a_whole_offer_and_is_never_preempted():
    run = Played(agents(cpus=4), framework("f", tasks(9)), framework("g", tasks(9)))
    assert (run.running("f"), run.reasons("g")) == (4, {"CLUSTER_FULL": 9})


def test_what_an_accepted_offer_leaves_is_filtered():
    run = Played(agents(cpus=4), framework("f", tasks(3), tasks_per_offer=1))
    assert [start for start, _ in run.spans("f")] == [0, 5, 10]
    assert run.reasons("f", at=2) == {"OFFER_FILTERED": 2}


def test_a_finished_task_starts_no_cycle():
    run = Played(agents(cpus=1), framework("f", tasks(2, duration=1.5)))
    assert (run.spans("f"), run.reasons("f", at=1.7)) == ([(0, 1.5), (2, 3.5)], {"NEXT_CYCLE": 1})
    assert (run.state("f"), run.ledger.time) == ("FINISHED", 3500)


@pytest.mark.parametrize(("suppress", "start"), [(False, 3600), (True, 10.5)])
def test_reviving_clears_a_long_filter(suppress, start):
    run = Played(agents(), framework("f", tasks(), tasks(delay=10.5), refuse_seconds=3600, suppress=suppress))
    assert run.spans("f")[1] == (start, None)
    assert run.cluster.cycles == 2


def test_suppress_and_revive_events():
    run = Played(agents(), framework("f", tasks()), events=[(0, "suppress", "f"), (50, "revive", "f")])
    assert (run.reasons("f", at=20), run.spans("f")) == ({"SUPPRESSED": 1}, [(50, None)])


def test_a_hoarder_blocks_others_until_its_offers_time_out():
    frameworks = (framework("hoarder", tasks(), hoard=True), framework("f", tasks(), submit=10))
    run = Played(agents(), *frameworks)
    assert (run.reasons("f"), run.cluster.schedulers[0].share) == ({"OFFERS_HELD": 1}, 1)
    assert Played(agents(), *frameworks, flags={"offer_timeout": "30secs"}).spans("f") == [(31, None)]


@pytest.mark.parametrize(("hoard", "spans"), [(False, []), (True, [(20, None)])])
def test_a_hoarder_gathers_offers_for_a_large_task(hoard, spans):
    small = framework("small", tasks(), tasks(duration=10), tasks(50, duration=20), roles="b")
    large = framework("large", tasks(cpus=2), hoard=hoard, submit=1, roles="a")
    assert Played(agents(cpus=3), small, large, roles=[{"name": "a", "weight": 9}], until=100).spans("large") == spans


@pytest.mark.parametrize(("idlers", "suppress", "starved"), [(4, False, False), (5, False, True), (5, True, False)])
def test_idle_frameworks_starve_a_busy_one_unless_they_suppress(idlers, suppress, starved):
    """Each declines for five cycles, so five of them take every turn."""
    idle = [framework(f"idle-{number}", submit=1, suppress=suppress) for number in range(idlers)]
    run = Played(agents(), framework("f", tasks(), tasks(delay=60)), *idle)
    assert run.reasons("f") == ({"OFFER_STARVED": 1} if starved else {})
    assert run.cluster.cycles < 120


def test_starvation_is_named_while_other_work_goes_on():
    idle = [framework(f"idle-{number}", submit=1) for number in range(5)]
    busy = framework("busy", tasks(100, more={"gpus": 1}, duration=3), can="GPU_RESOURCES")
    run = Played([agents(), agents("gpu", more={"gpus": 1})], framework("f", tasks(), tasks(delay=60)), busy, *idle)
    assert run.running("busy", at=200) == 1
    assert [run.reasons("f", at) for at in (70, 200)] == [{"NEXT_CYCLE": 1}, {"OFFER_STARVED": 1}]


def test_a_long_lead_in_allocations_is_waited_out():
    busy = framework("f", tasks(300, duration=0.5), tasks(delay=400), refuse_seconds=0)
    run = Played(agents(cpus=1), busy, framework("idle", submit=390, refuse_seconds=0))
    assert run.spans("f")[-1][0] == pytest.approx(700, abs=2)


def test_a_year_in_which_nothing_can_change_costs_nothing():
    run = Played(agents(count=3), framework("f", tasks(9)), framework("idle"), events=[(YEAR, "kill", "f")])
    assert run.cluster.cycles <= 3
    assert run.ledger.time == (YEAR + 3) * 1000


@pytest.mark.parametrize("fields", [{"hoard": True}, {"answer_seconds": 9, "relaunch": True}])
def test_offers_that_time_out_for_ever_still_end(fields):
    run = Played(agents(), framework("f", tasks(3), **fields), flags={"offer_timeout": 2.0})
    assert run.done
    assert run.cluster.cycles < 200


@pytest.mark.parametrize(
    ("group", "work", "role", "reason"),
    [
        (agents(count=2), tasks(cpus=3), {}, "NO_AGENTS"),
        (agents(), tasks(hosts=["elsewhere"]), {}, "NO_AGENTS"),
        (agents(count=2, cpus=3), tasks(3, cpus=2), {}, "FRAGMENTED"),
        (agents(), tasks(3), {}, "CLUSTER_FULL"),
        (agents(), tasks(2), {"name": "r", "limit": {"cpus": 1}}, "QUOTA_LIMIT"),
        (agents(), tasks(2), {"name": "absent", "guarantee": {"cpus": 1}}, "QUOTA_HEADROOM"),
        (agents(reservations=[{"roles": ["x"], "resources": {"cpus": 1}}]), tasks(2), {}, "RESERVED_FOR_OTHERS"),
        (
            agents(cpus=3, reservations=[{"roles": ["x"], "resources": {"cpus": 1}}]),
            tasks(2),
            {"name": "r", "limit": {"cpus": 1}},
            "QUOTA_LIMIT",
        ),
        (agents(cpus=0.005, mem=16), tasks(cpus=0.001, mem=1), {}, "MINIMUM_OFFER"),
        (agents(), tasks(more={"gpus": 0.5}), {}, "INVALID_TASK"),
        (agents(), tasks(role="x"), {}, "INVALID_TASK"),
        (agents(), tasks(cpus=0, mem=0), {}, "INVALID_TASK"),
        (agents(more={"disk": 100}, mounts=[100]), tasks(2, more={"disk": 10}), {}, "CLUSTER_FULL"),
    ],
)
def test_one_task_waits_for_one_reason(group, work, role, reason):
    assert Played(group, framework("f", work), roles=[role] if role else []).reasons("f") == {reason: 1}


def test_a_volume_that_can_never_be_made_is_not_waited_for():
    volume = {"name": "v", "role": "r", "disk": 5}
    group = agents(more={"disk": 50}, volumes=[volume], reservations=[{"roles": ["r"], "resources": {"disk": 20}}])
    run = Played(group, framework("f", volumes=[volume]), until=1_000)
    assert (run.done, run.ledger.operations) == (True, [])


def test_a_capability_is_not_blamed_where_it_would_not_help():
    groups = [agents("gpu", more={"gpus": 1}), agents("cpu")]
    run = Played(
        groups,
        framework("ml", tasks(cpus=2, more={"gpus": 1}), can="GPU_RESOURCES"),
        framework("f", tasks(3), submit=9),
    )
    assert run.reasons("f") == {"CLUSTER_FULL": 1}


def test_tasks_that_already_run_pass_by_quota_and_capabilities():
    work = tasks(5, hosts=["a-1", "a-3"], running=True)
    run = Played(agents(count=3, more={"gpus": 1}), framework("f", work), roles=[{"name": "r", "limit": {"cpus": 1}}])
    assert (run.hosts("f"), sum(run.reasons("f").values())) == ({"a-1": 2, "a-3": 2}, 1)


def test_the_ledger_has_roles_as_queues_and_quota_as_allowances():
    quota = {"name": "eng", "guarantee": {"cpus": 1}, "limit": {"cpus": 3}}
    events = [(5, "gone", "a-1"), (6, "gone", "a-yarn-node"), (7, "kill", "a-yarn-app")]
    run = Played(agents(count=2), framework("f", tasks(), roles="eng/web"), roles=[quota], events=events)
    assert run.ledger.queues == {"eng": "", "eng/web": "eng"}
    allowances = [(row.time, row.guaranteed, row.maximum) for row in run.ledger.allowances if row.queue == "eng"]
    assert allowances == [(0, (0, 1), (2048, 3)), (5000, (0, 1), (1024, 2))]


@pytest.mark.parametrize(
    ("group", "fields", "code"),
    [
        (agents(), {"roles": [{"name": "a b"}]}, "ROLE_NAME"),
        (agents(), {"roles": [{"name": "a/b", "limit": {"cpus": 1}}]}, "NESTED_QUOTA"),
        (agents(), {"roles": [{"name": "a", "guarantee": {"cpus": 2}, "limit": {"cpus": 1}}]}, "GUARANTEE_ABOVE_LIMIT"),
        (agents(), {"flags": {"allocation_interval": "soon"}}, "FLAG_VALUE"),
        (agents(), {"flags": {"allocation_interval": 0}}, "FLAG_VALUE"),
        (agents(), {"flags": {"min_allocatable_resources": "cpus=1"}}, "FLAG_VALUE"),
        (agents(more={"gpus": 0.5}), {}, "GPU_FRACTION"),
        (agents(reservations=[{"roles": ["a", "b"], "resources": {"cpus": 1}}]), {}, "RESERVATION"),
        (agents(reservations=[{"roles": ["*"], "resources": {"cpus": 1}}]), {}, "RESERVATION"),
        (agents(reservations=[{"roles": ["a"], "resources": {"cpus": 3}}]), {}, "RESERVED_ABOVE_TOTAL"),
        (agents(volumes=[{"name": "v", "role": "a", "disk": 1}]), {}, "RESERVED_ABOVE_TOTAL"),
    ],
)
def test_what_the_master_or_an_agent_refuses(group, fields, code):
    with pytest.raises(RefusedError) as refusal:
        Played(group, **fields)
    assert [problem.code for problem in refusal.value.problems] == [code]


def test_what_is_only_worth_a_word():
    mesos = scenario(
        agents(), roles=[{"name": "a", "guarantee": {"cpus": 3}}], flags={"filter_gpu_resource": True}
    ).mesos
    flag, quota = check(mesos)
    assert (flag.severity, quota.severity) == ("not simulated", "warning")
    assert "Did you mean filter_gpu_resources?" in flag.message
