import secrets

import pytest

from dashboard.app import create_app
from dashboard.components.shell import exporting, importing, scenarios, sharing
from dashboard.edits.properties import set_property
from dashboard.web import budget
from dashboard.web.actions import Action, call, edit, go, view
from dashboard.web.protocol import Upload
from dashboard.web.settings import Settings
from tests.sample_page import CAPACITY, PAGES, count_up, set_seed, small
from tests.tab import Tab


def test_one_request_applies_its_actions_in_order_and_a_refused_one_changes_nothing(tab):
    actions = [tab.sent(call(set_seed), "5"), tab.sent(call(set_seed).then(queue="a"), 13), tab.sent(call(count_up))]
    assert list(tab.exchange(actions=actions)["settled"].values()) == ["", "Thirteen is not allowed.", ""]
    assert "seed=6;" in tab.text()
    assert tab.state["view"] == {}


def test_only_changed_sections_are_sent(tab):
    assert tab.reply["sections"]
    assert "sections" not in tab.exchange()
    assert "copy" not in tab.reply


def test_an_action_sent_again_after_a_lost_reply_is_applied_once(tab):
    actions = [tab.sent(call(count_up)), tab.sent(call(count_up))]
    tab.post({**tab.state, "actions": actions[:1]})
    tab.exchange(actions=[{**sent, "again": True} for sent in actions])
    assert "seed=2;" in tab.text()


def test_a_copy_sent_again_makes_one_scenario_and_shows_it(tab):
    sent = tab.sent(call(scenarios.duplicate))
    tab.post({**tab.state, "actions": [sent]})
    tab.exchange(actions=[{**sent, "again": True}])
    tab.send(view(dialog="scenarios"))
    assert tab.text().count("Last used") == 1
    assert tab.scenario().name == "Small (copy)"


def test_two_tabs_edit_one_head(tab):
    other = Tab(tab.http).open()
    for each in (tab, other, tab, other):
        each.send(call(count_up))
    assert tab.scenario().seed == 4


def test_another_visitor_can_neither_read_nor_change_a_scenario(app, tab):
    tab.send(call(set_seed, 42))
    other = Tab(app.test_client()).open(scenario=tab.state["scenario"])
    assert "seed=0;" in other.text()
    assert "another browser" in other.reply["toasts"][0]["text"]
    assert "another browser" in other.send(call(scenarios.open_scenario, tab.state["scenario"]))
    other.state["scenario"] = tab.state["scenario"]
    assert "another browser" in other.send(call(count_up))
    assert (tab.scenario().seed, other.scenario().seed) == (42, 0)


def test_an_edit_never_lands_on_a_scenario_that_was_opened_before_it(tab):
    reply = tab.exchange(actions=[tab.sent(call(scenarios.duplicate)), tab.sent(call(count_up))])
    assert "Another scenario" in list(reply["settled"].values())[1]
    assert "seed=0;" in tab.text()


def test_deleting_the_open_scenario_shows_another(tab):
    tab.send(call(set_seed, 7))
    tab.send(call(scenarios.duplicate))
    assert tab.send(call(scenarios.delete, tab.state["scenario"])) == ""
    assert (tab.scenario().name, tab.scenario().seed) == ("Small", 7)


@pytest.mark.parametrize(
    "action",
    [
        Action("edit", "dashboard.scenario.examples.example"),
        Action("edit", "dashboard.edits.properties.rename_keys"),
        Action("call", "dashboard.edits.properties.set_property"),
        Action("call", "dashboard.components.shell.scenarios.ago"),
        Action("call", "no.such.module"),
        call(set_seed),
        call(set_seed, 1, 2),
    ],
)
def test_only_edits_and_commands_can_be_called(tab, action):
    assert "out of date" in tab.send(action)


def test_an_unreadable_request_is_refused_in_words(tab):
    assert "could not read" in tab.post({"actions": "none"})["refused"]


def test_without_a_cookie_the_page_says_why(app):
    assert "cookie" in Tab(app.test_client()).post({})["refused"]


def test_a_page_that_fails_or_does_not_apply_keeps_the_top_bar(tab):
    assert "Mesos only" not in tab.text()
    for path, words in (("/broken", "log has the cause"), ("/mesos", "does not apply"), ("/nowhere", "no such page")):
        tab.send(go(path, dialog="history"))
        assert words in tab.text()
        assert "History of Small" in tab.text()
        assert "ZeroDivision" not in tab.text()


def test_a_link_opens_the_same_page_and_time_without_the_dialog(app, store, tab):
    tab.send(call(set_seed, 3))
    tab.send(go("/other", t=60, dialog="share"))
    tab.send(call(sharing.create_link))
    with store.database.reading() as connection:
        token = connection.exec_driver_sql("SELECT token FROM shares").scalar()
    guest = Tab(app.test_client()).open(link=token)
    assert (guest.state["path"], guest.state["view"]) == ("/other", {"t": "60"})
    assert "other seed=3;" in guest.text()
    assert guest.state["scenario"] != tab.state["scenario"]


