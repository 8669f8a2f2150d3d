"""Choosing a subject, what a fix says of itself, and the check on random stuck apps."""

from itertools import islice

import pytest

from dashboard import api
from dashboard.analysis.why import inquiry
from dashboard.core.simulation import Run
from dashboard.scenario.examples import example
from tests.analysis.why.stuck import judge, stuck_apps
from tests.core.yarn.scenes import CS, RM, app, ask, event, nodes, queues, scene


@pytest.mark.parametrize(("system", "apps"), [("yarn", 25), ("mesos", 8)])
def test_reasons_are_true_and_fixes_start_the_app(system, apps):
    offered = [judge(stuck)[2] for stuck in islice(stuck_apps(system, 0), apps)]
    assert sum(map(bool, offered)) > apps / 2


def test_two_rules_are_named_and_both_lifted():
    settings = queues(a=25, b=75) | {"root.a.maximum-capacity": 30}
    answer = api.why(scene([nodes(2, 10)], [app("x", ask(10), queue="a")], settings))
    assert answer.explanation.sentence.endswith("at the queue’s maximum capacity. “User limit” would stop them too.")
    fix = answer.fixes[0]
    assert fix.lifts == ["QUEUE_MAXIMUM", "USER_LIMIT"]
    assert [each.key for each in fix.differences] == [CS + "root.a.maximum-capacity", CS + "root.a.user-limit-factor"]
    assert fix.gains == ["5 more containers start."]


def test_a_request_that_is_asked_again_in_another_size_is_explained_in_that_size():
    """Rounding stops at the largest node, so 4 GiB becomes 4,200 MiB only while the large one is up."""
    groups = [nodes(1, 8, "large"), nodes(1, 4, "small")]
    settings = {"yarn.scheduler.minimum-allocation-mb": 700}
    lost = [event(5, "gone", "large-1")]
    answer = api.why(scene(groups, [app("x", ask(3, 4), master=None, relaunch=True)], settings, lost), fixes=False)
    assert answer.explanation.funnel.needs == 4096


def test_a_fix_tells_a_queue_from_its_namesake():
    settings = queues(a=25, b=75) | {f"root.{parent}.queues": "etl" for parent in "ab"}
    settings |= {f"root.{parent}.etl.capacity": 100 for parent in "ab"}
    answer = api.why(scene([nodes(2, 10)], [app("x", ask(10), queue="root.a.etl")], settings))
    assert answer.fixes[0].title.endswith("times the guarantee of a.etl")


def test_a_fix_says_whom_it_costs_and_what_deploying_takes():
    apps = [app("hog", ask(16), queue="b", master=None), app("x", queue="a", submit=30)]
    case = scene([nodes(2, 8, price=0.5)], apps, queues(a=25, b=75) | {"root.b.user-limit-factor": 2})
    preempt, buy = api.why(case, "x").fixes
    assert preempt.costs == ["In root.b, 1 more container killed."]
    assert any("yarn-site.xml" in line for line in preempt.deploy)
    assert (buy.costs, buy.deploy) == (["1 more machine, at 0.50 an hour."], [])


def test_a_lever_is_pulled_no_further_than_it_takes():
    case = example("stuck-in-accepted")
    answer = api.why(case, "notebook-7")
    (difference,) = answer.fixes[0].differences

    def wait(percent):
        apps = api.run(api.with_properties(case, {difference.key: percent})).waits
        return ((apps["app"] == "notebook-7") & (apps["reason"] == "AM_LIMIT")).any()

    assert not wait(difference.new)
    assert wait(round(float(difference.new) - 0.02, 2))


def test_a_generated_app_is_changed_in_its_stream():
    stream = {"name": "s", "queue": "nope", "apps_per_hour": 20, "resources": {"memory-mb": 1024}}
    (fix,) = api.why(scene([nodes(1, 64)], [], generator=[stream]), "s-2").fixes
    assert fix.title == "Submit it to root.default, in every s app"
    assert [(each.key, each.new) for each in fix.differences] == [("generator.s.queue", "root.default")]


def test_a_queue_held_at_its_maximum_by_a_reservation_is_not_said_to_be_behind_others():
    answer = api.why(example(), "funnels", seconds=753, fixes=False)
    (binding,) = (stage for stage in answer.explanation.funnel.stages if stage.verdict == "binds")
    assert binding.arithmetic.startswith("Queue adhoc holds 72 GiB, 4 GiB of it in reservations; this needs 4 GiB more")


def test_a_constrained_request_in_a_closed_partition_waits_for_access():
    settings = {"root.default.accessible-node-labels": " ", RM + "placement-constraints.handler": "scheduler"}
    groups = [nodes(1, 8), nodes(1, 8, "g", partition="gpu")]
    answer = api.why(scene(groups, [app("x", ask(1, tags=["t"], partition="gpu"))], settings))
    assert answer.explanation.phrase.text == "Queue is not able to access partition"
    assert answer.fixes[0].title.startswith("Let default use the gpu partition")


def test_a_fix_names_every_capability_that_it_adds():
    fixes = api.why(example(), "spark", reason="NEEDS_GPU_RESOURCES").fixes
    assert fixes[0].title == "Give spark GPU_RESOURCES"
    assert fixes[0].differences[0].new == fixes[0].differences[0].old + ", GPU_RESOURCES"


def test_any_moment_can_be_asked_about():
    case = scene([nodes(1, 8)], [app("first", ask(1, duration=100)), app("x", ask(1, duration=50), submit=20)])
    sentences = [api.why(case, "x", seconds=at, fixes=False).explanation.sentence for at in (5, 60, 130, 999)]
    assert sentences[:3] == [
        "x is not submitted until 0:20.",
        "x waits on the queue’s master limit. “One user’s masters” would stop it too.",
        "x waits for nothing at this time.",
    ]
    assert sentences[3].startswith("x finished at 2:3")


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"app": "markng"}, 'Did you mean "marking"?'),
        ({"queue": "clas"}, "no one queue"),
        ({"reason": "AM_LIMT"}, 'Did you mean "AM_LIMIT"?'),
        ({"reason": "locality"}, "Nothing in this run waits"),
        ({"system": "mesos"}, "Use yarn"),
        ({"app": "marking", "request": 7}, "not one of the app’s"),
    ],
)
def test_a_wrong_choice_is_named(choice, message):
    with pytest.raises(api.InputError, match=message):
        api.why(example("stuck-in-accepted"), **choice)


@pytest.mark.parametrize(("duration", "seconds", "replays"), [(None, None, 0), (100, None, 1), (100, 50, 1)])
def test_the_funnel_and_the_levers_share_one_replay_and_need_none_at_the_end(monkeypatch, duration, seconds, replays):
    begun = []
    monkeypatch.setattr(inquiry, "Run", lambda scenario: begun.append(scenario) or Run(scenario))
    case = scene([nodes(2, 10)], [app("x", ask(10, duration=duration), queue="a")], queues(a=25, b=75))
    answer = api.why(case, "x", seconds=seconds)
    assert (answer.explanation.reason, len(begun)) == ("USER_LIMIT", 1 + replays)
    assert answer.fixes[0].differences[0].key == CS + "root.a.user-limit-factor"
