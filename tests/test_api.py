"""The Python entry point, used as docs/python.md shows."""

import json

import pytest

from dashboard import api
from tests.formats.samples import APPS, CS, NODES, SCHEDULER, SCHEDULER_XML


@pytest.fixture
def today(tmp_path):
    (tmp_path / "capacity-scheduler.xml").write_text(SCHEDULER_XML)
    for name, answer in (("nodes", NODES), ("apps", APPS), ("scheduler", SCHEDULER)):
        (tmp_path / f"{name}.json").write_text(json.dumps(answer))
    return api.load(*sorted(tmp_path.iterdir()))


def test_results_are_frames(today):
    results = api.run(today)
    assert list(results.apps["finished"]) == [4, 4]
    assert len(results.containers) == 10
    assert results.queues.set_index("queue").loc["root.etl", "started"] == results.summary["containers_started"] == 8
    assert list(results.recorded_waits["recorded"]) == [5, 5]
    assert results.rejections.empty
    assert "reason" in results.waits


def test_a_change_is_checked_and_exported(today):
    candidate = api.with_properties(today, {CS + "root.etl.capacity": 50, CS + "root.adhoc.capacity": 50})
    verdict = api.check(candidate)
    assert list(verdict.queues["guaranteed.memory-mb"]) == [102_400, 51_200, 51_200]
    assert list(verdict.reported["agrees"]) == [True] * 3
    assert "+        <value>50</value>" in api.export(candidate, "diff")


def test_a_refused_configuration_is_checked_but_not_run(today):
    broken = api.with_properties(today, {CS + "root.etl.capacity": 1})
    assert not api.check(broken).accepted
    with pytest.raises(api.RefusedError):
        api.run(broken)
