"""Every reason, from a small scenario that meets it: its arithmetic, and the first fix."""

import pytest

from dashboard import api
from dashboard.analysis.why.phrases import HADOOP, MESOS
from dashboard.core.reasons import REASONS
from tests.core.mesos.runs import agents, framework, scenario, tasks
from tests.core.yarn.scenes import NM, RM, app, ask, nodes, queues, scene

TWO = queues(a=25, b=75)
HANDLER = RM + "placement-constraints.handler"
PROCESSOR = {HANDLER: "placement-processor"}
OPPORTUNISTIC = {RM + "opportunistic-container-allocation.enabled": "true"}
BY_WAIT = OPPORTUNISTIC | {RM + "nm-container-queuing.load-comparator": "QUEUE_WAIT_TIME"}
LENGTH = NM + "opportunistic-containers-max-queue-length"
APART = {"tags": ["t"], "constraint": "notin,node,t"}
GREEDY = {"root.a.user-limit-factor": 9, "root.b.user-limit-factor": 9}


def x(*requests, **more):
    return app("x", *requests, **more)


def on(count, gib, *apps, settings=(), more=(), **yarn):
    return scene([nodes(count, gib), *more], list(apps), settings, **yarn)


def gpu(exclusive=True):
    return {"more": [nodes(6, 8, "g", partition="gpu")], "partitions": [{"name": "gpu", "exclusive": exclusive}]}


def hog(*requests, **more):
    return app("hog", *requests, master=None, **more)


def spare(count, gib=1, **more):
    return ask(count, gib, execution="OPPORTUNISTIC", **more)


def f(*requests, **more):
    return framework("x", *(requests or [tasks()]), **more)


