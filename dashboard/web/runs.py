"""Runs, cached by the scenario's content and advanced in slices.

Nothing runs in the background. A tab that shows an unfinished run asks again, and each request takes the run a
slice further, so a newer edit or a closed tab cancels it by no longer asking.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import RLock

from dashboard.core.ledger import OPEN
from dashboard.core.problems import Problem, RefusedError
from dashboard.core.simulation import Run
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.store.cache import Cache
from dashboard.web.budget import right_of_way

STEP_SECONDS = 0.01  # The compiled core holds the GIL for a whole step.
QUICK_SECONDS = 0.1  # A run that takes longer gives way to other requests.
LONGEST_WAIT = 3
MAX_RUN_SECONDS = 120
MAX_CONTAINERS = 5_000_000
CACHE_BYTES = 400 * 2**20


@dataclass(frozen=True)
class Outcome:
    """What a page shows of the simulation."""

    run: Run | None = None
    key: str = ""  # Changes whenever `run` is another one, or has gone further.
    stale: bool = False  # `run` is that of an earlier revision.
    problems: list[Problem] = field(default_factory=list)  # Why the scheduler would not start.
    progress: float | None = None  # From 0 to 1 while more is to come.
    stopped: str = ""  # Why the run will go no further, though it is not done.
    slow: bool = False  # Running it again would hold up a click.
    as_painted: bool = False  # `key` is from the last paint of `run`, which may have gone on since.
    previous: Run | None = None  # The finished run from before the last change.


class Simulation:
    """One scenario's run, as far as it has come. Hold it to advance it, or to read it while it is unfinished."""

    def __init__(self, scenario: Scenario, digest: str, size: int) -> None:
        self.scenario = scenario
        self.digest = digest
        self.size = size
        self.run: Run | None = None
        self.problems: list[Problem] = []
        self.stopped = ""
        self.finished = False
        self.spent = 0.0
        self.painted = ""  # The key under which it was last shown as current.
        self._lock = RLock()
        self._wanted = False
        self._reached = 0.0
        self._stride = 1.0

    @contextmanager
    def held(self) -> Iterator[bool]:
        """False if it could not be had, as when two requests each hold a run that the other wants."""
        self._wanted = True  # Cuts short a slice that is under way.
        held = self._lock.acquire(timeout=LONGEST_WAIT)
        self._wanted = False
        try:
            yield held
        finally:
            if held:
                self._lock.release()

    def advance(self, seconds: float, unwanted: Callable[[], bool] = lambda: False) -> None:
        """Work for about this much processor time, and at least one step; or until the run is `unwanted`."""
        deadline = time.monotonic() + 4 * seconds
        goal = self.spent + seconds
        while not self.finished:
            began, building = time.thread_time(), self.run is None
            self._step()
            took = time.thread_time() - began
            self.spent += took
            if building:  # That can take a whole slice, which would leave nothing to chart.
                goal = max(goal, self.spent + seconds / 2)
            else:
                self._stride *= max(0.25, min(2.0, STEP_SECONDS / max(took, 1e-6)))
            if self.spent >= goal or time.monotonic() >= deadline or (self._wanted and self.spent > QUICK_SECONDS):
                break
            if self.spent > QUICK_SECONDS:
                right_of_way.give_way()
                if unwanted():
                    break
        simulations.put(self.digest, self)

    def _step(self) -> None:
        try:
            self.run = self.run or Run(self.scenario)
            self._reached += max(self._stride, 0.001)
            self.run.advance(self._reached)
            if self.run.done:
                self.run.advance()
        except RefusedError as error:
            self._abandon(error.problems)
        except InputError as error:
            self._abandon([Problem("error", "", str(error))])
        except Exception:
            self._abandon(
                [Problem("error", "", "The simulation failed on this scenario. The server’s log has the cause.")]
            )
            raise
        else:
            if not self.run.done and (self.spent > MAX_RUN_SECONDS or self.containers() > MAX_CONTAINERS):
                self.stopped = (
                    f"The dashboard gives one run {MAX_RUN_SECONDS} seconds and {MAX_CONTAINERS:,} containers, so "
                    "this one stops here. Shorten the workload, or export it and use `queuescope run`."
                )
            self.finished = self.run.done or bool(self.stopped)

    def _abandon(self, problems: list[Problem]) -> None:
        self.run, self.problems, self.finished = None, problems, True

    def containers(self) -> int:
        return sum(len(ledger.containers.ask) for ledger in self.run.ledgers.values()) if self.run else 0

    def progress(self) -> float | None:
        """By the share of apps that have ended, which is known before the run's length is."""
        if self.finished:
            return None
        apps = [app for ledger in self.run.ledgers.values() for app in ledger.apps] if self.run else []
        return sum(app.end != OPEN for app in apps) / (len(apps) + 1)

    def weight(self) -> int:
        """Roughly its bytes, with what pages derive from it."""
        ledgers = self.run.ledgers.values() if self.run else ()
        rows = sum(len(ledger.apps) + len(ledger.asks) + len(ledger.nodes) + len(ledger.queues) for ledger in ledgers)
        spans = self.containers() + sum(len(ledger.waits.ask) for ledger in ledgers)
        return 1_000_000 + 5 * self.size + 1_000 * rows + 60 * spans


simulations: Cache[Simulation] = Cache(CACHE_BYTES, Simulation.weight)
