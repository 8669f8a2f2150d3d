"""The lessons that ship: each can be taught, what each says is true, and together they cover the syllabus."""

import pytest

from dashboard.analysis.summary import state_at
from dashboard.core.mesos.capabilities import CAPABILITIES, EFFECTIVE
from dashboard.core.simulation import simulate
from dashboard.core.yarn.config.vector import CapacityType, QueueCapacityVector
from dashboard.lessons import knobs
from dashboard.lessons.course import course
from dashboard.lessons.goal import judge
from dashboard.lessons.reading import read_lesson

LESSONS = {name: read_lesson(content) for name, content in course().items()}


def passes(lesson, values):
    return all(result.met for result in judge(lesson.goal, simulate(knobs.turned(lesson, values))))


def state(name, seconds=60, **values):
    return state_at(simulate(knobs.turned(LESSONS[name], values)), seconds)


def app(name, seconds=60, **values):
    return state(name, seconds, **values)["apps"][-1]


def gibibytes(name, queue):
    return next(row["used"]["memory-mb"] for row in state(name)["queues"] if row["queue"] == queue) / 1024


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_the_start_fails_and_the_solution_passes_by_the_controls_alone(lesson):
    assert not passes(lesson, {})
    assert passes(lesson, lesson.solution.set)
    assert knobs.is_within_controls(lesson, knobs.turned(lesson, lesson.solution.set))


@pytest.mark.parametrize("name", [name for name in LESSONS if name != "percentages"])  # Half of that one is refused.
def test_a_solution_has_no_idle_part(name):
    whole = LESSONS[name].solution.set
    for left_out in whole:
        assert not passes(LESSONS[name], {control: text for control, text in whole.items() if control != left_out})


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("weights", {"etl": "45w", "ml": "60w", "adhoc": "15w"}),
        ("weights", {"etl": "37.5", "ml": "50", "adhoc": "12.5"}),
        ("mixed-vectors", {"serving": "[memory=40960,vcores=1w]", "etl": "[memory=3w,vcores=1w]"}),
        ("elasticity", {"factor": "2.7"}),
        ("stuck-in-accepted", {"nodes": "7", "masters": "0.15"}),
        ("hidden-agents", {"unknown": "true", "region": "true", "gpu": "true"}),
    ],
)
def test_other_solutions_pass(name, values):
    assert passes(LESSONS[name], values)


def test_each_prediction_is_what_the_simulator_does():
    def answer(name):
        question = LESSONS[name].question
        return question.choices[question.answer - 1]

    assert answer("percentages") == f"{gibibytes('percentages', 'root.analytics.reports'):g} GiB"
    assert answer("weights") == f"{gibibytes('weights', 'root.ml'):g} GiB"
    assert answer("mixed-vectors") == f"{gibibytes('mixed-vectors', 'root.etl'):g} GiB"
    assert answer("elasticity") == f"{gibibytes('elasticity', 'root.adhoc'):g} GiB"
    states = [row["state"] for row in state("stuck-in-accepted")["apps"]]
    assert (answer("stuck-in-accepted"), states) == ("Two", ["RUNNING", "RUNNING", "ACCEPTED", "ACCEPTED"])
    assert answer("ignored-vcores") == f"All {app('ignored-vcores')['running']}"
    assert answer("partitions") == f"{app('partitions')['running_on']['plain']}, on the plain nodes"
    assert (answer("rejections"), app("rejections")["waiting"]) == ("It is rejected", 0)
    assert (answer("opportunistic"), app("opportunistic")["rejected"]) == ("The node refuses them", 6)
    waits = [app("preemption", 60 + 60 * minutes)["running"] for minutes in (8.9, 9.2)]
    assert (answer("preemption"), waits) == ("After about nine minutes", [0, 8])
    assert answer("drf") == ", ".join(f"{row['name']} {row['running']}" for row in state("drf")["apps"])
    assert answer("hidden-agents") == str(app("hidden-agents")["running"])
    assert (answer("hidden-resources"), app("hidden-resources")["running"]) == ("Two", 2)
    assert (answer("roles"), app("roles")["state"]) == ("It refuses the framework", "REJECTED")
    assert answer("task-states") == app("task-states", 150)["statuses"][-1]


def test_the_course_covers_yarn():
    def kinds(name):
        capacities = [text for key, text in LESSONS[name].start.yarn.properties.items() if key.endswith(".capacity")]
        return {QueueCapacityVector.parse(text)["memory-mb"].type for text in capacities}

    assert len(LESSONS) >= 10
    assert (kinds("percentages"), kinds("weights")) == ({CapacityType.PERCENTAGE}, {CapacityType.WEIGHT})
    assert len(kinds("mixed-vectors")) == 3
    assert state("elasticity")["apps"][0]["reasons"].keys() == {"USER_LIMIT"}
    assert app("stuck-in-accepted")["reasons"].keys() == {"AM_LIMIT"}
    assert state("ignored-vcores")["queues"][-1]["used"]["vcores"] == 24  # Of the 96 that were asked for.
    assert (app("partitions")["borrowed"], app("partitions", exclusive="false")["borrowed"]) == (0, 8)
    assert app("rejections")["reasons"].keys() == {"COULD_NOT_PLACE_ON_NODE", "COULD_NOT_SCHEDULE_ON_NODE"}
    policies = {policy: app("opportunistic", 30, policy=policy) for policy in ("BY_RESOURCES", "BY_QUEUE_LEN")}
    assert [(row["running"], row["waiting"], row["rejected"]) for row in policies.values()] == [(4, 0, 6), (4, 2, 4)]
    assert state("preemption", 300, monitor="true")["apps"][0]["killed"] == 8


def test_the_course_covers_mesos():
    controls = [(lesson, control) for lesson in LESSONS.values() for control in lesson.controls if control.capability]
    needed = {control.capability for lesson, control in controls if control.name in lesson.solution.set}
    assert needed == {capability.name for capability in EFFECTIVE}
    assert {control.capability for _, control in controls} == {capability.name for capability in CAPABILITIES}
    assert state("hidden-agents", unknown="true") == state("hidden-agents")
    cache, render = (row["used"] for row in state("drf")["queues"])
    assert cache["mem"] / 36_864 == render["cpus"] / 18
