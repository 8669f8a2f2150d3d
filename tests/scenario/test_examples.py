"""Each example tells the story in its description, and every switch on the opening screen shows."""

from importlib.resources import files

import numpy as np
import pytest

from dashboard.analysis.headline import headline, lead
from dashboard.analysis.queues import queue_outcomes
from dashboard.analysis.timeline import timeline
from dashboard.analysis.usage import standing_at
from dashboard.analysis.view import View
from dashboard.charts.allocation import allocation_figure
from dashboard.charts.colours import queue_colours
from dashboard.charts.reason_list import reasons_figure
from dashboard.components import switches
from dashboard.core.simulation import simulate
from dashboard.core.validation import validate
from dashboard.core.yarn.config.settings.cluster import DOMINANT_CALCULATOR
from dashboard.edits.partitions import set_partition_mode
from dashboard.edits.properties import set_properties, set_property
from dashboard.edits.records import change_record
from dashboard.edits.roles import set_quota
from dashboard.scenario.examples import NAMES, example

CAPACITY = "yarn.scheduler.capacity"


def viewed(scenario, system="yarn", **choices):
    return View(timeline(simulate(scenario), system), **choices)


def drawn(scenario):
    """The allocation chart's layers over the first 25 minutes, and the words on the reasons chart."""
    view = viewed(scenario)
    layers = {
        trace["name"]: np.take(trace["y"], np.arange(0, 1_500, 20) // int(trace["dx"]), mode="clip")
        for trace in allocation_figure(view, queue_colours(scenario, "yarn"))["data"]
    }
    bars, _, notes, *_ = reasons_figure(view)["data"]
    return layers, dict(zip(bars["customdata"], notes["text"], strict=True))


def test_every_file_is_in_the_menu():
    shipped = [each.name for each in files("dashboard.scenario.examples").iterdir() if each.name.endswith(".yaml")]
    assert sorted(shipped) == sorted(f"{name}.yaml" for name in NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_an_example_is_valid_and_described(name):
    assert validate(example(name)).description


def test_the_opening_chart_shows_both_rejection_reasons():
    assert {"COULD_NOT_PLACE_ON_NODE", "COULD_NOT_SCHEDULE_ON_NODE"} <= set(drawn(example())[1])


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("partition", "gpu"),
        (switches.OPPORTUNISTIC, "false"),
        (switches.QUEUE_POLICY, "BY_RESOURCES"),
        (switches.QUEUE_LENGTH, "1"),
        (switches.QUEUE_LENGTH, "3"),
        (switches.CALCULATOR, DOMINANT_CALCULATOR),
        (switches.HANDLER, "scheduler"),
        (switches.HANDLER, "disabled"),
        (switches.LEGACY, "true"),
    ],
)
def test_each_yarn_switch_changes_the_opening_charts(key, value):
    opening = example()
    flipped = set_partition_mode(opening, value, False) if key == "partition" else set_property(opening, key, value)
    (layers, reasons), (new_layers, new_reasons) = drawn(opening), drawn(flipped)
    assert new_reasons != reasons
    assert max(np.abs(new_layers.get(name, 0) - layer).max() for name, layer in layers.items()) >= 4  # GiB.


def test_lifting_the_caps_beats_half_as_many_nodes_again():
    today = example("retune-or-buy")
    bought = change_record(today, ("yarn", "nodes", 0), {"count": today.yarn.nodes[0].count * 3 // 2})
    lifted = {f"{CAPACITY}.root.{queue}.maximum-capacity": "100" for queue in ("batch", "analysts", "dashboards")}
    waits = [headline(viewed(each)).wait_p95 for each in (set_properties(today, lifted), bought, today)]
    assert waits[0] < waits[1] < waits[2]


def test_notebooks_wait_on_the_master_limit_until_it_is_raised():
    stuck = example("stuck-in-accepted")
    raised = set_property(stuck, f"{CAPACITY}.maximum-am-resource-percent", "0.5")
    assert lead(viewed(stuck)).reason == "AM_LIMIT"
    assert headline(viewed(raised, queue="root.class")).wait_p95 < 10


def test_preemption_costs_the_borrower_and_spares_the_owners():
    def outcomes(scenario):
        return {outcome.queue: outcome for outcome in queue_outcomes(viewed(scenario).line)}

    taken = outcomes(example("preemption"))
    patient = outcomes(set_property(example("preemption"), "yarn.resourcemanager.scheduler.monitor.enable", "false"))
    assert taken["root.research"].preempted > patient["root.research"].preempted == 0
    assert taken["root.billing"].below_guarantee < patient["root.billing"].below_guarantee / 2


def test_the_gpu_lab_splits_its_gpus_by_amount_and_weight():
    view = viewed(example("gpu-lab"), resource="yarn.io/gpu")
    guaranteed = dict(zip(view.columns.queues, standing_at(view.line, view.column, None, 0).guaranteed, strict=True))
    assert [guaranteed[f"root.{queue}"] for queue in ("inference", "training.vision", "training.speech")] == [4, 8, 4]
    assert headline(view).used > 0.5


def test_the_mesos_quota_keeps_room_for_the_web_tier():
    scenario = example("fair-shares")
    unprotected = set_quota(set_quota(scenario, "web", "guarantee", "cpus", None), "web", "guarantee", "mem", None)
    waits = [headline(viewed(each, "mesos", queue="web")).wait_p95 for each in (scenario, unprotected)]
    assert waits[0] < waits[1]
    assert lead(viewed(scenario, "mesos", queue="builds")).reason == "QUOTA_LIMIT"
