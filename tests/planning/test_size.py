import math
from concurrent.futures import Future
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from dashboard.core.problems import RefusedError
from dashboard.planning.briefs.size import brief
from dashboard.planning.knobs import turned
from dashboard.planning.lab import Lab
from dashboard.planning.measure import measure
from dashboard.planning.size import SizeQuestion, size
from dashboard.planning.targets import Targets, allowed_late
from dashboard.planning.trial import WHOLE, Figures, Hopeless, Measurement, Trial
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Event
from tests.planning.samples import GIB, HALVES, app, busy, cluster, mesos, p95, stream

ONE = {"root.queues": "a", "root.a.capacity": "100"}


def with_nodes(scenario, count):
    return replace(scenario, yarn=replace(scenario.yarn, nodes=(replace(scenario.yarn.nodes[0], count=count),)))


def sized(lab, scenario, wait, **options):
    return size(scenario, SizeQuestion(Targets(overall=wait), **options), lab)


def random_case(seed):
    random = Random(seed)
    share = random.choice([20, 35, 50, 80])
    properties = {
        **HALVES,
        "root.a.capacity": str(share),
        "root.b.capacity": str(100 - share),
        "root.a.user-limit-factor": random.choice(["1", "2", "5"]),
        "root.b.maximum-capacity": random.choice(["80", "100"]),
        "root.b.max-parallel-apps": random.choice(["1", "50", "50", "50"]),
        "maximum-am-resource-percent": random.choice(["0.2", "0.5", "1"]),
    }
    apps = []
    for number in range(random.randint(2, 6)):
        each = app(f"job{number}", random.choice("ab"), random.randint(1, 9), random.choice([30, 100, 400]))
        each["requests"][0]["resources"] = {"memory-mb": random.choice([1024, 2048, 3072]), "vcores": 1}
        apps.append(each | {"submit": random.randrange(120), "master": random.choice([None, GIB])})
    return cluster(properties, apps, count=random.randint(1, 12), gib=8), random.choice([20, 90, 200, 420])


@pytest.mark.parametrize("seed", range(14))
def test_it_agrees_with_exhaustive_search(lab, seed):
    scenario, target = random_case(seed)
    result = sized(lab, scenario, target)
    counts = [*range(33), 500] if result.nodes is None else range(result.nodes + 1)
    assert result.nodes == next((count for count in counts if p95(with_nodes(scenario, count)) <= target), None)


class Scripted:
    """Workers whose waits are a given function of the count, and whose runs claim a given effort."""

    width = 2

    def __init__(self, wait, effort):
        self.wait, self.effort = wait, effort

    def submit(self, request):
        count = int(dict(msgspec.msgpack.decode(request, type=Trial).changes).get("nodes:worker", 4))
        figures = Figures(containers=100, wait_p95=self.wait(count))
        future = Future()
        future.set_result(msgspec.msgpack.encode(Measurement(effort=self.effort, queues={WHOLE: figures})))
        return future


def test_waits_need_not_fall_with_each_node():
    def wait(count):
        return 10 if count == 11 or (count >= 40 and count % 7) else 10_000 / (count + 1)

    (small,) = sized(Lab(Scripted(wait, effort=500)), busy(), 30).cases
    assert (small.nodes, small.checked_from) == (11, 0)
    lab = Lab(Scripted(wait, effort=100_000))
    result = sized(lab, busy(), 30)
    assert wait(result.nodes) <= 30 < wait(result.nodes - 1)
    assert "could meet the target by chance" in " ".join(brief(result).basis.assumptions)
    assert lab.runs < 20


def erlang_c_p95(servers, load, service):
    if servers <= load:
        return math.inf
    busy_term = load**servers / math.factorial(servers) * servers / (servers - load)
    queued = busy_term / (sum(load**k / math.factorial(k) for k in range(servers)) + busy_term)
    return max(0, math.log(queued / 0.05) * service / (servers - load))


@pytest.mark.parametrize(("load", "target"), [(3, 400), (1.5, 500)])
def test_it_agrees_with_erlang_c(lab, load, target):
    service, jobs = 1_000, 4_000
    arrivals = stream("a", 3_600 * load / service, end=jobs * service / load, containers=1, containers_spread=0)
    first_come_first_served = ONE | {"maximum-am-resource-percent": "1"}
    arrivals |= {"duration": service, "duration_spread": 1}
    scenario = cluster(first_come_first_served, generator=[arrivals], count=4, gib=1)
    expected = next(servers for servers in range(1, 30) if erlang_c_p95(servers, load, service) <= target)
    (case,) = sized(lab, scenario, target).cases
    assert case.nodes == expected
    assert case.at(expected - 1).wait_p95 == pytest.approx(erlang_c_p95(expected - 1, load, service), rel=0.25)


