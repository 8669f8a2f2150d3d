"""Nodes, today's state, and Mesos."""

import json

import pytest
from msgspec.structs import replace

from dashboard.analysis.summary import state_at
from dashboard.core.simulation import simulate
from dashboard.formats.reproduction import beside_reported
from dashboard.scenario.mesos import Reservation, Role, Volume
from dashboard.scenario.yarn import Partition
from tests.formats.samples import (
    CS,
    MESOS_STATE,
    NODES,
    SCHEDULER,
    TREE,
    as_xml,
    imported,
    node,
    queue,
    refusal,
    resource,
    xml,
    yarn_of,
)


def test_like_nodes_fold_and_keep_their_names_and_racks():
    gpu = node("g1", nodeLabels=["gpu"], totalResource=resource(8_192, 4, **{"yarn.io/gpu": 2}))
    answer = {"node": [*NODES["nodes"]["node"], gpu, node("n3", state="LOST")]}
    labels = {"nodeLabelInfo": [{"name": "gpu", "exclusivity": "false"}]}
    result = imported({"nodes": answer}, labels)
    yarn = result.scenario.yarn
    workers, gpus = yarn.nodes
    assert [(workers.node_name(n), workers.rack_name(n)) for n in range(workers.count)] == [
        ("n1", "/r1"),
        ("n2", "/r2"),
    ]
    assert (gpus.partition, gpus.resources) == ("gpu", {"memory-mb": 8_192, "vcores": 4, "yarn.io/gpu": 2})
    assert yarn.partitions == (Partition(name="gpu", exclusive=False),)
    assert yarn.properties["yarn.resource-types"] == "yarn.io/gpu"
    assert "LOST" in result.left_out[0]
    assert yarn_of(as_xml("nodes", answer), labels) == yarn


def test_without_a_total_used_and_free_are_added():
    old = {
        "id": "n:1",
        "usedMemoryMB": 1_024,
        "availMemoryMB": 3_072,
        "usedVirtualCores": 6,
        "availableVirtualCores": -2,
    }
    assert yarn_of({"nodes": {"node": old}}).nodes[0].resources == {"memory-mb": 4_096, "vcores": 4}


def test_managers_that_share_a_host_stay_apart():
    [group] = yarn_of({"nodes": {"node": [node("h", id="h:1"), node("h", id="h:2")]}}).nodes
    assert group.hosts == ("h:1", "h:2")


def test_the_node_list_gives_sizes_only_with_details():
    head = "Total Nodes:2\n   Node-Id\t Node-State\tNode-Http-Address\tNumber-of-Running-Containers\n"
    details = "Detailed Node Information :\n\tConfigured Resources : <memory:8192, vCores:8>\n\tNode-Labels : ssd\n"
    result = imported(f"{head} a:1\t RUNNING\t a:2\t 0\n{details} b:1\t RUNNING\t b:2\t 0\n")
    sized, assumed = result.scenario.yarn.nodes
    assert (sized.hosts, sized.partition, sized.resources) == (("a",), "ssd", {"memory-mb": 8_192, "vcores": 8})
    assert assumed.hosts == ("b",)
    assert "No size was given for 1 node" in result.assumed[0]


def test_sls_racks_follow_each_other():
    first = {"rack": "r1", "nodes": [{"node": "a", "memory-mb": 2_048, "labels": "x(exclusive=false)"}]}
    yarn = yarn_of(json.dumps(first) + "\n" + json.dumps({"rack": "r2", "nodes": [{"node": "b"}]}))
    assert [(group.rack_name(0), group.partition, group.resources["memory-mb"]) for group in yarn.nodes] == [
        ("/r1", "x", 2_048),
        ("/r2", "", 10_240),
    ]
    assert yarn.partitions == (Partition(name="x", exclusive=False),)


@pytest.mark.parametrize("file", [SCHEDULER, as_xml("scheduler", SCHEDULER["scheduler"])], ids=["json", "xml"])
def test_scheduler_alone_supplies_the_tree_and_is_reproduced(file):
    yarn = yarn_of(file)
    assert yarn.properties == TREE | {CS + "root.etl.user-limit-factor": "2"}
    assert [row.agrees for row in beside_reported(yarn)] == [True] * 3


