"""A lesson from its file, and the proof that it can be taught: its start fails, and its solution passes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from msgspec.structs import replace

from dashboard.core.problems import RefusedError
from dashboard.core.simulation import Run
from dashboard.core.validation import validate
from dashboard.formats.keys import is_secret
from dashboard.formats.source import Source, shaped
from dashboard.lessons import knobs
from dashboard.lessons.goal import Result, has_reached, judge
from dashboard.lessons.model import LESSON_VERSION, MESOS_CHARTS, Control, Lesson
from dashboard.scenario.base import InputError
from dashboard.scenario.document import from_data, hadoop_text
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import quoted

MAX_BYTES = 100_000
MAX_NODES = 200
MAX_APPS = 500
MAX_RUN_SECONDS = 1.5  # Of processor time. A class runs it again at every change.
STRETCHES = 100


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place in front of an `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


@lru_cache(maxsize=128)
def read_lesson(content: bytes) -> Lesson:
    """Checks all that can be checked without a run. Raises `InputError`."""
    _require(len(content) <= MAX_BYTES, f"A lesson has at most {MAX_BYTES // 1000} kB. Give it a smaller start.")
    source = Source("lesson", content)
    data = source.data
    _require(
        isinstance(data, dict) and "start" in data,
        "This is not a lesson: it has no start. Download the template to see the form. A scenario goes to Import.",
    )
    if source.repeats:
        raise InputError(f"{source.repeats[0]}. Keep one.")
    version = data.get("version", LESSON_VERSION)
    _require(
        str(version) == str(LESSON_VERSION),
        f"This lesson has version {quoted(version)}, and this Queuescope reads version {LESSON_VERSION}. "
        "If it was written for a newer Queuescope, upgrade to open it.",
    )
    with at("start"):
        start = validate(from_data(data["start"]))
        _check_start(start)
    if isinstance(solution := data.get("solution"), dict) and isinstance(values := solution.get("set"), dict):
        solution["set"] = {name: hadoop_text(value) for name, value in values.items()}
    lesson = shaped({**data, "start": {}}, Lesson)
    lesson = replace(lesson, start=replace(start, name=f"Lesson: {lesson.title}", description=lesson.summary))
    _check_parts(lesson)
    return lesson


def prove(lesson: Lesson) -> None:
    """Raises `InputError` unless the start fails the goal and the solution meets it."""
    start_passes = all(result.met for result in _try(lesson, lesson.start, "start"))
    _require(not start_passes, "The start already meets the goal, which leaves nothing to do. Tighten a check.")
    with at("solution"):
        solved = validate(knobs.turned(lesson, lesson.solution.set))
    for result in _try(lesson, solved, "solution"):
        _require(result.met, f"The solution fails the check {quoted(result.check.text)}: it gives {result.found}.")


def _try(lesson: Lesson, scenario: Scenario, name: str) -> list[Result]:
    last, deadline = max(check.at for check in lesson.goal.checks), time.thread_time() + MAX_RUN_SECONDS
    with at(name):
        _check_start(scenario)
        try:
            run = Run(scenario)
        except RefusedError as error:
            raise InputError(f"The scheduler would refuse it. {error.problems[0].message}") from error
        for stretch in range(1, STRETCHES + 2):
            run.advance(last * stretch / STRETCHES)
            if has_reached(lesson.goal, run):
                break
            _require(time.thread_time() < deadline, "It runs too long for a class. Use less work, or check earlier.")
    with at("goal"):
        return judge(lesson.goal, run)


def _check_start(start: Scenario) -> None:
    yarn, mesos = start.yarn, start.mesos
    _require((yarn is None) != (mesos is None), "A lesson needs either yarn or mesos, and not both.")
    nodes = sum(group.count for group in (yarn.nodes if yarn else mesos.agents if mesos else ()))
    _require(nodes <= MAX_NODES, f"A lesson has at most {MAX_NODES} nodes, and this one has {nodes:,}.")
    if yarn:
        drawn = sum(stream.apps_per_hour * (stream.end - stream.start) / 3_600 for stream in yarn.generator)
        _require(len(yarn.apps) + drawn <= MAX_APPS, f"A lesson has at most {MAX_APPS} apps. Use fewer.")
        _require(yarn.baseline is None, "Remove yarn.baseline: the class would get the imported files with it.")
        for key, value in yarn.properties.items():
            _require(not is_secret(key, value), f"Remove {key}: it looks like a secret, and the class would get it.")


def _check_parts(lesson: Lesson) -> None:
    choices = len(lesson.question.choices)
    sizes = {
        "question.choices": (choices, 2, 6),
        "controls": (len(lesson.controls), 1, 12),
        "goal.checks": (len(lesson.goal.checks), 1, 12),
        "hints": (len(lesson.hints), 1, 12),
        "charts": (len(lesson.charts), 1, 3),
    }
    for place, (size, least, most) in sizes.items():
        _require(least <= size <= most, f"{place} must have {least} to {most} entries, and has {size}.")
    _require(lesson.question.answer <= choices, f"question.answer must be a choice's number, from 1 to {choices}.")
    _require(len(set(lesson.charts)) == len(lesson.charts), "charts names one chart twice. Keep one.")
    for chart in lesson.charts:
        _require(lesson.system == "mesos" or chart not in MESOS_CHARTS, f"charts: {chart} is only for Mesos.")
    for control in lesson.controls:
        with at(f"controls[{quoted(control.name)}]"):
            twins = [each for each in lesson.controls if each.name == control.name or each.label == control.label]
            _require(len(twins) == 1, "Another control has this name or this label. Give each its own.")
            _check_control(control, lesson.start)
    for check in lesson.goal.checks:
        with at(f"goal.checks[{quoted(check.text)}]"):
            _require(bool(check.app) != bool(check.queue), "Give either app or queue.")
            _require((check.at_least, check.at_most) != (None, None), "Give at_least, at_most or both.")


def _check_control(control: Control, start: Scenario) -> None:
    targets = sum(map(bool, (control.property, control.field, control.capability)))
    _require(targets == 1, "Give exactly one of property, field and capability.")
    _require(bool(control.capability) == bool(control.framework), "Give capability and framework together.")
    if bounds := control.range:
        ordered = len(bounds) == 3 and -(2**53) < bounds[0] < bounds[1] < 2**53 and 0 < bounds[2] < 2**53
        _require(ordered, "range must be the least, the most and the step, such as [1, 10, 1].")
    knobs.turn(control, start, knobs.read(control, start))


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)
