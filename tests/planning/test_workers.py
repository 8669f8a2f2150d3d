import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import msgspec
import pytest
from distributed import Client

from dashboard.planning import workers as module
from dashboard.planning.lab import Lab
from dashboard.planning.sweep import SweepQuestion, axis_of, sweep
from dashboard.planning.trial import Trial
from dashboard.planning.workers import DaskWorkers, LocalWorkers, WorkerError
from dashboard.web import jobs
from tests.planning.samples import busy, cluster, stream
from tests.server import ROOT, free_port

QUESTION = SweepQuestion([axis_of(busy(), "yarn", "nodes:worker", "2..9:1")], seeds=2)
ENDLESS = cluster(generator=[stream("a", 500, end=86_400 * 30)])


@pytest.fixture(scope="module")
def expected(workers):
    return sweep(busy(), QUESTION, Lab(workers))


def killing(victims, after):
    def watch(lab):
        while victims and lab.runs >= after:
            os.kill(victims.pop(), signal.SIGKILL)

    return watch


def test_a_local_process_that_dies_costs_a_retry(expected):
    with closing(LocalWorkers(2, niceness=3)) as workers:
        victims = workers.process_ids()
        assert sweep(busy(), QUESTION, Lab(workers, killing(victims, after=5))) == expected
        assert victims == []
        priorities = {os.getpriority(os.PRIO_PROCESS, each) for each in workers.process_ids()}
        assert priorities == {min(19, os.getpriority(os.PRIO_PROCESS, 0) + 3)}


def test_a_run_that_always_kills_its_process_is_given_up(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/bin/false")
    with closing(LocalWorkers(1)) as workers, pytest.raises(WorkerError, match="ended 3 times"):
        sweep(busy(), QUESTION, Lab(workers))


def test_stopping_a_study_ends_its_running_trial(expected):
    def stop(_):
        if time.monotonic() > began + 0.3:
            raise KeyboardInterrupt

    with closing(LocalWorkers(1)) as workers:
        (first,), began = workers.process_ids(), time.monotonic()
        with pytest.raises(KeyboardInterrupt):
            list(Lab(workers, stop).each([Trial(msgspec.msgpack.encode(ENDLESS), "yarn", 0)]))
        assert sweep(busy(), QUESTION, Lab(workers)) == expected
        assert first not in workers.process_ids()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """A real scheduler and two workers, each a process of its own, on loopback. Gives the address and the workers."""
    folder, port = tmp_path_factory.mktemp("dask"), free_port()
    address = f"tcp://127.0.0.1:{port}"
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    worker = (
        "distributed.cli.dask_worker",
        address,
        *local,
        "--nthreads",
        "1",
        "--no-nanny",
        "--local-directory",
        folder,
    )
    with ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("wb"))
        processes = []
        for command in (("distributed.cli.dask_scheduler", *local, "--port", str(port)), worker, worker):
            processes.append(subprocess.Popen([sys.executable, "-m", *command], cwd=ROOT, stdout=log, stderr=log))
            stack.enter_context(processes[-1])
            stack.callback(processes[-1].kill)
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]


def test_the_servers_environment_sends_runs_to_dask(dask, monkeypatch):
    monkeypatch.setenv("QUEUESCOPE_DASK", dask[0])
    with jobs._workers() as workers:
        assert (type(workers), workers.width) == (DaskWorkers, 4)


def test_dask_gives_the_local_result_also_when_a_worker_is_killed(dask, expected):
    address, (first, second) = dask
    with closing(DaskWorkers(address)) as workers:
        assert sweep(busy(), QUESTION, Lab(workers)) == expected
        # Frozen first, so that it is sure to hold trials when it dies.
        first.send_signal(signal.SIGSTOP)
        began, kill = time.monotonic(), killing([first.pid], after=0)
        assert sweep(busy(), QUESTION, Lab(workers, lambda lab: time.monotonic() > began + 1 and kill(lab))) == expected
    assert (first.wait(5), second.poll()) == (-signal.SIGKILL, None)


def test_a_scheduler_that_is_not_there_is_an_input_error(monkeypatch):
    monkeypatch.setattr(module, "CONNECT_SECONDS", 0.3)
    with pytest.raises(WorkerError, match="cannot be reached"):
        DaskWorkers(f"tcp://127.0.0.1:{free_port()}")
