import pytest

from dashboard.planning.choices import choices, read_values, usual_values
from dashboard.planning.knobs import turned
from dashboard.planning.lab import Lab
from dashboard.planning.sweep import SweepQuestion, axis_of, sweep
from dashboard.scenario.base import InputError
from dashboard.scenario.examples import example
from tests.planning.samples import CS, HALVES, busy, cluster, mesos, p95


def swept(lab, scenario, system="yarn", seeds=1, **axes):
    return sweep(
        scenario, SweepQuestion([axis_of(scenario, system, *each) for each in axes.items()], system, seeds), lab
    )


def test_each_point_is_the_run_of_the_scenario_that_it_loads(lab):
    result = swept(lab, busy(), **{"root.a.capacity": "30,70", "nodes:worker": "2..6:2"})
    assert [point.values for point in result.points] == [(a, n) for a in ("30", "70") for n in ("2", "4", "6")]
    for point in result.points:
        loaded = turned(busy(), "yarn", result.changes(point))
        assert loaded.yarn.properties[CS + "root.b.capacity"] == str(100 - int(point.values[0]))
        assert point.figures[""]["wait_p95"] == p95(loaded)


def test_two_siblings_can_be_swept_together(lab):
    three = cluster(HALVES | {"root.queues": "a,b,c", "root.b.capacity": "25", "root.c.capacity": "25"})
    result = swept(lab, three, **{"root.a.capacity": "10,70", "root.b.capacity": "40"})
    assert [figures["guarantee"] for figures in result.points[0].figures.values()][1:] == pytest.approx(
        [1638, 6553], abs=1
    )
    assert "add up to 110%" in result.points[1].refused


def test_a_point_that_hadoop_refuses_is_marked(lab):
    result = swept(lab, busy(), **{"root.a.state": "RUNNING,ASLEEP"})
    assert [bool(point.refused) for point in result.points] == [False, True]


def test_seeds_give_intervals_and_partial_results_come_in_order(workers):
    seen = []
    lab = Lab(workers, lambda lab: seen.append((lab.progress, len(lab.partial().points) if lab.partial else 0)))
    result = swept(lab, busy(), seeds=3, growth="0..60:20")
    assert all(point.margins[""]["wait_p95"] > 0 for point in result.points)
    assert seen == sorted(seen)
    assert any(0 < points < 4 for _, points in seen)


def test_mesos(lab):
    result = swept(lab, mesos(), "mesos", **{"limit:cpus:eng": "2,4,8"})
    waits = [point.figures["eng"]["wait_p95"] for point in result.points]
    assert waits[0] > waits[1] > waits[2]


@pytest.mark.parametrize("system", ["yarn", "mesos"])
def test_every_setting_on_offer_takes_its_usual_values(system):
    for key, _ in choices(example(), system):
        assert len(axis_of(example(), system, key).values) > 1, usual_values(example(), system, key)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1, 2,4", ["1", "2", "4"]),
        ("0.1..0.3:0.1", ["0.1", "0.2", "0.3"]),
        ("1..3", ["1", "2", "3"]),
        ("-20..20:20, 100", ["-20", "0", "20", "100"]),
        ("[memory=1,vcores=2], 2w", ["[memory=1,vcores=2]", "2w"]),
    ],
)
def test_values(text, values):
    assert read_values(text) == values


@pytest.mark.parametrize(
    ("axes", "words"),
    [
        ({"root.a.capacty": "1"}, "no setting that is simulated"),
        ({"root.c.user-limit-factor": "1"}, "no queue root.c"),
        ({"root.a.capacity": "50,lots"}, "not a capacity"),
        ({"nodes:worker": "1.5"}, "not a whole number"),
        ({"nodes:worker": "9..1"}, "not a range"),
        ({"nodes:worker": "1..1000000000:1"}, "1 to 50 values"),
        ({"nodes:worker": "1..50:1", "growth": "0..49:1"}, "limit is 400"),
        ({"nodes:worker": "99999"}, "limit is 50,000"),
    ],
)
def test_bad_axes_are_refused_before_any_run(lab, axes, words):
    with pytest.raises(InputError, match=words):
        swept(lab, busy(), **axes)
    assert lab.runs == 0
