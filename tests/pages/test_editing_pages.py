"""The editing pages draw every setting and every field, and open whatever Hadoop would refuse."""

import msgspec
import pytest

from dashboard.core.yarn.config.catalogue import CLUSTER_SETTINGS, key_of, queue_settings
from dashboard.edits.records import remove_record, value_at
from dashboard.edits.typed import set_field, shapes_of
from dashboard.scenario.document import from_data
from dashboard.scenario.examples import example
from dashboard.scenario.model import Event
from dashboard.web.actions import edit, view
from tests.benchmarks.editors import open_tab
from tests.benchmarks.shapes import production_day
from tests.edits.test_typed import filled, records_in
from tests.edits.test_vectors import cluster

FAULT = "This page cannot be shown"
BROKEN = [
    {"root.queues": ""},
    {"root.queues": "a,,b,b,c.d, ,<b>"},
    {"root.a.capacity": "[]", "root.b.capacity": "lots", "root.a.x.capacity": "[memory=,=4]"},
    {"root.a.capacity": "${nothing}", "root.b.capacity": "-1", "root.b.maximum-capacity": "2w"},
    {"legacy-queue-mode.enabled": "false", "root.a.capacity": "[memory=1e999%,gpu=2w]", "root.b.capacity": "NaN"},
]


def drawn(tab):
    return msgspec.json.encode([tab.tree, tab.sections]).decode()


def test_every_setting_has_a_control(tmp_path):
    tab = open_tab(tmp_path, cluster(), path="/queues")
    for path, is_leaf in (("root.a", False), ("root.b", True)):
        tab.send(view(queue=path))
        page = drawn(tab)
        keys = [key_of(setting.key, path) for setting in queue_settings(is_leaf) if setting.key != "queues"]
        assert [key for key in keys if f'"{key}"' not in page] == []
    tab.send(view(tab="settings", setting="yarn"))
    page = drawn(tab)
    assert [key for key in CLUSTER_SETTINGS if f'"args":["{key}"' not in page] == []


def test_every_field_has_a_control(tmp_path):
    scenario = filled()
    tab = open_tab(tmp_path, scenario)
    places = {type(value_at(scenario, place)): place for place in records_in(scenario) if "roles" not in place}
    for kind, place in places.items():
        path = "/cluster" if {"nodes", "agents", "events"} & set(place) else "/workload"
        tab.exchange(path=path, view={"system": place[0], "open": ".".join(map(str, place))})
        page, address = drawn(tab), msgspec.json.encode(place).decode()
        for field, shape in shapes_of(kind).items():
            edited = f'{address[:-1]},"{field}"]' if shape.form == "records" else f'{address},"{field}"'
            assert field in ("capabilities", "kind") or edited in page, (place, field)


@pytest.mark.parametrize("faults", BROKEN)
def test_a_broken_configuration_opens(tmp_path, faults):
    tab = open_tab(tmp_path, cluster(faults))
    views = [("/queues", {"tab": name}) for name in ("effective", "settings", "properties", "problems", "changes")]
    views += [
        ("/queues", {"queue": path, "dialog": "tree-delete"})
        for path in ("root", "root.a", "root.a.x", "root.b", "root.c.d")
    ]
    for path, keys in [*views, ("/cluster", {}), ("/workload", {})]:
        tab.exchange(path=path, view=keys)
        assert FAULT not in tab.text(), keys


def test_an_edit_says_which_events_went_with_their_nodes(tmp_path):
    events = tuple(Event(at=60, kind="unreachable", target=f"worker-{number}") for number in (1, 5, 6))
    tab = open_tab(tmp_path, msgspec.structs.replace(example(), events=events), path="/cluster")
    tab.send(edit(set_field, ("yarn", "nodes", 0), "count"), "4")
    assert "also removed 2 events for worker-5, worker-6" in str(tab.reply["toasts"])
    tab.send(edit(remove_record, ("events", 0)))
    assert not tab.reply.get("toasts")
    assert tab.scenario().events == ()


def test_effective_resources_say_why_no_reported_figures_are_beside_them(tmp_path):
    tab = open_tab(tmp_path, cluster(), path="/queues", view={"tab": "effective"})
    assert "only from Hadoop 3.1 on" in tab.text()


def test_the_workbench_explains_its_switches_on_request(tmp_path):
    tab = open_tab(tmp_path, example())
    assert "Default: off." not in tab.text()
    tab.send(view(help="yarn"))
    assert "Default: DefaultResourceCalculator.yarn.scheduler.capacity.resource-calculator" in tab.text()
    tab.send(view(help="mesos"))
    assert tab.text().count("Default: off.") == 8


def test_a_list_explains_its_columns_on_request(tmp_path):
    tab = open_tab(tmp_path, example("retune-or-buy"), path="/workload")
    assert "Arrivals are random" not in tab.text()
    tab.send(view(columns="yarn.generator"))
    assert "Apps/hourThe mean rate. Arrivals are random." in tab.text()


def test_arrivals_in_a_large_tree_are_shown_by_its_top_level(tmp_path):
    scenario = from_data(production_day(nodes=20, queues=40, containers=20_000))
    assert "q0q1q2Generator" in open_tab(tmp_path, scenario, path="/workload").text()


def test_a_setting_can_be_found_among_the_bounds_of_a_large_tree(tmp_path):
    tab = open_tab(tmp_path, from_data(production_day(nodes=20, queues=40, containers=2_000)), path="/plan")
    tab.send(view(dialog="bounds"))
    assert "q2.q2.q1: Maximum" not in tab.text()
    tab.send(view("dialog.find"), "Q2.q2.q1")
    assert "q2.q2.q1: Maximum" in tab.text()
