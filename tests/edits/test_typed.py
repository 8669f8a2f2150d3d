"""Every field that a form shows reads back as it was, and every Add button adds something valid."""

import pytest

from dashboard.core.validation import validate
from dashboard.edits.records import value_at
from dashboard.edits.starters import add_starter, set_event_kind
from dashboard.edits.typed import add_resources, field_text, set_field, set_resource, shapes_of
from dashboard.scenario.base import InputError
from dashboard.scenario.examples import examples
from tests.edits.test_records import AGENTS, BOTH, SPARK, WORKERS

LISTS = [("yarn", "nodes"), ("yarn", "apps"), ("yarn", "generator"), ("mesos", "agents"), ("mesos", "frameworks")]
INNER = [(*holder, field) for holder in (AGENTS, SPARK) for field in ("reservations", "volumes")]
APP = ("yarn", "apps", 0)


def filled():
    scenario = BOTH
    for place in [*LISTS, *INNER, (*SPARK, "requests"), (*APP, "requests"), ("events",)]:
        scenario = validate(add_starter(scenario, place))
    return scenario


def records_in(record, place=()):
    for field, shape in shapes_of(type(record)).items():
        value = getattr(record, field)
        if shape.form == "records" and value and field != "baseline":
            for steps, each in [((at,), each) for at, each in enumerate(value)] if shape.many else [((), value)]:
                yield from [(*place, field, *steps)] * shape.many
                yield from records_in(each, (*place, field, *steps))


@pytest.mark.parametrize("scenario", [filled(), *examples().values()], ids=lambda scenario: scenario.name)
def test_retyping_what_is_shown_changes_nothing(scenario):
    places = list(records_in(scenario))
    assert places
    for place in places:
        record = value_at(scenario, place)
        for field, shape in shapes_of(type(record)).items():
            if shape.form not in ("records", "resources", "switch"):
                assert set_field(scenario, place, field, field_text(record, field)) == scenario, (place, field)


@pytest.mark.parametrize(
    ("place", "field", "text", "value"),
    [
        (WORKERS, "attributes", "os=rhel9, disk = ssd", {"os": "rhel9", "disk": "ssd"}),
        (WORKERS, "count", "1,500", 1500),
        (APP, "lifetime", "2 h", 7200),
        (APP, "partition", '""', ""),
        ((*APP, "requests", 0), "duration", "", None),
        (AGENTS, "mounts", "1 GiB, 512", (1024, 512)),
        (SPARK, "min_allocatable_resources", "cpus:1;mem:64|gpus:1", ({"cpus": 1, "mem": 64}, {"gpus": 1})),
    ],
)
def test_fields_as_typed(place, field, text, value):
    record = value_at(scenario := set_field(filled(), place, field, text), place)
    assert getattr(record, field) == value
    assert set_field(scenario, place, field, field_text(record, field)) == scenario


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [("count", "-1", "at least 0"), ("count", "2.5", "whole"), ("name", " ", "blank"), ("attributes", "os", "pairs")],
)
def test_bad_fields_say_why(field, text, message):
    with pytest.raises(InputError, match=message):
        set_field(BOTH, WORKERS, field, text)


def test_resources():
    assert add_resources(BOTH, WORKERS, "resources", "fpga=2").yarn.nodes[0].resources["fpga"] == 2
    scenario = set_resource(set_resource(filled(), APP, "master", "vcores", ""), APP, "master", "memory-mb", "")
    assert scenario.yarn.apps[0].master is None


@pytest.mark.parametrize("kind", shapes_of(type(filled().events[0]))["kind"].choices)
def test_an_event_of_any_kind_has_a_target(kind):
    assert validate(set_event_kind(filled(), 0, kind, "mesos")).events[0].kind == kind
