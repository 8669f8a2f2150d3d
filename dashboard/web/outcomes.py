"""Which run a paint shows: the current one, the one before it, or the last good one."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from threading import Event

from dashboard.store.snapshot import Snapshot
from dashboard.web.runs import Outcome, Simulation, simulations

FIRST_SLICE = 0.25  # Of processor seconds. Most runs end within it, and are painted with their edit.
LATER_SLICE = 0.6
LARGE_BYTES = 100_000
LOOK_BACK = 25
LOOK_UP_SECONDS = 0.04  # How often a slice asks the store whether there has been an edit since it began.

Load = Callable[[str], Snapshot | None]

_garbage = Event()  # A cancelled run was dropped. Its parts refer to each other, so it takes a collection to free it.


class OvertakenError(Exception):
    """The scenario was edited during a poll, so nobody wants its paint."""


class Outcomes:
    """The runs of one paint. Unfinished ones are held still until `locks` closes."""

    def __init__(self, locks: ExitStack, polling: bool) -> None:
        self._locks = locks
        self._polling = polling
        self.unfinished: list[Simulation] = []
        self._edited: Callable[[], bool] = lambda: False
        self._next_look = 0.0
        self._overtaken = False

    def abandon_when(self, edited: Callable[[], bool]) -> None:
        """From now on, a slice ends with `OvertakenError` soon after this holds, whichever worker took the edit."""
        self._edited = edited

    def current(self, snapshot: Snapshot, earlier: list[str], load: Load) -> Outcome:
        """`earlier` has the digests of the versions before this one, the latest first, and `load` reads one."""
        earlier = [digest for digest in earlier if digest != snapshot.digest][:LOOK_BACK]
        before = next((found for found in map(simulations.get, earlier) if found and found.run), None)
        large = snapshot.size > LARGE_BYTES or (before is not None and before.spent > 2 * FIRST_SLICE)
        if large and not self._polling and simulations.get(snapshot.digest) is None:
            # Paint the capacities and problems at once. The tab will ask for the run next.
            self.unfinished.append(_simulation(snapshot))
            _forget_cancelled(earlier, but=before)
            return self._as_stale(before) if before else Outcome(progress=0.0)

        outcome = self.of(snapshot)
        if outcome.problems:
            good = next((found for found in map(self._show, _each(earlier, load)) if not found.problems), Outcome())
            return replace(good, stale=good.run is not None, problems=outcome.problems)
        if outcome.run and outcome.run.done:
            # The other worker may hold the one before. It is worth running again here only if that is quick.
            quick = _simulation(snapshot).spent < FIRST_SLICE
            for candidate in _each(earlier, load if quick else lambda _: None):
                if quick:
                    self._advance(candidate, FIRST_SLICE)
                if not candidate.problems:
                    return replace(outcome, previous=candidate.run if candidate.run and candidate.run.done else None)
        return outcome

    def of(self, snapshot: Snapshot) -> Outcome:
        return self._show(_simulation(snapshot))

    def _show(self, simulation: Simulation) -> Outcome:
        self._advance(simulation, LATER_SLICE if self._polling and simulation.run else FIRST_SLICE)
        if not simulation.finished:
            self.unfinished.append(simulation)
        outcome = self._as_it_stands(simulation)
        simulation.painted = outcome.key
        return outcome

    def _advance(self, simulation: Simulation, seconds: float) -> None:
        # A click on a large run that is under way should not wait for another slice.
        if not simulation.finished and (self._polling or simulation.spent < FIRST_SLICE):
            under_way = simulation.run is not None
            with simulation.held() as held:
                if held:
                    simulation.advance(seconds, self._is_overtaken)
            if self._is_overtaken():
                raise OvertakenError
            if _garbage.is_set() and under_way and self._polling:
                # Now that the first stretch is shown, and before more piles up.
                _garbage.clear()
                gc.collect()

    def _is_overtaken(self) -> bool:
        if not self._overtaken and time.monotonic() >= self._next_look:
            self._overtaken, self._next_look = self._edited(), time.monotonic() + LOOK_UP_SECONDS
        return self._overtaken

    def _as_stale(self, simulation: Simulation) -> Outcome:
        """A run that has gone on since its last paint is not worth drawing again, only to be shown as stale."""
        shown, painted = self._as_it_stands(simulation), "" if simulation.finished else simulation.painted
        stale = shown.run is not None
        return Outcome(shown.run, painted or shown.key, stale, progress=0.0, as_painted=bool(painted))

    def _as_it_stands(self, simulation: Simulation) -> Outcome:
        if not (simulation.finished or self._locks.enter_context(simulation.held())):
            return Outcome(progress=0.0)
        run = simulation.run
        key = f"{simulation.digest}/{run.time}/{run.done}" if run else ""
        slow = simulation.spent > FIRST_SLICE
        return Outcome(run, key, False, simulation.problems, simulation.progress(), simulation.stopped, slow)


def _simulation(snapshot: Snapshot) -> Simulation:
    return simulations.fetch(snapshot.digest, lambda: Simulation(snapshot.scenario, snapshot.digest, snapshot.size))


def _forget_cancelled(digests: list[str], but: Simulation | None) -> None:
    """They would crowd out finished runs, and make each garbage collection a long pause."""
    for simulation in map(simulations.get, digests):
        if simulation and simulation is not but and not simulation.finished:
            simulations.drop(simulation.digest)
            _garbage.set()


def _each(digests: list[str], load: Load) -> Iterator[Simulation]:
    for digest in digests:
        if cached := simulations.get(digest):
            yield cached
        elif snapshot := load(digest):
            yield _simulation(snapshot)
        else:
            return
