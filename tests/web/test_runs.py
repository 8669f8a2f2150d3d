import copy
import json
import threading

import pytest

from dashboard.analysis.summary import state_at
from dashboard.components.shell.scenarios import step
from dashboard.core.simulation import simulate
from dashboard.edits.properties import set_property
from dashboard.edits.typed import set_field
from dashboard.scenario.examples import example
from dashboard.web import budget, outcomes, runs
from dashboard.web.actions import call, edit
from tests.benchmarks.editors import open_tab
from tests.sample_page import CAPACITY, set_containers


@pytest.fixture
def slow(tab, monkeypatch):
    """Every run counts as large, and each request takes it one step further."""
    for name in ("FIRST_SLICE", "LATER_SLICE", "LARGE_BYTES"):
        monkeypatch.setattr(outcomes, name, 0)


def test_a_run_in_slices_is_the_same_run():
    simulation = runs.Simulation(example(), "opening", 0)
    while not simulation.finished:
        simulation.advance(0)
    assert state_at(simulation.run) == state_at(simulate(example()))


def test_a_page_gets_the_run_from_before_the_last_change_on_either_worker(tab, forget_runs):
    tab.send(call(set_containers, 6))
    assert "started=6; previous=4;" in tab.text()
    forget_runs()
    tab.send(call(step, -1))
    assert "started=4; previous=6;" in tab.text()


def test_refused_edits_keep_the_last_good_run_marked_stale_on_either_worker(tab, forget_runs):
    tab.send(call(set_containers, 6))
    for capacity in ("50", "60"):
        forget_runs()
        assert tab.send(edit(set_property, CAPACITY, capacity)) == ""
        assert "started=6; previous=None; stale=True;" in tab.text()
        assert "would refuse" in tab.text()
    tab.send(call(set_containers, 8))
    assert "started=8; previous=6; stale=False;" in tab.text()


@pytest.mark.usefixtures("slow")
def test_a_large_edit_is_painted_at_once_and_its_run_follows(tab):
    tab.send(call(set_containers, 400))
    assert "started=4; previous=None; stale=True;" in tab.text()
    assert "Simulating" in tab.text()
    reached = []
    while tab.exchange(polling=True).get("refresh") == 0:
        reached.append(tab.state["shown"][1])
    assert len(reached) > 2
    assert reached == sorted(reached)
    assert "started=400; previous=4; stale=False;" in tab.text()
    assert "Simulating" not in tab.text()


@pytest.mark.usefixtures("slow")
def test_a_newer_edit_cancels_a_run(tab):
    tab.send(call(set_containers, 400))
    abandoned = runs.simulations.get(tab.exchange(polling=True)["digest"])
    reached = abandoned.run.time
    tab.send(call(set_containers, 8))
    assert "started=8;" in tab.finish().text()
    assert (abandoned.run.time, abandoned.finished) == (reached, False)


@pytest.mark.usefixtures("slow")
def test_of_the_cancelled_runs_only_the_one_on_the_screen_is_kept(tab):
    digests = [tab.state["digest"]]
    for count in (400, 401, 402):
        tab.send(call(set_containers, count))
        digests.append(tab.exchange(polling=True)["digest"])
    assert [runs.simulations.get(digest) is not None for digest in digests] == [True, False, True, True]


@pytest.mark.usefixtures("slow")
def test_an_edit_need_not_wait_for_a_poll_and_ends_it(tab, monkeypatch):
    tab.send(call(set_containers, 4000))
    poller, slicing, edited = copy.copy(tab), threading.Event(), threading.Event()
    in_time = []

    def pause():
        slicing.set()
        in_time.append(edited.wait(20))

    monkeypatch.setattr(outcomes, "LATER_SLICE", 1000)
    monkeypatch.setattr(outcomes, "LOOK_UP_SECONDS", 0)
    monkeypatch.setattr(runs, "QUICK_SECONDS", 0)
    monkeypatch.setattr(runs, "LONGEST_WAIT", 0)
    abandoned = runs.simulations.get(tab.exchange(polling=True)["digest"])
    monkeypatch.setattr(budget.right_of_way, "give_way", pause)
    poll = threading.Thread(target=poller.exchange, kwargs={"polling": True})
    poll.start()
    assert slicing.wait(20)
    assert tab.send(call(set_containers, 8)) == ""
    edited.set()
    poll.join()
    assert in_time == [True]
    assert not abandoned.finished
    assert ("tree" in poller.reply, poller.reply["refresh"]) == (False, 0)


@pytest.mark.usefixtures("slow")
def test_a_worker_that_is_behind_does_not_wind_the_charts_back(tab, forget_runs):
    tab.send(call(set_containers, 400))
    for _ in range(4):
        tab.exchange(polling=True)
    forget_runs()
    assert "tree" not in tab.exchange(polling=True)
    assert "started=400;" in tab.finish().text()


def test_a_run_past_its_limit_stops_and_says_what_to_do(tab, monkeypatch):
    monkeypatch.setattr(runs, "MAX_CONTAINERS", 10)
    tab.send(call(set_containers, 4000))
    assert "queuescope run" in tab.finish().text()


def test_a_budget_binds_only_in_company_and_refills():
    budgets = budget.Budgets()
    budgets.charge("ann", 500, now=100)
    assert budgets.wait("ann", now=100) == 0
    assert budgets.wait("bob", now=101) == 0
    budgets.charge("ann", budget.BURST_SECONDS + 1, now=101)
    assert budgets.wait("ann", now=101) == 1 / budget.REFILL_RATE
    assert budgets.wait("bob", now=102) == 0
    assert budgets.wait("ann", now=101 + 1 / budget.REFILL_RATE) == 0


def test_long_work_stands_aside_for_a_quick_request(monkeypatch):
    monkeypatch.setattr(budget, "LONGEST_COURTESY", 30)
    way = budget.RightOfWay()
    long_work = threading.Thread(target=way.give_way)
    with way.quick():
        long_work.start()
        long_work.join(0.05)
        assert long_work.is_alive()
    long_work.join(30)
    assert not long_work.is_alive()


@pytest.mark.usefixtures("slow")
def test_an_edit_does_not_redraw_the_charts_that_it_makes_stale(tmp_path):
    tab = open_tab(tmp_path, example("retune-or-buy"))
    for _ in range(12):
        tab.exchange(polling=True)
    runs.simulations.get(tab.state["shown"][0]).advance(0)  # As a poll does that the edit overtakes.
    tab.send(edit(set_field, (), "seed", "99"))
    assert "from before your edit" in tab.text()
    assert "Memory allocated over time" in tab.text()
    assert '"Chart"' not in json.dumps(tab.reply["sections"])
