import json
from collections import Counter

import plotly.graph_objects as go
import pytest

from dashboard.analysis.headline import headline, lead
from dashboard.analysis.timeline import timeline
from dashboard.analysis.view import View
from dashboard.charts import reasons
from dashboard.charts.allocation import allocation_figure
from dashboard.charts.colours import NEUTRAL, PALETTE, QueueColours, queue_colours
from dashboard.charts.icicle import MOST_TILES, icicle_figure
from dashboard.charts.nodes import node_heatmap
from dashboard.charts.reason_list import reasons_figure
from dashboard.charts.recorded import recorded_figure
from dashboard.charts.standing import standing_figure
from dashboard.charts.theme import text, time_axis
from dashboard.core.ledger import EVICTED, PREEMPTED, Allowance, AppRow, AskRow, Ledger, NodeRow
from dashboard.core.reasons import REASONS
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import App, Yarn
from tests.analysis.ledgers import SECOND, WrittenRun, small_ledger, small_view

COLOURS = QueueColours(".")
FIGURES = {
    "allocation": lambda view: allocation_figure(view, COLOURS),
    "standing": lambda view: standing_figure(view, COLOURS, 35),
    "icicle": lambda view: icicle_figure(view, COLOURS, 35),
    "nodes": node_heatmap,
    "reasons": reasons_figure,
    "by queue": reasons.reasons_by_queue_figure,
    "over time": reasons.reasons_over_time_figure,
}


def traces(name, view):
    return {trace.get("name"): trace for trace in FIGURES[name](view)["data"]}


def wide_ledger(teams=20, queues=30, name="q"):
    """Every queue runs one container, after waiting for one of a dozen reasons."""
    ledger = Ledger(["memory-mb", "vcores"])
    ledger.time = 100 * SECOND
    ledger.nodes = [NodeRow(f"{name}-{n}", name, f"rack-{n % 50}", "", (65536, 8)) for n in range(1500)]
    shares = {"root": ("", teams * queues)}
    for team in range(teams):
        shares[f"root.t{team}"] = ("root", queues)
        shares |= {f"root.t{team}.{name}{n}": (f"root.t{team}", 1) for n in range(queues)}
    for path, (parent, share) in shares.items():
        ledger.queues[path] = parent
        ledger.allowances.append(Allowance(0, path, "", (1024 * share, share), (2**20, 1000)))
        if path.count(".") == 2:
            ask = len(ledger.asks)
            ledger.apps.append(AppRow(path, path, "user", 0))
            ledger.asks.append(AskRow(ask, 0, path, "", 1, (1024, 1), 0))
            ledger.waits.close(ledger.waits.open(ask, 12 + ask % 12, 1, 0), 10 * SECOND)
            ledger.containers.open(ask, ask, 10 * SECOND, 0)
    return ledger


@pytest.mark.parametrize("name", FIGURES)
def test_plotly_accepts_every_figure_under_every_choice(name):
    choices = [{}, {"resource": "vcores", "partition": "gpu"}, {"queue": "root.p"}, {"reason": "UNKNOWN_QUEUE"}]
    views = [small_view(**choice) for choice in choices] + [small_view(Ledger(["memory-mb"]))]
    for view in views:
        figure = FIGURES[name](view)
        go.Figure(json.loads(json.dumps(figure, allow_nan=False)))
        assert figure["data"] or figure["layout"]["annotations"][0]["text"]


def test_allocation_stacks_queues_under_the_capacity():
    drawn = traces("allocation", small_view())
    assert {name: trace["y"][35] for name, trace in drawn.items() if name} == {
        "a": 5, "b": 4, "Opportunistic": 1, "Capacity": 20,
    }  # fmt: skip


def test_a_chosen_queue_is_shown_against_its_own_limits():
    drawn = traces("allocation", small_view(queue="root.p.a"))
    assert {name: trace["y"][35] for name, trace in drawn.items() if name} == {"a": 5, "Guaranteed": 4, "Maximum": 10}


def test_borrowed_use_is_hatched_beyond_the_rest():
    drawn = traces("standing", small_view())
    assert [drawn[name]["x"] for name in ("Used", "Borrowed", "Maximum")] == [[3, 4], [2, 0], [10, 10]]
    assert drawn["Guaranteed"]["base"] == pytest.approx([4, 6], abs=0.05)
    assert drawn["Borrowed"]["base"] == [3, 4]


def test_rejections_come_first_and_carry_hadoops_constant():
    figure = reasons_figure(small_view())
    filters = ["UNKNOWN_QUEUE", "COULD_NOT_PLACE_ON_NODE", None, "USER_LIMIT", "FRAGMENTED"]
    assert figure["data"][0]["customdata"] == filters
    assert figure["data"][2]["text"] == [
        "3 rejected",
        "1 rejected",
        "1 killed",
        "4 waited, avg 45 s",
        "1 waited, avg 30 s",
    ]
    assert "COULD_NOT_PLACE_ON_NODE" in figure["data"][1]["text"][1]


