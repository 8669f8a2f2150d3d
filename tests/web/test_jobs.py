"""Studies in the background, on the Procfile's server. Two servers on one store stand for two web workers."""

import time

import msgspec
import pytest

from dashboard.components.planning.studies import cancel
from dashboard.components.shell.importing import import_files
from dashboard.edits.capacities import set_capacity
from dashboard.pages.plan import sizing, sweeping
from dashboard.web import jobs
from dashboard.web.actions import call, edit
from tests.planning.samples import app, busy, cluster
from tests.server import Server, direct_session, procfile_command
from tests.tab import Tab

LONG = {"x": "nodes:worker", "xs": "1..50:1", "y": "growth", "ys": "0..70:10", "seeds": "100"}


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jobs")
    command = ["1" if word == "2" else word for word in procfile_command()]
    with Server(folder, command, QUEUESCOPE_WORKERS="1") as one, Server(folder, command, QUEUESCOPE_WORKERS="1") as two:
        yield one, two
    assert "Traceback" not in one.log.read_text()


def visitor(server, scenario, study):
    tab = Tab(direct_session(), server.url).open()
    assert tab.send(call(import_files), [{"name": "scenario.json", "data": msgspec.json.encode(scenario)}]) == ""
    tab.exchange(path="/plan", view={"study": study})
    return tab


def until(tab, words, seconds=120):
    deadline = time.monotonic() + seconds
    while words not in tab.text():
        assert time.monotonic() < deadline, tab.text()
        time.sleep(0.2)
        tab.exchange(polling=True)


def test_another_worker_shows_partial_results_and_cancels(servers):
    one, two = servers
    tab = visitor(one, busy(), "sweep")
    assert tab.send(call(sweeping.run), **LONG | {"seeds": "3"}) == ""
    tab.url = two.url
    until(tab, "So far: With")
    assert tab.send(edit(set_capacity, "root.a"), "50%") == ""
    assert tab.send(call(cancel, "sweep")) == ""
    assert "Stopped." in tab.text()
    assert tab.reply.get("refresh") is None
    time.sleep(2 * jobs.SAVE_SECONDS)
    tab.exchange()
    before = tab.text()
    time.sleep(2 * jobs.SAVE_SECONDS)
    tab.exchange()
    assert tab.text() == before


def test_a_long_study_takes_turns_with_others_and_a_visitor_has_only_one(servers):
    one, _ = servers
    greedy, other = visitor(one, busy(), "sweep"), visitor(one, cluster(apps=[app("job", "a", 16)]), "size")
    assert greedy.send(call(sweeping.run), **LONG) == ""
    assert other.send(call(sizing.run), wait="30") == ""
    until(other, "8 worker nodes meet the target")
    greedy.exchange()
    assert "Cancel" in greedy.text()
    assert "worker nodes meet" not in greedy.text()
    assert greedy.send(call(sizing.run), wait="1 h") == ""
    assert "Stopped." in greedy.text()


def test_bad_input_is_refused_at_the_form(servers):
    tab = visitor(servers[1], busy(), "size")
    assert tab.send(call(sizing.run), wait="soon").startswith("Target: “soon” is not a length of time")
    assert "Give a waiting-time target" in tab.send(call(sizing.run), wait=" ")
    assert "from 1 to 100" in tab.send(call(sizing.run), wait="5", seeds="1000")
    assert tab.send(call(sizing.run), wait="5", group="gone") == ""
    until(tab, 'There is no group "gone"')


def test_a_job_outlives_the_web_worker_that_took_it(servers):
    one, two = servers
    tab = visitor(one, cluster(apps=[app("job", "a", 16)]), "sweep")
    assert tab.send(call(sweeping.run), x="nodes:worker", xs="1..50:1", y="growth", ys="0,10") == ""
    one.kill()
    tab.url = two.url
    tab.exchange()
    assert "Cancel" in tab.text()
    until(tab, "1–30 of 100")
