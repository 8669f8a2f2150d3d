"""Every chart of every example draws, at each stage of its run and under any view that an address can hold."""

import json
from types import SimpleNamespace

import pytest

from dashboard.components.headline import headline_panel
from dashboard.components.run_charts import CHARTS, run_chart, scrubber
from dashboard.components.scene import Scene
from dashboard.core.simulation import Run
from dashboard.scenario.examples import example
from dashboard.web.h import Painter
from dashboard.web.runs import Outcome

ONLY = {"recorded": "yarn", "dominant": "mesos", "sight": "mesos", "states": "mesos", "offers": "mesos"}
VIEWS = [
    {},
    {"t": "1e9", "partition": "(default)", "queue": "root.etl", "reason": "USER_LIMIT"},
    {"t": "-5", "partition": "gpu", "resource": "vcores", "queue": "root.serving"},
    {"t": "soon", "resource": "gpus", "queue": "data", "framework": "gone", "offer": "x"},
    {"t": "nan", "queue": "web", "reason": "NEEDS_GPU_RESOURCES"},
]


def painted(run, system, view):
    """The tree of every panel, as the browser would get it."""
    frame = SimpleNamespace(view=view, system=system, scenario=run.scenario, outcome=Outcome(run))
    scene, painter = Scene(frame, run), Painter(frozenset(), {})
    assert 0 <= scene.seconds <= scene.view.line.horizon / 1000
    panels = [run_chart(scene, name) for name in CHARTS if ONLY.get(name, system) == system]
    painter.encode([headline_panel(scene), scrubber(scene), panels])
    return [json.loads(bytes(section)) for section in painter.sections.values()]


@pytest.mark.parametrize("system", ["yarn", "mesos"])
@pytest.mark.parametrize("until", [0, 3, 500, None])
def test_every_chart_draws(system, until):
    run = Run(example())
    run.advance(until)
    for view in VIEWS:
        charts = [tree for tree in painted(run, system, view) if tree[2] and "Chart" in str(tree)[:40]]
        assert len(charts) == {"yarn": 8, "mesos": 10}[system]