@pytest.mark.parametrize(("ending", "label"), [(PREEMPTED, "Preempted"), (EVICTED, "Evicted")])
def test_work_that_was_taken_back_shows_with_the_reasons_of_its_own_queue(ending, label):
    ledger = small_ledger()
    ledger.containers.close(3, 70 * SECOND, ending)
    ledger.containers.close(0, 70 * SECOND, ending)  # A master, which the headline does not count either.
    for choice in ({}, {"queue": "root.p"}, {"partition": ""}):
        view = small_view(ledger, **choice)
        labels, notes = (trace["text"] for trace in reasons_figure(view)["data"][1:3])
        assert notes[labels.index(label)] == f"{headline(view).killed} killed" == "1 killed"
        assert [traces("over time", view)[label][key] for key in ("x", "text")] == [[70], [1]]
    for choice in ({"queue": "root.b"}, {"partition": "gpu"}, {"reason": "USER_LIMIT"}):
        assert label not in traces("over time", small_view(ledger, **choice))


def test_work_that_waits_for_ever_is_not_given_a_length_of_wait():
    view = View(timeline(WrittenRun(small_ledger(), done=True), "yarn"))
    assert reasons_figure(view)["data"][2]["text"][3] == "1 of 4 never started"
    assert lead(view).sentence == "Queue a has 1 container waiting for ever on its user limit."


def test_grouping_a_large_tree_loses_nothing():
    view = small_view(wide_ledger())
    layers = [trace for trace in traces("allocation", view).values() if "stackgroup" in trace]
    assert (len(layers), round(1024 * sum(trace["y"][50] for trace in layers))) == (9, 600)  # From TiB.
    waiting = [trace for trace in traces("over time", view).values() if "stackgroup" in trace]
    assert sum(trace["y"][5] for trace in waiting) == 600


@pytest.mark.parametrize("name", FIGURES)
def test_a_large_run_makes_a_small_figure(name):
    assert len(json.dumps(FIGURES[name](small_view(wide_ledger())))) < 50_000


def test_icicle_children_never_exceed_their_parent():
    ledger = wide_ledger(3, 40)
    ledger.allowances.append(Allowance(0, "root.t0", "", (10**6, 1), (10**6, 1)))
    (trace,) = icicle_figure(small_view(ledger), COLOURS, 0)["data"]
    below = Counter()
    for parent, value in zip(trace["parents"], trace["values"], strict=True):
        below[parent] += value
    assert len(trace["ids"]) <= MOST_TILES
    assert all(below[tile] <= value for tile, value in zip(trace["ids"], trace["values"], strict=True))


@pytest.mark.parametrize("name", FIGURES)
def test_names_are_not_markup(name):
    figure = FIGURES[name](small_view(wide_ledger(1, 2, name="<i>")))
    for trace in figure["data"]:
        trace.pop("customdata", None), trace.pop("meta", None)  # Sent back on a click, and never drawn.
    assert "<i>" not in json.dumps(figure)


def test_text_is_cut_in_the_middle_and_is_no_template():
    assert text("root.warehouse.nightly", 11) == "root.…ghtly"
    assert text("%{x} & $y$") == "&#37;{x} &amp; &#36;y&#36;"


@pytest.mark.parametrize(("horizon", "last"), [(45, "40 s"), (1500, "25 min"), (86_400, "24 h"), (864_000, "10 d")])
def test_time_ticks_are_round(horizon, last):
    assert time_axis(horizon)["ticktext"][-1] == last


def test_an_app_that_never_started_is_drawn_along_the_top():
    run = WrittenRun(small_ledger(), done=True)
    run.scenario = Scenario(yarn=Yarn(apps=(App(name="job", recorded_wait=20), App(name="lost", recorded_wait=100))))
    points = recorded_figure(run, small_view(), COLOURS)["data"][1]
    assert (points["x"], points["y"], points["marker"]["symbol"]) == ([100, 20], [105, 0], ["triangle-up", "circle"])


def tree(**children):
    keys = {f"yarn.scheduler.capacity.{path.replace('_', '.')}.queues": names for path, names in children.items()}
    return queue_colours(Scenario(yarn=Yarn(properties=keys)), "yarn")


def test_each_leaf_of_a_small_tree_has_its_own_hue():
    colours = tree(root="a,b", root_a="x, y")
    assert [colours[path] for path in ("root.a.x", "root.a.y", "root.b", "root.a")] == [*PALETTE[:3], NEUTRAL]


def test_siblings_in_a_large_tree_differ():
    colours = tree(root="a,b", root_a=",".join(f"q{n}" for n in range(30)))
    assert len({colours[f"root.a.q{n}"] for n in range(30)}) == 30
    assert colours["root.a"] != colours["root.b"]


def test_reason_labels_fit_their_chart():
    assert [reason.label for reason in REASONS if len(reason.label) > 34] == []
