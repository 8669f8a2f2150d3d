"""The Mesos reductions: shares, sight, lanes of task states, offers and the funnel."""

import pytest

from dashboard.analysis.mesos import dominant_resources, frameworks_in, shares_over_time, slices_of
from dashboard.analysis.mesos_funnel import funnels
from dashboard.analysis.mesos_offers import offer_message
from dashboard.analysis.mesos_states import lanes_of
from dashboard.analysis.timeline import Timeline
from dashboard.core.reasons import NO_REASON, REASONS
from tests.core.mesos.runs import Played, agents, framework, tasks


def line_of(run):
    return Timeline("mesos", run.ledger, run.ledger.time, run.done)


def test_a_share_follows_the_dominant_resource():
    run = Played(agents(cpus=4), framework("f", tasks(cpus=2, duration=10), tasks(mem=512, cpus=0.5, duration=30)))
    line = line_of(run)
    assert shares_over_time(run.ledger, line)[0, [5, 20]].tolist() == [0.625, 0.5]
    assert dominant_resources(run.ledger, line, 0)[20] == "mem"


def test_sight_names_what_hides_each_part_at_that_time():
    groups = [agents(), agents("far", region="west"), agents("old", count=2, lacks=["HIERARCHICAL_ROLE"])]
    frameworks = (framework("f", roles="a/b"), framework("refused", roles="a b", can="REGION_AWARE"))
    run = Played(groups, *frameworks, region="east", events=[(9, "gone", "far-1")])

    def sight(app, time):
        parts = slices_of(run.cluster, app, time)
        return {"" if part.reason == NO_REASON else REASONS[part.reason].code: part.share for part in parts}

    assert sight(0, 0) == {"": 0.25, "NEEDS_REGION_AWARE": 0.25, "OLD_AGENT": 0.5}
    assert sight(0, 9_000) == pytest.approx({"": 1 / 3, "OLD_AGENT": 2 / 3})
    assert sight(1, 0) == {"": 0, "NEEDS_MULTI_ROLE": 1}
    assert (frameworks_in(run.cluster, "b"), frameworks_in(run.cluster, "a", "refused")) == ([1], [1, 0])


def test_tasks_with_one_story_share_a_lane_and_troubled_ones_are_kept():
    work = framework("f", tasks(2, hosts=["a-1", "a-2"], running=True, duration=100), relaunch=True)
    run = Played(agents(count=2), work, events=[(10, "unreachable", "a-1"), (40, "return", "a-1")])
    (calm, troubled), _ = lanes_of(run.ledger, line_of(run), [0], 8)
    assert (calm.tasks, calm.spans, calm.marks) == (2, {"TASK_RUNNING": [(0, 110)]}, {})
    assert troubled.spans == {"TASK_RUNNING": [(0, 10)], "TASK_LOST": [(10, 40)], "DUPLICATE": [(40, 100)]}
    assert lanes_of(run.ledger, line_of(run), [0], 1) == ([troubled], 1)


def test_an_offer_comes_in_the_format_that_the_framework_knows():
    def message(can):
        stacks = ({"roles": ["a"], "dynamic": True}, {"roles": ["a", "a/b"]})
        group = agents(cpus=3, mem=0, reservations=[stack | {"resources": {"cpus": 1}} for stack in stacks])
        run = Played(group, framework("f", roles="a/b", can=can))
        return offer_message(run.cluster, run.ledger.offers[0].kept()[0])

    cpu = {"name": "cpus", "type": "SCALAR", "scalar": {"value": 1}}
    assert message("") == {
        "hostname": "a-1",
        "resources": [cpu | {"role": "a", "reservation": {}}, cpu | {"role": "*"}],
    }
    assert message("RESERVATION_REFINEMENT")["resources"] == [
        cpu | {"reservations": [{"type": "DYNAMIC", "role": "a"}]},
        cpu | {"reservations": [{"type": "STATIC", "role": "a"}, {"type": "DYNAMIC", "role": "a/b"}]},
        cpu,
    ]
    several = message("MULTI_ROLE")
    assert [part["allocation_info"] for part in (several, *several["resources"])] == [{"role": "a/b"}] * 3


@pytest.mark.parametrize(
    ("role", "fields", "setting", "arithmetic"),
    [
        ({"name": "r", "limit": {"cpus": 1}}, {}, "limit", "1 CPUs limit − 1 CPUs consumed leaves 0 CPUs."),
        ({"name": "x", "guarantee": {"cpus": 3}}, {}, "guarantee", "3 CPUs free − 3 CPUs of unmet guarantees"),
        ({"name": "r"}, {"tasks_per_offer": 1, "refuse_seconds": 70}, "refuse_seconds", "expires in 60 s"),
    ],
)
def test_the_funnel_gives_the_arithmetic_of_the_rule_that_stops_a_task(role, fields, setting, arithmetic):
    run = Played(agents(cpus=4), framework("f", tasks(3), **fields), roles=[role], until=10)
    (funnel,) = funnels(run.cluster, "f")
    stop = next(stage for stage in funnel.stages if not stage.fitting)
    assert (funnel.waiting, stop.decisive, stop.setting) == (2, True, setting)
    assert arithmetic in stop.arithmetic
