import json

import msgspec
import pytest

from dashboard import api
from dashboard.formats.exports import EXPORTS
from tests.planning.samples import CS, HALVES, app, busy, cluster, mesos

JOB = cluster(apps=[app("job", "root.a", 16)], price=1)
TILTED = cluster(HALVES | {"root.a.capacity": "25", "root.b.capacity": "75"})


@pytest.fixture
def ask(queuescope, tmp_path, monkeypatch):
    monkeypatch.setenv("QUEUESCOPE_WORKERS", "1")

    def call(command, scenario, *arguments):
        (tmp_path / "s.json").write_bytes(msgspec.json.encode(scenario))
        return queuescope(command, "s.json", *arguments)

    return call


def test_size(ask):
    result = ask("size", JOB, "--group", "worker", "--p95-wait", "30", "--json")
    assert (result.status, json.loads(result.out)["nodes"]) == (0, 8)
    table = ask("size", JOB, "--queue-wait", "a=30s", "--growth", "50", "--currency", "EUR").out
    assert table.startswith("11 worker nodes meet the target with 50% more work: 7 more than today.")
    assert "8,030 EUR" in table


def test_size_finds_the_system_by_its_group_and_names_the_limit(ask):
    both = msgspec.structs.replace(JOB, mesos=mesos(roles=[{"name": "eng", "limit": {"cpus": 1}}]).mesos)
    document = json.loads(ask("size", both, "--group", "agent", "--p95-wait", "30", "--json").out)
    assert (document["nodes"], document["cause"]["reason"]) == (None, "QUOTA_LIMIT")


@pytest.mark.parametrize(
    ("scenario", "arguments", "status", "words"),
    [
        (JOB, ["size"], 2, "Give a target"),
        (JOB, ["size", "--p95-wait", "nan"], 2, "not a length of time"),
        (JOB, ["size", "--p95-wait", "9", "--group", "x"], 2, "The groups are worker"),
        (JOB, ["size", "--p95-wait", "9", "--system", "mesos"], 2, "no Mesos cluster"),
        (JOB, ["tune", "--p95-wait", "9", "--bound", "40..60"], 2, "names no setting"),
        (JOB, ["sweep", "--vary", "growth", "--figure", "speed"], 2, "no figure"),
        (busy(**{"root.a.capacity": "70"}), ["size", "--p95-wait", "9"], 1, "would refuse"),
    ],
)
def test_wrong_usage(ask, scenario, arguments, status, words):
    result = ask(arguments[0], scenario, *arguments[1:])
    assert (result.status, result.out) == (status, "")
    assert words in result.err


def test_compare_guards_a_configuration(ask, queuescope, tmp_path):
    (tmp_path / "old.xml").write_text(EXPORTS["xml"].text(JOB))
    (tmp_path / "new.xml").write_text(EXPORTS["xml"].text(TILTED))
    failed = ask("compare", JOB, "new.xml", "--fail-if-worse", "wait_p95=60s")
    assert failed.status == 3
    assert failed.out.startswith("a loses (p95 wait")
    assert "Past the threshold: a: p95 wait" in failed.err
    passed = queuescope("compare", "new.xml", "old.xml", "--with", "s.json", "--fail-if-worse", "wait_p95=0", "--json")
    document = json.loads(passed.out)
    assert (passed.status, document["breaches"]) == (0, [])
    assert [each["key"] for each in document["differences"]] == [CS + "root.a.capacity", CS + "root.b.capacity"]


def test_two_bare_configurations_share_one_assumed_cluster_and_workload(queuescope, tmp_path):
    for name in ("old.xml", "new.xml"):
        (tmp_path / name).write_text(EXPORTS["xml"].text(JOB))
    result = queuescope("compare", "old.xml", "new.xml", "--seeds", "2", "--workers", "1", "--json")
    document = json.loads(result.out)
    assert "Assumed:" in result.err
    assert document["differences"] == []
    assert document["queues"][0]["effects"]["utilisation"]["after"] > 0
    assert {effect["direction"] for row in document["queues"] for effect in row["effects"].values()} == {"same"}


def test_sweep(ask):
    document = json.loads(ask("sweep", JOB, "--vary", "root.a.user-limit-factor=1,2", "--json").out)
    first, second = (point["figures"]["root.a"]["wait_p95"] for point in document["points"])
    assert first > 100 > second


def test_tune_writes_a_scenario_that_meets_the_target(ask, queuescope):
    result = ask("tune", JOB, "--p95-wait", "30", "--bound", "root.a.user-limit-factor=1..2", "-o", "tuned.yaml")
    assert result.out.startswith("Retune: changing 1 setting")
    assert json.loads(queuescope("run", "tuned.yaml", "--json").out)["summary"]["wait_p95"] <= 30
    assert api.load("tuned.yaml").yarn.properties[CS + "root.a.user-limit-factor"] == "2"


def test_report(ask, tmp_path):
    result = ask("report", JOB, "--p95-wait", "30", "--growth", "100", "-o", "plan.html")
    page = (tmp_path / "plan.html").read_text()
    assert [f"<h1>{line}</h1>" in page for line in result.out.splitlines()] == [True, True]
    assert "After retuning, how many worker nodes" in page
    assert "The diff to deploy" in page


def test_python_callers_get_the_same_answers(tmp_path):
    sized = api.size(JOB, 30, group="worker")
    assert sized.result.nodes == sized.scenario.yarn.nodes[0].count == sized.table.query("meets").nodes.min() == 8
    tuned = api.tune(JOB, queue_wait={"a": 30}, consider_buying=False)
    effects = api.compare(JOB, tuned.scenario).table.set_index(["queue", "figure"])
    assert effects.loc[("root.a", "wait_p95"), "direction"] == "down"
    swept = api.sweep(JOB, {"nodes:worker": [4, 8]})
    assert swept.table.query("queue == ''").wait_p95.gt(30).tolist() == [True, False]
    swept.report(tmp_path / "sweep.html")
    assert swept.sentence in (tmp_path / "sweep.html").read_text()