def test_the_answer_meets_the_target_and_one_fewer_does_not(lab):
    scenario = busy()
    result = sized(lab, scenario, 60)
    (case,) = result.cases
    met, fewer = case.at(result.nodes), case.at(result.nodes - 1)
    assert met.wait_p95 == p95(with_nodes(scenario, result.nodes)) <= 60
    assert fewer.wait_p95 == p95(with_nodes(scenario, result.nodes - 1)) > 60
    assert brief(result).answer.startswith(f"{result.nodes} worker nodes meet the target")


def test_a_target_for_each_queue_protects_a_small_one(lab):
    properties = HALVES | {"root.a.capacity": "90", "root.b.capacity": "10"}
    scenario = cluster(properties, [app("many", "a", 100, 1), app("few", "b", 4, 500)], gib=16)
    overall, each, named = (
        size(scenario, SizeQuestion(targets), lab).nodes
        for targets in (Targets(overall=200), Targets(each=200), Targets(queues={"b": 200}))
    )
    assert (overall, each, named) == (1, 2, 2)


def test_work_that_never_starts_is_never_left_out(lab):
    scenario = cluster(ONE, [app("service", "a", 10, duration=None)], count=1)
    assert sized(lab, scenario, 3_600).nodes == 3


def test_a_limit_that_is_a_tiny_share_is_outgrown(lab):
    """Doubling the cluster changes nothing, many times over, until the queue's share holds a second master."""
    properties = HALVES | {"root.a.capacity": "1", "root.b.capacity": "99", "root.a.maximum-capacity": "1"}
    scenario = cluster(properties, [app(f"job{n}", "a", 1, 500, master=GIB, user=f"u{n}") for n in range(2)], gib=8)
    nodes = sized(lab, scenario, 60).nodes
    assert nodes > 100
    assert p95(with_nodes(scenario, nodes)) <= 60 < p95(with_nodes(scenario, nodes - 1))


GPU = {"name": "gpu", "count": 1, "partition": "gpu", "resources": GIB}
LABELLED = ONE | {
    "root.accessible-node-labels.gpu.capacity": "100",
    "root.a.accessible-node-labels.gpu.capacity": "100",
}
CAPPED = ONE | {"legacy-queue-mode.enabled": "false", "root.a.maximum-capacity": "[memory=2048,vcores=2]"}
HUGE = {"name": "huge", "queue": "a", "requests": [{"resources": {"memory-mb": 99_999, "vcores": 1}}]}


@pytest.mark.parametrize(
    ("scenario", "reason", "words"),
    [
        (cluster(CAPPED, [app("job", "a", 8)]), "QUEUE_MAXIMUM", "root.a.maximum-capacity"),
        (
            cluster(ONE | {"root.a.max-parallel-apps": "1"}, [app(f"job{n}", "a", 1, master=GIB) for n in range(3)]),
            "MAX_PARALLEL_APPS",
            "root.a.max-parallel-apps",
        ),
        (cluster(ONE, [HUGE]), "MAXIMUM_ALLOCATION", "never starts"),
        (cluster(ONE, [app("lost", "nowhere", 3)]), "UNKNOWN_QUEUE", "No such queue"),
        (cluster(LABELLED, [app("job", "a", 4, partition="gpu")], nodes=[GPU]), None, "in the gpu partition"),
        (mesos(roles=[{"name": "eng", "limit": {"cpus": 2}}]), "QUOTA_LIMIT", "the limit of eng"),
    ],
)
def test_it_names_the_limit_when_no_number_would_do(lab, scenario, reason, words):
    result = sized(lab, scenario, 30, system="mesos" if scenario.mesos else "yarn")
    assert result.nodes is None
    assert reason in (None, result.cases[0].cause.reason)
    told = brief(result)
    assert told.answer.startswith("No number of")
    assert words in told.answer + told.detail


def test_growth_and_a_lost_rack_each_need_more(lab):
    scenario = cluster(ONE, [app("job", "a", 40)], racks=3)
    result = sized(lab, scenario, 30, growth=50, lose_rack=True)
    # 38 and 57 containers must start at once, four to a node. Of 23 nodes, the largest rack has 8.
    assert [case.nodes for case in result.cases] == [10, 15, 23]
    lost = replace(
        with_nodes(turned(scenario, "yarn", (("growth", "50"),)), 23),
        events=(Event(at=0, kind="gone", target="rack-1"),),
    )
    assert p95(lost) <= 30 < p95(with_nodes(lost, 22))


def test_growth_raises_a_generators_rate_and_carries_fractions():
    scenario = cluster(apps=[app(f"job{n}", "a", 1) for n in range(10)], generator=[stream("b", 10)])
    grown = turned(scenario, "yarn", (("growth", "30%"),)).yarn
    assert sum(each.requests[0].count for each in grown.apps) == 13
    assert grown.generator[0].apps_per_hour == 13


