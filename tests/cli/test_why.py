"""`queuescope why`."""

import json
from pathlib import Path

from dashboard.scenario import examples

FOLDER = Path(examples.__file__).parent


def test_it_prints_the_arithmetic_the_phrase_and_the_fixes(queuescope):
    done = queuescope("why", FOLDER / "stuck-in-accepted.yaml", "--app", "notebook-7", "--request", 0)
    assert done.status == 0
    for words in ("Queue's AM resource limit exceeded", "= 10% of 179.2 GiB", "Fix 1: Let masters hold", "Findings"):
        assert words in done.out


def test_json_finds_a_framework_by_its_name(queuescope):
    answer = json.loads(queuescope("why", FOLDER / "morning-rush.yaml", "--app", "jenkins", "--json").out)
    assert (answer["explanation"]["system"], answer["explanation"]["reason"]) == ("mesos", "QUOTA_LIMIT")
    assert answer["fixes"][0]["differences"][0]["key"] == "roles.ci.limit.cpus"
    assert answer["findings"][0]["sentence"]


def test_an_unknown_app_is_wrong_usage(queuescope):
    done = queuescope("why", FOLDER / "stuck-in-accepted.yaml", "--app", "nobody")
    assert (done.status, done.out) == (2, "")
    assert "no app or framework" in done.err
