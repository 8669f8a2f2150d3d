"""How files combine with each other and with an open scenario, and what is assumed where they give nothing."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dashboard.analysis.summary import state_at
from dashboard.core.simulation import simulate
from dashboard.formats.read import jobs_csv, nodes_csv
from dashboard.formats.verdict import verdict
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Event
from tests.formats.samples import (
    APPS,
    CS,
    MESOS_STATE,
    NODES,
    SCHEDULER,
    SCHEDULER_XML,
    TREE,
    as_xml,
    content,
    imported,
    refusal,
    summary_line,
    xml,
)

OTHER_TREE = {CS + "root.queues": "etl", CS + "root.etl.capacity": "100"}


@pytest.mark.parametrize("file", [SCHEDULER_XML, NODES, APPS, SCHEDULER, [{"role": "eng", "weight": 2}]])
def test_any_one_file_is_completed_into_a_labelled_scenario_that_runs(file):
    result = imported(file).completed()
    assert result.assumed == tuple(each.text for each in result.scenario.assumptions) != ()
    state = state_at(simulate(result.scenario))
    assert state["summary"]["containers_started"] > 0
    assert not any(app["rejected"] for app in state["apps"])


def test_the_assumed_cluster_has_the_labels_and_fits_absolute_capacities():
    capacities = {
        "capacity": "[memory=6553600,vcores=10]",
        "accessible-node-labels.gpu.capacity": "[memory=1024,vcores=1]",
    }
    tree = OTHER_TREE | {f"{CS}root.etl.{key}": value for key, value in capacities.items()}
    nodes = imported(xml(tree)).completed().scenario.yarn.nodes
    assert [(group.partition, group.count) for group in nodes] == [("", 100), ("gpu", 4)]


def test_a_written_scenario_is_not_completed():
    assert imported({"yarn": {"properties": TREE}}).completed().scenario.yarn.nodes == ()


def test_real_data_takes_the_place_of_what_was_assumed():
    assumed = imported(SCHEDULER_XML).completed().scenario
    scenario = imported(NODES, APPS, into=assumed).completed().scenario
    assert scenario.yarn == imported(SCHEDULER_XML, NODES, APPS).scenario.yarn
    assert not any("assumed" in each.text for each in scenario.assumptions)


def test_an_assumed_cluster_that_was_edited_is_kept():
    scenario = imported(SCHEDULER_XML).completed().scenario
    nodes = (replace(scenario.yarn.nodes[0], count=7),)
    edited = replace(scenario, yarn=replace(scenario.yarn, nodes=nodes))
    assert imported(APPS, into=edited).completed().scenario.yarn.nodes == nodes


def test_a_whole_tree_replaces_the_open_one_but_not_the_site_settings():
    site = {"yarn.scheduler.minimum-allocation-mb": "512"}
    before = imported(xml(TREE | {CS + "root.etl.maximum-capacity": "80"}), xml(site)).scenario
    assert imported(xml(OTHER_TREE), into=before).scenario.yarn.properties == site | OTHER_TREE


def test_events_about_replaced_nodes_are_left_out_and_said():
    before = replace(imported(NODES).scenario, events=(Event(at=1, kind="gone", target="n1"),))
    result = imported("host,memory_gb,vcores\nz,64,8", into=before)
    assert result.scenario.events == ()
    assert "n1" in result.left_out[0]


def test_a_later_scenario_overrides_field_by_field():
    changes = {
        "name": "Plan",
        "yarn": {"properties": {CS + "root.etl.capacity": 60}},
        "events": [{"at": 1, "kind": "gone", "target": "n1"}],
    }
    scenario = imported(SCHEDULER_XML, NODES, changes).scenario
    assert (scenario.name, scenario.yarn.nodes[0].count) == ("Plan", 2)
    assert scenario.yarn.properties == TREE | {CS + "root.etl.capacity": "60"}
    assert scenario.yarn.baseline.properties == TREE


def test_yaml_scalars_are_read_as_their_field_needs():
    text = f"""
    name: 2027
    yarn:
      properties: {{{CS}maximum-am-resource-percent: 0.10, yarn.acl.enable: true, {CS}root.queues: }}
      nodes:
        - &small {{name: no, count: 10, resources: {{memory-mb: 1e3}}}}
        - {{<<: *small, name: 2}}
    mesos: {{flags: {{filter_gpu_resources: false}}}}
    """
    scenario = imported(text).scenario
    assert list(scenario.yarn.properties.values()) == ["0.10", "true", ""]
    assert [(group.name, group.count, group.resources) for group in scenario.yarn.nodes] == [
        (name, 10, {"memory-mb": 1_000}) for name in ("no", "2")
    ]
    assert (scenario.name, scenario.mesos.flags) == ("2027", {"filter_gpu_resources": False})


def test_prose_in_a_scenario_is_not_taken_for_a_csv_header():
    assert imported("description: More nodes, memory, vcores, racks\nyarn: {}\n").scenario.description.endswith("racks")


def test_a_field_given_twice_is_refused():
    assert '"nodes" is given twice' in refusal("yarn:\n  nodes: []\n  nodes: []\n")


def test_files_with_nothing_in_them_are_refused():
    assert "no queues, nodes or apps" in refusal({"apps": None}, {})


SOUND = [
    *(SCHEDULER_XML, NODES, APPS, SCHEDULER, MESOS_STATE, as_xml("apps", APPS["apps"]), summary_line(1)),
    *(jobs_csv.TEMPLATE, nodes_csv.TEMPLATE, {"yarn": {"properties": TREE, "nodes": [{"name": "a", "resources": {}}]}}),
]
SLIPS = [
    b"",
    b"-",
    b"0",
    b"99999999999999999999999",
    b'"',
    b",",
    b"\n",
    b"null",
    b"[]",
    b"{}",
    b"nan",
    b"1e999",
    b"\xff",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.sampled_from(SOUND), st.floats(0, 1), st.integers(0, 12), st.sampled_from(SLIPS))
def test_a_damaged_file_imports_or_gets_a_message(file, where, length, slip):
    sound = content(file)
    start = int(where * len(sound))
    with suppress(InputError):
        assert "accepted" in verdict(imported(sound[:start] + slip + sound[start + length :]).completed().scenario)
