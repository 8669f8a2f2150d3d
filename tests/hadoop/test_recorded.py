"""Queuescope against Hadoop's recorded answers, and proof that this comparison can fail."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.hadoop import generator
from tests.hadoop.jvm import HERE
from tests.hadoop.recorded import SIZES, differences, recordings
from tests.hadoop.suites import suite_named

ROOT = HERE.parents[1]

# The suite that should notice, a file under core/yarn, and a rule in it with a plausible mistake.
MISTAKES = {
    "user limit factor": ("timed", "queues.py", "= factor == -1.0 or", "= factor != 1.0 or"),
    "order of siblings": ("timed", "queues.py", "self.rank < other.rank", "self.rank > other.rank"),
    "app priority": ("timed", "ordering.py", "a.priority > b.priority", "a.priority < b.priority"),
    "grace before a kill": ("timed", "preemption/policy.py", "+ grace <= now", "+ grace < now"),
    "order of eviction": ("node-queues", "opportunistic/node_queue.py", "reversed(self.evictable)", "self.evictable"),
    "32-bit floats": ("configurations", "java.py", "rounded = scaled - (scaled - value)", "rounded = value"),
}


@pytest.mark.parametrize("suite", SIZES)
def test_agrees_with_hadoop(suite):
    assert list(differences(suite)) == []


def test_the_recordings_exercise_every_feature():
    suite = suite_named("timed")
    seen = {feature for case, answer in recordings()["timed"] for feature in suite.features(case, answer)}
    assert seen >= {*generator.FEATURES, "seen: PREEMPTED", "seen: LOST", "seen: RESERVED"}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_broken_rule_is_noticed(mistake, tmp_path):
    suite, name, right, wrong = MISTAKES[mistake]
    shutil.copytree(ROOT / "dashboard", tmp_path / "dashboard")
    path = tmp_path / "dashboard/core/yarn" / name
    assert right in path.read_text(), "The rule was reworded: bring MISTAKES up to date."
    path.write_text(path.read_text().replace(right, wrong))
    script = f"from tests.hadoop.recorded import differences; print(next(differences({suite!r}), 'none'))"
    environment = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.stdout.startswith("recording "), run.stdout + run.stderr
