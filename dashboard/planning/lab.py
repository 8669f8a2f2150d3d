"""The lab: a study's way to its workers, and to whoever is watching it."""

from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from itertools import islice

import msgspec

from dashboard.core.mesos.check import check as check_mesos
from dashboard.core.problems import ERROR, RefusedError
from dashboard.core.yarn.config.check import check_without_advice
from dashboard.edits.systems import System, mesos_of, yarn_of
from dashboard.planning.trial import Changes, Hopeless, Measurement, Trial
from dashboard.planning.workers import WorkerError, Workers
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

TICK_SECONDS = 0.2
MOST_SEEDS = 100

Runs = list[Measurement]  # One for each seed.


class Lab:
    """`watch` is called several times a second while runs are awaited. It stops the study by raising."""

    def __init__(self, workers: Workers, watch: Callable[[Lab], None] = lambda _: None) -> None:
        self._workers = workers
        self._watch = watch
        self.runs = 0
        self.doing = "Starting"
        self._stage = (0, 1, 0.0, 0.0)  # Its first run, how many it may take, and the progress before and after it.
        self.partial: Callable[[], object] | None = None  # Builds the result so far.

    def expect(self, runs: int, progress: float, doing: str) -> None:
        """Begin a stage of about so many runs, at whose end the study is this far along."""
        self._stage, self.doing = (self.runs, max(runs, 1), self.progress, progress), doing

    @property
    def progress(self) -> float:
        first, runs, before, after = self._stage
        return before + (after - before) * min(0.98, (self.runs - first) / runs)

    def each(self, trials: Iterable[Trial]) -> Generator[Measurement]:
        """In order. Only a few are out at a time, so that studies which share the workers take turns."""
        waiting = enumerate(trials)
        out: dict[Future[bytes], int] = {}
        back: dict[int, Measurement] = {}
        given = 0
        try:
            while True:
                for position, trial in islice(waiting, self._workers.width - len(out)):
                    out[self._workers.submit(msgspec.msgpack.encode(trial))] = position
                while given in back:
                    yield back.pop(given)
                    given += 1
                if not out:
                    return
                self._watch(self)
                for future in wait(out, TICK_SECONDS, FIRST_COMPLETED).done:
                    back[out.pop(future)] = _measurement(future)
                    self.runs += 1
        finally:
            for future in out:
                future.cancel()


def _measurement(future: Future[bytes]) -> Measurement:
    try:
        return msgspec.msgpack.decode(future.result(), type=Measurement)
    except CancelledError:
        raise WorkerError("The connection to the Dask scheduler was lost. Try again once it is back.") from None
    except Exception as error:
        raise WorkerError(f"A run failed: {str(error)[:300] or type(error).__name__}.") from error


def is_generated(scenario: Scenario, system: System) -> bool:
    return system == "yarn" and bool(yarn_of(scenario).generator)


def seeds_for(scenario: Scenario, system: System, count: int, after: int = 0) -> list[int]:
    """The scenario's own seed and those that follow. A workload that is not generated has only the one."""
    if not 1 <= count <= MOST_SEEDS:
        raise InputError(f"The number of seeds is {count:,}, but must be from 1 to {MOST_SEEDS}.")
    first = scenario.seed + after
    return list(range(first, first + count)) if is_generated(scenario, system) else [scenario.seed]


def require_accepted(scenario: Scenario, system: System, side: str = "") -> None:
    problems = check_without_advice(yarn_of(scenario)).problems if system == "yarn" else check_mesos(mesos_of(scenario))
    if errors := [each._replace(message=side + each.message) for each in problems if each.severity == ERROR]:
        raise RefusedError(errors)


class Bench:
    """One scenario on some seeds. It remembers what it has run."""

    def __init__(self, lab: Lab, scenario: Scenario, system: System, seeds: list[int]) -> None:
        self.lab = lab
        self.scenario = scenario
        self.system: System = system
        self.seeds = seeds
        self._encoded = msgspec.msgpack.encode(scenario)
        self._known: dict[Changes, Runs] = {}

    def trial(self, seed: int, changes: Changes = (), hopeless: Sequence[Hopeless] = (), seconds: float = 0) -> Trial:
        return Trial(self._encoded, self.system, seed, changes, tuple(hopeless), seconds)

    def run(
        self, candidates: Sequence[Changes], hopeless: Sequence[Sequence[Hopeless]] = (), seconds: float = 0
    ) -> list[Runs]:
        """`hopeless` has the limits for each seed. Without it, every run goes to its end."""
        fresh = [
            changes
            for changes in dict.fromkeys(candidates)
            if changes not in self._known or (not hopeless and any(run.gave_up for run in self._known[changes]))
        ]
        limits = list(zip(self.seeds, hopeless or [()] * len(self.seeds), strict=True))
        measured = self.lab.each(self.trial(seed, changes, own, seconds) for changes in fresh for seed, own in limits)
        for changes in fresh:
            self._known[changes] = list(islice(measured, len(self.seeds)))
        return [self._known[changes] for changes in candidates]
