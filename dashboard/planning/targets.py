"""Waiting-time targets. Each bounds a p95 wait; over several seeds, its mean."""

import math
from statistics import fmean

from msgspec import Struct

from dashboard.analysis.units import duration
from dashboard.edits.keys import ROOT, is_within
from dashboard.edits.systems import System
from dashboard.planning.lab import Runs
from dashboard.planning.trial import WHOLE
from dashboard.scenario.base import MAX_SECONDS, InputError
from dashboard.scenario.wording import listed, quoted, suggestion

Limits = dict[str, float]  # Seconds, by queue or WHOLE.


class Targets(Struct, frozen=True):
    overall: float | None = None
    each: float | None = None  # For every queue that has work and no target of its own.
    queues: dict[str, float] = {}

    def check(self) -> None:
        given = [seconds for seconds in (self.overall, self.each, *self.queues.values()) if seconds is not None]
        if not given:
            raise InputError("Give a waiting-time target, such as a p95 wait of 5 min.")
        for seconds in given:
            if not 0 <= seconds <= MAX_SECONDS:
                raise InputError(f"A target is {seconds:g} seconds, but must be from 0 to {MAX_SECONDS:,}.")

    def limits(self, runs: Runs) -> Limits:
        """Some queues exist only once an app creates them, so it takes a run to know them all."""
        known = {queue: figures for run in runs for queue, figures in run.queues.items()}
        limits = {} if self.overall is None else {WHOLE: self.overall}
        if self.each is not None:
            working = [queue for queue, figures in known.items() if figures.leaf and figures.containers]
            # Work that reaches no queue must not slip through.
            limits = dict.fromkeys([WHOLE, *working] if not self.queues else working, self.each) | limits
        return limits | {find_queue(name, list(known)): seconds for name, seconds in self.queues.items()} or {WHOLE: 0}

    def in_words(self, noun: str) -> str:
        """As in "for 95% of containers to start within 5 min"."""
        parts = [f"{duration(self.overall)}"] if self.overall is not None else []
        named = [f"{duration(seconds)} in {queue}" for queue, seconds in self.queues.items()]
        parts += [listed(named, 3)] if named else []
        if self.each is not None:
            parts.append(
                f"{duration(self.each)} in every {'other ' if named else ''}{'role' if noun == 'task' else 'queue'}"
            )
        return f"95% of {noun}s to start within {' and '.join(parts)}"


def find_queue(name: str, known: list[str]) -> str:
    """By its path, or by a short name that only one queue has."""
    if name in known or name == ROOT:
        return name if name in known else WHOLE
    namesakes = [queue for queue in known if queue.endswith((f".{name}", f"/{name}"))]
    if len(namesakes) == 1:
        return namesakes[0]
    fix = f" Name one of {listed(namesakes)}." if namesakes else suggestion(name, known) or " Give its full path."
    raise InputError(f"There is no {'single ' if namesakes else ''}queue {quoted(name)}.{fix}")


def covers(scope: str, queue: str, system: System) -> bool:
    return scope == WHOLE or is_within(queue, scope, "." if system == "yarn" else "/")


def wait_of(runs: Runs, queue: str) -> float:
    return fmean(run.of(queue).wait_p95 for run in runs) if all(run.complete for run in runs) else math.inf


def missed(limits: Limits, runs: Runs) -> list[str]:
    return [queue for queue, seconds in limits.items() if wait_of(runs, queue) > seconds]


def tightest(limits: Limits, runs: Runs) -> str:
    """The queue that is furthest past its target, or nearest to it."""
    over = missed(limits, runs)
    return max(over or limits, key=lambda queue: wait_of(runs, queue) / max(limits[queue], 1e-3))


def allowed_late(containers: int) -> int:
    return containers - math.ceil(95 * containers / 100)
