"""Workloads from history and from the Scheduler Load Simulator."""

import json
import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.analysis.recorded import queue_waits
from dashboard.core.simulation import simulate
from dashboard.scenario.yarn import Request
from tests.formats.samples import APPS, NODES, TREE, app, as_xml, imported, refusal, summary_line, xml, yarn_of

FOUR = Request(count=4, resources={"memory-mb": 2_048, "vcores": 1}, duration=100)


@pytest.mark.parametrize(
    "file",
    [APPS, as_xml("apps", APPS["apps"]), "starting\n" + summary_line(2, "job2") + summary_line(1, "job1")],
    ids=["json", "xml", "log"],
)
def test_history_gives_back_the_containers_that_made_it(file):
    result = imported(file)
    apps = result.scenario.yarn.apps
    assert [(each.name, each.submit, each.recorded_wait, each.requests) for each in apps] == [
        ("job1", 0, 5, (FOUR,)),
        ("job2", 10, 5, (FOUR,)),
    ]
    assert "2 apps are inferred" in result.assumed[0]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(2_048, 10**7), st.integers(1, 3_000), st.integers(30, 10**5))
def test_inference_keeps_the_memory_seconds_within_the_allocation_limits(memory, vcores, seconds):
    times = app(1)
    one = app(1, finishedTime=times["launchTime"] + seconds * 1000, memorySeconds=(memory + 1024) * seconds)
    [request] = yarn_of({"app": one | {"vcoreSeconds": vcores * seconds}}).apps[0].requests
    size = request.resources
    assert request.count * size["memory-mb"] * request.duration == pytest.approx(memory * seconds, rel=0.005)
    assert size["memory-mb"] in range(1_024, 8_193, 1_024)
    assert 1 <= size["vcores"] <= 4


def test_a_running_app_keeps_what_it_holds_and_asks_for_what_is_pending():
    asks = [
        {"resourceName": name, "numContainers": 7, "capability": {"memory": 1_024, "vCores": 1}} for name in ("*", "n1")
    ]
    running = app(1, state="RUNNING", finishedTime=0, runningContainers=3, allocatedMB=9_216, allocatedVCores=5)
    held, pending = yarn_of({"app": running | {"resourceRequests": asks}}).apps[0].requests
    assert (held.count, held.resources, held.duration) == (2, {"memory-mb": 4_096, "vcores": 2}, None)
    assert pending.count == 7


def test_an_app_in_two_files_counts_once_and_one_that_never_ran_is_left_out():
    result = imported(
        {"apps": {"app": [app(1), app(3, launchTime=0, memorySeconds=0)]}}, summary_line(1) + summary_line(2)
    )
    assert [each.name for each in result.scenario.yarn.apps] == ["job #0001", "job #0002"]
    assert "1 app that ended without ever running" in result.left_out[0]


def test_the_log_escapes_commas_and_a_cut_line_is_named():
    assert yarn_of(summary_line(1, r"select a\,user\=b \\")).apps[0].name == "select a,user=b \\"
    assert len(yarn_of((summary_line(1) + summary_line(2)).replace("\n", "\r")).apps) == 2
    assert "line 2" in refusal(summary_line(1) + summary_line(2)[:200])


def test_times_in_seconds_are_not_taken_for_milliseconds():
    assert "look like seconds" in refusal({"app": app(1, startedTime=1_800_000_000)})


def test_simulated_waits_stand_beside_the_recorded():
    everything, etl = queue_waits(simulate(imported(xml(TREE), NODES, APPS).scenario))
    assert (everything.apps, etl.queue, etl.recorded_p95) == (2, "root.etl", 5)
    assert etl.simulated_p95 <= 1


def test_sls_reduces_follow_maps():
    maps = {"container.start.ms": 1_000, "container.end.ms": 11_000, "container.type": "map"}
    reduces = {"container.duration.ms": 5_000, "container.type": "reduce", "count": 2, "container.memory-mb": "2048"}
    job = {"job.id": "j", "job.queue.name": "etl", "job.start.ms": 3_000, "job.tasks": [reduces, maps, maps]}
    scenario = imported(xml(TREE), json.dumps({"num.nodes": 3, "num.racks": 2}) + json.dumps(job)).scenario
    [sls] = scenario.yarn.apps
    assert (sls.submit, scenario.yarn.nodes[0].count) == (3, 3)
    assert [(each.stage, each.count, each.duration, each.resources["memory-mb"]) for each in sls.requests] == [
        (1, 2, 5, 2_048),
        (0, 2, 10, 1_024),
    ]
    containers = simulate(scenario).ledgers["yarn"].containers
    assert min(containers.start[3:]) >= max(containers.end[1:3])


def synth(job_class):
    moments = [{"time": 10, "weight": 1}, {"time": 70, "weight": 0}]
    return {
        "num_jobs": 300,
        "workloads": [{"queue_name": "etl", "time_distribution": moments, "job_classes": [job_class]}],
    }


def test_synth_draws_from_its_distributions_the_same_way_each_time():
    task = {
        "count": {"val": 20, "std": 4},
        "time": {"val": 30},
        "max_memory": {"discrete": ["2048"]},
        "max_vcores": {"val": 1},
    }
    apps = yarn_of(synth({"tasks": [task]})).apps
    counts = [each.requests[0].count for each in apps]
    assert (statistics.mean(counts), statistics.stdev(counts)) == pytest.approx((20, 4), abs=0.7)
    assert all(10 <= each.submit < 70 and each.requests[0].resources["memory-mb"] == 2_048 for each in apps)
    assert yarn_of(synth({"tasks": [task]})).apps == apps


def test_the_older_synth_layout_has_maps_then_reduces():
    apps = yarn_of(synth({"mtasks_avg": 6, "mtime_avg": 9, "rtasks_avg": 3, "rtime_avg": 9})).apps
    stages = [sum(each.count for one in apps for each in one.requests if each.stage == stage) / 300 for stage in (0, 1)]
    assert stages == pytest.approx([6, 3], abs=0.3)