def test_scheduler_gives_way_to_a_configuration_and_shows_where_it_differs():
    other = TREE | {CS + "root.etl.capacity": "50", CS + "root.adhoc.capacity": "50"}
    yarn = yarn_of(xml(other), NODES, SCHEDULER)
    assert yarn.properties == other
    etl = beside_reported(yarn)[1]
    assert (etl.agrees, etl.guaranteed["memory-mb"], etl.reported_guaranteed["memory-mb"]) == (False, 51_200, 71_679)


def test_an_edit_does_not_disturb_the_reproduction_of_today():
    yarn = yarn_of(xml(TREE), NODES, SCHEDULER)
    edited = replace(yarn, properties=TREE | {CS + "root.etl.capacity": "1"})
    assert [row.agrees for row in beside_reported(edited)] == [True] * 3


def test_mixed_vectors_are_rebuilt_with_legacy_mode_off():
    leaves = [queue("a", 20, (20_480, 10)), queue("b", 80, (81_920, 10))]
    for leaf, vector in zip(leaves, ["[memory-mb=20480.0,vcores=50.0%]", "[memory-mb=1.0w,vcores=1.0w]"], strict=True):
        leaf["capacities"]["queueCapacitiesByPartition"][0]["queueCapacityVectorInfo"] = {
            "configuredCapacityVector": vector
        }
    yarn = yarn_of({"scheduler": {"schedulerInfo": queue("root", 100, (102_400, 20), queues={"queue": leaves})}})
    assert yarn.properties[CS + "root.a.capacity"] == "[memory-mb=20480,vcores=50%]"
    assert yarn.properties[CS + "legacy-queue-mode.enabled"] == "false"
    assert all(row.agrees for row in beside_reported(yarn))


def test_a_wrong_value_is_named_by_its_place():
    assert 'nodes.node[1].usedMemoryMB is "lots"' in refusal(
        {"nodes": {"node": [node("a"), node("b", usedMemoryMB="lots")]}}
    )


def test_mesos_state_runs_as_it_stood():
    scenario = imported(MESOS_STATE).scenario
    mesos = scenario.mesos
    assert (scenario.name, mesos.region, mesos.flags) == ("east", "east", {"allocation_interval": "2secs"})
    assert [(group.hosts, group.resources) for group in mesos.agents] == [
        (("a1", "a2"), {"cpus": 8, "disk": 1_000, "mem": 16_384})
    ]
    assert mesos.frameworks[0].capabilities == ("MULTI_ROLE", "UNKNOWN")
    [eng] = [row for row in state_at(simulate(scenario, 5))["queues"] if row["queue"] == "eng"]
    assert (eng["used"]["cpus"], eng["used"]["mem"]) == (2.1, 1_056)


@pytest.mark.parametrize("order", [1, -1])
def test_slaves_adds_refinements_and_volumes_in_either_order(order):
    stack = [{"type": "STATIC", "role": "eng"}, {"type": "DYNAMIC", "role": "eng/web"}]
    full = {
        "eng/web": [{"name": "cpus", "scalar": {"value": 2}, "reservations": stack}],
        "eng": [{"name": "disk", "scalar": {"value": 100}, "disk": {"persistence": {"id": "data"}}, "shared": {}}],
    }
    slaves = {"slaves": [MESOS_STATE["slaves"][0] | {"reserved_resources_full": full}]}
    first = imported(*[MESOS_STATE, slaves][::order]).scenario.mesos.agents[0]
    assert first.reservations == (Reservation(roles=("eng", "eng/web"), resources={"cpus": 2}),)
    assert first.volumes == (Volume(name="data", role="eng", disk=100, shared=True),)


def test_roles_weights_and_quota_add_up():
    roles = {"roles": [{"name": "*", "weight": 1}, {"name": "eng", "weight": 1, "quota": {"limit": {"gpus": 0}}}]}
    legacy = {"infos": [{"role": "ops", "guarantee": [{"name": "cpus", "scalar": {"value": 4}}]}]}
    assert imported(roles, [{"role": "eng", "weight": 2.5}], legacy, {}, []).scenario.mesos.roles == (
        Role(name="eng", weight=2.5, limit={"gpus": 0}),
        Role(name="ops", guarantee={"cpus": 4}, limit={"cpus": 4}),
    )