YARN = {
    "UNKNOWN_QUEUE": (on(1, 8, x(queue="root.defalt")), 'Did you mean "root.default"?', "Submit it to root.default"),
    "PLACEMENT_RULE": (
        on(
            1,
            8,
            x(),
            settings=TWO
            | {
                "mapping-rule-format": "json",
                "mapping-rule-json": '{"rules":[{"type":"user","matches":"*","policy":"reject"}]}',
            },
        ),
        "The rules reject user1’s app",
        "Submit it to root.a",
    ),
    "ACCESS_DENIED": (
        on(
            1,
            8,
            x(),
            settings={
                "yarn.acl.enable": "true",
                "root.acl_submit_applications": "ann",
                "root.acl_administer_queue": "ann",
            },
        ),
        "names user1",
        "Let user1 submit to default",
    ),
    "QUEUE_STOPPED": (on(1, 8, x(), settings={"root.default.state": "STOPPED"}), "is stopped", "Start root.default"),
    "MAX_APPLICATIONS": (
        on(1, 64, app("first"), x(), settings={"root.default.maximum-applications": 1}),
        "has 1 app; the limit is 1.",
        "Let default have 2 apps",
    ),
    "MAXIMUM_ALLOCATION": (
        on(1, 64, x(ask(1, 12))),
        "asks for 12 GiB; the largest container allowed is 8 GiB",
        "Allow containers of 12 GiB",
    ),
    "INVALID_PARTITION": (
        on(1, 8, x(ask(1, partition="gone"))),
        "the cluster does not have",
        "Ask in the default partition",
    ),
    "INVALID_REQUEST": (
        on(1, 8, x({"resources": {"memory-mb": 1024, "fpga": 1}})),
        "fpga, which is not declared",
        "Do not ask for fpga",
    ),
    "CONSTRAINTS_DISABLED": (on(1, 8, x(ask(1, **APART))), "no handler", "Let the scheduler place"),
    "COULD_NOT_PLACE_ON_NODE": (
        on(2, 8, x(ask(3, **APART)), settings=PROCESSOR),
        "holds on 0 of 2 nodes",
        "Drop the constraint",
    ),
    "COULD_NOT_SCHEDULE_ON_NODE": (
        on(4, 4, x(ask(4, 2, **APART), queue="a"), settings=TWO | PROCESSOR),
        "holds 5 GiB; the limit is 4 GiB",
        "Let one user have 1.8 times",
    ),
    "OPPORTUNISTIC_REFUSED": (on(1, 8, x(spare(1)), settings=BY_WAIT), "queues at most 0", "Let each node queue 1"),
    "MAX_PARALLEL_APPS": (
        on(1, 64, app("first"), x(), settings={"root.max-parallel-apps": 1}),
        "Queue root runs 1 app at once; the limit is 1.",
        "Let root run 2 apps",
    ),
    "AM_LIMIT": (
        on(
            1,
            110,
            *(app(f"m{n}", master=2.5) for n in range(4)),
            x(master=2.5),
            settings={"yarn.scheduler.minimum-allocation-mb": 512},
        ),
        "Masters hold 10 GiB; this one needs 2.5 GiB; the limit is 11 GiB = 10% of 110 GiB",
        "Let masters hold 12% of default",
    ),
    "USER_AM_LIMIT": (
        on(1, 40, app("first", master=2), x(), settings={"root.default.user-limit-factor": 0.5}),
        "hold 2 GiB; this one needs 1 GiB; the limit is 2 GiB = 10% of the 40 GiB guarantee × factor 0.5",
        "Let masters hold",
    ),
    "NO_NODES": (on(2, 4, x(ask(1, 6)), **gpu()), "It needs 6 GiB; the largest node has 4 GiB.", "Ask for 4 GiB"),
    "QUEUE_MAXIMUM": (
        on(2, 8, x(ask(7), queue="a"), settings=TWO | GREEDY | {"root.a.maximum-capacity": 25}),
        "holds 4 GiB; this needs 1 GiB more; the maximum is 4 GiB = 25% of 16 GiB",
        "Raise the maximum of a to 5",
    ),
    "USER_LIMIT": (
        on(2, 8, x(ask(8), queue="a"), settings=TWO),
        "holds 5 GiB; the limit is 4 GiB = factor 1 × the 4 GiB guarantee",
        "Let one user have 2 times",
    ),
    "CLUSTER_FULL": (
        on(2, 8, hog(ask(16), queue="b"), x(queue="a", submit=30), settings=TWO | GREEDY),
        "Queue b holds the most: 16 GiB, against a guarantee of 12 GiB",
        "Turn preemption on",
    ),
    "FRAGMENTED": (
        on(2, 8, hog(ask(2, 5)), x(ask(1, 4), master=None, submit=30)),
        "the emptiest has 3 GiB free",
        "Ask for 3 GiB",
    ),
    "NODE_RESERVED": (
        on(1, 8, hog(ask(2, 5), queue="b"), x(queue="a", submit=30), settings=TWO | GREEDY, more=[nodes(9, 0.5, "s")]),
        "1 reserved for hog",
        "",
    ),
    "PLACEMENT_CONSTRAINT": (
        on(2, 8, x(ask(3, **APART)), settings={HANDLER: "scheduler"}),
        "holds on 0 of 2",
        "Drop the constraint",
    ),
    "LOCALITY": (
        on(2, 8, x(ask(2, 6, hosts=["n-2"], relax_locality=False), master=None)),
        "It takes no others",
        "Let it fall back",
    ),
    "BORROWING_DELAY": (
        on(
            1,
            4,
            x(ask(5), master=None),
            settings={"schedule-asynchronously.enable": "false"},
            more=[nodes(1, 8, "g", partition="gpu")],
            partitions=[{"name": "gpu", "exclusive": False}],
        ),
        "passed over 2 times",
        None,
    ),
    "BLOCKED_BY_OTHERS": (
        on(2, 8, x(ask(1, 6), ask(1, 1, priority=2), queue="a"), settings=TWO | {"root.a.maximum-capacity": 25}),
        "Its own request for 6 GiB goes first, and waits on “Queue maximum”",
        "Raise the maximum of a",
    ),
    "HEARTBEAT": (on(1, 8, x(ask(3))), "every 1 s", None),
    "UNTAGGED": (
        on(1, 8, x(ask(1, constraint="notin,node,t")), settings=PROCESSOR),
        "never answers",
        "Give the request a tag",
    ),
    "NO_NODE_QUEUE": (
        on(1, 8, x(spare(1)), settings=OPPORTUNISTIC),
        "fewer than 0 are queued",
        "Let each node queue 1",
    ),
    "NODE_QUEUE": (on(1, 8, x(spare(2, 5)), settings=BY_WAIT | {LENGTH: 5}), "n-1 has 2 GiB and", ""),
}

