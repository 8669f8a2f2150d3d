"""Runs of one cluster that pause every few milliseconds, so that a caller can attend to other things meanwhile."""

import time
from collections.abc import Generator

from dashboard.core.ledger import OPEN
from dashboard.core.simulation import Run
from dashboard.edits.systems import System, only
from dashboard.scenario.model import Scenario

STEP_SECONDS = 0.01

type Work[Result] = Generator[None, None, Result]  # Yields wherever it can be left for a while.


def finish(work: Work[None]) -> None:
    for _ in work:
        pass


def advancing(run: Run, until: int) -> Work[None]:
    """Through that millisecond, or with OPEN to the end."""
    reached, stride = run.time, 10_000.0
    while True:
        began = time.thread_time()
        reached = min(until, reached + max(1, round(stride)))
        run.advance(reached / 1000)
        stride *= max(0.25, min(2.0, STEP_SECONDS / max(time.thread_time() - began, 1e-6)))
        yield
        if run.done or reached >= until:
            run.advance(None if until == OPEN else until / 1000)
            return


def replay(scenario: Scenario, system: System, until: int) -> Work[Run]:
    run = Run(only(scenario, system))
    yield from advancing(run, until)
    return run
