"""Reading a scenario's data, and what is refused."""

import math

import pytest

from dashboard.core.validation import validate
from dashboard.scenario.base import InputError
from dashboard.scenario.document import from_data, to_data
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import App, NodeGroup, Yarn

WORKERS = {"name": "worker", "count": 2, "resources": {"memory-mb": 4096}}
STREAM = {"name": "s", "queue": "q", "apps_per_hour": 10, "resources": {}}


def test_unquoted_properties_become_hadoops_text():
    scenario = from_data({"yarn": {"properties": {"a": 100, "b": True, "c": 0.5}}})
    assert scenario.yarn.properties == {"a": "100", "b": "true", "c": "0.5"}
    assert from_data(to_data(scenario)) == scenario


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"version": 2, "future": 1}, 'version "2"'),
        ([], "must be a set of fields"),
        (
            {"yarn": {"nodes": [WORKERS | {"cuont": 1}]}},
            'nodes["worker"] has an unknown field "cuont". Did you mean "count"?',
        ),
        ({"yarn": {"nodes": [{"name": "w"}]}}, 'needs the field "resources"'),
        ({"yarn": {"nodes": [WORKERS | {"count": -1}]}}, 'count is "-1", but must be a whole number of at least 0'),
        (
            {"yarn": {"nodes": [WORKERS | {"resources": {"vcores": 1, "memory-mb": "4G"}}]}},
            'resources.memory-mb is "4G"',
        ),
        ({"yarn": {"nodes": [WORKERS | {"resources": {"memory": 1}}]}}, '"memory-mb"'),
        ({"yarn": {"properties": {"a": "1", "b": [1]}}}, "yarn.properties.b is a list"),
        ({"yarn": {"properties": {"a": "\x00"}}}, "control character"),
        ({"yarn": {"nodes": [WORKERS, WORKERS]}}, '2 node groups are named "worker"'),
        (
            {"yarn": {"nodes": [WORKERS, WORKERS | {"name": "b", "hosts": ["worker-1"]}]}},
            '2 nodes are named "worker-1"',
        ),
        ({"yarn": {"apps": [{"name": "a", "submit": math.nan}]}}, 'submit is "nan"'),
        ({"yarn": {"apps": [{"name": "s-1"}], "generator": [STREAM]}}, "gives to its own"),
        ({"yarn": {"apps": [{"name": "a", "requests": [{"resources": {}, "constraint": "near,x"}]}]}}, 'The app "a"'),
        ({"yarn": {"generator": [STREAM | {"apps_per_hour": 10**7}]}}, "generator would draw"),
        ({"yarn": {"generator": [STREAM | {"apps_per_hour": math.inf}]}}, "finite"),
        ({"yarn": {"nodes": [WORKERS]}, "events": [{"at": 1, "kind": "gone", "target": "worker-3"}]}, "Did you mean"),
        ({"yarn": {"nodes": [WORKERS]}, "events": [{"at": 1, "kind": "kill", "target": "worker-1"}]}, "no app"),
        ({"events": [{"at": 1, "kind": "kil", "target": "a"}]}, 'Did you mean "kill"?'),
        ({"mesos": {"frameworks": [{"name": "f", "capabilities": ["GPU_RESOURCE"]}]}}, "Did you mean GPU_RESOURCES?"),
        ({"mesos": {"frameworks": [{"name": "f", "refuse_seconds": math.nan}]}}, "finite"),
    ],
)
def test_bad_data_is_named_with_the_fix(data, said):
    with pytest.raises(InputError) as caught:
        validate(from_data(data))
    assert said in str(caught.value)


def test_events_may_name_racks_and_generated_apps():
    events = [{"at": 1, "kind": "gone", "target": "rack-1"}, {"at": 1, "kind": "kill", "target": "s-3"}]
    assert len(from_data({"yarn": {"nodes": [WORKERS], "generator": [STREAM]}, "events": events}).events) == 2


@pytest.mark.parametrize(
    "yarn",
    [
        Yarn(nodes=(NodeGroup(name="w", count=-1, resources={}),)),
        Yarn(nodes=(NodeGroup(name="w", count=10**30, resources={}),)),
        Yarn(apps=(App(name="w", submit=math.nan),)),
        Yarn(apps=(App(name="w", submit="5"),)),
    ],
)
def test_a_record_that_code_built_is_checked_too(yarn):
    with pytest.raises(InputError):
        validate(Scenario(yarn=yarn))
