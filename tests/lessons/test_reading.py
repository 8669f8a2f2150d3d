"""A trainer's file: a good one is taken as it was saved, and a bad one is told what to mend."""

import copy
import json
from contextlib import suppress

import pytest
import yaml

from dashboard.edits.records import change_record
from dashboard.lessons import knobs, reading
from dashboard.lessons.reading import prove, read_lesson
from dashboard.scenario.base import InputError
from tests.lessons.sample import SAMPLE

FACTOR = "property: yarn.scheduler.capacity.root.adhoc.user-limit-factor"


def load(content):
    lesson = read_lesson(content.encode() if isinstance(content, str) else content)
    prove(lesson)
    return lesson


@pytest.mark.parametrize(
    "content",
    [SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"), SAMPLE.encode("utf-16"), json.dumps(yaml.safe_load(SAMPLE))],
    ids=["windows", "utf-16", "json"],
)
def test_however_it_was_saved_it_is_the_same_lesson(content):
    assert load(content) == load(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (SAMPLE, "", "not a lesson"),
        (SAMPLE, "yarn: {}", "A scenario goes to Import"),
        (SAMPLE, "#" * 100_001, "at most 100 kB"),
        ("hints:", "hints: [", "not valid YAML"),
        ("version: 1", "version: 2", 'version "2"'),
        ("hints:", "hint:", 'Did you mean "hints"'),
        ("hints:", "title: Again\nhints:", "given twice"),
        ("answer: 2", "answer: 3", "from 1 to 2"),
        ("count: 2,", "count: two,", 'start: yarn.nodes["worker"].count'),
        ("count: 2,", "count: 201,", "at most 200 nodes"),
        ("  yarn:\n", "  mesos: {}\n  yarn:\n", "not both"),
        ("    properties:\n", "    properties:\n      fs.s3a.secret.key: abc\n", "looks like a secret"),
        ("capacity: 75", "capacity: 70", "start: The scheduler would refuse it"),
        ("limit-factor", "limit-facter", "not a property that is simulated"),
        (FACTOR, "field: [yarn, nodes, wrker, count]", "no “wrker” among the nodes"),
        (FACTOR, "field: [yarn, nodes]", "not one value"),
        (FACTOR, "capability: GPU_RESOURCES", "capability and framework together"),
        ("[1, 5, 1]", "[5, 1]", "range must be"),
        ("app: explore, m", "app: explor, m", 'Did you mean "explore"'),
        ("measure: running", "measure: runing", 'Did you mean "running"'),
        (", at_least: 8", "", "at_least, at_most or both"),
        ("at_least: 8", "at_least: 1", "start already meets the goal"),
        ("{factor: 4}", "{factor: 2}", 'fails the check "All 8 containers run": it gives 5'),
        ("{factor: 4}", "{factor: 9}", "must be from 1 to 5"),
        ("{factor: 4}", "{nodes: 4}", 'no control "nodes"'),
        ("[allocation, reasons]", "[sight]", "only for Mesos"),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_is_named(old, new, message):
    assert old in SAMPLE
    with pytest.raises(InputError) as caught:
        load(SAMPLE.replace(old, new))
    assert message in str(caught.value)


def test_a_slow_lesson_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "MAX_RUN_SECONDS", 0)
    with pytest.raises(InputError, match="runs too long"):
        load(SAMPLE)


def test_no_wrong_value_anywhere_is_a_traceback():
    def places(value, way=()):
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            yield (*way, key)
            if key != "start":
                yield from places(value[key], (*way, key))

    whole, taken = yaml.safe_load(SAMPLE), []
    for *way, last in places(whole):
        for wrong in (None, "", "nan", "inf", -1, 10**30, [], ["x"], {}, {"x": []}):
            holder = data = copy.deepcopy(whole)
            for step in way:
                holder = holder[step]
            holder[last] = wrong
            with suppress(InputError):
                load(json.dumps(data))
                taken.append(last)
    assert "title" in taken and "start" not in taken


def test_a_change_beyond_the_controls_is_noticed():
    lesson = load(SAMPLE)
    solved = knobs.turned(lesson, {"factor": "5"})
    assert knobs.is_within_controls(lesson, change_record(solved, (), {"name": "Mine"}))
    assert not knobs.is_within_controls(lesson, change_record(solved, ("yarn", "nodes", 0), {"count": 9}))
    assert not knobs.is_within_controls(lesson, knobs.set_setting(solved, lesson.controls[0].property, "6"))
