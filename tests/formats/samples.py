"""Small inputs in each outside format, and short ways to load them."""

import json

import pytest

from dashboard.formats.load import load
from dashboard.scenario.base import InputError

CS = "yarn.scheduler.capacity."
TREE = {CS + "root.queues": "etl,adhoc", CS + "root.etl.capacity": "70", CS + "root.adhoc.capacity": "30"}
START = 1_800_000_000_000

SCHEDULER_XML = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<!-- 队列配置: reviewed every quarter -->
<configuration>
    <property>
        <name>{CS}root.queues</name>
        <value>etl,adhoc</value>
        <description>Top &amp; only level</description>
    </property>

    <!-- Night work -->
    <property>
        <name>{CS}root.etl.capacity</name>
        <value>70</value>
    </property>
    <property>
        <name>{CS}root.adhoc.capacity</name>
        <value>30</value>
    </property>
    <property>
        <name>com.example.owner</name>
        <value>platform</value>
    </property>
</configuration>
"""


def xml(properties, final=()):
    pairs = properties.items() if isinstance(properties, dict) else properties
    blocks = (
        f"<property><name>{key}</name><value>{value}</value>{'<final>true</final>' * (key in final)}</property>\n"
        for key, value in pairs
    )
    return f"<configuration>\n{''.join(blocks)}</configuration>\n"


def as_xml(tag, value):
    """A REST answer as its XML twin."""
    if isinstance(value, list):
        return "".join(as_xml(tag, item) for item in value)
    if isinstance(value, dict):
        return f"<{tag}>{''.join(as_xml(*field) for field in value.items())}</{tag}>"
    return f"<{tag}>{json.dumps(value) if isinstance(value, bool) else value}</{tag}>"


def content(file):
    return file if isinstance(file, bytes) else (file if isinstance(file, str) else json.dumps(file)).encode()


def imported(*files, into=None):
    """Each file is bytes, text, data for JSON, or a pair of a name and one of those."""
    named = [file if isinstance(file, tuple) else (f"file{number}", file) for number, file in enumerate(files, 1)]
    return load([(name, content(file)) for name, file in named], into)


def yarn_of(*files):
    return imported(*files).scenario.yarn


def refusal(*files):
    with pytest.raises(InputError) as caught:
        imported(*files)
    return str(caught.value)


def resource(memory, vcores, **custom):
    listed = [
        {"name": name, "value": value} for name, value in {"memory-mb": memory, "vcores": vcores, **custom}.items()
    ]
    return {"memory": memory, "vCores": vcores, "resourceInformations": {"resourceInformation": listed}}


def node(name, memory=51_200, vcores=10, **fields):
    known = {"id": f"{name}:8041", "nodeHostName": name, "rack": "/r1", "state": "RUNNING"}
    return known | {"totalResource": resource(memory, vcores)} | fields


def app(number, **fields):
    """Four containers of 2 GiB and a master of 1 GiB, for 100 s, after a wait of 5 s."""
    submitted = START + 10_000 * number
    return {
        "id": f"application_1_{number:04}",
        "name": f"job{number}",
        "user": "ana",
        "queue": "etl",
        "state": "FINISHED",
        "startedTime": submitted,
        "launchTime": submitted + 5_000,
        "finishedTime": submitted + 105_000,
        "elapsedTime": 105_000,
        "allocatedMB": -1,
        "runningContainers": -1,
        "memorySeconds": 100 * (4 * 2048 + 1024),
        "vcoreSeconds": 100 * 5,
    } | fields


def summary_line(number, name="job", **changed):
    fields = app(number, **changed)
    return (
        "2027-01-15 08:00:00,123 INFO resourcemanager.RMAppManager$ApplicationSummary: "
        f"appId={fields['id']},name={name},user={fields['user']},queue={fields['queue']},state=FINISHED,"
        "trackingUrl=http://rm:8088/proxy/,"
        f"appMasterHost=n1,submitTime={fields['startedTime']},startTime={fields['startedTime']},"
        f"launchTime={fields['launchTime']},finishTime={fields['finishedTime']},finalStatus=SUCCEEDED,"
        f"memorySeconds={fields['memorySeconds']},vcoreSeconds={fields['vcoreSeconds']},preemptedMemorySeconds=0,"
        "preemptedVcoreSeconds=0,preemptedAMContainers=0,preemptedNonAMContainers=0,"
        "preemptedResources=<memory:0\\, vCores:0>,applicationType=SPARK,resourceSeconds=921600 MB-seconds\\, "
        "500 vcore-seconds,applicationTags=,applicationNodeLabel=,diagnostics=,totalAllocatedContainers=5\n"
    )


def queue(name, capacity, guaranteed, **fields):
    share = {
        "partitionName": "",
        "capacity": capacity,
        "maxCapacity": 100,
        "effectiveMinResource": resource(*guaranteed),
        "effectiveMaxResource": resource(102_400, 20),
    }
    return {"queueName": name, "capacity": capacity, "capacities": {"queueCapacitiesByPartition": [share]}} | fields


NODES = {"nodes": {"node": [node("n1"), node("n2", rack="/r2")]}}
APPS = {"apps": {"app": [app(1), app(2)]}}
_LEAVES = [queue("etl", 70.0, (71_679, 13), userLimitFactor=2.0), queue("adhoc", 30.000002, (30_720, 6))]
SCHEDULER = {"scheduler": {"schedulerInfo": queue("root", 100, (102_400, 20), queues={"queue": _LEAVES})}}

_AGENT = {"resources": {"cpus": 8, "mem": 16_384, "disk": 1_000, "gpus": 0, "ports": "[31000-32000]"}}
_TASK = {"slave_id": "S1", "state": "TASK_RUNNING", "resources": {"cpus": 1, "mem": 512, "gpus": 0}}
MESOS_STATE = {
    "version": "1.11.0",
    "cluster": "east",
    "domain": {"fault_domain": {"region": {"name": "east"}, "zone": {"name": "a"}}},
    "flags": {"allocation_interval": "2secs", "zk": "zk://admin:hunter2@zk:2181/mesos"},
    "slaves": [{"id": "S1", "hostname": "a1", **_AGENT}, {"id": "S2", "hostname": "a2", **_AGENT}],
    "frameworks": [
        {
            "id": "F1",
            "name": "web",
            "roles": ["eng"],
            "capabilities": ["MULTI_ROLE", "SOMETHING_NEWER"],
            "tasks": [_TASK, _TASK | {"slave_id": "S2"}, _TASK | {"state": "TASK_FINISHED"}],
            "executors": [{"slave_id": "S1", "resources": {"cpus": 0.1, "mem": 32}}],
        }
    ],
}
