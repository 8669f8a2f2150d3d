"""The Why page with a link that makes no sense, a stale fix, and a scenario that the scheduler refuses."""

from dashboard.edits.changes import property_change
from dashboard.edits.properties import set_property
from dashboard.pages.why.fixes import apply_fix
from dashboard.scenario.examples import example
from dashboard.web.actions import call, edit, view
from tests.benchmarks.editors import open_tab
from tests.core.yarn.scenes import CS


def test_a_link_that_makes_no_sense_still_gets_an_answer(tmp_path):
    tab = open_tab(tmp_path, example("stuck-in-accepted"), path="/why")
    for junk in ("nan", "-5", "1e99", "<b>", "99"):
        tab.send(view(**dict.fromkeys(("app", "request", "t", "queue", "reason", "held"), junk)))
        assert "Queue's AM resource limit exceeded" in tab.finish().text() or "user max-capacity" in tab.text()
    tab.send(view(app="marking", t="1e99"))
    assert "marking finished at" in tab.finish().text()


def test_a_fix_is_applied_only_to_the_scenario_that_it_was_tried_on(tmp_path):
    tab = open_tab(tmp_path, example("stuck-in-accepted"), path="/why")
    changes = [property_change(CS + "maximum-am-resource-percent", 0.5)]
    assert "has changed" in tab.send(call(apply_fix, "another", "Raise it", changes))
    assert tab.scenario().yarn == example("stuck-in-accepted").yarn


def test_a_refused_edit_leaves_the_last_answer_marked_stale(tmp_path):
    tab = open_tab(tmp_path, example("stuck-in-accepted"), path="/why")
    tab.send(edit(set_property, CS + "root.staff.capacity", "99"))
    assert "Stale" in tab.finish().text()
    assert "master limit" in tab.text()