def keeps_edits_until_the_store_is_back(tab, outage, cause):
    # Text that does not compress, so that it needs new pages on the disk.
    pending = [tab.sent(edit(set_property, "note", secrets.token_hex(20_000))), tab.sent(call(count_up))]
    with outage:
        reply = tab.exchange(actions=[*pending, tab.sent(call(exporting.export, "json"))], copy=tab.copy)
        assert cause in reply["unsaved"]
        assert list(reply["settled"]) == [f"{tab.name}/{tab.number}"]
        assert "seed=2;" in tab.text()
        assert b'"note"' in tab.downloaded()
    reply = tab.exchange(actions=[{**sent, "again": True} for sent in pending], copy=tab.copy)
    assert "unsaved" not in reply
    assert (tab.scenario().seed, "note" in tab.scenario().yarn.properties) == (2, True)


def test_edits_outlast_a_database_that_is_down(store, tab):
    tab.send(call(count_up))
    keeps_edits_until_the_store_is_back(tab, store.down(), "not answering")


def test_edits_outlast_a_full_disk(sqlite_store):
    tab = Tab(create_app(sqlite_store.database, Settings(), small(), PAGES).test_client()).open()
    tab.send(call(count_up))
    keeps_edits_until_the_store_is_back(tab, sqlite_store.full(), "disk is full")


def test_a_first_visit_works_while_the_database_is_down(app, store):
    with store.down():
        tab = Tab(app.test_client()).open()
        pending = tab.sent(call(count_up))
        tab.exchange(actions=[pending], copy=tab.copy)
        assert "seed=1;" in tab.text()
        assert "cannot be done" in tab.send(call(sharing.create_link))
        tab.send(view(dialog="scenarios"))
        assert tab.state["view"] == {}
        assert tab.http.get("/healthz").status_code == 503
    tab.exchange(actions=[{**pending, "again": True}])
    assert tab.scenario().seed == 1


def test_a_flood_waits_its_turn_while_others_are_served(app, tab, monkeypatch):
    monkeypatch.setattr(budget, "BURST_SECONDS", 1.0)
    monkeypatch.setattr(budget, "REFILL_RATE", 0.001)
    neighbour = Tab(app.test_client()).open()
    results = [tab.send(call(count_up)) for _ in range(25)]
    assert results[0] == ""
    assert results[-1] is None
    assert tab.reply["wait"] > 0
    assert neighbour.send(call(count_up)) == ""


NODES = Upload("nodes.csv", b"name,count,memory-mb,vcores\nbig,3,8192,8\n")


def test_nodes_join_the_open_scenario_or_open_on_their_own(tab):
    tab.send(call(set_seed, 5))
    mine = tab.state["scenario"]
    assert tab.send(call(importing.import_files), [NODES]) == ""
    assert "Added nodes.csv" in tab.text()
    assert (tab.state["scenario"], tab.scenario().yarn.nodes[0].name) == (mine, "big")

    assert tab.send(call(importing.import_the_other_way), [NODES]) == ""
    assert tab.state["scenario"] != mine
    assert "Assumed" in tab.text()
    tab.send(call(scenarios.open_scenario, mine))
    assert tab.scenario().yarn.nodes[0].name == "worker"


def test_a_tree_opens_on_its_own_or_joins_the_scenario_before(tab):
    tree = Upload("tree.properties", f"yarn.scheduler.capacity.root.queues=default\n{CAPACITY}=1w\n".encode())
    tab.send(call(set_seed, 5))
    mine = tab.state["scenario"]
    tab.send(call(importing.import_files), [tree])
    assert tab.state["scenario"] != mine
    tab.send(call(importing.import_the_other_way), [tree])
    joined = tab.scenario()
    assert (tab.state["scenario"], joined.seed, joined.yarn.properties[CAPACITY]) == (mine, 5, "1w")
    tab.send(view(dialog="scenarios"))
    assert tab.text().count("Last used") == 1


def test_a_bad_file_is_named_and_changes_nothing(tab):
    before = dict(tab.state)
    assert "broken.xml" in tab.send(call(importing.import_files), [Upload("broken.xml", b"<configuration><prop")])
    assert tab.state == before


def test_results_download_as_csv_but_never_stale_ones(tab):
    assert tab.send(call(exporting.export_table, "containers")) == ""
    assert len(tab.downloaded().splitlines()) == 1 + 4
    tab.send(edit(set_property, CAPACITY, "50"))
    assert "no results" in tab.send(call(exporting.export_table, "containers"))
