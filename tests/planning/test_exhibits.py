"""Every result, partial or whole, can be stored, told and drawn."""

import msgspec
import plotly.graph_objects as go
import pytest

from dashboard.charts.studies import exhibit
from dashboard.planning.compare import CompareQuestion, compare
from dashboard.planning.lab import Lab
from dashboard.planning.metrics import METRICS
from dashboard.planning.size import SizeQuestion, size
from dashboard.planning.sweep import SweepQuestion, axis_of, sweep
from dashboard.planning.targets import Targets
from dashboard.planning.tune import TuneQuestion, tune
from tests.planning.samples import HALVES, app, busy, cluster, mesos

NAME = "<b>%{x}"
ODD = cluster({"root.queues": NAME, f"root.{NAME}.capacity": "100"}, [app("job", NAME, 40, duration=None)], price=1)
TWO = cluster(apps=[app("one", "a", 24), app("two", "b", 6)], price=1)


def axes(scenario, *pairs):
    return SweepQuestion([axis_of(scenario, "yarn", *pair) for pair in pairs], seeds=2)


CASES = [
    (compare, busy(**{"root.b.state": "STOPPED"}), CompareQuestion(busy(), seeds=4)),
    (compare, cluster(HALVES | {"root.queues": "a,b,c", "root.c.capacity": "0"}), CompareQuestion(cluster())),
    (compare, mesos(count=1), CompareQuestion(mesos(), "mesos")),
    (size, ODD, SizeQuestion(Targets(each=30), growth=20, lose_rack=True)),
    (size, TWO, SizeQuestion(Targets(queues={"a": 30, "b": 600}))),
    (size, TWO, SizeQuestion(Targets(overall=0))),
    (size, cluster(apps=[app("job", "a", 0)]), SizeQuestion(Targets(overall=5))),
    (sweep, ODD, axes(ODD, ("nodes:worker", "0,5,20"))),
    (sweep, busy(), axes(busy(), ("root.a.state", "ASLEEP,STOPPED,RUNNING"))),
    (sweep, TWO, axes(TWO, ("root.a.state", "ASLEEP,RUNNING"), ("nodes:worker", "1..17:1"))),
    (tune, TWO, TuneQuestion(Targets(each=30), tries=6)),
    (tune, mesos(), TuneQuestion(Targets(overall=30), "mesos", tries=4)),
]


@pytest.mark.parametrize(("study", "scenario", "question"), CASES)
def test_every_stage_of_a_study_can_be_shown(workers, study, scenario, question):
    def show(result):
        stored = msgspec.msgpack.decode(msgspec.msgpack.encode(result), type=type(result))
        shown = exhibit(stored, scenario)
        assert shown.brief.answer.endswith((".", "…"))
        assert "inf" not in shown.brief.answer + shown.brief.detail
        assert all(len(row) == len(table.headers) for table in shown.brief.tables for row in table.rows)
        assert NAME not in msgspec.json.encode([chart.figure for chart in shown.charts]).decode()
        return shown

    result = study(scenario, question, Lab(workers, lambda lab: lab.partial and show(lab.partial())))
    for chart in show(result).charts:
        go.Figure(chart.figure)  # Raises on anything that Plotly does not know.
    for metric in METRICS.values():
        assert exhibit(result, scenario, metric, "root.a").charts