RESERVED = [{"roles": ["r", "r/x"], "resources": {"cpus": 2, "mem": 1024}}]
SHARED = [{"name": "v", "role": "r", "disk": 10, "shared": True}]
SLOW = {"answer_seconds": 30}
MESOS_CASES = {
    "NEEDS_MULTI_ROLE": (scenario(agents(), f(roles="a b")), "several roles need MULTI_ROLE", "Give x MULTI_ROLE"),
    "INVALID_ROLES": (scenario(agents(), f(roles="a a", can="MULTI_ROLE")), "twice", "Subscribe as a"),
    "INVALID_TASK": (scenario(agents(), f(tasks(role="z"))), "not one of the framework's", "Launch it as r"),
    "LAUNCH_DROPPED": (
        scenario(agents(), f(**SLOW), events=[(5, "unreachable", "a-1"), (50, "return", "a-1")]),
        "rescinded",
        "Have x",
    ),
    "NO_AGENTS": (scenario(agents(), f(tasks(cpus=3))), "0 of 1 agent could hold one", "Ask for 2 CPUs"),
    "NEEDS_GPU_RESOURCES": (scenario(agents(more={"gpus": 1}), f()), "Takes away", "Give x GPU_RESOURCES"),
    "NEEDS_REGION_AWARE": (scenario(agents(region="far"), f(), region="near"), "Takes away", "Give x REGION_AWARE"),
    "OLD_AGENT": (scenario(agents(lacks=["MULTI_ROLE"]), f(can="MULTI_ROLE")), "Takes away", "Upgrade the a agents"),
    "RESERVED_FOR_OTHERS": (
        scenario(agents(reservations=RESERVED), f(roles="z")),
        "Takes away",
        "Drop the reservations",
    ),
    "NEEDS_SHARED_RESOURCES": (
        scenario(agents(more={"disk": 50}, volumes=SHARED), f(tasks(volume="v"))),
        "Takes away",
        "Give x SHARED",
    ),
    "NEEDS_REVOCABLE_RESOURCES": (
        scenario(agents(revocable={"cpus": 1}), f(tasks(revocable=["cpus"]))),
        "Takes away",
        "Give x REVOCABLE",
    ),
    "NEEDS_RESERVATION_REFINEMENT": (
        scenario(agents(reservations=RESERVED), f(roles="r/x")),
        "Takes away",
        "Give x RESERVATION",
    ),
    "QUOTA_LIMIT": (
        scenario(agents(), f(tasks(2)), roles=[{"name": "r", "limit": {"cpus": 1}}]),
        "limit − 1 CPUs consumed",
        "Raise the limit of r to 2",
    ),
    "OFFERS_HELD": (scenario(agents(), framework("hog", hoard=True, roles="z"), f(submit=5)), "Takes away", ""),
    "QUOTA_HEADROOM": (
        scenario(agents(), f(), roles=[{"name": "z", "guarantee": {"cpus": 2}}]),
        "unmet guarantees",
        "Lower the guarantee of z to 1",
    ),
    "MINIMUM_OFFER": (
        scenario(agents(), f(), flags={"min_allocatable_resources": "cpus:4"}),
        "must hold 4 CPUs",
        "Let x be offered",
    ),
    "SUPPRESSED": (scenario(agents(), f(tasks(delay=9)), events=[(2, "suppress", "x")]), "Takes away", "Have x revive"),
    "OFFER_FILTERED": (
        scenario(agents(), f(tasks(delay=9), refuse_seconds=500)),
        "expires in",
        "Have x refuse offers for only 5 s",
    ),
    "OFFER_STARVED": (
        scenario(
            agents(),
            *(framework(f"idle{n}", roles=f"z{n}", refuse_seconds=1) for n in range(6)),
            f(tasks(running=True, hosts=["a-1"]), tasks(delay=20)),
        ),
        "in line",
        "suppress offers while idle",
    ),
    "NEXT_CYCLE": (scenario(agents(), f(tasks(2), tasks_per_offer=1, refuse_seconds=0)), "in line", None),
    "OFFER_UNANSWERED": (scenario(agents(), f(**SLOW)), "has yet to answer", "Have x answer offers at once"),
}
CASES = YARN | MESOS_CASES


def test_no_reason_is_left_out():
    assert CASES.keys() == {reason.code for reason in REASONS}
    assert {key.partition("/")[0] for key in HADOOP} <= YARN.keys()
    assert MESOS.keys() <= MESOS_CASES.keys()


@pytest.mark.parametrize("code", CASES)
def test_it_is_explained_and_fixed(code):
    case, arithmetic, fix = CASES[code]
    answer = api.why(case, "x", reason=code)
    stages = answer.explanation.funnel.stages
    assert answer.explanation.reason == code
    assert [arithmetic in stage.arithmetic for stage in stages if stage.verdict == "binds"] == [True], stages
    assert [stage.nodes for stage in stages] == sorted((stage.nodes for stage in stages), reverse=True)
    if fix is None:  # A wait of a second or two is not worth one.
        assert answer.fixes == []
    else:
        assert fix in answer.fixes[0].title
