import math
from random import Random

import pytest
from msgspec.structs import replace

from dashboard.core.problems import RefusedError
from dashboard.edits.queues import rename_queue
from dashboard.edits.roles import set_capability, set_quota
from dashboard.planning.briefs.compare import brief
from dashboard.planning.compare import CompareQuestion, breaches, compare, read_threshold, same_arrivals
from dashboard.planning.differences import differences
from dashboard.planning.intervals import margin, paired
from dashboard.planning.knobs import turned
from dashboard.scenario.base import InputError
from dashboard.scenario.workload import all_apps
from tests.planning.samples import CS, HALVES, app, busy, cluster, mesos, p95, stream

TILTED = {"root.a.capacity": "75", "root.b.capacity": "25"}


def effects(comparison, queue):
    return next(row.effects for row in comparison.queues if row.queue == queue)


def test_it_shows_the_settings_and_who_gains_and_loses(lab):
    apps = [app("one", "a", 12), app("two", "b", 8)]
    result = compare(cluster(HALVES | TILTED, apps), CompareQuestion(cluster(apps=apps)), lab)
    assert [(each.subject, each.label, each.old, each.new) for each in result.differences] == [
        ("root.a", "Guarantee", "50", "75"),
        ("root.b", "Guarantee", "50", "25"),
    ]
    assert "+    <value>75</value>" in result.patch
    a, b = effects(result, "root.a"), effects(result, "root.b")
    assert (a["guarantee"].before, a["guarantee"].after) == (8192, 12288)
    assert (a["wait_p95"].direction, b["wait_p95"].direction) == ("down", "up")
    assert result.basis.seeds == [0]
    assert brief(result).answer.startswith("a gains (p95 wait 101 s → 3 s), but b loses")


def test_a_generated_workload_repeats_over_seeds(lab):
    before, after = busy(), busy(**{"root.a.user-limit-factor": "2"})
    result = compare(after, CompareQuestion(before, seeds=6), lab)
    effect = effects(result, "")["wait_p95"]
    pairs = [[p95(replace(side, seed=seed)) for side in (before, after)] for seed in range(6)]
    assert effect.change == pytest.approx(sum(new - old for old, new in pairs) / 6)
    assert effect.low < effect.change < effect.high < 0


def test_another_seed_or_rate_is_not_taken_for_a_change(lab):
    other = replace(cluster(generator=[stream("a", 5)]), seed=99)
    result = compare(busy(), CompareQuestion(other, seeds=3), lab)
    assert {effect.direction for row in result.queues for effect in row.effects.values()} == {"same"}
    assert "both sides run the candidate’s" in result.basis.assumptions[0]


def test_each_side_keeps_its_own_routing():
    before = cluster(apps=[app("job", "root.a", 5)], generator=[stream("root.a", 20)])
    after = turned(rename_queue(before, "root.a", "c"), "yarn", (("growth", "100"),))
    old, new = (all_apps(side.yarn, side.seed) for side in same_arrivals(before, after, "yarn")[:2])
    assert ({each.queue for each in old}, {each.queue for each in new}) == ({"root.a"}, {"root.c"})
    assert [(each.submit, each.requests) for each in old] == [(each.submit, each.requests) for each in new]


def test_noise_is_called_a_change_about_one_time_in_twenty():
    random = Random(1)
    draws = ([[random.gauss(100, 30) for _ in range(5)] for _ in range(2)] for _ in range(1_500))
    assert 0.035 < sum(paired(*sides).direction != "unclear" for sides in draws) / 1_500 < 0.065


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (10, 2.262), (12, 2.201), (21, 2.086), (100, 1.984)])
def test_intervals_follow_students_t(count, t):
    values = [0] * (count - 1) + [count]  # Their standard error is 1.
    assert margin(values) == pytest.approx(t, abs=0.002)


def test_waits_that_never_end_are_compared_by_sign():
    assert paired([5, 5], [math.inf, math.inf]).direction == "up"
    assert paired([math.inf], [5]).direction == "down"
    assert paired([math.inf] * 3, [math.inf] * 3).direction == "same"
    assert paired([5, 9, 5], [math.inf, 5, 5]).direction == "unclear"
    mostly_better = paired([9] * 10, [math.inf] + [5] * 9)
    assert (mostly_better.direction, mostly_better.newly_never) == ("unclear", 1)


@pytest.mark.parametrize(
    ("threshold", "queues"),
    [
        ("wait_p95=60s", ["root.b"]),
        ("wait-p95=2 min", []),
        ("guarantee=40%", ["root.b"]),
        ("guarantee=50%", []),
        ("rejected=0", []),
    ],
)
def test_thresholds(lab, threshold, queues):
    apps = [app("one", "a", 12), app("two", "b", 8)]
    result = compare(cluster(HALVES | TILTED, apps), CompareQuestion(cluster(apps=apps)), lab)
    assert [each.queue for each in breaches(result, [read_threshold(threshold)])] == queues


def test_work_that_no_longer_starts_breaks_any_threshold(lab):
    result = compare(busy(**{"root.b.state": "STOPPED"}), CompareQuestion(busy(), seeds=2), lab)
    assert "root.b" in [each.queue for each in breaches(result, [read_threshold("wait_p95=1000 d")])]
    assert brief(result).answer.startswith("b loses (p95 wait 3.8 min → never)")


@pytest.mark.parametrize("text", ["wait_p95", "wait=5", "wait_p95=soon", "rejected=-1"])
def test_a_bad_threshold_is_refused(text):
    with pytest.raises(InputError):
        read_threshold(text)


def test_mesos(lab):
    after = set_capability(set_quota(mesos(), "eng", "limit", "cpus", 2), "spark", "GPU_RESOURCES", True)
    result = compare(after, CompareQuestion(mesos(), "mesos"), lab)
    assert [(each.subject, each.new) for each in result.differences] == [
        ("eng", "limit cpus 2"),
        ("spark", "GPU_RESOURCES"),
    ]
    assert effects(result, "eng")["wait_p95"].direction == "up"


def test_differences_beyond_the_properties():
    after = cluster(count=6, gib=8, events=[{"at": 5, "kind": "gone", "target": "worker-1"}])
    assert [(each.subject, each.label, each.old, each.new) for each in differences(cluster(), after, "yarn")] == [
        ("worker", "Count", "4", "6"),
        ("worker", "Resources, memory-mb", "4096", "8192"),
        ("", "Event", None, "gone worker-1 at 5 s"),
    ]


def test_it_says_which_side_is_refused(lab):
    with pytest.raises(RefusedError, match="The baseline: "):
        compare(busy(), CompareQuestion(busy(**{CS + "root.a.capacity": "70"})), lab)
