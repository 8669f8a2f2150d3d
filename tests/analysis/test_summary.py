import json
import math
import subprocess
import sys

import numpy as np
import pytest

from dashboard.analysis.summary import state_at
from dashboard.analysis.waiting import WaitTimes
from dashboard.core.ledger import Ledger
from dashboard.core.simulation import simulate
from dashboard.scenario.document import from_data
from tests.analysis.ledgers import WrittenRun, small_ledger


def state(seconds=None):
    return state_at(WrittenRun(small_ledger()), seconds)


def app(name, seconds=None):
    return next(row for row in state(seconds)["apps"] if row["name"] == name)


def test_used_holds_masters_and_reservations_on_the_nodes_partition_and_no_opportunistic_work():
    used = {(row["queue"], row["partition"]): row["used"]["memory-mb"] for row in state(35)["queues"]}
    assert used == {
        ("root", ""): 7168, ("root.p", ""): 3072, ("root.p.a", ""): 3072, ("root.b", ""): 4096,
        ("root", "gpu"): 2048, ("root.p", "gpu"): 2048, ("root.p.a", "gpu"): 2048, ("root.b", "gpu"): 0,
    }  # fmt: skip


def test_an_apps_counts_leave_its_master_out():
    assert app("job", 35) == {
        "system": "yarn", "name": "job", "queue": "root.p.a", "state": "RUNNING",
        "running": 2, "waiting": 2, "finished": 0, "rejected": 1, "killed": 0, "borrowed": 1,
        "running_on": {"w": 1, "g": 1}, "reasons": {"USER_LIMIT": 2, "COULD_NOT_PLACE_ON_NODE": 1},
    }  # fmt: skip


def test_at_the_end_each_container_is_in_one_state():
    assert [app("job")[name] for name in ("running", "waiting", "finished", "rejected", "killed")] == [1] * 5


def test_an_app_that_never_started_counts_once():
    assert (app("lost", 39)["state"], app("lost", 39)["reasons"]) == ("PENDING", {})
    assert (app("lost")["state"], app("lost")["rejected"]) == ("REJECTED", 3)
    assert app("lost")["reasons"] == {"UNKNOWN_QUEUE": 1}
    assert (app("late")["state"], app("late")["waiting"]) == ("PENDING", 0)


def test_work_that_never_started_waits_for_ever():
    # Waits of 0, 0, 10, 30 and 50 seconds, and five for ever.
    assert state()["summary"] == {
        "containers_started": 5, "containers_never_started": 5, "wait_p50": 50, "wait_p95": None,
    }  # fmt: skip


@pytest.mark.parametrize(("started", "never", "p95"), [(19, 1, 19), (18, 2, math.inf), (100, 0, 95), (0, 0, 0)])
def test_the_percentile_is_by_nearest_rank(started, never, p95):
    assert WaitTimes(np.arange(started, 0, -1) * 1000, never).percentile(95) == p95


def test_an_empty_ledger_gives_plain_json():
    assert json.loads(json.dumps(state_at(WrittenRun(Ledger(["memory-mb"])))))["apps"] == []
    assert json.loads(json.dumps(state())) == state()


def test_the_ledger_can_grow_afterwards():
    ledger = small_ledger()
    state_at(WrittenRun(ledger))
    assert ledger.containers.open(1, 0, ledger.time, 0) == 6


def test_pandas_is_not_imported():
    code = "import sys, dashboard.analysis.summary; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_stage_that_never_became_due_counts_once_the_run_is_over():
    assert state_at(WrittenRun(small_ledger(), done=True))["summary"]["containers_never_started"] == 7


def test_a_task_that_outlives_a_partition_started_once_and_was_not_killed():
    task = {"resources": {"cpus": 1, "mem": 512}}
    scenario = {
        "mesos": {"agents": [{"name": "a", **task}], "frameworks": [{"name": "f", "requests": [task]}]},
        "events": [{"at": 30, "kind": "unreachable", "target": "a-1"}, {"at": 60, "kind": "return", "target": "a-1"}],
    }
    run = simulate(from_data(scenario))
    (during,), (after,) = state_at(run, 45)["apps"], state_at(run)["apps"]
    assert (during["running"], during["killed"], after["running"], after["killed"]) == (0, 1, 1, 0)
    assert after["statuses"] == ["TASK_RUNNING", "TASK_LOST", "TASK_RUNNING"]
    assert state_at(run)["summary"]["containers_started"] == 1
