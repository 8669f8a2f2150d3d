"""Learn and Present through the exchange: what is kept, and what is left alone."""

import pytest

from dashboard.app import create_app
from dashboard.components.shell.scenarios import rename
from dashboard.components.shell.sharing import create_link
from dashboard.components.switches import share_partition
from dashboard.edits.partitions import is_exclusive
from dashboard.edits.typed import set_field
from dashboard.lessons.course import course
from dashboard.lessons.reading import read_lesson
from dashboard.pages.learn import progress
from dashboard.pages.present import stage, steps
from dashboard.web.actions import call, edit, go, view
from dashboard.web.protocol import Upload
from dashboard.web.settings import Settings
from tests.lessons.sample import SAMPLE
from tests.stores import sqlite_store, store  # noqa: F401
from tests.tab import Tab


@pytest.fixture
def visitor(store):  # noqa: F811
    app = create_app(store.database, Settings(), read_lesson(course()["partitions"]).start)
    return lambda **state: Tab(app.test_client()).open(**state)


def do(tab, function, *args):
    assert tab.send(call(function, *args)) == ""
    return tab.finish().text()


def link_in(tab):
    tab.send(view(dialog="share"))
    return str(tab.sections).split("'link': '")[1].split("'")[0]


def test_every_lesson_is_drawn_and_passed(visitor, monkeypatch):
    monkeypatch.setattr("dashboard.web.budget.Budgets.wait", lambda *_: 0)  # Nobody learns this fast.
    tab = visitor(path="/learn")
    for name, content in course().items():
        do(tab, progress.open_lesson, name)
        assert "Not there yet" in do(tab, progress.predict, 1)
        for control, value in read_lesson(content).solution.set.items():
            assert "cannot be shown" not in do(tab, progress.turn, control, value)
        assert "Goal met" in tab.text()
    tab.send(view(lessons="all"))
    assert "15 of 15 passed" in tab.text()


def test_a_lesson_leaves_the_visitors_scenario_alone_and_is_resumed(visitor):
    tab = visitor(path="/learn")
    do(tab, rename, "Mine")
    mine, before = tab.state["scenario"], tab.scenario()
    do(tab, progress.open_lesson, "weights")
    do(tab, progress.predict, 2)
    do(tab, progress.turn, "ml", "3w")
    assert "Back to Mine" in do(tab, progress.open_lesson, "drf")
    assert "Right." in do(tab, progress.open_lesson, "weights")
    assert "3w" in tab.scenario().yarn.properties["yarn.scheduler.capacity.root.ml.capacity"]
    assert "Predict first" in do(tab, progress.start_over)
    assert Tab(tab.http).open(scenario=mine).scenario() == before


def test_a_goal_reached_on_another_page_does_not_count(visitor):
    tab = visitor(path="/learn")
    do(tab, progress.open_lesson, "partitions")
    do(tab, progress.predict, 1)
    assert tab.send(edit(set_field, ("yarn", "nodes", 0), "count", "9")) == ""
    assert "changed on another page" in tab.text()
    tab.send(view(lessons="all"))
    assert "0 of 15 passed" in tab.text()


def test_a_class_gets_private_copies_of_the_start(visitor):
    trainer = visitor(path="/learn")
    refusal = trainer.send(call(progress.load_lesson), [Upload("mine.yaml", b"title: x")])
    assert refusal.startswith("mine.yaml: This is not a lesson")
    assert trainer.send(call(progress.load_lesson), [Upload("mine.yaml", SAMPLE.encode())]) == ""
    do(trainer, progress.predict, 2)
    assert "Goal met" in do(trainer, progress.apply_solution)
    do(trainer, progress.share_lesson)
    first, second = (visitor(link=link_in(trainer)) for _ in range(2))
    assert "Predict first" in first.text()
    do(first, progress.predict, 1)
    assert "Goal met" in do(first, progress.turn, "factor", "5")
    assert "Not there yet" in do(second, progress.predict, 2)


def test_walking_and_switching_change_neither_the_steps_nor_the_working_scenario(visitor):
    def shared_in_step():
        return "'checked': True" in str(tab.tree).split("Share the gpu partition")[1].split("Opportunistic")[0]

    tab = visitor(path="/present")
    do(tab, stage.save_step, "Exclusive")
    do(tab, share_partition, "gpu", True)
    do(tab, stage.save_step, "Shared")
    do(tab, rename, "Edited after the last step")
    working = tab.scenario()
    assert "1 / 2" in do(tab, steps.walk, 1)
    assert not shared_in_step()
    assert tab.send(call(stage.on_stage, call(share_partition, "gpu")), True) == ""
    assert shared_in_step()
    do(tab, steps.walk, 1)
    assert "2 / 2" in do(tab, steps.walk, 1)
    assert "Restore live changes" in do(tab, steps.walk, -1)
    assert not shared_in_step()
    tab.send(view(live="true"))
    assert shared_in_step()
    assert "2 / 3" in do(tab, stage.save_step, "Switched")
    assert tab.scenario() == working
    do(tab, steps.open_copy, tab.state["view"]["step"])
    assert not is_exclusive(tab.scenario().yarn, "gpu")


def test_steps_stay_out_of_a_share_link(visitor):
    tab = visitor(path="/present")
    assert "Steps (1)" in do(tab, stage.save_step, "Not for everyone")
    assert "caption" in tab.send(call(stage.save_step, " "))
    do(tab, create_link)
    tab.send(go("/"))
    assert "Steps (0)" in visitor(link=link_in(tab)).text()
