"""The Mesos figures."""

import json

import pytest
from msgspec.structs import replace
from plotly.graph_objects import Figure

from dashboard.analysis.timeline import Timeline
from dashboard.charts.colours import queue_colours
from dashboard.charts.mesos import shares_figure, sight_figure
from dashboard.charts.mesos_states import states_figure
from dashboard.components.offer_inspector import offer_inspector
from dashboard.core.mesos.capabilities import EFFECTIVE
from dashboard.edits.roles import set_capability
from dashboard.scenario.examples import example
from tests.core.mesos.runs import Played, agents, framework, scenario, tasks
from tests.core.mesos.test_properties import drawn


def figures(chosen, until=None):
    run = Played(chosen, until=until)
    line, apps = Timeline("mesos", run.ledger, run.ledger.time, run.done), list(range(len(run.ledger.apps)))
    for app in [*run.ledger.apps, None]:
        assert offer_inspector(run.cluster, app.name if app else "", "no such offer").children
    return {
        "shares": shares_figure(run.cluster, line, apps, queue_colours(chosen, "mesos")),
        "sight": sight_figure(run.cluster, apps, 100),
        "states": states_figure(run.ledger, line, apps),
    }


@pytest.mark.parametrize("name", [capability.name for capability in EFFECTIVE])
def test_each_capability_changes_a_chart_of_the_opening_example(name):
    first = example().mesos.frameworks[0]
    flipped = set_capability(example(), first.name, name, name not in first.capabilities)
    chart = "states" if name in ("TASK_KILLING_STATE", "PARTITION_AWARE") else "sight"
    before, after = (
        {trace["name"] for trace in figures(each)[chart]["data"] if trace["x"][0]} for each in (example(), flipped)
    )
    assert before != after


def test_plotly_accepts_the_figures():
    for figure in figures(example()).values():
        assert Figure(figure).data


def test_any_run_can_be_drawn_finished_or_not():
    for chosen in [scenario([]), scenario([], framework("f", tasks())), *map(drawn, range(15))]:
        for until in (0, 40, None):
            json.dumps(figures(chosen, until), allow_nan=False)


def test_many_frameworks_are_cut_short_and_names_stay_text():
    frameworks = [framework(f"<b>{number}", tasks(duration=9)) for number in range(11)]
    for figure in figures(scenario(agents(cpus=11, mem=4096), *frameworks)).values():
        assert figure["layout"]["annotations"][0]["text"].startswith("and 3 ")
        assert "<b>0" not in json.dumps(figure["layout"]) + "".join(trace.get("name", "") for trace in figure["data"])


def test_the_starvation_example_is_cured_by_one_suppression():
    chosen = example("offer-starvation")
    assert Played(chosen).state("spark") == "FINISHED"
    assert Played(replace(chosen, events=())).reasons("spark", at=1_000) == {"OFFER_STARVED": 40}