def test_each_queue_pays_for_what_it_holds(lab):
    scenario = cluster(apps=[app("one", "a", 4, 1000), app("two", "b", 2, 500)], count=2)
    (case,) = sized(lab, scenario, 30, price=3).cases
    assert (case.nodes, case.at(2).hourly_cost) == (2, 6)
    assert case.hourly_costs == pytest.approx({"root.a": 3, "root.b": 0.75}, rel=0.01)


def test_each_container_pays_the_price_of_its_own_group():
    others = [
        {"name": name, "count": count, "price": price, "resources": {"memory-mb": 8192, "vcores": 64}}
        for name, count, price in (("none", 0, 100), ("large", 1, 4))
    ]
    scenario = cluster(ONE, [app("job", "a", 12, 1000)], count=1, price=3, nodes=others)
    measured = measure(Trial(msgspec.msgpack.encode(scenario), "yarn", 0))
    assert measured.hourly_costs == pytest.approx({"root.a": 7}, rel=0.02)


def test_a_quota_ends_the_search_before_agents_outnumber_tasks(lab):
    scenario = mesos(count=20, roles=[{"name": "eng", "limit": {"cpus": 60}}], tasks=200)
    (spark,) = scenario.mesos.frameworks
    late = replace(spark, requests=(replace(spark.requests[0], delay=0.5),))  # So it also waits for a cycle.
    (case,) = sized(lab, replace(scenario, mesos=replace(scenario.mesos, frameworks=(late,))), 30, system="mesos").cases
    assert (case.cause.reason, max(point.nodes for point in case.curve)) == ("QUOTA_LIMIT", 30)


def test_a_group_with_no_nodes_yet_is_sized(lab):
    big = app("big", "a", 3, master={"memory-mb": 8192, "vcores": 1})
    empty = {"name": "large", "count": 0, "resources": {"memory-mb": 8192, "vcores": 8}}
    result = size(cluster(ONE, [big], nodes=[empty]), SizeQuestion(Targets(each=30), group="large"), lab)
    assert (result.today, result.nodes) == (0, 1)


def test_mesos_agents_are_sized(lab):
    assert sized(lab, mesos(), 30, system="mesos").nodes == 3
    assert sized(lab, mesos(), 30, system="mesos", growth=100).nodes == 6


def test_events_of_nodes_that_go_do_not_stop_the_search(lab):
    scenario = cluster(ONE, [app("job", "a", 4)], events=[{"at": 500, "kind": "gone", "target": "worker-4"}])
    assert sized(lab, scenario, 30).nodes == 1


@pytest.mark.parametrize("count", [1, 3, 5, 8])
def test_a_run_gives_up_early_only_if_it_would_miss(count):
    trial = Trial(msgspec.msgpack.encode(with_nodes(busy(), count)), "yarn", 0)
    whole = measure(trial)
    for queue in (WHOLE, "root.a", "root.b"):
        figures = whole.of(queue)
        for target in (figures.wait_p95, 30):
            limit = Hopeless(queue, target, allowed_late(figures.containers))
            early = measure(replace(trial, hopeless=(limit,), expected_seconds=whole.seconds))
            assert (figures.wait_p95 > target and early.effort <= whole.effort) if early.gave_up else early == whole
    if count == 1:
        assert measure(replace(trial, hopeless=(Hopeless(WHOLE, 30, 5),), expected_seconds=2000)).gave_up


@pytest.mark.parametrize(
    ("scenario", "question", "words"),
    [
        (busy(), SizeQuestion(Targets()), "Give a waiting-time target"),
        (busy(), SizeQuestion(Targets(overall=-1)), "must be from 0"),
        (busy(), SizeQuestion(Targets(overall=9), group="workers"), 'Did you mean "worker"'),
        (busy(), SizeQuestion(Targets(queues={"root.c": 9})), 'no queue "root.c"'),
        (busy(), SizeQuestion(Targets(overall=9), growth=math.nan), "Growth is nan"),
        (busy(), SizeQuestion(Targets(overall=9), price=-1), "The price is -1"),
        (busy(), SizeQuestion(Targets(overall=9), seeds=0), "from 1 to 100"),
        (cluster(), SizeQuestion(Targets(overall=9)), "no workload"),
        (cluster(apps=[app("job", "a", 1)], racks=1), SizeQuestion(Targets(overall=9), lose_rack=True), "in one rack"),
        (mesos(), SizeQuestion(Targets(overall=9), "mesos", lose_rack=True), "no racks"),
    ],
)
def test_a_question_that_cannot_be_asked_says_why(lab, scenario, question, words):
    with pytest.raises(InputError, match=words):
        size(scenario, question, lab)


def test_a_refused_configuration_is_not_sized(lab):
    with pytest.raises(RefusedError):
        sized(lab, busy(**{"root.a.capacity": "70"}), 60)
