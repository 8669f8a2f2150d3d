"""Which run a paint shows: the current one, the one before it, or the last good one."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice

from dashboard.store.snapshot import Snapshot
from dashboard.web.runs import Outcome, Simulation, simulations

FIRST_SLICE = 0.25  # Of processor seconds. Most runs end within it, and are painted with their edit.
LATER_SLICE = 0.6
LARGE_BYTES = 100_000
LOOK_BACK = 25


class Outcomes:
    """The runs of one paint. Unfinished ones stay locked until `locks` closes."""

    def __init__(self, locks: ExitStack, polling: bool) -> None:
        self._locks = locks
        self._polling = polling
        self.unfinished: list[Simulation] = []

    def current(self, snapshot: Snapshot, previous: Snapshot | None, earlier: Iterable[Snapshot]) -> Outcome:
        """`earlier` is the history, newest first; it is read only as far as is needed."""
        before = simulations.get(previous.digest) if previous else None
        large = snapshot.size > LARGE_BYTES or (before is not None and before.spent > FIRST_SLICE)
        if large and not self._polling and simulations.get(snapshot.digest) is None:
            # Paint the capacities and problems at once. The tab will ask for the run next.
            self.unfinished.append(_simulation(snapshot))
            return replace(self._as_it_stands(before), stale=before is not None, progress=0.0, problems=[])
        outcome = self.of(snapshot)
        if outcome.problems:
            good = next((found for found in map(self.of, islice(earlier, LOOK_BACK)) if found.run), Outcome())
            return replace(good, stale=good.run is not None, problems=outcome.problems)
        if previous and outcome.run and outcome.run.done:
            # The other worker may hold it. It is worth running again here only if that is quick.
            if before is None and _simulation(snapshot).spent < FIRST_SLICE:
                before = self._advance(previous, FIRST_SLICE)
            if before and before.finished and not before.stopped:
                return replace(outcome, previous=before.run)
        return outcome

    def of(self, snapshot: Snapshot) -> Outcome:
        simulation = self._advance(snapshot, LATER_SLICE if self._polling else FIRST_SLICE)
        if not simulation.finished:
            self.unfinished.append(simulation)
        return self._as_it_stands(simulation)

    def _advance(self, snapshot: Snapshot, seconds: float) -> Simulation:
        simulation = _simulation(snapshot)
        if not simulation.finished:
            with simulation.lock:
                # A click on a large run that is under way should not wait for another slice.
                if self._polling or simulation.spent < FIRST_SLICE:
                    simulation.advance(seconds)
        return simulation

    def _as_it_stands(self, simulation: Simulation | None) -> Outcome:
        if simulation is None:
            return Outcome()
        if not simulation.finished:
            self._locks.enter_context(simulation.lock)
        run = simulation.run
        key = f"{simulation.digest}/{run.time}/{run.done}" if run else ""
        return Outcome(run, key, False, simulation.problems, simulation.progress(), simulation.stopped)


def _simulation(snapshot: Snapshot) -> Simulation:
    return simulations.fetch(snapshot.digest, lambda: Simulation(snapshot.scenario, snapshot.digest, snapshot.size))
