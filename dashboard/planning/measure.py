"""Running a trial. This is all that a worker does."""

from functools import lru_cache

import msgspec
import numpy as np
from msgspec.structs import replace

from dashboard.analysis.columns import Columns
from dashboard.analysis.queues import queue_outcomes
from dashboard.analysis.reasons import reason_totals
from dashboard.analysis.timeline import Timeline
from dashboard.analysis.waiting import wait_times
from dashboard.core.ledger import OPEN, Ledger
from dashboard.core.problems import RefusedError
from dashboard.core.simulation import Run
from dashboard.edits.keys import ROOT
from dashboard.planning.blame import blames
from dashboard.planning.costs import hourly_cost, hourly_costs
from dashboard.planning.knobs import groups_of, turned
from dashboard.planning.trial import WHOLE, Figures, Hopeless, Measurement, Trial
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

LOOKS = 10


def answer(request: bytes) -> bytes:
    return msgspec.msgpack.encode(measure(msgspec.msgpack.decode(request, type=Trial)))


def measure(trial: Trial) -> Measurement:
    try:
        scenario = turned(_decoded(trial.scenario), trial.system, trial.changes)
        # The two clusters share nothing but the clock.
        run = Run(replace(scenario, seed=trial.seed, **{"mesos" if trial.system == "yarn" else "yarn": None}))
    except (RefusedError, InputError) as error:
        return Measurement(refused=str(error))
    ledger = run.ledgers[trial.system]
    for look in range(1, LOOKS) if trial.hopeless else ():
        run.advance(trial.expected_seconds * look / LOOKS)
        if not run.done and _is_hopeless(Columns(ledger), run.time, trial.hopeless):
            return Measurement(gave_up=True, effort=_effort(ledger))
    run.advance()
    line = Timeline(trial.system, ledger, run.time, done=True)
    groups, columns = groups_of(scenario, trial.system), line.columns
    running = np.arange(1, len(columns.start) + 1) - np.searchsorted(np.sort(columns.end), columns.start, "right")
    return Measurement(
        effort=_effort(ledger),
        seconds=line.end / 1000,
        queues=_figures(line),
        blames=blames(line, ledger),
        peak=int(running.max(initial=0)),
        hourly_cost=hourly_cost(groups),
        hourly_costs=hourly_costs(line, groups),
    )


@lru_cache(maxsize=2)
def _decoded(scenario: bytes) -> Scenario:
    return msgspec.msgpack.decode(scenario, type=Scenario)


def _effort(ledger: Ledger) -> int:
    return 100 + len(ledger.containers.ask) + len(ledger.apps) + len(ledger.nodes) + 10 * len(ledger.queues)


def _is_hopeless(columns: Columns, now: int, limits: tuple[Hopeless, ...]) -> bool:
    """Only work that fell due longer ago than the target can be late yet. It is, unless it started in time."""
    size = len(columns.queues)
    for seconds in {limit.seconds for limit in limits}:
        overdue = columns.ask_is_work & (columns.ask_due < now - 1000 * seconds)
        in_time = (columns.start - columns.ask_due[columns.ask]) / 1000 <= seconds
        late = overdue * (columns.ask_count - np.bincount(columns.ask[in_time], minlength=len(overdue)))
        by_queue = columns.roll_up(np.bincount(columns.ask_queue % (size + 1), late, size + 1)[:size])
        counts = {**dict(zip(columns.queues, by_queue.tolist(), strict=True)), WHOLE: late.sum()}
        if any(limit.seconds == seconds and counts.get(limit.queue, 0) > limit.most for limit in limits):
            return True
    return False


def _figures(line: Timeline) -> dict[str, Figures]:
    columns, outcomes = line.columns, queue_outcomes(line)
    working = {columns.queues[queue] for queue in np.unique(columns.ask_queue).tolist() if queue >= 0}
    tops = [each for each in outcomes if columns.parent[columns.queue_index[each.queue]] < 0]
    waits = wait_times(columns, OPEN)
    whole = Figures(
        leaf=False,
        containers=len(waits.started) + waits.never,
        guarantee=sum(each.mean_guaranteed for each in tops),
        utilisation=sum(each.utilisation for each in tops),
        wait_p50=waits.percentile(50),
        wait_p95=waits.percentile(95),
        below_guarantee=max((each.below_guarantee for each in outcomes if each.leaf), default=0),
        preempted_work=sum(each.preempted_work for each in tops),
        rejected=int(reason_totals(line, None).refused.sum()),
        never_started=waits.never,
    )
    return {WHOLE: whole} | {
        each.queue: Figures(
            leaf=each.leaf or (line.system == "mesos" and each.queue in working),
            containers=each.started + each.never_started,
            guarantee=each.mean_guaranteed,
            utilisation=each.utilisation,
            wait_p50=each.wait_p50,
            wait_p95=each.wait_p95,
            below_guarantee=each.below_guarantee,
            preempted_work=each.preempted_work,
            rejected=each.rejected,
            never_started=each.never_started,
        )
        for each in outcomes
        if (line.system, each.queue) != ("yarn", ROOT)
    }
