"""A planner's whole trip against a real ResourceManager: pull, edit, export, deploy, and compare the forecast."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests

from dashboard.core.yarn.config.catalogue import key_of
from dashboard.core.yarn.config.check import check
from dashboard.core.yarn.config.settings.cluster import DOMINANT_CALCULATOR
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.edits.capacities import rebalance, set_capacity
from dashboard.edits.properties import set_property
from dashboard.edits.queues import add_queue, delete_queue
from dashboard.formats.change import refreshed
from dashboard.formats.exports import EXPORTS
from dashboard.formats.load import load_paths
from dashboard.formats.reproduction import beside_reported
from tests.hadoop.jvm import DriverError, Jvm

pytestmark = pytest.mark.hadoop

NODES = [
    *({"name": f"worker-{n}", "partition": "", "size": {"memory-mb": 61_440, "vcores": 14}} for n in range(7)),
    *({"name": f"fast-{n}", "partition": "ssd", "size": {"memory-mb": 102_400, "vcores": 20}} for n in range(2)),
]
TREE = {
    "resource-calculator": DOMINANT_CALCULATOR,
    "root.queues": "etl,adhoc,retired",
    "root.etl.capacity": "62.5",
    "root.etl.queues": "ingest,reports",
    "root.etl.ingest.capacity": "3w",
    "root.etl.reports.capacity": "1w",
    "root.adhoc.capacity": "30",
    "root.adhoc.maximum-capacity": "70",
    "root.retired.capacity": "7.5",
    "root.retired.state": "STOPPED",
    "root.etl.accessible-node-labels.ssd.capacity": "100",
    "root.etl.ingest.accessible-node-labels.ssd.capacity": "1w",
}
VECTORS = {"legacy-queue-mode.enabled": "false", "root.etl.ingest.capacity": "[memory=40960,vcores=25%]"}


def as_xml(properties):
    rows = (f"  <property><name>{key}</name><value>{value}</value></property>\n" for key, value in properties.items())
    return f"<configuration>\n{''.join(rows)}</configuration>\n"


def scheduler_xml(changes):
    return as_xml({CS + key: value for key, value in (TREE | changes).items()})


@contextmanager
def resource_manager(folder, xml, store):
    folder.mkdir()
    site = {"yarn.node-labels.enabled": "true", "yarn.scheduler.configuration.store.class": store}
    (folder / "yarn-site.xml").write_text(as_xml(site))
    (folder / "capacity-scheduler.xml").write_text(xml)
    with Jvm() as jvm:
        question = {"folder": str(folder), "partitions": {"ssd": True}, "nodes": NODES}
        yield jvm, jvm.ask("LiveResourceManager", question)


def pulled(url, path):
    subprocess.run([Path(sys.executable).with_name("queuescope"), "pull", url, "-o", path], check=True)
    return path


def edited(scenario):
    scenario = delete_queue(scenario, "root.retired")
    scenario = add_queue(scenario, "root", "science")
    scenario = set_capacity(scenario, "root.science", "21.3")
    scenario = rebalance(scenario, "root", keep="root.science")
    scenario = set_capacity(scenario, "root.etl.reports", "2w")
    scenario = set_capacity(scenario, "root.etl.reports", "5w", "ssd")
    return set_property(scenario, key_of("maximum-capacity", "root.adhoc"), None)


def reported(url):
    """Each queue's guarantee and maximum, straight from /scheduler and not through our importer."""
    queues = [requests.get(url + "/ws/v1/cluster/scheduler", timeout=60).json()["scheduler"]["schedulerInfo"]]
    figures = {}
    for queue in queues:
        queues.extend((queue.get("queues") or {}).get("queue", []))
        for share in queue["capacities"]["queueCapacitiesByPartition"]:
            limits = share["effectiveMinResource"], share["effectiveMaxResource"]
            figures[queue["queuePath"], share["partitionName"]] = [(each["memory"], each["vCores"]) for each in limits]
    return {place: limits for place, limits in figures.items() if limits != [(0, 0), (0, 0)]}


def forecast(configuration):
    assert configuration.accepted
    return {
        (path, partition): [share.guaranteed, share.maximum]
        for path, queue in configuration.queues.items()
        for partition, share in queue.shares.items()
        if any(share.maximum)
    }


def mutate(url, scenario):
    body, headers = EXPORTS["mutation"].content(scenario), {"Content-Type": "application/xml"}
    return requests.put(url + "/ws/v1/cluster/scheduler-conf", data=body, headers=headers, timeout=60)


@pytest.mark.parametrize("changes", [{}, VECTORS], ids=["legacy", "vectors"])
def test_a_pulled_and_edited_configuration_deploys_as_a_mutation_and_as_xml(tmp_path, changes):
    with resource_manager(tmp_path / "mutable", scheduler_xml(changes), "memory") as (_, url):
        today = load_paths([pulled(url, tmp_path / "today.yaml")]).scenario
        before = reported(url)
        assert before == forecast(check(today.yarn))
        assert {row.agrees for row in beside_reported(today.yarn)} == {True}

        too_bold = delete_queue(today, "root.adhoc")
        assert refreshed(too_bold.yarn).stop_first == ["root.adhoc"]
        tomorrow = edited(today)
        answer = mutate(url, tomorrow)
        assert answer.ok, answer.text
        assert before != reported(url) == forecast(refreshed(tomorrow.yarn).configuration)

    with resource_manager(tmp_path / "restarted", EXPORTS["xml"].text(tomorrow), "file") as (_, url):
        assert reported(url) == forecast(check(tomorrow.yarn))


def test_a_refresh_from_the_exported_file_goes_as_forecast(tmp_path):
    xml = tmp_path / "conf" / "capacity-scheduler.xml"
    with resource_manager(xml.parent, scheduler_xml(VECTORS), "file") as (jvm, url):
        today = load_paths([pulled(url, tmp_path / "today.yaml"), xml]).scenario

        too_bold = delete_queue(today, "root.adhoc")
        assert not refreshed(too_bold.yarn).accepted
        xml.write_bytes(EXPORTS["xml"].content(too_bold))
        with pytest.raises(DriverError, match=r"root\.adhoc cannot be deleted"):
            jvm.ask("LiveResourceManager", None)

        tomorrow = edited(today)
        xml.write_bytes(EXPORTS["xml"].content(tomorrow))
        jvm.ask("LiveResourceManager", None)
        assert reported(url) == forecast(refreshed(tomorrow.yarn).configuration)
